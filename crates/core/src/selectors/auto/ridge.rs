use super::tuned::leave_one_out;
use crate::data::{Centred, pick};
use crate::linalg::{self, Cholesky, Matrix, add_scaled, column, dot};
use crate::stats;

/// An exchange must explain this share of y's sum of squares, so that rounding can't make it cycle.
const LEAST_GAIN: f64 = 1e-8;

/// A bound on the exchanges at each size, well above what they take to settle.
const MOST_EXCHANGES: usize = 100;

/// A set that no single exchange improves.
pub(super) struct Step {
    pub set: Vec<usize>,
    /// How much of y's sum of squares it takes away, net of the penalty.
    pub explained: f64,
    /// Its leave-one-out RMSECV.
    pub error: f64,
}

/// A set of channels, scored by the sum of squared residuals plus the penalty.
pub(super) struct Ridge<'a> {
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

impl Solution {
    /// The sum of squares of the part of a member that the other members leave.
    fn unique(&self, place: usize) -> f64 {
        linalg::norm(column(&self.whitening, place)).powi(-2)
    }

    /// How much worse the score would be without a member.
    fn loss(&self, place: usize) -> f64 {
        self.coefficients[place].powi(2) * self.unique(place)
    }
}

impl<'a> Ridge<'a> {
    pub fn new(data: &'a Centred, penalty: f64) -> Self {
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

    pub fn size(&self) -> usize {
        self.set.len()
    }

    pub fn restart(&mut self, channels: &[usize]) {
        (self.set, self.products) = Default::default();
        channels.iter().for_each(|&channel| self.add(channel));
    }

    /// Adds the best channel, if any has something to add.
    pub fn grow(&mut self) -> Option<&mut Self> {
        let gains = self
            .solve()?
            .left
            .into_iter()
            .map(|(squares, product)| product * product / squares);
        self.add(self.best_newcomer(gains, 0.0)?.0);
        Some(self)
    }

    /// Drops the channel that is least missed.
    pub fn shrink(&mut self) {
        let losses =
            |solution: Solution| Vec::from_iter((0..self.size()).map(|place| solution.loss(place)));
        let losses = self.solve().map(losses).unwrap_or_default();
        self.remove(stats::lowest(&losses).unwrap_or(0));
    }

    /// Exchanges channels while that helps.
    pub fn settle(&mut self) -> Option<Step> {
        let mut solution = self.solve()?;
        for _ in 0..MOST_EXCHANGES {
            let Some((place, channel)) = self.best_exchange(&solution) else {
                break;
            };
            self.remove(place);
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
        Some(Step {
            set: self.set.clone(),
            explained: dot(&solution.coefficients, &pick(&self.covariance, &self.set)),
            error: leave_one_out(&residuals, &leverages),
        })
    }

    fn remove(&mut self, place: usize) {
        self.set.remove(place);
        self.products.remove(place);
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
        let whitening = Cholesky::new(&own)?.lower;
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
            let unique = solution.unique(place);
            let coefficient = solution.coefficients[place];
            let loss = solution.loss(place);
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
