//! A fold's cross-products, got from those of all the rows.
//!
//! The data are first shifted by their overall mean. That only keeps the products accurate: each
//! fold is centred again on its own training rows, so it learns nothing from the rows it omits.

mod samples;
mod scatters;
mod shifted;

pub(super) use samples::{SampleFold, Turned};
pub(super) use scatters::{ChannelFold, Scatters, loose_omissions};
pub(super) use shifted::Moments;
pub(crate) use shifted::{Shifted, Sizes};

use super::VECTOR_SLOWDOWN;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, add_scaled};

/// The operations that it takes to turn a matrix of that size onto axes where it is tridiagonal.
pub(super) fn turning(size: f64) -> f64 {
    2.5 * VECTOR_SLOWDOWN * size.powi(3)
}

/// A fold's predictions as components are added, in the form that [`super::Trials`] gives.
pub(super) struct Path {
    current: Vec<f64>,
    predictions: Matrix,
    components: usize,
}

impl Path {
    pub fn new(fold: &Fold, y_mean: f64, max: usize) -> Self {
        let rows = fold.predicted.len();
        Self {
            current: vec![y_mean; rows],
            predictions: Matrix::from_element(rows, max, f64::NAN),
            components: 0,
        }
    }

    pub fn add(&mut self, slope: f64, scores: &[f64]) {
        add_scaled(&mut self.current, slope, scores);
        linalg::column_mut(&mut self.predictions, self.components).copy_from_slice(&self.current);
        self.components += 1;
    }

    /// Adds a component for each slope. `scores` has a column for each.
    pub fn with(mut self, slopes: &[f64], scores: &Matrix) -> Self {
        for (&slope, scores) in slopes.iter().zip(linalg::columns(scores)) {
            self.add(slope, scores);
        }
        self
    }

    /// A fold with nothing to learn predicts its mean, however many components are asked for.
    pub fn finish(mut self) -> Matrix {
        if self.components == 0 {
            (0..self.predictions.ncols()).for_each(|_| self.add(0.0, &[]));
        }
        self.predictions
    }
}
