use std::sync::Arc;

use crate::data::Training;
use crate::folds::Fold;
use crate::model::{Distance, Pipeline};
use crate::models::{self, Load, Regression, Trials, fold_by_fold};
use crate::steps::{Chain, Transform};
use crate::{Axis, Result, Spec};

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

    pub fn cost(&self, load: Load) -> f64 {
        if !self.chain.learns() {
            return self.regression.cost(load);
        }
        let [n, p, folds, _] = load.sizes();
        let one_fold = Load {
            folds: 1,
            omitted: load.omitted / load.folds.max(1),
            ..load
        };
        // Copying the spectra, and a few passes over them, run at the speed of memory.
        folds * (self.regression.cost(one_fold) + 150.0 * n * p)
    }

    pub fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        if !self.chain.learns() {
            let (_, data) = self.chain.fit(data, &[])?;
            return self.regression.trials(&data, Load::of(&data, folds));
        }
        let (Self { chain, regression }, data) = (self.clone(), data.clone());
        Ok(fold_by_fold(move |fold| {
            let (_, data) = chain.fit(&data, &fold.training(data.rows()))?;
            let fold = std::slice::from_ref(fold);
            Ok(regression.trials(&data, Load::of(&data, fold))?(fold)?.remove(0))
        }))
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
        let training = fold.training(data.rows());
        let (_, ready) = self.chain.fit(data, &training)?;
        let subspace = self
            .regression
            .subspace(&ready.select(&training), candidate)?;
        Ok(subspace
            .distances(&ready.spectra.select_rows(&fold.predicted))
            .collect())
    }
}
