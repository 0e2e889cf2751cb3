//! The best few channels for a ridge regression, found by adding and exchanging them.
//!
//! Plain forward selection chases noise: it finds pairs of channels whose small difference happens
//! to fit. Such a pair needs huge coefficients, and the ridge penalty rules those out.

use super::{Curve, Input, Selector, Trace};
use crate::data::{Centred, pick};
use crate::linalg::{self, Matrix, add_scaled, column, dot};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress, stats};

pub const METHOD: Method = Method {
    name: "auto",
    title: "Automatic",
    about: "Finds a few wavelengths that together predict nearly as well as the whole spectrum.",
    params: &[Param {
        name: "max",
        label: "Most wavelengths",
        kind: Kind::Count { min: 1, max: 100 },
        default: Some("20"),
        about: "No more than this many are kept.",
    }],
};

/// A few channels need larger coefficients than many, so they get this share of the penalty that
/// suits the whole spectrum.
const PENALTY_SHARE: f64 = 0.5;

/// The penalty is tuned on this many principal components.
const TUNING_COMPONENTS: usize = 100;

/// An exchange must explain this share of y's sum of squares, so that rounding can't make it cycle.
const LEAST_GAIN: f64 = 1e-8;

/// A bound on the exchanges at each size, well above what they take to settle.
const MOST_EXCHANGES: usize = 100;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Auto {
        max: settings.get("max")?,
    }))
}

struct Auto {
    max: usize,
}

impl Selector for Auto {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let data = input.training.centred();
        let samples = input.training.replicates.samples().len();
        let mut ridge = Ridge::new(&data, PENALTY_SHARE * best_penalty(&data, samples));
        let most = self.max.min(input.channels()).min(samples / 2);
        let grown = progress::each(0..most, |_| {
            ridge.grow().map(|error| (error, ridge.set.clone()))
        });
        let (errors, mut sets): (Vec<f64>, Vec<Vec<usize>>) = grown.map_while(|step| step).unzip();
        if sets.is_empty() {
            return Ok((vec![0], Trace::default()));
        }
        let curve = Curve::new("Wavelengths", "Leave-one-out RMSECV", errors);
        Ok((sets.swap_remove(curve.chosen), curve.into()))
    }
}

/// The ridge penalty with the lowest leave-one-out error on the whole spectrum.
fn best_penalty(data: &Centred, samples: usize) -> f64 {
    // Directions beyond the samples' number would only tell replicates apart.
    let axes = linalg::principal_axes(&data.x, TUNING_COMPONENTS.min(samples - 1));
    let scores = linalg::tr_mul(&data.x, &axes);
    let error = |penalty: f64| {
        let (mut residuals, mut leverages) = (data.y.clone(), vec![0.0; data.y.len()]);
        for score in linalg::columns(&scores) {
            let weight = 1.0 / (dot(score, score) + penalty);
            add_scaled(&mut residuals, -weight * dot(score, &data.y), score);
            leverages
                .iter_mut()
                .zip(score)
                .for_each(|(leverage, t)| *leverage += weight * t * t);
        }
        leave_one_out(&residuals, &leverages)
    };
    let size = linalg::sum_of_squares(&data.x);
    let penalties: Vec<f64> = (0..=48)
        .map(|step| size * 10f64.powf(-f64::from(step) / 4.0))
        .collect();
    let errors: Vec<f64> = penalties.iter().copied().map(error).collect();
    penalties[stats::lowest(&errors).unwrap_or(0)]
}

/// The RMSECV of a linear fit, from its residuals and its leverages about the mean.
fn leave_one_out(residuals: &[f64], leverages: &[f64]) -> f64 {
    let rows = residuals.len() as f64;
    let each = residuals.iter().zip(leverages);
    let squares =
        each.map(|(residual, leverage)| (residual / (1.0 - 1.0 / rows - leverage)).powi(2));
    (squares.sum::<f64>() / rows).sqrt()
}

/// A set of channels, scored by the sum of squared residuals plus the penalty.
struct Ridge<'a> {
    y: &'a [f64],
    /// Spectra × channels.
    x: Matrix,
    penalty: f64,
    covariance: Vec<f64>,
    /// The diagonal of XᵀX, plus the penalty.
    squares: Vec<f64>,
    set: Vec<usize>,
    /// The columns of XᵀX, plus the penalty, of the channels in the set.
    products: Vec<Vec<f64>>,
}

