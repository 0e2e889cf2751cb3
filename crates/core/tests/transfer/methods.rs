//! Each method agrees with other implementations, and works with any recipe and scale.

use crate::*;

/// The fixture is from chemotools (PDS, SST), diPLSlib, and SciPy's pseudo-inverse (DS) and
/// generalised eigenproblems (CCA, and TCR on the whole kernel matrix).
#[test]
fn methods_agree_with_other_implementations() {
    let expected: BTreeMap<String, Vec<f64>> =
        serde_json::from_str(include_str!("../fixtures/transfer.json")).unwrap();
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
