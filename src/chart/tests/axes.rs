use proptest::prelude::*;

use super::{laid_out, seeded};
use crate::chart::scale::{Extent, Scale};
use crate::chart::ticks::{brief, multiplier, ticks};
use crate::chart::{Dimension, Plot, Series};

fn labels(dimension: &Dimension, low: f64, high: f64, most: usize) -> String {
    let labels = ticks(dimension, low, high, most).into_iter();
    let labels = labels.map(|tick| tick.label + " ").collect::<String>();
    (labels + &multiplier(dimension, low, high)).trim().into()
}

/// The number that a reader takes a label, or a multiplier, to be.
fn read(label: &str) -> f64 {
    let raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    let start = label.find(|c| raised.contains(c)).unwrap_or(label.len());
    let (digits, exponent) = label.split_at(start);
    if exponent.is_empty() {
        return digits.replace('−', "-").parse().unwrap_or(1.0);
    }
    let lower = |c| b"0123456789-"[raised.chars().position(|other| other == c).unwrap()] as char;
    let exponent: String = exponent.chars().map(lower).collect();
    read(digits.strip_suffix("10").unwrap().trim_end_matches('×'))
        * 10f64.powi(exponent.parse().unwrap())
}

#[test]
fn labels_are_round_and_short() {
    let plain = Dimension::default();
    assert_eq!(labels(&plain, 1100.0, 2498.0, 4), "1500 2000");
    assert_eq!(labels(&plain, -0.11, 0.31, 5), "−0.1 0 0.1 0.2 0.3");
    assert_eq!(labels(&plain, 0.0, 3.2e-9, 4), "0 1 2 3 ×10⁻⁹");
    assert_eq!(labels(&plain, -1e9, 1e9, 4), "−10 −5 0 5 10 ×10⁸");
    assert_eq!(labels(&plain.clone().integer(), 0.9, 3.1, 20), "1 2 3");
    assert_eq!(labels(&plain.clone().log(), 1.0, 100.0, 4), "1 10 100");
    assert_eq!(labels(&plain.log(), 1e-9, 1e9, 4), "10⁻⁵ 10⁰ 10⁵");
}

#[test]
fn numbers_keep_four_digits() {
    let written = [0.056_641, -1234.56, 2.5e-7, 1e9, 0.0, f64::NAN].map(brief);
    assert_eq!(written, ["0.05664", "−1235", "2.5×10⁻⁷", "10⁹", "0", "–"]);
}

#[test]
fn the_one_to_one_line_runs_from_corner_to_corner() {
    let points = Series::points([1.0, 2.0], [1.5, 7.0]);
    let figure = laid_out(Plot::default().diagonal().with(points));
    assert_eq!(figure.x.extent, figure.y.extent);
}

#[test]
fn wild_predictions_do_not_squeeze_the_reference_values() {
    let points = Series::points([-150.0, 100.0], [0.0, 50.0]);
    let figure = laid_out(Plot::default().diagonal().with(points));
    assert!(figure.y.extent.low > -10.0 && figure.x.extent.low < -150.0);
}

#[test]
fn a_crowd_gets_one_point_to_a_pixel_and_keeps_its_stray() {
    let crowd = |step: usize| {
        (0..50_000)
            .map(move |i| (i * step % 997) as f64 / 1e5)
            .chain([1.0])
    };
    let figure = laid_out(Plot::default().with(Series::points(crowd(1), crowd(31))));
    let items = figure.items(0);
    assert!(
        (12..=42).contains(&items.len()) && items.contains(&50_000),
        "{items:?}"
    );
}

#[test]
fn every_named_bar_has_its_label() {
    let names = Dimension::default().categories((0..9).map(|i| format!("A long method, {i}")));
    let bars = Series::bars((0..9).map(f64::from), [1.0; 9]);
    assert_eq!(
        laid_out(Plot::default().x(names).with(bars)).x_ticks.len(),
        9
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_label_reads_as_its_value(
        start in -1e3..1e3f64,
        span in -4.0..5.0f64,
        power in -12..12i32,
        most in 0..20usize,
        log: bool,
    ) {
        let dimension = Dimension { log, ..Dimension::default() };
        let low = if log { start.abs() + 1e-3 } else { start } * 10f64.powi(power);
        let high = low + 10f64.powf(span + f64::from(power));
        let ticks = ticks(&dimension, low, high, most);
        let factor = read(&multiplier(&dimension, low, high));
        prop_assert!((2..=most + 6).contains(&ticks.len()), "{ticks:?}");
        prop_assert!(ticks.is_sorted_by(|a, b| a.value < b.value));
        let slack = 1e-6 * (high - low);
        for tick in ticks {
            prop_assert!((low - slack..=high + slack).contains(&tick.value));
            let error = (read(&tick.label) * factor - tick.value).abs();
            prop_assert!(error <= 1e-12 * tick.value.abs(), "{tick:?} × {factor}");
        }
    }

    #[test]
    fn a_scale_goes_there_and_back(low in 1e-9..1e9f64, ratio in 1.01..1e6f64, pixel in 20.0..300.0f64, log: bool) {
        let scale = Scale::new(Extent::between(low, low * ratio), log, 300.0, 20.0);
        prop_assert!((scale.pixel(low * ratio) - 20.0).abs() < 1e-6);
        prop_assert!((scale.pixel(scale.value(pixel)) - pixel).abs() < 1e-6);
    }

    #[test]
    fn a_histogram_counts_each_value_in_its_bin(
        values in prop::collection::vec(-50..50i32, 1..200),
        power in -9..9i32,
    ) {
        let values: Vec<f64> = values.iter().map(|&v| f64::from(v) * 10f64.powi(power)).collect();
        let bars = Series::histogram(&values);
        let half = bars.half_width();
        prop_assert_eq!(bars.ys.iter().sum::<f64>(), values.len() as f64);
        for (centre, &count) in bars.xs.iter().zip(&bars.ys) {
            let bin = centre - half * 1.000_001..centre + half * 0.999_999;
            prop_assert_eq!(values.iter().filter(|&value| bin.contains(value)).count() as f64, count);
        }
    }
}
