//! What a finished model does with new spectra.

mod support;

use overtone_core::calibrate::Evidence;
use overtone_core::{Dataset, Model, Prediction, Spectra, Unit, Verdict};
use support::*;

fn corn_model(flags: &str) -> Model {
    calibrate(
        &example("corn-m5.csv").select(&Vec::from_iter(0..70)),
        "oil",
        flags,
    )
    .unwrap()
    .model
}

fn new_corn(change: impl FnOnce(Spectra) -> Spectra) -> Dataset {
    let (samples, spectra) = example("corn-m5.csv")
        .select(&Vec::from_iter(70..80))
        .into_parts();
    Dataset::new(samples, change(spectra)).unwrap()
}

/// As a file with only those channels would load.
fn keeping(keep: impl Fn(f64) -> bool) -> Dataset {
    new_corn(|spectra| {
        let positions = spectra.axis().positions();
        let kept = |values: &[f64]| {
            Vec::from_iter(
                (0..values.len())
                    .filter(|&i| keep(positions[i]))
                    .map(|i| values[i]),
            )
        };
        support::spectra(&kept(positions), &Vec::from_iter(spectra.iter().map(kept)))
    })
}

/// Every row with a reference value, predicted by a model of the other three quarters.
fn held_out(data: &Dataset, property: &str, flags: &str) -> Vec<Prediction> {
    let quarter = |quarter: usize| {
        let (held, training): (Vec<usize>, Vec<usize>) =
            (0..data.rows()).partition(|row| row % 4 == quarter);
        let model = calibrate(&data.select(&training), property, flags)
            .unwrap()
            .model;
        model.predict(&data.select(&held)).unwrap().rows
    };
    (0..4)
        .flat_map(quarter)
        .filter(|row| row.reference.is_some())
        .collect()
}

#[test]
fn intervals_cover_and_good_spectra_pass() {
    for files in [
        [
            ("wheat-idrc2016/B1.csv", "protein"),
            ("wheat-kalivas.csv", "moisture"),
        ],
        [
            ("diesel/bp50.csv", "bp50"),
            ("diesel/all-properties.csv", "visc"),
        ],
        [
            ("soil-chimiometrie2006.csv", "Ciso"),
            ("soil-rinnan.csv", "som"),
        ],
    ] {
        for flags in ["", "--step snv --step savgol:deriv=1", "--select cars"] {
            let mut rows = Vec::new();
            for (file, property) in files {
                let Some(data) = public(file) else { return };
                rows.extend(held_out(&data, property, flags));
            }
            let share = |counts: fn(&&Prediction) -> bool| {
                rows.iter().filter(counts).count() as f64 / rows.len() as f64
            };
            let covered = share(|row| {
                row.estimate
                    .is_some_and(|e| (e.low..=e.high).contains(&row.reference.unwrap()))
            });
            let flagged = share(|row| row.verdict != Verdict::Ok);
            println!("{files:?} {flags}: {covered:.3} covered, {flagged:.3} flagged");
            assert!((0.92..=0.98).contains(&covered) && flagged < 0.05);
        }
    }
}

#[test]
fn a_result_is_the_same_alone_and_in_any_batch() {
    let data = new_corn(|spectra| spectra);
    for flags in [
        "--step msc --step savgol:deriv=1 --step autoscale",
        "--step baseline --step osc --model pcr",
    ] {
        let model = corn_model(flags);
        for (row, in_batch) in model.predict(&data).unwrap().rows.iter().enumerate() {
            assert_eq!(
                &model.predict(&data.select(&[row])).unwrap().rows[0],
                in_batch
            );
        }
    }
}

#[test]
fn a_spectrum_that_a_step_refuses_fails_alone() {
    let model = corn_model("--step snv");
    let one_flat = new_corn(|spectra| {
        let (axis, mut values) = spectra.into_parts();
        values[3 * 700..4 * 700].fill(0.5);
        Spectra::new(axis, values).unwrap()
    });
    let (mut rows, mut sound) = (
        model.predict(&one_flat).unwrap().rows,
        model.predict(&new_corn(|s| s)).unwrap().rows,
    );
    let (flat, _) = (rows.remove(3), sound.remove(3));
    assert_eq!((flat.estimate, flat.verdict), (None, Verdict::Outlier));
    assert!(flat.reason.unwrap().contains("is flat"));
    assert_eq!(rows, sound);
}

