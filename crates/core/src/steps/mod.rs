//! Preprocessing. A step either treats each spectrum alone, or first learns from training rows.

mod chain;
mod transform;

pub(crate) use autoscale::Scaling;
pub(crate) use chain::Chain;
pub use transform::Transform;
pub(crate) use transform::apply_all;

use crate::data::Training;
use crate::method::registry;
use crate::{Result, Spectra};

registry! { "step" => Step;
    absorbance,
    snv,
    msc,
    emsc,
    detrend,
    baseline,
    normalise,
    savgol,
    gap,
    rebuild,
    range,
    resample,
    autoscale,
    osc,
}

pub(crate) enum Step {
    PerSpectrum(Box<dyn PerSpectrum>),
    Learned(Box<dyn Learned>),
}

pub(crate) trait PerSpectrum: Send + Sync {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra>;

    /// Whether a linear model stays linear in the raw spectrum behind this step.
    fn is_linear(&self) -> bool;
}

pub(crate) trait Learned: Send + Sync {
    fn learn(&self, training: &Training) -> Result<Transform>;

    /// Whether it learns from the reference values too.
    fn is_supervised(&self) -> bool {
        false
    }
}

impl Step {
    fn per_spectrum(step: impl PerSpectrum + 'static) -> Result<Self> {
        Ok(Self::PerSpectrum(Box::new(step)))
    }

    fn learned(step: impl Learned + 'static) -> Result<Self> {
        Ok(Self::Learned(Box::new(step)))
    }
}

/// A spread below this share of the values themselves is rounding error.
pub(crate) const FLAT: f64 = 1e-12;
