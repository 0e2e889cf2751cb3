//! The checker's verdicts, and the control chart.

mod support;

use std::sync::LazyLock;

use overtone_core::field::{
    Action, Alarm, Comparison, Control, Conversion, Finding, Interval, Specification,
};
use overtone_core::{Dataset, Model, Spectra, Unit, Verdict};
use proptest::prelude::*;
use support::{assert_close, assert_figure, calibrate, cases, dataset, example};

static CORN: LazyLock<Dataset> = LazyLock::new(|| example("corn-m5.csv"));
static OIL: LazyLock<Model> = LazyLock::new(|| model(&CORN, ""));

fn model(data: &Dataset, flags: &str) -> Model {
    calibrate(data, "oil", flags).unwrap().model
}

fn mapped(spectra: &Spectra, change: impl Fn(f64) -> f64) -> Spectra {
    let (axis, values) = spectra.clone().into_parts();
    Spectra::new(axis, values.into_iter().map(change).collect()).unwrap()
}

fn rows(rows: &[usize]) -> Spectra {
    CORN.spectra().select_rows(rows)
}

fn finding(spectra: &Spectra) -> Finding {
    OIL.finding(&OIL.scan(spectra), 0.0)
}

fn spiked(row: usize) -> Spectra {
    let (axis, mut values) = rows(&[row]).into_parts();
    values[300] += 0.05;
    Spectra::new(axis, values).unwrap()
}

#[test]
fn one_scan_gives_the_models_own_prediction() {
    let predictions = OIL.predict(&CORN).unwrap().rows;
    let sound: Vec<_> = predictions
        .iter()
        .enumerate()
        .filter(|(_, row)| row.verdict == Verdict::Ok)
        .collect();
    assert!(sound.len() > 70);
    for (row, prediction) in sound {
        let (found, expected) = (finding(&rows(&[row])), prediction.estimate.unwrap());
        assert_eq!(found.action, Action::Ok);
        assert_eq!(
            found.result,
            Some(Interval {
                value: expected.value,
                low: expected.low,
                high: expected.high
            })
        );
    }
}

#[test]
fn replicates_are_averaged_and_their_disagreement_is_caught() {
    let (first, second) = (rows(&[0]), mapped(&rows(&[0]), |a| a * 1.00001));
    let value = |spectra: &Spectra| finding(spectra).result.unwrap().value;
    assert_ne!(value(&first), value(&second));
    assert_close(
        &[value(&first.stacked(&second).unwrap())],
        &[value(&first).midpoint(value(&second))],
        1e-14,
    );

    let mixed_up = finding(&rows(&[0, 3]));
    assert_eq!(
        (mixed_up.action, mixed_up.result),
        (Action::ScanAgain, None)
    );
    assert!(mixed_up.reason.contains("disagree"));
}

#[test]
fn an_odd_spectrum_is_scanned_again_and_then_goes_to_the_lab() {
    for (spectra, action) in [
        (spiked(0), Action::ScanAgain),
        (spiked(0).stacked(&rows(&[0])).unwrap(), Action::ScanAgain),
        (spiked(0).stacked(&spiked(0)).unwrap(), Action::SendToLab),
    ] {
        let found = finding(&spectra);
        assert_eq!((found.action, found.result), (action, None));
    }
}

#[test]
fn a_value_outside_the_calibration_goes_to_the_lab() {
    let mut narrow = OIL.clone();
    narrow.references.max = 3.3;
    let found = narrow.finding(&narrow.scan(&rows(&[0])), 0.0);
    assert_eq!(found.action, Action::SendToLab);
    assert!(found.reason.contains("range") && found.result.is_some());
}

