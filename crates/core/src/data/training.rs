use super::{Replicates, pick};
use crate::linalg::{self, Matrix};
use crate::{Result, Spectra, stats};

/// The rows that a step, a selector or a model may learn from: spectra, each with a reference value.
#[derive(Clone, Debug)]
pub struct Training {
    pub spectra: Spectra,
    pub y: Vec<f64>,
    pub replicates: Replicates,
}

/// Training rows less their means.
pub(crate) struct Centred {
    /// Channels × spectra.
    pub x: Matrix,
    pub y: Vec<f64>,
    pub x_mean: Vec<f64>,
    pub y_mean: f64,
}

impl Training {
    /// Rows that are all different samples.
    pub fn new(spectra: Spectra, y: Vec<f64>) -> Self {
        assert_eq!(spectra.rows(), y.len());
        Self {
            replicates: Replicates::none(y.len()),
            spectra,
            y,
        }
    }

    pub fn rows(&self) -> usize {
        self.y.len()
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            spectra: self.spectra.select_rows(rows),
            y: pick(&self.y, rows),
            replicates: self.replicates.select(rows),
        }
    }

    /// These rows and then `other`'s, which must be other samples.
    pub fn stacked(&self, other: &Training) -> Result<Self> {
        if other.rows() == 0 {
            return Ok(self.clone());
        }
        Ok(Self {
            spectra: self.spectra.stacked(&other.spectra)?,
            y: [&self.y[..], &other.y].concat(),
            replicates: self.replicates.stacked(&other.replicates),
        })
    }

    /// The same samples after a step.
    pub fn with_spectra(&self, spectra: Spectra) -> Self {
        assert_eq!(spectra.rows(), self.rows());
        Self {
            spectra,
            y: self.y.clone(),
            replicates: self.replicates.clone(),
        }
    }

    pub(crate) fn centred(&self) -> Centred {
        let x_mean: Vec<f64> = self.spectra.mean().data.into();
        let y_mean = stats::mean(&self.y);
        Centred {
            x: linalg::centred(self.spectra.matrix(), &x_mean),
            y: self.y.iter().map(|y| y - y_mean).collect(),
            x_mean,
            y_mean,
        }
    }
}
