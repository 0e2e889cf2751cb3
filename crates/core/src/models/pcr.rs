use super::complexity::{COMPONENTS, Components, MAX, PICK};
use super::products::{ChannelFold, Path, SampleFold, Scatters, Shifted, turning};
use super::{Load, Regression, Rule, Trials, VECTOR_SLOWDOWN, fold_by_fold};
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, Symmetric, combine, dot};
use crate::method::{Method, Settings, typeset};
use crate::model::Fit;
use crate::{Result, Spec};

pub const METHOD: Method = Method {
    name: "pcr",
    title: "Principal component regression",
    about: "Regresses the property on the largest variations in the spectra, whether or not they go with it.",
    formula: Some(typeset!(
        r"$$b = V\,(T^\top T)^{-1}\,T^\top y$$
        $V$ holds the principal axes of the centred spectra, $T$ their scores, and $y$ the
        reference values."
    )),
    params: &[MAX, PICK, COMPONENTS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Regression>> {
    Ok(Box::new(Pcr(Components::new(settings)?)))
}

struct Pcr(Components);

impl Pcr {
    /// Through the smaller matrix of squares, and through a scatter matrix turned tridiagonal.
    fn costs(&self, load: Load) -> [f64; 2] {
        let [n, p, folds, omitted] = load.sizes();
        let (size, steps) = (n.min(p), 2.0 * self.0.max as f64 + 10.0);
        let search = |length: f64, products: f64| {
            VECTOR_SLOWDOWN * steps * (products + folds * steps * (4.0 * length + 20.0 * steps))
        };
        [
            n * p * size + search(size, 2.0 * folds * size * size),
            3.0 * n * p * p + turning(p) + search(p, 4.0 * omitted * p),
        ]
    }
}

impl Regression for Pcr {
    fn candidates(&self) -> Vec<Spec> {
        self.0.candidates(&Spec::named(METHOD.name))
    }

    fn rule(&self) -> Rule {
        self.0.rule
    }

    fn cost(&self, load: Load) -> f64 {
        let [plain, turned] = self.costs(load);
        plain.min(turned)
    }

    fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        let (max, [plain, turned]) = (self.0.max, self.costs(Load::of(data, folds)));
        let scatters = if turned < plain {
            Scatters::turned(data)?
        } else if data.rows() > data.spectra.channels() {
            Scatters::new(data, folds)
        } else {
            let (gram, y) = (linalg::gram(&data.centred().x), data.y.clone());
            let gram = Symmetric::of(&gram);
            let run = move |fold: &Fold| Ok(through_gram(&gram, &y, fold, max));
            return Ok(fold_by_fold(run));
        };
        let run = move |fold: &Fold| Ok(through_scatter(&scatters.of(fold), max));
        Ok(fold_by_fold(run))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        let shifted = Shifted::new(data);
        let axes = linalg::principal_axes(shifted.x(), candidate + 1);
        let slopes = linalg::least_squares(&shifted.x().scores(&axes).transpose(), &shifted.y);
        Ok(Fit::linear(
            data.spectra.less(&shifted.x_mean),
            shifted.y_mean,
            combine(&axes, &slopes),
            &axes,
        ))
    }
}

fn through_gram(gram: &Symmetric, y: &[f64], fold: &Fold, max: usize) -> Matrix {
    let view = SampleFold::new(y, fold);
    let times = |v: &[f64]| {
        let mut v = v.to_vec();
        view.centre(&mut v);
        let mut product = gram.times(&v);
        let predicted = view.centre(&mut product);
        (product, predicted)
    };
    let (variances, scores) = linalg::leading_eigen(
        y.len(),
        max.min(view.training_rows - 1),
        gram.trace(),
        |v| times(v).0,
    );
    let mut path = Path::new(fold, view.y_mean, max);
    // Each score's product also holds a trace of the larger components, magnified by their variance.
    let mut earlier: Vec<(&[f64], Vec<f64>)> = Vec::new();
    for (score, variance) in linalg::columns(&scores).zip(variances) {
        let (product, mut predicted) = times(score);
        for (other, other_predicted) in &earlier {
            linalg::add_scaled(&mut predicted, -dot(other, &product), other_predicted);
        }
        linalg::scale(&mut predicted, 1.0 / variance);
        path.add(dot(score, &view.y), &predicted);
        earlier.push((score, predicted));
    }
    path.finish()
}

fn through_scatter(fold: &ChannelFold, max: usize) -> Matrix {
    let (variances, axes) = linalg::leading_eigen(
        fold.moments.covariance.len(),
        max.min(fold.moments.training_rows - 1),
        fold.sizes.0,
        |v| fold.times(v),
    );
    let slope = |(axis, variance)| dot(axis, &fold.moments.covariance) / variance;
    let slopes = Vec::from_iter(linalg::columns(&axes).zip(variances).map(slope));
    fold.trial(&axes, &slopes, max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::{Instrument, simulate};

    #[test]
    fn a_turned_scatter_predicts_the_same_on_tall_and_wide_data() {
        for shape in ["samples=90,channels=40", "samples=40,channels=90"] {
            let spec = format!("grain:{shape}").parse().unwrap();
            let data = simulate(&spec, Instrument::Primary).unwrap().data;
            let y = data.samples().property("protein").unwrap().iter();
            let data = Training::new(data.spectra().clone(), y.flatten().copied().collect());
            let gram = Symmetric::of(&linalg::gram(&data.centred().x));
            let turned = Scatters::turned(&data).unwrap();
            for fold in [&[0][..], &[7], &[3, 4, 30]].map(Fold::of) {
                let expected = through_gram(&gram, &data.y, &fold, 15);
                assert!((through_scatter(&turned.of(&fold), 15) - expected).amax() < 1e-6);
            }
        }
    }
}
