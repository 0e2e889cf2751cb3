//! Synergy-interval PLS (Nørgaard et al., 2000).

use itertools::Itertools;

use super::intervals::{INTERVALS, Intervals};
use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Input, Selector, Trace};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress, stats};

pub const METHOD: Method = Method {
    name: "sipls",
    title: "Synergy intervals (SiPLS)",
    about: "Tries every combination of a few intervals of the spectrum, and keeps the best.",
    formula: None,
    params: &[
        INTERVALS,
        Param {
            name: "combine",
            label: "Intervals combined",
            kind: Kind::Count { min: 2, max: 5 },
            default: Some("3"),
            about: "How many intervals each combination has.",
        },
        COMPONENTS,
        FOLDS,
    ],
};

const MOST_COMBINATIONS: usize = 100_000;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    let (intervals, combine): (usize, usize) =
        (settings.get(INTERVALS.name)?, settings.get("combine")?);
    let combinations =
        (0..combine.min(intervals)).fold(1, |ways, i| ways * (intervals - i) / (i + 1));
    if combinations > MOST_COMBINATIONS {
        return Err(settings.refuse(format!(
            "{combine} of {intervals} intervals make {combinations} combinations, and the limit is {MOST_COMBINATIONS}. Lower either."
        )));
    }
    Ok(Box::new(Sipls {
        intervals,
        combine,
        effort: Effort::new(settings)?,
    }))
}

struct Sipls {
    intervals: usize,
    combine: usize,
    effort: Effort,
}

impl Selector for Sipls {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let subsets = Subsets::tabulated(input, self.effort)?;
        let intervals = Intervals::new(input.channels(), self.intervals);
        let size = self.combine.min(intervals.count());
        let combinations: Vec<Vec<usize>> = (0..intervals.count()).combinations(size).collect();
        let errors: Vec<f64> = progress::each(combinations.iter(), |each| {
            subsets.error(&intervals.channels(each))
        })
        .collect::<Result<_>>()?;

        let mut lowest = vec![f64::INFINITY; intervals.count()];
        for (combination, error) in combinations.iter().zip(&errors) {
            combination
                .iter()
                .for_each(|&i| lowest[i] = error.min(lowest[i]));
        }
        let scores =
            Some(intervals.scores("Lowest RMSECV with the interval", &lowest, &subsets)?);
        let best = &combinations[stats::lowest(&errors).unwrap_or(0)];
        Ok((
            intervals.channels(best),
            Trace {
                scores,
                ..Trace::default()
            },
        ))
    }
}
