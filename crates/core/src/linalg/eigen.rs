//! The few largest eigenvalues of a large matrix, by the Lanczos method.

use super::lanczos::{Lanczos, ROUNDING, Tridiagonal};
use super::{Basis, Deviations, Matrix, Symmetric, centred, gram, mul, norm, scale, scatter};
use crate::data::{pick, sort_by_value};

/// An eigenvalue below this share of the trace is rounding error.
const NEGLIGIBLE: f64 = 1e-14;

/// A matrix of products repays its making if it has up to this many rows for each axis wanted.
const ROWS_WORTH_AN_AXIS: usize = 60;

/// Up to `count` eigenvalues, largest first, of the positive semi-definite matrix that `times`
/// multiplies by, and their eigenvectors as columns. `trace` need only be of the right size.
pub fn leading_eigen(
    size: usize,
    count: usize,
    trace: f64,
    times: impl Fn(&[f64]) -> Vec<f64>,
) -> (Vec<f64>, Matrix) {
    lanczos(size, count, trace, size, &times)
}

/// The same in `most_steps` at most. Any vectors that have not settled by then are still at right
/// angles, but are mixes of eigenvectors whose values lie close together.
pub(super) fn lanczos(
    size: usize,
    count: usize,
    trace: f64,
    most_steps: usize,
    times: &dyn Fn(&[f64]) -> Vec<f64>,
) -> (Vec<f64>, Matrix) {
    let floor = NEGLIGIBLE * trace;
    let (mut search, mut check_at) = (Lanczos::new(size, trace), count + count / 2 + 8);
    loop {
        let step = search.found.diagonal.len();
        let fresh = search.step(times);
        let (own, next) = (search.found.diagonal[step], search.found.coupling[step]);
        let exhausted = step + 1 == most_steps.min(size) || (fresh && next == 0.0 && own <= floor);
        if !exhausted && step + 1 < check_at {
            continue;
        }
        let (values, vectors) = tridiagonal_eigen(&search.found, count, floor);
        let settled = |(i, value): (usize, &f64)| {
            (next * vectors[(step, i)]).abs() <= 1e-10 * value + ROUNDING * trace
        };
        if exhausted || values.iter().enumerate().all(settled) {
            return (values, mul(&search.axes(), &vectors));
        }
        check_at += check_at / 4;
    }
}

fn tridiagonal_eigen(
    Tridiagonal { diagonal, coupling }: &Tridiagonal,
    count: usize,
    floor: f64,
) -> (Vec<f64>, Matrix) {
    let size = super::sum(diagonal).abs().max(f64::MIN_POSITIVE);
    let [mut values, mut coupling] = [diagonal, coupling]
        .map(|entries| Vec::from_iter(entries.iter().map(|entry| entry / size)));
    let turns = diagonalise(&mut values, &mut coupling);
    scale(&mut values, size);
    let mut order: Vec<usize> = (0..values.len()).filter(|&i| values[i] > floor).collect();
    sort_by_value(&mut order, |&i| -values[i]);
    order.truncate(count);
    // Undoing the turns gives just the vectors that are wanted, here as rows.
    let mut vectors = Matrix::from_fn(order.len(), values.len(), |i, j| f64::from(order[i] == j));
    for &(place, cos, sin) in turns.iter().rev() {
        let pair = &mut vectors.as_mut_slice()[place * order.len()..];
        let (first, second) = pair.split_at_mut(order.len());
        for (a, b) in first.iter_mut().zip(second) {
            (*a, *b) = (cos * *a - sin * *b, sin * *a + cos * *b);
        }
    }
    (pick(&values, &order), vectors.transpose())
}

/// Implicit QR steps with Wilkinson's shift (Golub and Van Loan, Matrix Computations, 8.3). Gives
/// each turn of two neighbouring rows as the first one's place, a cosine and a sine. The
/// trace must be about 1.
fn diagonalise(diagonal: &mut [f64], coupling: &mut [f64]) -> Vec<(usize, f64, f64)> {
    let (mut turns, mut end) = (Vec::new(), diagonal.len() - 1);
    let least = f64::EPSILON.powi(2);
    while end > 0 {
        let is_coupled = |&i: &usize| {
            coupling[i].abs() > least + f64::EPSILON * (diagonal[i].abs() + diagonal[i + 1].abs())
        };
        let Some(start) = (0..end).rev().take_while(is_coupled).last() else {
            end -= 1;
            continue;
        };
        let (half, last) = ((diagonal[end - 1] - diagonal[end]) / 2.0, coupling[end - 1]);
        let shift = diagonal[end] - last * (last / (half + half.hypot(last).copysign(half)));
        let (mut kept, mut bulge) = (diagonal[start] - shift, coupling[start]);
        for i in start..end {
            let length = (kept * kept + bulge * bulge).sqrt();
            if length == 0.0 {
                coupling[i - 1] = 0.0;
                break;
            }
            let (cos, sin) = (kept / length, bulge / length);
            if i > start {
                coupling[i - 1] = length;
            }
            let mixed = sin * (diagonal[i + 1] - diagonal[i]) + 2.0 * cos * coupling[i];
            diagonal[i] += sin * mixed;
            diagonal[i + 1] -= sin * mixed;
            coupling[i] = cos * mixed - coupling[i];
            (kept, bulge) = (coupling[i], sin * coupling[i + 1]);
            coupling[i + 1] *= cos;
            turns.push((i, cos, sin));
        }
    }
    turns
}

/// Up to `count` principal axes, each signed so that its largest entry is positive.
pub fn principal_axes(columns: Deviations, count: usize) -> Matrix {
    let ((channels, rows), trace) = (columns.matrix.shape(), columns.sum_of_squares());
    let count = count.min(rows - 1);
    if rows.min(channels) > ROWS_WORTH_AN_AXIS * count {
        return signed(leading_eigen(channels, count, trace, |v| columns.scatter_times(v)).1);
    }
    let of = |products: Matrix| {
        let products = Symmetric::of(&products);
        leading_eigen(products.size(), count, trace, |v| products.times(v)).1
    };
    let centred = &centred(columns.matrix, columns.mean);
    signed(if rows < channels {
        // Each also holds a magnified trace of the larger ones.
        Basis::factor(&mul(centred, &of(gram(centred))), 0.0)
            .0
            .matrix(channels)
    } else {
        of(scatter(centred))
    })
}

fn signed(mut axes: Matrix) -> Matrix {
    let channels = axes.nrows();
    for axis in axes.as_mut_slice().chunks_exact_mut(channels) {
        let largest = axis
            .iter()
            .copied()
            .max_by(|a, b| a.abs().total_cmp(&b.abs()));
        scale(axis, largest.map_or(1.0, f64::signum) / norm(axis));
    }
    axes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_axes_are_the_same_with_and_without_a_matrix_of_products() {
        let value = |i: usize, j: usize| {
            let part =
                |k: usize| ((k * i) as f64 / 300.0).sin() * ((k * j * j) as f64).cos() / k as f64;
            5.0 + (1..=6).map(part).sum::<f64>()
        };
        let matrix = &Matrix::from_fn(300, 401, value);
        let mean = crate::linalg::mean_column(matrix);
        let mean = mean.as_slice();
        let axes = |count| principal_axes(Deviations { matrix, mean }, count);
        assert!((axes(3) - axes(6).columns(0, 3)).amax() < 1e-9);
    }
}
