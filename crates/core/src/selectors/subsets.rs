//! The judge of the selectors that try many sets of channels with PLS.

use super::{Input, ascending};
use crate::data::{Training, pick};
use crate::folds::Fold;
use crate::linalg::Matrix;
use crate::method::{Kind, Param, Settings};
use crate::models::pls::{Factors, Tabulated};
use crate::models::{self, Regression, Shifted};
use crate::validate::pooled_errors;
use crate::{Result, Spec, progress, stats};

pub(super) const COMPONENTS: Param = Param {
    name: "components",
    label: "Most components",
    kind: Kind::Count { min: 1, max: 100 },
    default: Some("20"),
    about: "Each set of wavelengths is judged by its best PLS model with up to this many components.",
};

pub(super) const FOLDS: Param = Param {
    name: "folds",
    label: "Folds",
    kind: Kind::Count { min: 2, max: 20 },
    default: Some("5"),
    about: "The folds of the cross-validation that judges each set of wavelengths.",
};

/// The tables of cross-products may hold this many numbers, 64 MB, or this many times the spectra's.
const TABLE_SIZE: usize = 8 << 20;
const TABLE_FACTOR: usize = 12;

/// How thoroughly each set is tried.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub components: usize,
    folds: usize,
}

impl Effort {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self {
            components: settings.get(COMPONENTS.name)?,
            folds: settings.get(FOLDS.name)?,
        })
    }
}

/// Cross-validates PLS on any set of channels, always with the same folds.
pub(super) struct Subsets<'a> {
    data: &'a Training,
    folds: Vec<Fold>,
    components: usize,
    pls: Box<dyn Regression>,
    /// The place in the table of each channel that it holds.
    table: Option<(Vec<Option<usize>>, Tabulated)>,
}

impl<'a> Subsets<'a> {
    pub fn new(input: &'a Input, effort: Effort) -> Result<Self> {
        Ok(Self {
            data: &input.training,
            folds: input.folds(effort.folds).each(),
            components: effort.components,
            pls: models::build(&Spec::named("pls").with("max", effort.components))?,
            table: None,
        })
    }

    /// Ready for many small sets, drawn from all the channels.
    pub fn tabulated(input: &'a Input, effort: Effort) -> Result<Self> {
        let mut subsets = Self::new(input, effort)?;
        subsets.expect(&Vec::from_iter(0..input.channels()))?;
        Ok(subsets)
    }

    /// Prepares for many sets drawn from these ascending channels. It changes only the speed.
    pub fn expect(&mut self, channels: &[usize]) -> Result<()> {
        let room = TABLE_SIZE.max(TABLE_FACTOR * self.data.spectra.matrix().len());
        let fits = channels.len() <= (2 * room / (self.folds.len() + 1)).isqrt();
        if fits && self.table.is_none() {
            let mut places = vec![None; self.data.spectra.channels()];
            for (place, &channel) in channels.iter().enumerate() {
                places[channel] = Some(place);
            }
            let table = Tabulated::new(&self.on(channels)?, &self.folds);
            self.table = Some((places, table));
        }
        Ok(())
    }

    /// Whether a set of this size is quicker to try from a table than from the spectra.
    pub fn is_narrow(&self, channels: usize) -> bool {
        channels <= self.data.rows()
    }

    /// The lowest RMSECV of any count of components.
    pub fn error(&self, channels: &[usize]) -> Result<f64> {
        Ok(self
            .errors(channels)?
            .into_iter()
            .fold(f64::INFINITY, f64::min))
    }

    /// The count of components with the lowest RMSECV.
    pub fn best_count(&self, channels: &[usize]) -> Result<usize> {
        Ok(1 + stats::lowest(&self.errors(channels)?).unwrap_or(0))
    }

    /// Those of a model of all the rows with the most components, for ascending channels.
    pub fn coefficients(&self, channels: &[usize]) -> Result<Vec<f64>> {
        Ok(match self.look_up(channels) {
            Some((table, places)) => table.coefficients(&places, self.components),
            None => Factors::of(&Shifted::new(&self.on(channels)?), self.components).coefficients(),
        })
    }

    /// The error of the first channel, of the first two, and so on.
    pub fn growing(&self, ranked: &[usize]) -> Result<Vec<f64>> {
        (1..=ranked.len())
            .map(|count| self.error(&ranked[..count]))
            .collect()
    }

    fn errors(&self, channels: &[usize]) -> Result<Vec<f64>> {
        Ok(pooled_errors(
            &self.data.y,
            &self.folds,
            &self.trials(channels)?,
            |_| true,
        ))
    }

    fn trials(&self, channels: &[usize]) -> Result<Vec<Matrix>> {
        let channels = ascending(channels.to_vec());
        if let Some((table, places)) = self.look_up(&channels) {
            return Ok(table.trials(&places, self.components));
        }
        let data = self.on(&channels)?;
        progress::quietly(|| self.pls.trials(&data, &self.folds)?(&self.folds))
    }

    fn look_up(&self, channels: &[usize]) -> Option<(&Tabulated, Vec<usize>)> {
        let (places, table) = self
            .table
            .as_ref()
            .filter(|_| self.is_narrow(channels.len()))?;
        Some((
            table,
            pick(places, channels).into_iter().collect::<Option<_>>()?,
        ))
    }

    fn on(&self, channels: &[usize]) -> Result<Training> {
        Ok(self
            .data
            .with_spectra(self.data.spectra.select_channels(channels)?))
    }
}
