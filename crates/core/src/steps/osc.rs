//! Orthogonal signal correction in Fearn's (2000) closed form.

use serde::{Deserialize, Serialize};

use super::{Learned, Step, Transform};
use crate::data::Training;
use crate::linalg::{self, Basis, add_scaled, dot};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::models::Shifted;
use crate::{Error, Result, Spectra};

pub const METHOD: Method = Method {
    name: "osc",
    title: "Orthogonal signal correction",
    about: "Removes the largest variations in the spectra that are unrelated to the property.",
    formula: Some(typeset!(
        r"$$X - t\,p^\top$$
        The scores $t$ vary as much as they can while uncorrelated with the property, and $p$ is
        their loading in the spectra $X$."
    )),
    params: &[Param {
        name: "components",
        label: "Components",
        kind: Kind::Count { min: 1, max: 10 },
        default: Some("1"),
        about: "How many unrelated patterns to remove.",
    }],
};

pub fn build(settings: &Settings) -> Result<Step> {
    Step::learned(Osc {
        components: settings.get("components")?,
    })
}

struct Osc {
    components: usize,
}

impl Learned for Osc {
    fn is_supervised(&self) -> bool {
        true
    }

    fn learn(&self, training: &Training) -> Result<Transform> {
        let data = Shifted::new(training);
        let mut related = Basis::default();
        related.extend(data.covariance.clone(), 0.0);
        if related.rank() == 0 {
            return Err(Error::setting(
                METHOD.name,
                "it needs reference values that vary with the spectra.",
            ));
        }
        // Weights at right angles to Xᵀy give scores at right angles to y.
        let unrelated_scatter = |v: &[f64]| {
            let mut v = v.to_vec();
            related.remove_from(&mut v);
            let mut product = data.x().scatter_times(&v);
            related.remove_from(&mut product);
            product
        };
        let (variances, weights) = linalg::leading_eigen(
            data.x_mean.len(),
            self.components,
            data.sizes.0,
            unrelated_scatter,
        );
        let loading = |(weight, variance): (&[f64], &f64)| {
            data.x()
                .scatter_times(weight)
                .iter()
                .map(|value| value / variance)
                .collect()
        };
        Ok(Transform::Deflation(Deflation {
            centre: data.x_mean.clone(),
            loadings: linalg::columns(&weights)
                .zip(&variances)
                .map(loading)
                .collect(),
            weights: linalg::columns(&weights).map(<[f64]>::to_vec).collect(),
        }))
    }
}

/// x − Σ loading × (weight · (x − centre))
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deflation {
    pub(crate) centre: Vec<f64>,
    pub(crate) weights: Vec<Vec<f64>>,
    pub(crate) loadings: Vec<Vec<f64>>,
}

impl Deflation {
    pub(super) fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        let offsets: Vec<f64> = self
            .weights
            .iter()
            .map(|weight| dot(weight, &self.centre))
            .collect();
        spectra.map(|spectrum, out| {
            out.copy_from_slice(spectrum);
            for ((weight, loading), offset) in self.weights.iter().zip(&self.loadings).zip(&offsets)
            {
                add_scaled(out, offset - dot(weight, spectrum), loading);
            }
            Ok(())
        })
    }
}
