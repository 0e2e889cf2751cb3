//! Moving a model to a second instrument.

use overtone_core::Result;
use overtone_core::transfer::{self, Against, Comparison, Options, Study, Trend};
use serde::{Deserialize, Serialize};

use super::Calibrate;
use crate::{BlobId, Job, Plan, Store};

/// Runs every transfer method that applies.
#[derive(Serialize, Deserialize)]
pub struct Transfer {
    pub primary: Calibrate,
    pub secondary: BlobId,
    pub options: Options,
}

impl Transfer {
    fn study(&self, store: &Store) -> Result<Study> {
        let Calibrate { data, test, recipe } = &self.primary;
        let (primary, secondary) = (store.dataset(*data)?, store.dataset(self.secondary)?);
        Study::new(
            primary,
            store.optional_dataset(*test)?,
            secondary,
            recipe,
            &self.options,
        )
    }
}

impl Job for Transfer {
    type Part = transfer::Part;
    type Output = Comparison;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        self.study(store).map(transfer::Compare::all)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SweepStandards {
    pub transfer: Transfer,
    pub against: Against,
}

impl Job for SweepStandards {
    type Part = Option<f64>;
    type Output = Vec<Trend>;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        transfer::Sweep::new(self.transfer.study(store)?, self.against)
    }
}
