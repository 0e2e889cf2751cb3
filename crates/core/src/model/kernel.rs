use serde::{Deserialize, Serialize};

use crate::linalg::{self, Matrix, add_scaled, dot};
use crate::steps::Scaling;
use crate::{Result, Spectra};

/// Places each spectrum at a point, so that the distance between points says how unlike two are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// The run of channels that counts.
    pub(crate) channels: std::ops::Range<usize>,
    pub(crate) scaling: Scaling,
    /// Unit directions, each with the share of a point's extent along it that is taken off.
    pub(crate) damping: Vec<(Vec<f32>, f64)>,
}

impl Metric {
    /// One point in each column.
    pub(crate) fn points(&self, spectra: &Spectra) -> Result<Matrix> {
        let kept = spectra.select_channels(&Vec::from_iter(self.channels.clone()))?;
        let (axis, mut points) = self.scaling.apply(&kept)?.into_parts();
        let directions = Matrix::from_fn(axis.channels(), self.damping.len(), |channel, i| {
            f64::from(self.damping[i].0[channel])
        });
        for point in points.chunks_exact_mut(axis.channels()) {
            for (direction, (_, share)) in linalg::columns(&directions).zip(&self.damping) {
                add_scaled(point, -share * dot(direction, point), direction);
            }
        }
        Ok(Matrix::from_vec(axis.channels(), spectra.rows(), points))
    }
}

/// value = intercept + Σ weight × exp(−rate × the squared distance to a training spectrum)
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gaussians {
    pub(crate) metric: Metric,
    pub(crate) rate: f64,
    pub(crate) weights: Vec<f64>,
    pub(crate) intercept: f64,
}

impl Gaussians {
    /// `anchors` are the training spectra, one for each weight.
    pub(super) fn predict(&self, anchors: &Spectra, spectra: &Spectra) -> Result<Vec<f64>> {
        let anchors = self.metric.points(anchors)?;
        let squares = Vec::from_iter(linalg::columns(&anchors).map(|anchor| dot(anchor, anchor)));
        let value = |point: &[f64]| {
            let own = dot(point, point);
            let nearness = |(anchor, square): (&[f64], &f64)| {
                (-self.rate * (own + square - 2.0 * dot(anchor, point))).exp()
            };
            self.intercept
                + dot(
                    &self.weights,
                    &Vec::from_iter(linalg::columns(&anchors).zip(&squares).map(nearness)),
                )
        };
        Ok(linalg::columns(&self.metric.points(spectra)?)
            .map(value)
            .collect())
    }
}
