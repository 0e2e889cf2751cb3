use std::collections::HashSet;

use overtone_core::field::{Action, Comparison, Conformity, Finding};
use serde::{Deserialize, Serialize};

use super::Label;
use crate::export::{Cell, Csv};

/// One model's answer on one sample. It makes sense even when the model is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Local time in ISO 8601, with its offset.
    pub time: String,
    pub sample: String,
    pub files: Vec<String>,
    pub scans: usize,
    pub property: String,
    pub label: Label,
    /// The model's fingerprint.
    pub model: String,
    pub finding: Finding,
    /// The bias correction that the result includes.
    pub correction: f64,
    pub lab: Option<f64>,
}

impl Entry {
    pub fn conformity(&self) -> Option<Conformity> {
        self.label.specification.judge(&self.finding)
    }
}

/// The samples that a model was trusted on and that the lab has measured, in the log's order.
/// A sample that was checked twice against one lab value is one piece of evidence, not two.
pub fn comparisons<'a>(
    log: impl DoubleEndedIterator<Item = &'a Entry>,
    model: &str,
) -> Vec<(&'a str, Comparison)> {
    let mut seen = HashSet::new();
    let comparison = |entry: &'a Entry| {
        let comparison = Comparison {
            lab: entry.lab?,
            value: entry.finding.result?.value,
            correction: entry.correction,
        };
        let is_new = seen.insert((&entry.sample, comparison.lab.to_bits()));
        is_new.then_some((&*entry.sample, comparison))
    };
    let trusted = log.filter(|entry| entry.model == model && entry.finding.action == Action::Ok);
    let mut comparisons: Vec<_> = trusted.rev().filter_map(comparison).collect();
    comparisons.reverse();
    comparisons
}

type Column = (&'static str, fn(&Entry) -> Cell);

const COLUMNS: [Column; 17] = [
    ("time", |e| (&e.time).into()),
    ("sample", |e| (&e.sample).into()),
    ("property", |e| (&e.property).into()),
    ("value", |e| e.finding.result.map(|r| r.value).into()),
    ("low", |e| e.finding.result.map(|r| r.low).into()),
    ("high", |e| e.finding.result.map(|r| r.high).into()),
    ("unit", |e| (&e.label.unit).into()),
    ("verdict", |e| e.finding.action.label().into()),
    ("reason", |e| (&e.finding.reason).into()),
    ("specification", |e| {
        e.conformity().map_or("", Conformity::label).into()
    }),
    ("least", |e| e.label.specification.least.into()),
    ("most", |e| e.label.specification.most.into()),
    ("lab", |e| e.lab.into()),
    ("correction", |e| e.correction.into()),
    ("scans", |e| (e.scans as f64).into()),
    ("files", |e| e.files.join("; ").into()),
    // Bare, a spreadsheet would take a fingerprint such as 12e4… for a number.
    ("model", |e| format!("#{}", e.model).into()),
];

pub fn write_log<'a>(csv: &mut Csv, log: impl IntoIterator<Item = &'a Entry>) {
    csv.row(COLUMNS.map(|(title, _)| title));
    for entry in log {
        csv.row(COLUMNS.map(|(_, cell)| cell(entry)));
    }
}
