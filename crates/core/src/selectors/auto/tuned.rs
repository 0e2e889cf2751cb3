//! Ridge regression on many channels, with the penalty that has the lowest leave-one-out error.

use crate::data::{Centred, Training, pick};
use crate::linalg::{self, Principal, add_scaled, dot};
use crate::selectors::{ascending, ranking};
use crate::{Result, stats};

/// The regression runs on this many principal components.
const COMPONENTS: usize = 100;

/// The share of the channels that outlives each round of elimination.
const SURVIVING: f64 = 0.7;

pub(super) struct Tuned {
    pub penalty: f64,
    coefficients: Vec<f64>,
}

impl Tuned {
    pub fn new(training: &Training) -> Self {
        let Centred { x, y, .. } = training.centred();
        // Directions beyond the samples' number would only tell replicates apart.
        let samples = training.replicates.samples().len();
        let Principal {
            squares,
            unit_scores,
        } = Principal::roughly(&x, COMPONENTS.min(samples - 1));
        let along = Vec::from_iter(linalg::columns(&unit_scores).map(|scores| dot(scores, &y)));
        let squared_scores = unit_scores.map(|score| score * score);
        let error = |&penalty: &f64| {
            let kept = Vec::from_iter(squares.iter().map(|squares| squares / (squares + penalty)));
            let fitted = Vec::from_iter(kept.iter().zip(&along).map(|(kept, along)| kept * along));
            let mut residuals = linalg::combine(&unit_scores, &fitted);
            add_scaled(&mut residuals, -1.0, &y);
            leave_one_out(&residuals, &linalg::combine(&squared_scores, &kept))
        };
        let size = linalg::sum_of_squares(&x);
        let penalties =
            Vec::from_iter((0..=48).map(|step| size * 10f64.powf(-f64::from(step) / 4.0)));
        let errors: Vec<f64> = penalties.iter().map(error).collect();
        let penalty = penalties[stats::lowest(&errors).unwrap_or(0)];
        let mix = |(along, squares): (&f64, &f64)| along / (squares + penalty);
        let mixes = Vec::from_iter(along.iter().zip(&squares).map(mix));
        Self {
            penalty,
            coefficients: linalg::combine(&x, &linalg::combine(&unit_scores, &mixes)),
        }
    }

    /// Drops the channels with the smallest coefficients and fits again, until `count` are left.
    pub fn survivors(mut self, training: &Training, count: usize) -> Result<Vec<usize>> {
        let mut alive = Vec::from_iter(0..training.spectra.channels());
        while alive.len() > count {
            let kept = count.max((SURVIVING * alive.len() as f64) as usize);
            alive = ascending(pick(&alive, &ranking(&self.coefficients)[..kept]));
            if kept > count {
                self = Self::new(&training.with_spectra(training.spectra.select_channels(&alive)?));
            }
        }
        Ok(alive)
    }
}

/// The RMSECV of a linear fit, from its residuals and its leverages about the mean.
pub(super) fn leave_one_out(residuals: &[f64], leverages: &[f64]) -> f64 {
    let rows = residuals.len() as f64;
    let each = residuals.iter().zip(leverages);
    let squares =
        each.map(|(residual, leverage)| (residual / (1.0 - 1.0 / rows - leverage)).powi(2));
    (squares.sum::<f64>() / rows).sqrt()
}
