//! Partial least squares for one property, on centred, unscaled data.
//!
//! In cross-validation all the folds advance together, one component at a time, so that the costly
//! step is one matrix–matrix product. Three routes give that product, and the cheapest is taken.

pub(crate) mod channel_space;
mod direct;
mod route;
pub(crate) mod sample_space;
pub(crate) mod tabulated;

use std::sync::LazyLock;

use self::direct::Direct;
use self::route::{Route, Squares};
use super::complexity::{COMPONENTS, Components, MAX, PICK};
use super::{Load, Regression, Rule, Trials};
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg;
use crate::method::{Method, Settings, typeset};
use crate::model::{Fit, Predictor, Subspace};
use crate::{Result, Spec, progress};

pub const METHOD: Method = Method {
    name: "pls",
    title: "Partial least squares",
    about: "Builds a few components from the variation in the spectra that goes with the property.",
    formula: Some(typeset!(
        r"$$w \propto X^\top y, \quad t = X w$$
        Each component has weights $w$ and scores $t$. What $t$ explains is taken from the spectra
        $X$ and the property $y$ before the next."
    )),
    params: &[MAX, PICK, COMPONENTS],
};

/// A component this much weaker than the spectra, in variance, is rounding error.
const EXHAUSTED: f64 = 1e-24;

/// The same for a route through a matrix of squares, which keeps only half the digits.
const EXHAUSTED_SQUARED: f64 = 1e-14;

/// Through such a matrix, a component weaker than this is no longer good to nine digits.
const FAINT_WHEN_SQUARED: f64 = 3e-9;

/// Folds that meet one are redone on the spectra themselves, unless that costs this many times more.
const MOST_REDO_FACTOR: f64 = 30.0;

/// A model with no components of its own has its outliers judged on this many of PLS's.
const WATCHED_COMPONENTS: usize = 10;

pub fn build(settings: &Settings) -> Result<Box<dyn Regression>> {
    Ok(Box::new(Pls(Components::new(settings)?)))
}

pub(super) struct Pls(Components);

impl Pls {
    pub fn up_to(max: usize) -> Self {
        Self(Components {
            max,
            rule: Rule::Lowest,
        })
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
        Route::cheapest(load, self.0.max).1
    }

    fn trials(&self, data: &Training, load: Load) -> Result<Trials> {
        let (route, cost) = Route::cheapest(load, self.0.max);
        let can_redo = Route::Direct.cost(load, self.0.max) < MOST_REDO_FACTOR * cost;
        let (max, squares, data) = (self.0.max, Squares::new(data, route), data.clone());
        let direct = LazyLock::new(move || Direct::new(&data));
        let run = move |folds: &[Fold]| match squares.as_ref().map(|s| s.trials(folds, max)) {
            Some((predictions, weakest)) if weakest >= FAINT_WHEN_SQUARED || !can_redo => {
                predictions
            }
            _ => direct.trials(folds, max),
        };
        let batch = linalg::batch_size(route.values(load));
        Ok(Box::new(move |folds| {
            Ok(progress::each(folds.chunks(batch), &run)
                .flatten()
                .collect())
        }))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        Ok(fit(data, candidate + 1))
    }
}

/// The model with that many components, or as many as the data hold.
pub(crate) fn fit(data: &Training, components: usize) -> Fit {
    let direct = Direct::new(data);
    let factors = direct.factors(components);
    Fit::linear(
        data.spectra.less(&direct.x_mean),
        direct.y_mean,
        factors.coefficients(),
        &factors.rotations(),
    )
}

/// The subspace for a model that has none of its own.
pub(super) fn watched(data: &Training) -> Subspace {
    fit(data, (data.rows() / 3).clamp(1, WATCHED_COMPONENTS)).subspace
}

/// The fit of such a model, if it needs no training spectra to predict.
pub(super) fn watching(data: &Training, predictor: Predictor) -> Fit {
    Fit {
        predictor,
        anchors: None,
        subspace: watched(data),
    }
}
