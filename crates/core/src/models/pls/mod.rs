//! Partial least squares for one property, on centred, unscaled data.
//!
//! In cross-validation all the folds advance together, one component at a time, so that the costly
//! step is one matrix–matrix product. Three routes give that product, and the cheapest is taken.

pub(crate) mod channel_space;
pub(crate) mod sample_space;

use super::complexity::{COMPONENTS, Components, MAX, PICK};
use super::{Load, Regression, Rule, Trials, VECTOR_SLOWDOWN};
use crate::data::{Centred, Training};
use crate::folds::Fold;
use crate::linalg::{self, Matrix};
use crate::method::{Method, Settings};
use crate::model::Fit;
use crate::{Result, Spec, progress};

pub const METHOD: Method = Method {
    name: "pls",
    title: "Partial least squares",
    about: "Builds a few components from the variation in the spectra that goes with the property.",
    params: &[MAX, PICK, COMPONENTS],
};

/// Wide enough for a product at full speed, and narrow enough for the folds' state to stay in cache.
const FOLDS_AT_ONCE: usize = 72;

/// A component this much weaker than the spectra, in variance, is rounding error.
const EXHAUSTED: f64 = 1e-24;

/// The same for a route through a matrix of squares, which keeps only half the digits.
const EXHAUSTED_SQUARED: f64 = 1e-14;

pub fn build(settings: &Settings) -> Result<Box<dyn Regression>> {
    Ok(Box::new(Pls(Components::new(settings)?)))
}

struct Pls(Components);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    /// Through the n × n Gram matrix: for fewer spectra than channels.
    Gram,
    /// Through the spectra themselves: for few folds.
    Direct,
    /// Through the p × p scatter matrix: for more spectra than channels.
    Scatter,
}

impl Pls {
    fn cheapest_route(&self, load: Load) -> (Route, f64) {
        let [n, p, folds, omitted] = load.sizes();
        let a = self.0.max.min(load.rows).min(load.channels) as f64;
        // A product with very few columns runs at the speed of memory.
        let columns = folds.max(VECTOR_SLOWDOWN);
        let orthogonalising = VECTOR_SLOWDOWN * 2.0 * folds * a * a;
        let routes = [
            (
                Route::Gram,
                1.15 * n * n * p + 2.0 * a * n * n * columns + orthogonalising * n,
            ),
            (
                Route::Direct,
                4.0 * a * n * p * columns + orthogonalising * n,
            ),
            (
                Route::Scatter,
                1.15 * n * p * p
                    + 2.0 * a * p * p * columns
                    + orthogonalising * p
                    + VECTOR_SLOWDOWN * 6.0 * a * omitted * p,
            ),
        ];
        routes
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there are three routes")
    }
}

impl Regression for Pls {
    fn candidates(&self) -> Vec<Spec> {
        self.0.candidates(&Spec::named(METHOD.name))
    }

    fn rule(&self) -> Rule {
        self.0.rule
    }

    fn cost(&self, load: Load) -> f64 {
        self.cheapest_route(load).1
    }

    fn trials(&self, data: &Training, load: Load) -> Result<Trials> {
        let (max, y, centred) = (self.0.max, data.y.clone(), data.centred());
        let (trace, rank) = (linalg::sum_of_squares(&centred.x), load.channels);
        Ok(match self.cheapest_route(load).0 {
            Route::Gram => {
                let gram = linalg::gram(&centred.x);
                let kernel = sample_space::Kernel {
                    trace,
                    rank,
                    squared: true,
                };
                in_batches(move |folds| kernel.trials(&y, folds, max, |v| linalg::mul(&gram, v)))
            }
            Route::Direct => {
                let x = centred.x;
                let kernel = sample_space::Kernel {
                    trace,
                    rank,
                    squared: false,
                };
                in_batches(move |folds| {
                    kernel.trials(&y, folds, max, |v| linalg::tr_mul(&x, &linalg::mul(&x, v)))
                })
            }
            Route::Scatter => {
                let scatter = channel_space::Scatter::new(centred);
                in_batches(move |folds| scatter.trials(folds, max))
            }
        })
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        Ok(fit(&data.centred(), candidate + 1))
    }
}

/// The model with that many components, or as many as the data hold.
pub(crate) fn fit(data: &Centred, components: usize) -> Fit {
    let factors = channel_space::factors(data, components);
    Fit::linear(data, factors.coefficients(), &factors.rotations())
}

fn in_batches(run: impl Fn(&[Fold]) -> Vec<Matrix> + Send + Sync + 'static) -> Trials {
    Box::new(move |folds| {
        Ok(progress::each(folds.chunks(FOLDS_AT_ONCE), &run)
            .flatten()
            .collect())
    })
}
