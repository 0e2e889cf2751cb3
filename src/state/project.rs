use std::collections::BTreeMap;
use std::sync::Arc;

use overtone_core::calibrate::Run;
use overtone_core::{Model, Recipe, Spec};
use overtone_formats::field::Label;
use overtone_worker::jobs::Calibrate;
use serde::{Deserialize, Serialize};

use super::{Data, Origin, TransferChoices};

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
    pub transfer: TransferChoices,
    /// The selectors that the recipe's own are compared with.
    pub rivals: Vec<Spec>,
    /// A model from a file, which predicts in place of the one that the recipe describes.
    pub opened: Option<OpenedModel>,
    /// New spectra to predict, file by file.
    pub unknowns: Vec<Data>,
    /// Each property's unit and specification limits.
    pub labels: BTreeMap<String, Label>,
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

    /// Whether any of the user's own files is in it.
    pub fn is_own(&self) -> bool {
        let files = [&self.data, &self.test, &self.transfer.secondary];
        let mut data = files.into_iter().flatten().chain(&self.unknowns);
        self.opened.is_some() || data.any(|data| data.origin == Origin::Own)
    }

    /// Whether this is the same work as `earlier`: on the same data, or on another reading of its file.
    pub fn continues(&self, earlier: &Self) -> bool {
        let is_reread = |(new, old): (&Data, &Data)| {
            let data = Some(old.clone());
            new.origin == Origin::Own
                && new.name == old.name
                && *earlier
                    == Self {
                        data,
                        ..self.clone()
                    }
        };
        let both = self.data.as_ref().zip(earlier.data.as_ref());
        *earlier != Self::default() && (self.data == earlier.data || both.is_some_and(is_reread))
    }

    pub fn name(&self) -> String {
        let data = self.data.as_ref().map(|data| &data.name);
        let name = data.or(self.opened.as_ref().map(|opened| &opened.name));
        name.map_or("Overtone", String::as_str).into()
    }

    /// Begins the names of the files that are made of it.
    pub fn stem(&self) -> String {
        let name = self.name();
        name.rsplit_once('.')
            .map_or(&*name, |(stem, _)| stem)
            .into()
    }

    /// Such as `oil · snv · pls`.
    pub fn describe(&self) -> String {
        let Recipe {
            property,
            steps,
            selectors,
            model,
            ..
        } = &self.recipe;
        if property.is_empty() {
            return self.data.as_ref().map(Data::describe).unwrap_or_default();
        }
        let methods = steps
            .iter()
            .chain(selectors)
            .chain([model])
            .map(|spec| spec.name());
        Vec::from_iter([property.as_str()].into_iter().chain(methods)).join(" · ")
    }

    /// The path of the view that it opens in.
    pub fn first_view(&self) -> &'static str {
        match &self.data {
            None => "predict",
            Some(_) if self.recipe.property.is_empty() => "data",
            Some(_) => "model",
        }
    }

    /// The job that makes the project's model, once it has data and a property.
    pub fn calibration(&self) -> Option<Calibrate> {
        let data = self.data.as_ref();
        Some(Calibrate {
            data: data.filter(|_| !self.recipe.property.is_empty())?.id(),
            test: self.test.as_ref().map(Data::id),
            recipe: self.recipe.clone(),
        })
    }

    /// The project for other data. A corrected or extended copy of the user's own file keeps the
    /// choices made so far, and anything else starts afresh.
    pub fn with_data(&self, data: Data) -> Self {
        let property = &self.recipe.property;
        let first = data.samples.properties().next().unwrap_or_default();
        let is_revision = |old: &&Data| {
            old.origin == Origin::Own
                && old.axis == data.axis
                && (property.is_empty() || data.samples.property(property).is_ok())
        };
        let Some(old) = self.data.as_ref().filter(is_revision) else {
            let recipe = Recipe::of(first);
            return Self::new(data, recipe);
        };
        // Unrelated files may both count 1, 2, 3, and made-up ids move when a row is deleted.
        let value = |data: &Data, id: &String| {
            let row = data.samples.ids.iter().position(|other| other == id)?;
            Some((data.samples.property(property).ok()).and_then(|values| values[row]))
        };
        let is_same_sample = |id: &String| match (value(old, id), value(&data, id)) {
            (Some(None), Some(_)) => old.name == data.name,
            (before, now) => now.is_some() && before == now,
        };
        let mut project = self.clone();
        project.recipe.excluded.retain(is_same_sample);
        project.recipe.pinned.retain(is_same_sample);
        if property.is_empty() {
            project.recipe.property = first.into();
        }
        project.data = Some(data);
        project
    }
}
