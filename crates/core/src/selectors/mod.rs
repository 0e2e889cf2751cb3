//! Wavelength selection. A selector sees only training rows, and the validation set if there is one.

use serde::{Deserialize, Serialize};

use crate::data::Training;
use crate::method::registry;
use crate::{Axis, Result, Spec};

registry! { "selector" => Box<dyn Selector>;
    list,
}

pub(crate) trait Selector: Send + Sync {
    /// The channels to keep.
    fn select(&self, input: &Input) -> Result<Vec<usize>>;

    /// Whether its choice depends on the data, and so must be made again in each fold.
    fn learns(&self) -> bool {
        true
    }
}

/// Preprocessed rows to select on.
#[derive(Clone)]
pub(crate) struct Input {
    pub training: Training,
    pub validation: Option<Training>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub wavelengths: Axis,
}

/// Checked selectors, each of which works on what the one before it kept.
pub(crate) struct Selectors(Vec<Box<dyn Selector>>);

impl Selectors {
    pub fn new(specs: &[Spec]) -> Result<Self> {
        specs.iter().map(build).collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn learn(&self) -> bool {
        self.0.iter().any(|selector| selector.learns())
    }

    pub fn select(&self, mut input: Input) -> Result<Selection> {
        for selector in &self.0 {
            let mut channels = selector.select(&input)?;
            channels.sort_unstable();
            channels.dedup();
            for set in [&mut input.training]
                .into_iter()
                .chain(&mut input.validation)
            {
                set.spectra = set.spectra.select_channels(&channels)?;
            }
        }
        Ok(Selection {
            wavelengths: input.training.spectra.axis().clone(),
        })
    }
}
