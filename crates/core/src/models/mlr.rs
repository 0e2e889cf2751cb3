use super::{Load, Regression, Rule, Trials, VECTOR_SLOWDOWN, fold_by_fold, pls};
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, dot};
use crate::method::{Method, Settings, typeset};
use crate::model::{Fit, Predictor, Subspace};
use crate::{Result, Spec};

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

impl Regression for Mlr {
    fn candidates(&self) -> Vec<Spec> {
        vec![Spec::named(METHOD.name)]
    }

    fn rule(&self) -> Rule {
        Rule::Fixed(0)
    }

    fn cost(&self, load: Load) -> f64 {
        let [n, p, folds, _] = load.sizes();
        let size = n.min(p);
        let is_large = size > linalg::LARGE_SYSTEM as f64;
        folds * size * (n * p + size * size) * if is_large { 1.0 } else { 8.0 * VECTOR_SLOWDOWN }
    }

    fn trials(&self, data: &Training, _: &[Fold]) -> Result<Trials> {
        let data = data.clone();
        Ok(fold_by_fold(move |fold| {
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
