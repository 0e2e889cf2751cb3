//! What a transfer promises: it agrees with other implementations, never sees a test row, refuses
//! what would mislead, and gives a model that is honest about the secondary instrument.

mod honesty;
mod material;
mod methods;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;

use overtone_core::calibrate::Evidence;
use overtone_core::simulate::{Instrument, simulate};
use overtone_core::transfer::{Against, Comparison, FAMILY, Options, Outcome, Study, Sweep};
use overtone_core::{Dataset, Model, Spectra, Unit, Values, Verdict, Work, stats};
use support::transfer::*;
use support::*;

/// Some of the corn samples on m5 and mp6, at every so many channels.
fn corn(rows: usize, step: usize) -> [Dataset; 2] {
    ["corn-m5.csv", "corn-mp6.csv"].map(|file| {
        let data = example(file).select(&Vec::from_iter(0..rows));
        let thinned = |values: &[f64]| Vec::from_iter(values.iter().copied().step_by(step));
        let rows = Vec::from_iter(data.spectra().iter().map(thinned));
        with_spectra(
            &data,
            spectra(&thinned(data.spectra().axis().positions()), &rows),
        )
    })
}

/// Simulated grain, on a secondary with shifted and broadened bands and another gain.
fn grain(samples: usize) -> [Dataset; 2] {
    let spec = format!("grain:samples={samples},channels=120")
        .parse()
        .unwrap();
    [Instrument::Primary, Instrument::Secondary]
        .map(|instrument| simulate(&spec, instrument).unwrap().data)
}

fn with_spectra(data: &Dataset, spectra: Spectra) -> Dataset {
    Dataset::new(data.samples().clone(), spectra).unwrap()
}

fn rows(data: &Dataset, rows: std::ops::Range<usize>) -> Dataset {
    data.select(&Vec::from_iter(rows))
}

fn unlabelled(data: &Dataset) -> Dataset {
    edited(data, |samples| samples.columns.clear())
}

fn renamed(data: &Dataset) -> Dataset {
    edited(data, |samples| {
        samples.ids.iter_mut().for_each(|id| id.insert(0, 'x'))
    })
}

/// With each property's reference values changed.
fn revalued(data: &Dataset, change: impl Fn(&mut [Option<f64>])) -> Dataset {
    edited(data, |samples| {
        for column in &mut samples.columns {
            if let Values::Numbers(values) = &mut column.values {
                change(values);
            }
        }
    })
}

fn every_method() -> String {
    Vec::from_iter(FAMILY.methods.iter().map(|method| method.name)).join(" ")
}

fn all_ran(comparison: &Comparison) -> impl Iterator<Item = &Outcome> {
    comparison.entries.iter().map(|entry| {
        entry
            .outcome
            .as_ref()
            .unwrap_or_else(|error| panic!("{}: {error}", entry.method))
    })
}

fn first(comparison: overtone_core::Result<Comparison>) -> overtone_core::Result<Outcome> {
    comparison?.entries.remove(0).outcome
}
