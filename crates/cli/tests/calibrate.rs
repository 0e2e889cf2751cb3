mod support;

use support::*;

const PAPER: &str = "calibrate corn-m5.csv --property oil --split ks:cal=0.8 --cv blocks:folds=10 --model pls:max=15";

/// Writes the header of the corn file and some of its rows.
fn corn_rows(scratch: &Scratch, name: &str, rows: impl IntoIterator<Item = usize>) {
    let corn = scratch.read("corn-m5.csv");
    let lines: Vec<&str> = corn.lines().collect();
    let kept = [lines[0]]
        .into_iter()
        .chain(rows.into_iter().map(|row| lines[row + 1]));
    scratch.write(name, Vec::from_iter(kept).join("\n"));
}

#[test]
fn a_saved_model_repeats_its_test_error() {
    let scratch = Scratch::new();
    let calibration = scratch.json(&format!("{PAPER} --save oil.json"));
    assert_eq!(calibration["components"], 15);
    assert!(calibration["rmsev"].is_null() && calibration["selected"].is_null());
    for (name, figure) in [("rmsec", 0.02686), ("rmsecv", 0.05050), ("rmsep", 0.05664)] {
        assert!(
            (calibration[name].as_f64().unwrap() - figure).abs() < 1e-5,
            "{name}"
        );
    }

    corn_rows(&scratch, "a.csv", [0, 1, 2, 4, 13, 19, 22, 23]);
    corn_rows(&scratch, "b.csv", [25, 26, 28, 38, 44, 49, 57, 65]);
    let predicted = scratch.json("predict oil.json a.csv b.csv");
    assert_eq!(predicted["score"]["rmse"], calibration["rmsep"]);
    let row = &predicted["predictions"][3];
    assert_eq!(
        (&row["sample"], &row["verdict"]),
        (&"5".into(), &"ok".into())
    );
    assert!(
        ["low", "value", "high"]
            .map(|key| row[key].as_f64().unwrap())
            .is_sorted()
    );
    assert!(
        scratch
            .prints("predict oil.json corn-mp6.csv")
            .contains("outlier")
    );
}

#[test]
fn tables_lead_with_an_error_that_chose_nothing() {
    let scratch = Scratch::new();
    assert!(scratch.prints(PAPER).starts_with("oil: RMSEP 0.0566"));
    assert!(
        scratch
            .prints("calibrate tecator.csv --property FAT")
            .lines()
            .next()
            .unwrap()
            .contains("nested")
    );
}

#[test]
fn a_test_file_and_exclusions() {
    let scratch = Scratch::new();
    corn_rows(&scratch, "early.csv", 1..60);
    corn_rows(&scratch, "late.csv", 60..80);
    let by_file = scratch.json("calibrate early.csv --property oil --test late.csv");
    let by_split =
        scratch.json("calibrate corn-m5.csv --property oil --split first:rows=59 --exclude 1");
    assert!(by_file["rmsep"].is_f64());
    assert_eq!(by_file["figures"], by_split["figures"]);
}

/// Writes the corn's rows without their ids: the spectra alone, and the oil alone.
fn unnamed_corn(scratch: &Scratch, name: &str, rows: std::ops::Range<usize>) {
    corn_rows(scratch, "rows.csv", rows);
    let text = scratch.read("rows.csv");
    let cells = |columns: std::ops::Range<usize>| -> String {
        let line = |line: &str| Vec::from_iter(line.split(','))[columns.clone()].join(",") + "\n";
        text.lines().map(line).collect()
    };
    scratch.write(&format!("{name}.csv"), cells(1..702));
    scratch.write(&format!("{name}-spectra.csv"), cells(2..702));
    scratch.write(&format!("{name}-oil.csv"), cells(1..2));
}

