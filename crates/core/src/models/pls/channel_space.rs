//! PLS from products with S = Xᵀ·X alone (Dayal and MacGregor, 1997).

use super::{EXHAUSTED, EXHAUSTED_SQUARED};
use crate::data::Centred;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, add_scaled, column, dot, norm, scale};
use crate::models::products::{ChannelFold, Moments, Path};

/// The components of one fit.
pub(crate) struct Factors {
    /// What is left of Xᵀy.
    covariance: Vec<f64>,
    components: Vec<Component>,
    remaining: usize,
    /// The least covariance, and the least variance along a unit direction, that are not rounding error.
    floors: (f64, f64),
}

struct Component {
    /// The direction whose product with a centred spectrum is its score.
    rotation: Vec<f64>,
    loading: Vec<f64>,
    /// Of y on the scores.
    slope: f64,
}

/// Fits up to `max` components to all the rows.
pub(crate) fn factors(data: &Centred, max: usize) -> Factors {
    let covariance = linalg::combine(&data.x, &data.y);
    let times = |v: &[f64]| linalg::scatter_times(&data.x, v);
    factors_through(
        covariance,
        max.min(data.y.len() - 1),
        Sizes::of(data),
        times,
    )
}

/// The same for an X that is known only by Xᵀy and by `times`, which multiplies by S.
pub(crate) fn factors_through(
    covariance: Vec<f64>,
    max: usize,
    sizes: Sizes,
    times: impl Fn(&[f64]) -> Vec<f64>,
) -> Factors {
    let mut factors = Factors::new(covariance, max, sizes, EXHAUSTED);
    while let Some(rotation) = factors.next_rotation() {
        let product = times(&rotation);
        factors.add(rotation, product);
    }
    factors
}

/// The sums of squares of X and of y.
#[derive(Clone, Copy)]
pub(crate) struct Sizes(pub f64, pub f64);

impl Sizes {
    fn of(data: &Centred) -> Self {
        Self(linalg::sum_of_squares(&data.x), dot(&data.y, &data.y))
    }
}

impl Factors {
    fn new(covariance: Vec<f64>, max: usize, Sizes(x, y): Sizes, exhausted: f64) -> Self {
        let floors = ((EXHAUSTED * x * y).sqrt(), exhausted * x);
        Self {
            remaining: max.min(covariance.len()),
            covariance,
            components: Vec::new(),
            floors,
        }
    }

    /// Fits up to `max` components from S itself.
    pub(super) fn of_scatter(
        scatter: &Matrix,
        covariance: Vec<f64>,
        max: usize,
        sizes: Sizes,
    ) -> Self {
        let mut factors = Self::new(covariance, max, sizes, EXHAUSTED_SQUARED);
        while let Some(rotation) = factors.next_rotation() {
            let product = linalg::combine(scatter, &rotation);
            factors.add(rotation, product);
        }
        factors
    }

    fn next_rotation(&self) -> Option<Vec<f64>> {
        let size = norm(&self.covariance);
        (self.remaining > 0 && size > self.floors.0).then(|| {
            let mut rotation: Vec<f64> = self.covariance.iter().map(|value| value / size).collect();
            for earlier in self.components.iter().rev() {
                let overlap = dot(&earlier.loading, &rotation);
                add_scaled(&mut rotation, -overlap, &earlier.rotation);
            }
            rotation
        })
    }

    /// Takes the next rotation with its product with S, and returns the component if it is real.
    fn add(&mut self, rotation: Vec<f64>, mut product: Vec<f64>) -> Option<&Component> {
        let variance = dot(&rotation, &product);
        if variance <= self.floors.1 * dot(&rotation, &rotation).max(1.0) {
            self.remaining = 0;
            return None;
        }
        let slope = dot(&rotation, &self.covariance) / variance;
        add_scaled(&mut self.covariance, -slope, &product);
        scale(&mut product, 1.0 / variance);
        self.components.push(Component {
            rotation,
            loading: product,
            slope,
        });
        self.remaining -= 1;
        self.components.last()
    }

    pub fn slopes(&self) -> Vec<f64> {
        self.components
            .iter()
            .map(|component| component.slope)
            .collect()
    }

    pub fn coefficients(&self) -> Vec<f64> {
        linalg::combine(&self.rotations(), &self.slopes())
    }

    /// Channels × components. Every component's scores correlate positively with y.
    pub fn rotations(&self) -> Matrix {
        linalg::from_columns(
            self.covariance.len(),
            self.components.iter().map(|component| &component.rotation),
        )
    }
}

/// One fold's progress.
pub(super) struct Run {
    factors: Factors,
    path: Path,
}

impl Run {
    /// `exhausted` is the share of the variance below which a component is rounding error.
    pub fn new(fold: &Fold, moments: &Moments, max: usize, sizes: Sizes, exhausted: f64) -> Self {
        let most = max.min(moments.training_rows - 1);
        Self {
            factors: Factors::new(moments.covariance.clone(), most, sizes, exhausted),
            path: Path::new(fold, moments.y_mean, max),
        }
    }
}

/// Takes the folds to their last component together. For the folds with these indices and their
/// next rotations, `step` gives each one's product with its own S, and its predicted rows' scores.
pub(super) fn advance(
    mut runs: Vec<Run>,
    step: impl Fn(&[usize], &Matrix) -> Vec<(Vec<f64>, Vec<f64>)>,
) -> Vec<Matrix> {
    loop {
        let next = |(index, run): (usize, &Run)| Some((index, run.factors.next_rotation()?));
        let (active, rotations): (Vec<_>, Vec<_>) =
            runs.iter().enumerate().filter_map(next).unzip();
        let Some(first) = rotations.first() else {
            return runs.into_iter().map(|run| run.path.finish()).collect();
        };
        let steps = step(
            &active,
            &linalg::from_columns(first.len(), rotations.iter()),
        );
        for ((index, rotation), (product, scores)) in active.into_iter().zip(rotations).zip(steps) {
            let Run { factors, path } = &mut runs[index];
            if let Some(component) = factors.add(rotation, product) {
                path.add(component.slope, &scores);
            }
        }
    }
}

/// Each fold's predictions with 1 to `max` components. `times` multiplies by the S of all the rows.
pub(super) fn trials(
    data: &Centred,
    folds: &[Fold],
    max: usize,
    times: impl Fn(&Matrix) -> Matrix,
) -> Vec<Matrix> {
    let (covariance, sizes) = (linalg::combine(&data.x, &data.y), Sizes::of(data));
    let views = Vec::from_iter(
        folds
            .iter()
            .map(|fold| ChannelFold::new(data, &covariance, fold)),
    );
    let start =
        |(fold, view): (_, &ChannelFold)| Run::new(fold, view, max, sizes, EXHAUSTED_SQUARED);
    advance(
        folds.iter().zip(&views).map(start).collect(),
        |active, rotations| {
            let products = times(rotations);
            let of_fold = |(i, &index): (usize, &usize)| {
                let (rotation, mut product) = (column(rotations, i), column(&products, i).to_vec());
                views[index].downdate(rotation, &mut product);
                (product, views[index].scores(rotation))
            };
            active.iter().enumerate().map(of_fold).collect()
        },
    )
}
