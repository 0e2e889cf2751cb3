//! What a transfer promises: it agrees with other implementations, never sees a test row, refuses
//! what would mislead, and gives a model that is honest about the secondary instrument.

mod support;

use std::collections::BTreeMap;

use overtone_core::calibrate::Evidence;
use overtone_core::simulate::{Instrument, simulate};
use overtone_core::transfer::{Against, Comparison, FAMILY, Options, Outcome, Study, Sweep};
use overtone_core::{Dataset, Model, Spectra, Unit, Values, Verdict, Work, stats};
use support::transfer::*;
use support::*;

/// Some of the corn samples on m5 and mp6, at every so many channels.
fn corn(rows: usize, step: usize) -> [Dataset; 2] {
    ["corn-m5.csv", "corn-mp6.csv"].map(|file| {
        let data = example(file).select(&Vec::from_iter(0..rows));
        let thinned = |values: &[f64]| Vec::from_iter(values.iter().copied().step_by(step));
        let rows = Vec::from_iter(data.spectra().iter().map(thinned));
        with_spectra(
            &data,
            spectra(&thinned(data.spectra().axis().positions()), &rows),
        )
    })
}

/// Simulated grain, on a secondary with shifted and broadened bands and another gain.
fn grain(samples: usize) -> [Dataset; 2] {
    let spec = format!("grain:samples={samples},channels=120")
        .parse()
        .unwrap();
    [Instrument::Primary, Instrument::Secondary]
        .map(|instrument| simulate(&spec, instrument).unwrap().data)
}

fn with_spectra(data: &Dataset, spectra: Spectra) -> Dataset {
    Dataset::new(data.samples().clone(), spectra).unwrap()
}

fn rows(data: &Dataset, rows: std::ops::Range<usize>) -> Dataset {
    data.select(&Vec::from_iter(rows))
}

fn unlabelled(data: &Dataset) -> Dataset {
    edited(data, |samples| samples.columns.clear())
}

fn renamed(data: &Dataset) -> Dataset {
    edited(data, |samples| {
        samples.ids.iter_mut().for_each(|id| id.insert(0, 'x'))
    })
}

fn every_method() -> String {
    Vec::from_iter(FAMILY.methods.iter().map(|method| method.name)).join(" ")
}

fn all_ran(comparison: &Comparison) -> impl Iterator<Item = &Outcome> {
    comparison.entries.iter().map(|entry| {
        entry
            .outcome
            .as_ref()
            .unwrap_or_else(|error| panic!("{}: {error}", entry.method))
    })
}

fn first(comparison: overtone_core::Result<Comparison>) -> overtone_core::Result<Outcome> {
    comparison?.entries.remove(0).outcome
}

/// The fixture is from chemotools (PDS, SST), diPLSlib, and SciPy's pseudo-inverse (DS) and
/// generalised eigenproblems (CCA, and TCR on the whole kernel matrix).
#[test]
fn methods_agree_with_other_implementations() {
    let expected: BTreeMap<String, Vec<f64>> =
        serde_json::from_str(include_str!("fixtures/transfer.json")).unwrap();
    let [primary, secondary] = corn(40, 20);
    assert_eq!(expected.len(), 6);
    for (method, expected) in expected {
        let outcome = first(compare(
            &primary,
            &secondary,
            "oil",
            "--split first:rows=32 --model pls:components=5",
            &method,
        ))
        .unwrap();
        assert_close(
            &Vec::from_iter(outcome.judged.iter().map(|row| row.predicted)),
            &expected,
            1e-6,
        );
    }
}

#[test]
fn wilcoxon_agrees_with_scipy_on_ties_and_zeros() {
    let differences = [1.0, 2.0, 2.0, -2.0, 0.0, 5.0, 6.0, -1.0, 7.0, 3.0];
    assert_figure(
        stats::wilcoxon(&differences, &[0.0; 10]).unwrap(),
        "0.0430857",
    );
    assert_eq!(stats::wilcoxon(&differences, &differences), None);
}

#[test]
fn test_rows_change_nothing_but_the_headline() {
    let [primary, secondary] = corn(50, 10);
    let scrambled = |data: &Dataset| {
        let other = data.select(&Vec::from_iter((0..40).chain([0; 10])));
        let values = other
            .spectra()
            .iter()
            .enumerate()
            .flat_map(|(row, spectrum)| {
                spectrum
                    .iter()
                    .map(move |value| value * (1.0 + row.saturating_sub(39) as f64))
            });
        let spectra = Spectra::new(data.spectra().axis().clone(), values.collect()).unwrap();
        edited(&with_spectra(data, spectra), |samples| {
            samples.columns.iter_mut().for_each(|column| {
                let Values::Numbers(values) = &mut column.values else {
                    return;
                };
                values[40..].fill(Some(data.spectra().row(0)[0]));
            })
        })
    };
    let run = |primary, secondary| {
        compare(
            primary,
            secondary,
            "oil",
            "--split first:rows=40 --step msc --model pls:max=8",
            &every_method(),
        )
        .unwrap()
    };
    let (other_primary, other_secondary) = (scrambled(&primary), scrambled(&secondary));
    let (clean, changed) = (
        run(&primary, &secondary),
        run(&other_primary, &other_secondary),
    );
    for (clean, changed) in all_ran(&clean).zip(all_ran(&changed)) {
        assert_ne!(clean.model.headline, changed.model.headline);
        assert_eq!(
            clean.model,
            Model {
                headline: clean.model.headline.clone(),
                ..changed.model.clone()
            }
        );
    }
}

