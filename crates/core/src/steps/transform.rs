use serde::{Deserialize, Serialize};

use super::autoscale::Scaling;
use super::emsc::Scatter;
use super::osc::Deflation;
use super::{PerSpectrum, Step};
use crate::{Axis, Error, Result, Spec, Spectra};

/// A fitted step. It can only be applied, and it treats each spectrum alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transform {
    /// A step that had nothing to learn.
    Fixed(Spec),
    Scatter(Scatter),
    Scaling(Scaling),
    Deflation(Deflation),
    /// Keeps these wavelengths.
    Select(Axis),
}

impl Transform {
    pub fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        match self {
            Self::Fixed(spec) => fixed(spec)?.apply(spectra),
            Self::Scatter(scatter) => scatter.apply(spectra),
            Self::Scaling(scaling) => scaling.apply(spectra),
            Self::Deflation(deflation) => deflation.apply(spectra),
            Self::Select(axis) => spectra.on(axis),
        }
    }

    pub fn is_linear(&self) -> bool {
        match self {
            Self::Fixed(spec) => fixed(spec).is_ok_and(|step| step.is_linear()),
            Self::Scatter(_) => false,
            Self::Scaling(_) | Self::Deflation(_) | Self::Select(_) => true,
        }
    }

    /// Whether all it does is drop channels.
    pub(crate) fn only_drops_channels(&self) -> bool {
        match self {
            Self::Fixed(spec) => spec.name() == super::range::METHOD.name,
            other => matches!(other, Self::Select(_)),
        }
    }
}

pub(crate) fn apply_all(transforms: &[Transform], spectra: &Spectra) -> Result<Spectra> {
    transforms
        .iter()
        .try_fold(spectra.clone(), |spectra, transform| {
            transform.apply(&spectra)
        })
}

fn fixed(spec: &Spec) -> Result<Box<dyn PerSpectrum>> {
    match super::build(spec)? {
        Step::PerSpectrum(step) => Ok(step),
        Step::Learned(_) => Err(Error::setting(
            spec.name(),
            "it must be fitted before it is applied.",
        )),
    }
}
