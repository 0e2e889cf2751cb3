//! A fold's cross-products, got from those of all the rows.
//!
//! The data are first shifted by their overall mean. That only keeps the products accurate: each
//! fold is centred again on its own training rows, so it learns nothing from the rows it omits.

use std::ops::Deref;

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

/// What PLS needs of a fold's training rows before any product.
pub(super) struct Moments {
    pub training_rows: usize,
    pub y_mean: f64,
    /// Xᵀy, with both centred.
    pub covariance: Vec<f64>,
    /// Less the mean of all the rows.
    pub x_mean: Vec<f64>,
}

impl Moments {
    /// Those of all the rows, whose Xᵀy is `covariance`.
    pub fn of_all(rows: usize, y_mean: f64, covariance: &[f64]) -> Self {
        Self {
            training_rows: rows,
            y_mean,
            covariance: covariance.to_vec(),
            x_mean: vec![0.0; covariance.len()],
        }
    }

    /// Takes the `omitted` rows out. `spectrum` writes one of them, centred as `y` is.
    pub fn without(
        mut self,
        omitted: &[usize],
        y: &[f64],
        spectrum: impl Fn(usize, &mut [f64]),
    ) -> Self {
        self.training_rows -= omitted.len();
        let share = -1.0 / self.training_rows as f64;
        let (mut values, mut y_shift) = (vec![0.0; self.x_mean.len()], 0.0);
        for &row in omitted {
            spectrum(row, &mut values);
            add_scaled(&mut self.covariance, -y[row], &values);
            add_scaled(&mut self.x_mean, share, &values);
            y_shift += share * y[row];
        }
        add_scaled(
            &mut self.covariance,
            -y_shift * self.training_rows as f64,
            &self.x_mean,
        );
        self.y_mean += y_shift;
        self
    }
}

/// A fold in the space of the channels, where it is a downdate of the scatter matrix.
pub(super) struct ChannelFold<'a> {
    data: &'a Centred,
    fold: &'a Fold,
    pub moments: Moments,
}

impl Deref for ChannelFold<'_> {
    type Target = Moments;

    fn deref(&self) -> &Moments {
        &self.moments
    }
}

impl<'a> ChannelFold<'a> {
    /// `covariance` is that of all the rows.
    pub fn new(data: &'a Centred, covariance: &[f64], fold: &'a Fold) -> Self {
        let spectrum = |row, out: &mut [f64]| out.copy_from_slice(column(&data.x, row));
        let all = Moments::of_all(data.y.len(), data.y_mean, covariance);
        let moments = all.without(&fold.omitted, &data.y, spectrum);
        Self {
            data,
            fold,
            moments,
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