#[test]
fn channels_are_matched_by_wavelength() {
    let model = corn_model("--step savgol --model pls:components=8");
    let expected = values(&model, &new_corn(|spectra| spectra));
    assert_close(
        &values(
            &model,
            &new_corn(|spectra| spectra.in_unit(Unit::Wavenumber).unwrap()),
        ),
        &expected,
        1e-12,
    );
    assert_close(
        &values(&model, &keeping(|at| at % 4.0 == 0.0)),
        &expected,
        2e-3,
    );
}

#[test]
fn a_missing_range_is_refused_by_name_unless_the_model_drops_it() {
    let (short, holed) = (
        keeping(|at| at < 2400.0),
        keeping(|at| !(1900.0..=1950.0).contains(&at)),
    );
    let model = corn_model("");
    assert_says(model.predict(&short), &["lack 2400–2498 nm"]);
    assert_says(model.predict(&holed), &["lack 1900–1950 nm"]);
    let model = corn_model("--step range:to=1800 --step snv");
    assert_eq!(values(&model, &holed), values(&model, &short));
}

#[test]
fn another_instrument_and_a_spike_are_outliers() {
    for flags in [
        "",
        "--model pcr",
        "--model mlr",
        "--step snv",
        "--select auto:max=3",
        "--step snv --select spa:max=5 --model mlr",
    ] {
        let model = corn_model(flags);
        let spiked = new_corn(|spectra| {
            let spike = |spectrum: &[f64], out: &mut [f64]| {
                out.copy_from_slice(spectrum);
                out[300] += 0.05;
                Ok(())
            };
            spectra.map(spike).unwrap()
        });
        for data in [example("corn-mp6.csv"), spiked] {
            assert!(
                model
                    .predict(&data)
                    .unwrap()
                    .rows
                    .iter()
                    .all(|row| row.verdict == Verdict::Outlier),
                "{flags}"
            );
        }
    }
}

#[test]
fn a_sound_spectrum_beyond_the_calibration_is_out_of_range() {
    let x: Vec<Vec<f64>> = noise(200, 4, 1)
        .into_iter()
        .enumerate()
        .map(|(i, mut x)| {
            x[0] = i as f64 / 199.0;
            x
        })
        .collect();
    let y: Vec<f64> = x
        .iter()
        .zip(noise(200, 1, 2))
        .map(|(x, error)| x[0] + 1e-3 * error[0])
        .collect();
    let model = calibrate(&dataset(&x, &y), "y", "--model mlr")
        .unwrap()
        .model;
    let new = [0.5, 1.02, 1.2, -0.2, 9.0].map(|amount| [amount, 0.0, 0.0, 0.0]);
    let rows = model.predict(&dataset(&new, &[0.0; 5])).unwrap().rows;
    let verdicts: Vec<&str> = rows.iter().map(|row| row.verdict.name()).collect();
    assert_eq!(
        verdicts,
        ["ok", "ok", "out-of-range", "out-of-range", "outlier"]
    );
    let width = |row: usize| rows[row].estimate.map(|e| e.high - e.low).unwrap();
    assert!(width(4) > 2.0 * width(0), "leverage widens the interval");
}

#[test]
fn the_equation_predicts_as_the_model_does() {
    let data = new_corn(|spectra| spectra);
    let model = corn_model(
        "--step savgol:deriv=1 --step range:from=1200,to=2200 --step osc --step autoscale",
    );
    let equation = model.equation().unwrap().unwrap();
    let by_hand = data
        .spectra()
        .iter()
        .map(|x| equation.intercept + overtone_core::linalg::dot(x, &equation.coefficients));
    assert_close(&Vec::from_iter(by_hand), &values(&model, &data), 1e-9);
    assert_eq!(corn_model("--step snv").equation().unwrap(), None);
}

