//! From values to pixels and back, and the choice of the range to show.

use super::plot::Dimension;

/// Values past this size are holes, so that no difference or ratio overflows.
pub const LARGEST: f64 = 1e150;
/// A range narrower than this share of its values is rounding error.
const NARROWEST: f64 = 1e-11;

/// The least and the greatest of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub const EMPTY: Self = Self {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
    };

    pub fn between(a: f64, b: f64) -> Self {
        Self {
            low: a.min(b),
            high: a.max(b),
        }
    }

    /// Takes in those of the values that an axis can show.
    pub fn take(&mut self, values: &[f64], log: bool) {
        let least = if log { 1.0 / LARGEST } else { -LARGEST };
        for &value in values {
            if value < self.low && value > least && value < LARGEST {
                self.low = value;
            }
            if value > self.high && value > least && value < LARGEST {
                self.high = value;
            }
        }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: f64) -> bool {
        value >= self.low && value <= self.high
    }

    pub fn share_of(self, whole: Self) -> f64 {
        (self.high - self.low) / (whole.high - whole.low)
    }

    /// Whether an axis could tell the ends apart.
    pub fn is_wide(self) -> bool {
        let size = self.low.abs().max(self.high.abs());
        self.high - self.low > (NARROWEST * size).max(1.0 / LARGEST)
    }

    /// The range that an axis shows for these data, with a share of it as a margin at each end.
    pub fn framed(mut self, dimension: &Dimension, mut margin: f64) -> Self {
        let log = dimension.log;
        if let Some((from, to)) = dimension.fixed {
            (self, margin) = (Self::EMPTY, 0.0);
            self.take(&[from, to], log);
        }
        self.take(&dimension.included, log);
        if self.is_empty() {
            return if log {
                Self::between(1.0, 10.0)
            } else {
                Self::between(0.0, 1.0)
            };
        }
        let (below, above) = if log {
            let factor = if self.is_wide() {
                (self.high / self.low).powf(margin).min(10.0)
            } else {
                3.0
            };
            (self.low / factor, self.high * factor)
        } else {
            let pad = if self.is_wide() {
                (self.high - self.low) * margin
            } else if dimension.integer || self.low.abs() < 1e12 / LARGEST {
                (self.low.abs() * 1e-6).max(1.0)
            } else {
                self.low.abs() / 10.0
            };
            (self.low - pad, self.high + pad)
        };
        // An axis that is asked to include zero starts exactly there.
        let is_anchor = |end: f64| self.is_wide() && dimension.included.contains(&end);
        Self {
            low: if is_anchor(self.low) { self.low } else { below },
            high: if is_anchor(self.high) {
                self.high
            } else {
                above
            },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub extent: Extent,
    log: bool,
    origin: f64,
    start: f64,
    slope: f64,
}

impl Scale {
    /// `start` and `end` are the pixels of the extent's low and high end.
    pub fn new(extent: Extent, log: bool, start: f64, end: f64) -> Self {
        let (origin, far) = (warp(extent.low, log), warp(extent.high, log));
        Self {
            extent,
            log,
            origin,
            start,
            slope: (end - start) / (far - origin),
        }
    }

    /// Not finite for a value that the axis can't show.
    pub fn pixel(&self, value: f64) -> f64 {
        self.start + (warp(value, self.log) - self.origin) * self.slope
    }

    pub fn value(&self, pixel: f64) -> f64 {
        let warped = self.origin + (pixel - self.start) / self.slope;
        if self.log { warped.exp() } else { warped }
    }
}

fn warp(value: f64, log: bool) -> f64 {
    if log { value.ln() } else { value }
}
