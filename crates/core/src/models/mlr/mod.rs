mod whole;

use self::whole::{Whole, is_tall};
use super::{Load, Regression, Rule, Trials, VECTOR_SLOWDOWN, fold_by_fold, pls};
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, dot};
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

/// Folds of wide data can't always be read off, and time then grows as a high power of their number.
const MOST_FRESH_FOLDS: usize = 1000;

fn has_many_folds(channels: usize, folds: usize) -> bool {
    let is_large = channels > linalg::LARGE_SYSTEM;
    folds > if is_large { MOST_PLAIN_FOLDS } else { 1 }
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
        if is_tall(load.rows, load.channels) && has_many_folds(load.channels, load.folds) {
            // One task, since the one fit is nearly all the work.
            return folds * p;
        }
        let size = n.min(p);
        let is_large = size > linalg::LARGE_SYSTEM as f64;
        folds * size * (n * p + size * size) * if is_large { 1.0 } else { 8.0 * VECTOR_SLOWDOWN }
    }

    fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        let rows = Fold::ever_learned(folds, data.rows());
        let channels = data.spectra.channels();
        if !is_tall(rows.len(), channels) {
            let what = "folds for mlr with more wavelengths than spectra";
            let remedy = "Use ten folds, or select wavelengths first.";
            // A calibration adds a fit to all the rows.
            Error::unless_within(what, MOST_FRESH_FOLDS, folds.len() - 1, remedy)?;
        }
        let whole = has_many_folds(channels, folds.len()).then(|| Whole::new(data, rows));
        let (data, whole) = (data.clone(), whole.flatten());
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
