use std::cell::Cell;

use super::{EXHAUSTED_SQUARED, Factors, Kernel};
use crate::Result;
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, dot};
use crate::models::products::{Scatters, turning};
use crate::models::{Load, VECTOR_SLOWDOWN};

/// A way to multiply by the spectra twice. A matrix of squares may be *turned* onto axes where it
/// is tridiagonal, which a great many folds repay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    /// Through the spectra themselves: for few folds.
    Direct,
    /// Through the n × n Gram matrix: for fewer spectra than channels.
    Gram { turns: bool },
    /// Through the p × p scatter matrix: for more spectra than channels.
    Scatter { turns: bool },
}

impl Route {
    const ALL: [Self; 5] = [
        Self::Gram { turns: false },
        Self::Gram { turns: true },
        Self::Direct,
        Self::Scatter { turns: false },
        Self::Scatter { turns: true },
    ];

    pub fn cheapest(load: Load, components: usize) -> (Self, f64) {
        let routes = Self::ALL.map(|route| (route, route.cost(load, components)));
        routes
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there are routes")
    }

    pub fn cost(self, load: Load, components: usize) -> f64 {
        let ([n, p, folds, omitted], a) = (load.sizes(), load.most(components));
        let orthogonalising = VECTOR_SLOWDOWN * 2.0 * folds * a * a;
        match self {
            // A product with very few columns runs at the speed of memory.
            Self::Direct => p * (4.0 * a * n * folds.max(VECTOR_SLOWDOWN) + orthogonalising),
            Self::Gram { turns } => {
                n * (1.15 * n * p + orthogonalising)
                    + Kernel::costs(load, components)[turns as usize]
            }
            Self::Scatter { turns } => {
                let (products, loose) = match turns {
                    true => (turning(p) + 2.0 * n * p * p, omitted),
                    false => (3.0 * (a + 4.0) * folds * p * p, load.loose as f64),
                };
                let rows = a * (3.0 * omitted + VECTOR_SLOWDOWN * (4.0 * loose + 10.0 * folds));
                // Where this route is a close call, the job is shared, and each worker makes the matrix.
                products + p * (2.0 * 1.15 * n * p + orthogonalising + rows)
            }
        }
    }
}

/// A matrix of squares, which all the folds share.
pub(super) enum Squares {
    Samples(Kernel),
    Channels(Scatters),
}

impl Squares {
    /// The direct route has none.
    pub fn new(data: &Training, folds: &[Fold], route: Route) -> Result<Option<Self>> {
        Ok(Some(match route {
            Route::Direct => return Ok(None),
            Route::Gram { turns } => {
                let (gram, rank) = (linalg::gram(&data.centred().x), data.spectra.channels());
                Self::Samples(Kernel::new(gram, rank, &data.y, turns))
            }
            Route::Scatter { turns: true } => Self::Channels(Scatters::turned(data)?),
            Route::Scatter { turns: false } => Self::Channels(Scatters::new(data, folds)),
        }))
    }

    /// How many folds are best taken together, here and if they must be redone.
    pub fn batch_size(&self) -> usize {
        match self {
            Self::Samples(kernel) => kernel.batch_size(),
            Self::Channels(_) => linalg::VECTORS_AT_ONCE,
        }
    }

    /// Each fold's predictions, and the least share of the variance that was read from the matrix.
    pub fn trials(&self, folds: &[Fold], max: usize) -> (Vec<Matrix>, f64) {
        let weakest = Cell::new(1.0_f64);
        let watch = |v: &[f64], product: &[f64], trace: f64| {
            weakest.update(|share| share.min(dot(v, product) / dot(v, v) / trace));
        };
        let in_channels = |scatters: &Scatters, fold: &Fold| {
            let own = scatters.of(fold);
            let times = |v: &[f64]| {
                let product = own.times(v);
                watch(v, &product, own.sizes.0);
                product
            };
            let (covariance, rows) = (own.moments.covariance.clone(), own.moments.training_rows);
            let factors = Factors::new(covariance, max.min(rows - 1), own.sizes, EXHAUSTED_SQUARED)
                .complete(&times);
            own.trial(&factors.rotations(), &factors.slopes, max)
        };
        let predictions = match self {
            Self::Samples(kernel) => {
                kernel.trials(folds, max, &|v, product| watch(v, product, kernel.trace))
            }
            Self::Channels(all) => folds.iter().map(|fold| in_channels(all, fold)).collect(),
        };
        (predictions, weakest.get())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::RngExt;

    use super::*;
    use crate::data::Replicates;
    use crate::folds::Folds;
    use crate::models::Shifted;
    use crate::models::pls::direct;
    use crate::{Axis, Spectra, Unit, random};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_route_predicts_the_same(rows in 20..70usize, channels in 6..70usize, parts in 4..25usize, seed: u64) {
            let mut rng = random::stream(seed, 0);
            let mut noise = |count| Vec::from_iter((0..count).map(|_| rng.random_range(3.0..4.0)));
            let axis = Axis::new((0..channels).map(|i| i as f64).collect(), Unit::Other).unwrap();
            let data = Training::new(Spectra::new(axis, noise(rows * channels)).unwrap(), noise(rows));
            // Folds omit several parts, some rows alone, and predict rows that they learn from too.
            let parts = Folds::random(&Replicates::none(rows), parts, seed);
            let mut folds = parts.each();
            folds.push(folds[0].clone().also_omitting(&parts.parts()[1]));
            folds.push(Fold { predicted: (0..rows).collect(), ..Fold::of(&parts.parts()[2][..1]) });

            let expected = direct::trials(&Shifted::new(&data), &folds, 4);
            for route in Route::ALL.into_iter().filter(|&route| route != Route::Direct) {
                let squares = Squares::new(&data, &folds, route).unwrap().unwrap();
                for (found, expected) in squares.trials(&folds, 4).0.iter().zip(&expected) {
                    prop_assert!((found - expected).iter().all(|gap| gap.abs() < 1e-10), "{route:?}");
                }
            }
        }
    }
}
