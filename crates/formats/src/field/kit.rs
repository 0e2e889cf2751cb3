use overtone_core::Model;
use overtone_core::field::Specification;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::stored::{self, MODEL};

/// The models in a checker, and how it treats files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kit {
    /// Such as `Wheat intake`.
    pub title: String,
    /// One for each property.
    pub gauges: Vec<Gauge>,
    /// Whether `lot7_1` and `lot7_2` are scans of one sample. Otherwise only equal ids are.
    pub numbered_repeats: bool,
}

/// A model as the checker uses it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    pub property: String,
    pub fingerprint: String,
    /// The model file, word for word, so that its fingerprint outlasts changes to the format.
    pub file: String,
    #[serde(default)]
    pub label: Label,
}

/// What a model can't know of its property.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub unit: String,
    pub specification: Specification,
}

impl Gauge {
    /// Checks a model file.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let model: Model = MODEL.read(bytes)?;
        Ok(Self::of(
            model.property(),
            String::from_utf8_lossy(bytes).into(),
        ))
    }

    /// For a model file that is known to be sound.
    pub fn of(property: &str, file: String) -> Self {
        Self {
            property: property.into(),
            fingerprint: stored::stated_fingerprint(&file),
            file,
            label: Label::default(),
        }
    }

    pub fn model(&self) -> Result<Model> {
        MODEL.read(self.file.as_bytes())
    }
}

impl Kit {
    /// Takes the place of any model of the same property, whose label it keeps unless it has one.
    pub fn add(&mut self, mut gauge: Gauge) {
        match self
            .gauges
            .iter_mut()
            .find(|old| old.property == gauge.property)
        {
            Some(old) => {
                if gauge.label == Label::default() {
                    gauge.label = old.label.clone();
                }
                *old = gauge;
            }
            None => self.gauges.push(gauge),
        }
    }

    /// Its title, or else its properties.
    pub fn name(&self) -> String {
        match self.title.trim() {
            "" => Vec::from_iter(self.gauges.iter().map(|gauge| &*gauge.property)).join(", "),
            title => title.into(),
        }
    }
}
