//! The additive form: each channel's values get a basis of their own. Z is never built whole.

use super::Grid;
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Matrix, Smoother, add_scaled, column, dot};
use crate::model::{Effect, Fit, Predictor, Subspace};
use crate::models::pls::{self, EXHAUSTED, Factors, Kernel};
use crate::models::products::Sizes;
use crate::models::{
    Load, Regression, Rule, Trials, VECTOR_SLOWDOWN, set_up_by_set_up, side_by_side,
};
use crate::spline::{Heights, Splines, roughness};
use crate::steps::FLAT;
use crate::{Error, Result, Spec, Spectra, progress, stats};

/// Time and memory grow with the square of the number of spectra.
const MOST_SPECTRA: usize = 2500;

#[derive(Clone)]
pub(super) struct Additive {
    pub grid: Grid,
    /// The splines in each channel's basis.
    pub count: usize,
}

impl Additive {
    fn bases(&self, spectra: &Spectra) -> Vec<Splines> {
        let mut bases = Vec::from_iter(spectra.row(0).iter().map(|&value| Splines {
            low: value,
            high: value,
            count: self.count,
        }));
        for spectrum in spectra.iter() {
            for (basis, &value) in bases.iter_mut().zip(spectrum) {
                (basis.low, basis.high) = (basis.low.min(value), basis.high.max(value));
            }
        }
        // Stretching a constant channel's rounding error over a whole basis would make it count.
        let size = bases.iter().fold(0.0, |size: f64, basis| {
            size.max(basis.low.abs()).max(basis.high.abs())
        });
        for basis in bases
            .iter_mut()
            .filter(|basis| basis.high - basis.low <= FLAT * size)
        {
            basis.high = basis.low;
        }
        bases
    }

    /// Z·M·Zᵀ for each penalty, with bases over the range of the `seen` rows.
    ///
    /// Along an eigenvector of D₂ᵀD₂, M is just a number. So one Gram matrix for each eigenvector
    /// serves every penalty.
    fn kernels(&self, spectra: &Spectra, seen: &[usize]) -> Vec<Matrix> {
        let (bases, rows) = (self.bases(&spectra.select_rows(seen)), spectra.rows());
        let modes = roughness(self.count).symmetric_eigen();
        let mut kernels = vec![Matrix::zeros(rows, rows); self.grid.penalties.len()];
        let mut along = Matrix::zeros(bases.len(), rows);
        for (mode, roughness) in linalg::columns(&modes.eigenvectors).zip(&modes.eigenvalues) {
            for (spectrum, out) in spectra
                .iter()
                .zip(along.as_mut_slice().chunks_exact_mut(bases.len()))
            {
                for (heights, out) in heights(&bases, spectrum).zip(out) {
                    *out = heights.weighted(mode);
                }
            }
            let mean = linalg::mean_column(&along);
            let gram = linalg::gram(&linalg::centred(&along, mean.as_slice()));
            for (kernel, penalty) in kernels.iter_mut().zip(&self.grid.penalties) {
                add_scaled(
                    kernel.as_mut_slice(),
                    1.0 / (1.0 + penalty * roughness),
                    gram.as_slice(),
                );
            }
        }
        kernels
    }
}

/// One row of Z, channel by channel.
fn heights<'a>(bases: &'a [Splines], spectrum: &'a [f64]) -> impl Iterator<Item = Heights> + 'a {
    bases
        .iter()
        .zip(spectrum)
        .map(|(basis, &value)| basis.at(value))
}

impl Regression for Additive {
    fn candidates(&self) -> Vec<Spec> {
        self.grid.candidates()
    }

    fn is_eligible(&self, candidate: usize) -> bool {
        self.grid.is_eligible(candidate)
    }

    fn rule(&self) -> Rule {
        self.grid.rule()
    }

    fn has_set_up(&self) -> bool {
        true
    }

    fn cost(&self, load: Load) -> f64 {
        let [n, p, folds, _] = load.sizes();
        let steps = self.grid.size() as f64 * folds;
        self.count as f64 * n * p * (n + 100.0)
            + 2.0 * steps * n * (n + VECTOR_SLOWDOWN * self.grid.max as f64)
    }

