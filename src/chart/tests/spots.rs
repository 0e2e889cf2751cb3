use proptest::prelude::*;

use super::{laid_out, seeded};
use crate::chart::geometry::distance;
use crate::chart::spot::{REACH, Step};
use crate::chart::{Dimension, Plot, Series};

#[test]
fn the_line_under_the_pointer_names_its_sample() {
    let lines = Series::lines([1.0, 2.0, 3.0], [[0.0; 3], [5.0, 6.0, 5.0], [10.0; 3]]);
    let figure = laid_out(Plot::default().with(lines.samples(["a", "b", "c"])));
    let spot = figure.spot_at(figure.pixel(2.1, 6.1)).unwrap();
    assert_eq!(
        (figure.sample(spot).unwrap().as_str(), figure.values(spot)),
        ("b", (2.0, 6.0))
    );
    assert_eq!(figure.spot_at(figure.pixel(2.0, 3.0)), None);
}

#[test]
fn a_read_out_lists_every_line_at_its_x() {
    let plot = Plot::default().x("Components");
    let plot = plot.with(Series::counted([3.0, 2.0]).name("RMSEC"));
    let figure = laid_out(plot.with(Series::counted([4.0, 3.5, 3.0]).name("RMSECV")));
    let rows = figure
        .readout(figure.spot_at(figure.pixel(1.9, 2.5)).unwrap())
        .rows;
    let rows: Vec<String> = rows
        .iter()
        .map(|row| format!("{} {}", row.name, row.value))
        .collect();
    assert_eq!(rows, ["Components 2", "RMSEC 2", "RMSECV 3.5"]);
}

#[test]
fn keys_move_over_a_heat_map_and_stop_at_its_edge() {
    let plot = Plot::default().y(Dimension::new("Penalty").steps([0.1, 10.0]));
    let figure = laid_out(plot.with(Series::heat("Error", [[1.0, 2.0], [3.0, 4.0]])));
    let steps = [
        Step::Along(1),
        Step::Along(1),
        Step::Across(1),
        Step::Across(1),
        Step::Along(1),
    ];
    let spot = steps
        .into_iter()
        .fold(None, |spot, step| figure.step(spot, step));
    assert_eq!(spot, figure.spot_at(figure.pixel(1.4, 0.6)));
    let rows = figure.readout(spot.unwrap()).rows;
    assert_eq!([&rows[1].value, &rows[2].value], ["10", "4"]);
}

#[test]
fn the_summary_gives_the_figures() {
    let plot = Plot::new("Error")
        .x("Components")
        .y("RMSE")
        .chosen(2.0, 0.5, "Best");
    assert_eq!(
        laid_out(plot.with(Series::counted([2.0, 0.5]).name("RMSECV")))
            .scene
            .summary(),
        "Error. RMSE against Components. RMSECV: 2 points from 1 to 2, \
         with values from 0.5 to 2. Best: at 2, 0.5."
    );
}

fn cloud() -> impl Strategy<Value = Series> {
    prop::collection::vec((0..20i32, -1.0..1.0f64), 1..60).prop_map(|points| {
        let xs = points.iter().map(|point| f64::from(point.0));
        Series::points(xs, points.iter().map(|point| point.1))
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_pointer_finds_the_nearest_point_in_reach(points in cloud(), x in 80.0..580.0f64, y in 30.0..340.0f64) {
        let figure = laid_out(Plot::default().with(points.clone()));
        let apart = points.xs.iter().zip(&points.ys).map(|(&a, &b)| distance(figure.pixel(a, b), (x, y)));
        let nearest = apart.reduce(f64::min).filter(|&apart| apart <= REACH);
        let found = figure.spot_at((x, y)).map(|spot| distance(figure.place(spot), (x, y)));
        prop_assert_eq!(found, nearest);
    }

    #[test]
    fn the_right_key_visits_every_point_once(points in cloud()) {
        let figure = laid_out(Plot::default().with(points.clone()));
        let mut spot = None;
        let mut visited = Vec::new();
        for _ in &points.xs {
            spot = figure.step(spot, Step::Along(1));
            visited.push(spot.unwrap().item);
        }
        prop_assert!(visited.is_sorted_by_key(|&item| points.xs[item]));
        visited.sort_unstable();
        prop_assert_eq!(visited, Vec::from_iter(0..points.xs.len()));
    }
}
