//! What one method achieved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::linalg::Matrix;
use crate::stats::{self, Merit};
use crate::{Model, Spec};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// For the secondary instrument.
    pub model: Arc<Model>,
    /// The method, with the settings that it chose for itself.
    pub chosen: Spec,
    /// The test rows, or if there are none, the standards and labelled rows, each predicted by a
    /// transfer that never saw it.
    pub judged: Vec<Judged>,
    /// On the rows that the transfer was fitted to, and on the judged ones.
    pub against_reference: [Option<Merit>; 2],
    pub against_primary: [Option<Merit>; 2],
    pub scores: Option<Scores>,
}

/// One secondary spectrum's prediction, and what it should have been.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub id: String,
    pub predicted: f64,
    pub reference: Option<f64>,
    /// The primary model's prediction from the primary's own spectrum.
    pub primary: Option<f64>,
}

/// What predictions are compared with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    #[default]
    Reference,
    Primary,
}

impl Against {
    /// The rows that have such a value, each with it.
    pub fn values(self, rows: &[Judged]) -> impl Iterator<Item = (&Judged, f64)> + Clone {
        rows.iter().filter_map(move |row| {
            let value = match self {
                Self::Reference => row.reference,
                Self::Primary => row.primary,
            };
            Some((row, value?))
        })
    }

    /// Those values, and the predictions.
    fn columns(self, rows: &[Judged]) -> (Vec<f64>, Vec<f64>) {
        self.values(rows)
            .map(|(row, value)| (value, row.predicted))
            .unzip()
    }

    pub(super) fn merit(self, rows: &[Judged]) -> Option<Merit> {
        let (wanted, predicted) = self.columns(rows);
        (!wanted.is_empty()).then(|| Merit::of(&wanted, &predicted))
    }
}

/// How one method stands to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contrast {
    /// By how many per cent its error is lower.
    pub improvement: Option<f64>,
    /// Wilcoxon's p for the absolute errors: whether one is better.
    pub errors_p: Option<f64>,
    /// Wilcoxon's p for the predictions: whether they differ.
    pub predictions_p: Option<f64>,
}

impl Outcome {
    pub fn fitted(&self, against: Against) -> Option<&Merit> {
        self.merits(against)[0].as_ref()
    }

    pub fn held_out(&self, against: Against) -> Option<&Merit> {
        self.merits(against)[1].as_ref()
    }

    fn merits(&self, against: Against) -> &[Option<Merit>; 2] {
        match against {
            Against::Reference => &self.against_reference,
            Against::Primary => &self.against_primary,
        }
    }

    /// With another outcome of the same study.
    pub fn contrast(&self, other: &Self, against: Against) -> Contrast {
        let ((wanted, own), (_, others)) = (
            against.columns(&self.judged),
            against.columns(&other.judged),
        );
        if own.len() != others.len() {
            return Contrast::default();
        }
        let ratio = stats::rmse(&wanted, &own) / stats::rmse(&wanted, &others);
        Contrast {
            improvement: stats::defined(100.0 * (1.0 - ratio)),
            errors_p: stats::wilcoxon_of_errors(&wanted, &own, &others),
            predictions_p: stats::wilcoxon(&own, &others),
        }
    }
}

/// The primary's calibration spectra and the secondary's, on two components.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// What one of the components is called.
    pub component: String,
    pub primary: [Vec<f64>; 2],
    pub secondary: [Vec<f64>; 2],
}

impl Scores {
    /// From each instrument's spectra × components. A missing component is all zeros.
    pub(super) fn new(component: &str, scores: [Matrix; 2]) -> Self {
        let column = |scores: &Matrix, i: usize| {
            Vec::from_iter(
                (0..scores.nrows()).map(|row| scores.get((row, i)).copied().unwrap_or(0.0)),
            )
        };
        let [primary, secondary] = scores.map(|scores| [0, 1].map(|i| column(&scores, i)));
        Self {
            component: component.into(),
            primary,
            secondary,
        }
    }
}
