//! Several recipes on the same samples, each tested against the best of them.

use serde::{Deserialize, Serialize};

use super::{Calibrate, Calibration, Figures, Role, Row, Sets};
use crate::data::sort_by_value;
use crate::{Dataset, Recipe, Result, Spec, Work, linalg, stats};

/// The parts of a recipe in which compared models may differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub steps: Vec<Spec>,
    pub selectors: Vec<Spec>,
    pub model: Spec,
}

impl Run {
    pub fn of(recipe: &Recipe) -> Self {
        Self {
            steps: recipe.steps.clone(),
            selectors: recipe.selectors.clone(),
            model: recipe.model.clone(),
        }
    }

    /// With the property, split, folds and exclusions of `recipe`.
    pub fn within(&self, recipe: &Recipe) -> Recipe {
        let Self {
            steps,
            selectors,
            model,
        } = self.clone();
        Recipe {
            steps,
            selectors,
            model,
            ..recipe.clone()
        }
    }
}

/// How a run did on the test set, or else in cross-validation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub chosen: Spec,
    pub headline: Figures,
    /// The rows behind the headline.
    pub rows: Vec<Row>,
    /// (predicted, residual) along the parabola that fits the residuals best.
    pub trend: Vec<(f64, f64)>,
    /// The Wilcoxon p of its absolute errors against the best run's, if they differ often enough.
    pub p: Option<f64>,
}

impl Compared {
    fn of(
        Calibration {
            chosen,
            model,
            mut rows,
            ..
        }: Calibration,
    ) -> Self {
        let is_tested = rows.iter().any(|row| row.role == Role::Test);
        rows.retain(|row| {
            row.role
                == if is_tested {
                    Role::Test
                } else {
                    Role::Calibration
                }
        });
        Self {
            chosen,
            headline: model.headline,
            trend: trend(&rows),
            rows,
            p: None,
        }
    }

    fn predictions(&self) -> Vec<f64> {
        self.rows.iter().map(Row::unseen).collect()
    }
}

fn trend(rows: &[Row]) -> Vec<(f64, f64)> {
    let mut points = Vec::from_iter(
        rows.iter()
            .map(|row| (row.unseen(), row.reference - row.unseen())),
    );
    sort_by_value(&mut points, |point| point.0);
    let (predicted, mut scatter): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    linalg::polynomials(&predicted, 2).remove_from(&mut scatter);
    points
        .into_iter()
        .zip(scatter)
        .map(|((predicted, residual), scatter)| (predicted, residual - scatter))
        .collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// A run that fails does so alone.
    pub runs: Vec<Result<Compared>>,
    /// The one with the lowest error.
    pub best: Option<usize>,
}

pub struct Compare {
    sets: Sets,
    recipes: Vec<Recipe>,
}

impl Compare {
    pub fn new(
        data: &Dataset,
        test: Option<&Dataset>,
        recipe: &Recipe,
        runs: &[Run],
    ) -> Result<Self> {
        Ok(Self {
            sets: Sets::new(data, test, recipe)?,
            recipes: runs.iter().map(|run| run.within(recipe)).collect(),
        })
    }
}

impl Work for Compare {
    type Part = Result<Compared>;
    type Output = Comparison;

    fn tasks(&self) -> usize {
        self.recipes.len()
    }

    fn run(&self, task: usize) -> Result<Self::Part> {
        let job = Calibrate::from_sets(self.sets.clone(), &self.recipes[task]);
        Ok(job.and_then(|job| job.complete()).map(Compared::of))
    }

    fn finish(&self, mut runs: Vec<Self::Part>) -> Result<Comparison> {
        let error = |run: &Self::Part| run.as_ref().map_or(f64::NAN, |run| run.headline.merit.rmse);
        let best = stats::lowest(&Vec::from_iter(runs.iter().map(error)));
        if let Some(Ok(best)) = best.map(|best| runs[best].clone()) {
            let reference = Vec::from_iter(best.rows.iter().map(|row| row.reference));
            for run in runs.iter_mut().flatten() {
                run.p =
                    stats::wilcoxon_of_errors(&reference, &run.predictions(), &best.predictions());
            }
        }
        Ok(Comparison { runs, best })
    }
}
