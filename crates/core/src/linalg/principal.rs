//! The leading part of a singular value decomposition, through the smaller matrix of products.

use super::eigen::lanczos;
use super::{Matrix, Symmetric, gram, mul, scatter, select_columns, tr_mul};
use crate::data::{sort_by_value, spread};

/// A matrix of products keeps half the digits, so an eigenvalue below this share of the trace is noise.
const NEGLIGIBLE: f64 = 1e-13;

/// So many columns span all that stands out from the noise in any number of them.
const ENOUGH_FOR_A_SPAN: usize = 1000;

/// The principal components of a matrix's columns, largest first. Nothing is centred here.
pub struct Principal {
    /// The sum of squares along each.
    pub squares: Vec<f64>,
    /// Columns of the matrix × components, each of length 1.
    pub unit_scores: Matrix,
}

impl Principal {
    pub fn new(a: &Matrix, most: usize) -> Self {
        Self::within(a, most, usize::MAX)
    }

    /// For a ridge regression, which weighs components of nearly the same size alike, and so
    /// needs no long search to tell those of noise apart.
    pub fn roughly(a: &Matrix, most: usize) -> Self {
        Self::within(a, most, most + most / 2)
    }

    fn within(a: &Matrix, most: usize, steps: usize) -> Self {
        if a.ncols() > 2 * ENOUGH_FOR_A_SPAN && a.nrows() > ENOUGH_FOR_A_SPAN.max(most) {
            // Every column counts, but only along the components of a spread of them.
            let some = select_columns(a, &spread(a.ncols(), ENOUGH_FOR_A_SPAN));
            let span = Self::within(&some, most, steps).axes(&some);
            return Self::within(&tr_mul(&span, a), most, steps);
        }
        if a.ncols() <= a.nrows() {
            let (squares, unit_scores) = eigen(gram(a), most, steps);
            return Self {
                squares,
                unit_scores,
            };
        }
        let (squares, axes) = eigen(scatter(a), most, steps);
        Self {
            unit_scores: divided(tr_mul(a, &axes), &squares, 0.5),
            squares,
        }
    }

    /// The unit directions, for the matrix that this was made from.
    pub fn axes(&self, a: &Matrix) -> Matrix {
        divided(mul(a, &self.unit_scores), &self.squares, 0.5)
    }

    /// The directions whose products with its columns are the unit scores.
    pub fn whitening(&self, a: &Matrix) -> Matrix {
        divided(mul(a, &self.unit_scores), &self.squares, 1.0)
    }
}

fn divided(mut columns: Matrix, squares: &[f64], power: f64) -> Matrix {
    for (mut column, squares) in columns.column_iter_mut().zip(squares) {
        column /= squares.powf(power);
    }
    columns
}

fn eigen(products: Matrix, most: usize, steps: usize) -> (Vec<f64>, Matrix) {
    let (size, trace) = (products.nrows(), products.trace());
    let (values, vectors) = if size > steps.min(3 * most) {
        let products = Symmetric::of(&products);
        lanczos(size, most, trace, steps, &|v| products.times(v))
    } else {
        let all = products.symmetric_eigen();
        (all.eigenvalues.data.into(), all.eigenvectors)
    };
    let mut order: Vec<usize> = (0..values.len())
        .filter(|&i| values[i] > NEGLIGIBLE * trace)
        .collect();
    sort_by_value(&mut order, |&i| -values[i]);
    order.truncate(most);
    (
        order.iter().map(|&i| values[i]).collect(),
        select_columns(&vectors, &order),
    )
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_large_matrix_keeps_the_components_that_stand_out_from_its_noise() {
        let mut rng = crate::random::stream(1, 0);
        let mut noise =
            |rows, columns| Matrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0));
        let a = mul(&noise(1010, 4), &noise(4, 2100)) + noise(1010, 2100) * 0.1;
        let (exact, _) = eigen(scatter(&a), 4, usize::MAX);
        let found = Principal::roughly(&a, 10);
        for (found, exact) in found.squares.iter().zip(exact) {
            assert!((found / exact - 1.0).abs() < 1e-4, "{found} {exact}");
        }
        assert!((gram(&found.unit_scores) - Matrix::identity(10, 10)).amax() < 1e-9);
    }
}
