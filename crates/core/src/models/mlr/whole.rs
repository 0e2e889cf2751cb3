//! The fit to some rows, from which that without a few of them follows.

use crate::data::{Centred, Training, pick};
use crate::folds::Fold;
use crate::linalg::{self, Basis, Cholesky, Matrix, dot};

/// A fit whose rows leave less than this share of some direction to the others has lost that direction.
const LEAST_LEFT: f64 = 1e-6;

/// [`linalg::least_squares`] keeps the whole of any direction that is at most this much fainter than
/// the data.
const MOST_FAINTNESS: f64 = 3e6;

/// Whether there are more rows than a fit could pass through.
pub fn is_tall(rows: usize, channels: usize) -> bool {
    rows > channels + 1
}

pub struct Whole {
    /// Ascending.
    rows: Vec<usize>,
    /// A column for each row. For tall data the products of these are the hat matrix H, and for wide
    /// data the pseudo-inverse K⁺ of the centred spectra's products.
    coordinates: Matrix,
    /// For tall data (I − H)·y, and for wide data K⁺·y.
    misfit: Vec<f64>,
    is_tall: bool,
}

impl Whole {
    /// `None` for wide data with a row that the others all but make up.
    pub fn new(data: &Training, rows: Vec<usize>) -> Option<Self> {
        let Centred { x, y, .. } = data.select(&rows).centred();
        let is_tall = is_tall(x.ncols(), x.nrows());
        let (coordinates, misfit) = if is_tall { tall(&x, y) } else { wide(&x, &y)? };
        Some(Self {
            rows,
            coordinates,
            misfit,
            is_tall,
        })
    }

    /// The residuals of a fold that omits just what it predicts, unless it loses a direction.
    pub fn held_out(&self, fold: &Fold) -> Option<Vec<f64>> {
        let place = |row| self.rows.binary_search(row).ok();
        let places: Vec<usize> = fold.predicted.iter().map(place).collect::<Option<_>>()?;
        let is_plain = fold
            .omitted
            .iter()
            .filter_map(place)
            .eq(places.iter().copied());
        let own = is_plain.then(|| linalg::select_columns(&self.coordinates, &places))?;
        // They solve a system of the fold's own part of K⁺, or of I − H, with its part of the misfit.
        let mut misfit = pick(&self.misfit, &places);
        if !self.is_tall {
            let (basis, triangle) = Basis::factor(&own, 0.0);
            let lower = (basis.rank() == places.len()).then(|| inverse_transposed(&triangle))??;
            return Some(Cholesky { lower }.solve(&misfit));
        }
        let solve = |share: Matrix, values: &[f64]| {
            let left = Cholesky::new(&(Matrix::identity(share.nrows(), share.nrows()) - share))?;
            (linalg::sum_of_squares(&left.lower) * LEAST_LEFT < 1.0).then(|| left.solve(values))
        };
        // The smaller of two equivalent systems.
        if own.ncols() <= own.nrows() {
            return solve(linalg::gram(&own), &misfit);
        }
        let change = solve(linalg::scatter(&own), &linalg::combine(&own, &misfit))?;
        for (residual, row) in misfit.iter_mut().zip(linalg::columns(&own)) {
            *residual += dot(row, &change);
        }
        Some(misfit)
    }
}

fn tall(x: &Matrix, mut y: Vec<f64>) -> (Matrix, Vec<f64>) {
    let floor = linalg::RANK_CUTOFF * linalg::sum_of_squares(x).sqrt();
    let (mut basis, _) = Basis::factor(&x.transpose(), floor);
    basis.extend(vec![1.0; y.len()], 0.0);
    basis.remove_from(&mut y);
    (basis.matrix(y.len()).transpose(), y)
}

fn wide(x: &Matrix, y: &[f64]) -> Option<(Matrix, Vec<f64>)> {
    // Centred spectra add up to nothing. One more channel, a constant one, makes them independent,
    // and centring the inverse takes it out again.
    let size = linalg::sum_of_squares(x).sqrt();
    let constant = [size / y.len() as f64];
    let extended = linalg::columns(x).map(|spectrum| [spectrum, &constant].concat());
    let extended = linalg::from_columns(x.nrows() + 1, extended);
    let (basis, triangle) = Basis::factor(&extended, size / MOST_FAINTNESS);
    let inverse = (basis.rank() == y.len()).then(|| inverse_transposed(&triangle))??;
    let coordinates = linalg::centred(&inverse, linalg::mean_column(&inverse).as_slice());
    let solution = linalg::combine(&coordinates, y);
    let misfit = linalg::columns(&coordinates).map(|row| dot(row, &solution));
    let misfit = misfit.collect();
    let faintness = size * linalg::sum_of_squares(&coordinates).sqrt();
    (faintness < MOST_FAINTNESS).then_some((coordinates, misfit))
}

fn inverse_transposed(upper: &Matrix) -> Option<Matrix> {
    let unit = Matrix::identity(upper.nrows(), upper.nrows());
    Some(upper.solve_upper_triangular(&unit)?.transpose())
}