#[test]
fn another_scale_is_converted_to_the_same_values() {
    let reflectance = mapped(CORN.spectra(), |a| 10f64.powf(-a));
    let percent = mapped(&reflectance, |r| 100.0 * r);
    let in_reflectance = Dataset::new(CORN.samples().clone(), reflectance.clone()).unwrap();
    for (data, flags, given, conversion) in [
        (&*CORN, "", &reflectance, Conversion::ToAbsorbance),
        (&*CORN, "", &percent, Conversion::ToAbsorbance),
        (&*CORN, "--step snv", &reflectance, Conversion::ToAbsorbance),
        (
            &*CORN,
            "--step msc --step savgol:deriv=1",
            &percent,
            Conversion::ToAbsorbance,
        ),
        (
            &in_reflectance,
            "--step absorbance",
            CORN.spectra(),
            Conversion::ToReflectance,
        ),
        (&in_reflectance, "", &percent, Conversion::ToFraction),
    ] {
        let share = converted(&model(data, flags), data.spectra(), given, conversion);
        assert!(share > 0.9, "{flags}: {share}");
    }
}

#[test]
fn a_flat_reflectance_gets_the_right_value_or_none() {
    let meat = example("tecator.csv");
    for flags in [
        "",
        "--step savgol:deriv=2",
        "--step detrend",
        "--step snv",
        "--step msc",
    ] {
        let model = calibrate(&meat, "fat", flags).unwrap().model;
        for white in [1.0, 100.0] {
            let given = mapped(meat.spectra(), |a| white * 10f64.powf(-a));
            let share = converted(&model, meat.spectra(), &given, Conversion::ToAbsorbance);
            // Only a step that removes an offset makes it harmless to take per cent for fractions.
            assert!(flags.is_empty() || share > 0.9, "{flags}: {share}");
        }
    }
}

/// The share of the `given` spectra that get a result, each of which must be that of its `original`.
fn converted(model: &Model, original: &Spectra, given: &Spectra, conversion: Conversion) -> f64 {
    let mut count = 0.0;
    for (scan, plain) in model.scan(given).into_iter().zip(model.scan(original)) {
        assert_eq!(plain.conversion, None);
        if let Some(result) = model.finding(std::slice::from_ref(&scan), 0.0).result {
            assert_eq!(scan.conversion, Some(conversion));
            assert_close(&[result.value], &[plain.estimate.unwrap().value], 1e-6);
            count += 1.0;
        }
    }
    count / given.rows() as f64
}

#[test]
fn scatter_correction_hides_no_spectrum_that_is_upside_down() {
    let mirrored =
        Dataset::new(CORN.samples().clone(), mapped(CORN.spectra(), |a| 1.0 - a)).unwrap();
    for flags in ["--step msc", "--step emsc --step autoscale"] {
        let predictions = model(&CORN, flags).predict(&mirrored).unwrap();
        assert!(
            predictions
                .rows
                .iter()
                .all(|row| row.verdict == Verdict::Outlier)
        );
    }
}

#[test]
fn too_few_channels_make_a_conversion_uncertain() {
    let few = CORN
        .spectra()
        .select_channels(&[100, 250, 404, 504, 600])
        .unwrap();
    let model = model(
        &Dataset::new(CORN.samples().clone(), few).unwrap(),
        "--model pls:components=3",
    );
    let found = model.finding(&model.scan(&mapped(&rows(&[0]), |a| 10f64.powf(-a))), 0.0);
    assert_eq!((found.action, found.result), (Action::ScanAgain, None));
    assert!(
        found.reason.contains("seems to be in reflectance"),
        "{}",
        found.reason
    );
}

#[test]
fn another_axis_is_converted_unless_a_range_is_missing() {
    let value = |spectra: &Spectra| finding(spectra).result.unwrap().value;
    assert_close(
        &[value(&rows(&[0]).in_unit(Unit::Wavenumber).unwrap())],
        &[value(&rows(&[0]))],
        1e-12,
    );
    let short = finding(&rows(&[0]).select_channels(&Vec::from_iter(0..300)).unwrap());
    assert_eq!((short.action, short.result), (Action::ScanAgain, None));
    assert!(
        short.reason.contains("also needs 1700–2498 nm"),
        "{}",
        short.reason
    );
}

