//! PLS from products with K = X·Xᵀ alone. Each score is K times the residual, made orthogonal to
//! the earlier scores, and the same steps carry the predicted rows along.

use super::{EXHAUSTED, EXHAUSTED_SQUARED};
use crate::folds::Fold;
use crate::linalg::{self, Matrix, add_scaled, dot, norm, scale};
use crate::models::products::{Path, SampleFold};

/// What is known of K, to tell when it has no more to give.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    pub trace: f64,
    /// A bound on its rank, such as the number of channels.
    pub rank: usize,
}

impl Kernel {
    /// Each fold's predictions with 1 to `max` components. `times` multiplies by K.
    pub fn trials(
        self,
        y: &[f64],
        folds: &[Fold],
        max: usize,
        times: impl Fn(&Matrix) -> Matrix,
    ) -> Vec<Matrix> {
        let mut runs: Vec<Run> = folds
            .iter()
            .map(|fold| Run::new(y, fold, max, self.rank))
            .collect();
        while runs.iter().any(|run| run.remaining > 0) {
            let mut products = times(&linalg::from_columns(
                y.len(),
                runs.iter().map(|run| &run.residual),
            ));
            for (run, product) in runs
                .iter_mut()
                .zip(products.as_mut_slice().chunks_exact_mut(y.len()))
            {
                if run.remaining > 0 {
                    run.advance(product, self);
                }
            }
        }
        runs.into_iter().map(|run| run.path.finish()).collect()
    }
}

/// One fold's progress.
struct Run<'a> {
    fold: SampleFold<'a>,
    /// In units of `y_size`, so that no scale of y can overflow.
    residual: Vec<f64>,
    y_size: f64,
    /// Each component's unit scores on the training rows, and on the predicted rows.
    scores: Vec<(Vec<f64>, Vec<f64>)>,
    remaining: usize,
    path: Path,
}

impl<'a> Run<'a> {
    fn new(y: &[f64], fold: &'a Fold, max: usize, rank: usize) -> Self {
        let masked = SampleFold::new(y, fold);
        let y_size = norm(&masked.y).max(f64::MIN_POSITIVE);
        Self {
            residual: masked.y.iter().map(|y| y / y_size).collect(),
            y_size,
            scores: Vec::new(),
            remaining: max.min(rank).min(masked.training_rows - 1),
            path: Path::new(fold, masked.y_mean, max),
            fold: masked,
        }
    }

    fn advance(&mut self, score: &mut [f64], kernel: Kernel) {
        scale(score, 1.0 / kernel.trace.max(f64::MIN_POSITIVE));
        let mut predicted = self.fold.centre(score);
        let floor = EXHAUSTED_SQUARED * dot(&self.residual, &self.residual);
        // Newest first: it holds the large part, and the older ones then mop up the rounding.
        for (earlier, earlier_predicted) in self.scores.iter().rev() {
            let overlap = dot(earlier, score);
            add_scaled(score, -overlap, earlier);
            add_scaled(&mut predicted, -overlap, earlier_predicted);
        }
        let strength = dot(score, &self.residual);
        if strength <= floor + EXHAUSTED {
            self.remaining = 0;
            return;
        }
        let length = norm(score);
        scale(score, 1.0 / length);
        scale(&mut predicted, 1.0 / length);
        let slope = strength / length;
        add_scaled(&mut self.residual, -slope, score);
        self.path.add(slope * self.y_size, &predicted);
        self.scores.push((score.to_vec(), predicted));
        self.remaining -= 1;
    }
}
