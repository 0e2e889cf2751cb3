//! The judge of the selectors that fit least squares and score it on a validation set.

use super::projections::Projections;
use super::{Input, ranking};
use crate::data::{Centred, pick};
use crate::linalg::{self, Cholesky, Matrix, Vector, add_scaled, column, norm};
use crate::{Error, Result};

/// The table of this many channels' cross-products takes 128 MB.
const MOST_CHANNELS: usize = 4000;

/// Without a validation set, one training sample in this many is held out.
const HELD_OUT_ONE_IN: usize = 4;

/// Cross-products keep only half the digits. A fit whose weakest direction has less than this share
/// of the strongest one's sum of squares is made from the spectra themselves.
const WELL_CONDITIONED: f64 = 1e-11;

pub(super) struct Holdout {
    data: Centred,
    /// A column for each channel: its products with every channel, its product with y, then its
    /// centred value in each validation row.
    products: Matrix,
    /// The validation rows' reference values, less the calibration's mean.
    targets: Vec<f64>,
}

impl Holdout {
    pub fn new(input: &Input) -> Result<Self> {
        let remedy = "Thin them with a resample step, or put another selector first.";
        Error::unless_within(
            "wavelengths for this selector",
            MOST_CHANNELS,
            input.channels(),
            remedy,
        )?;
        let (data, validation) = match &input.validation {
            Some(validation) => (input.training.centred(), validation.clone()),
            None => {
                // Not the first part, which holds the lowest reference value.
                let (all, fold) = (
                    &input.training,
                    input.folds(HELD_OUT_ONE_IN).each().remove(1),
                );
                (
                    all.select(&fold.training(all.rows())).centred(),
                    all.select(&fold.predicted),
                )
            }
        };
        let (scatter, covariance) = (linalg::scatter(&data.x), linalg::combine(&data.x, &data.y));
        let held = linalg::centred(validation.spectra.matrix(), &data.x_mean).transpose();
        let stacked = |i: usize| [column(&scatter, i), &[covariance[i]], column(&held, i)].concat();
        Ok(Self {
            products: linalg::from_columns(
                input.channels() + 1 + held.nrows(),
                (0..input.channels()).map(stacked),
            ),
            targets: validation.y.iter().map(|y| y - data.y_mean).collect(),
            data,
        })
    }

    pub fn channels(&self) -> usize {
        self.products.ncols()
    }

    pub fn validation_rows(&self) -> usize {
        self.targets.len()
    }

    /// The most channels that leave a fit one degree of freedom.
    pub fn capacity(&self) -> usize {
        self.data.y.len().saturating_sub(2).max(1)
    }

    /// The sums of the products of a centred channel with each channel.
    pub fn products_with(&self, channel: usize) -> &[f64] {
        &column(&self.products, channel)[..self.channels()]
    }

    /// The square root of a centred channel's sum of squares.
    pub fn length(&self, channel: usize) -> f64 {
        self.products[(channel, channel)].sqrt()
    }

    /// The RMSEV of a fit on the first channel, on the first two, and so on.
    pub fn growing(&self, ranked: &[usize]) -> Vec<f64> {
        let products = self.among(ranked, self.validation_rows());
        let (mut projections, mut residuals) = (Projections::new(&products), self.targets.clone());
        let add = |place: usize| Self::score(&mut residuals, projections.take(place));
        (0..ranked.len()).map(add).collect()
    }

    /// From `start`, up to `most` channels that are each the least like those before it, and the
    /// RMSEV as each joins the fit.
    pub fn successive(&self, start: usize, most: usize) -> (Vec<usize>, Vec<f64>) {
        let (mut projections, mut residuals) =
            (Projections::new(&self.products), self.targets.clone());
        let (mut chain, mut errors, mut next) = (Vec::new(), Vec::new(), Some(start));
        while let Some(channel) = next.filter(|_| chain.len() < most) {
            chain.push(channel);
            errors.push(Self::score(&mut residuals, projections.take(channel)));
            next = projections.farthest();
        }
        (chain, errors)
    }

    /// The channels by |coefficient| × standard deviation in a fit on them all, largest first.
    pub fn ranked(&self, channels: &[usize]) -> Vec<usize> {
        let from_spectra = || {
            let kept = linalg::columns(&self.data.x).map(|spectrum| pick(spectrum, channels));
            linalg::least_squares(&linalg::from_columns(channels.len(), kept), &self.data.y)
        };
        let coefficients = (channels.len().min(self.data.y.len()) <= linalg::LARGE_SYSTEM)
            .then(|| self.coefficients_from_products(channels))
            .flatten()
            .unwrap_or_else(from_spectra);
        let relevance = |(&channel, coefficient): (&usize, f64)| coefficient * self.length(channel);
        let relevances: Vec<f64> = channels.iter().zip(coefficients).map(relevance).collect();
        pick(channels, &ranking(&relevances))
    }

    /// Adds a column of the factor, if there is one, to a fit, and gives its RMSEV.
    fn score(residuals: &mut [f64], column: Option<&[f64]>) -> f64 {
        if let Some(column) = column {
            let (above, scores) = column.split_at(column.len() - residuals.len());
            add_scaled(residuals, -above[above.len() - 1], scores);
        }
        norm(residuals) / (residuals.len() as f64).sqrt()
    }

    /// The shortest least-squares solution, if the cross-products are precise enough to give it.
    fn coefficients_from_products(&self, channels: &[usize]) -> Option<Vec<f64>> {
        let products = self.among(channels, 0);
        let mut projections = Projections::new(&products);
        let mut strongest = 0.0;
        while let Some(place) = projections
            .farthest()
            .filter(|_| projections.taken.len() + 1 < self.data.y.len())
        {
            let strength = projections.take(place)?[place].powi(2);
            strongest = strength.max(strongest);
            if strength < WELL_CONDITIONED * strongest {
                return None;
            }
        }
        // With XᵀX = L·Lᵀ and Xᵀy = L·z, the solution is L·(LᵀL)⁻¹·z.
        let factor = projections.into_factor();
        let z: Vector = factor.row(channels.len()).transpose();
        let lower = factor.remove_row(channels.len());
        let mix = Cholesky::new(&linalg::gram(&lower))?.solve(z.as_slice());
        Some(linalg::combine(&lower, &mix))
    }

    /// The products of these channels alone, with that many of the validation rows.
    fn among(&self, channels: &[usize], validation_rows: usize) -> Matrix {
        let carried = self.channels()..=self.channels() + validation_rows;
        let rows: Vec<usize> = channels.iter().copied().chain(carried).collect();
        linalg::from_columns(
            rows.len(),
            channels
                .iter()
                .map(|&i| pick(column(&self.products, i), &rows)),
        )
    }
}
