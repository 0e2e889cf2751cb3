use serde::{Deserialize, Serialize};

use crate::linalg::{self, Matrix, add_scaled, dot};
use crate::steps::Scaling;
use crate::{Result, Spectra};

/// So many points stay in cache while the anchors pass them.
const POINTS_AT_ONCE: usize = 16;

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
        let points = self.metric.points(spectra)?;
        let mut values = vec![self.intercept; spectra.rows()];
        let all = Vec::from_iter(linalg::columns(&points).map(|point| (point, dot(point, point))));
        for (points, values) in all
            .chunks(POINTS_AT_ONCE)
            .zip(values.chunks_mut(POINTS_AT_ONCE))
        {
            for ((anchor, square), weight) in
                linalg::columns(&anchors).zip(&squares).zip(&self.weights)
            {
                for ((point, own), value) in points.iter().zip(&mut *values) {
                    *value +=
                        weight * (-self.rate * (own + square - 2.0 * dot(anchor, point))).exp();
                }
            }
        }
        Ok(values)
    }
}
