use serde::{Deserialize, Serialize};

use super::{Distance, Model, Pipeline};
use crate::calibrate::Evidence;
use crate::stats::Merit;
use crate::{Dataset, Error, Result, Spectra};

/// A value may pass the calibration's range by this share of it, as a sample at its edge often will.
const RANGE_MARGIN: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Ok,
    /// The spectrum is unlike the calibration's.
    Outlier,
    /// The spectrum is sound, but its value lies outside the calibration's.
    OutOfRange,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Outlier => "outlier",
            Self::OutOfRange => "out-of-range",
        }
    }
}

/// A value with its 95 % interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub distance: Distance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub sample: String,
    /// `None` if the spectrum could not go through the model's steps.
    pub estimate: Option<Estimate>,
    pub verdict: Verdict,
    /// One plain sentence on why the verdict is not ok.
    pub reason: Option<String>,
    pub reference: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    pub property: String,
    /// One for each spectrum.
    pub rows: Vec<Prediction>,
    /// How the model did on the spectra that came with a reference value. Those of samples that it
    /// was made from count only if there are no others.
    pub score: Option<Merit>,
    /// Whether the score is a test, or only the fit.
    pub evidence: Evidence,
    pub notes: Vec<String>,
}

type Assessment = Result<(f64, Distance), String>;

impl Model {
    pub fn predict(&self, data: &Dataset) -> Result<Predictions> {
        let (rows, notes) = self.predict_unscored(data)?;
        Ok(self.scored(rows, notes))
    }

    fn predict_unscored(&self, data: &Dataset) -> Result<(Vec<Prediction>, Vec<String>)> {
        let (mut rows, notes) = self.predict_as_given(data)?;
        self.flag_other_scales(data.spectra(), &mut rows);
        Ok((rows, notes))
    }

    /// Takes the spectra to be on the model's scale. Also gives the notes.
    pub(crate) fn predict_as_given(
        &self,
        data: &Dataset,
    ) -> Result<(Vec<Prediction>, Vec<String>)> {
        let mut notes = Vec::from_iter(self.caution().map(String::from));
        let references = match data.samples().column(self.property()) {
            Ok(_) => data
                .samples()
                .property(self.property())
                .map_err(|error| notes.push(error.to_string()))
                .ok(),
            Err(_) => None,
        };
        let assessments = assess_each(&self.pipeline, data.spectra())?;
        if let (Err(problem), true) = (&assessments[0], assessments.iter().all(Result::is_err)) {
            return Err(Error::spectrum(0, problem).naming(data.ids()));
        }
        let mut rows: Vec<Prediction> = (assessments.into_iter().enumerate())
            .map(|(row, assessment)| {
                self.judge(
                    &data.ids()[row],
                    assessment,
                    references.and_then(|values| values[row]),
                )
            })
            .collect();
        notes.extend(self.apply_guard(data.spectra(), &mut rows));
        Ok((rows, notes))
    }

    fn scored(&self, rows: Vec<Prediction>, mut notes: Vec<String>) -> Predictions {
        let (seen, unseen): (Vec<_>, Vec<_>) = rows
            .iter()
            .filter_map(|row| Some((row.sample.as_str(), row.reference?, row.estimate?.value)))
            .partition(|&sample| self.seen.has(sample));
        let (evidence, scored) = match (seen.len(), unseen.len()) {
            (0, _) => (Evidence::Tested, unseen),
            (_, 0) => {
                notes.push(
                    "The model was made from all of these samples, so they don't test it.".into(),
                );
                (Evidence::Fitted, seen)
            }
            (count, others) => {
                notes.push(format!(
                    "The model was made from {count} of these spectra, so it is scored on the other {others}."
                ));
                (Evidence::Tested, unseen)
            }
        };
        let (reference, predicted): (Vec<f64>, Vec<f64>) = scored
            .iter()
            .map(|&(_, reference, value)| (reference, value))
            .unzip();
        Predictions {
            property: self.property().into(),
            score: (!reference.is_empty()).then(|| Merit::of(&reference, &predicted)),
            evidence,
            rows,
            notes,
        }
    }

