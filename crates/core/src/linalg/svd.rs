//! The singular value decomposition, by one-sided Jacobi rotations.
//!
//! nalgebra's loses most of its digits on some matrices of short rank, and centred spectra are such.

use super::{Basis, Matrix, column, dot, from_columns, mul, norm, sum_of_squares};
use crate::data::sort_by_value;

/// Convergence is quadratic, and takes about ten.
const MOST_SWEEPS: usize = 60;

/// A = left · diag(values) · rightᵀ, with the values descending.
pub struct Svd {
    pub left: Matrix,
    pub values: Vec<f64>,
    pub right: Matrix,
}

impl Svd {
    /// Keeps the singular values above `cutoff` times the largest.
    pub fn new(a: &Matrix, cutoff: f64) -> Self {
        // The rows of a QR factor are few and already graded, so that they settle in few sweeps.
        let (basis, staircase) = Basis::factor(a, 1e-15 * sum_of_squares(a).sqrt());
        let mut scaled_right = staircase.transpose();
        let rotations = orthogonalise(&mut scaled_right);

        let lengths: Vec<f64> = super::columns(&scaled_right).map(norm).collect();
        let floor = cutoff * lengths.iter().copied().fold(0.0, f64::max);
        let mut kept: Vec<usize> = (0..lengths.len()).filter(|&i| lengths[i] > floor).collect();
        sort_by_value(&mut kept, |&i| -lengths[i]);
        let unit = |&i: &usize| {
            Vec::from_iter(
                column(&scaled_right, i)
                    .iter()
                    .map(|value| value / lengths[i]),
            )
        };
        Self {
            left: mul(
                &basis.matrix(a.nrows()),
                &super::select_columns(&rotations, &kept),
            ),
            values: kept.iter().map(|&i| lengths[i]).collect(),
            right: from_columns(a.ncols(), kept.iter().map(unit)),
        }
    }
}

/// Turns pairs of columns until all are at right angles, and returns the product of the turns.
fn orthogonalise(a: &mut Matrix) -> Matrix {
    let size = a.ncols();
    let mut rotations = Matrix::identity(size, size);
    for _ in 0..MOST_SWEEPS {
        let mut lengths: Vec<f64> = super::columns(a).map(norm).collect();
        let mut settled = true;
        for (i, j) in (0..size).flat_map(|i| (i + 1..size).map(move |j| (i, j))) {
            let overlap = dot(column(a, i), column(a, j));
            if overlap.abs() <= 1e-14 * lengths[i] * lengths[j] {
                continue;
            }
            let cotangent = (lengths[j] - lengths[i]) * (lengths[j] + lengths[i]) / (2.0 * overlap);
            let tangent = cotangent.signum() / (cotangent.abs() + cotangent.hypot(1.0));
            turn(a, i, j, tangent);
            turn(&mut rotations, i, j, tangent);
            [lengths[i], lengths[j]] = [i, j].map(|turned| norm(column(a, turned)));
            settled = false;
        }
        if settled {
            break;
        }
    }
    rotations
}

fn turn(matrix: &mut Matrix, i: usize, j: usize, tangent: f64) {
    let (rows, cos) = (matrix.nrows(), 1.0 / tangent.hypot(1.0));
    let (earlier, later) = matrix.as_mut_slice().split_at_mut(j * rows);
    for (a, b) in earlier[i * rows..][..rows].iter_mut().zip(later) {
        (*a, *b) = (cos * (*a - tangent * *b), cos * (*b + tangent * *a));
    }
}
