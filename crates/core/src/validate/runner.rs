use std::sync::{Arc, OnceLock};

use super::Learner;
use crate::Result;
use crate::data::{Training, pick};
use crate::folds::{Fold, Folds};
use crate::linalg::{Matrix, VECTORS_AT_ONCE};
use crate::models::{Entrant, Load, Regression, Trials, in_order, side_by_side};

/// About 7 ms of work: any less is not worth handing to another worker.
const LEAST_TASK_COST: f64 = 2e8;

const MOST_TASKS: usize = 8;

/// Runs a list of folds as a few tasks. A regression that has strands is shared out by those.
/// Anything else is shared out by fold, and its tasks share their set-up within a worker.
pub(super) struct Runner {
    learner: Learner,
    data: Training,
    folds: Vec<Fold>,
    strands: Vec<Arc<dyn Regression>>,
    /// The places of each task's folds.
    batches: Vec<Vec<usize>>,
    trials: OnceLock<Result<Trials>>,
}

impl Runner {
    pub fn new(learner: Learner, data: Training, folds: Vec<Fold>) -> Self {
        let by_cost = (learner.cost(Load::of(&data, &folds)) / LEAST_TASK_COST) as usize;
        let tasks = by_cost
            .min(folds.len() / VECTORS_AT_ONCE)
            .clamp(1, MOST_TASKS);
        let batches = if learner.has_set_up() {
            Folds::dealt(&Fold::grouped(&folds, |fold| &fold.blind), by_cost.max(1))
        } else {
            // Folds run fastest in full groups, and a power of two shares out evenly on most machines.
            let all = Vec::from_iter(0..folds.len());
            let groups = Vec::from_iter(all.rchunks(VECTORS_AT_ONCE).rev().map(<[usize]>::to_vec));
            Folds::consecutive(&groups, 1 << tasks.ilog2())
        };
        // A lineup's entrants always run apart, so that each can be shown as it ends.
        let mut strands = learner.regression.strands();
        if learner.regression.lineup().is_none() && (by_cost < 2 || learner.has_set_up()) {
            strands.clear();
        }
        Self {
            strands,
            learner,
            data,
            folds,
            batches: batches.parts().to_vec(),
            trials: OnceLock::new(),
        }
    }

    pub fn folds(&self) -> &[Fold] {
        &self.folds
    }

    pub fn tasks(&self) -> usize {
        match self.strands.len() {
            0 => self.batches.len(),
            count => count,
        }
    }

    /// The entrant that a task runs, if it is a lineup's.
    pub fn entrant(&self, task: usize) -> Option<&Entrant> {
        Some(self.learner.regression.lineup()?.entrants().nth(task)?.0)
    }

    /// Each fold's trial, from what the tasks gave.
    pub fn join(&self, parts: Vec<Vec<Matrix>>) -> Vec<Matrix> {
        match self.strands.len() {
            0 => in_order(&self.batches, parts),
            _ => side_by_side(parts),
        }
    }

    pub fn run(&self, task: usize) -> Result<Vec<Matrix>> {
        if let Some(strand) = self.strands.get(task) {
            let learner = Learner {
                regression: strand.clone(),
                ..self.learner.clone()
            };
            return learner.trials(&self.data, &self.folds)?(&self.folds);
        }
        let trials = self
            .trials
            .get_or_init(|| self.learner.trials(&self.data, &self.folds));
        trials.as_ref().map_err(Clone::clone)?(&pick(&self.folds, &self.batches[task]))
    }
}

/// Each candidate's RMSE, pooled over the folds' predictions of the rows that `counts`. It is NaN
/// for a candidate that any fold can't support.
pub(crate) fn pooled_errors(
    y: &[f64],
    folds: &[Fold],
    trials: &[Matrix],
    counts: impl Fn(usize) -> bool,
) -> Vec<f64> {
    let (mut squares, mut rows) = (vec![0.0; trials.first().map_or(0, Matrix::ncols)], 0.0);
    for (fold, trial) in folds.iter().zip(trials) {
        for (i, &row) in fold.predicted.iter().enumerate() {
            if counts(row) {
                let predictions = trial.as_slice()[i..].iter().step_by(trial.nrows());
                for (sum, predicted) in squares.iter_mut().zip(predictions) {
                    *sum += (y[row] - predicted).powi(2);
                }
                rows += 1.0;
            }
        }
    }
    squares.iter().map(|sum| f64::sqrt(sum / rows)).collect()
}
