use serde::{Deserialize, Serialize};

use super::{Distance, Limits, Pipeline};
use crate::{Result, Spectra};

/// With this many spectra of another instrument, twice their Q is allowed for.
const FEW: f64 = 8.0;

/// Watches the wavelengths that a selector passed over. A few channels alone may look normal in a
/// spectrum that is spiked, shifted or of another material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    /// A model of all that the selector was offered. Only its Q is used.
    pub(super) pipeline: Pipeline,
    limit: f64,
}

impl Guard {
    pub(crate) fn new(pipeline: Pipeline, held_out: &[Distance]) -> Self {
        Self {
            pipeline,
            limit: Limits::of_q(held_out),
        }
    }

    /// The same watch for another instrument, around the mean of the spectra that it has `measured`.
    ///
    /// Their Q shows what that instrument adds. It can't stand in for the old limit, which allows
    /// for new samples, since they may be of samples that the guard has learned.
    pub(crate) fn moved(mut self, measured: &Spectra) -> Result<Self> {
        // A few spectra show little of an instrument's spread, and one alone none.
        let slack = 1.0 + (FEW / measured.rows() as f64).powi(2);
        if measured.rows() > 1 {
            let centre = self.pipeline.preprocess(measured)?.mean();
            self.pipeline.fit.subspace.centre_on(centre.data.into());
        }
        let (_, distances): (Vec<f64>, Vec<Distance>) =
            self.pipeline.assess(measured)?.into_iter().unzip();
        self.limit = (self.limit + slack * Limits::of_q(&distances)).min(f64::MAX);
        Ok(self)
    }

    pub(super) fn admits(&self, distance: Distance) -> bool {
        distance.q <= self.limit
    }
}
