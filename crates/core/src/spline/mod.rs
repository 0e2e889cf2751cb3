//! Cubic B-splines on equally spaced knots.

mod rebuild;

pub(crate) use rebuild::{Rebuilder, enough_splines, rebuilding_errors};

use serde::{Deserialize, Serialize};

use crate::linalg::Matrix;
use crate::method::Kind;

/// One cubic piece takes four splines.
pub(crate) const FEWEST: usize = 4;
const MOST: usize = 100;

pub(crate) const BASIS_SIZES: Kind = Kind::Count {
    min: FEWEST,
    max: MOST,
};

/// `count` splines over a range of `count` − 3 intervals. Past its ends each goes on as a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splines {
    pub low: f64,
    pub high: f64,
    pub count: usize,
}

/// The splines' values at one place, where all but four neighbours are zero. They add up to 1.
#[derive(Clone, Copy, Debug)]
pub struct Heights {
    first: usize,
    values: [f64; 4],
}

impl Splines {
    /// Over a range with no width, every place counts as its one point.
    #[inline(always)]
    pub fn at(&self, x: f64) -> Heights {
        let intervals = self.count - 3;
        let place = if self.high > self.low {
            (x - self.low) / (self.high - self.low) * intervals as f64
        } else {
            0.0
        };
        let inside = place.clamp(0.0, intervals as f64);
        let first = (inside as usize).min(intervals - 1);
        let (t, beyond) = (inside - first as f64, place - inside);
        let s = 1.0 - t;
        let outer = |t: f64, beyond: f64| t * t * (t * (1.0 / 6.0) + beyond / 2.0);
        let inner = |t: f64, beyond: f64| {
            2.0 / 3.0 + t * t * (t / 2.0 - 1.0) + beyond * t * (1.5 * t - 2.0)
        };
        Heights {
            first,
            values: [
                outer(s, -beyond),
                inner(t, beyond),
                inner(s, -beyond),
                outer(t, beyond),
            ],
        }
    }
}

impl Heights {
    /// The height of the curve that gives each spline that weight.
    #[inline(always)]
    pub fn weighted(&self, weights: &[f64]) -> f64 {
        self.values
            .iter()
            .zip(&weights[self.first..self.first + 4])
            .map(|(value, weight)| value * weight)
            .sum()
    }

    /// The height of one spline.
    pub fn of(&self, spline: usize) -> f64 {
        self.values
            .get(spline.wrapping_sub(self.first))
            .copied()
            .unwrap_or(0.0)
    }

    /// Adds each spline's height, times `factor`, to its entry in `sums`.
    pub(crate) fn add_to(&self, sums: &mut [f64], factor: f64) {
        for (sum, value) in sums[self.first..self.first + 4].iter_mut().zip(self.values) {
            *sum += factor * value;
        }
    }

    fn nonzero(&self) -> impl Iterator<Item = (usize, f64)> {
        (self.first..).zip(self.values)
    }
}

/// D₂ᵀD₂, where D₂ takes the second differences of `count` weights.
pub(crate) fn roughness(count: usize) -> Matrix {
    let stencil = |row: usize, column: usize| {
        [1.0, -2.0, 1.0]
            .get(row.wrapping_sub(column))
            .copied()
            .unwrap_or(0.0)
    };
    crate::linalg::scatter(&Matrix::from_fn(count, count - 2, stencil))
}
