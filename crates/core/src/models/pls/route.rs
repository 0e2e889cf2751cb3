use std::cell::Cell;

use super::{channel_space, sample_space};
use crate::Spectra;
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
    y: Vec<f64>,
    /// The spectra's sum of squares about their mean.
    trace: f64,
    matrices: Matrices,
}

enum Matrices {
    /// The spectra as they are, which spares a copy of them. Each fold centres its own scores.
    Uncentred(Spectra),
    Centred(Centred),
    Gram(Centred, Matrix),
    Scatter(Centred, Matrix),
}

impl Shared {
    pub fn new(data: &Training, route: Route) -> Self {
        let y = data.y.clone();
        if route == Route::Direct
            && let Some(trace) = trace_without_centring(data.spectra.matrix())
        {
            return Self {
                y,
                trace,
                matrices: Matrices::Uncentred(data.spectra.clone()),
            };
        }
        let data = data.centred();
        let trace = linalg::sum_of_squares(&data.x);
        let matrices = match route {
            Route::Direct => Matrices::Centred(data),
            Route::Gram => {
                let gram = linalg::gram(&data.x);
                Matrices::Gram(data, gram)
            }
            Route::Scatter => {
                let scatter = linalg::scatter(&data.x);
                Matrices::Scatter(data, scatter)
            }
        };
        Self { y, trace, matrices }
    }

    /// Each fold's predictions, and the least share of the variance that was read from a square matrix.
    pub fn trials(&self, folds: &[Fold], max: usize) -> (Vec<Matrix>, f64) {
        let weakest = Cell::new(1.0);
        let times = |square: &Matrix, vectors: &Matrix| {
            let products = linalg::mul(square, vectors);
            for (v, product) in linalg::columns(vectors).zip(linalg::columns(&products)) {
                weakest.set(f64::min(
                    weakest.get(),
                    dot(v, product) / dot(v, v) / self.trace,
                ));
            }
            products
        };
        let predictions = match &self.matrices {
            Matrices::Gram(_, gram) => self
                .kernel(true)
                .trials(&self.y, folds, max, |v| times(gram, v)),
            Matrices::Scatter(data, scatter) => {
                channel_space::trials(data, folds, max, |v| times(scatter, v))
            }
            _ => self.direct_trials(folds, max),
        };
        (predictions, weakest.get())
    }

    pub fn direct_trials(&self, folds: &[Fold], max: usize) -> Vec<Matrix> {
        self.kernel(false)
            .trials(&self.y, folds, max, |v| linalg::gram_times(self.x(), v))
    }

    fn kernel(&self, squared: bool) -> sample_space::Kernel {
        sample_space::Kernel {
            trace: self.trace,
            rank: self.x().nrows(),
            squared,
        }
    }

    fn x(&self) -> &Matrix {
        match &self.matrices {
            Matrices::Uncentred(spectra) => spectra.matrix(),
            Matrices::Centred(data) | Matrices::Gram(data, _) | Matrices::Scatter(data, _) => {
                &data.x
            }
        }
    }
}

/// `None` where the mean so dwarfs the variation that leaving it in would cost over two digits.
fn trace_without_centring(x: &Matrix) -> Option<f64> {
    let (mut sum, mut squares) = (vec![0.0; x.nrows()], 0.0);
    for spectrum in linalg::columns(x) {
        linalg::add_scaled(&mut sum, 1.0, spectrum);
        squares += dot(spectrum, spectrum);
    }
    let trace = squares - dot(&sum, &sum) / x.ncols() as f64;
    (trace > 1e-4 * squares).then_some(trace)
}
