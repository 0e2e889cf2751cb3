//! Ways to set samples aside from the calibration. Replicates always stay together.

mod distances;
mod farthest;

pub(crate) use farthest::{kennard_stone, kennard_stone_lazily};

use crate::Result;
use crate::Samples;
use crate::data::{Replicates, Training};
use crate::method::{Kind, Param, Settings, registry};

registry! { "split" => Box<dyn Splitter>;
    none,
    ks,
    spxy,
    random,
    first,
    column,
}

pub(crate) trait Splitter {
    fn split(&self, data: &Training, samples: &Samples) -> Result<Split>;
}

/// Rows by set. The calibration rows keep the order in which they were picked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Split {
    pub calibration: Vec<usize>,
    pub validation: Vec<usize>,
    pub test: Vec<usize>,
}

impl Split {
    /// Deals whole samples, in the order of their first rows, until each set has its count of rows.
    fn deal(
        order: impl IntoIterator<Item = usize>,
        replicates: &Replicates,
        [calibration, validation]: [usize; 2],
    ) -> Self {
        let mut split = Self::default();
        for sample in replicates.gather(order) {
            if split.calibration.len() < calibration {
                split.calibration.extend(sample);
            } else if split.validation.len() < validation {
                split.validation.extend(sample);
            } else {
                split.test.extend(sample);
            }
        }
        split.test.sort_unstable();
        split
    }
}

const CAL: Param = Param {
    name: "cal",
    label: "Calibration share",
    kind: Kind::Number {
        min: 0.05,
        max: 1.0,
    },
    default: Some("0.8"),
    about: "The share of the spectra that the model learns from.",
};

const VAL: Param = Param {
    name: "val",
    label: "Validation share",
    kind: Kind::Number { min: 0.0, max: 0.9 },
    default: Some("0"),
    about: "The share kept for making choices. What is left after both is the test set.",
};

/// The shares of the calibration and the validation set.
#[derive(Clone, Copy)]
struct Shares([f64; 2]);

impl Shares {
    fn new(settings: &Settings) -> Result<Self> {
        let (cal, val): (f64, f64) = (settings.get("cal")?, settings.get("val")?);
        if cal + val > 1.0 + 1e-9 {
            return Err(settings.refuse(format!("cal={cal} and val={val} add up to more than 1.")));
        }
        Ok(Self([cal, val]))
    }

    fn of(self, rows: usize) -> [usize; 2] {
        self.0.map(|share| (share * rows as f64).round() as usize)
    }
}
