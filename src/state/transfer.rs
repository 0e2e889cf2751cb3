use overtone_core::transfer::{Against, Options};
use serde::{Deserialize, Serialize};

use super::Data;

/// Further standards add little but time.
const USUAL_STANDARDS: usize = 30;

/// The choices of the Transfer view.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TransferChoices {
    pub secondary: Option<Data>,
    /// Its reference values are those of `typed_for`.
    pub options: Options,
    /// The property that reference values were typed in for.
    pub typed_for: String,
    /// The name of the method whose model is kept.
    pub method: String,
    /// The name of the method that the others are compared with.
    pub baseline: String,
    pub against: Against,
    /// The PLS component whose CTAI lines are shown, from 0.
    pub component: usize,
}

impl Default for TransferChoices {
    fn default() -> Self {
        Self {
            secondary: None,
            options: Options {
                standards: Some(USUAL_STANDARDS),
                ..Options::default()
            },
            typed_for: String::new(),
            method: "auto".into(),
            baseline: "none".into(),
            against: Against::Reference,
            component: 0,
        }
    }
}

impl TransferChoices {
    /// What was said of one file does not hold for the next.
    pub fn of(secondary: Data) -> Self {
        Self {
            secondary: Some(secondary),
            ..Self::default()
        }
    }

    /// The options, without reference values that belong to another property.
    pub fn options_for(&self, property: &str) -> Options {
        let mut options = self.options.clone();
        options.references.retain(|_, _| self.typed_for == property);
        options
    }
}
