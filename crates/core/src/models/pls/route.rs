use std::cell::Cell;

use super::{channel_space, sample_space};
use crate::data::{Centred, Training};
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

    /// The size of the matrix that it multiplies by.
    pub fn values(self, Load { rows, channels, .. }: Load) -> usize {
        match self {
            Self::Gram => rows * rows,
            Self::Direct => rows * channels,
            Self::Scatter => channels * channels,
        }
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
            Self::Direct => p * (4.0 * a * n * columns + orthogonalising),
            Self::Scatter => {
                p * (1.15 * n * p + 2.0 * a * p * columns + orthogonalising + downdating)
            }
        }
    }
}

/// A matrix of squares, which all the folds share.
pub(super) struct Squares {
    matrix: Matrix,
    space: Space,
}

enum Space {
    Samples { y: Vec<f64>, channels: usize },
    Channels(Centred),
}

impl Squares {
    /// The direct route has none.
    pub fn new(data: &Training, route: Route) -> Option<Self> {
        let centred = (route != Route::Direct).then(|| data.centred())?;
        let (matrix, space) = if route == Route::Gram {
            let (y, channels) = (data.y.clone(), data.spectra.channels());
            (linalg::gram(&centred.x), Space::Samples { y, channels })
        } else {
            (linalg::scatter(&centred.x), Space::Channels(centred))
        };
        Some(Self { matrix, space })
    }

    /// Each fold's predictions, and the least share of the variance that was read from the matrix.
    pub fn trials(&self, folds: &[Fold], max: usize) -> (Vec<Matrix>, f64) {
        let (weakest, trace) = (Cell::new(1.0_f64), self.matrix.trace());
        let times = |vectors: &Matrix| {
            let products = linalg::symmetric_times(&self.matrix, vectors);
            for (v, product) in linalg::columns(vectors).zip(linalg::columns(&products)) {
                weakest.update(|share| share.min(dot(v, product) / dot(v, v) / trace));
            }
            products
        };
        let predictions = match &self.space {
            Space::Samples { y, channels } => {
                let kernel = sample_space::Kernel {
                    trace,
                    rank: *channels,
                };
                kernel.trials(y, folds, max, times)
            }
            Space::Channels(data) => channel_space::trials(data, folds, max, times),
        };
        (predictions, weakest.get())
    }
}
