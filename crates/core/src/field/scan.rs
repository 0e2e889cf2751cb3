//! One spectrum through a model, on the model's own scale.

use super::scale::{Conversion, FORMULAS, Formula, Look};
use crate::model::Estimate;
use crate::{Axis, Dataset, Error, Model, Prediction, Result, Samples, Spectra, Verdict, stats};

/// With fewer channels than this beyond the components, a spectrum might pass the limits by chance.
const SPARE_CHANNELS: usize = 10;

/// Two scales give the same answer if they agree to this share of the interval, as behind SNV.
const AGREEMENT: f64 = 0.01;

/// A scale is ruled out if it puts the spectrum this many times past an outlier limit.
const RULED_OUT: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    /// Or else why the spectrum can't be used, in a sentence.
    pub estimate: Result<Estimate, String>,
    pub is_outlier: bool,
    pub conversion: Option<Conversion>,
}

impl Scan {
    fn refused(reason: String) -> Self {
        Self {
            estimate: Err(reason),
            is_outlier: true,
            conversion: None,
        }
    }
}

impl Model {
    /// Each spectrum's estimate: that of [`Model::predict`], unless it is on another scale.
    pub fn scan(&self, spectra: &Spectra) -> Vec<Scan> {
        let scans = self.plain_scans(spectra.clone()).into_iter();
        let scans = scans.zip(self.on_other_scales(spectra));
        scans.map(|(plain, other)| other.unwrap_or(plain)).collect()
    }

    /// Makes an outlier of each spectrum that is on another scale, unless the steps undo that.
    pub(crate) fn flag_other_scales(&self, spectra: &Spectra, rows: &mut [Prediction]) {
        for (row, scan) in rows.iter_mut().zip(self.on_other_scales(spectra)) {
            let reason = match scan.map(|scan| (scan.estimate, scan.conversion)) {
                Some((Err(reason), _)) => reason,
                Some((Ok(converted), Some(conversion)))
                    if row.verdict == Verdict::Outlier
                        || !row.estimate.is_some_and(|plain| agree(&plain, &converted)) =>
                {
                    advice(conversion)
                }
                _ => continue,
            };
            (row.verdict, row.reason) = (Verdict::Outlier, Some(reason));
        }
    }

    /// For each spectrum that seems to be on another scale, its scan: converted, or refused.
    fn on_other_scales(&self, spectra: &Spectra) -> Vec<Option<Scan>> {
        let upside_down = "The spectrum is upside down, so check the instrument's settings.";
        let settle = |(look, spectrum)| {
            (look != Look::Familiar).then_some(())?;
            let refusal = || (look == Look::UpsideDown).then(|| Scan::refused(upside_down.into()));
            self.rescaled(spectra.axis(), spectrum).or_else(refusal)
        };
        let looks = self.looks(spectra).into_iter();
        looks.zip(spectra.iter()).map(settle).collect()
    }

    /// Another scale is likely if the spectrum looks familiar on it. It is certain, and only then
    /// converted, if the spectrum passes the outlier limits there and no other scale is a rival.
    fn rescaled(&self, axis: &Axis, spectrum: &[f64]) -> Option<Scan> {
        let attempt = |(conversion, convert): Formula| {
            // A value with no logarithm does no harm where the model doesn't look, and shows where it does.
            let values = spectrum
                .iter()
                .map(|&value| stats::defined(convert(value)).unwrap_or(0.0));
            let converted = Spectra::new(axis.clone(), values.collect()).ok()?;
            (self.looks(&converted) == [Look::Familiar]).then_some(())?;
            let scan = self.plain_scans(converted).pop()?;
            Some((conversion, scan.estimate.ok()?, scan.is_outlier))
        };
        let mut likely = Vec::from_iter(FORMULAS.into_iter().filter_map(attempt));
        likely.sort_by(|(_, a, _), (_, b, _)| self.excess(a).total_cmp(&self.excess(b)));
        let &(conversion, best, is_outlier) = likely.first()?;

        let subspace = &self.pipeline.fit.subspace;
        let is_no_rival = |(_, other, _): &(_, Estimate, _)| {
            agree(other, &best) || self.excess(other) > RULED_OUT
        };
        if !is_outlier
            && likely.iter().all(is_no_rival)
            && subspace.mean().len() >= subspace.components() + SPARE_CHANNELS
        {
            return Some(Scan {
                estimate: Ok(best),
                is_outlier,
                conversion: Some(conversion),
            });
        }
        Some(Scan::refused(advice(conversion)))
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

    /// The spectra as they are.
    fn plain_scans(&self, spectra: Spectra) -> Vec<Scan> {
        let rows = spectra.rows();
        let samples = Samples {
            ids: vec![String::new(); rows],
            ..Samples::default()
        };
        let scan = |row: Prediction| Scan {
            estimate: row.estimate.ok_or(row.reason.unwrap_or_default()),
            is_outlier: row.verdict == Verdict::Outlier,
            conversion: None,
        };
        match Dataset::new(samples, spectra).and_then(|data| self.predict_as_given(&data)) {
            Ok((rows, _)) => rows.into_iter().map(scan).collect(),
            Err(error) => vec![Scan::refused(sentence(error)); rows],
        }
    }
}

fn agree(other: &Estimate, best: &Estimate) -> bool {
    (other.value - best.value).abs() <= AGREEMENT * (best.high - best.low)
}

fn advice(conversion: Conversion) -> String {
    let (found, needed) = conversion.scales();
    format!("The spectrum seems to be in {found}: save it in {needed}, as the model needs.")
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
