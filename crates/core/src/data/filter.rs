use serde::{Deserialize, Serialize};

use crate::linalg::dot;
use crate::{Axis, Result, Spectra};

/// Makes each output channel a weighted sum of neighbouring input channels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    axis: Axis,
    windows: Vec<Window>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Window {
    /// The input channel that the first weight applies to.
    pub start: usize,
    pub weights: Vec<f64>,
}

impl Filter {
    /// One window for each channel of the output `axis`.
    pub(crate) fn new(axis: Axis, windows: Vec<Window>) -> Self {
        assert_eq!(axis.channels(), windows.len());
        Self { axis, windows }
    }

    pub(crate) fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        spectra.map_onto(self.axis.clone(), |spectrum, out| {
            for (out, Window { start, weights }) in out.iter_mut().zip(&self.windows) {
                *out = dot(weights, &spectrum[*start..start + weights.len()]);
            }
            Ok(())
        })
    }
}
