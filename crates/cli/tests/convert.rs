mod support;

use std::path::Path;

use serde_json::Value;
use support::Scratch;

#[test]
fn a_folder_loads_around_a_bad_file_and_takes_its_references() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("day")).unwrap();
    scratch.write("day/=1+1.txt", "1102;0,2\n1100;0,1\n");
    scratch.write("day/b.txt", "1100 0.3\n1102 0.4\n");
    scratch.write("day/c.txt", "");
    scratch.write("day/.DS_Store", "\0\0\0");
    scratch.write("lab.csv", "id,fat\nb,8\nz,9\n");
    let output = scratch.run("convert day --reference lab.csv");
    let printed = "sample,fat,1100,1102\n'=1+1,,0.1,0.2\nb,8,0.3,0.4\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), printed);
    let remarks = String::from_utf8_lossy(&output.stderr);
    for phrase in [
        "c.txt: The file is empty",
        "No reference values for “=1+1”",
        "No spectrum for “z”",
    ] {
        assert!(remarks.contains(phrase), "{remarks}");
    }
    assert!(!remarks.contains("DS_Store"));

    scratch.write("again.csv", printed);
    assert_eq!(scratch.prints("convert again.csv"), printed);
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let scratch = Scratch::new();
    scratch.write("square.csv", ",1100,1102\n1200,1,2\n1202,3,4\n");
    scratch.refuses("convert square.csv", "--layout columns");
    assert!(
        scratch
            .prints("convert square.csv --layout columns")
            .starts_with("sample,1200,1202\n")
    );

    scratch.write("a.csv", "id,fat,1100,1102\n1,7,1,2\n");
    scratch.write("b.csv", "id,fat,1100,1102\n1,9,3,4\n");
    scratch.refuses("convert a.csv b.csv", "--shared-ids different");
    assert!(
        scratch
            .prints("convert a.csv b.csv --shared-ids different")
            .ends_with("b:1,9,3,4\n")
    );
    scratch.refuses("convert absent.csv", "absent.csv can't be read");
}

/// Files whose parts are equally likely, and the part that the expected values describe.
const CHOICES: [(&str, &str); 3] = [
    ("PFT_Image", "Median_Diff"),
    ("Data_Corn", "Xcal1"),
    ("compound", "block 1 and 2 more"),
];

/// Here the other blocks are on another axis, or are the dark and the reference.
const FEWER_SPECTRA: [(&str, u64); 2] = [("compound", 3), ("OceanOptics_period", 1)];

#[test]
fn real_files_give_what_independent_readers_found() {
    let folder = support::root().join("../shared/files");
    let Ok(expected) = std::fs::read(folder.join("expected.json")) else {
        assert!(
            std::env::var("CI").as_deref() != Ok("true"),
            "{folder:?} is missing"
        );
        return eprintln!("skipped: {folder:?} is missing");
    };
    let expected: Vec<Value> = serde_json::from_slice(&expected).unwrap();
    assert!(!expected.is_empty());
    expected
        .iter()
        .for_each(|expected| check(&folder, expected));
}

fn check(folder: &Path, expected: &Value) {
    let file = expected["file"].as_str().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_overtone"));
    command.current_dir(folder).args(["convert", file]);
    if let Some(references) = expected["references"]["file"].as_str() {
        command.args(["--reference", references]);
    }
    if let Some((_, part)) = CHOICES.iter().find(|(name, _)| file.contains(name)) {
        let question = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(question.contains(&format!("--part {part:?}")), "{question}");
        command.args(["--part", part]);
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let mut reader = csv::Reader::from_reader(output.stdout.as_slice());
    let header = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let cells = || header.iter().zip(&rows[0]);
    let points: Vec<(f64, Option<f64>)> = cells()
        .filter_map(|(x, y)| Some((x.parse().ok()?, y.parse().ok())))
        .collect();

    let fewer = FEWER_SPECTRA.iter().find(|(name, _)| file.contains(name));
    let spectra = fewer
        .map(|&(_, count)| count)
        .or(expected["n_spectra"].as_u64());
    assert_eq!(Some(rows.len() as u64), spectra, "{file}");
    assert_eq!(points.len(), expected["n_points"], "{file}");
    assert!(points.is_sorted_by(|a, b| a.0 < b.0), "{file}");
    let assert_close = |found: Option<f64>, expected: &Value| match (found, expected.as_f64()) {
        (Some(a), Some(b)) => assert!((a - b).abs() <= 1e-6 * b.abs(), "{file}: {a}, not {b}"),
        (a, b) => assert_eq!(a, b, "{file}"),
    };
    assert_close(
        Some(points.iter().filter_map(|point| point.1).sum()),
        &expected["y_sum"],
    );
    for (x, y, end) in [
        ("x_first", "y_first", points.first()),
        ("x_last", "y_last", points.last()),
    ] {
        let point = expected[x].as_f64().map_or(end, |x| {
            points.iter().find(|point| (point.0 - x).abs() <= 2e-3)
        });
        assert_close(
            point.unwrap_or_else(|| panic!("{file}: no {x}")).1,
            &expected[y],
        );
    }
    if let Some(column) = expected["references"]["column"].as_str() {
        let (_, value) = cells().find(|(name, _)| *name == column).unwrap();
        assert_close(value.parse().ok(), &expected["references"]["first_value"]);
    }
}
