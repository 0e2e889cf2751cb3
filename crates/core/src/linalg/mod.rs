//! Matrix work that the methods share.

mod cholesky;
mod eigen;
mod lanczos;
mod least_squares;
mod orthogonal;
mod principal;
mod product;
mod smoother;
mod svd;
mod sweep;
mod symmetric;

pub use cholesky::Cholesky;
pub use eigen::{leading_eigen, principal_axes};
pub use lanczos::Tridiagonal;
pub use least_squares::{LARGE_SYSTEM, RANK_CUTOFF, least_squares};
pub use orthogonal::{Basis, polynomials};
pub use principal::Principal;
pub use product::{gram, mul, mul_tr, scatter, tr_mul};
pub use smoother::Smoother;
pub use svd::Svd;
pub use sweep::{Deviations, VECTORS_AT_ONCE, batch_size, fetch, tr_mul_few};
pub use symmetric::Symmetric;

pub type Matrix = nalgebra::DMatrix<f64>;
pub type Vector = nalgebra::DVector<f64>;

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Separate running sums are what lets the compiler use SIMD.
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    (0..4).map(|lane| sums[lane] + sums[lane + 4]).sum::<f64>() + rest
}

pub fn norm(values: &[f64]) -> f64 {
    dot(values, values).sqrt()
}

/// `target += factor · source`
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target
        .iter_mut()
        .zip(source)
        .for_each(|(target, source)| *target += factor * source);
}

pub fn scale(values: &mut [f64], factor: f64) {
    values.iter_mut().for_each(|value| *value *= factor);
}

pub fn column(matrix: &Matrix, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

pub fn column_mut(matrix: &mut Matrix, index: usize) -> &mut [f64] {
    let rows = matrix.nrows();
    &mut matrix.as_mut_slice()[index * rows..][..rows]
}

pub fn columns(matrix: &Matrix) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
    (0..matrix.ncols()).map(|index| column(matrix, index))
}

/// A matrix of the given columns, each `rows` long.
pub fn from_columns<C: AsRef<[f64]>>(
    rows: usize,
    columns: impl ExactSizeIterator<Item = C>,
) -> Matrix {
    let count = columns.len();
    let mut values = Vec::with_capacity(rows * count);
    columns.for_each(|column| values.extend_from_slice(column.as_ref()));
    Matrix::from_vec(rows, count, values)
}

/// A copy of some columns and then of others, each less their own mean.
pub fn beside(parts: &[Deviations]) -> Matrix {
    let mut values = Vec::with_capacity(parts.iter().map(|part| part.matrix.len()).sum());
    for Deviations { matrix, mean } in parts {
        for column in columns(matrix) {
            values.extend(column.iter().zip(*mean).map(|(value, mean)| value - mean));
        }
    }
    let count = parts.iter().map(|part| part.matrix.ncols()).sum();
    Matrix::from_vec(parts[0].matrix.nrows(), count, values)
}

pub fn select_columns(matrix: &Matrix, indices: &[usize]) -> Matrix {
    from_columns(
        matrix.nrows(),
        indices.iter().map(|&index| column(matrix, index)),
    )
}

/// The rows and the columns of a symmetric matrix at these indices.
pub fn select_square(matrix: &Matrix, indices: &[usize]) -> Matrix {
    // A large matrix is slow to reach, so only one triangle of it is read.
    let size = indices.len();
    let mut values = vec![0.0; size * size];
    for (j, &index) in indices.iter().enumerate() {
        let source = column(matrix, index);
        let (done, rest) = values.split_at_mut(j * size);
        let (above, below) = rest[..size].split_at_mut(j);
        above
            .iter_mut()
            .zip(done.chunks_exact(size))
            .for_each(|(value, earlier)| *value = earlier[j]);
        below
            .iter_mut()
            .zip(&indices[j..])
            .for_each(|(value, &i)| *value = source[i]);
    }
    Matrix::from_vec(size, size, values)
}

/// Exact for a row that is constant, so that centring leaves true zeros there.
pub fn mean_column(matrix: &Matrix) -> Vector {
    let first = column(matrix, 0);
    let mut sums = vec![0.0; first.len()];
    for values in columns(matrix) {
        for ((sum, value), first) in sums.iter_mut().zip(values).zip(first) {
            *sum += value - first;
        }
    }
    let count = matrix.ncols() as f64;
    Vector::from_iterator(
        first.len(),
        first
            .iter()
            .zip(sums)
            .map(|(first, sum)| first + sum / count),
    )
}

/// Each column less `mean`.
pub fn centred(matrix: &Matrix, mean: &[f64]) -> Matrix {
    beside(&[Deviations { matrix, mean }])
}

/// A·v
pub fn combine(a: &Matrix, v: &[f64]) -> Vec<f64> {
    let mut out = vec![0.0; a.nrows()];
    add_combination(&mut out, a.as_slice(), v);
    out
}

/// Adds to `target` each of the columns, which lie one after another, times its factor.
pub fn add_combination(target: &mut [f64], columns: &[f64], factors: &[f64]) {
    let rows = target.len();
    let column = |index: usize| &columns[index * rows..][..rows];
    let factors = &factors[..factors.len().min(columns.len() / rows.max(1))];
    // Four at a time, the target is read and written a quarter as often.
    let (fours, rest) = factors.as_chunks::<4>();
    for (four, [fa, fb, fc, fd]) in fours.iter().enumerate() {
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| column(4 * four + i));
        for ((((target, a), b), c), d) in target.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            *target += (fa * a + fb * b) + (fc * c + fd * d);
        }
    }
    for (i, &factor) in rest.iter().enumerate() {
        add_scaled(target, factor, column(4 * fours.len() + i));
    }
}

/// The sum of all the squared entries.
pub fn sum_of_squares(a: &Matrix) -> f64 {
    dot(a.as_slice(), a.as_slice())
}

pub fn sum(values: &[f64]) -> f64 {
    let (blocks, rest) = values.as_chunks::<8>();
    let mut sums = [0.0; 8];
    blocks
        .iter()
        .for_each(|block| add_scaled(&mut sums, 1.0, block));
    sums.iter().chain(rest).sum()
}
