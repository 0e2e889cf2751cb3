//! Wavelength selections without a model.

use overtone_core::Result;
use overtone_core::selectors::{self, Selection, Thresholds};
use serde::{Deserialize, Serialize};

use super::Calibrate;
use crate::{Job, Plan, QuickJob, Store};

/// The selection of a calibration, made once and not validated.
#[derive(Serialize, Deserialize)]
pub struct Select(pub Calibrate);

impl Select {
    fn prepare(of: &Calibrate, store: &Store) -> Result<selectors::Select> {
        selectors::Select::new(
            store.dataset(of.data)?,
            store.optional_dataset(of.test)?,
            &of.recipe,
        )
    }
}

impl QuickJob for Select {
    type Output = Selection;

    fn answer(&self, store: &Store) -> Result<Selection> {
        Self::prepare(&self.0, store)?.selection()
    }
}

/// The MCC of a calibration, with other factors.
#[derive(Serialize, Deserialize)]
pub struct Sweep(pub Calibrate);

impl Job for Sweep {
    type Part = f64;
    type Output = Thresholds;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        Select::prepare(&self.0, store)?.sweep()
    }
}
