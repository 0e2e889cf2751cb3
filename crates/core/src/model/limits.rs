use serde::{Deserialize, Serialize};

use super::Distance;
use crate::stats;

const COVERAGE: f64 = 0.95;

/// The share of good spectra that each outlier limit lets through.
const PASSING: f64 = 0.99;

/// From this many residuals up, their own 95th percentile is steadier than an assumed bell curve.
const ENOUGH_FOR_A_PERCENTILE: usize = 60;

/// What a model expects of a good spectrum, and how far off its value may be.
///
/// All of it comes from samples that were left out of the fit that judged them. A training
/// spectrum's own distances are too small, and limits set from them flag many good spectra.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub t2: f64,
    pub q: f64,
    /// Half the width of the 95 % interval, before leverage widens it.
    margin: f64,
    /// The number of calibration spectra.
    rows: usize,
}

impl Limits {
    /// From held-out residuals and the same spectra's held-out distances, for a model of `rows` spectra.
    pub(crate) fn new(residuals: &[f64], distances: &[Distance], rows: usize) -> Self {
        let unset = Self {
            t2: 0.0,
            q: 0.0,
            margin: 0.0,
            rows,
        };
        unset
            .with_distances(distances)
            .with_residuals(residuals, distances)
    }

    pub(crate) fn with_distances(self, distances: &[Distance]) -> Self {
        Self {
            t2: outlier_limit(distances.iter().map(|distance| distance.t2)),
            q: Self::of_q(distances),
            ..self
        }
    }

    pub(crate) fn with_residuals(self, residuals: &[f64], distances: &[Distance]) -> Self {
        let unwidened = |(residual, distance): (&f64, &Distance)| {
            residual.abs() / widening(distance.t2, self.rows)
        };
        let sizes = stats::sorted(residuals.iter().zip(distances).map(unwidened).collect());
        let margin = if sizes.len() >= ENOUGH_FOR_A_PERCENTILE {
            sizes[rank(sizes.len(), COVERAGE)]
        } else {
            let t = stats::t_quantile(COVERAGE.midpoint(1.0), sizes.len()).unwrap_or(f64::MAX);
            t * stats::rmse(&sizes, &vec![0.0; sizes.len()])
        };
        Self { margin, ..self }
    }

    /// For residuals that follow a bell curve with this root mean square.
    pub(crate) fn with_error(self, rmse: f64) -> Self {
        Self {
            margin: 1.96 * rmse,
            ..self
        }
    }

    pub(super) fn of_q(held_out: &[Distance]) -> f64 {
        outlier_limit(held_out.iter().map(|distance| distance.q))
    }

    /// Half the width of the 95 % interval for a spectrum at that distance.
    pub fn half_width(&self, distance: Distance) -> f64 {
        self.margin * widening(distance.t2, self.rows)
    }

    pub fn admit(&self, distance: Distance) -> bool {
        distance.t2 <= self.t2 && distance.q <= self.q
    }
}

/// √(1 + leverage)
fn widening(t2: f64, rows: usize) -> f64 {
    (1.0 + 1.0 / rows as f64 + t2 / (rows - 1).max(1) as f64).sqrt()
}

/// The place, among ascending values, of the one that a further draw stays within with at least
/// that chance, or else of the largest.
fn rank(count: usize, chance: f64) -> usize {
    ((chance * (count + 1) as f64).ceil() as usize).min(count) - 1
}

/// The 99th percentile, held within reach of the bulk of the distances.
///
/// In a small set that percentile is one spectrum: too low by luck, or far too high because it is
/// an outlier itself. So it is kept 2.33 to 5 standard deviations above the median, on a log scale.
fn outlier_limit(distances: impl Iterator<Item = f64>) -> f64 {
    let logs = stats::sorted(
        distances
            .map(|distance| distance.max(f64::MIN_POSITIVE).ln())
            .collect(),
    );
    let median = stats::median(&logs);
    let deviations: Vec<f64> = logs.iter().map(|log| (log - median).abs()).collect();
    // Where the distances hardly differ, the floor keeps the limit clear of them all.
    let sd = (1.4826 * stats::median(&deviations)).max(0.05);
    // Halfway between two spectra, so that the limit is never the worst one's own distance.
    let above = rank(logs.len(), PASSING);
    logs[above.saturating_sub(1)]
        .midpoint(logs[above])
        .clamp(median + 2.33 * sd, median + 5.0 * sd)
        .exp()
        .min(f64::MAX)
}
