use std::ops::Range;

use super::product::{gram_of_triangle, mul_triangle, triangle_mul};
use super::{Matrix, add_scaled, column, columns, dot, from_columns, gram, scale, scatter};

/// Up to this size, single vectors are quicker than matrix products.
const SMALL: usize = 24;

/// A positive definite matrix, held as the lower triangular L for which Lᵀ·L is its inverse.
pub struct Cholesky {
    pub lower: Matrix,
}

impl Cholesky {
    /// `None` unless the matrix is positive definite.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        Some(Self {
            lower: inverse_factor(matrix)?,
        })
    }

    pub fn solve(&self, values: &[f64]) -> Vec<f64> {
        let mut halfway = vec![0.0; values.len()];
        let parts = columns(&self.lower).enumerate();
        for ((i, column), &value) in parts.clone().zip(values) {
            add_scaled(&mut halfway[i..], value, &column[i..]);
        }
        parts
            .map(|(i, column)| dot(&column[i..], &halfway[i..]))
            .collect()
    }

    pub fn inverse(&self) -> Matrix {
        gram_of_triangle(&self.lower)
    }

    /// The rows and the columns of the inverse at these indices.
    pub fn inverse_at(&self, indices: &[usize]) -> Matrix {
        gram(&super::select_columns(&self.lower, indices))
    }
}

/// By halves, so that nearly all the work is in matrix products.
fn inverse_factor(matrix: &Matrix) -> Option<Matrix> {
    let size = matrix.nrows();
    if size <= SMALL {
        return small_inverse_factor(matrix);
    }
    let half = (size / 2).next_multiple_of(4);
    let block = |rows: Range<usize>, columns: Range<usize>| {
        let parts = columns.map(|j| &column(matrix, j)[rows.clone()]);
        from_columns(rows.len(), parts)
    };
    let first = inverse_factor(&block(0..half, 0..half))?;
    let overlap = mul_triangle(&block(half..size, 0..half), &first, true);
    let mut rest = block(half..size, half..size);
    add_scaled(rest.as_mut_slice(), -1.0, scatter(&overlap).as_slice());
    let second = inverse_factor(&rest)?;
    let corner = triangle_mul(&second, &mul_triangle(&overlap, &first, false));

    let mut values = Vec::with_capacity(size * size);
    for (above, below) in columns(&first).zip(columns(&corner)) {
        values.extend_from_slice(above);
        values.extend(below.iter().map(|value| -value));
    }
    for below in columns(&second) {
        values.resize(values.len() + half, 0.0);
        values.extend_from_slice(below);
    }
    Some(Matrix::from_vec(size, size, values))
}

/// Gaussian elimination, with each step also done to a unit matrix.
fn small_inverse_factor(matrix: &Matrix) -> Option<Matrix> {
    let size = matrix.nrows();
    // The rows of L grow into the places that elimination has cleared.
    let mut rows = matrix.clone();
    for j in 0..size {
        let (done, later) = rows.as_mut_slice().split_at_mut((j + 1) * size);
        let pivot = &mut done[j * size..];
        let factor = (pivot[j] > 0.0).then(|| pivot[j].sqrt().recip())?;
        pivot[j] = 1.0;
        scale(pivot, factor);
        for (row, &overlap) in later.chunks_exact_mut(size).zip(&pivot[j + 1..]) {
            row[j] = 0.0;
            add_scaled(row, -overlap, pivot);
        }
        pivot[j + 1..].fill(0.0);
    }
    Some(rows.transpose())
}
