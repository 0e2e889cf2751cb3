//! What a transfer adds to a model. This is all of it that prediction needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::data::filter::Filter;
use crate::linalg::{add_scaled, dot};
use crate::model::Predictor;
use crate::{Result, Spectra};

/// An affine map of spectra: x becomes `to` + (`direct` + the `factors`)·(x − `from`).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub(super) from: Vec<f64>,
    pub(super) to: Vec<f64>,
    pub(super) direct: Direct,
    pub(super) factors: Vec<Arc<Factor>>,
}

/// What each channel gets from itself and its neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Direct {
    Nothing,
    Itself,
    Windows(Filter),
}

/// Adds one spectrum, in the amount that another reads off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Factor {
    pub reads: Vec<f64>,
    pub adds: Vec<f64>,
}

impl Correction {
    /// Moves every spectrum by the same difference.
    pub(super) fn shift(from: Vec<f64>, to: Vec<f64>) -> Self {
        Self {
            from,
            to,
            direct: Direct::Itself,
            factors: Vec::new(),
        }
    }

    pub(crate) fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        let mut centred = self.from.clone();
        spectra.map(|spectrum, out| {
            centred.copy_from_slice(spectrum);
            add_scaled(&mut centred, -1.0, &self.from);
            match &self.direct {
                Direct::Nothing => {}
                Direct::Itself => out.copy_from_slice(&centred),
                Direct::Windows(filter) => filter.write(&centred, out),
            }
            for factor in &self.factors {
                add_scaled(out, dot(&factor.reads, &centred), &factor.adds);
            }
            add_scaled(out, 1.0, &self.to);
            Ok(())
        })
    }

    /// Corrects and then predicts. A linear predictor takes the correction into its coefficients.
    pub(super) fn then(self, predictor: Predictor) -> Predictor {
        let Predictor::Linear {
            coefficients: old,
            intercept,
        } = predictor
        else {
            return adjusted(Some(self), predictor, 1.0, 0.0);
        };
        let mut coefficients = vec![0.0; old.len()];
        match &self.direct {
            Direct::Nothing => {}
            Direct::Itself => coefficients.copy_from_slice(&old),
            Direct::Windows(filter) => {
                for (window, &coefficient) in filter.windows().iter().zip(&old) {
                    add_scaled(
                        &mut coefficients[window.start..],
                        coefficient,
                        &window.weights,
                    );
                }
            }
        }
        for factor in &self.factors {
            add_scaled(&mut coefficients, dot(&factor.adds, &old), &factor.reads);
        }
        let intercept = intercept + dot(&old, &self.to) - dot(&coefficients, &self.from);
        Predictor::Linear {
            coefficients,
            intercept,
        }
    }
}

/// slope × prediction + offset, after any correction.
pub(super) fn adjusted(
    correction: Option<Correction>,
    predictor: Predictor,
    slope: f64,
    offset: f64,
) -> Predictor {
    match (correction, predictor) {
        (
            None,
            Predictor::Linear {
                coefficients,
                intercept,
            },
        ) => Predictor::Linear {
            coefficients: coefficients
                .iter()
                .map(|coefficient| slope * coefficient)
                .collect(),
            intercept: slope * intercept + offset,
        },
        (correction, predictor) => Predictor::Transferred {
            correction: correction.map(Box::new),
            predictor: predictor.into(),
            slope,
            offset,
        },
    }
}