/// The fit on the set, and what it leaves of every channel.
struct Solution {
    /// L⁻¹, where L·Lᵀ holds the set's own products.
    whitening: Matrix,
    coefficients: Vec<f64>,
    /// Channels × set: each channel's regression on the set.
    mixes: Matrix,
    /// Of the part of each channel that the set leaves, the sum of squares and the product with y.
    left: Vec<(f64, f64)>,
}

impl<'a> Ridge<'a> {
    fn new(data: &'a Centred, penalty: f64) -> Self {
        let x = data.x.transpose();
        Self {
            y: &data.y,
            covariance: linalg::combine(&data.x, &data.y),
            squares: linalg::columns(&x)
                .map(|values| dot(values, values) + penalty)
                .collect(),
            set: Vec::new(),
            products: Vec::new(),
            x,
            penalty,
        }
    }

    /// Adds the best channel, then exchanges channels while that helps. Gives the set's RMSECV, or
    /// nothing if no channel has anything to add.
    fn grow(&mut self) -> Option<f64> {
        let gains = self
            .solve()?
            .left
            .into_iter()
            .map(|(squares, product)| product * product / squares);
        self.add(self.best_newcomer(gains, 0.0)?.0);
        let mut solution = self.solve()?;
        for _ in 0..MOST_EXCHANGES {
            let Some((place, channel)) = self.best_exchange(&solution) else {
                break;
            };
            self.set.remove(place);
            self.products.remove(place);
            self.add(channel);
            solution = self.solve()?;
        }
        let x = linalg::select_columns(&self.x, &self.set);
        let mut residuals = self.y.to_vec();
        add_scaled(
            &mut residuals,
            -1.0,
            &linalg::combine(&x, &solution.coefficients),
        );
        let whitened = linalg::mul_tr(&solution.whitening, &x);
        let leverages: Vec<f64> = linalg::columns(&whitened)
            .map(|row| dot(row, row))
            .collect();
        Some(leave_one_out(&residuals, &leverages))
    }

    fn add(&mut self, channel: usize) {
        let own = column(&self.x, channel);
        let mut products: Vec<f64> = linalg::columns(&self.x)
            .map(|other| dot(own, other))
            .collect();
        products[channel] += self.penalty;
        self.set.push(channel);
        self.products.push(products);
    }

    fn solve(&self) -> Option<Solution> {
        let size = self.set.len();
        let own = Matrix::from_fn(size, size, |i, j| self.products[j][self.set[i]]);
        let whitening = own
            .cholesky()?
            .unpack()
            .solve_lower_triangular(&Matrix::identity(size, size))?;
        let products = linalg::from_columns(self.squares.len(), self.products.iter());
        let coordinates = linalg::mul_tr(&whitening, &products);
        let fit = linalg::combine(&whitening, &pick(&self.covariance, &self.set));
        let left = |(channel, along): (usize, &[f64])| {
            (
                (self.squares[channel] - dot(along, along)).max(self.penalty),
                self.covariance[channel] - dot(along, &fit),
            )
        };
        Some(Solution {
            coefficients: linalg::columns(&whitening)
                .map(|column| dot(column, &fit))
                .collect(),
            mixes: linalg::tr_mul(&coordinates, &whitening),
            left: linalg::columns(&coordinates)
                .enumerate()
                .map(left)
                .collect(),
            whitening,
        })
    }

    /// The place in the set and the channel to put there that most improve the score, if any do.
    fn best_exchange(&self, solution: &Solution) -> Option<(usize, usize)> {
        let least = LEAST_GAIN * dot(self.y, self.y);
        let at = |place: usize| {
            // Dropping a channel gives back, to y and to every channel, what only it explained.
            let unique = linalg::norm(column(&solution.whitening, place)).powi(-2);
            let coefficient = solution.coefficients[place];
            let loss = coefficient * coefficient * unique;
            let gains = solution
                .left
                .iter()
                .zip(column(&solution.mixes, place))
                .map(|(&(squares, product), mix)| {
                    (product + mix * coefficient * unique).powi(2) / (squares + mix * mix * unique)
                        - loss
                });
            self.best_newcomer(gains, least)
                .map(|(channel, gain)| (gain, (place, channel)))
        };
        let best = (0..self.set.len())
            .filter_map(at)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, exchange)| exchange)
    }

    /// The channel outside the set with the greatest gain above `least`, and that gain.
    fn best_newcomer(
        &self,
        gains: impl Iterator<Item = f64>,
        mut least: f64,
    ) -> Option<(usize, f64)> {
        let mut best = None;
        for (channel, gain) in gains.enumerate() {
            if gain > least && !self.set.contains(&channel) {
                (best, least) = (Some((channel, gain)), gain);
            }
        }
        best
    }
}
