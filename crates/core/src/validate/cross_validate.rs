use super::Learner;
use super::runner::{Runner, pooled_errors};
use crate::calibrate::Sets;
use crate::linalg::Matrix;
use crate::steps::apply_all;
use crate::{Dataset, Error, Recipe, Result, Work};

/// A plain cross-validation, with nothing chosen or fitted after it.
pub struct CrossValidate {
    runner: Runner,
    y: Vec<f64>,
    ids: Vec<String>,
}

impl CrossValidate {
    pub fn new(data: &Dataset, recipe: &Recipe) -> Result<Self> {
        if let Some(selector) = recipe.selectors.first() {
            return Err(Error::setting(
                selector.name(),
                "a selection needs the nested cross-validation of a full calibration.",
            ));
        }
        let (leading, learner) = Learner::new(&recipe.steps, &recipe.model)?.split();
        let Sets {
            calibration: set,
            folds,
            ..
        } = Sets::new(data, None, recipe)?;
        let spectra =
            apply_all(&leading, &set.data.spectra).map_err(|error| error.naming(&set.ids))?;
        Ok(Self {
            runner: Runner::new(learner, set.data.with_spectra(spectra), folds.each()),
            y: set.data.y,
            ids: set.ids,
        })
    }
}

impl Work for CrossValidate {
    type Part = Vec<Matrix>;
    /// The RMSECV of each candidate that every fold supports, simplest first.
    type Output = Vec<f64>;

    fn tasks(&self) -> usize {
        self.runner.tasks()
    }

    fn run(&self, task: usize) -> Result<Self::Part> {
        self.runner
            .run(task)
            .map_err(|error| error.naming(&self.ids))
    }

    fn finish(&self, parts: Vec<Self::Part>) -> Result<Self::Output> {
        let trials = self.runner.join(parts);
        let errors = pooled_errors(&self.y, self.runner.folds(), &trials, |_| true);
        Ok(errors
            .into_iter()
            .filter(|error| error.is_finite())
            .collect())
    }
}
