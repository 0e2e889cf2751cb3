//! (K + ridge·I)·α + b = y with Σα = 0, for all the anchors or for those that a fold keeps.

use crate::data::pick;
use crate::folds::Fold;
use crate::linalg::{self, Cholesky, Matrix, add_scaled, column, combine, dot};
use crate::stats;

/// An inverse costs about as much as solving this many folds afresh.
const FOLDS_WORTH_AN_INVERSE: usize = 5;

/// The weights α, one for each anchor, and the intercept b.
type Solution = (Vec<f64>, f64);

pub(super) struct System<'a> {
    /// Between the anchors.
    pub kernel: &'a Matrix,
    pub y: &'a [f64],
    pub ridge: f64,
}

impl System<'_> {
    fn factor(&self, kept: &[usize]) -> Option<Cholesky> {
        let mut matrix = block(self.kernel, kept);
        (0..kept.len()).for_each(|i| matrix[(i, i)] += self.ridge);
        Cholesky::new(matrix)
    }

    /// Learns from the `kept` anchors alone.
    pub fn solve(&self, kept: &[usize]) -> Option<Solution> {
        let (factored, y) = (self.factor(kept)?, pick(self.y, kept));
        let of_ones = factored.solve(vec![1.0; kept.len()]);
        let intercept = dot(&of_ones, &y) / linalg::sum(&of_ones);
        let mut weights = vec![0.0; self.y.len()];
        for (&anchor, weight) in kept
            .iter()
            .zip(factored.solve(y.iter().map(|y| y - intercept).collect()))
        {
            weights[anchor] = weight;
        }
        Some((weights, intercept))
    }

    /// Each fold's predictions, as one column. `kernel` is anchors × rows, and `anchors` are rows.
    pub fn trials(&self, kernel: &Matrix, anchors: &[usize], folds: &[Fold]) -> Vec<Matrix> {
        let inverse = (folds.len() > FOLDS_WORTH_AN_INVERSE)
            .then(|| Inverse::new(self))
            .flatten();
        let run = |fold: &Fold| {
            let mut omitted: Vec<usize> = fold
                .omitted
                .iter()
                .filter_map(|row| anchors.binary_search(row).ok())
                .collect();
            omitted.sort_unstable();
            let afresh = || {
                self.solve(&Vec::from_iter(
                    (0..anchors.len()).filter(|i| omitted.binary_search(i).is_err()),
                ))
            };
            let solution = match &inverse {
                Some(inverse) if 2 * omitted.len() < anchors.len() => inverse.without(&omitted),
                _ => afresh(),
            };
            let predict = |&row: &usize| {
                solution.as_ref().map_or(f64::NAN, |(weights, intercept)| {
                    intercept + dot(weights, column(kernel, row))
                })
            };
            Matrix::from_iterator(fold.predicted.len(), 1, fold.predicted.iter().map(predict))
        };
        folds.iter().map(run).collect()
    }
}

/// The solution for all the anchors as a linear function of y: α = G·y and b = h·y.
struct Inverse {
    g: Matrix,
    h: Vec<f64>,
    whole: Solution,
}

impl Inverse {
    fn new(system: &System) -> Option<Self> {
        let size = system.y.len();
        let mut g = system.factor(&Vec::from_iter(0..size))?.inverse();
        let of_ones = combine(&g, &vec![1.0; size]);
        let total = linalg::sum(&of_ones);
        let h = Vec::from_iter(of_ones.iter().map(|value| value / total));
        g.as_mut_slice()
            .chunks_exact_mut(size)
            .zip(&h)
            .for_each(|(column, h)| add_scaled(column, -h, &of_ones));
        let mean = stats::mean(system.y);
        let y = Vec::from_iter(system.y.iter().map(|y| y - mean));
        Some(Self {
            whole: (combine(&g, &y), mean + dot(&h, &y)),
            g,
            h,
        })
    }

    /// Leaving anchors out is the same as moving their y until their weights are zero.
    fn without(&self, omitted: &[usize]) -> Option<Solution> {
        let (mut weights, mut intercept) = self.whole.clone();
        let residuals = Cholesky::new(block(&self.g, omitted))?.solve(pick(&weights, omitted));
        for (&anchor, residual) in omitted.iter().zip(residuals) {
            add_scaled(&mut weights, -residual, column(&self.g, anchor));
            intercept -= residual * self.h[anchor];
        }
        Some((weights, intercept))
    }
}

/// The same rows and columns of a square matrix.
fn block(matrix: &Matrix, indices: &[usize]) -> Matrix {
    linalg::from_columns(
        indices.len(),
        indices.iter().map(|&j| pick(column(matrix, j), indices)),
    )
}
