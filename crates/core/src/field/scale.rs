//! Telling reflectance from absorbance, and per cent from fractions.
//!
//! Few files say which they hold, and the values alone can't tell: both often lie between 0 and 1.
//! Beside the calibration's own spectra it is plain, since the wrong one is upside down or of
//! another size.

use serde::{Deserialize, Serialize};

use crate::linalg::norm;
use crate::{Axis, Result, Spectra, stats};

/// An outline needs no more channels than this.
const CHANNELS: usize = 48;
/// A spectrum may be this many times smaller or larger than any in the calibration.
const LEEWAY: f64 = 2.0;
/// Spectra have a way up if each correlates at least this well with their mean.
const LIKENESS: f64 = 0.3;

/// What a calibration's spectra looked like before any step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    axis: Axis,
    mean: Vec<f64>,
    /// The least and the greatest length of a spectrum.
    sizes: (f64, f64),
    has_a_way_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    Familiar,
    OtherSize,
    UpsideDown,
}

impl Outline {
    /// Of `spectra`, at some of the wavelengths of `axis`.
    pub(crate) fn of(spectra: &Spectra, axis: &Axis) -> Result<Self> {
        let stride = axis.channels().div_ceil(CHANNELS);
        let axis = axis.select(&Vec::from_iter((0..axis.channels()).step_by(stride)))?;
        let spectra = spectra.on(&axis)?;
        let mean: Vec<f64> = spectra.mean().data.into();
        let is_alike = |spectrum| stats::correlation(spectrum, &mean) >= LIKENESS;
        Ok(Self {
            sizes: stats::extent(&Vec::from_iter(spectra.iter().map(norm))),
            has_a_way_up: spectra.iter().all(is_alike),
            axis,
            mean,
        })
    }

    /// Spectra that lack the outline's wavelengths get the benefit of the doubt.
    pub(super) fn looks(&self, spectra: &Spectra) -> Vec<Look> {
        let look = |spectrum| {
            if self.has_a_way_up && stats::correlation(spectrum, &self.mean) < 0.0 {
                Look::UpsideDown
            } else if (self.sizes.0 / LEEWAY..=self.sizes.1 * LEEWAY).contains(&norm(spectrum)) {
                Look::Familiar
            } else {
                Look::OtherSize
            }
        };
        match spectra.on(&self.axis) {
            Ok(spectra) => spectra.iter().map(look).collect(),
            Err(_) => vec![Look::Familiar; spectra.rows()],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    ToAbsorbance,
    ToReflectance,
    ToFraction,
    ToPercent,
}

pub(super) type Formula = (Conversion, fn(f64) -> f64);

pub(super) const FORMULAS: [Formula; 6] = [
    (Conversion::ToAbsorbance, |r| -r.log10()),
    (Conversion::ToAbsorbance, |r| 2.0 - r.log10()),
    (Conversion::ToReflectance, |a| 10f64.powf(-a)),
    (Conversion::ToReflectance, |a| 10f64.powf(2.0 - a)),
    (Conversion::ToFraction, |r| r / 100.0),
    (Conversion::ToPercent, |r| r * 100.0),
];

impl Conversion {
    /// The scale that a spectrum is on, and the one that the model needs.
    pub fn scales(self) -> (&'static str, &'static str) {
        match self {
            Self::ToAbsorbance => ("reflectance", "absorbance"),
            Self::ToReflectance => ("absorbance", "reflectance"),
            Self::ToFraction => ("per cent", "fractions"),
            Self::ToPercent => ("fractions", "per cent"),
        }
    }
}
