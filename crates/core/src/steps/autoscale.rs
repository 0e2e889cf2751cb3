use serde::{Deserialize, Serialize};

use super::{FLAT, Learned, Step, Transform};
use crate::data::Training;
use crate::method::{Method, Settings, typeset};
use crate::{Result, Spectra};

pub const METHOD: Method = Method {
    name: "autoscale",
    title: "Autoscale",
    about: "Gives each wavelength mean 0 and standard deviation 1 over the calibration samples, so that all weigh alike.",
    formula: Some(typeset!(
        r"$$\frac{x_j - \bar{x}_j}{s_j}$$
        $\bar{x}_j$ and $s_j$ are the calibration’s mean and standard deviation at wavelength $j$."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Step> {
    Step::learned(Autoscale)
}

struct Autoscale;

impl Learned for Autoscale {
    fn learn(&self, training: &Training) -> Result<Transform> {
        Ok(Transform::Scaling(Scaling::to_unit_variance(
            &training.spectra,
        )))
    }
}

/// (x − mean) × factor, channel by channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    pub(crate) mean: Vec<f64>,
    pub(crate) factor: Vec<f64>,
}

impl Scaling {
    pub(crate) fn to_unit_variance(spectra: &Spectra) -> Self {
        let mean: Vec<f64> = spectra.mean().data.into();
        let mut squares = vec![0.0; mean.len()];
        for spectrum in spectra.iter() {
            for ((sum, value), mean) in squares.iter_mut().zip(spectrum).zip(&mean) {
                *sum += (value - mean) * (value - mean);
            }
        }
        let freedom = (spectra.rows() - 1).max(1) as f64;
        let sds: Vec<f64> = squares.iter().map(|sum| (sum / freedom).sqrt()).collect();
        let widest = crate::stats::extent(&sds).1;
        // A constant channel gets no weight, where dividing would blow up its rounding error.
        let factor = |(sd, mean): (&f64, &f64)| {
            if *sd > FLAT * mean.abs().max(widest) {
                1.0 / sd
            } else {
                0.0
            }
        };
        Self {
            factor: sds.iter().zip(&mean).map(factor).collect(),
            mean,
        }
    }

    pub(crate) fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        spectra.map(|spectrum, out| {
            self.write(spectrum, out);
            Ok(())
        })
    }

    pub(crate) fn write(&self, spectrum: &[f64], out: &mut [f64]) {
        let each = out
            .iter_mut()
            .zip(spectrum)
            .zip(&self.mean)
            .zip(&self.factor);
        for (((out, value), mean), factor) in each {
            *out = (value - mean) * factor;
        }
    }
}
