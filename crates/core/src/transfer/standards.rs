//! Samples that were measured on both instruments, and tuning on some that are held out.

use super::Correction;
use super::correction::{Direct, Factor};
use super::material::{Adapted, Material};
use crate::data::Replicates;
use crate::folds::Folds;
use crate::linalg::{self, Matrix, add_scaled};
use crate::model::Fit;
use crate::{Error, Result, Spectra, stats};
use std::sync::Arc;

const TUNING_FOLDS: usize = 5;

/// One preprocessed spectrum of each standard from each instrument, the most varied first.
#[derive(Clone)]
pub(crate) struct Standards {
    pub primary: Spectra,
    pub secondary: Spectra,
}

/// A correction, and the settings that give it.
pub(super) struct Candidate {
    pub settings: Vec<(&'static str, usize)>,
    pub correction: Correction,
}

impl Standards {
    pub fn count(&self) -> usize {
        self.primary.rows()
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            primary: self.primary.select_rows(rows),
            secondary: self.secondary.select_rows(rows),
        }
    }

    pub fn first(&self, count: usize) -> Self {
        self.select(&Vec::from_iter(0..count.min(self.count())))
    }

    pub fn means(&self) -> [Vec<f64>; 2] {
        [&self.primary, &self.secondary].map(|spectra| spectra.mean().data.into())
    }

    /// The primary's and the secondary's, each less its own mean, as channels × standards.
    pub fn centred(&self) -> [Matrix; 2] {
        [&self.primary, &self.secondary]
            .map(|spectra| linalg::centred(spectra.matrix(), spectra.mean().as_slice()))
    }

    /// The start of any correction: it gives the primary's mean for the secondary's.
    pub(super) fn between_means(&self) -> Correction {
        let [to, from] = self.means();
        Correction {
            direct: Direct::Nothing,
            ..Correction::shift(from, to)
        }
    }

    /// The corrections with the first factor, the first two, and so on. Each factor is a column of
    /// `reads` and the same column of `adds`.
    pub(super) fn growing(&self, direct: Direct, reads: &Matrix, adds: &Matrix) -> Vec<Candidate> {
        let whole = Correction {
            direct,
            factors: factors(reads, adds),
            ..self.between_means()
        };
        let first = |count: usize| Candidate {
            settings: vec![("components", count)],
            correction: Correction {
                factors: whole.factors[..count].to_vec(),
                ..whole.clone()
            },
        };
        (1..=whole.factors.len()).map(first).collect()
    }

    /// The candidate that brings held-out standards' predictions closest to the primary's.
    /// `candidates` must keep its order, though it may end early where standards are few.
    pub(super) fn tune(
        &self,
        material: &Material,
        candidates: impl Fn(&Self) -> Vec<Candidate>,
    ) -> Result<Adapted> {
        let mut all = candidates(self);
        let mut squares = vec![0.0; all.len()];
        let folds = Folds::dealt(&Replicates::none(self.count()).samples(), TUNING_FOLDS);
        for fold in folds.each().iter().filter(|_| all.len() > 1) {
            let held = self.select(&fold.predicted);
            let wanted = material.predict(&held.primary)?;
            let tried = candidates(&self.select(&fold.training(self.count())));
            squares.truncate(tried.len().max(1));
            for (squares, candidate) in squares.iter_mut().zip(tried) {
                let Fit {
                    predictor, anchors, ..
                } = &material.model.fit;
                let predicted = (candidate.correction.then(predictor.clone()))
                    .predict(anchors.as_ref(), &held.secondary)?;
                *squares += stats::rmse(&wanted, &predicted).powi(2) * wanted.len() as f64;
            }
        }
        let alike = || {
            Error::Data(
                "The standards' spectra are too much alike. Measure more varied samples.".into(),
            )
        };
        let Candidate {
            settings,
            correction,
        } = all.swap_remove(stats::lowest(&squares).ok_or_else(alike)?);
        let mut adapted = material
            .correcting(correction)
            .having("standards", self.count());
        adapted.chosen.extend(settings);
        Ok(adapted)
    }
}

pub(super) fn factors(reads: &Matrix, adds: &Matrix) -> Vec<Arc<Factor>> {
    let factor = |(reads, adds): (&[f64], &[f64])| {
        Arc::new(Factor {
            reads: reads.into(),
            adds: adds.into(),
        })
    };
    linalg::columns(reads)
        .zip(linalg::columns(adds))
        .map(factor)
        .collect()
}

/// The mean of each run of spectra, for runs of these lengths.
pub(super) fn means(
    spectra: &Spectra,
    lengths: impl ExactSizeIterator<Item = usize> + Clone,
) -> Result<Spectra> {
    if lengths.clone().all(|length| length == 1) {
        return Ok(spectra.select_rows(&Vec::from_iter(0..lengths.len())));
    }
    let (mut values, mut rows) = (Vec::new(), spectra.iter());
    for length in lengths {
        let mut mean = vec![0.0; spectra.channels()];
        rows.by_ref()
            .take(length)
            .for_each(|row| add_scaled(&mut mean, 1.0 / length as f64, row));
        values.extend(mean);
    }
    Spectra::new(spectra.axis().clone(), values)
}
