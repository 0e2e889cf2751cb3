//! Interval PLS (Nørgaard et al., 2000), with intervals added one at a time.

use super::intervals::{INTERVALS, Intervals};
use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Curve, Input, Selector, Trace};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress, stats};

pub const METHOD: Method = Method {
    name: "ipls",
    title: "Interval PLS (iPLS)",
    about: "Takes the best interval of the spectrum, then adds others for as long as the error falls.",
    formula: None,
    params: &[
        INTERVALS,
        Param {
            name: "keep",
            label: "Most intervals kept",
            kind: Kind::Count { min: 1, max: 100 },
            default: Some("10"),
            about: "With 1, only the best single interval is kept.",
        },
        COMPONENTS,
        FOLDS,
    ],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Ipls {
        intervals: settings.get(INTERVALS.name)?,
        keep: settings.get("keep")?,
        effort: Effort::new(settings)?,
    }))
}

struct Ipls {
    intervals: usize,
    keep: usize,
    effort: Effort,
}

impl Selector for Ipls {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let subsets = Subsets::tabulated(input, self.effort)?;
        let intervals = Intervals::new(input.channels(), self.intervals);
        let error = |chosen: &[usize]| subsets.error(&intervals.channels(chosen));
        let alone: Vec<f64> = (0..intervals.count())
            .map(|i| error(&[i]))
            .collect::<Result<_>>()?;
        let (chosen, curve) = add_while_better(intervals.count(), self.keep, error)?;
        let scores = Some(intervals.scores("RMSECV of the interval alone", &alone, &subsets)?);
        Ok((
            intervals.channels(&chosen),
            Trace {
                scores,
                ..curve.into()
            },
        ))
    }
}

/// Up to `most` of `count` intervals. The curve also shows an addition that was turned down.
fn add_while_better(
    count: usize,
    most: usize,
    error: impl Fn(&[usize]) -> Result<f64>,
) -> Result<(Vec<usize>, Curve)> {
    let (mut chosen, mut errors) = (Vec::new(), Vec::new());
    let mut others = Vec::from_iter(0..count);
    while chosen.len() < most.min(count) {
        let with = |&other: &usize| error(&[&chosen[..], &[other]].concat());
        let tried: Vec<f64> = others.iter().map(with).collect::<Result<_>>()?;
        let best = stats::lowest(&tried).unwrap_or(0);
        let is_better = errors.last().is_none_or(|&last| tried[best] < last);
        errors.push(tried[best]);
        if !is_better {
            break;
        }
        chosen.push(others.remove(best));
        progress::report(chosen.len() as f64 / most as f64);
    }
    Ok((chosen, Curve::new("Intervals", "RMSECV", errors)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_addition_that_raises_the_error_is_neither_kept_nor_reported() {
        let (chosen, curve) =
            add_while_better(5, 5, |set| Ok([0.5, 0.3, 0.4][set.len() - 1])).unwrap();
        assert_eq!(chosen.len(), 2);
        assert_eq!(curve.error(), 0.3);
    }
}