#[test]
fn auto_uses_only_the_standards_that_it_is_allowed() {
    let [primary, secondary] = corn(50, 10);
    let pipeline = |secondary: &Dataset, method| {
        first(compare(
            &primary,
            secondary,
            "oil",
            "--model pls:max=8",
            method,
        ))
        .unwrap()
        .model
        .pipeline
    };
    let values = |secondary: &Dataset, method| {
        pipeline(secondary, method)
            .predict(secondary.spectra())
            .unwrap()
    };
    assert_close(
        &values(&secondary, "auto:standards=0"),
        &values(&renamed(&unlabelled(&secondary)), "auto"),
        1e-9,
    );
    assert_ne!(
        values(&secondary, "auto:standards=0"),
        values(&secondary, "auto:standards=10")
    );
}

#[test]
fn every_method_works_after_any_steps_and_predicts_one_spectrum_as_in_a_batch() {
    let [primary, secondary] = corn(40, 10);
    for steps in [
        "--step snv --step savgol:deriv=1",
        "--step autoscale --select list:at=1400-1800/2100/2300",
        "--step range:from=1300,to=2300 --step osc",
    ] {
        let comparison = compare(
            &primary,
            &secondary,
            "oil",
            &format!("--split ks --model pls:max=6 {steps}"),
            &every_method(),
        )
        .unwrap();
        for outcome in all_ran(&comparison) {
            let saved: Model =
                serde_json::from_str(&serde_json::to_string(&outcome.model).unwrap()).unwrap();
            let batch = outcome.model.predict(&secondary).unwrap().rows;
            assert_eq!(
                saved.predict(&secondary.select(&[7])).unwrap().rows[0],
                batch[7]
            );
            let tested = &outcome.judged[0];
            assert_eq!(
                batch
                    .iter()
                    .find(|row| row.sample == tested.id)
                    .unwrap()
                    .estimate
                    .unwrap()
                    .value,
                tested.predicted
            );
        }
    }
}

#[test]
fn other_models_transfer_unless_the_method_needs_pls() {
    let tecator = example("tecator.csv");
    let tilt = |spectrum: &[f64]| {
        Vec::from_iter(
            spectrum
                .iter()
                .zip(0..)
                .map(|(value, i)| value + 0.05 + 1e-3 * f64::from(i)),
        )
    };
    let secondary = with_spectra(
        &tecator,
        spectra(
            tecator.spectra().axis().positions(),
            &Vec::from_iter(tecator.spectra().iter().map(tilt)),
        ),
    );
    let flags = "--split first:rows=158 --step savgol:deriv=1 --model kernel-ridge";
    let comparison = compare(
        &tecator,
        &secondary,
        "fat",
        flags,
        "ctai di-pls recentre sst:standards=10 pds:standards=10 project sbc auto:standards=20",
    )
    .unwrap();
    for entry in &comparison.entries[..2] {
        assert_says(entry.outcome.clone(), &["PLS", "kernel-ridge"]);
    }
    assert_eq!(comparison.outcomes().count(), 6);
    for name in ["recentre", "sst", "pds"] {
        assert!(
            comparison
                .outcome(name)
                .unwrap()
                .held_out(Against::Primary)
                .unwrap()
                .rmse
                < 0.05,
            "{name}"
        );
    }
    let error = |name| comparison.outcome(name).unwrap().model.headline.merit.rmse;
    assert!(
        error("auto") < 1.5 * error("recentre"),
        "{} against {}",
        error("auto"),
        error("recentre")
    );
}

