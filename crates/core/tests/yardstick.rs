//! The tables in docs/non-linear.md. They take minutes, so they run only when asked for.

mod support;

use overtone_core::calibrate::Evidence;
use overtone_core::{Calibrate, Dataset, Verdict, Work, stats};
use support::*;

const YARDSTICK: &[(&str, &[&str])] = &[
    ("corn/mp6", &["oil", "protein"]),
    ("wheat-idrc2016/B1", &["protein"]),
    ("wheat-kalivas", &["moisture", "protein"]),
    ("diesel/all-properties", &["bp50", "visc"]),
    ("soil-chimiometrie2006", &["Nt", "Ciso"]),
    ("tecator", &["fat"]),
];

/// None of these had any part in designing `auto`.
const UNSEEN: &[(&str, &[&str])] = &[
    ("corn/m5", &["moisture", "oil", "protein"]),
    ("corn/mp6", &["starch"]),
    ("wheat-idrc2016/B2", &["protein"]),
    ("diesel/all-properties", &["d4052", "flash"]),
    ("sugarcane/f750", &["cp", "adf"]),
    ("sugarcane/nirone22", &["ts", "cp"]),
    ("sugarcane/micronir2200", &["ts", "ivomd"]),
    ("sugarcane/scio", &["ts"]),
];

const MODELS: [&str; 5] = [
    "pls",
    "spline-pls:form=curve",
    "spline-pls:form=additive",
    "kernel-ridge",
    "auto",
];

/// How one model did on one case.
struct Outcome {
    rmsep: f64,
    nested: f64,
    /// For each test spectrum, whether its interval held the reference value, and whether it was flagged.
    checks: Vec<(bool, bool)>,
}

/// Among the rows that have the property, every fourth is a test row.
fn run(data: &Dataset, property: &str, model: &str) -> Outcome {
    let values = data.samples().property(property).unwrap();
    let rows = Vec::from_iter((0..data.rows()).filter(|&row| values[row].is_some()));
    let part = |is_test: bool| {
        data.select(&Vec::from_iter(
            (0..rows.len())
                .filter(|i| (i % 4 == 3) == is_test)
                .map(|i| rows[i]),
        ))
    };
    let recipe = recipe(property, &format!("--model {model}"));
    let calibration = Calibrate::new(&part(false), None, &recipe)
        .unwrap()
        .complete()
        .unwrap();
    let predictions = calibration.model.predict(&part(true)).unwrap();
    let checks = predictions.rows.iter().map(|row| {
        let estimate = row.estimate.unwrap();
        (
            (estimate.low..=estimate.high).contains(&row.reference.unwrap()),
            row.verdict == Verdict::Outlier,
        )
    });
    Outcome {
        checks: checks.collect(),
        rmsep: predictions.score.unwrap().rmse,
        nested: calibration.merit(Evidence::Nested).unwrap().rmse,
    }
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    stats::mean(&Vec::from_iter(values.map(f64::ln))).exp()
}

fn line(label: &str, cell: impl Fn(usize) -> String) {
    println!(
        "| {label} | {} |",
        Vec::from_iter((0..MODELS.len()).map(cell)).join(" | ")
    );
}

/// Prints a table, and gives `auto`'s RMSEP over that of PLS for each case.
fn table(cases: &[(&str, &[&str])]) -> Vec<f64> {
    line("RMSEP ÷ that of PLS", |i| format!("`{}`", MODELS[i]));
    let mut all = Vec::new();
    for &(name, properties) in cases {
        let file = format!("{name}.csv");
        let data = if name == "tecator" {
            example(&file)
        } else {
            public(&file).expect("the public data are needed")
        };
        for property in properties {
            let outcomes = MODELS.map(|model| run(&data, property, model));
            line(&format!("{name}, {property}"), |i| {
                format!("{:.2}", outcomes[i].rmsep / outcomes[0].rmsep)
            });
            all.push(outcomes);
        }
    }
    let ratios = |i: usize| all.iter().map(move |case| case[i].rmsep / case[0].rmsep);
    let percent = |i: usize, holds: fn(&(bool, bool)) -> bool| {
        let checks = all.iter().flat_map(|case| &case[i].checks);
        format!(
            "{:.1} %",
            100.0 * stats::mean(&Vec::from_iter(checks.map(|check| f64::from(holds(check)))))
        )
    };
    line("**geometric mean**", |i| {
        format!("**{:.3}**", geometric_mean(ratios(i)))
    });
    line("RMSEP ÷ nested RMSECV", |i| {
        format!(
            "{:.2}",
            geometric_mean(all.iter().map(|case| case[i].rmsep / case[i].nested))
        )
    });
    line("within the 95 % interval", |i| percent(i, |check| check.0));
    line("flagged as outliers", |i| percent(i, |check| check.1));
    ratios(MODELS.len() - 1).collect()
}

#[test]
#[ignore = "takes minutes"]
fn the_ten_cases() {
    let ratios = table(YARDSTICK);
    assert!(ratios.iter().all(|&ratio| ratio <= 1.1));
    assert!(geometric_mean(ratios.into_iter()) <= 0.7);
}

#[test]
#[ignore = "takes minutes"]
fn unseen_cases() {
    assert!(geometric_mean(table(UNSEEN).into_iter()) < 1.0);
}
