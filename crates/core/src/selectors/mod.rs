//! Wavelength selection. A selector sees only training rows, and the validation set if there is one.

pub mod bands;
mod holdout;
mod intervals;
mod projections;
mod select;
mod selection;
mod subsets;

pub use select::{Select, Sweep, Thresholds};
pub use selection::{Correlations, Curve, Scores, Selection, Spread, Stage, Trace};

use std::ops::Range;

use crate::data::{Training, pick, sort_by_value, spread};
use crate::folds::Folds;
use crate::method::registry;
use crate::steps::Chain;
use crate::{Axis, Error, Result, Spec, progress};

registry! { "selector" => Box<dyn Selector>;
    auto,
    mcc,
    spa,
    cars,
    iriv,
    frog,
    ipls,
    sipls,
    ga,
    vip,
    list,
}

/// With fewer, nothing is left to learn from once some are held out to judge by.
const LEAST_SAMPLES: usize = 4;

/// A search fits thousands of models, and more spectra than this would hardly change its choice.
const MOST_SPECTRA: usize = 2000;

pub(crate) trait Selector: Send + Sync {
    /// The channels to keep, at least one, and how they were found.
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)>;

    /// Whether its choice depends on the data, and so must be made again in each fold.
    fn learns(&self) -> bool {
        true
    }
}

/// Preprocessed rows to select on.
#[derive(Clone)]
pub(crate) struct Input {
    pub training: Training,
    pub validation: Option<Training>,
}

impl Input {
    /// Puts both sets of rows through steps that have learned from the training rows alone.
    pub fn prepare(
        steps: &Chain,
        data: &Training,
        training: &[usize],
        validation: Range<usize>,
    ) -> Result<Self> {
        let (_, ready) = steps.fit(data, training)?;
        let some = |rows: &[usize]| ready.select(&pick(rows, &spread(rows.len(), MOST_SPECTRA)));
        Ok(Self {
            training: some(training),
            validation: (!validation.is_empty()).then(|| some(&Vec::from_iter(validation))),
        })
    }

    fn channels(&self) -> usize {
        self.training.spectra.channels()
    }

    /// The training samples dealt out in order of reference value, so that each fold spans its range.
    fn folds(&self, count: usize) -> Folds {
        let Training { y, replicates, .. } = &self.training;
        let mut samples = replicates.samples();
        sort_by_value(&mut samples, |rows| y[rows[0]]);
        Folds::dealt(&samples, count)
    }

    fn keep(&mut self, wavelengths: &Axis) -> Result<()> {
        for set in [&mut self.training].into_iter().chain(&mut self.validation) {
            set.spectra = set.spectra.on(wavelengths)?;
        }
        Ok(())
    }
}

/// Checked selectors, each of which works on what the one before it kept.
pub(crate) struct Selectors(Vec<(Spec, Box<dyn Selector>)>);

impl Selectors {
    pub fn new(specs: &[Spec]) -> Result<Self> {
        let checked = specs.iter().map(|spec| Ok((spec.clone(), build(spec)?)));
        checked.collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn learn(&self) -> bool {
        self.0.iter().any(|(_, selector)| selector.learns())
    }

    /// What the user should know of a selection on that many rows.
    pub fn note(&self, rows: usize) -> Option<String> {
        (self.learn() && rows > MOST_SPECTRA).then(|| format!("The wavelengths were chosen on {MOST_SPECTRA} of the {rows} calibration spectra, evenly spread."))
    }

    pub fn select(&self, mut input: Input) -> Result<Selection> {
        if self.learn() {
            let samples = input.training.replicates.samples().len();
            Error::unless_enough(
                "samples in each fold to select wavelengths on",
                LEAST_SAMPLES,
                samples,
            )?;
        }
        let stages = progress::each(self.0.iter(), |(method, selector)| {
            let offered = input.training.spectra.axis().clone();
            let (kept, trace) = selector.select(&input)?;
            input.keep(&offered.select(&ascending(kept.clone()))?)?;
            Ok(Stage {
                method: method.clone(),
                offered,
                kept,
                trace,
            })
        });
        Ok(Selection {
            stages: stages.collect::<Result<_>>()?,
            wavelengths: input.training.spectra.axis().clone(),
        })
    }
}

fn ascending(mut channels: Vec<usize>) -> Vec<usize> {
    channels.sort_unstable();
    channels.dedup();
    channels
}

/// The positions of the values, largest in size first. Ties keep their order.
fn ranking(values: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    sort_by_value(&mut order, |&i| -values[i].abs());
    order
}
