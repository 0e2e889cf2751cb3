//! The selectors on planted signals and pure noise, and against other implementations.

mod support;

use overtone_core::calibrate::Evidence;
use overtone_core::selectors::{self, Select, Selection, bands};
use overtone_core::{Calibrate, Dataset, Unit, Work, stats};
use serde_json::Value;
use support::*;

fn select(data: &Dataset, property: &str, flags: &str) -> Selection {
    let job = Select::new(data, None, &recipe(property, flags)).unwrap();
    job.selection().unwrap()
}

/// Every selector that learns, set to be quick on small data.
fn learners() -> impl Iterator<Item = String> {
    let quick = |name: &str| match name {
        "cars" | "ipls" | "vip" => format!("{name}:components=4"),
        "iriv" => "iriv:components=4,sets=8".into(),
        "frog" => "frog:components=4,iterations=400,max=20".into(),
        "sipls" => "sipls:components=4,intervals=10".into(),
        "ga" => "ga:components=4,generations=20,population=20".into(),
        "mcc" => "mcc:grid=5".into(),
        _ => name.into(),
    };
    let names = selectors::FAMILY.methods.iter().map(|method| method.name);
    names.filter(|&name| name != "list").map(quick)
}

const PLANTED: [usize; 3] = [7, 31, 50];

/// Sixty channels that share a baseline, of which three vary on their own and make up y.
fn planted(y_scale: f64) -> Dataset {
    let spectrum = |own: &Vec<f64>| {
        let size = |channel: &usize| if PLANTED.contains(channel) { 1.0 } else { 0.3 };
        Vec::from_iter((0..60).map(|channel| 0.3 * own[60] + size(&channel) * own[channel]))
    };
    let draws = noise(100, 62, 3);
    let x: Vec<Vec<f64>> = draws.iter().map(spectrum).collect();
    let y = x
        .iter()
        .zip(&draws)
        .map(|(x, own)| y_scale * (x[7] - x[31] + x[50] + 0.05 * own[61]));
    dataset(&x, &Vec::from_iter(y))
}

#[test]
fn each_finds_the_planted_channels_at_any_scale() {
    for selector in learners() {
        let flags = format!("--select {selector}");
        let found = select(&planted(1.0), "y", &flags).wavelengths;
        let holds = |channel: &usize| found.positions().contains(&wavelengths(60)[*channel]);
        assert!(
            PLANTED.iter().all(holds) && found.channels() <= 20,
            "{selector}: {found}"
        );
        assert_eq!(
            select(&planted(0.5f64.powi(30)), "y", &flags).wavelengths,
            found
        );
    }
}

#[test]
fn none_shows_skill_on_pure_noise() {
    for selector in learners() {
        let r2 = |seed: u64| {
            let data = dataset(&noise(60, 300, seed), &noise(1, 60, 100 + seed)[0]);
            let calibration = calibrate(
                &data,
                "y",
                &format!("--select {selector} --cv random:folds=5"),
            )
            .unwrap();
            assert_eq!(calibration.model.headline.evidence, Evidence::Nested);
            [Evidence::Nested, Evidence::CrossValidated]
                .map(|evidence| calibration.merit(evidence).unwrap().r2.unwrap())
        };
        let (nested, plain): (Vec<f64>, Vec<f64>) = (1..=4).map(r2).map(|[a, b]| (a, b)).unzip();
        let (nested, plain) = (stats::mean(&nested), stats::mean(&plain));
        println!("{selector}: R² {nested:.2} nested, {plain:.2} not");
        assert!(nested < 0.1 && plain > nested, "{selector}");
    }
}

#[test]
fn the_deterministic_ones_agree_with_other_implementations() {
    let fixture: Value = serde_json::from_str(include_str!("fixtures/selectors.json")).unwrap();
    for case in fixture["cases"].as_array().unwrap() {
        let [file, property, selector, expected] =
            ["file", "property", "selector", "wavelengths"].map(|key| case[key].as_str().unwrap());
        let data = example(file);
        let found = select(&data, property, &format!("--select {selector}"));
        let expected = select(&data, property, &format!("--select list:at={expected}"));
        assert_eq!(
            found.wavelengths, expected.wavelengths,
            "{selector} on {file}"
        );
        let trace = &found.stages[0].trace;
        let least = match &trace.curve {
            Some(curve) => curve.error(),
            None => stats::extent(&trace.scores.as_ref().unwrap().values).0,
        };
        assert_close(&[least], &[case["least"].as_f64().unwrap()], 1e-4);
    }
}

