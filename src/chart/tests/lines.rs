use overtone_core::{Axis, Unit};
use proptest::prelude::*;

use super::{laid_out, seeded};
use crate::chart::geometry::{Point, Rect, TOLERANCE, dashes, distance, straighten, thin};
use crate::chart::{Plot, Series};

fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|ends| distance(ends[0], ends[1])).sum()
}

fn height_at(line: &[Point], x: f64) -> f64 {
    let ends = line.windows(2).find(|ends| ends[1].0 >= x).unwrap();
    ends[0].1 + (ends[1].1 - ends[0].1) * (x - ends[0].0) / (ends[1].0 - ends[0].0)
}

#[test]
fn a_line_breaks_at_gaps_and_holes() {
    let axis = Axis::new((0..10).map(f64::from).collect(), Unit::Other).unwrap();
    let axis = axis.select(&[0, 1, 4, 5, 6, 7, 8]).unwrap();
    let series = Series::spectrum(&axis, [1.0, 2.0, 1.0, 2.0, f64::NAN, 1.0, 2.0]);
    let figure = laid_out(Plot::default().with(series.clone()));
    let ends = |piece: &Vec<Point>| [piece[0], piece[1]].map(|at| figure.x.value(at.0).round());
    let pieces: Vec<_> = figure.trace(&series, 0).iter().map(ends).collect();
    assert_eq!(pieces, [[0.0, 1.0], [4.0, 5.0], [7.0, 8.0]]);
}

#[test]
fn a_strip_joins_neighbouring_channels() {
    let axis = Axis::new((0..10).map(f64::from).collect(), Unit::Other).unwrap();
    let plot = Plot::default().strip("", &axis, [7.0, 2.0, 3.0, 4.0]);
    assert_eq!(plot.strips[0].ranges, [(2.0, 4.0), (7.0, 7.0)]);
}

#[test]
fn an_outlier_among_thousands_of_lines_is_drawn() {
    let lines = (0..5000).map(|row| {
        [if row == 1234 {
            99.0
        } else {
            f64::from(row % 7)
        }; 30]
    });
    let scene = laid_out(Plot::default().with(Series::lines((0..30).map(f64::from), lines))).scene;
    assert!(scene.drawn[0].len() <= 400 && scene.drawn[0].contains(&1234));
    assert!(scene.y.contains(99.0));
}

#[test]
fn a_straight_line_thins_to_its_ends() {
    let line: Vec<Point> = (0..=900)
        .map(|i| (f64::from(i) / 3.0, f64::from(i)))
        .collect();
    assert_eq!(thin(&line), [(0.0, 0.0), (300.0, 900.0)]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn thinning_keeps_every_spike_in_few_points(ys in prop::collection::vec(0.0..300.0f64, 2..900)) {
        let step = 40.0 / ys.len() as f64;
        let line: Vec<Point> = ys.iter().enumerate().map(|(i, &y)| (i as f64 * step, y)).collect();
        let thinned = thin(&line);
        prop_assert!(thinned.len() <= 2 * 40 + 2);
        for &(x, y) in &line {
            let near = line.iter().filter(|other| other.0.floor() == x.floor());
            let heights: Vec<f64> = near.map(|other| height_at(&thinned, other.0)).collect();
            prop_assert!(heights.iter().any(|&height| height >= y - 1.01 * TOLERANCE));
            prop_assert!(heights.iter().any(|&height| height <= y + 1.01 * TOLERANCE));
        }
    }

    #[test]
    fn straightening_moves_no_point_visibly(ys in prop::collection::vec(0.0..0.5f64, 2..200), bend in 0.0..0.01f64) {
        let point = |(i, y): (usize, &f64)| (i as f64, y + bend * (i * i) as f64);
        let line: Vec<Point> = ys.iter().enumerate().map(point).collect();
        let straight = straighten(&line);
        for (x, y) in line {
            prop_assert!((height_at(&straight, x) - y).abs() <= 1.01 * TOLERANCE);
        }
    }

    #[test]
    fn clipping_to_two_halves_loses_nothing(line in prop::collection::vec((0.0..100.0f64, 0.0..100.0f64), 2..30)) {
        let mut total = 0.0;
        for left in [0.0, 50.0] {
            let half = Rect::between((left, 0.0), (left + 50.0, 100.0));
            for piece in half.clip(line.clone()) {
                prop_assert!(piece.iter().all(|&point| half.contains(point)));
                total += length(&piece);
            }
        }
        prop_assert!((total - length(&line)).abs() < 1e-6);
    }

    #[test]
    fn dashes_cover_half_of_a_line(line in prop::collection::vec((0.0..100.0f64, 0.0..100.0f64), 1..30)) {
        let inked: f64 = dashes(&line, 4.0).iter().map(|dash| length(dash)).sum();
        prop_assert!((inked - length(&line) / 2.0).abs() <= 2.001);
    }
}
