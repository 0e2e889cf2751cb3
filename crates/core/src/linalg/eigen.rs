//! The few largest eigenvalues of a large matrix, by the Lanczos method.

use rand::Rng;

use super::{
    Basis, Matrix, column, combine, from_columns, norm, scale, scatter_times, sum_of_squares,
};
use crate::random;

/// An eigenvalue below this share of the trace is rounding error.
const NEGLIGIBLE: f64 = 1e-14;

/// Up to `count` eigenvalues, largest first, of the positive semi-definite matrix that `times`
/// multiplies by, and their eigenvectors as columns. `trace` need only be of the right size.
pub fn leading_eigen(
    size: usize,
    count: usize,
    trace: f64,
    times: impl Fn(&[f64]) -> Vec<f64>,
) -> (Vec<f64>, Matrix) {
    let floor = NEGLIGIBLE * trace;
    let mut rng = random::stream(0, 0);
    let mut basis = Basis::default();
    let (mut diagonal, mut coupling) = (Vec::new(), Vec::new());
    let mut check_at = count + count / 2 + 8;
    loop {
        let step = diagonal.len();
        let fresh = basis.rank() == step;
        // At the start, and whenever the search has closed in on itself, it sets out afresh.
        while basis.rank() == step {
            basis.extend(
                (0..size).map(|_| rng.random_range(-1.0..1.0)).collect(),
                1e-8,
            );
        }
        let coordinates = basis.extend(times(&basis.vectors()[step]), floor / 100.0);
        let next = coordinates.get(step + 1).copied().unwrap_or(0.0);
        diagonal.push(coordinates[step]);
        coupling.push(next);

        let exhausted = step + 1 == size || (fresh && next == 0.0 && coordinates[step] <= floor);
        if !exhausted && step + 1 < check_at {
            continue;
        }
        let (values, vectors) = tridiagonal_eigen(&diagonal, &coupling, count, floor);
        let settled = |(i, value): (usize, &f64)| {
            (next * vectors[(step, i)]).abs() <= 1e-10 * value + floor / 100.0
        };
        if exhausted || values.iter().enumerate().all(settled) {
            let lanczos = from_columns(size, basis.vectors()[..=step].iter());
            let lifted = (0..values.len()).map(|i| combine(&lanczos, column(&vectors, i)));
            let lifted = from_columns(size, lifted);
            return (values, lifted);
        }
        check_at += check_at / 3;
    }
}

fn tridiagonal_eigen(
    diagonal: &[f64],
    coupling: &[f64],
    count: usize,
    floor: f64,
) -> (Vec<f64>, Matrix) {
    let entry = |i: usize, j: usize| match i.abs_diff(j) {
        0 => diagonal[i],
        1 => coupling[i.min(j)],
        _ => 0.0,
    };
    let eigen = Matrix::from_fn(diagonal.len(), diagonal.len(), entry).symmetric_eigen();
    let mut order: Vec<usize> = (0..diagonal.len())
        .filter(|&i| eigen.eigenvalues[i] > floor)
        .collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    order.truncate(count);
    (
        order.iter().map(|&i| eigen.eigenvalues[i]).collect(),
        super::select_columns(&eigen.eigenvectors, &order),
    )
}

/// Up to `count` principal axes of centred columns, each signed so that its largest entry is positive.
pub fn principal_axes(centred: &Matrix, count: usize) -> Matrix {
    let times = |v: &[f64]| scatter_times(centred, v);
    let count = count.min(centred.ncols() - 1);
    let (_, mut axes) = leading_eigen(centred.nrows(), count, sum_of_squares(centred), times);
    for axis in axes.as_mut_slice().chunks_exact_mut(centred.nrows()) {
        let largest = axis
            .iter()
            .copied()
            .max_by(|a, b| a.abs().total_cmp(&b.abs()));
        scale(axis, largest.map_or(1.0, f64::signum) / norm(axis));
    }
    axes
}
