use serde::{Deserialize, Serialize};

use super::{co_deviation, correlation, defined, extent, mean, sd, two_sided_t};

/// How well predictions match reference values. A residual is reference − predicted.
///
/// A figure is `None` where the data leave it undefined, as with one sample.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Merit {
    pub count: usize,
    pub rmse: f64,
    pub bias: f64,
    /// The one-sample t statistic of the residuals, and its two-sided p.
    pub bias_t: Option<f64>,
    pub bias_p: Option<f64>,
    /// The standard deviation of the residuals.
    pub sep: Option<f64>,
    pub r2: Option<f64>,
    /// Of reference on predicted.
    pub slope: Option<f64>,
    pub rpd: Option<f64>,
    /// Pearson's r, and its two-sided p.
    pub r: Option<f64>,
    pub r_p: Option<f64>,
}

pub fn rmse(reference: &[f64], predicted: &[f64]) -> f64 {
    let squares = reference
        .iter()
        .zip(predicted)
        .map(|(reference, predicted)| (reference - predicted).powi(2));
    (squares.sum::<f64>() / reference.len() as f64).sqrt()
}

impl Merit {
    /// Needs at least one pair.
    pub fn of(reference: &[f64], predicted: &[f64]) -> Self {
        let residuals: Vec<f64> = reference
            .iter()
            .zip(predicted)
            .map(|(reference, predicted)| reference - predicted)
            .collect();
        let (count, n) = (residuals.len(), residuals.len() as f64);
        let (rmse, bias, sep) = (rmse(reference, predicted), mean(&residuals), sd(&residuals));
        let bias_t = bias / sep * n.sqrt();
        let r = correlation(reference, predicted);
        Self {
            count,
            rmse,
            bias,
            bias_t: defined(bias_t),
            bias_p: two_sided_t(bias_t, count - 1),
            sep: defined(sep),
            r2: defined(1.0 - n * rmse * rmse / co_deviation(reference, reference)),
            slope: defined(co_deviation(reference, predicted) / co_deviation(predicted, predicted)),
            rpd: defined(sd(reference) / sep),
            r: defined(r),
            r_p: two_sided_t(
                r * ((n - 2.0) / (1.0 - r * r)).sqrt(),
                count.saturating_sub(2),
            ),
        }
    }
}

/// The spread of a set's reference values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub count: usize,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub sd: Option<f64>,
    /// The coefficient of variation, in per cent.
    pub cv: Option<f64>,
}

impl Summary {
    /// Needs at least one value.
    pub fn of(values: &[f64]) -> Self {
        let ((min, max), mean, sd) = (extent(values), mean(values), sd(values));
        Self {
            count: values.len(),
            min,
            max,
            mean,
            sd: defined(sd),
            cv: defined(100.0 * sd / mean.abs()),
        }
    }
}
