//! The simulator keeps its word: the data are what its truth and its settings say.

use overtone_core::simulate::{Fault, Instrument, Simulated, simulate};
use overtone_core::{Calibrate, Prediction, Recipe, Work, linalg, stats};
use proptest::prelude::*;

const IDEAL: &str = "grain:noise=0,scatter=0,error=0,minor=0";

fn on(instrument: Instrument, spec: &str) -> Simulated {
    simulate(&spec.parse().unwrap(), instrument).unwrap()
}

fn primary(spec: &str) -> Simulated {
    on(Instrument::Primary, spec)
}

fn values(column: &[Option<f64>]) -> Vec<f64> {
    column.iter().flatten().copied().collect()
}

#[test]
fn ideal_spectra_are_the_pure_spectra_mixed_by_the_reference_values() {
    let Simulated { data, truth } = primary(IDEAL);
    let pure = truth.pure.unwrap();
    for (row, spectrum) in data.spectra().iter().enumerate() {
        let mut rest = spectrum.to_vec();
        for (name, bands) in pure.ids().iter().zip(pure.spectra().iter()) {
            let amount = data.samples().property(name).unwrap()[row].unwrap();
            linalg::add_scaled(&mut rest, -amount, bands);
        }
        assert!(rest.iter().all(|baseline| (baseline - 0.2).abs() < 1e-8));
    }
}

#[test]
fn noise_and_laboratory_error_have_the_sizes_asked_for() {
    let clean = primary("grain:samples=2000,channels=20,noise=0").data;
    let Simulated { data, truth } = primary("grain:samples=2000,channels=20,noise=0.01,error=0.3");
    let noise = stats::rmse(
        &clean.spectra().clone().into_parts().1,
        &data.spectra().clone().into_parts().1,
    );
    let error = stats::rmse(
        &values(truth.exact.property("oil").unwrap()),
        &values(data.samples().property("oil").unwrap()),
    );
    assert!((noise / 0.01 - 1.0).abs() < 0.02, "{noise}");
    assert!((error / 0.3 - 1.0).abs() < 0.05, "{error}");
}

#[test]
fn the_secondary_shifts_broadens_and_scales_the_bands() {
    let water_band = |instrument, optics: &str| {
        let pure = on(instrument, &format!("{IDEAL},channels=1401,{optics}"))
            .truth
            .pure
            .unwrap();
        let band = &pure.spectra().row(1)[600..1050];
        let top = (0..band.len())
            .max_by(|&a, &b| band[a].total_cmp(&band[b]))
            .unwrap();
        (1700 + top, band[top])
    };
    let (centre, height) = water_band(Instrument::Primary, "shift=7");
    assert_eq!(centre, 1940);
    let (centre, seen) = water_band(Instrument::Secondary, "shift=7,broadening=36,gain=1.5");
    assert_eq!(centre, 1947);
    // A width of 48 blurred by 36 is 60.
    assert!((seen / height - 1.5 * 48.0 / 60.0).abs() < 1e-3);
}

#[test]
fn saturation_flattens_absorbance_as_stated() {
    let [straight, bent] = [0, 2].map(|k| primary(&format!("{IDEAL},saturation={k}")).data);
    for (straight, bent) in straight.spectra().row(0).iter().zip(bent.spectra().row(0)) {
        let absorbance = straight - 0.2;
        assert!((bent - 0.2 - absorbance / (1.0 + 2.0 * absorbance)).abs() < 1e-7);
    }
}

#[test]
fn each_planted_outlier_leads_in_its_own_measure() {
    let recipe = Recipe {
        model: "pls:components=4".parse().unwrap(),
        ..Recipe::of("protein")
    };
    let clean = primary("grain:scatter=0,minor=0,seed=2").data;
    let model = Calibrate::new(&clean, None, &recipe)
        .unwrap()
        .complete()
        .unwrap()
        .model;
    let Simulated { data, truth } = primary("grain:scatter=0,minor=0,outliers=3");
    let rows = model.predict(&data).unwrap().rows;
    assert_eq!(truth.faults.len(), 3);
    for (id, fault) in truth.faults {
        let measure = |row: &Prediction| {
            let estimate = row.estimate.unwrap();
            match fault {
                Fault::Contaminated => estimate.distance.q,
                Fault::Extreme => estimate.distance.t2,
                Fault::Mislabelled => row.reference.unwrap() - estimate.value,
            }
        };
        let worst = rows.iter().max_by(|a, b| measure(a).total_cmp(&measure(b)));
        assert_eq!(worst.unwrap().sample, id, "{fault:?}");
    }
}

#[test]
fn the_answer_sheet_names_each_fault_beside_the_exact_amounts() {
    let simulated = primary("grain:samples=10,outliers=3");
    let (truth, answers) = (simulated.truth.clone(), simulated.answers().unwrap());
    assert_eq!(answers.samples().columns[..4], truth.exact.columns);
    let faults = &answers.samples().column("fault").unwrap().values;
    let named = (0..10).map(|row| (answers.ids()[row].clone(), faults.text(row)));
    let planted = truth
        .faults
        .into_iter()
        .map(|(id, fault)| (id, format!("{fault:?}").to_lowercase()));
    assert!(named.filter(|(_, fault)| fault != "none").eq(planted));
}

#[test]
fn pure_noise_holds_nothing_to_learn() {
    let data = primary("noise:replicates=2").data;
    let work = Calibrate::new(&data, None, &Recipe::of("dice")).unwrap();
    assert!(work.complete().unwrap().model.headline.merit.r2.unwrap() < 0.1);
}

#[test]
fn too_much_is_refused() {
    let spec = "grain:samples=200000,channels=20000,replicates=20"
        .parse()
        .unwrap();
    let message = simulate(&spec, Instrument::Primary)
        .unwrap_err()
        .to_string();
    assert!(message.contains("fewer samples"), "{message}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_seed_fixes_the_samples_whatever_their_number_or_instrument(
        name in "grain|noise", seed: u64, samples in 1..20usize, replicates in 1..4usize,
    ) {
        let spec = |samples| format!("{name}:channels=9,seed={seed},samples={samples},replicates={replicates}");
        let few = primary(&spec(samples)).data;
        let more = primary(&spec(samples + 3)).data;
        let secondary = on(Instrument::Secondary, &spec(samples)).data;
        prop_assert_eq!(few.replicates().samples().len(), samples);
        prop_assert_eq!(&few, &more.select(&Vec::from_iter(0..samples * replicates)));
        prop_assert_eq!(few.samples(), secondary.samples());
        prop_assert_ne!(few.spectra(), secondary.spectra());
    }
}
