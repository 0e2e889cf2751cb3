//! Spline penalised PLS: figures computed independently, and the plain twins of its short cuts.

mod support;

use overtone_core::calibrate::Evidence;
use overtone_core::model::Predictor;
use overtone_core::spline::Splines;
use overtone_core::steps::Transform;
use overtone_core::{Calibration, Dataset, Spectra, stats};
use proptest::prelude::*;
use support::*;

fn rmsep(calibration: &Calibration) -> f64 {
    calibration.merit(Evidence::Tested).unwrap().rmse
}

fn tecator(flags: &str) -> Calibration {
    calibrate(
        &example("tecator.csv"),
        "fat",
        &format!("--split first:rows=158 {flags}"),
    )
    .unwrap()
}

fn rebuilt(spectra: &Spectra, spec: &str) -> Spectra {
    Transform::Fixed(spec.parse().unwrap())
        .apply(spectra)
        .unwrap()
}

#[test]
fn wheat_rebuilding_errors() {
    let Some(wheat) = public("wheat-kalivas.csv") else {
        return;
    };
    for (basis, printed) in [
        (10, "0.03258"),
        (16, "0.02117"),
        (22, "0.01252"),
        (28, "0.00666"),
        (40, "0.00411"),
        (60, "0.00090"),
    ] {
        let flags =
            format!("--model spline-pls:form=curve,basis={basis},penalty=0,components=1,max=1");
        let rebuilding = calibrate(&wheat, "moisture", &flags)
            .unwrap()
            .smoothing
            .unwrap()
            .rebuilding
            .unwrap();
        assert_eq!(rebuilding.count, basis);
        assert_figure(
            rebuilding
                .errors
                .iter()
                .find(|(size, _)| *size == basis)
                .unwrap()
                .1,
            printed,
        );
    }
}

#[test]
fn wheat_curve_form() {
    let Some(wheat) = public("wheat-kalivas.csv") else {
        return;
    };
    let error = |model: &str| {
        rmsep(
            &calibrate(
                &wheat,
                "moisture",
                &format!("--split ks:cal=0.8 --model {model}"),
            )
            .unwrap(),
        )
    };
    assert_figure(error("pls:components=5"), "0.25797");
    assert_figure(
        error("spline-pls:form=curve,basis=28,penalty=10,components=5"),
        "0.26705",
    );
}

#[test]
fn tecator_additive_form() {
    for (step, components, plain, additive) in [
        ("snv", 20, "1.9898", "0.74377"),
        ("savgol:window=11,order=2,deriv=2", 11, "1.9123", "0.67162"),
    ] {
        assert_figure(rmsep(&tecator(&format!("--step {step} --cv loo"))), plain);
        let model =
            format!("spline-pls:form=additive,basis=12,penalty=100,components={components}");
        assert_figure(
            rmsep(&tecator(&format!("--step {step} --model {model}"))),
            additive,
        );
    }
}

#[test]
fn tuned_by_itself_the_additive_form_cuts_the_error_on_tecator() {
    for cv in ["random", "loo"] {
        let [plain, additive] = ["pls", "spline-pls:form=additive"]
            .map(|model| rmsep(&tecator(&format!("--step snv --cv {cv} --model {model}"))));
        assert!(additive <= 0.4 * plain, "{cv}: {additive} against {plain}");
    }
}

/// Each channel's values as the heights of `count` splines over the range of the first `rows`.
fn expanded(data: &Dataset, rows: usize, count: usize) -> Vec<Vec<f64>> {
    let basis = |channel: usize| {
        let (low, high) = stats::extent(&Vec::from_iter(
            data.spectra().iter().take(rows).map(|x| x[channel]),
        ));
        Splines { low, high, count }
    };
    let bases = Vec::from_iter((0..data.spectra().channels()).map(basis));
    let heights = |(basis, &value): (&Splines, &f64)| {
        Vec::from_iter((0..count).map(|spline| basis.at(value).of(spline)))
    };
    data.spectra()
        .iter()
        .map(|x| bases.iter().zip(x).flat_map(heights).collect())
        .collect()
}

#[track_caller]
fn assert_same_model(a: &Calibration, b: &Calibration) {
    let values = |calibration: &Calibration| {
        Vec::from_iter(
            calibration
                .rows
                .iter()
                .flat_map(|row| [Some(row.predicted), row.held_out])
                .flatten(),
        )
    };
    assert_close(&values(a), &values(b), 1e-7);
}

