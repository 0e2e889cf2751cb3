use serde::{Deserialize, Serialize};

use crate::{Axis, Spec, stats};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub wavelengths: Axis,
    /// One for each selector in the chain.
    pub stages: Vec<Stage>,
}

impl Selection {
    /// The wavelengths that were chosen among, unless the user's own lists made the whole choice.
    pub fn searched(&self) -> Option<&Axis> {
        let is_search = |stage: &&Stage| stage.method.name() != super::list::METHOD.name;
        self.stages
            .iter()
            .find(is_search)
            .map(|stage| &stage.offered)
    }

    /// For each channel of `axis`, the share of these selections that hold it.
    pub fn frequencies(selections: &[Self], axis: &Axis) -> Vec<f64> {
        let mut counts = vec![0.0; axis.channels()];
        for selection in selections {
            for &position in selection.wavelengths.positions() {
                counts[axis.nearest(position)] += 1.0;
            }
        }
        let all = selections.len().max(1) as f64;
        counts.iter().map(|count| count / all).collect()
    }
}

/// What one selector did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub method: Spec,
    pub offered: Axis,
    /// Channels of `offered`, the most important first if the method ranks them.
    pub kept: Vec<usize>,
    pub trace: Trace,
}

/// A selector's own evidence. Its errors steered the search, so they flatter the result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub curve: Option<Curve>,
    pub scores: Option<Scores>,
    pub correlations: Option<Correlations>,
}

/// The error at each step of a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// What the steps count, such as "Generation".
    pub along: String,
    /// The name of the error, such as "RMSECV".
    pub measure: String,
    pub errors: Vec<f64>,
    /// The step whose channels were kept, counted from 0.
    pub chosen: usize,
}

impl Curve {
    /// That of the chosen step.
    pub fn error(&self) -> f64 {
        self.errors[self.chosen]
    }

    /// With the lowest error chosen.
    pub(super) fn new(along: &str, measure: &str, errors: Vec<f64>) -> Self {
        Self {
            along: along.into(),
            measure: measure.into(),
            chosen: stats::lowest(&errors).unwrap_or(0),
            errors,
        }
    }
}

impl From<Curve> for Trace {
    fn from(curve: Curve) -> Self {
        Self {
            curve: Some(curve),
            ..Self::default()
        }
    }
}

/// A figure for each channel that was offered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub measure: String,
    pub values: Vec<f64>,
    /// A level to compare them with, and its name.
    pub level: Option<(f64, String)>,
}

/// What MCC saw of the correlations between channels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correlations {
    /// Of each channel that was offered, with all the others. A constant channel has none.
    pub offered: Vec<Option<Spread>>,
    /// Of each channel that was kept, with the others that were.
    pub kept: Vec<Option<Spread>>,
    /// The point of the lattice that won, unless none had any channel below it.
    pub limits: Option<Spread>,
}

/// The mean and the standard deviation of a channel's absolute correlations.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
}
