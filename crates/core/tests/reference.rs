//! Steps, models and figures of merit against other implementations.

mod support;

use overtone_core::explore;
use overtone_core::stats::{Merit, wilcoxon};
use serde_json::Value;
use support::*;

fn fixture() -> Value {
    serde_json::from_str(include_str!("fixtures/tecator.json")).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn every_ninth(values: &[f64]) -> Vec<f64> {
    values.iter().copied().step_by(9).collect()
}

#[test]
fn steps() {
    let data = tecator(0..40);
    for (step, expected) in fixture()["steps"].as_object().unwrap() {
        println!("{step}");
        let preview = explore::preview(&data, &recipe("fat", &format!("--step {step}"))).unwrap();
        assert_close(
            &every_ninth(preview.after.spectra().row(3)),
            &numbers(expected),
            1e-8,
        );
    }
}

#[test]
fn predictions_and_distances() {
    for (name, spec) in [
        ("pls", "pls:components=5"),
        ("pcr", "pcr:components=5"),
        ("mlr", "mlr"),
    ] {
        let model = calibrate(&tecator(0..40), "fat", &format!("--model {spec}"))
            .unwrap()
            .model;
        let estimates: Vec<_> = model
            .predict(&tecator(40..50))
            .unwrap()
            .rows
            .iter()
            .map(|row| row.estimate.unwrap())
            .collect();
        let expected = &fixture()[name];
        assert_close(
            &Vec::from_iter(estimates.iter().map(|e| e.value)),
            &numbers(&expected["predicted"]),
            1e-8,
        );
        if name != "mlr" {
            assert_close(
                &Vec::from_iter(estimates.iter().map(|e| e.distance.t2)),
                &numbers(&expected["t2"]),
                1e-4,
            );
            assert_close(
                &Vec::from_iter(estimates.iter().map(|e| e.distance.q)),
                &numbers(&expected["q"]),
                1e-4,
            );
        }
    }
}

#[test]
fn what_the_pls_charts_show() {
    let calibration = calibrate(&tecator(0..40), "fat", "--model pls:components=5").unwrap();
    let check =
        |actual: &[f64], name: &str| assert_close(actual, &numbers(&fixture()["pls"][name]), 1e-5);
    check(
        &every_ninth(
            calibration
                .model
                .pipeline
                .fit
                .predictor
                .coefficients()
                .unwrap(),
        ),
        "coefficients",
    );
    check(&every_ninth(&calibration.vip), "vip");
    check(&every_ninth(&calibration.components.loadings[2]), "loading");
    check(
        &Vec::from_iter(calibration.components.scores.iter().map(|scores| scores[3])),
        "scores",
    );
    check(&calibration.explained_y, "explained_y");
}

#[test]
fn principal_components() {
    let pca = explore::pca(&tecator(0..40), &recipe("fat", ""))
        .unwrap()
        .components;
    assert_close(
        &pca.explained[..5],
        &numbers(&fixture()["pca"]["explained"]),
        1e-7,
    );
    let scores: Vec<f64> = pca.scores[..5].iter().map(|scores| scores[3]).collect();
    assert_close(&scores, &numbers(&fixture()["pca"]["scores"]), 1e-6);
}

#[test]
fn wilcoxon_agrees_with_scipy_on_ties_and_zeros() {
    let differences = [1.0, 2.0, 2.0, -2.0, 0.0, 5.0, 6.0, -1.0, 7.0, 3.0];
    assert_figure(wilcoxon(&differences, &[0.0; 10]).unwrap(), "0.0430857");
    assert_eq!(wilcoxon(&differences, &differences), None);
}

#[test]
fn figures_of_merit() {
    let expected = &fixture()["merit"];
    let m = Merit::of(
        &numbers(&expected["reference"]),
        &numbers(&expected["predicted"]),
    );
    let actual = [
        Some(m.rmse),
        Some(m.bias),
        m.bias_t,
        m.bias_p,
        m.sep,
        m.r2,
        m.slope,
        m.rpd,
        m.r,
        m.r_p,
    ];
    for (actual, expected) in actual.into_iter().zip(numbers(&expected["figures"])) {
        assert_close(&[actual.unwrap()], &[expected], 1e-8);
    }
}
