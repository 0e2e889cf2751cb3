//! The Wilcoxon signed-rank test, by the normal approximation with no continuity correction.

use crate::data::sort_by_value;
use statrs::distribution::{ContinuousCDF, Normal};

/// With fewer unequal pairs than this, not even a clean sweep is significant at 5 %.
const LEAST_PAIRS: usize = 6;

/// The two-sided p that paired values differ by chance alone. Equal pairs are left out.
pub fn wilcoxon(a: &[f64], b: &[f64]) -> Option<f64> {
    let differences = a.iter().zip(b).map(|(a, b)| a - b);
    let mut differences: Vec<f64> = differences.filter(|&d| d != 0.0).collect();
    sort_by_value(&mut differences, |difference| difference.abs());
    let (mut ranked, mut sum, mut variance) = (0.0, 0.0, 0.0);
    for tied in differences.chunk_by(|a, b| a.abs() == b.abs()) {
        let count = tied.len() as f64;
        let rank = ranked + count.midpoint(1.0);
        sum += rank * tied.iter().map(|d| d.signum()).sum::<f64>();
        variance += count * rank * rank;
        ranked += count;
    }
    (differences.len() >= LEAST_PAIRS && !sum.is_nan())
        .then(|| 2.0 * Normal::standard().sf(sum.abs() / variance.sqrt()))
}

/// The same for two methods' absolute errors: whether one of them comes closer.
pub fn wilcoxon_of_errors(reference: &[f64], a: &[f64], b: &[f64]) -> Option<f64> {
    let errors = |predicted: &[f64]| -> Vec<f64> {
        let pairs = reference.iter().zip(predicted);
        pairs.map(|(y, predicted)| (y - predicted).abs()).collect()
    };
    wilcoxon(&errors(a), &errors(b))
}
