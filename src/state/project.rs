use std::sync::Arc;

use overtone_core::calibrate::Run;
use overtone_core::{Model, Recipe};
use serde::{Deserialize, Serialize};

use super::{Data, Origin};

/// Every choice that the user has made. A clone is cheap, and keeps its data loaded.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    /// What the model is calibrated on.
    pub data: Option<Data>,
    /// A separate test set.
    pub test: Option<Data>,
    pub recipe: Recipe,
    /// Other models to compare on the same samples.
    pub kept: Vec<Run>,
    /// A model from a file, which predicts in place of the one that the recipe describes.
    pub opened: Option<OpenedModel>,
    /// New spectra to predict, file by file.
    pub unknowns: Vec<Data>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenedModel {
    pub name: String,
    pub model: Arc<Model>,
}

impl Project {
    pub fn new(data: Data, recipe: Recipe) -> Self {
        Self {
            data: Some(data),
            recipe,
            ..Self::default()
        }
    }

    /// The project for other data. A corrected or extended copy of the user's own file keeps the
    /// choices made so far, and anything else starts afresh.
    pub fn with_data(&self, data: Data) -> Self {
        let is_revision = |old: &Data| {
            old.origin == Origin::Own
                && old.axis == data.axis
                && data.samples.property(&self.recipe.property).is_ok()
        };
        let Some(old) = self.data.as_ref().filter(|old| is_revision(old)) else {
            let recipe = Recipe::of(data.samples.properties().next().unwrap_or_default());
            return Self::new(data, recipe);
        };
        let mut project = self.clone();
        // Unrelated files may both count 1, 2, 3.
        if old.name != data.name {
            project.recipe.excluded.clear();
        }
        (project.recipe.excluded).retain(|id| data.samples.ids.contains(id));
        project.data = Some(data);
        project
    }
}
