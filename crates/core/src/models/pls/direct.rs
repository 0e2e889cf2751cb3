//! PLS on the spectra themselves. Each component takes one pass over them, for all the folds.

use super::{EXHAUSTED, Factors};
use crate::folds::Fold;
use crate::linalg::{self, Matrix, column, dot};
use crate::models::products::{Path, Shifted};

/// One fold's progress.
struct Run<'a> {
    fold: &'a Fold,
    learns: Vec<bool>,
    x_mean: Vec<f64>,
    factors: Factors,
    rotation: Vec<f64>,
    path: Path,
}

/// Each fold's predictions with 1 to `max` components.
pub(super) fn trials<'a>(data: &Shifted, folds: &'a [Fold], max: usize) -> Vec<Matrix> {
    let start = |fold: &'a Fold| {
        let own = data.without(&fold.omitted);
        let most = max.min(own.training_rows - 1);
        Run {
            fold,
            learns: fold.learns(data.y.len()),
            rotation: own.covariance.clone(),
            factors: Factors::new(own.covariance, most, data.sizes, EXHAUSTED),
            path: Path::new(fold, own.y_mean, max),
            x_mean: own.x_mean,
        }
    };
    let mut runs = Vec::from_iter(folds.iter().map(start));
    let mut active = Vec::from_iter(&mut runs);
    for component in 1..=max {
        active.retain_mut(|run| run.factors.write_next_rotation(&mut run.rotation));
        if active.is_empty() {
            break;
        }
        let rotations = active.iter().map(|run| &run.rotation);
        let rotations = linalg::from_columns(data.x_mean.len(), rotations);
        // A fold's scores are centred on its own training rows, and only those add to its product.
        let offsets = Vec::from_iter(active.iter().map(|run| dot(&run.x_mean, &run.rotation)));
        let weigh = |i: usize, first: usize, scores: &[f64], weights: &mut [f64]| {
            let rows = scores.iter().zip(&active[i].learns[first..]);
            for (weight, (score, &learns)) in weights.iter_mut().zip(rows) {
                *weight = if learns { score - offsets[i] } else { 0.0 };
            }
        };
        // Products only serve the components to come.
        let (scores, products) = match component == max {
            true => (data.x().scores(&rotations), Matrix::zeros(0, 0)),
            false => data.x().scores_and_sums(&rotations, &weigh),
        };
        for (i, run) in active.iter_mut().enumerate() {
            let score = |&row: &usize| scores[(row, i)] - offsets[i];
            let slope = if component == max {
                let learned = (0..data.y.len()).filter(|&row| run.learns[row]);
                let variance = learned.map(|row| score(&row).powi(2)).sum();
                run.factors.slope(&run.rotation, variance)
            } else {
                run.factors
                    .add(&run.rotation, column(&products, i).to_vec())
            };
            if let Some(slope) = slope {
                run.path
                    .add(slope, &Vec::from_iter(run.fold.predicted.iter().map(score)));
            }
        }
    }
    runs.into_iter().map(|run| run.path.finish()).collect()
}
