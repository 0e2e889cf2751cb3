//! All that a transfer method may learn from.

use std::collections::HashMap;
use std::ops::Range;

use super::standards::Standards;
use super::study::{Sample, Study, rows_of};
use super::{Correction, LEAST_KNOWN, Scores};
use crate::calibrate::{Set, Sets};
use crate::data::{Replicates, Training, pick};
use crate::linalg::{self, add_scaled};
use crate::model::{Fit, Pipeline, Predictor};
use crate::{Dataset, Error, Recipe, Result, Spectra, stats};

/// Methods that go by unlabelled spectra need this many samples.
const LEAST_UNLABELLED: usize = 10;

/// The bounds on the spread of their predictions, over that of the primary's.
const SPREAD: Range<f64> = 0.5..2.0;

#[derive(Clone)]
pub(crate) struct Material {
    pub recipe: Recipe,
    /// The primary's samples, as they were measured.
    pub sets: Sets,
    pub model: Pipeline,
    /// The primary model's error on samples that it had not seen.
    pub error: f64,
    /// The primary's calibration rows, preprocessed.
    pub primary: Training,
    /// The secondary's rows as they were measured, sample after sample, with the standards first.
    pub measured: Option<Dataset>,
    /// The same rows, preprocessed.
    pub secondary: Spectra,
    pub references: Vec<Option<f64>>,
    /// Each sample's rows.
    pub samples: Vec<Range<usize>>,
    pub standards: Standards,
    /// For each standard, its places among the primary's calibration and then validation rows.
    pub places: Vec<Vec<usize>>,
    is_typical: bool,
}

/// What a method makes.
pub(crate) struct Adapted {
    pub pipeline: Pipeline,
    /// The settings that it chose for itself.
    pub chosen: Vec<(&'static str, usize)>,
    /// Works out where it puts the two instruments' spectra, if it moves them. A check never asks.
    pub scores: Option<Box<dyn FnOnce() -> Result<Scores>>>,
}

impl Adapted {
    pub fn having(mut self, key: &'static str, value: usize) -> Self {
        self.chosen.push((key, value));
        self
    }

    pub fn showing(self, scores: impl FnOnce() -> Result<Scores> + 'static) -> Self {
        Self {
            scores: Some(Box::new(scores)),
            ..self
        }
    }

    /// Shows them on the primary's principal components.
    pub fn showing_spectra(self, primary: &Spectra, secondary: Spectra) -> Self {
        let primary = primary.clone();
        self.showing(move || Ok(scores(&primary, &secondary)))
    }
}

impl Material {
    pub(super) fn new(
        study: &Study,
        sets: Sets,
        model: Pipeline,
        samples: &[Sample],
    ) -> Result<Self> {
        let rows = rows_of(samples);
        let standards = &samples[..samples.partition_point(|sample| !sample.twin.is_empty())];
        let known = sets.calibration.rows.iter().chain(&sets.validation.rows);
        let place_of: HashMap<usize, usize> = known.copied().zip(0..).collect();
        let places = |sample: &Sample| {
            sample
                .twin
                .iter()
                .filter_map(|row| place_of.get(row).copied())
                .collect()
        };
        // Where there are no steps or replicates, one copy of the spectra serves for all of these.
        let measured = (!rows.is_empty()).then(|| study.secondary.select(&rows));
        let ready = match &measured {
            Some(data) => {
                (model.preprocess(data.spectra())).map_err(|error| error.naming(data.ids()))
            }
            None => study.with_spectra(samples, |spectra| model.preprocess(spectra)),
        }?;
        let [primary, secondary] = study.pairs(&model, standards, &ready)?;
        let calibration = &sets.calibration.data;
        let mut end = 0;
        let next_rows = |sample: &Sample| {
            end += sample.rows.len();
            end - sample.rows.len()..end
        };
        Ok(Self {
            recipe: study.recipe.clone(),
            error: study.primary_error(),
            primary: calibration.with_spectra(model.preprocess(&calibration.spectra)?),
            measured,
            secondary: ready,
            references: pick(&study.references, &rows),
            samples: samples.iter().map(next_rows).collect(),
            standards: Standards { primary, secondary },
            places: standards.iter().map(places).collect(),
            is_typical: study.options.typical,
            sets,
            model,
        })
    }

    pub fn predict(&self, preprocessed: &Spectra) -> Result<Vec<f64>> {
        self.model.fit.predict(preprocessed)
    }

    pub fn reference(&self, sample: usize) -> Option<f64> {
        self.references[self.samples[sample].clone()]
            .iter()
            .find_map(|&value| value)
    }

    /// The samples that have a reference value.
    pub fn labelled(&self) -> Vec<usize> {
        (0..self.samples.len())
            .filter(|&sample| self.reference(sample).is_some())
            .collect()
    }

