use std::cell::Cell;

use super::{channel_space, sample_space};
use crate::data::Centred;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, dot};
use crate::models::{Load, VECTOR_SLOWDOWN};

/// A way to multiply by the spectra twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    /// Through the n × n Gram matrix: for fewer spectra than channels.
    Gram,
    /// Through the spectra themselves: for few folds.
    Direct,
    /// Through the p × p scatter matrix: for more spectra than channels.
    Scatter,
}

impl Route {
    pub fn cheapest(load: Load, components: usize) -> (Self, f64) {
        let routes = [Self::Gram, Self::Direct, Self::Scatter]
            .map(|route| (route, route.cost(load, components)));
        routes
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there are three routes")
    }

    pub fn cost(self, load: Load, components: usize) -> f64 {
        let [n, p, folds, omitted] = load.sizes();
        let a = components.min(load.rows).min(load.channels) as f64;
        // A product with very few columns runs at the speed of memory.
        let columns = folds.max(VECTOR_SLOWDOWN);
        let orthogonalising = VECTOR_SLOWDOWN * 2.0 * folds * a * a;
        let downdating = VECTOR_SLOWDOWN * 6.0 * a * omitted;
        match self {
            Self::Gram => n * (1.15 * n * p + 2.0 * a * n * columns + orthogonalising),
            Self::Direct => n * (4.0 * a * p * columns + orthogonalising),
            Self::Scatter => {
                p * (1.15 * n * p + 2.0 * a * p * columns + orthogonalising + downdating)
            }
        }
    }
}

/// What all the folds share.
pub(super) struct Shared {
    data: Centred,
    trace: f64,
    /// The Gram or the scatter matrix, if the route has one.
    square: Matrix,
}

impl Shared {
    pub fn new(data: Centred, route: Route) -> Self {
        let square = match route {
            Route::Gram => linalg::gram(&data.x),
            Route::Direct => Matrix::zeros(0, 0),
            Route::Scatter => linalg::scatter(&data.x),
        };
        Self {
            trace: linalg::sum_of_squares(&data.x),
            square,
            data,
        }
    }

    /// Each fold's predictions, and the least share of the variance that was read from the square matrix.
    pub fn trials(
        &self,
        route: Route,
        y: &[f64],
        folds: &[Fold],
        max: usize,
    ) -> (Vec<Matrix>, f64) {
        let weakest = Cell::new(1.0);
        let through_square = |vectors: &Matrix| {
            let products = linalg::mul(&self.square, vectors);
            for (v, product) in linalg::columns(vectors).zip(linalg::columns(&products)) {
                weakest.set(f64::min(
                    weakest.get(),
                    dot(v, product) / dot(v, v) / self.trace,
                ));
            }
            products
        };
        let x = &self.data.x;
        let kernel = sample_space::Kernel {
            trace: self.trace,
            rank: x.nrows(),
            squared: route == Route::Gram,
        };
        let predictions = match route {
            Route::Gram => kernel.trials(y, folds, max, through_square),
            Route::Direct => {
                kernel.trials(y, folds, max, |v| linalg::tr_mul(x, &linalg::mul(x, v)))
            }
            Route::Scatter => channel_space::trials(&self.data, folds, max, through_square),
        };
        (predictions, weakest.get())
    }
}
