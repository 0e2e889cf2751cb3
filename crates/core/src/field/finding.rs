//! From a sample's scans to what a technician should do.

use serde::{Deserialize, Serialize};

use super::Scan;
use crate::model::{Distance, Estimate};
use crate::{Model, Verdict, stats};

/// In order of urgency: of several findings on one sample, the greatest stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Ok,
    SendToLab,
    ScanAgain,
}

impl Action {
    pub fn label(self) -> &'static str {
        match self {
            Self::Ok => "OK",
            Self::SendToLab => "Send to the lab",
            Self::ScanAgain => "Scan again",
        }
    }
}

/// A value with its 95 % interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub action: Action,
    /// One plain sentence.
    pub reason: String,
    /// Only where every scan is sound and they agree. Any other number would mislead.
    pub result: Option<Interval>,
}

impl Finding {
    fn without_result(action: Action, reason: &str) -> Self {
        Self {
            action,
            reason: reason.into(),
            result: None,
        }
    }
}

impl Model {
    /// Judges the scans of one sample, at least one. `correction` is added to the result.
    pub fn finding(&self, scans: &[Scan], correction: f64) -> Finding {
        let estimates = scans.iter().map(|scan| scan.estimate.as_ref().copied());
        let estimates: Vec<Estimate> = match estimates.collect() {
            Ok(estimates) => estimates,
            Err(reason) => return Finding::without_result(Action::ScanAgain, reason),
        };
        let outliers = scans.iter().filter(|scan| scan.is_outlier).count();
        if let Some((action, reason)) = self.doubt(&estimates, outliers) {
            return Finding::without_result(action, reason);
        }
        // Scans share the model's error, so more of them don't narrow the interval.
        let mean = |part| mean_of(&estimates, part);
        let value = mean(|estimate| estimate.value);
        let (action, reason) = match self.verdict(value, estimates[0].distance) {
            (Verdict::Ok, _) => (Action::Ok, None),
            (_, reason) => (Action::SendToLab, reason),
        };
        Finding {
            action,
            reason: reason.unwrap_or("The model knows samples like this.".into()),
            result: Some(Interval {
                value: value + correction,
                low: mean(|estimate| estimate.low) + correction,
                high: mean(|estimate| estimate.high) + correction,
            }),
        }
    }

    fn doubt(&self, estimates: &[Estimate], outliers: usize) -> Option<(Action, &'static str)> {
        let is_only_extreme = |Distance { t2, q }| t2 > self.limits.t2 && q <= self.limits.q;
        Some(match (estimates, outliers) {
            (_, 0) if agree(estimates) => return None,
            (_, 0) => (
                Action::ScanAgain,
                "The scans of this sample disagree, so mix it well and repeat them.",
            ),
            ([only], _) if !is_only_extreme(only.distance) => (
                Action::ScanAgain,
                "The spectrum looks unusual: if a fresh scan does too, send the sample to the lab.",
            ),
            ([_], _) => (
                Action::SendToLab,
                "The sample is more extreme than those that the model knows.",
            ),
            (all, odd) if odd == all.len() => (
                Action::SendToLab,
                "Every scan shows a sample unlike those that the model knows.",
            ),
            _ => (
                Action::ScanAgain,
                "Some scans of this sample look unusual and others don't, so repeat them.",
            ),
        })
    }
}

fn mean_of(estimates: &[Estimate], part: fn(&Estimate) -> f64) -> f64 {
    stats::mean(&Vec::from_iter(estimates.iter().map(part)))
}

/// Whether each value is as near their mean as it would be if scanning caused all of the model's
/// error. For two scans that is the usual repeatability limit, 2.8 standard deviations apart.
fn agree(estimates: &[Estimate]) -> bool {
    let mean = mean_of(estimates, |estimate| estimate.value);
    let half_width = mean_of(estimates, |estimate| estimate.high - estimate.value);
    let reach = half_width * (1.0 - 1.0 / estimates.len() as f64).sqrt();
    (estimates.iter()).all(|estimate| (estimate.value - mean).abs() <= reach)
}

/// The values that a product may have. Both ends are allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Specification {
    pub least: Option<f64>,
    pub most: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conformity {
    pub passes: bool,
    /// Whether a limit lies within the interval, so that a lab might find otherwise.
    pub is_close: bool,
}

impl Specification {
    /// Whether any value could pass.
    pub fn is_possible(self) -> bool {
        self.least
            .zip(self.most)
            .is_none_or(|(least, most)| least <= most)
    }

    /// `None` without limits, or without a result to rely on.
    pub fn judge(self, finding: &Finding) -> Option<Conformity> {
        let result = finding.result.filter(|_| finding.action == Action::Ok)?;
        self.least.or(self.most)?;
        let mut limits = [self.least, self.most].into_iter().flatten();
        Some(Conformity {
            passes: self.least.is_none_or(|least| result.value >= least)
                && self.most.is_none_or(|most| result.value <= most),
            is_close: limits.any(|limit| (result.low..=result.high).contains(&limit)),
        })
    }
}

impl Conformity {
    pub fn label(self) -> &'static str {
        match (self.passes, self.is_close) {
            (true, false) => "Pass",
            (true, true) => "Pass, near the limit",
            (false, true) => "Fail, near the limit",
            (false, false) => "Fail",
        }
    }
}
