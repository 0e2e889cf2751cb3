use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Spec;

/// Everything that a user chooses. With the data, it fixes the model and every figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub property: String,
    pub steps: Vec<Spec>,
    pub selectors: Vec<Spec>,
    pub model: Spec,
    pub split: Spec,
    pub cv: Spec,
    /// The ids of the samples to leave out.
    pub excluded: BTreeSet<String>,
}

impl Recipe {
    /// The default recipe for a property.
    pub fn of(property: &str) -> Self {
        Self {
            property: property.into(),
            ..Self::default()
        }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            property: String::new(),
            steps: Vec::new(),
            selectors: Vec::new(),
            model: Spec::named("pls"),
            split: Spec::named("none"),
            cv: Spec::named("random"),
            excluded: BTreeSet::new(),
        }
    }
}
