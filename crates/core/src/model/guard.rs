use serde::{Deserialize, Serialize};

use super::{Distance, Limits, Pipeline};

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

    pub(super) fn admits(&self, distance: Distance) -> bool {
        distance.q <= self.limit
    }
}