    fn trials(&self, data: &Training, _: &[Fold]) -> Result<Trials> {
        let remedy = "Use kernel-ridge or auto, or calibrate on a part of the samples.";
        Error::unless_within(
            "spectra for the additive form",
            MOST_SPECTRA,
            data.rows(),
            remedy,
        )?;
        let (this, rows, data) = (self.clone(), data.rows(), data.clone());
        let (max, rank) = (self.grid.max, data.spectra.channels() * (self.count - 1));
        let run = move |seen: &[usize], folds: &[Fold]| {
            let with_kernel = |matrix: Matrix| {
                let kernel = Kernel::suiting(Load::of(&data, folds), max, matrix, rank, &data.y);
                let run = |folds| kernel.trials(folds, max, &|_, _| ());
                folds.chunks(kernel.batch_size()).flat_map(run).collect()
            };
            let kernels = this.kernels(&data.spectra, seen).into_iter();
            Ok(side_by_side(progress::each(kernels, with_kernel).collect()))
        };
        Ok(set_up_by_set_up(rows, |fold| &fold.blind, run))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        let (penalty, components) = self.grid.at(candidate);
        let design = Design {
            spectra: &data.spectra,
            bases: self.bases(&data.spectra),
            count: self.count,
            smoother: Smoother::new(&vec![1.0; self.count], penalty),
        };
        let intercept = stats::mean(&data.y);
        let covariance = design.transposed_times(data.y.clone());
        let sizes = Sizes(
            data.spectra.matrix().len() as f64,
            stats::co_deviation(&data.y, &data.y),
        );
        let most = components.min(data.rows() - 1);
        let factors = Factors::new(covariance, most, sizes, EXHAUSTED)
            .complete(&|v| design.transposed_times(design.times(v)));
        let effects = design.effects(&factors.coefficients());
        let predictor = Predictor::Additive { effects, intercept };
        Ok(pls::watching(data, predictor))
    }

    fn subspace(&self, data: &Training, _: usize) -> Result<Subspace> {
        Ok(pls::watched(data))
    }
}

/// Z·Rᵀ, known only by its products.
struct Design<'a> {
    spectra: &'a Spectra,
    bases: Vec<Splines>,
    count: usize,
    smoother: Smoother,
}

impl Design<'_> {
    /// Rᵀ·v, with a column for each channel.
    fn weights(&self, v: &[f64]) -> Matrix {
        let mut weights = Matrix::from_column_slice(self.count, self.bases.len(), v);
        weights
            .as_mut_slice()
            .chunks_exact_mut(self.count)
            .for_each(|block| self.smoother.root_transposed(block));
        weights
    }

    fn times(&self, v: &[f64]) -> Vec<f64> {
        let weights = self.weights(v);
        let value = |spectrum| {
            heights(&self.bases, spectrum)
                .zip(linalg::columns(&weights))
                .map(|(heights, weights)| heights.weighted(weights))
                .sum()
        };
        self.spectra.iter().map(value).collect()
    }

    /// Zᵀ times the values, with a column for each channel.
    fn sums(&self, values: impl Iterator<Item = f64>) -> Matrix {
        let mut sums = Matrix::zeros(self.count, self.bases.len());
        for (spectrum, value) in self.spectra.iter().zip(values) {
            for (heights, block) in
                heights(&self.bases, spectrum).zip(sums.as_mut_slice().chunks_exact_mut(self.count))
            {
                heights.add_to(block, value);
            }
        }
        sums
    }

    /// Centring the values has the same result as centring Z.
    fn transposed_times(&self, values: Vec<f64>) -> Vec<f64> {
        let mean = stats::mean(&values);
        let mut product: Vec<f64> = self
            .sums(values.into_iter().map(|value| value - mean))
            .data
            .into();
        product
            .chunks_exact_mut(self.count)
            .for_each(|block| self.smoother.root(block));
        product
    }

    /// Each channel's curve, shifted to a mean of zero over the training spectra.
    fn effects(&self, coefficients: &[f64]) -> Vec<Effect> {
        let weights = self.weights(coefficients);
        let means = self.sums(std::iter::repeat(1.0 / self.spectra.rows() as f64));
        let effect = |(channel, &splines): (usize, &Splines)| {
            let weights = column(&weights, channel);
            let mean = dot(weights, column(&means, channel));
            Effect {
                splines,
                weights: weights.iter().map(|weight| weight - mean).collect(),
            }
        };
        self.bases.iter().enumerate().map(effect).collect()
    }
}
