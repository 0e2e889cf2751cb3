//! One spectrum through a model, on the model's own scale.

use super::scale::{Conversion, FORMULAS, Formula, Look};
use crate::model::Estimate;
use crate::{Axis, Dataset, Error, Model, Result, Samples, Spectra};

/// With fewer channels than this beyond the components, a spectrum might pass the limits by chance.
const SPARE_CHANNELS: usize = 10;

/// Two scales give the same answer if they agree to this share of the interval, as behind SNV.
const AGREEMENT: f64 = 0.01;

/// A scale is ruled out if it puts the spectrum this many times past an outlier limit.
const RULED_OUT: f64 = 25.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    /// Or else why the spectrum can't be used, in a sentence.
    pub estimate: Result<Estimate, String>,
    pub conversion: Option<Conversion>,
}

impl Scan {
    fn refused(reason: String) -> Self {
        Self {
            estimate: Err(reason),
            conversion: None,
        }
    }
}

impl Model {
    /// Each spectrum's estimate: that of [`Model::predict`], unless it is on another scale.
    pub fn scan(&self, spectra: &Spectra) -> Vec<Scan> {
        let estimates = self.estimates(spectra.clone());
        let spectra = match spectra.on(self.axis()) {
            Ok(spectra) => spectra,
            Err(error) => return vec![Scan::refused(sentence(error)); spectra.rows()],
        };
        let scan = |((estimate, look), spectrum)| {
            let rescaled =
                (look != Look::Familiar).then(|| self.rescaled(spectra.axis(), spectrum));
            match (rescaled.flatten(), look) {
                (Some(scan), _) => scan,
                (None, Look::UpsideDown) => Scan::refused(
                    "The spectrum is upside down, so check the instrument's settings.".into(),
                ),
                (None, _) => Scan {
                    estimate,
                    conversion: None,
                },
            }
        };
        let judged = estimates.into_iter().zip(self.looks(&spectra));
        judged.zip(spectra.iter()).map(scan).collect()
    }

    /// Another scale is likely if the spectrum looks familiar on it. It is certain, and only then
    /// converted, if the spectrum passes the outlier limits there and no other scale is a rival.
    fn rescaled(&self, axis: &Axis, spectrum: &[f64]) -> Option<Scan> {
        let attempt = |(conversion, convert): Formula| {
            let values = spectrum.iter().copied().map(convert).collect();
            let converted = Spectra::new(axis.clone(), values).ok()?;
            let converted =
                Some(converted).filter(|converted| self.looks(converted) == [Look::Familiar])?;
            Some((conversion, self.estimates(converted).pop()?.ok()?))
        };
        let mut likely = Vec::from_iter(FORMULAS.into_iter().filter_map(attempt));
        likely.sort_by(|(_, a), (_, b)| self.excess(a).total_cmp(&self.excess(b)));
        let &(conversion, best) = likely.first()?;

        let subspace = &self.pipeline.fit.subspace;
        let is_no_rival = |(_, other): &(_, Estimate)| {
            (other.value - best.value).abs() <= AGREEMENT * (best.high - best.low)
                || self.excess(other) > RULED_OUT
        };
        if self.limits.admit(best.distance)
            && likely.iter().all(is_no_rival)
            && subspace.mean().len() >= subspace.components() + SPARE_CHANNELS
        {
            return Some(Scan {
                estimate: Ok(best),
                conversion: Some(conversion),
            });
        }
        let (found, needed) = conversion.scales();
        Some(Scan::refused(format!(
            "The spectrum seems to be in {found}: save it in {needed}, as the model needs."
        )))
    }

    /// The spectrum's distance from the calibration, as a multiple of the limit.
    fn excess(&self, estimate: &Estimate) -> f64 {
        (estimate.distance.q / self.limits.q).max(estimate.distance.t2 / self.limits.t2)
    }

    fn looks(&self, spectra: &Spectra) -> Vec<Look> {
        match &self.outline {
            Some(outline) => outline.looks(spectra),
            None => vec![Look::Familiar; spectra.rows()],
        }
    }

    fn estimates(&self, spectra: Spectra) -> Vec<Result<Estimate, String>> {
        let rows = spectra.rows();
        let samples = Samples {
            ids: vec![String::new(); rows],
            ..Samples::default()
        };
        match Dataset::new(samples, spectra).and_then(|data| self.predict(&data)) {
            Ok(predictions) => (predictions.rows.into_iter())
                .map(|row| row.estimate.ok_or(row.reason.unwrap_or_default()))
                .collect(),
            Err(error) => vec![Err(sentence(error)); rows],
        }
    }
}

fn sentence(error: Error) -> String {
    match error {
        Error::Sample { problem, .. } | Error::Spectrum { problem, .. } => {
            format!("The spectrum {problem}")
        }
        Error::MissingRange {
            missing, covered, ..
        } => {
            format!("The spectrum covers {covered}, and the model also needs {missing}.")
        }
        other => other.to_string(),
    }
}