#[test]
fn the_calibrations_reference_values_reach_a_test_file_only_by_id() {
    let scratch = Scratch::new();
    unnamed_corn(&scratch, "early", 0..40);
    unnamed_corn(&scratch, "late", 40..80);
    let expected = scratch.json("calibrate corn-m5.csv --property oil --split first:rows=40");
    let apart = "calibrate early-spectra.csv --reference early-oil.csv --property oil --test";
    assert_eq!(
        scratch.json(&format!("{apart} late.csv"))["rmsep"],
        expected["rmsep"]
    );
    scratch.refuses(
        &format!("{apart} late-spectra.csv"),
        "Put the values in the test file",
    );

    for (name, rows) in [("early.csv", 0..40), ("late.csv", 40..80)] {
        corn_rows(&scratch, name, rows);
        scratch.write(name, scratch.read(name).replacen("oil", "other", 1));
    }
    let corn = scratch.read("corn-m5.csv");
    let id_and_oil = |line: &str| Vec::from_iter(line.split(',').take(2)).join(",") + "\n";
    scratch.write("oil.csv", String::from_iter(corn.lines().map(id_and_oil)));
    let by_id =
        scratch.json("calibrate early.csv --reference oil.csv --property oil --test late.csv");
    assert_eq!(by_id["rmsep"], expected["rmsep"]);
}

#[test]
fn bad_input_names_its_cause_and_writes_nothing() {
    let scratch = Scratch::new();
    corn_rows(&scratch, "two.csv", 0..2);
    scratch.write("empty.csv", "");
    for (arguments, phrase) in [
        ("two.csv --property oil", "at least 3"),
        ("empty.csv --property oil", "empty"),
        ("absent.csv --property oil", "absent.csv"),
        ("corn-m5.csv --property fat", "“oil”"),
        ("corn-m5.csv --property oil --exclude 81", "no sample “81”"),
        ("corn-m5.csv --property oil --step savgol:11", "key=value"),
        (
            "corn-mp6.csv --property oil --step absorbance",
            "Sample “1”",
        ),
    ] {
        scratch.refuses(&format!("calibrate {arguments} --save model.json"), phrase);
        assert!(!scratch.path("model.json").exists());
    }
}

#[test]
fn saving_replaces_a_model_but_no_other_file() {
    let scratch = Scratch::new();
    let data = scratch.read("corn-m5.csv");
    scratch.refuses(&format!("{PAPER} --save corn-m5.csv"), "not a model");
    assert_eq!(scratch.read("corn-m5.csv"), data);
    scratch.prints(&format!("{PAPER} --save model.json"));
    scratch.prints("calibrate tecator.csv --property fat --save model.json");
    assert_eq!(
        scratch.json("predict model.json tecator.csv")["property"],
        "fat"
    );
}

#[test]
fn predicting_refuses_a_wrong_model_or_range() {
    let scratch = Scratch::new();
    scratch.prints(&format!("{PAPER} --save oil.json"));
    scratch.refuses("predict oil.json tecator.csv", "lack 1100–2498 nm");
    scratch.refuses("predict tecator.csv corn-m5.csv", "tecator.csv");
    scratch.write(
        "edited.json",
        scratch.read("oil.json").replacen("1102", "1101", 1),
    );
    scratch.refuses("predict edited.json corn-m5.csv", "edited.json");

    let mixed = scratch.json("predict oil.json tecator.csv corn-m5.csv");
    assert_eq!(mixed["predictions"].as_array().unwrap().len(), 80);
    assert!(mixed["notes"][0].as_str().unwrap().contains("tecator.csv"));
}

/// Links and projects keep only seeds, so no upgrade of a library may change what a seed draws.
#[test]
fn seeds_give_the_figures_that_they_always_have() {
    let scratch = Scratch::new();
    let simulated = scratch.run("simulate grain:samples=40,channels=60,seed=9");
    scratch.write("grain.csv", simulated.stdout);
    for (flags, figure) in [
        ("", 0.532844),
        ("--split random --cv random", 0.575400),
        ("--select cars", 0.650956),
        ("--select frog", 0.776288),
        ("--select ga", 0.828119),
        ("--select iriv", 0.561350),
    ] {
        let calibration = scratch.json(&format!("calibrate grain.csv --property protein {flags}"));
        let rmsecv = calibration["rmsecv"].as_f64().unwrap();
        assert!((rmsecv - figure).abs() < 1e-5, "{flags}: {rmsecv}");
    }
}
