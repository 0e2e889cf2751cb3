//! What the interval methods share.

use super::Scores;
use super::subsets::Subsets;
use crate::Result;
use crate::folds::Folds;
use crate::method::{Kind, Param};

pub(super) const INTERVALS: Param = Param {
    name: "intervals",
    label: "Intervals",
    kind: Kind::Count { min: 2, max: 100 },
    default: Some("20"),
    about: "How many runs of neighbouring wavelengths the spectrum is cut into.",
};

/// Runs of channels of nearly equal length, the longer ones first.
pub(super) struct Intervals(Vec<Vec<usize>>);

impl Intervals {
    pub fn new(channels: usize, count: usize) -> Self {
        let singly: Vec<Vec<usize>> = (0..channels).map(|channel| vec![channel]).collect();
        Self(Folds::consecutive(&singly, count).parts().to_vec())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn channels(&self, intervals: &[usize]) -> Vec<usize> {
        intervals
            .iter()
            .flat_map(|&i| &self.0[i])
            .copied()
            .collect()
    }

    /// Gives each channel its interval's error, beside that of the whole spectrum.
    pub fn scores(&self, measure: &str, errors: &[f64], subsets: &Subsets) -> Result<Scores> {
        let each = self.0.iter().zip(errors);
        Ok(Scores {
            measure: measure.into(),
            values: each
                .flat_map(|(run, &error)| run.iter().map(move |_| error))
                .collect(),
            level: Some((subsets.error(&self.0.concat())?, "Full spectrum".into())),
        })
    }
}