#[test]
fn limits_and_intervals_hold_for_new_samples_on_the_secondary() {
    let [primary, secondary] = grain(500);
    let (primary, new) = (rows(&primary, 0..80), rows(&secondary, 200..500));
    let spike = |spectrum: &[f64]| {
        Vec::from_iter(
            spectrum
                .iter()
                .zip(0..)
                .map(|(value, i)| value + if i == 60 { 0.3 } else { 0.0 }),
        )
    };
    let spiked = with_spectra(
        &rows(&new, 0..1),
        spectra(
            new.spectra().axis().positions(),
            &[spike(new.spectra().row(0))],
        ),
    );
    let situations = [
        (
            rows(&secondary, 0..30),
            every_method(),
            Evidence::CrossValidated,
        ),
        (
            unlabelled(&rows(&secondary, 80..120)),
            "auto none ctai project".into(),
            Evidence::Unchecked,
        ),
    ];
    for (secondary, methods, evidence) in situations {
        for Outcome { model, chosen, .. } in
            all_ran(&compare(&primary, &secondary, "protein", "", &methods).unwrap())
        {
            let predictions = model.predict(&new).unwrap();
            let flagged = predictions
                .rows
                .iter()
                .filter(|row| row.verdict == Verdict::Outlier)
                .count();
            let covers = |row: &&overtone_core::Prediction| {
                row.estimate
                    .is_some_and(|e| (e.low..=e.high).contains(&row.reference.unwrap()))
            };
            let (covered, ratio) = (
                predictions.rows.iter().filter(covers).count(),
                model.headline.merit.rmse / predictions.score.unwrap().rmse,
            );
            assert!(
                flagged <= 15 && covered >= 264 && (0.6..2.0).contains(&ratio),
                "{chosen}: {flagged} flagged, {covered} covered, {ratio}"
            );
            assert_eq!(model.headline.evidence, evidence);
            assert_eq!(
                predictions
                    .notes
                    .iter()
                    .any(|note| note.contains("unchecked")),
                evidence == Evidence::Unchecked
            );
            assert_eq!(
                model.predict(&spiked).unwrap().rows[0].verdict,
                Verdict::Outlier,
                "{chosen}"
            );
        }
    }
}

#[test]
fn unlabelled_methods_refuse_few_narrow_or_unconfirmed_samples() {
    let [primary, secondary] = grain(80);
    let protein = secondary.samples().property("protein").unwrap();
    let mut order = Vec::from_iter(0..80);
    order.sort_by(|&a, &b| protein[a].partial_cmp(&protein[b]).unwrap());
    let anonymous = |rows: &[usize]| renamed(&unlabelled(&secondary.select(rows)));
    for method in ["auto", "ctai", "recentre", "project", "di-pls"] {
        let run = |secondary: Dataset, options| {
            first(compare_with(
                &primary,
                &secondary,
                &recipe("protein", ""),
                &options,
                method,
            ))
        };
        assert_says(
            run(anonymous(&order[..9]), typical()),
            &["at least 10", "has 9", "Measure"],
        );
        assert_says(
            run(anonymous(&order[34..46]), typical()),
            &["don't look typical", "reference values"],
        );
        assert_says(run(anonymous(&order), Options::default()), &["your word"]);
    }
}

#[test]
fn five_reference_values_expose_and_correct_a_shifted_set() {
    let [primary, secondary] = grain(80);
    let protein = secondary.samples().property("protein").unwrap();
    let median = stats::median(&Vec::from_iter(protein.iter().flatten().copied()));
    let high = secondary.select(&Vec::from_iter(
        (0..80).filter(|&row| protein[row] > Some(median)),
    ));
    let (labelled, high) = (renamed(&high), renamed(&unlabelled(&high)));
    let run = |options: &Options| {
        compare_with(
            &primary,
            &high,
            &recipe("protein", ""),
            options,
            "auto recentre",
        )
        .unwrap()
    };
    let error = |comparison: &Comparison| {
        comparison
            .outcome("auto")
            .unwrap()
            .model
            .predict(&secondary)
            .unwrap()
            .score
            .unwrap()
            .rmse
    };

    let before = run(&typical());
    let value = |id: &String| {
        labelled.samples().property("protein").unwrap()
            [labelled.ids().iter().position(|other| other == id).unwrap()]
        .unwrap()
    };
    let after = run(&Options {
        references: before
            .survey
            .wanted
            .iter()
            .map(|id| (id.clone(), value(id)))
            .collect(),
        ..typical()
    });
    assert_eq!(
        (after.survey.labelled, &after.survey.wanted),
        (5, &before.survey.wanted)
    );
    assert!(
        error(&after) < 0.6 * error(&before),
        "{} against {}",
        error(&after),
        error(&before)
    );
    let recentred = &after.outcome("recentre").unwrap().model;
    assert!(recentred.caution().is_none() && recentred.headline.merit.bias > 0.2);
}

