use std::ops::Range;

use crate::data::sort_by_value;
use crate::models::{Regression, Rule, pls};
use crate::stats;

/// In an average, a model weighs in as its RMSECV to the minus this: 12 % more error halves its weight.
const SHARPNESS: i32 = 6;

/// A model with less than this share of the best one's weight is left out.
const LEAST_WEIGHT: f64 = 0.1;

const MOST_AVERAGED: usize = 20;

/// Candidates, best first, with weights that add up to 1. Only [`Rule::Average`] takes several.
pub(crate) type Choice = Vec<(usize, f64)>;

/// Chooses among a regression's candidates by their errors.
pub(super) struct Judge {
    pub rule: Rule,
    eligible: Vec<bool>,
    /// The candidates of each entrant in a lineup.
    entrants: Vec<Range<usize>>,
}

impl Judge {
    pub fn of(regression: &dyn Regression) -> Self {
        let (rule, lineup) = (regression.rule(), regression.lineup());
        let is_eligible =
            |candidate| matches!(rule, Rule::Fixed(_)) || regression.is_eligible(candidate);
        Self {
            rule,
            eligible: (0..regression.candidates().len())
                .map(is_eligible)
                .collect(),
            entrants: lineup
                .iter()
                .flat_map(|lineup| lineup.entrants().map(|(_, places)| places))
                .collect(),
        }
    }

    /// For an average, the judge that takes the best plain PLS among the same candidates.
    pub fn of_plain_pls(regression: &dyn Regression) -> Option<Self> {
        (regression.rule() == Rule::Average).then(|| Self {
            rule: Rule::Lowest,
            eligible: regression
                .candidates()
                .iter()
                .map(|spec| spec.name() == pls::METHOD.name)
                .collect(),
            entrants: Vec::new(),
        })
    }

    /// `errors` are over `rows` predictions, and NaN for a candidate that is unsupported.
    pub fn choose(&self, errors: &[f64], rows: usize) -> Choice {
        let masked = errors
            .iter()
            .zip(&self.eligible)
            .map(|(&error, &eligible)| if eligible { error } else { f64::NAN });
        let errors = Vec::from_iter(masked);
        let best = self.rule.choose(&errors, rows);
        if self.rule != Rule::Average {
            return vec![(best, 1.0)];
        }
        let champion =
            |places: &Range<usize>| Some(places.start + stats::lowest(&errors[places.clone()])?);
        // Where errors of zero meet, `min` turns the NaN into 1.
        let weighed = |candidate: usize| {
            (
                candidate,
                (errors[best] / errors[candidate]).powi(SHARPNESS).min(1.0),
            )
        };
        let mut choice: Choice = self
            .entrants
            .iter()
            .filter_map(champion)
            .map(weighed)
            .collect();
        choice.retain(|&(_, weight)| weight >= LEAST_WEIGHT);
        sort_by_value(&mut choice, |&(_, weight)| -weight);
        choice.truncate(MOST_AVERAGED);
        let total: f64 = choice.iter().map(|(_, weight)| weight).sum();
        choice
            .into_iter()
            .map(|(candidate, weight)| (candidate, weight / total))
            .collect()
    }
}