#[test]
fn a_selected_model_needs_only_its_own_wavelengths_and_ignores_those_cut_by_hand() {
    let model = corn_model("--select list:at=1600-2400 --select auto:max=5");
    assert_eq!(model.axis().channels(), 5);
    let whole = model.predict(&new_corn(|spectra| spectra)).unwrap();
    assert_eq!(model.predict(&keeping(|at| at >= 1600.0)).unwrap(), whole);
    assert!(whole.notes.is_empty());
    let bare = keeping(|at| model.axis().positions().contains(&at));
    assert_eq!(
        values(&model, &bare),
        values(&model, &new_corn(|spectra| spectra))
    );
    assert!(model.predict(&bare).unwrap().notes[0].contains("only those that the model uses"));
}

#[test]
fn a_score_leaves_out_the_samples_that_the_model_was_made_from() {
    let (model, corn) = (corn_model("--step snv"), example("corn-m5.csv"));
    let fair = model.predict(&new_corn(|spectra| spectra)).unwrap();
    let renamed = edited(&corn, |samples| {
        samples.ids.iter_mut().for_each(|id| id.push('b'))
    });
    for all in [&corn, &renamed] {
        let predictions = model.predict(all).unwrap();
        assert_eq!(
            (&predictions.score, predictions.evidence),
            (&fair.score, Evidence::Tested)
        );
        assert!(predictions.notes[0].contains("made from 70 of these"));
    }
    let rescanned = model.predict(&example("corn-mp6.csv")).unwrap();
    assert_eq!(rescanned.score.unwrap().count, 10);
    let learned = model.predict(&corn.select(&[3, 4, 5])).unwrap();
    assert_eq!(learned.evidence, Evidence::Fitted);
}

fn converted(data: &Dataset, convert: fn(f64) -> f64) -> Dataset {
    let (axis, values) = data.spectra().clone().into_parts();
    let spectra = Spectra::new(axis, values.into_iter().map(convert).collect()).unwrap();
    Dataset::new(data.samples().clone(), spectra).unwrap()
}

#[test]
fn another_scale_is_named_unless_it_does_no_harm() {
    let to_reflectance = |a: f64| 10f64.powf(-a);
    let given = converted(&new_corn(|spectra| spectra), to_reflectance);
    for flags in [
        "",
        "--step snv",
        "--step snv --select list:at=1200/1700/2300 --model mlr",
    ] {
        for row in corn_model(flags).predict(&given).unwrap().rows {
            assert_eq!(row.verdict, Verdict::Outlier, "{flags}");
            assert!(row.reason.unwrap().contains("in reflectance"), "{flags}");
        }
    }
    let calibration = converted(&example("corn-m5.csv"), to_reflectance);
    let reasons = |flags, given: &Dataset| {
        let model = calibrate(&calibration, "oil", flags).unwrap().model;
        let rows = model.predict(given).unwrap().rows;
        Vec::from_iter(rows.into_iter().filter_map(|row| row.reason))
    };
    let percent = converted(&given, |r| 100.0 * r);
    assert_eq!(
        reasons("--step snv", &percent),
        reasons("--step snv", &given)
    );
    let named = reasons("", &percent);
    assert!(named.len() == 10 && named.iter().all(|reason| reason.contains("in per cent")));
}

#[test]
fn a_transferred_selection_still_watches_the_whole_spectrum() {
    let (primary, secondary) = (example("corn-m5.csv"), example("corn-mp6.csv"));
    let new = secondary.select(&Vec::from_iter(40..80));
    for standards in [5, 30] {
        let measured = secondary.select(&Vec::from_iter(0..standards));
        let comparison =
            transfer::compare(&primary, &measured, "oil", "--select auto:max=3", "sbc");
        let model = comparison.unwrap().entries.remove(0).outcome.unwrap().model;
        assert!(!model.axis().positions().contains(&1300.0));
        let flagged = |spike: f64| {
            let spiked = |spectrum: &[f64], out: &mut [f64]| {
                out.copy_from_slice(spectrum);
                out[100] += spike;
                Ok(())
            };
            let data = Dataset::new(new.samples().clone(), new.spectra().map(spiked).unwrap());
            let rows = model.predict(&data.unwrap()).unwrap().rows;
            rows.iter()
                .filter(|row| row.verdict == Verdict::Outlier)
                .count()
        };
        assert!(flagged(0.0) <= 4, "{standards}: {}", flagged(0.0));
        assert_eq!(flagged(0.1), 40, "{standards}");
    }
}
