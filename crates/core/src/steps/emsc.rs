use serde::{Deserialize, Serialize};

use super::{FLAT, Learned, Step, Transform};
use crate::data::Training;
use crate::linalg::{add_scaled, dot, norm, polynomials, scale};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Error, Result, Spectra};

pub const METHOD: Method = Method {
    name: "emsc",
    title: "Extended scatter correction",
    about: "Removes the gain and the curved baseline by which each spectrum differs from the mean calibration spectrum.",
    formula: Some(typeset!(
        r"$$\frac{x - p(\lambda)}{b}$$
        $p(\lambda) + b\,m$ is the least-squares fit of a polynomial and the mean spectrum $m$ to
        the spectrum $x$."
    )),
    params: &[Param {
        name: "order",
        label: "Polynomial order",
        kind: Kind::Count { min: 0, max: 6 },
        default: Some("2"),
        about: "The baseline's shape: 0 is an offset, 1 a slope, 2 a parabola.",
    }],
};

pub fn build(settings: &Settings) -> Result<Step> {
    Step::learned(Emsc {
        order: settings.get("order")?,
    })
}

pub struct Emsc {
    pub order: usize,
}

impl Learned for Emsc {
    fn learn(&self, training: &Training) -> Result<Transform> {
        let reference = training.spectra.mean().data.into();
        Ok(Transform::Scatter(Scatter {
            reference,
            order: self.order,
        }))
    }
}

/// Fits each spectrum as gain × reference + polynomial, and undoes both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scatter {
    pub(crate) reference: Vec<f64>,
    pub(crate) order: usize,
}

impl Scatter {
    pub(super) fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        self.correct(spectra, |gain| gain)
    }

    /// As `apply`, but a spectrum that is upside down stays so.
    pub(crate) fn apply_without_turning(&self, spectra: &Spectra) -> Result<Spectra> {
        self.correct(spectra, f64::abs)
    }

    fn correct(&self, spectra: &Spectra, divisor: fn(f64) -> f64) -> Result<Spectra> {
        let baselines = polynomials(spectra.axis().positions(), self.order);
        // Only the part of the reference that no baseline can mimic shows the gain.
        let mut shape = self.reference.clone();
        baselines.remove_from(&mut shape);
        let size = norm(&shape);
        if size <= FLAT * norm(&self.reference) {
            return Err(Error::Data(
                "Scatter correction needs a mean spectrum with more shape than its baseline. Lower the order, or move \
                 the step before autoscaling."
                    .into(),
            ));
        }
        let mut own_baseline = self.reference.clone();
        add_scaled(&mut own_baseline, -1.0, &shape);

        spectra.map(|spectrum, out| {
            out.copy_from_slice(spectrum);
            baselines.remove_from(out);
            let gain = dot(out, &shape) / size / size;
            if gain.abs() * size <= FLAT * norm(spectrum) {
                return Err("has nothing of the mean spectrum's shape, so its scatter can't be corrected. Exclude the sample.".into());
            }
            scale(out, 1.0 / divisor(gain));
            add_scaled(out, 1.0, &own_baseline);
            Ok(())
        })
    }
}
