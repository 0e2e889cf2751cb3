//! The selectors on public data. With `--nocapture`, these print the figures of docs/selection.md.

mod support;

use overtone_core::calibrate::Evidence;
use overtone_core::selectors::Select;
use overtone_core::{Calibration, Dataset, stats};
use support::*;

/// The protocol of the MCC paper.
const PAPER: &str = "--split spxy:cal=0.6,val=0.2 --step savgol:window=11,order=2,deriv=1";

/// The count of channels, and the RMSEP. A test set needs no nesting, so the selection is made once.
fn tested(data: &Dataset, property: &str, flags: &str, selector: &str) -> (f64, f64) {
    let job = Select::new(
        data,
        None,
        &recipe(property, &format!("{flags} --select {selector}")),
    )
    .unwrap();
    let found = job.selection().unwrap().wavelengths;
    let list = Vec::from_iter(found.positions().iter().map(f64::to_string)).join("/");
    let calibration =
        calibrate(data, property, &format!("{flags} --select list:at={list}")).unwrap();
    (found.channels() as f64, rmsep(&calibration))
}

fn rmsep(calibration: &Calibration) -> f64 {
    calibration.merit(Evidence::Tested).unwrap().rmse
}

#[test]
fn mcc_on_diesel() {
    let Some(diesel) = public("diesel/bp50.csv") else {
        return;
    };
    for (grid, channels, rmsev, expected) in
        [(10, 53, "3.0347", "3.5824"), (15, 60, "2.7156", "3.4764")]
    {
        let flags = format!("{PAPER} --model mlr --select mcc:grid={grid} --cv random:folds=2");
        let calibration = calibrate(&diesel, "bp50", &flags).unwrap();
        let stage = &calibration.selections[0].stages[0];
        assert_eq!(stage.kept.len(), channels);
        assert_figure(stage.trace.curve.as_ref().unwrap().error(), rmsev);
        assert_figure(calibration.merit(Evidence::Validation).unwrap().rmse, rmsev);
        assert_figure(rmsep(&calibration), expected);
        if grid == 10 {
            let first = Vec::from_iter(
                stage.kept[..5]
                    .iter()
                    .map(|&i| stage.offered.positions()[i]),
            );
            assert_eq!(first, [1296.0, 1194.0, 1076.0, 1294.0, 1280.0]);
        }
    }
}

#[test]
fn the_rivals_come_within_a_tenth_of_their_published_errors() {
    let Some(diesel) = public("diesel/bp50.csv") else {
        return;
    };
    for (name, model, published) in [
        ("spa", "mlr", 2.8449),
        ("cars", "pls", 3.5445),
        ("iriv", "pls", 2.6396),
        ("frog", "pls", 3.0099),
    ] {
        let selectors = match name {
            "spa" => vec![name.to_string()],
            _ => (1..=5).map(|seed| format!("{name}:seed={seed}")).collect(),
        };
        let flags = format!("{PAPER} --model {model}");
        let (channels, errors): (Vec<f64>, Vec<f64>) = selectors
            .iter()
            .map(|each| tested(&diesel, "bp50", &flags, each))
            .unzip();
        let error = stats::median(&errors);
        println!(
            "{name}: {} channels, RMSEP {error:.2}",
            stats::median(&channels)
        );
        assert!(error <= 1.1 * published);
    }
}

/// The geometric mean, over ten random splits, of `auto`'s RMSEP ÷ that of full-spectrum PLS.
fn auto_against_full(data: &Dataset, property: &str) -> f64 {
    let log_ratio = |seed: u64| {
        let flags = format!("--split random:cal=0.8,seed={seed}");
        let (channels, error) = tested(data, property, &flags, "auto:max=20");
        assert!(channels <= 20.0);
        (error / rmsep(&calibrate(data, property, &flags).unwrap())).ln()
    };
    stats::mean(&Vec::from_iter((1..=10).map(log_ratio))).exp()
}

#[test]
fn twenty_channels_do_nearly_as_well_as_all() {
    let Some(diesel) = public("diesel/bp50.csv") else {
        return;
    };
    let ratio = auto_against_full(&diesel, "bp50");
    println!("auto on diesel: {ratio:.3} × full-spectrum PLS");
    assert!(ratio <= 1.1);
    for model in ["pls", "mlr"] {
        let (channels, error) = tested(
            &diesel,
            "bp50",
            &format!("{PAPER} --model {model}"),
            "auto:max=20",
        );
        println!(
            "auto with {model}, by the paper's protocol: {channels} channels, RMSEP {error:.2}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn twenty_channels_serve_other_materials_too() {
    let mut logs = Vec::new();
    for (file, properties) in [
        ("corn/m5.csv", &["moisture", "oil", "protein", "starch"][..]),
        ("wheat-idrc2016/B1.csv", &["protein"]),
        ("wheat-kalivas.csv", &["moisture", "protein"]),
        ("soil-rinnan.csv", &["som"]),
        ("soil-chimiometrie2006.csv", &["Nt", "Ciso", "CEC"]),
    ] {
        let Some(data) = public(file) else { return };
        for property in properties {
            let ratio = auto_against_full(&data, property);
            println!("auto on {file}, {property}: {ratio:.2} × full-spectrum PLS");
            logs.push(ratio.ln());
        }
    }
    assert!(stats::mean(&logs).exp() <= 1.1);
}
