//! Ridge regression, with the penalty under which the targets are most likely.

use crate::linalg::{self, Matrix, Principal, dot};
use crate::stats;

/// Components past this many are so weak that any penalty silences them.
const MOST_COMPONENTS: usize = 250;

pub(super) struct Ridge {
    pub coefficients: Vec<f64>,
    /// The mean squared error, by generalised cross-validation.
    pub error: f64,
}

impl Ridge {
    /// For centred observations as columns, of which centring has used up `spent`. The likeliest
    /// penalty is multiplied by `caution`.
    pub fn fit(rows: &Matrix, targets: &[f64], spent: usize, caution: f64) -> Self {
        let Principal {
            squares,
            unit_scores,
        } = Principal::roughly(rows, MOST_COMPONENTS);
        let along: Vec<f64> = linalg::columns(&unit_scores)
            .map(|scores| dot(scores, targets))
            .collect();
        let freedom = (targets.len() - spent).max(squares.len()) as f64;
        let unreached = freedom - squares.len() as f64;
        let rest = if unreached > 0.0 {
            (dot(targets, targets) - dot(&along, &along)).max(0.0)
        } else {
            0.0
        };
        let each = || squares.iter().zip(&along);

        let surprise = |&penalty: &f64| {
            let misfit = rest
                + each()
                    .map(|(squares, along)| along * along * penalty / (squares + penalty))
                    .sum::<f64>();
            freedom * misfit.ln()
                + squares
                    .iter()
                    .map(|squares| (squares / penalty).ln_1p())
                    .sum::<f64>()
        };
        let total = squares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let penalties: Vec<f64> = (4..=40)
            .map(|step| total * 10f64.powf(-f64::from(step) / 4.0))
            .collect();
        let likeliest = stats::lowest(&Vec::from_iter(penalties.iter().map(surprise)));
        let penalty = caution * penalties[likeliest.unwrap_or(0)];

        let mixes: Vec<f64> = each()
            .map(|(squares, along)| along / (squares + penalty))
            .collect();
        let residual = rest + penalty * penalty * dot(&mixes, &mixes);
        let left = unreached
            + squares
                .iter()
                .map(|squares| penalty / (squares + penalty))
                .sum::<f64>();
        Self {
            coefficients: linalg::combine(rows, &linalg::combine(&unit_scores, &mixes)),
            error: residual * freedom / (left * left),
        }
    }
}
