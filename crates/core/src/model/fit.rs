use serde::{Deserialize, Serialize};

use super::{Distance, Predictor, Subspace};
use crate::data::Centred;
use crate::linalg::{Matrix, dot};
use crate::steps::{Transform, apply_all};
use crate::{Axis, Result, Spectra};

/// What a regression learns: how to predict, and what its training spectra looked like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub predictor: Predictor,
    /// The preprocessed training spectra, if the predictor compares new ones with them.
    pub anchors: Option<Spectra>,
    pub subspace: Subspace,
}

impl Fit {
    /// For preprocessed spectra.
    pub fn predict(&self, spectra: &Spectra) -> Result<Vec<f64>> {
        self.predictor.predict(self.anchors.as_ref(), spectra)
    }

    /// `directions` are the components', as columns.
    pub(crate) fn linear(data: &Centred, coefficients: Vec<f64>, directions: &Matrix) -> Self {
        let intercept = data.y_mean - dot(&coefficients, &data.x_mean);
        Self {
            predictor: Predictor::Linear {
                coefficients,
                intercept,
            },
            anchors: None,
            subspace: Subspace::spanning(directions, &data.x, &data.x_mean),
        }
    }
}

/// The whole way from a measured spectrum to a value. No spectrum's result depends on another's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipeline {
    pub axis: Axis,
    pub transforms: Vec<Transform>,
    pub fit: Fit,
}

impl Pipeline {
    /// The same, for spectra on `axis` that first go through `leading`.
    pub(crate) fn behind(mut self, axis: &Axis, leading: &[Transform]) -> Result<Self> {
        self.transforms.splice(0..0, leading.iter().cloned());
        // A new spectrum need not cover wavelengths that would be dropped at once.
        let dropping = self
            .transforms
            .iter()
            .take_while(|step| step.only_drops_channels())
            .count();
        let dropping: Vec<Transform> = self.transforms.drain(..dropping).collect();
        self.axis = apply_all(&dropping, &Spectra::new(axis.clone(), Vec::new())?)?
            .axis()
            .clone();
        Ok(self)
    }

    /// Matches the channels by wavelength, and applies the steps.
    pub fn preprocess(&self, spectra: &Spectra) -> Result<Spectra> {
        apply_all(&self.transforms, &spectra.on(&self.axis)?)
    }

    pub fn predict(&self, spectra: &Spectra) -> Result<Vec<f64>> {
        self.fit.predict(&self.preprocess(spectra)?)
    }

    /// Each spectrum's value, and its distance from the calibration.
    pub fn assess(&self, spectra: &Spectra) -> Result<Vec<(f64, Distance)>> {
        let spectra = self.preprocess(spectra)?;
        Ok(self
            .fit
            .predict(&spectra)?
            .into_iter()
            .zip(self.fit.subspace.distances(&spectra))
            .collect())
    }

    pub fn is_linear(&self) -> bool {
        self.fit.predictor.coefficients().is_some()
            && self.transforms.iter().all(Transform::is_linear)
    }
}
