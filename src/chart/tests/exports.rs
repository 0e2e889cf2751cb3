use overtone_core::{Axis, Unit};
use overtone_formats::export::Csv;
use proptest::prelude::*;

use super::{laid_out, seeded};
use crate::chart::spot::Step;
use crate::chart::theme::Theme;
use crate::chart::{Dimension, Plot, Series, svg};

#[test]
fn paper_has_the_light_tokens() {
    let paper = Theme::paper();
    assert!(paper.surface.1 > 240 && paper.ink.1 < 60);
    assert!((1..8).all(|turn| !paper.series[..turn].contains(&paper.series[turn])));
}

#[test]
fn text_stays_text_in_a_drawing() {
    let text = "<b>R&D\u{1}</b>";
    let points = Series::points([1.0], [1.0]).colour_by_labels("", [text]);
    let drawing = svg(
        &Plot::new(text).x(text).horizontal(1.0, text).with(points),
        640,
        400,
    );
    assert!(drawing.starts_with(r#"<svg width="640" height="400" "#));
    assert_eq!(drawing.matches("&lt;b&gt;R&amp;D &lt;/b&gt;").count(), 4);
    assert!(!drawing.contains("<b>"));
}

fn csv(plot: &Plot) -> String {
    let mut csv = Csv::plain();
    plot.table().for_each(|row| csv.row(row));
    csv.finish()
}

#[test]
fn spectra_are_tabled_as_rows_and_formulas_stay_text() {
    let lines = Series::lines([1100.0, 1102.0], [[0.5, -0.25], [1.0, f64::NAN]]);
    let lines = lines
        .samples(["=1+1", "b"])
        .colour_by_values("Oil", [3.5, 4.0]);
    assert_eq!(
        csv(&Plot::default().with(lines)),
        "sample,Oil,1100,1102\n'=1+1,3.5,0.5,-0.25\nb,4,1,\n"
    );
}

#[test]
fn points_are_tabled_one_a_row() {
    let axis = Axis::new(vec![1.0, 2.0], Unit::Other).unwrap();
    let points = Series::points([1.0], [2.0]).name("Test").excluded([true]);
    let plot = Plot::default().x("T²").with(Series::ellipse(1.0, 1.0));
    assert_eq!(
        csv(&plot
            .with(points.spread([1.5], [2.5]))
            .strip("SPA", &axis, [1.0, 2.0])),
        "series,excluded,T²,y,low,high,from,to\nTest,yes,1,2,1.5,2.5,,\nSPA,,,,,,1,2\n"
    );
}

fn awkward_numbers() -> impl Strategy<Value = Vec<f64>> {
    let edges = [
        0.0,
        -0.0,
        1.0,
        1.0 + 1e-15,
        1e-9,
        -1e9,
        1e149,
        1e-149,
        5e-324,
        f64::MAX,
        f64::MIN,
    ];
    let holes = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    let number = prop_oneof![
        prop::sample::select([&edges[..], &holes].concat()),
        -9.0..9.0,
        any::<f64>()
    ];
    prop::collection::vec(number, 0..5)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn any_numbers_draw_within_the_picture(
        xs in awkward_numbers(),
        ys in awkward_numbers(),
        kind in 0..7usize,
        [log_x, log_y, integer, guided]: [bool; 4],
        width in prop::sample::select(vec![0, 30, 640]),
    ) {
        let series = match kind {
            0 => Series::line(&xs, &ys).dots().dashed().spread(&xs, &ys),
            1 => Series::points(&xs, &ys).colour_by_values("", &xs).spread(&xs, &ys),
            2 => Series::bars(&xs, &ys),
            3 => Series::histogram(&xs),
            4 => Series::heat("", [&xs, &ys]),
            5 => Series::lines(&xs, [&xs, &ys]).excluded([true]),
            _ => Series::path(&xs, &ys).dashed(),
        };
        let dimension = |log| Dimension { log, integer, ..Dimension::default() };
        let mut plot = Plot::default().x(dimension(log_x)).y(dimension(log_y)).with(series);
        if let (true, &[a, b, ..]) = (guided, &ys[..]) {
            let axis = Axis::new(vec![1.0, 2.0], Unit::Other).unwrap();
            plot = plot.diagonal().horizontal(a, "a").vertical(b, "b");
            plot = plot.chosen(a, b, "d").strip("e", &axis, [a, b]);
        }

        let drawing = svg(&plot, width, width);
        for points in drawing.split("points=\"").skip(1) {
            let numbers = points.split('"').next().unwrap().split([',', ' ']);
            let mut units = numbers.filter_map(|number| number.parse::<i64>().ok());
            prop_assert!(units.all(|unit| unit.abs() < 16 * 700), "{points}");
        }
        let width = plot.table().next().unwrap().len();
        prop_assert!(plot.table().all(|row| row.len() == width));
        let figure = laid_out(plot);
        let spots = [figure.spot_at(figure.area.centre()), figure.step(None, Step::Along(1))];
        for spot in spots.into_iter().flatten() {
            prop_assert!(figure.readout(spot).rows.len() >= 2);
        }
        prop_assert!(!figure.scene.summary().contains("NaN"));
    }
}
