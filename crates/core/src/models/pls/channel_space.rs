//! PLS from products with S = Xᵀ·X alone (Dayal and MacGregor, 1997).

use super::EXHAUSTED;
use crate::linalg::{self, Matrix, add_scaled, dot, norm, scale};
use crate::models::products::{Shifted, Sizes};

/// The components of one fit.
pub(crate) struct Factors {
    /// What is left of Xᵀy.
    covariance: Vec<f64>,
    /// One after another, the directions whose products with a centred spectrum are its scores.
    rotations: Vec<f64>,
    loadings: Vec<Vec<f64>>,
    /// Of y on the scores.
    pub slopes: Vec<f64>,
    remaining: usize,
    /// The least covariance, and the least variance along a unit direction, that are not rounding error.
    floors: (f64, f64),
}

impl Factors {
    /// Fits up to `max` components to all the rows.
    pub fn of(data: &Shifted, max: usize) -> Self {
        let most = max.min(data.y.len() - 1);
        Self::new(data.covariance.clone(), most, data.sizes, EXHAUSTED)
            .complete(&|v| data.x().scatter_times(v))
    }

    /// Ready to fit up to `max` components to an X whose Xᵀy is `covariance`. `exhausted` is the
    /// share of the variance below which a component is rounding error.
    pub fn new(covariance: Vec<f64>, max: usize, Sizes(x, y): Sizes, exhausted: f64) -> Self {
        let remaining = max.min(covariance.len());
        Self {
            rotations: Vec::with_capacity(remaining * covariance.len()),
            loadings: Vec::with_capacity(remaining),
            slopes: Vec::with_capacity(remaining),
            floors: ((EXHAUSTED * x * y).sqrt(), exhausted * x),
            remaining,
            covariance,
        }
    }

    /// Fits them all. `times` multiplies by S.
    pub fn complete(mut self, times: &dyn Fn(&[f64]) -> Vec<f64>) -> Self {
        let mut rotation = self.covariance.clone();
        while self.write_next_rotation(&mut rotation) {
            self.add(&rotation, times(&rotation));
        }
        self
    }

    /// Says whether there is one.
    pub(super) fn write_next_rotation(&self, rotation: &mut [f64]) -> bool {
        let size = norm(&self.covariance);
        let is_real = self.remaining > 0 && size > self.floors.0;
        if is_real {
            rotation.copy_from_slice(&self.covariance);
            scale(rotation, 1.0 / size);
            let earlier = self.rotations.chunks_exact(rotation.len());
            for (earlier, loading) in earlier.zip(&self.loadings).rev() {
                add_scaled(rotation, -dot(loading, rotation), earlier);
            }
        }
        is_real
    }

    /// Of y on the next rotation's scores, which have this sum of squares, unless that is rounding error.
    pub(super) fn slope(&self, rotation: &[f64], variance: f64) -> Option<f64> {
        let floor = self.floors.1 * dot(rotation, rotation).max(1.0);
        (variance > floor).then(|| dot(rotation, &self.covariance) / variance)
    }

    /// Takes the next rotation with its product with S, and gives its slope if the component is real.
    pub(super) fn add(&mut self, rotation: &[f64], mut product: Vec<f64>) -> Option<f64> {
        let variance = dot(rotation, &product);
        let Some(slope) = self.slope(rotation, variance) else {
            self.remaining = 0;
            return None;
        };
        add_scaled(&mut self.covariance, -slope, &product);
        scale(&mut product, 1.0 / variance);
        self.rotations.extend_from_slice(rotation);
        self.loadings.push(product);
        self.slopes.push(slope);
        self.remaining -= 1;
        Some(slope)
    }

    pub fn coefficients(&self) -> Vec<f64> {
        let mut coefficients = vec![0.0; self.covariance.len()];
        linalg::add_combination(&mut coefficients, &self.rotations, &self.slopes);
        coefficients
    }

    /// Channels × components. Every component's scores correlate positively with y.
    pub fn rotations(&self) -> Matrix {
        Matrix::from_column_slice(self.covariance.len(), self.slopes.len(), &self.rotations)
    }
}