#[test]
fn with_no_penalty_each_form_is_pls_on_its_terms() {
    let x = noise(40, 12, 1);
    let y = Vec::from_iter(x.iter().map(|x| x[0] * x[0] + x[5]));
    let data = dataset(&x, &y);
    let run = |data: &Dataset, model: &str| {
        calibrate(
            data,
            "y",
            &format!("--split first:rows=30 --model {model}components=4"),
        )
        .unwrap()
    };
    // Each fold of the additive form has ranges of its own, so only the final models agree.
    let [additive, on_terms] = [
        run(&data, "spline-pls:form=additive,basis=7,penalty=0,"),
        run(&dataset(&expanded(&data, 30, 7), &y), "pls:"),
    ]
    .map(|calibration| Vec::from_iter(calibration.rows.iter().map(|row| row.predicted)));
    assert_close(&additive, &on_terms, 1e-7);
    assert_same_model(
        &run(&data, "spline-pls:form=channels,penalty=0,"),
        &run(&data, "pls:"),
    );

    // Spectra drawn from known weights give those weights back.
    let along = Splines {
        low: 0.0,
        high: 49.0,
        count: 12,
    };
    let drawn = Vec::from_iter(x.iter().map(|weights| {
        Vec::from_iter((0..50).map(|at| along.at(f64::from(at)).weighted(weights)))
    }));
    assert_same_model(
        &run(
            &dataset(&drawn, &y),
            "spline-pls:form=curve,basis=12,penalty=0,",
        ),
        &run(&data, "pls:"),
    );
}

#[test]
fn the_search_scores_the_model_that_is_then_fitted() {
    for form in ["additive", "curve", "channels"] {
        let calibration = tecator(&format!(
            "--step snv --model spline-pls:form={form},penalty=30,max=12"
        ));
        let chosen = calibration
            .curve
            .iter()
            .find(|trial| trial.candidate == calibration.chosen)
            .unwrap();
        assert_eq!(calibration.chosen.get("penalty"), Some("30"));
        assert_close(
            &[chosen.rmsec],
            &[calibration.merit(Evidence::Fitted).unwrap().rmse],
            1e-6,
        );
    }
}

#[test]
fn an_effect_shows_the_shape_of_the_relation() {
    let x = noise(200, 3, 2);
    let y = Vec::from_iter(x.iter().map(|x| x[1] * x[1]));
    let calibration = calibrate(&dataset(&x, &y), "y", "--model spline-pls").unwrap();
    let Predictor::Additive { effects, .. } = &calibration.model.pipeline.fit.predictor else {
        panic!("not additive")
    };
    let rises = Vec::from_iter(
        effects
            .iter()
            .flat_map(|effect| [-1.5, 1.0].map(|at| effect.at(at) - effect.at(0.0))),
    );
    assert_close(&rises, &[0.0, 0.0, 2.25, 1.0, 0.0, 0.0], 0.01);
}

#[test]
fn rebuilding_keeps_a_cubic_and_removes_noise_even_across_a_gap() {
    let at = Vec::from_iter((0..300).filter(|i| !(100..160).contains(i)).map(f64::from));
    let cubic = Vec::from_iter(at.iter().map(|x| (x / 100.0 - 1.0).powi(3)));
    let noisy = Vec::from_iter(
        cubic
            .iter()
            .zip(&noise(1, at.len(), 3)[0])
            .map(|(x, noise)| x + 0.1 * noise),
    );
    let after = rebuilt(&spectra(&at, &[&cubic, &noisy]), "rebuild:basis=20");
    assert_close(after.row(0), &cubic, 1e-3);
    assert!(stats::rmse(after.row(1), &cubic) < 0.04);
}

#[test]
fn what_the_data_cannot_support_is_refused() {
    let few = dataset(&noise(12, 6, 1), &noise(12, 1, 2).concat());
    assert_says(
        calibrate(&few, "y", "--model spline-pls:form=curve,basis=9"),
        &["9 splines", "there are 6"],
    );
    assert_says(
        calibrate(&few, "y", "--model spline-pls:components=15"),
        &["don't support", "fewer components"],
    );
    let many = dataset(&noise(2501, 4, 1), &noise(2501, 1, 2).concat());
    assert_says(
        calibrate(&many, "y", "--model spline-pls"),
        &["limit is 2500", "kernel-ridge"],
    );
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn splines_draw_any_straight_line_inside_their_range_and_beyond(count in 4..40usize, x in -30.0..30.0) {
        let splines = Splines { low: -2.0, high: 5.0, count };
        let step = 7.0 / (count - 3) as f64;
        let line = Vec::from_iter((0..count).map(|i| 100.0 - 2.0 + step * (i as f64 - 1.0)));
        assert_close(&[splines.at(x).weighted(&line)], &[100.0 + x], 1e-12);
    }
}
