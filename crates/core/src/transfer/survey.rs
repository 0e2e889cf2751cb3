//! What the user has, before any method runs.

use serde::{Deserialize, Serialize};

use super::material::scores;
use super::methods::ctai;
use super::study::rows_of;
use super::{Rotation, Scores, Study};
use crate::data::pick;
use crate::{Axis, Result, stats};

/// So many reference values are worth asking for.
const WANTED_REFERENCES: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// Counts of the secondary's samples. The test samples are not among the others.
    pub samples: usize,
    pub standards: usize,
    pub labelled: usize,
    pub tested: usize,
    /// The primary model's cross-validated error, on the wavelengths that both instruments share.
    pub primary_error: f64,
    pub axis: Axis,
    /// As measured: the primary's, and the secondary's. They are of the standards, if there are any.
    pub means: Option<[Vec<f64>; 2]>,
    /// The ids behind the primary's scores, and the secondary's.
    pub ids: [Vec<String>; 2],
    pub scores: Scores,
    /// One for each component of a PLS model.
    pub rotations: Vec<Rotation>,
    /// The samples whose reference values would tell most, if the files have too few.
    pub wanted: Vec<String>,
    pub notes: Vec<String>,
}

impl Survey {
    /// What there is to work with, in words.
    pub fn sentence(&self) -> String {
        let samples = |count| crate::words::count(count, "sample");
        let share = |count: usize| match count {
            0 => "none".into(),
            _ if count == self.samples && count > 1 => "all".into(),
            _ => count.to_string(),
        };
        let known = match (self.standards, self.labelled) {
            (0, 0) => "unlabelled spectra only, with no standards or reference values".into(),
            (standards, labelled) => format!(
                "{} measured on both instruments (standards), and {} with a reference value",
                share(standards),
                share(labelled)
            ),
        };
        let test = match self.tested {
            0 => String::new(),
            count => format!(" The test set is a further {}.", samples(count)),
        };
        format!(
            "The secondary has {} to learn from: {known}.{test}",
            samples(self.samples)
        )
    }
}

impl Study {
    pub(super) fn survey(&self) -> Result<Survey> {
        let material = self.material()?;
        let standards = &self.samples[..material.standards.count()];
        let (primary, secondary) = match standards {
            [] => (self.sets.calibration.rows.clone(), rows_of(&self.samples)),
            _ => standards
                .iter()
                .map(|sample| (sample.twin[0], sample.rows[0]))
                .unzip(),
        };
        let spectra = [
            self.primary.select_rows(&primary),
            self.secondary.spectra().select_rows(&secondary),
        ];
        Ok(Survey {
            samples: self.samples.len(),
            standards: standards.len(),
            labelled: material.labelled().len(),
            tested: self.tested.len(),
            primary_error: material.error,
            axis: self.primary.axis().clone(),
            means: (!secondary.is_empty())
                .then(|| spectra.map(|spectra| spectra.mean().data.into())),
            ids: [
                self.sets.calibration.ids.clone(),
                pick(self.secondary.ids(), &rows_of(&self.samples)),
            ],
            scores: scores(&material.primary.spectra, &material.secondary),
            rotations: ctai::rotations(material),
            wanted: self.wanted()?,
            notes: self.notes.clone(),
        })
    }

    /// Samples spread evenly over the range of the predictions. The choice stays as it is while the
    /// user types their values in.
    fn wanted(&self) -> Result<Vec<String>> {
        let material = self.material()?;
        let predicted = material.predict(&material.secondary)?;
        let mut open: Vec<(f64, &String)> = Vec::new();
        for (sample, rows) in self.samples.iter().zip(&material.samples) {
            let id = &self.secondary.ids()[sample.rows[0]];
            if !self.is_labelled(sample) || self.options.references.contains_key(id) {
                open.push((stats::mean(&predicted[rows.clone()]), id));
            }
        }
        open.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1)));
        let count = WANTED_REFERENCES
            .saturating_sub(self.samples.len() - open.len())
            .min(open.len());
        Ok((0..count)
            .map(|i| open[(2 * i + 1) * open.len() / (2 * count)].1.clone())
            .collect())
    }
}