    /// The labelled rows of some samples, as they were measured.
    pub fn set(&self, samples: &[usize]) -> Set {
        let Some(measured) = &self.measured else {
            return self.sets.test.clone();
        };
        let rows = samples
            .iter()
            .flat_map(|&sample| self.samples[sample].clone());
        let (rows, y): (Vec<usize>, Vec<f64>) = rows
            .filter_map(|row| Some((row, self.references[row]?)))
            .unzip();
        let mut replicates = Replicates::none(rows.len());
        replicates.join(
            rows.iter()
                .map(|row| self.samples.partition_point(|sample| sample.end <= *row)),
        );
        let data = Training {
            spectra: measured.spectra().select_rows(&rows),
            replicates,
            y,
        };
        Set {
            ids: pick(measured.ids(), &rows),
            rows,
            data,
        }
    }

    /// The same rows, preprocessed.
    pub fn training(&self, samples: &[usize]) -> Training {
        let Set { rows, data, .. } = self.set(samples);
        data.with_spectra(self.secondary.select_rows(&rows))
    }

    /// The mean preprocessed spectrum of the primary, and that of the secondary.
    pub fn means(&self) -> [Vec<f64>; 2] {
        [&self.primary.spectra, &self.secondary].map(|spectra| spectra.mean().data.into())
    }

    /// Refuses unless the secondary's samples could be a fair draw from the primary's.
    pub fn check_typical(&self) -> Result<()> {
        let remedy = "or add about five reference values or standards, and use auto.";
        let count = self.samples.len();
        if count < LEAST_UNLABELLED {
            return Err(Error::Data(format!(
                "Needs at least {LEAST_UNLABELLED} typical samples on the secondary, and has {count}. Measure more, {remedy}"
            )));
        }
        let ratio = stats::sd(&self.predict(&self.secondary)?)
            / stats::sd(&self.predict(&self.primary.spectra)?);
        if !ratio.is_finite() {
            let problem =
                "The primary model gives every sample the same value. Choose another recipe.";
            return Err(Error::Data(problem.into()));
        }
        if !(SPREAD.start..=SPREAD.end).contains(&ratio) {
            return Err(Error::Data(format!(
                "The secondary's predictions spread {ratio:.2} times as widely as the primary's, outside {}–{}, so its \
                 samples don't look typical. Measure samples that span the calibration's range, {remedy}",
                SPREAD.start, SPREAD.end
            )));
        }
        if !self.is_typical {
            return Err(Error::Data(
                "Needs your word that the secondary's samples are typical.".into(),
            ));
        }
        Ok(())
    }

    /// The primary's steps with another predictor.
    ///
    /// Outliers are judged on the spectrum before any correction, which might hide a fault, and
    /// around the secondary's own centre, so that the instruments' difference does not drown one.
    pub fn predicting(&self, predictor: Predictor) -> Adapted {
        let anchors = self
            .model
            .fit
            .anchors
            .clone()
            .filter(|_| predictor.coefficients().is_none());
        let mut subspace = self.model.fit.subspace.clone();
        if let Some([primary, mut difference]) = self.comparable_means() {
            add_scaled(&mut difference, -1.0, &primary);
            subspace.shift(&difference);
        }
        let pipeline = Pipeline {
            axis: self.model.axis.clone(),
            transforms: self.model.transforms.clone(),
            fit: Fit {
                predictor,
                anchors,
                subspace,
            },
        };
        Adapted {
            pipeline,
            chosen: Vec::new(),
            scores: None,
        }
    }

    /// The two instruments' mean spectra: of the same samples, if there are enough standards.
    pub fn comparable_means(&self) -> Option<[Vec<f64>; 2]> {
        if self.standards.count() >= LEAST_KNOWN {
            Some(self.standards.means())
        } else {
            (self.samples.len() >= LEAST_KNOWN).then(|| self.means())
        }
    }

    /// The primary model, behind a correction of the spectra.
    pub fn correcting(&self, correction: Correction) -> Adapted {
        let (primary, secondary) = (self.primary.spectra.clone(), self.secondary.clone());
        self.predicting(correction.clone().then(self.model.fit.predictor.clone()))
            .showing(move || Ok(scores(&primary, &correction.apply(&secondary)?)))
    }
}

/// Both instruments' spectra on the primary's first two principal components.
pub(super) fn scores(primary: &Spectra, secondary: &Spectra) -> Scores {
    let mean = primary.mean();
    let both = [primary, secondary].map(|spectra| spectra.less(mean.as_slice()));
    let axes = linalg::principal_axes(both[0], 2);
    Scores::new("Principal component", both.map(|x| x.scores(&axes)))
}
