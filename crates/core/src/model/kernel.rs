use serde::{Deserialize, Serialize};

use super::fit::out_of_scale;
use crate::data::LARGEST_VALUE;
use crate::linalg::{self, Matrix, add_scaled, dot};
use crate::steps::Scaling;
use crate::{Result, Spectra};

/// So many points stay in cache while the anchors pass them.
const POINTS_AT_ONCE: usize = 6 * linalg::VECTORS_AT_ONCE;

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
    /// The points of some rows, one in each column.
    pub(crate) fn points(&self, spectra: &Spectra, rows: &[usize]) -> Result<Matrix> {
        let channels = self.channels.len();
        let directions = Matrix::from_fn(channels, self.damping.len(), |channel, i| {
            f64::from(self.damping[i].0[channel])
        });
        let mut points = Matrix::zeros(channels, rows.len());
        for (point, &row) in points.as_mut_slice().chunks_exact_mut(channels).zip(rows) {
            self.scaling
                .write(&spectra.row(row)[self.channels.clone()], point);
            if linalg::norm(point) >= LARGEST_VALUE {
                return Err(out_of_scale(row));
            }
            for (direction, (_, share)) in linalg::columns(&directions).zip(&self.damping) {
                add_scaled(point, -share * dot(direction, point), direction);
            }
        }
        Ok(points)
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
        let anchors = self
            .metric
            .points(anchors, &Vec::from_iter(0..anchors.rows()))?;
        let squares = Vec::from_iter(linalg::columns(&anchors).map(|anchor| dot(anchor, anchor)));
        let mut values = Vec::with_capacity(spectra.rows());
        for rows in Vec::from_iter(0..spectra.rows()).chunks(POINTS_AT_ONCE) {
            let points = self.metric.points(spectra, rows)?;
            let products = linalg::tr_mul_few(&anchors, &points);
            for (point, products) in linalg::columns(&points).zip(linalg::columns(&products)) {
                let own = dot(point, point);
                let nearness = |(square, product): (&f64, &f64)| {
                    (-self.rate * (own + square - 2.0 * product)).exp()
                };
                let nearness = Vec::from_iter(squares.iter().zip(products).map(nearness));
                values.push(self.intercept + dot(&self.weights, &nearness));
            }
        }
        Ok(values)
    }
}