#[test]
fn ids_make_standards_only_if_values_agree_and_predictions_correlate() {
    let [primary, secondary] = corn(40, 10);
    let survey = |secondary: &Dataset, unpaired| {
        let options = Options {
            unpaired,
            ..typical()
        };
        compare_with(&primary, secondary, &recipe("oil", ""), &options, "none")
            .unwrap()
            .survey
    };
    let unrelated = edited(&secondary, |samples| {
        samples.ids = overtone_core::random::shuffled(samples.ids.clone(), 3)
    });
    let mistyped = edited(&secondary, |samples| {
        samples.columns.iter_mut().for_each(|column| {
            let Values::Numbers(values) = &mut column.values else {
                return;
            };
            values[3] = Some(37.0);
        })
    });
    let cases = [
        (survey(&secondary, false), (40, 40), ""),
        (survey(&unlabelled(&secondary), false), (40, 40), ""),
        (survey(&secondary, true), (0, 40), ""),
        (survey(&unrelated, false), (0, 40), "conflict"),
        (
            survey(&unlabelled(&unrelated), false),
            (0, 0),
            "don't correlate",
        ),
        (survey(&mistyped, false), (39, 40), "1 of 40"),
    ];
    for (survey, counts, note) in cases {
        assert_eq!((survey.standards, survey.labelled), counts);
        assert!(survey.notes.concat().contains(note), "{:?}", survey.notes);
    }
}

#[test]
fn standards_without_reference_values_are_judged_against_the_primary() {
    let [primary, secondary] = corn(60, 10);
    let primary = edited(&primary, |samples| {
        samples.columns.iter_mut().for_each(|column| {
            let Values::Numbers(values) = &mut column.values else {
                return;
            };
            values[45..].fill(None);
        })
    });
    let outcome = first(compare(
        &primary,
        &unlabelled(&rows(&secondary, 45..60)),
        "oil",
        "",
        "sst",
    ))
    .unwrap();
    assert_eq!(outcome.held_out(Against::Primary).unwrap().count, 15);
    assert!(outcome.held_out(Against::Reference).is_none() && outcome.model.caution().is_some());
}

#[test]
fn another_axis_is_resampled_to_the_overlap() {
    let [primary, secondary] = corn(80, 2);
    let shorter = secondary
        .spectra()
        .select_channels(&Vec::from_iter(50..300))
        .unwrap();
    let grid = overtone_core::Axis::new(
        (0..800).map(|i| 4400.0 + 4.0 * f64::from(i)).collect(),
        Unit::Wavenumber,
    )
    .unwrap();
    let wavenumbers = with_spectra(&secondary, shorter.on(&grid).unwrap());
    let comparison = compare(
        &primary,
        &wavenumbers,
        "oil",
        "--split ks",
        "auto:standards=20",
    )
    .unwrap();
    let model = &comparison.outcome("auto").unwrap().model;
    assert_eq!(
        (model.axis().first(), model.axis().last()),
        (1320.0, 2272.0)
    );
    assert!(model.headline.merit.rmse < 0.1 && model.predict(&wavenumbers).is_ok());
    assert!(
        ["resampled", "refitted on 1320–2272 nm"]
            .iter()
            .all(|words| comparison.survey.notes.concat().contains(words))
    );
    assert_says(
        compare(&primary, &example("tecator.csv"), "oil", "", "none"),
        &["share no range"],
    );
}

#[test]
fn a_transfer_of_scaled_data_is_the_transfer_scaled() {
    let errors = |x_scale: f64, y_scale: f64| {
        let [primary, secondary] = corn(40, 10).map(|data| {
            let x = Vec::from_iter(
                data.spectra()
                    .iter()
                    .map(|x| Vec::from_iter(x.iter().map(|value| value * x_scale))),
            );
            dataset(
                &x,
                &Vec::from_iter(
                    data.samples()
                        .property("oil")
                        .unwrap()
                        .iter()
                        .map(|y| y.unwrap() * y_scale),
                ),
            )
        });
        let comparison = compare(
            &primary,
            &secondary,
            "y",
            "--split ks --model pls:max=6",
            &every_method(),
        )
        .unwrap();
        Vec::from_iter(
            all_ran(&comparison).map(|outcome| outcome.model.headline.merit.rmse / y_scale),
        )
    };
    assert_close(&errors(1e6, 1e-9), &errors(1.0, 1.0), 1e-5);
}

#[test]
fn the_sweep_repeats_the_comparison_at_each_count() {
    let [primary, secondary] = corn(20, 10);
    let recipe = recipe("oil", "--split ks --model pls:max=5");
    let study = Study::new(&primary, None, &secondary, &recipe, &typical()).unwrap();
    let trends = Sweep::new(study, Against::Reference)
        .unwrap()
        .complete()
        .unwrap();
    let pds = trends.iter().find(|trend| trend.method == "pds").unwrap();
    let outcome = first(compare_with(
        &primary,
        &secondary,
        &recipe,
        &typical(),
        "pds:standards=10",
    ))
    .unwrap();
    assert_eq!(
        (&pds.standards[..], pds.errors[1]),
        (&[5, 10, 15][..], Some(outcome.model.headline.merit.rmse))
    );
}
