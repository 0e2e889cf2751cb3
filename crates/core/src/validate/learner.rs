use std::sync::Arc;

use crate::data::Training;
use crate::folds::Fold;
use crate::model::{Distance, Pipeline};
use crate::models::{self, Load, Regression, Trials, set_up_by_set_up};
use crate::steps::{Chain, Transform};
use crate::{Axis, Result, Spec};

/// Past this many folds, fitting the steps in each would take time that grows as the rows' square.
const MOST_EXACT_FOLDS: usize = 1000;

/// Steps and a regression: all that is fitted afresh in each fold.
#[derive(Clone)]
pub(crate) struct Learner {
    pub chain: Chain,
    pub regression: Arc<dyn Regression>,
}

impl Learner {
    pub fn new(steps: &[Spec], model: &Spec) -> Result<Self> {
        Ok(Self {
            chain: Chain::new(steps)?,
            regression: models::build(model)?.into(),
        })
    }

    /// Takes off the leading steps that learn nothing, to be applied once for all the folds.
    pub fn split(self) -> (Vec<Transform>, Self) {
        let (leading, chain) = self.chain.split();
        (leading, Self { chain, ..self })
    }

    /// The same, with the regression seeing only these wavelengths.
    pub fn on(&self, wavelengths: &Axis) -> Self {
        Self {
            chain: self
                .chain
                .clone()
                .then(Transform::Select(wavelengths.clone())),
            ..self.clone()
        }
    }

    pub fn has_set_up(&self) -> bool {
        self.chain.learns() || self.regression.has_set_up()
    }

    pub fn cost(&self, load: Load) -> f64 {
        let [n, p, folds, _] = load.sizes();
        // Copying the spectra, and a few passes over them, run at the speed of memory.
        let refitting = f64::from(self.chain.learns()) * folds * 100.0 * n * p;
        self.regression.cost(load) + refitting
    }

    pub fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        if !self.chain.learns() {
            let (_, data) = self.chain.fit(data, &[])?;
            return self.regression.trials(&data, folds);
        }
        let (Self { chain, regression }, data) = (self.clone(), data.clone());
        let (rows, is_supervised) = (data.rows(), chain.is_supervised());
        Ok(set_up_by_set_up(
            rows,
            move |fold| hidden_from_steps(fold, rows, is_supervised),
            move |seen, folds| {
                let (_, data) = chain.fit(&data, seen)?;
                regression.trials(&data, folds)?(folds)
            },
        ))
    }

    pub fn fit(&self, data: &Training, choice: &[(usize, f64)]) -> Result<Pipeline> {
        let (transforms, ready) = self.chain.fit(data, &Vec::from_iter(0..data.rows()))?;
        let fit = match self.regression.lineup() {
            Some(lineup) if choice.len() > 1 => lineup.average(&ready, choice)?,
            _ => self.regression.fit(&ready, choice[0].0)?,
        };
        Ok(Pipeline {
            axis: data.spectra.axis().clone(),
            transforms,
            fit,
        })
    }

    /// The distances of a fold's predicted rows from a fit to its training rows.
    pub fn distances(
        &self,
        data: &Training,
        fold: &Fold,
        candidate: usize,
    ) -> Result<Vec<Distance>> {
        // More rows than this would hardly move the components.
        const ENOUGH: usize = 4000;
        let training = fold.training(data.rows());
        let step = training.len().div_ceil(ENOUGH);
        let training = Vec::from_iter(training.into_iter().step_by(step));
        let (_, ready) = self.chain.fit(data, &training)?;
        let subspace = self
            .regression
            .subspace(&ready.select(&training), candidate)?;
        let of_rows = |rows| subspace.distances(&ready.spectra.select_rows(rows));
        Ok(fold
            .predicted
            .chunks(ENOUGH / 4)
            .flat_map(of_rows)
            .collect())
    }
}

/// The rows that a fold's steps may not learn from.
fn hidden_from_steps(fold: &Fold, rows: usize, is_supervised: bool) -> &[usize] {
    // A fold that predicts other rows than it is blind to only helps to choose.
    let may_share = match fold.blind.contains(&fold.predicted[0]) {
        true => fold.predicted.len() * MOST_EXACT_FOLDS < rows,
        false => !is_supervised,
    };
    if may_share {
        &fold.blind
    } else {
        &fold.omitted
    }
}
