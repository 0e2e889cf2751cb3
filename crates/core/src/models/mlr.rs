use super::{Load, Regression, Rule, Trials, VECTOR_SLOWDOWN, fold_by_fold, pls};
use crate::data::{Centred, Training, pick};
use crate::folds::Fold;
use crate::linalg::{self, Basis, Cholesky, Matrix, dot};
use crate::method::{Method, Settings, typeset};
use crate::model::{Fit, Predictor, Subspace};
use crate::{Error, Result, Spec};

pub const METHOD: Method = Method {
    name: "mlr",
    title: "Multiple linear regression",
    about: "Plain least squares on every channel: best with a few chosen wavelengths.",
    formula: Some(typeset!(
        r"$$\hat{y} = b_0 + \sum_j b_j\,x_j$$
        The coefficients $b$ of the wavelengths $j$ make the sum of the squared errors least."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Regression>> {
    Ok(Box::new(Mlr))
}

struct Mlr;

/// With very many channels, up to this many folds are quicker to fit afresh than to read off one fit.
const MOST_PLAIN_FOLDS: usize = 20;

/// Where folds can't be read off, time grows as a high power of the spectra's number.
const MOST_FRESH_FOLDS: usize = 1000;

/// A fit whose rows leave less than this share of some direction to the others has lost that direction.
const LEAST_LEFT: f64 = 1e-6;

fn reads_off(rows: usize, channels: usize, folds: usize) -> bool {
    let most_plain = if channels > linalg::LARGE_SYSTEM {
        MOST_PLAIN_FOLDS
    } else {
        1
    };
    folds > most_plain && rows > channels + 1
}

/// The fit to some rows, from which that without a few of them follows.
struct Whole {
    /// Ascending.
    rows: Vec<usize>,
    /// A column for each row. The products of these are the hat matrix.
    coordinates: Matrix,
    residuals: Vec<f64>,
}

impl Whole {
    fn new(data: &Training, rows: Vec<usize>) -> Self {
        let Centred { x, mut y, .. } = data.select(&rows).centred();
        let floor = linalg::RANK_CUTOFF * linalg::sum_of_squares(&x).sqrt();
        let (mut basis, _) = Basis::factor(&x.transpose(), floor);
        basis.extend(vec![1.0; rows.len()], 0.0);
        basis.remove_from(&mut y);
        Self {
            coordinates: basis.matrix(rows.len()).transpose(),
            residuals: y,
            rows,
        }
    }

    /// The residuals of a fold that omits just what it predicts, unless it loses a direction.
    fn held_out(&self, fold: &Fold) -> Option<Vec<f64>> {
        let place = |row| self.rows.binary_search(row).ok();
        let places: Vec<usize> = fold.predicted.iter().map(place).collect::<Option<_>>()?;
        let is_plain = fold
            .omitted
            .iter()
            .filter_map(place)
            .eq(places.iter().copied());
        let own = is_plain.then(|| linalg::select_columns(&self.coordinates, &places))?;
        let solve = |share: Matrix, values: &[f64]| {
            let left = Cholesky::new(&(Matrix::identity(share.nrows(), share.nrows()) - share))?;
            (linalg::sum_of_squares(&left.lower) * LEAST_LEFT < 1.0).then(|| left.solve(values))
        };
        // They are (I − H)⁻¹ times the residuals, for which the smaller of two systems is solved.
        let mut residuals = pick(&self.residuals, &places);
        if own.ncols() <= own.nrows() {
            return solve(linalg::gram(&own), &residuals);
        }
        let change = solve(linalg::scatter(&own), &linalg::combine(&own, &residuals))?;
        for (residual, row) in residuals.iter_mut().zip(linalg::columns(&own)) {
            *residual += dot(row, &change);
        }
        Some(residuals)
    }
}

impl Regression for Mlr {
    fn candidates(&self) -> Vec<Spec> {
        vec![Spec::named(METHOD.name)]
    }

    fn rule(&self) -> Rule {
        Rule::Fixed(0)
    }

    fn cost(&self, load: Load) -> f64 {
        let [n, p, folds, _] = load.sizes();
        if reads_off(load.rows, load.channels, load.folds) {
            // One task, since the one fit is nearly all the work.
            return folds * p;
        }
        let size = n.min(p);
        let is_large = size > linalg::LARGE_SYSTEM as f64;
        folds * size * (n * p + size * size) * if is_large { 1.0 } else { 8.0 * VECTOR_SLOWDOWN }
    }

    fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        let rows = Fold::ever_learned(folds, data.rows());
        let whole = reads_off(rows.len(), data.spectra.channels(), folds.len())
            .then(|| Whole::new(data, rows));
        if whole.is_none() {
            let what = "folds for mlr with more wavelengths than spectra";
            let remedy = "Use ten folds, or select wavelengths first.";
            // A calibration adds a fit to all the rows.
            Error::unless_within(what, MOST_FRESH_FOLDS, folds.len() - 1, remedy)?;
        }
        let data = data.clone();
        Ok(fold_by_fold(move |fold| {
            if let Some(residuals) = whole.as_ref().and_then(|whole| whole.held_out(fold)) {
                let predictions = fold
                    .predicted
                    .iter()
                    .zip(residuals)
                    .map(|(&row, residual)| data.y[row] - residual);
                return Ok(Matrix::from_iterator(fold.predicted.len(), 1, predictions));
            }
            let training = data.select(&fold.training(data.rows())).centred();
            let coefficients = linalg::least_squares(&training.x, &training.y);
            let intercept = training.y_mean - dot(&coefficients, &training.x_mean);
            let predictions = fold
                .predicted
                .iter()
                .map(|&row| intercept + dot(&coefficients, data.spectra.row(row)));
            Ok(Matrix::from_iterator(fold.predicted.len(), 1, predictions))
        }))
    }

    fn fit(&self, data: &Training, _: usize) -> Result<Fit> {
        let centred = data.centred();
        let coefficients = linalg::least_squares(&centred.x, &centred.y);
        let intercept = centred.y_mean - dot(&coefficients, &centred.x_mean);
        let predictor = Predictor::Linear {
            coefficients,
            intercept,
        };
        Ok(pls::watching(data, predictor))
    }

    fn subspace(&self, data: &Training, _: usize) -> Result<Subspace> {
        Ok(pls::watched(data))
    }
}
