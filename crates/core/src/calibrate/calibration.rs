use serde::{Deserialize, Serialize};

use super::Contest;
use crate::explore::Components;
use crate::model::Distance;
use crate::models::Smoothing;
use crate::selectors::Selection;
use crate::stats::{Merit, Summary};
use crate::{Model, Spec};

/// A model, and all that was learned while making it. Every kind of model gives this one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub model: Model,
    /// The candidate that was chosen, such as `pls:components=12`. An average is just `auto`.
    pub chosen: Spec,
    /// From the most flattering to the most searching. The last is the model's headline.
    pub figures: Vec<Figures>,
    /// The reference values of each set that has any rows.
    pub sets: Vec<(Role, Summary)>,
    /// Each candidate that every fold supports, simplest first.
    pub curve: Vec<Trial>,
    /// The calibration rows, then the validation rows, then the test rows.
    pub rows: Vec<Row>,
    /// The model's components, on the preprocessed axis. Their scores follow the order of `rows`.
    pub components: Components,
    /// Variable importance in projection, for each preprocessed channel.
    pub vip: Vec<f64>,
    /// The share of the property's variance that each component explains.
    pub explained_y: Vec<f64>,
    /// The model's own, then that of each fold of the nested cross-validation.
    pub selections: Vec<Selection>,
    /// For the linear forms of spline PLS.
    pub smoothing: Option<Smoothing>,
    /// For an automatic calibration.
    pub contest: Option<Contest>,
    pub notes: Vec<String>,
}

impl Calibration {
    /// The chosen number of components, for a model that has them.
    pub fn component_count(&self) -> Option<usize> {
        component_count(&self.chosen)
    }

    pub fn merit(&self, evidence: Evidence) -> Option<&Merit> {
        self.figures
            .iter()
            .find(|figures| figures.evidence == evidence)
            .map(|figures| &figures.merit)
    }
}

pub(super) fn component_count(candidate: &Spec) -> Option<usize> {
    candidate.get("components")?.parse().ok()
}

/// How a figure was obtained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// On the samples that the model learned from.
    Fitted,
    Validation,
    CrossValidated,
    /// Cross-validated, with every choice made again inside each fold.
    Nested,
    Tested,
    /// Estimated for a transferred model that no reference values have checked.
    Unchecked,
}

impl Evidence {
    /// The name of its root mean square error.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Fitted => "RMSEC",
            Self::Validation => "RMSEV",
            Self::CrossValidated | Self::Nested => "RMSECV",
            Self::Tested => "RMSEP",
            Self::Unchecked => "RMSE",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Fitted => "fitted",
            Self::Validation => "validation set",
            Self::CrossValidated => "cross-validated",
            Self::Nested => "nested cross-validation",
            Self::Tested => "test set",
            Self::Unchecked => "unchecked estimate",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub evidence: Evidence,
    /// For a cross-validation, the number of folds.
    pub folds: Option<usize>,
    pub merit: Merit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Calibration,
    Validation,
    Test,
}

impl Role {
    pub fn label(self) -> &'static str {
        match self {
            Self::Calibration => "Calibration",
            Self::Validation => "Validation",
            Self::Test => "Test",
        }
    }
}

/// One candidate's errors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub candidate: Spec,
    pub rmsec: f64,
    pub rmsecv: f64,
    pub rmsev: Option<f64>,
}

impl Trial {
    pub fn component_count(&self) -> Option<usize> {
        component_count(&self.candidate)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub id: String,
    pub role: Role,
    pub reference: f64,
    /// By the finished model.
    pub predicted: f64,
    /// For a calibration row, by a model that never saw it: nested, if anything was chosen.
    pub held_out: Option<f64>,
    /// For a calibration row, from a model that never saw it, so that the limits apply to all rows.
    pub distance: Distance,
}

impl Row {
    /// A prediction by a model that never saw the row.
    pub fn unseen(&self) -> f64 {
        self.held_out.unwrap_or(self.predicted)
    }
}
