//! The fitted model: the same value on the page, in the file and on the command line.

mod fit;
mod guard;
mod kernel;
mod limits;
mod packed;
mod predictions;
mod predictor;
mod seen;
mod subspace;

pub use fit::{Fit, Pipeline};
pub use guard::Guard;
pub use kernel::{Gaussians, Metric};
pub use limits::Limits;
pub use predictions::{Estimate, Prediction, Predictions, Verdict};
pub use predictor::{Effect, Member, Predictor};
pub use seen::Seen;
pub use subspace::{Distance, Subspace};

use serde::{Deserialize, Serialize};

use crate::calibrate::{Evidence, Figures};
use crate::field::Outline;
use crate::stats::Summary;
use crate::{Axis, Recipe, Result, Spec, Spectra};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub recipe: Recipe,
    /// The error to expect, and how it was found.
    pub headline: Figures,
    /// The calibration samples' reference values.
    pub references: Summary,
    pub limits: Limits,
    pub pipeline: Pipeline,
    /// Without one, a spectrum on another scale is not known as such.
    #[serde(default)]
    pub outline: Option<Outline>,
    /// The method that brought it to the secondary instrument, if that is what it is for.
    pub transfer: Option<Spec>,
    /// For a model whose wavelengths a selector chose.
    pub guard: Option<Guard>,
    #[serde(default)]
    pub seen: Seen,
}

/// prediction = intercept + Σ coefficient × value, on the spectrum as it was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Equation {
    pub axis: Axis,
    pub coefficients: Vec<f64>,
    pub intercept: f64,
}

impl Model {
    pub fn property(&self) -> &str {
        &self.recipe.property
    }

    /// What must be said wherever it predicts.
    pub fn caution(&self) -> Option<&'static str> {
        (self.headline.evidence == Evidence::Unchecked).then_some(
            "This model was transferred from another instrument, and is unchecked: it has not been \
             compared with reference values on this one, so every value may be off by more than its \
             interval. Check it against about five samples from the lab.",
        )
    }

    /// The wavelengths that a new spectrum must cover.
    pub fn axis(&self) -> &Axis {
        &self.pipeline.axis
    }

    /// Whether its file would pass on calibration spectra.
    pub fn holds_spectra(&self) -> bool {
        self.pipeline.fit.anchors.is_some()
    }

    /// The model in raw units, if it and all its steps are linear.
    pub fn equation(&self) -> Result<Option<Equation>> {
        // Beside a peak this tall the intercept vanishes, and a power of two divides exactly.
        const PEAK: f64 = (1u128 << 80) as f64;
        if !self.pipeline.is_linear() {
            return Ok(None);
        }
        let axis = self.axis();
        let respond =
            |values: Vec<f64>| self.pipeline.predict(&Spectra::new(axis.clone(), values)?);
        let intercept = respond(vec![0.0; axis.channels()])?[0];
        let mut coefficients = Vec::with_capacity(axis.channels());
        for channels in Vec::from_iter(0..axis.channels()).chunks(256) {
            let peak_at = |&channel: &usize| {
                (0..axis.channels()).map(move |i| if i == channel { PEAK } else { 0.0 })
            };
            let responses = respond(channels.iter().flat_map(peak_at).collect())?;
            coefficients.extend(
                responses
                    .iter()
                    .map(|response| (response - intercept) / PEAK),
            );
        }
        Ok(Some(Equation {
            axis: axis.clone(),
            coefficients,
            intercept,
        }))
    }
}
