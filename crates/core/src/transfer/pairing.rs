//! Whether an id that both files have is one sample. Unrelated files may both count 1, 2, 3.

use std::collections::HashMap;

use crate::calibrate::Set;
use crate::data::Training;
use crate::model::Pipeline;
use crate::models::pls;
use crate::stats::{self, Merit};
use crate::{Result, Spectra};

use super::LEAST_KNOWN;

/// Reference values this close, in standard deviations of the property, differ by rounding or retesting.
const SAME_VALUE: f64 = 0.1;

/// Past this share of conflicts the ids are unrelated. Below it, a few values are mistyped.
const MOST_CONFLICTS: f64 = 0.25;

/// A simple model still ranks the samples on an instrument that baffles the full one.
const SIMPLE_MODELS: [usize; 2] = [3, 1];

/// Samples whose ids match, with one spectrum and at most one reference value from each instrument.
pub(super) struct Matches {
    /// Preprocessed: the primary's, then the secondary's.
    pub spectra: [Spectra; 2],
    pub references: Vec<[Option<f64>; 2]>,
}

/// Which matches are true pairs, and why any are not.
pub(super) struct Pairing {
    pub paired: Vec<bool>,
    pub doubt: Option<String>,
}

impl Matches {
    pub fn verify(&self, model: &Pipeline, calibration: &Training) -> Result<Pairing> {
        let tolerance = SAME_VALUE * stats::sd(&calibration.y);
        let agrees = |&[a, b]: &[Option<f64>; 2]| Some((a? - b?).abs() <= tolerance);
        let agreements: Vec<Option<bool>> = self.references.iter().map(agrees).collect();
        let compared = agreements.iter().flatten().count();
        let conflicts = agreements
            .iter()
            .flatten()
            .filter(|agrees| !**agrees)
            .count();
        let count = agreements.len();
        let refused = |why: String| {
            let doubt = format!(
                "{count} ids are in both files, but {why}, so they are not taken for the same samples."
            );
            Ok(Pairing {
                paired: vec![false; count],
                doubt: Some(doubt),
            })
        };
        if conflicts as f64 > MOST_CONFLICTS * compared as f64 {
            return refused(format!("the reference values of {conflicts} conflict"));
        }
        if count >= LEAST_KNOWN && !self.correlate(model, calibration, compared >= LEAST_KNOWN)? {
            return refused("their predictions on the two instruments don't correlate".into());
        }
        let doubt = format!(
            "Not taken for the same sample, since the files' reference values conflict: {conflicts} of {count} matching ids."
        );
        Ok(Pairing {
            paired: agreements
                .iter()
                .map(|&agrees| agrees != Some(false))
                .collect(),
            doubt: (conflicts > 0).then_some(doubt),
        })
    }

    /// Where no reference values vouch for the ids, the correlation must be too high for chance.
    fn correlate(&self, model: &Pipeline, calibration: &Training, vouched: bool) -> Result<bool> {
        let simple = SIMPLE_MODELS
            .iter()
            .map(|&components| pls::fit(calibration, components));
        for fit in [model.fit.clone()].into_iter().chain(simple) {
            let merit = Merit::of(
                &fit.predict(&self.spectra[0])?,
                &fit.predict(&self.spectra[1])?,
            );
            let (r, p) = (merit.r.unwrap_or(0.0), merit.r_p.unwrap_or(1.0));
            if r >= 0.9 || (r >= 0.5 && (vouched || p < 0.01)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A sample as the primary measured it.
#[derive(Default)]
pub(super) struct Twin {
    pub rows: Vec<usize>,
    pub reference: Option<f64>,
}

impl Twin {
    pub fn is_nearer_than(&self, other: &Self, value: Option<f64>) -> bool {
        let gap = |twin: &Self| Some((twin.reference? - value?).abs());
        gap(self) < gap(other)
    }
}

pub(super) struct Twins<'a>(HashMap<&'a str, Twin>);

impl<'a> Twins<'a> {
    /// From each spectrum's id, row and reference value.
    pub fn new(spectra: impl Iterator<Item = (&'a String, usize, Option<f64>)>) -> Self {
        let mut twins: HashMap<&str, Twin> = HashMap::new();
        for (id, row, reference) in spectra {
            let twin = twins.entry(id).or_default();
            twin.rows.push(row);
            twin.reference = twin.reference.or(reference);
        }
        Self(twins)
    }

    pub fn get(&self, id: &str) -> Option<&Twin> {
        self.0.get(id)
    }

    pub fn of_set(set: &'a Set, rows: &[usize]) -> Self {
        Self::new(
            set.ids
                .iter()
                .enumerate()
                .map(|(i, id)| (id, rows[i], Some(set.data.y[i]))),
        )
    }
}
