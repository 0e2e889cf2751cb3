//! A fold in the space of the samples, where it is a mask on the Gram matrix.

use crate::data::pick;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, add_scaled, column, combine, dot};
use crate::stats;

/// Other axes for that space than one for each row.
pub(crate) struct Turned {
    /// A column for each row: where its own axis now points.
    rows: Matrix,
    ones: Vec<f64>,
    /// Less the mean of all the rows.
    y: Vec<f64>,
}

impl Turned {
    pub fn new(axes: &Matrix, y: &[f64]) -> Self {
        let (rows, mean) = (axes.transpose(), stats::mean(y));
        Self {
            ones: combine(&rows, &vec![1.0; y.len()]),
            y: combine(&rows, &Vec::from_iter(y.iter().map(|y| y - mean))),
            rows,
        }
    }

    fn mask(&self, values: &mut [f64], omitted: &[usize]) {
        for row in omitted.iter().map(|&row| column(&self.rows, row)) {
            add_scaled(values, -dot(row, values), row);
        }
    }
}

pub(crate) struct SampleFold<'a> {
    fold: &'a Fold,
    pub training_rows: usize,
    pub y_mean: f64,
    /// Less its mean, and zero in the omitted rows.
    pub y: Vec<f64>,
    /// The axes that all its vectors are on, and there a one for each training row.
    turned: Option<(&'a Turned, Vec<f64>)>,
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
            turned: None,
        }
    }

    pub fn turned(mut self, axes: &'a Turned) -> Self {
        let (mut ones, mut y) = (axes.ones.clone(), axes.y.clone());
        axes.mask(&mut ones, &self.fold.omitted);
        self.turned = Some((axes, ones));
        // Rounding must not give a constant y something to learn.
        if self.y.iter().any(|&y| y != 0.0) {
            self.centre(&mut y);
            self.y = y;
        }
        self
    }

    /// Centres a value for each row on the training rows. Leaves zeros in the omitted rows, and
    /// returns the values of the predicted ones.
    pub fn centre(&self, values: &mut [f64]) -> Vec<f64> {
        let (
            Fold {
                omitted, predicted, ..
            },
            rows,
        ) = (self.fold, self.training_rows as f64);
        if let Some((axes, ones)) = &self.turned {
            let mean = dot(ones, values) / rows;
            let value = |&row: &usize| dot(column(&axes.rows, row), values) - mean;
            let predicted = predicted.iter().map(value).collect();
            axes.mask(values, omitted);
            add_scaled(values, -mean, ones);
            return predicted;
        }
        let mut predicted = pick(values, predicted);
        let mask = |values: &mut [f64]| omitted.iter().for_each(|&row| values[row] = 0.0);
        mask(values);
        let mean = linalg::sum(values) / rows;
        values
            .iter_mut()
            .chain(&mut predicted)
            .for_each(|value| *value -= mean);
        mask(values);
        predicted
    }
}