    /// Flags the spectra that the guard doesn't admit, or else says why it could not look.
    fn apply_guard(&self, spectra: &Spectra, rows: &mut [Prediction]) -> Option<String> {
        let guard = self.guard.as_ref()?;
        // The model's own channels may span the guard's range, but can't stand in for it.
        let are_too_few =
            (spectra.channels()..guard.pipeline.axis.channels()).contains(&self.axis().channels());
        let Some(assessments) = assess_each(&guard.pipeline, spectra)
            .ok()
            .filter(|_| !are_too_few)
        else {
            return Some("These spectra lack some of the calibration’s wavelengths, so only those that the model uses were checked for faults.".into());
        };
        for (row, assessment) in rows.iter_mut().zip(assessments) {
            if row.verdict != Verdict::Outlier
                && !assessment.is_ok_and(|(_, distance)| guard.admits(distance))
            {
                row.verdict = Verdict::Outlier;
                row.reason = Some(
                    "The spectrum as a whole has features that no calibration sample had.".into(),
                );
            }
        }
        None
    }

    /// Predicts named files, each on its own axis. One that is refused becomes a note, unless all are.
    pub fn predict_files(&self, files: &[(String, Dataset)]) -> Result<Predictions> {
        let (mut rows, mut notes, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
        for (name, data) in files {
            match self.predict_unscored(data) {
                Ok((predicted, said)) => {
                    rows.extend(predicted);
                    notes.extend(said);
                    notes.dedup();
                }
                Err(error) => refusals.push(format!("{name}: {error}")),
            }
        }
        match refusals.first() {
            Some(first) if rows.is_empty() => Err(Error::Data(first.clone())),
            _ => Ok(self.scored(rows, [refusals, notes].concat())),
        }
    }

    fn judge(&self, sample: &str, assessment: Assessment, reference: Option<f64>) -> Prediction {
        let (estimate, (verdict, reason)) = match assessment {
            Ok((value, distance)) => {
                let half = self.limits.half_width(distance);
                (
                    Some(Estimate {
                        value,
                        low: value - half,
                        high: value + half,
                        distance,
                    }),
                    self.verdict(value, distance),
                )
            }
            Err(problem) => (
                None,
                (Verdict::Outlier, Some(format!("The spectrum {problem}"))),
            ),
        };
        Prediction {
            sample: sample.into(),
            estimate,
            verdict,
            reason,
            reference,
        }
    }

    pub(crate) fn verdict(&self, value: f64, distance: Distance) -> (Verdict, Option<String>) {
        let (min, max) = (self.references.min, self.references.max);
        let short = |value: f64| format!("{value:.5e}").parse().unwrap_or(value);
        let margin = RANGE_MARGIN * (max - min);
        let (verdict, reason) = if distance.q > self.limits.q {
            (
                Verdict::Outlier,
                "The spectrum has features that no calibration sample had.".into(),
            )
        } else if !self.limits.admit(distance) {
            (
                Verdict::Outlier,
                "The spectrum is more extreme than the calibration samples.".into(),
            )
        } else if !(min - margin..=max + margin).contains(&value) {
            (
                Verdict::OutOfRange,
                format!(
                    "The value is outside the calibrated range, {} to {}.",
                    short(min),
                    short(max)
                ),
            )
        } else {
            return (Verdict::Ok, None);
        };
        (verdict, Some(reason))
    }
}

/// A spectrum that a step refuses fails alone, found by halving its batch.
fn assess_each(pipeline: &Pipeline, spectra: &Spectra) -> Result<Vec<Assessment>> {
    match pipeline.assess(spectra) {
        Ok(assessed) => Ok(assessed.into_iter().map(Ok).collect()),
        Err(Error::Spectrum { problem, .. }) if spectra.rows() == 1 => Ok(vec![Err(problem)]),
        Err(Error::Spectrum { .. }) => {
            let rows = Vec::from_iter(0..spectra.rows());
            let halves = rows
                .chunks(rows.len().div_ceil(2))
                .map(|half| assess_each(pipeline, &spectra.select_rows(half)));
            Ok(halves.collect::<Result<Vec<_>>>()?.concat())
        }
        Err(error) => Err(error),
    }
}
