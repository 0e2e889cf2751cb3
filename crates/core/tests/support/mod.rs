//! Data and recipes for the tests.
#![allow(dead_code, reason = "each test file uses its own share of these")]

pub mod transfer;

use std::io::Write;
use std::path::{Path, PathBuf};

use overtone_core::{
    Axis, Calibrate, Calibration, Column, Dataset, Model, Recipe, Result, Samples, Spectra, Unit,
    Values, Work, random,
};
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;
use rand_distr::StandardNormal;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn example(name: &str) -> Dataset {
    read(&root().join("examples").join(name))
}

pub fn tecator(rows: std::ops::Range<usize>) -> Dataset {
    example("tecator.csv").select(&Vec::from_iter(rows))
}

/// A public data set that can't be shipped. CI must have it; elsewhere the test says it was skipped.
pub fn public(name: &str) -> Option<Dataset> {
    let path = root().join("../shared/data").join(name);
    if path.exists() {
        return Some(read(&path));
    }
    assert!(
        std::env::var_os("CI").is_none(),
        "{} is missing",
        path.display()
    );
    // Written directly, because the test runner hides what a passing test prints.
    _ = writeln!(std::io::stderr(), "SKIPPED: {name} is not available");
    None
}

/// Reads a tidy wide CSV: ids, reference values, then wavelengths in nm.
fn read(path: &Path) -> Dataset {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let header = reader.headers().unwrap().clone();
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    let first = header
        .iter()
        .position(|name| name.parse::<f64>().is_ok())
        .unwrap();
    let numbers = |record: &csv::StringRecord| {
        record
            .iter()
            .skip(first)
            .map(|cell| cell.parse().unwrap())
            .collect::<Vec<f64>>()
    };
    let column = |i: usize| Column {
        name: header[i].into(),
        values: Values::Numbers(
            records
                .iter()
                .map(|record| record[i].parse().ok())
                .collect(),
        ),
    };
    let samples = Samples {
        ids: records.iter().map(|record| record[0].into()).collect(),
        columns: (1..first).map(column).collect(),
    };
    Dataset::new(
        samples,
        spectra(
            &numbers(&header),
            &records.iter().map(numbers).collect::<Vec<_>>(),
        ),
    )
    .unwrap()
}

pub fn spectra(wavelengths: &[f64], rows: &[impl AsRef<[f64]>]) -> Spectra {
    let values = rows.iter().flat_map(|row| row.as_ref().to_vec()).collect();
    Spectra::new(
        Axis::new(wavelengths.to_vec(), Unit::Nanometre).unwrap(),
        values,
    )
    .unwrap()
}

/// 1000, 1002, 1004, …
pub fn wavelengths(channels: usize) -> Vec<f64> {
    (0..channels).map(|i| 1000.0 + 2.0 * i as f64).collect()
}

/// Samples `s0`, `s1`, … with the property `y`.
pub fn dataset(rows: &[impl AsRef<[f64]>], y: &[f64]) -> Dataset {
    labelled(spectra(&wavelengths(rows[0].as_ref().len()), rows), y)
}

pub fn labelled(spectra: Spectra, y: &[f64]) -> Dataset {
    let column = Column {
        name: "y".into(),
        values: Values::Numbers(y.iter().copied().map(Some).collect()),
    };
    let ids = (0..y.len()).map(|row| format!("s{row}")).collect();
    Dataset::new(
        Samples {
            ids,
            columns: vec![column],
        },
        spectra,
    )
    .unwrap()
}

/// The same spectra, with what is known of the samples changed.
pub fn edited(data: &Dataset, edit: impl FnOnce(&mut Samples)) -> Dataset {
    let (mut samples, spectra) = data.clone().into_parts();
    edit(&mut samples);
    Dataset::new(samples, spectra).unwrap()
}

/// Rows of independent standard normal numbers.
pub fn noise(rows: usize, channels: usize, seed: u64) -> Vec<Vec<f64>> {
    let mut rng = random::stream(seed, 0);
    (0..rows)
        .map(|_| (0..channels).map(|_| rng.sample(StandardNormal)).collect())
        .collect()
}

/// A recipe from the command line's flags, such as `--step snv --cv loo`.
pub fn recipe(property: &str, flags: &str) -> Recipe {
    let mut recipe = Recipe::of(property);
    for pair in flags.split_whitespace().collect::<Vec<_>>().chunks(2) {
        let spec = || pair[1].parse().unwrap();
        match pair[0] {
            "--step" => recipe.steps.push(spec()),
            "--select" => recipe.selectors.push(spec()),
            "--model" => recipe.model = spec(),
            "--split" => recipe.split = spec(),
            "--cv" => recipe.cv = spec(),
            "--exclude" => recipe.excluded.extend([pair[1].to_string()]),
            "--pin" => recipe.pinned.extend([pair[1].to_string()]),
            flag => panic!("unknown flag {flag}"),
        }
    }
    recipe
}

pub fn calibrate(data: &Dataset, property: &str, flags: &str) -> Result<Calibration> {
    Calibrate::new(data, None, &recipe(property, flags))?.complete()
}

/// What a model predicts for each spectrum.
pub fn values(model: &Model, data: &Dataset) -> Vec<f64> {
    let rows = model.predict(data).unwrap().rows;
    rows.iter().map(|row| row.estimate.unwrap().value).collect()
}

/// Seeded, so that a failure repeats.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Agreement with a printed figure, to one in its last digit.
#[track_caller]
pub fn assert_figure(actual: f64, printed: &str) {
    let (digits, exponent) = printed.split_once('e').unwrap_or((printed, "0"));
    let decimals = digits
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len() as i32);
    let last_digit = 10f64.powi(exponent.parse::<i32>().unwrap() - decimals);
    assert!(
        (actual - printed.parse::<f64>().unwrap()).abs() <= last_digit,
        "{actual} is not {printed}"
    );
}

/// Agreement to within `tolerance` times the largest expected value.
#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len(), "the lengths differ");
    let size = expected
        .iter()
        .fold(0.0, |size: f64, value| size.max(value.abs()));
    for (i, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        let error = (actual - expected).abs();
        assert!(
            error <= tolerance * size,
            "at {i}, {actual} is not {expected}: off by {:e} of the largest",
            error / size
        );
    }
}

#[track_caller]
pub fn assert_says<T>(result: Result<T>, phrases: &[&str]) {
    let message = result.err().expect("this should be refused").to_string();
    phrases
        .iter()
        .for_each(|phrase| assert!(message.contains(phrase), "“{message}” lacks “{phrase}”"));
}
