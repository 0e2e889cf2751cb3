//! Kernel ridge regression, automatic calibration, and comparing runs.

mod support;

use overtone_core::calibrate::{Compare, Evidence, Run};
use overtone_core::simulate::{Instrument, simulate};
use overtone_core::{Calibrate, Calibration, Model, Values, Verdict, Work, stats};
use support::*;

const NON_LINEAR: [&str; 4] = [
    "spline-pls:form=additive",
    "spline-pls:form=curve",
    "kernel-ridge",
    "auto",
];

fn error(calibration: &Calibration, evidence: Evidence) -> f64 {
    calibration.merit(evidence).unwrap().rmse
}

/// From scikit-learn's `KernelRidge` on a centred Gaussian kernel, and its `PCA` for the balanced distance.
#[test]
fn kernel_ridge_agrees_with_scikit_learn() {
    for (distance, expected) in [
        ("plain", [5.9171, 5.15118, 10.24467, 7.0761]),
        ("balanced", [6.57105, 6.47048, 8.35901, 6.88254]),
    ] {
        let flags = format!("--model kernel-ridge:width=2,penalty=0.001,distance={distance}");
        let model = calibrate(&tecator(0..60), "fat", &flags).unwrap().model;
        assert_close(&values(&model, &tecator(60..64)), &expected, 1e-4);
    }
}

#[test]
fn each_fold_predicts_as_a_model_does_that_never_saw_its_spectra() {
    let data = tecator(0..75);
    for flags in [
        "--model spline-pls:form=additive,basis=8,penalty=10,components=6",
        "--model spline-pls:form=curve,penalty=1,components=6",
        "--model kernel-ridge:width=2,penalty=0.001,samples=50",
        "--step msc --model kernel-ridge:width=16,penalty=0.00001",
    ] {
        let all = calibrate(&data, "fat", &format!("{flags} --cv blocks:folds=5")).unwrap();
        let without = calibrate(&tecator(0..60), "fat", flags).unwrap().model;
        let held_out = Vec::from_iter(all.rows[60..].iter().map(|row| row.unseen()));
        assert_close(&held_out, &values(&without, &tecator(60..75)), 1e-6);
    }
}

#[test]
fn a_held_out_prediction_ignores_the_other_spectra_in_its_fold() {
    // Past 500 rows the folds share their set-ups in another way.
    for rows in [40, 510] {
        let mut x = noise(rows, 12, 1);
        let y = Vec::from_iter(x.iter().map(|x| x[0] * x[0] + x[5]));
        let data = dataset(&x, &y);
        x[0].iter_mut().for_each(|value| *value *= 9.0);
        for model in [
            "spline-pls:basis=5,max=4",
            "kernel-ridge:samples=50",
            "pls --step autoscale",
        ] {
            let flags = format!("--cv blocks --model {model}");
            let [before, after] =
                [&data, &dataset(&x, &y)].map(|data| calibrate(data, "y", &flags).unwrap().rows);
            assert_close(&[after[1].unseen()], &[before[1].unseen()], 1e-9);
            assert!(
                (after[1].predicted - before[1].predicted).abs() > 1e-6,
                "{model}"
            );
        }
    }
}

#[test]
fn kernel_ridge_scores_the_model_that_it_fits_to_some_of_many_spectra() {
    let calibration = calibrate(&tecator(0..70), "fat", "--model kernel-ridge:samples=60").unwrap();
    let chosen = calibration
        .curve
        .iter()
        .find(|trial| trial.candidate == calibration.chosen)
        .unwrap();
    assert_close(
        &[chosen.rmsec],
        &[error(&calibration, Evidence::Fitted)],
        1e-6,
    );
    assert!(calibration.notes[0].contains("60 of the 70"));
}

#[test]
fn a_saved_model_gives_each_spectrum_the_same_answer_alone_or_in_a_batch() {
    let new = tecator(60..67);
    for name in NON_LINEAR {
        let model = calibrate(&tecator(0..60), "fat", &format!("--model {name}"))
            .unwrap()
            .model;
        assert_eq!(model.holds_spectra(), !name.starts_with("spline"));
        let saved: Model = serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
        let alone =
            (0..new.rows()).flat_map(|row| saved.predict(&new.select(&[row])).unwrap().rows);
        assert_eq!(
            Vec::from_iter(alone),
            model.predict(&new).unwrap().rows,
            "{name}"
        );
    }
}

#[test]
fn a_held_out_prediction_ignores_its_own_reference_value() {
    let data = tecator(0..50);
    let changed = edited(&data, |samples| {
        let Values::Numbers(fat) = &mut samples.columns[1].values else {
            unreachable!()
        };
        fat[7] = Some(90.0);
    });
    for name in NON_LINEAR {
        let [before, after] = [&data, &changed].map(|data| {
            calibrate(data, "fat", &format!("--model {name}"))
                .unwrap()
                .rows
        });
        assert_close(&[after[7].unseen()], &[before[7].unseen()], 1e-5);
        assert!(
            (after[7].predicted - before[7].predicted).abs() > 0.01,
            "{name}"
        );
    }
}

