//! The few largest eigenvalues of a large matrix, by the Lanczos method.

use rand::Rng;

use super::{
    Basis, Deviations, Matrix, add_scaled, centred, combine, dot, from_columns, gram, mul, norm,
    scale, scatter, scatter_times, sum_of_squares,
};
use crate::random;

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
    let mut rng = random::stream(0, 0);
    let mut basis = Basis::default();
    let (mut diagonal, mut coupling) = (Vec::new(), Vec::<f64>::new());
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
        // But for rounding, the product overlaps only the last two vectors.
        let mut product = times(&basis.vectors()[step]);
        let own = dot(&product, &basis.vectors()[step]);
        add_scaled(&mut product, -own, &basis.vectors()[step]);
        if let Some(last) = coupling.last() {
            add_scaled(&mut product, -last, &basis.vectors()[step - 1]);
        }
        let coordinates = basis.extend(product, floor / 100.0);
        let next = coordinates.get(step + 1).copied().unwrap_or(0.0);
        diagonal.push(own + coordinates[step]);
        coupling.push(next);

        let exhausted = step + 1 == most_steps.min(size) || (fresh && next == 0.0 && own <= floor);
        if !exhausted && step + 1 < check_at {
            continue;
        }
        let (values, vectors) = tridiagonal_eigen(&diagonal, &coupling, count, floor);
        let settled = |(i, value): (usize, &f64)| {
            (next * vectors[(step, i)]).abs() <= 1e-10 * value + floor / 100.0
        };
        if exhausted || values.iter().enumerate().all(settled) {
            let lanczos = from_columns(size, basis.vectors()[..=step].iter());
            return (values, mul(&lanczos, &vectors));
        }
        check_at += check_at / 4;
    }
}

fn tridiagonal_eigen(
    diagonal: &[f64],
    coupling: &[f64],
    count: usize,
    floor: f64,
) -> (Vec<f64>, Matrix) {
    let size = super::sum(diagonal).abs().max(f64::MIN_POSITIVE);
    let [mut values, mut coupling] = [diagonal, coupling]
        .map(|entries| Vec::from_iter(entries.iter().map(|entry| entry / size)));
    let turns = diagonalise(&mut values, &mut coupling);
    scale(&mut values, size);
    let mut order: Vec<usize> = (0..values.len()).filter(|&i| values[i] > floor).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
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
    (crate::data::pick(&values, &order), vectors.transpose())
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

/// Up to `count` principal axes of centred columns, each signed so that its largest entry is positive.
pub fn principal_axes(centred: &Matrix, count: usize) -> Matrix {
    let ((channels, rows), trace) = (centred.shape(), sum_of_squares(centred));
    let count = count.min(rows - 1);
    let of = |products: Matrix| {
        leading_eigen(products.nrows(), count, trace, |v| combine(&products, v)).1
    };
    signed(if rows.min(channels) > ROWS_WORTH_AN_AXIS * count {
        leading_eigen(channels, count, trace, |v| scatter_times(centred, v)).1
    } else if rows < channels {
        // Each also holds a magnified trace of the larger ones.
        Basis::factor(&mul(centred, &of(gram(centred))), 0.0)
            .0
            .matrix(channels)
    } else {
        of(scatter(centred))
    })
}

/// The same for columns that are not centred yet. Many are not copied for it.
pub fn principal_axes_about(columns: Deviations, count: usize) -> Matrix {
    const MOST_COPIED: usize = 4_000_000;
    let Deviations { matrix, mean } = columns;
    if matrix.len() <= MOST_COPIED {
        return principal_axes(&centred(matrix, mean), count);
    }
    let (count, trace) = (count.min(matrix.ncols() - 1), columns.sum_of_squares());
    signed(leading_eigen(mean.len(), count, trace, |v| columns.scatter_times(v)).1)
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
    fn many_columns_have_the_axes_of_their_centred_copy() {
        let value = |i: usize, j: usize| {
            let part =
                |k: usize| ((k * i) as f64 / 300.0).sin() * ((k * j * j) as f64).cos() / k as f64;
            5.0 + (1..=6).map(part).sum::<f64>()
        };
        let matrix = &Matrix::from_fn(1000, 4001, value);
        let mean = crate::linalg::mean_column(matrix);
        let mean = mean.as_slice();
        let expected = principal_axes(&centred(matrix, mean), 3);
        assert!((principal_axes_about(Deviations { matrix, mean }, 3) - expected).amax() < 1e-9);
    }
}
