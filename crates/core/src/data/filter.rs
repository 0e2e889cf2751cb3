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
            self.write(spectrum, out);
            Ok(())
        })
    }

    pub(crate) fn write(&self, spectrum: &[f64], out: &mut [f64]) {
        for (out, Window { start, weights }) in out.iter_mut().zip(&self.windows) {
            *out = dot(weights, &spectrum[*start..start + weights.len()]);
        }
    }

    pub(crate) fn windows(&self) -> &[Window] {
        &self.windows
    }

    /// Slides a window along each segment of an axis. Near an edge it stays at the first or last
    /// place where it fits whole.
    ///
    /// `width` gives the window's width for a segment's positions. `weights` takes the window's
    /// positions as offsets from the output channel.
    pub(crate) fn sliding(
        axis: &Axis,
        width: impl Fn(&[f64]) -> Result<usize>,
        weights: impl Fn(&[f64]) -> Vec<f64>,
    ) -> Result<Self> {
        let mut windows: Vec<Window> = Vec::with_capacity(axis.channels());
        let mut previous_offsets = Vec::new();
        for segment in axis.segments() {
            let positions = &axis.positions()[segment.clone()];
            let width = width(positions)?;
            for (i, centre) in positions.iter().enumerate() {
                let start = i.saturating_sub(width / 2).min(positions.len() - width);
                let offsets: Vec<f64> = positions[start..start + width]
                    .iter()
                    .map(|at| at - centre)
                    .collect();
                let weights = match windows.last() {
                    // On an even axis, nearly every window has the same weights.
                    Some(last) if offsets == previous_offsets => last.weights.clone(),
                    _ => weights(&offsets),
                };
                windows.push(Window {
                    start: segment.start + start,
                    weights,
                });
                previous_offsets = offsets;
            }
        }
        Ok(Self::new(axis.clone(), windows))
    }
}
