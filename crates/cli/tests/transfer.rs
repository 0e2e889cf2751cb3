mod support;

use support::Scratch;

const CORN: &str = "transfer corn-m5.csv corn-mp6.csv --property oil --split ks:cal=0.8 --cv blocks:folds=10 --model pls:max=15";

#[test]
fn the_first_methods_model_is_saved_and_predicts_the_secondarys_spectra() {
    let scratch = Scratch::new();
    let result = scratch.json(&format!(
        "{CORN} --method ctai --method sbc:standards=20 --save moved.json"
    ));
    let [ctai, sbc] = [0, 1].map(|i| &result["methods"][i]);
    assert_eq!(sbc["method"], "sbc:standards=20");
    for (figure, expected) in [
        (&ctai["rmsec"], 0.08141),
        (&ctai["rmsep"], 0.08233),
        (&sbc["rmsep"], 0.09803),
    ] {
        assert!(
            (figure.as_f64().unwrap() - expected).abs() < 1e-5,
            "{figure}"
        );
    }
    let predicted = scratch.json("predict moved.json corn-mp6.csv");
    let rows = predicted["predictions"].as_array().unwrap();
    assert!(rows.iter().filter(|row| row["verdict"] == "ok").count() >= 76);
    assert!(predicted["score"]["rmse"].as_f64().unwrap() < 0.083);
    assert!(
        scratch
            .prints(&format!("{CORN} --method none --method ctai"))
            .contains("89.90")
    );
}

#[test]
fn saving_a_model_that_holds_spectra_says_so() {
    let scratch = Scratch::new();
    for command in [
        "calibrate corn-m5.csv",
        "transfer corn-m5.csv corn-mp6.csv --method bias",
    ] {
        let output = scratch.run(&format!(
            "{command} --property oil --model kernel-ridge --save model.json"
        ));
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(notes.contains("holds the calibration spectra"), "{notes}");
    }
}

#[test]
fn a_model_that_nothing_has_checked_says_so_when_it_predicts() {
    let scratch = Scratch::new();
    scratch.write(
        "new.csv",
        scratch.read("corn-mp6.csv").replacen("oil", "other", 1),
    );
    let result = scratch.json(
        "transfer corn-m5.csv new.csv --property oil --unpaired --method auto --save moved.json",
    );
    assert!(result["methods"][0]["rmsep"].is_null());
    let output = scratch.run("predict moved.json new.csv");
    assert!(String::from_utf8_lossy(&output.stderr).contains("unchecked"));
}

#[test]
fn a_method_that_cannot_work_says_what_it_needs_and_saves_nothing() {
    let scratch = Scratch::new();
    scratch.refuses(
        &format!("{CORN} --unpaired --method none --method pds --save moved.json"),
        "pds: Needs 5 standards, and has 0",
    );
    scratch.refuses(&format!("{CORN} --method magic"), "no such transfer method");
    assert!(!scratch.path("moved.json").exists());
}
