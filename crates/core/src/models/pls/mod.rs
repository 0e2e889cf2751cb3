//! Partial least squares for one property, on centred, unscaled data.
//!
//! In cross-validation the costly step is a product with the spectra twice over. Three routes give
//! that product, and the cheapest is taken.

mod channel_space;
mod direct;
mod route;
mod sample_space;
mod tabulated;

pub(crate) use channel_space::Factors;
pub(super) use sample_space::Kernel;
pub(crate) use tabulated::Tabulated;

use std::sync::LazyLock;

use self::route::{Route, Squares};
use super::complexity::{COMPONENTS, Components, MAX, PICK};
use super::{Load, Regression, Rule, Shifted, Trials};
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
pub(super) const EXHAUSTED: f64 = 1e-24;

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

    fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        let (load, max) = (Load::of(data, folds), self.0.max);
        let (route, cost) = Route::cheapest(load, max);
        let can_redo = Route::Direct.cost(load, max) < MOST_REDO_FACTOR * cost;
        let (squares, data) = (Squares::new(data, folds, route)?, data.clone());
        let batch = match &squares {
            Some(squares) => squares.batch_size(),
            None => linalg::batch_size(load.rows * load.channels),
        };
        let shifted = LazyLock::new(move || Shifted::new(&data));
        let run = move |folds: &[Fold]| match squares.as_ref().map(|s| s.trials(folds, max)) {
            Some((predictions, weakest)) if weakest >= FAINT_WHEN_SQUARED || !can_redo => {
                predictions
            }
            _ => direct::trials(&shifted, folds, max),
        };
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
    let shifted = Shifted::new(data);
    let factors = Factors::of(&shifted, components);
    Fit::linear(
        data.spectra.less(&shifted.x_mean),
        shifted.y_mean,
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
