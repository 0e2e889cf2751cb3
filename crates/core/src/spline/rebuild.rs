//! A spectrum as a weighted sum of splines along its axis.

use super::{FEWEST, Heights, MOST, Splines, roughness};
use crate::data::{pick, spread};
use crate::linalg::{Cholesky, Matrix, column, column_mut, combine};
use crate::{Axis, Error, Result, Spectra, stats};

/// The size of the basis is judged on this many spectra at most.
const JUDGING_SPECTRA: usize = 100;

/// A basis is large enough once only this share of the fall in the rebuilding error is still to come.
const STILL_TO_FALL: f64 = 0.02;

/// A penalty that carries the splines smoothly across a gap, where no channel holds them.
const BRIDGING: f64 = 1e-3;

/// The same where there is no gap, but an uneven axis may still leave a spline short of channels.
const STEADYING: f64 = 1e-10;

/// The least-squares fit of a basis B to any spectrum on one axis.
pub(crate) struct Rebuilder {
    /// The rows of B: one for each channel.
    heights: Vec<Heights>,
    /// (BᵀB)⁻¹
    inverse: Matrix,
}

impl Rebuilder {
    pub fn new(axis: &Axis, count: usize) -> Result<Self> {
        Error::unless_enough(
            &format!("wavelengths for a basis of {count} splines"),
            count,
            axis.channels(),
        )?;
        let splines = Splines {
            low: axis.first(),
            high: axis.last(),
            count,
        };
        let heights: Vec<Heights> = axis.positions().iter().map(|&at| splines.at(at)).collect();
        let mut normal = roughness(count)
            * if axis.segments().count() > 1 {
                BRIDGING
            } else {
                STEADYING
            };
        for row in &heights {
            row.nonzero()
                .for_each(|(spline, value)| row.add_to(column_mut(&mut normal, spline), value));
        }
        let factored = Cholesky::new(&normal).ok_or_else(|| {
            Error::Data(format!(
                "The wavelengths are too uneven for {count} splines. Use fewer, or resample."
            ))
        })?;
        Ok(Self {
            heights,
            inverse: factored.inverse_at(&Vec::from_iter(0..count)),
        })
    }

    /// Each spline times its weight in the spectrum. They add up to the rebuilt curve.
    pub fn terms(&self, spectrum: &[f64]) -> Vec<Vec<f64>> {
        let term = |(spline, weight): (usize, f64)| {
            Vec::from_iter(self.heights.iter().map(|row| weight * row.of(spline)))
        };
        let weights = self.weights(spectrum).into_iter();
        weights.enumerate().map(term).collect()
    }

    pub fn weights(&self, spectrum: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.inverse.nrows()];
        self.heights
            .iter()
            .zip(spectrum)
            .for_each(|(row, &value)| row.add_to(&mut sums, value));
        combine(&self.inverse, &sums)
    }

    pub fn rebuilt(&self, spectrum: &[f64]) -> Vec<f64> {
        self.curve(&self.weights(spectrum))
    }

    /// The coefficients on the channels that predict as these do on the weights.
    pub fn on_channels(&self, coefficients: &[f64]) -> Vec<f64> {
        self.curve(&combine(&self.inverse, coefficients))
    }

    fn curve(&self, weights: &[f64]) -> Vec<f64> {
        self.heights
            .iter()
            .map(|row| row.weighted(weights))
            .collect()
    }

    /// The RMSE of rebuilding each channel from all the others.
    fn held_out_error(&self, spectra: &Spectra) -> f64 {
        let leverage = |row: &Heights| -> f64 {
            row.nonzero()
                .map(|(spline, value)| value * row.weighted(column(&self.inverse, spline)))
                .sum()
        };
        let leverages: Vec<f64> = self.heights.iter().map(leverage).collect();
        let squares = |spectrum: &[f64]| -> f64 {
            let residuals = spectrum
                .iter()
                .zip(self.rebuilt(spectrum))
                .map(|(value, rebuilt)| value - rebuilt);
            residuals
                .zip(&leverages)
                .map(|(residual, leverage)| (residual / (1.0 - leverage)).powi(2))
                .sum()
        };
        (spectra.iter().map(squares).sum::<f64>() / spectra.matrix().len() as f64).sqrt()
    }
}

/// Some rows' leave-one-channel-out RMSE for a ladder of basis sizes, smallest first, and for `also`.
pub(crate) fn rebuilding_errors(
    spectra: &Spectra,
    rows: &[usize],
    also: Option<usize>,
) -> Result<Vec<(usize, f64)>> {
    let spectra = spectra.select_rows(&pick(rows, &spread(rows.len(), JUDGING_SPECTRA)));
    let most = (spectra.channels() / 2).clamp(FEWEST, MOST);
    let ladder = std::iter::successors(Some(FEWEST), |count| Some(count + 2 * (1 + count / 20)));
    let counts: std::collections::BTreeSet<usize> = ladder
        .take_while(|&count| count <= most)
        .chain(also)
        .collect();
    let error = |count| {
        Ok((
            count,
            Rebuilder::new(spectra.axis(), count)?.held_out_error(&spectra),
        ))
    };
    counts.into_iter().map(error).collect()
}

/// The smallest basis past which the rebuilding error hardly falls.
pub(crate) fn enough_splines(errors: &[(usize, f64)]) -> usize {
    let (lowest, _) = stats::extent(&Vec::from_iter(errors.iter().map(|&(_, error)| error)));
    let good = lowest + STILL_TO_FALL * (errors[0].1 - lowest);
    errors
        .iter()
        .find(|&&(_, error)| error <= good)
        .map_or(FEWEST, |&(count, _)| count)
}
