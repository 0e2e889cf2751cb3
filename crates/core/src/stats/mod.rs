//! Descriptive statistics, figures of merit and the distributions behind their tests.

mod distributions;
mod merit;
mod wilcoxon;

pub use distributions::{f_cdf, hotelling_limit, t_quantile, two_sided_t};
pub use merit::{Merit, Summary, rmse};
pub use wilcoxon::{wilcoxon, wilcoxon_of_errors};

/// Exact when all the values are equal.
pub fn mean(values: &[f64]) -> f64 {
    let first = values.first().copied().unwrap_or(f64::NAN);
    first + values.iter().map(|value| value - first).sum::<f64>() / values.len() as f64
}

/// The sum of the products of two series' deviations from their means.
pub fn co_deviation(a: &[f64], b: &[f64]) -> f64 {
    let (a_mean, b_mean) = (mean(a), mean(b));
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - a_mean) * (b - b_mean))
        .sum()
}

/// The sample standard deviation, with n − 1.
pub fn sd(values: &[f64]) -> f64 {
    (co_deviation(values, values) / (values.len() as f64 - 1.0)).sqrt()
}

/// Pearson's r: not a number where either series is constant.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    (co_deviation(a, b) / co_deviation(a, a).sqrt() / co_deviation(b, b).sqrt()).clamp(-1.0, 1.0)
}

/// The slope and the intercept of the least-squares line of y on x.
pub fn line(x: &[f64], y: &[f64]) -> (f64, f64) {
    let slope = co_deviation(x, y) / co_deviation(x, x);
    (slope, mean(y) - slope * mean(x))
}

/// The least and the greatest.
pub fn extent(values: &[f64]) -> (f64, f64) {
    values
        .iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
            (low.min(value), high.max(value))
        })
}

pub fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    crate::data::sort_by_value(&mut values, |&value| value);
    values
}

pub fn median(values: &[f64]) -> f64 {
    let values = sorted(values.to_vec());
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// The position of the lowest finite value: the first, if several tie.
pub fn lowest(values: &[f64]) -> Option<usize> {
    (0..values.len())
        .filter(|&i| values[i].is_finite())
        .min_by(|&a, &b| values[a].total_cmp(&values[b]))
}

/// `None` for a figure that these data leave undefined.
pub fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