#[test]
fn noise_shows_no_skill() {
    for name in NON_LINEAR {
        let r2 = |seed: u64| {
            let data = dataset(&noise(40, 60, seed), &noise(40, 1, !seed).concat());
            calibrate(&data, "y", &format!("--model {name}"))
                .unwrap()
                .model
                .headline
                .merit
                .r2
                .unwrap()
        };
        assert!((0..6).map(r2).sum::<f64>() < 0.0, "{name}");
    }
}

#[test]
fn intervals_and_verdicts_hold_on_new_samples() {
    for name in NON_LINEAR {
        let mut rows = Vec::new();
        for seed in 1..=4 {
            let spec = format!("grain:samples=400,channels=80,saturation=0.3,seed={seed}")
                .parse()
                .unwrap();
            let data = simulate(&spec, Instrument::Primary).unwrap().data;
            let model = calibrate(
                &data.select(&Vec::from_iter(0..100)),
                "protein",
                &format!("--model {name}"),
            )
            .unwrap()
            .model;
            rows.extend(
                model
                    .predict(&data.select(&Vec::from_iter(100..400)))
                    .unwrap()
                    .rows,
            );
        }
        let covered = rows.iter().map(|row| {
            let estimate = row.estimate.unwrap();
            f64::from((estimate.low..=estimate.high).contains(&row.reference.unwrap()))
        });
        let flagged = rows
            .iter()
            .map(|row| f64::from(row.verdict == Verdict::Outlier));
        let (covered, flagged) = (
            stats::mean(&Vec::from_iter(covered)),
            stats::mean(&Vec::from_iter(flagged)),
        );
        assert!(
            (0.92..=0.98).contains(&covered) && flagged < 0.05,
            "{name}: {covered}, {flagged}"
        );
    }
}

#[test]
fn the_automatic_model_is_the_weighted_average_of_its_rows_as_ordinary_recipes() {
    let (data, new) = (tecator(0..70), tecator(70..90));
    let automatic = Calibrate::new(&data, Some(&new), &recipe("fat", "--model auto"))
        .unwrap()
        .complete()
        .unwrap();
    let contest = automatic.contest.as_ref().unwrap();
    let mut average = vec![0.0; new.rows()];
    let mut best_pls = None;
    for standing in &contest.standings {
        let opened = Calibrate::new(&data, Some(&new), &standing.recipe(&automatic.model.recipe))
            .unwrap()
            .complete()
            .unwrap();
        assert_eq!(opened.chosen, standing.chosen);
        overtone_core::linalg::add_scaled(
            &mut average,
            standing.weight,
            &values(&opened.model, &new),
        );
        best_pls =
            best_pls.or((standing.model.name() == "pls").then(|| error(&opened, Evidence::Tested)));
    }
    assert_close(&values(&automatic.model, &new), &average, 1e-9);
    assert_close(&[contest.plain.merit.rmse], &[best_pls.unwrap()], 1e-9);
    assert!(error(&automatic, Evidence::Tested) < 0.7 * contest.plain.merit.rmse);
}

#[test]
fn entrants_that_do_not_suit_the_data_withdraw() {
    let x = noise(30, 8, 1);
    let y = Vec::from_iter(x.iter().map(|x| x[0] - x[3]));
    let calibration = calibrate(&dataset(&x, &y), "y", "--model auto").unwrap();
    let standings = calibration.contest.unwrap().standings;
    assert!(
        standings
            .iter()
            .all(|standing| standing.steps.iter().all(|step| step.name() != "savgol"))
    );
    assert_eq!((standings.len(), standings[0].weight), (10, 1.0));
    assert_eq!(calibration.model.headline.evidence, Evidence::Nested);
}

#[test]
fn runs_are_tested_against_the_best_and_one_that_fails_does_so_alone() {
    let shared = "--step snv --split first:rows=158";
    let runs = ["pls", "spline-pls", "spline-pls:form=curve,components=90"]
        .map(|model| Run::of(&recipe("fat", &format!("{shared} --model {model}"))));
    let data = example("tecator.csv");
    let comparison = Compare::new(&data, None, &recipe("fat", shared), &runs)
        .unwrap()
        .complete()
        .unwrap();
    let [Ok(plain), Ok(spline), Err(_)] = &comparison.runs[..] else {
        panic!("{comparison:?}")
    };
    assert_eq!(comparison.best, Some(1));
    assert_eq!(
        plain.headline,
        calibrate(&data, "fat", shared).unwrap().model.headline
    );
    assert!(plain.p.unwrap() < 0.01);
    assert_eq!(spline.p, None);
    let bend = |trend: &[(f64, f64)]| trend.iter().map(|point| point.1.abs()).fold(0.0, f64::max);
    assert!(bend(&spline.trend) < bend(&plain.trend) / 2.0);
}
