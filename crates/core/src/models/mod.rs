//! Regression methods. Each offers candidates, tries them all on any folds, and fits one.

mod complexity;
mod lineup;
mod products;

pub use complexity::Rule;
pub(crate) use lineup::{Entrant, Lineup};
pub(crate) use products::Shifted;
pub use spline_pls::{Rebuilding, Smoothing};

use std::sync::Arc;

use crate::data::{Training, pick};
use crate::folds::Fold;
use crate::linalg::Matrix;
use crate::method::registry;
use crate::model::{Fit, Subspace};
use crate::{Result, Spec, progress};

registry! { "model" => Box<dyn Regression>;
    pls,
    pcr,
    mlr,
    spline_pls,
    kernel_ridge,
    auto,
}

/// Runs folds on the data that it was made for. It gives each fold's predictions as predicted
/// rows × candidates, with NaN for a candidate that the fold can't support, never the first.
pub(crate) type Trials = Box<dyn Fn(&[Fold]) -> Result<Vec<Matrix>> + Send + Sync>;

/// The size of a cross-validation, for choosing a route and for sharing out the work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    pub rows: usize,
    pub channels: usize,
    pub folds: usize,
    /// The rows omitted, summed over the folds.
    pub omitted: usize,
    /// Those of them that are not omitted together with many others.
    pub loose: usize,
}

impl Load {
    pub fn of(data: &Training, folds: &[Fold]) -> Self {
        let omitted = folds.iter().map(|fold| fold.omitted.len()).sum();
        Self {
            rows: data.rows(),
            channels: data.spectra.channels(),
            folds: folds.len(),
            omitted,
            loose: products::loose_omissions(data, folds),
        }
    }

    /// As many of these components as the data can hold, for arithmetic.
    pub fn most(self, components: usize) -> f64 {
        components.min(self.rows).min(self.channels) as f64
    }

    /// Rows, channels, folds and omitted rows, for arithmetic.
    pub fn sizes(self) -> [f64; 4] {
        [self.rows, self.channels, self.folds, self.omitted].map(|size| size as f64)
    }
}

pub(crate) trait Regression: Send + Sync {
    /// The models to choose among, simplest first, each as a spec that fixes it.
    fn candidates(&self) -> Vec<Spec>;

    /// Whether a candidate may be chosen, and is not only tried for comparison.
    fn is_eligible(&self, _candidate: usize) -> bool {
        true
    }

    fn rule(&self) -> Rule;

    /// Does the work that these folds share. The result runs any of them.
    fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials>;

    /// Whether folds share something that it learns from spectra: see [`Fold::blind`].
    fn has_set_up(&self) -> bool {
        false
    }

    /// Roughly how many operations the load takes, counted at the speed of a large matrix product.
    fn cost(&self, load: Load) -> f64;

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit>;

    /// That of [`Regression::fit`], which some methods can give for far less work.
    fn subspace(&self, data: &Training, candidate: usize) -> Result<Subspace> {
        Ok(self.fit(data, candidate)?.subspace)
    }

    /// What the user should know of a fit to that many rows.
    fn note(&self, _rows: usize) -> Option<String> {
        None
    }

    /// Regressions whose candidates, one after another, are this one's, if they share no work.
    fn strands(&self) -> Vec<Arc<dyn Regression>> {
        Vec::new()
    }

    fn lineup(&self) -> Option<&Lineup> {
        None
    }
}

/// How many times slower than a large matrix product work on single vectors runs.
const VECTOR_SLOWDOWN: f64 = 4.0;

/// Trials whose folds have nothing to gain from running together.
pub(crate) fn fold_by_fold(
    run: impl Fn(&Fold) -> Result<Matrix> + Send + Sync + 'static,
) -> Trials {
    Box::new(move |folds| progress::each(folds.iter(), &run).collect())
}

/// Trials whose folds run together wherever `blind` gives the same rows for them. `run` gets all
/// the other rows, out of `rows`, and those folds.
pub(crate) fn set_up_by_set_up(
    rows: usize,
    blind: impl Fn(&Fold) -> &[usize] + Send + Sync + 'static,
    run: impl Fn(&[usize], &[Fold]) -> Result<Vec<Matrix>> + Send + Sync + 'static,
) -> Trials {
    Box::new(move |folds| {
        let groups = Fold::grouped(folds, &blind);
        let trials = progress::each(groups.iter(), |places| {
            let seen = Fold::of(blind(&folds[places[0]])).training(rows);
            run(&seen, &pick(folds, places))
        });
        Ok(in_order(&groups, trials.collect::<Result<_>>()?))
    })
}

/// Puts back in order the trials of folds that ran in groups.
pub(crate) fn in_order(places: &[Vec<usize>], trials: Vec<Vec<Matrix>>) -> Vec<Matrix> {
    let places = places.concat();
    let mut ordered = vec![Matrix::zeros(0, 0); places.len()];
    for (place, trial) in places.into_iter().zip(trials.into_iter().flatten()) {
        ordered[place] = trial;
    }
    ordered
}

/// Joins the trials of several runs of candidates, all on the same folds.
pub(crate) fn side_by_side(runs: Vec<Vec<Matrix>>) -> Vec<Matrix> {
    let of_fold = |fold: usize| {
        let parts = Vec::from_iter(runs.iter().map(|run| run[fold].as_slice()));
        let candidates = runs.iter().map(|run| run[fold].ncols()).sum();
        Matrix::from_vec(runs[0][fold].nrows(), candidates, parts.concat())
    };
    (0..runs[0].len()).map(of_fold).collect()
}