#[test]
fn limits_judge_only_a_result_that_can_be_relied_on() {
    let found = |action| Finding {
        action,
        reason: String::new(),
        result: Some(Interval {
            value: 10.0,
            low: 9.5,
            high: 10.5,
        }),
    };
    let judge = |least, most, action| {
        Specification { least, most }
            .judge(&found(action))
            .map(|c| c.label())
    };
    assert_eq!(judge(None, None, Action::Ok), None);
    assert_eq!(judge(Some(9.0), Some(11.0), Action::Ok), Some("Pass"));
    assert_eq!(
        judge(None, Some(10.0), Action::Ok),
        Some("Pass, near the limit")
    );
    assert_eq!(
        judge(Some(10.2), None, Action::Ok),
        Some("Fail, near the limit")
    );
    assert_eq!(judge(None, Some(9.0), Action::Ok), Some("Fail"));
    assert_eq!(judge(Some(9.0), None, Action::SendToLab), None);
}

#[test]
fn coefficients_are_in_raw_units() {
    let data = dataset(&[[0.0], [10.0], [20.0], [30.0]], &[1.0, 3.0, 5.0, 7.0]);
    let model = calibrate(&data, "y", "--step autoscale --model pls:components=1")
        .unwrap()
        .model;
    let equation = model.equation().unwrap().unwrap();
    assert_close(
        &[equation.coefficients[0], equation.intercept],
        &[0.2, 1.0],
        1e-12,
    );
}

fn control(differences: &[f64], correction: f64) -> Control {
    let comparison = |difference| Comparison {
        lab: 10.0 + difference,
        value: 10.0,
        correction: 0.0,
    };
    Control::new(
        &Vec::from_iter(differences.iter().map(comparison)),
        0.2,
        correction,
    )
    .unwrap()
}

#[test]
fn a_correction_is_proposed_when_the_t_test_calls_for_it() {
    let differences = [0.3, 0.1, 0.25, -0.05, 0.2, 0.15];
    let biased = control(&differences, 0.0);
    // From scipy.stats.ttest_1samp.
    assert_figure(biased.recent.bias_p.unwrap(), "0.0261");
    assert_figure(biased.proposal.unwrap(), "0.15833");
    assert_eq!(
        control(&differences, biased.proposal.unwrap()).proposal,
        None
    );
    assert_eq!(
        control(&[0.3, -0.1, 0.25, -0.05, 0.2, -0.15], 0.0).proposal,
        None
    );
    assert_eq!(control(&[0.3, 0.31, 0.29, 0.3], 0.0).proposal, None);

    let late_drift = [[0.1, -0.1].repeat(200), [0.4, 0.5].repeat(10)].concat();
    assert_figure(control(&late_drift, 0.0).proposal.unwrap(), "0.45000");
}

#[test]
fn each_rule_of_the_chart_raises_its_alarm() {
    let latest = |differences: &[f64]| control(differences, 0.0).alarms.pop().unwrap();
    assert_eq!(latest(&[0.0, -0.61]), Some(Alarm::Action));
    assert_eq!(latest(&[0.45, 0.0, 0.41]), Some(Alarm::Warning));
    assert_eq!(latest(&[-0.45, 0.0, 0.41]), None);
    assert_eq!(latest(&[0.01; 8]), None);
    assert_eq!(latest(&[0.01; 9]), Some(Alarm::Run));
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn a_distorted_spectrum_is_never_mistaken_for_another_scale(row in 0..80usize, gain in -3.0..3.0f64, offset in -1.0..2.0f64) {
        let scans = OIL.scan(&mapped(&rows(&[row]), |a| gain * a + offset));
        prop_assert_eq!(scans[0].conversion, None);
    }
}
