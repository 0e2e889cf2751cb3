//! Regression methods. Each offers candidates, tries them all on any folds, and fits one.

mod complexity;
mod products;

pub use complexity::Rule;

use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::Matrix;
use crate::method::registry;
use crate::model::Fit;
use crate::{Result, Spec, progress};

registry! { "model" => Box<dyn Regression>;
    pls,
    pcr,
    mlr,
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
}

impl Load {
    pub fn of(data: &Training, folds: &[Fold]) -> Self {
        let omitted = folds.iter().map(|fold| fold.omitted.len()).sum();
        Self {
            rows: data.rows(),
            channels: data.spectra.channels(),
            folds: folds.len(),
            omitted,
        }
    }

    /// Rows, channels, folds and omitted rows, for arithmetic.
    pub fn sizes(self) -> [f64; 4] {
        [self.rows, self.channels, self.folds, self.omitted].map(|size| size as f64)
    }
}

pub(crate) trait Regression: Send + Sync {
    /// The models to choose among, simplest first, each as a spec that fixes it.
    fn candidates(&self) -> Vec<Spec>;

    fn rule(&self) -> Rule;

    /// Does the work that all the folds of that load share.
    fn trials(&self, data: &Training, load: Load) -> Result<Trials>;

    /// Roughly how many operations the load takes, counted at the speed of a large matrix product.
    fn cost(&self, load: Load) -> f64;

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit>;
}

/// How many times slower than a large matrix product work on single vectors runs.
const VECTOR_SLOWDOWN: f64 = 4.0;

/// Trials whose folds have nothing to gain from running together.
pub(crate) fn fold_by_fold(
    run: impl Fn(&Fold) -> Result<Matrix> + Send + Sync + 'static,
) -> Trials {
    Box::new(move |folds| progress::each(folds.iter(), &run).collect())
}
