//! A Shewhart chart of the differences between lab values and a model's.

use crate::stats::Merit;

/// The bias is judged on this many of the latest lab values, so that a long past hides no drift.
pub const RECENT: usize = 20;
pub const LEAST_FOR_A_CORRECTION: usize = 5;
const SIGNIFICANCE: f64 = 0.05;
const LONGEST_RUN: usize = 9;

/// A result, and what the lab later found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub lab: f64,
    /// As it was reported, with `correction` in it.
    pub value: f64,
    pub correction: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// Beyond three errors.
    Action,
    /// Two of the last three beyond two errors, on one side.
    Warning,
    /// Nine in a row on one side.
    Run,
}

impl Alarm {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Action => "a difference is past the action limit",
            Self::Warning => "two of three differences are past the same warning limit",
            Self::Run => "nine differences in a row are on the same side of zero",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// Lab − reported, oldest first.
    pub differences: Vec<f64>,
    /// The rule that each difference breaks, if any.
    pub alarms: Vec<Option<Alarm>>,
    /// The recent comparisons, as they would be with the correction now in force.
    pub recent: Merit,
    /// The correction to use instead, when the t test finds a bias.
    pub proposal: Option<f64>,
}

impl Control {
    /// `error` is the model's validated error, and `correction` the one now in force.
    pub fn new(comparisons: &[Comparison], error: f64, correction: f64) -> Option<Self> {
        comparisons.first()?;
        let differences: Vec<f64> = comparisons.iter().map(|c| c.lab - c.value).collect();
        let (lab, corrected): (Vec<f64>, Vec<f64>) = last(comparisons, RECENT)
            .iter()
            .map(|c| (c.lab, c.value - c.correction + correction))
            .unzip();
        let recent = Merit::of(&lab, &corrected);
        // Equal differences have no spread, so rounding error alone would be significant.
        let is_biased = recent.count >= LEAST_FOR_A_CORRECTION
            && recent.bias_p.is_some_and(|p| p < SIGNIFICANCE)
            && recent.bias.abs() > 1e-6 * error;
        Some(Self {
            alarms: (1..=differences.len())
                .map(|count| alarm(&differences[..count], error))
                .collect(),
            proposal: is_biased.then_some(correction + recent.bias),
            differences,
            recent,
        })
    }
}

/// The rule that the latest difference breaks.
fn alarm(differences: &[f64], error: f64) -> Option<Alarm> {
    let latest = *differences.last()?;
    let beyond = |limit: f64, among: usize| {
        let is_beyond = |difference: &&f64| **difference * latest.signum() > limit;
        last(differences, among).iter().filter(is_beyond).count()
    };
    if latest.abs() > 3.0 * error {
        Some(Alarm::Action)
    } else if latest.abs() > 2.0 * error && beyond(2.0 * error, 3) >= 2 {
        Some(Alarm::Warning)
    } else {
        (beyond(0.0, LONGEST_RUN) == LONGEST_RUN).then_some(Alarm::Run)
    }
}

fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}
