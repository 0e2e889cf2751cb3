use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Dataset, Spec};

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
    /// The ids of the samples that calibrate, whatever the split does with the others.
    pub pinned: BTreeSet<String>,
}

impl Recipe {
    /// The default recipe for a property.
    pub fn of(property: &str) -> Self {
        Self {
            property: property.into(),
            ..Self::default()
        }
    }

    /// The rows that are not excluded.
    pub(crate) fn included(&self, data: &Dataset) -> Vec<usize> {
        let is_included = |&row: &usize| !self.excluded.contains(&data.ids()[row]);
        (0..data.rows()).filter(is_included).collect()
    }

    /// For a second file whose ids mean other samples: what is excluded among `ids` stays in there.
    pub(crate) fn beside(&self, ids: &[String]) -> Self {
        let mut recipe = self.clone();
        recipe.excluded.retain(|id| !ids.contains(id));
        recipe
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
            pinned: BTreeSet::new(),
        }
    }
}
