//! Files in, a card for each sample out.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use overtone_core::field::{Action, Scan};
use overtone_core::{Dataset, Error, Model, Unit};
use serde::{Deserialize, Serialize};

use super::{Entry, Kit};
use crate::words::folder;
use crate::{Problem, Request, Result, read_apart};

const MOST_SPECTRA: usize = 10_000;

/// What is added to each model's results, by its fingerprint.
pub type Corrections = BTreeMap<String, f64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub kit: Kit,
    pub corrections: Corrections,
    pub request: Request,
    /// For the log: the local time, in ISO 8601.
    pub time: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    pub samples: Vec<Sample>,
    /// The files that gave no spectra.
    pub problems: Vec<Problem>,
    /// What was assumed in reading the others.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// One for each of the kit's models.
    pub entries: Vec<Entry>,
    /// How its spectra were converted, in sentences.
    pub conversions: BTreeSet<String>,
}

impl Sample {
    /// The entry whose verdict stands for the sample: the first of the most urgent.
    pub fn gravest(&self) -> &Entry {
        let entries = self.entries.iter().rev();
        let gravest = entries.max_by_key(|entry| entry.finding.action);
        gravest.expect("a check needs a model")
    }

    pub fn action(&self) -> Action {
        self.gravest().finding.action
    }
}

pub fn check(order: &Order) -> Result<Checked> {
    let Order {
        kit, corrections, ..
    } = order;
    Error::unless_enough("models", 1, kit.gauges.len())?;
    let models = kit.gauges.iter().map(|gauge| gauge.model());
    let models: Vec<Model> = models.collect::<Result<_>>()?;
    let batch = read_apart(&order.request, &mut |_| {});
    let problems = Vec::from_iter(batch.account.problems().cloned());
    let files = match batch.datasets {
        Err(problem) if !problems.contains(&problem) => return Err(problem),
        files => files.unwrap_or_default(),
    };
    let spectra = files.iter().map(|(_, data)| data.rows()).sum();
    Error::unless_within(
        "spectra in one check",
        MOST_SPECTRA,
        spectra,
        "Check them in parts.",
    )?;

    let scan =
        |model: &Model| Vec::from_iter(files.iter().map(|(_, data)| model.scan(data.spectra())));
    let scans: Vec<Vec<Vec<Scan>>> = models.iter().map(scan).collect();
    let sample = |(id, places): (String, Vec<Place>)| {
        let mut names = Vec::from_iter(places.iter().map(|&(file, _)| files[file].0.clone()));
        names.dedup();
        let mut sample = Sample {
            entries: Vec::new(),
            conversions: BTreeSet::new(),
        };
        for ((gauge, model), scans) in kit.gauges.iter().zip(&models).zip(&scans) {
            let scans = Vec::from_iter(places.iter().map(|&(file, row)| scans[file][row].clone()));
            for (scan, &(file, _)) in scans.iter().zip(&places) {
                let unit = files[file].1.spectra().axis().unit();
                sample.conversions.extend(conversions(scan, unit, model));
            }
            let correction = corrections.get(&gauge.fingerprint).copied().unwrap_or(0.0);
            sample.entries.push(Entry {
                time: order.time.clone(),
                sample: id.clone(),
                files: names.clone(),
                scans: scans.len(),
                property: gauge.property.clone(),
                label: gauge.label.clone(),
                model: gauge.fingerprint.clone(),
                finding: model.finding(&scans, correction),
                correction,
                lab: None,
            });
        }
        sample
    };
    Ok(Checked {
        samples: gather(&files, kit.numbered_repeats)
            .into_iter()
            .map(sample)
            .collect(),
        problems,
        notes: batch.account.notes,
    })
}

fn conversions(scan: &Scan, unit: Unit, model: &Model) -> impl Iterator<Item = String> {
    let units = (unit.symbol(), model.axis().unit().symbol());
    let is_converted = |(from, to): &(&str, &str)| from != to && !from.is_empty() && !to.is_empty();
    let units = Some(units).filter(|units| scan.estimate.is_ok() && is_converted(units));
    let scales = scan.conversion.map(|conversion| conversion.scales());
    (units.into_iter().chain(scales)).map(|(from, to)| format!("Converted from {from} to {to}."))
}

/// A file, and a row in it.
type Place = (usize, usize);

/// Each sample's id and its spectra, in order of first appearance.
fn gather(files: &[(String, Dataset)], numbered_repeats: bool) -> Vec<(String, Vec<Place>)> {
    let mut samples: Vec<(&str, String, Vec<Place>)> = Vec::new();
    let (mut known, mut namesakes) = (HashMap::new(), HashMap::<String, usize>::new());
    for (file, (name, data)) in files.iter().enumerate() {
        // Unrelated tables may both count 1, 2, 3, and unrelated folders both hold a scan1.csv.
        let counts = |(row, id): (usize, &String)| id.parse() == Ok(row + 1);
        let only_counts = data.rows() > 1 && data.ids().iter().enumerate().all(counts);
        let (folder, base) = name.split_at(folder(name).len());
        let is_named_by_file = matches!(data.ids(), [id] if base.starts_with(id));
        let folder = if is_named_by_file { folder } else { "" };
        for (row, id) in data.ids().iter().enumerate() {
            let id = match (only_counts && files.len() > 1, numbered_repeats) {
                (true, _) => format!("{name}: {id}"),
                (_, true) => without_number(id).into(),
                _ => id.clone(),
            };
            let place = *known.entry((folder, id.clone())).or_insert(samples.len());
            if place == samples.len() {
                *namesakes.entry(id.clone()).or_default() += 1;
                samples.push((folder, id, Vec::new()));
            }
            samples[place].2.push((file, row));
        }
    }
    let named = |(folder, id, places)| match namesakes[&id] {
        1 => (id, places),
        _ => (format!("{folder}{id}"), places),
    };
    samples.into_iter().map(named).collect()
}

/// `lot7_2` without its `_2`.
fn without_number(id: &str) -> &str {
    match id.rsplit_once(['_', '-', '.', ' ']) {
        Some((stem, end)) if !stem.is_empty() && end.parse::<u32>().is_ok() => stem,
        _ => id,
    }
}
