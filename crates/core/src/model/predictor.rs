use serde::{Deserialize, Serialize};

use super::Gaussians;
use crate::linalg::{add_scaled, dot};
use crate::spline::Splines;
use crate::steps::{Transform, apply_all};
use crate::transfer::Correction;
use crate::{Error, Result, Spectra};

/// Turns a preprocessed spectrum into a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Predictor {
    Linear {
        coefficients: Vec<f64>,
        intercept: f64,
    },
    /// The sum of a curve for each channel.
    Additive {
        effects: Vec<Effect>,
        intercept: f64,
    },
    /// Compares a spectrum with the anchors of its [`Fit`](super::Fit).
    Kernel(Gaussians),
    Average(Vec<Member>),
    /// slope × another predictor's value + offset, for a spectrum from the secondary instrument.
    Transferred {
        correction: Option<Box<Correction>>,
        predictor: Box<Predictor>,
        slope: f64,
        offset: f64,
    },
}

/// What one channel's value adds to the prediction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub splines: Splines,
    pub weights: Vec<f64>,
}

impl Effect {
    pub fn at(&self, value: f64) -> f64 {
        self.splines.at(value).weighted(&self.weights)
    }
}

/// One model in an average, behind steps of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub weight: f64,
    pub transforms: Vec<Transform>,
    pub predictor: Predictor,
}

impl Predictor {
    pub(crate) fn predict(&self, anchors: Option<&Spectra>, spectra: &Spectra) -> Result<Vec<f64>> {
        match self {
            Self::Linear {
                coefficients,
                intercept,
            } => Ok(spectra
                .iter()
                .map(|spectrum| intercept + dot(coefficients, spectrum))
                .collect()),
            Self::Additive { effects, intercept } => {
                let value = |spectrum: &[f64]| {
                    intercept
                        + effects
                            .iter()
                            .zip(spectrum)
                            .map(|(effect, &value)| effect.at(value))
                            .sum::<f64>()
                };
                Ok(spectra.iter().map(value).collect())
            }
            Self::Kernel(gaussians) => {
                let lacking = || Error::Data("The model lacks its training spectra.".into());
                gaussians.predict(anchors.ok_or_else(lacking)?, spectra)
            }
            Self::Average(members) => {
                let mut sums = vec![0.0; spectra.rows()];
                for Member {
                    weight,
                    transforms,
                    predictor,
                } in members
                {
                    let anchors = anchors
                        .map(|anchors| apply_all(transforms, anchors))
                        .transpose()?;
                    add_scaled(
                        &mut sums,
                        *weight,
                        &predictor.predict(anchors.as_ref(), &apply_all(transforms, spectra)?)?,
                    );
                }
                Ok(sums)
            }
            Self::Transferred {
                correction,
                predictor,
                slope,
                offset,
            } => {
                let corrected = correction
                    .as_ref()
                    .map(|correction| correction.apply(spectra))
                    .transpose()?;
                let values = predictor.predict(anchors, corrected.as_ref().unwrap_or(spectra))?;
                Ok(values.iter().map(|value| slope * value + offset).collect())
            }
        }
    }

    /// One for each preprocessed channel, if the predictor is linear.
    pub fn coefficients(&self) -> Option<&[f64]> {
        match self {
            Self::Linear { coefficients, .. } => Some(coefficients),
            _ => None,
        }
    }
}