#[test]
fn a_seed_fixes_the_result_in_any_order_of_tasks() {
    let corn = example("corn-m5.csv");
    let job = |seed: u64| {
        Calibrate::new(
            &corn,
            None,
            &recipe("oil", &format!("--select cars:seed={seed}")),
        )
        .unwrap()
    };
    let mut parts = Vec::from_iter(
        (0..job(1).tasks())
            .rev()
            .map(|task| job(1).run(task).unwrap()),
    );
    parts.reverse();
    let calibration = job(1).complete().unwrap();
    assert_eq!(job(1).finish(parts).unwrap(), calibration);
    assert_eq!(
        select(&corn, "oil", "--select cars:seed=1"),
        calibration.selections[0]
    );
    assert_ne!(
        select(&corn, "oil", "--select cars:seed=2").wavelengths,
        calibration.selections[0].wavelengths
    );
}

#[test]
fn a_chain_narrows_in_turn_and_is_counted_across_the_folds() {
    let flags =
        "--select sipls:intervals=10 --select ga:generations=5 --select spa:max=3 --model mlr";
    let data = planted(1.0);
    let selections = calibrate(&data, "y", flags).unwrap().selections;
    let stages = &selections[0].stages;
    assert_eq!(stages[1].offered.channels(), 18);
    assert_eq!(stages[2].offered.channels(), stages[1].kept.len());
    let frequencies = Selection::frequencies(&selections[1..], data.spectra().axis());
    assert_eq!(PLANTED.map(|channel| frequencies[channel]), [1.0; 3]);
    assert_eq!(frequencies.iter().sum::<f64>(), 3.0);
}

#[test]
fn max_limits_the_set() {
    for name in ["auto", "mcc", "spa", "frog", "ga"] {
        let found = select(&planted(1.0), "y", &format!("--select {name}:max=2"));
        assert_eq!(found.wavelengths.channels(), 2, "{name}");
    }
}

#[test]
fn the_sweep_has_mcc_itself_at_its_centre() {
    let (data, flags) = (
        example("corn-m5.csv"),
        "--step savgol:deriv=1 --select list:at=1600-2000 --select mcc",
    );
    let sweep = Select::new(&data, None, &recipe("oil", flags))
        .unwrap()
        .sweep()
        .unwrap();
    let found = sweep.complete().unwrap();
    assert_eq!((found.thr1[2], found.thr2[2]), (1.45, 0.85));
    assert_eq!(found.current, (2, 2));
    for (row, column) in [(2, 2), (0, 4)] {
        let flags = format!(
            "{flags}:thr1={},thr2={}",
            found.thr1[column], found.thr2[row]
        );
        let curve = select(&data, "oil", &flags).stages.remove(1).trace.curve;
        assert_eq!(found.errors[row][column], curve.unwrap().error());
    }
}

#[test]
fn work_without_end_is_refused() {
    let wide = dataset(&noise(8, 4001, 1), &noise(1, 8, 2)[0]);
    assert_says(
        calibrate(&wide, "y", "--select spa"),
        &["4000", "4001", "resample"],
    );
    assert_says(
        calibrate(&wide, "y", "--select sipls:intervals=100,combine=4"),
        &["3921225 combinations"],
    );
}

#[test]
fn bands_are_named_in_any_unit() {
    assert_eq!(
        bands::at(1940.0, Unit::Nanometre).unwrap(),
        "O–H combination (water)"
    );
    assert_eq!(
        bands::at(5155.0, Unit::Wavenumber),
        bands::at(1.94, Unit::Micrometre)
    );
    assert_eq!(bands::at(1940.0, Unit::Other), None);
}
