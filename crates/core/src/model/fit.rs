use serde::{Deserialize, Serialize};

use super::{Distance, Predictor, Subspace};
use crate::data::LARGEST_VALUE;
use crate::linalg::{Deviations, Matrix, dot};
use crate::steps::{Transform, apply_all};
use crate::{Axis, Error, Result, Spectra};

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
        let values = self.predictor.predict(self.anchors.as_ref(), spectra)?;
        // The square of such a value, in a figure of merit, would overflow.
        match (values.iter()).position(|value| value.abs() > LARGEST_VALUE.powi(2)) {
            Some(row) => Err(out_of_scale(row)),
            None => Ok(values),
        }
    }

    /// `directions` are the components', as columns.
    pub(crate) fn linear(
        x: Deviations,
        y_mean: f64,
        coefficients: Vec<f64>,
        directions: &Matrix,
    ) -> Self {
        let intercept = y_mean - dot(&coefficients, x.mean);
        Self {
            predictor: Predictor::Linear {
                coefficients,
                intercept,
            },
            anchors: None,
            subspace: Subspace::spanning(directions, x),
        }
    }
}

pub(super) fn out_of_scale(row: usize) -> Error {
    Error::spectrum(row, "is far out of scale with the calibration spectra.")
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
        let ready = self.preprocess(spectra)?;
        let values = self.fit.predict(&ready)?;
        let judged = self.without_turning(spectra)?.unwrap_or(ready);
        let distances = self.fit.subspace.distances(&judged);
        Ok(values.into_iter().zip(distances).collect())
    }

    /// Scatter correction turns an upside-down spectrum over, and reflectance would then pass for
    /// absorbance. So where there is one, distances are taken without that turn.
    fn without_turning(&self, spectra: &Spectra) -> Result<Option<Spectra>> {
        let apply = |spectra: Spectra, transform: &Transform| match transform {
            Transform::Scatter(scatter) => scatter.apply_without_turning(&spectra),
            other => other.apply(&spectra),
        };
        let mut transforms = self.transforms.iter();
        let may_turn = (transforms.clone()).any(|step| matches!(step, Transform::Scatter(_)));
        let judged = || transforms.try_fold(spectra.on(&self.axis)?, apply);
        may_turn.then(judged).transpose()
    }

    pub fn is_linear(&self) -> bool {
        self.fit.predictor.coefficients().is_some()
            && self.transforms.iter().all(Transform::is_linear)
    }
}
