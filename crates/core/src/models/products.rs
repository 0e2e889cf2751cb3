//! A fold's cross-products, got from those of all the rows.
//!
//! The data are first shifted by their overall mean. That only keeps the products accurate: each
//! fold is centred again on its own training rows, so it learns nothing from the rows it omits.

use crate::data::Centred;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, add_scaled, column, dot};
use crate::{data::pick, stats};

/// A fold in the space of the samples, where it is a mask on the Gram matrix.
pub(super) struct SampleFold<'a> {
    fold: &'a Fold,
    pub training_rows: usize,
    pub y_mean: f64,
    /// Less its mean, and zero in the omitted rows.
    pub y: Vec<f64>,
}

impl<'a> SampleFold<'a> {
    pub fn new(y: &[f64], fold: &'a Fold) -> Self {
        let training = fold.training(y.len());
        let y_mean = stats::mean(&pick(y, &training));
        let mut centred = vec![0.0; y.len()];
        training
            .iter()
            .for_each(|&row| centred[row] = y[row] - y_mean);
        Self {
            fold,
            training_rows: training.len(),
            y_mean,
            y: centred,
        }
    }

    /// Centres a value for each row on the training rows. Leaves zeros in the omitted rows, and
    /// returns the values of the predicted ones.
    pub fn centre(&self, values: &mut [f64]) -> Vec<f64> {
        let mut predicted = pick(values, &self.fold.predicted);
        let mask = |values: &mut [f64]| self.fold.omitted.iter().for_each(|&row| values[row] = 0.0);
        mask(values);
        let mean = linalg::sum(values) / self.training_rows as f64;
        values
            .iter_mut()
            .chain(&mut predicted)
            .for_each(|value| *value -= mean);
        mask(values);
        predicted
    }
}

/// A fold in the space of the channels, where it is a downdate of the scatter matrix.
pub(super) struct ChannelFold<'a> {
    data: &'a Centred,
    fold: &'a Fold,
    pub training_rows: usize,
    pub y_mean: f64,
    /// Xᵀy over the training rows, both centred.
    pub covariance: Vec<f64>,
    pub x_mean: Vec<f64>,
}

impl<'a> ChannelFold<'a> {
    /// `covariance` is that of all the rows.
    pub fn new(data: &'a Centred, covariance: &[f64], fold: &'a Fold) -> Self {
        let training_rows = data.y.len() - fold.omitted.len();
        let share = -1.0 / training_rows as f64;
        let (mut covariance, mut x_mean, mut y_shift) =
            (covariance.to_vec(), vec![0.0; covariance.len()], 0.0);
        for &row in &fold.omitted {
            add_scaled(&mut covariance, -data.y[row], column(&data.x, row));
            add_scaled(&mut x_mean, share, column(&data.x, row));
            y_shift += share * data.y[row];
        }
        add_scaled(&mut covariance, -y_shift * training_rows as f64, &x_mean);
        Self {
            data,
            fold,
            training_rows,
            y_mean: data.y_mean + y_shift,
            covariance,
            x_mean,
        }
    }

    /// Turns the product of v with all the rows' scatter matrix into that with the fold's.
    pub fn downdate(&self, v: &[f64], product: &mut [f64]) {
        for spectrum in self
            .fold
            .omitted
            .iter()
            .map(|&row| column(&self.data.x, row))
        {
            add_scaled(product, -dot(spectrum, v), spectrum);
        }
        add_scaled(
            product,
            -dot(&self.x_mean, v) * self.training_rows as f64,
            &self.x_mean,
        );
    }

    /// The predicted rows' scores along a direction.
    pub fn scores(&self, direction: &[f64]) -> Vec<f64> {
        let offset = dot(&self.x_mean, direction);
        self.fold
            .predicted
            .iter()
            .map(|&row| dot(column(&self.data.x, row), direction) - offset)
            .collect()
    }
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

    /// A fold with nothing to learn predicts its mean, however many components are asked for.
    pub fn finish(mut self) -> Matrix {
        if self.components == 0 {
            (0..self.predictions.ncols()).for_each(|_| self.add(0.0, &[]));
        }
        self.predictions
    }
}
