use std::collections::BTreeSet;

use overtone_core::Unit;
use serde::{Deserialize, Serialize};

/// Corrections to how files are understood. An ordinary file needs none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub layout: Option<Layout>,
    /// The sheet, variable, block or column that holds the spectra.
    pub part: Option<String>,
    pub ids: Option<Ids>,
    pub decimal: Option<Decimal>,
    pub unit: Option<Unit>,
    /// The first and last wavelength, for evenly spaced channels that a file only numbers.
    pub span: Option<(f64, f64)>,
    /// Columns that hold reference values, whatever they look like. Text in them counts as empty.
    pub properties: BTreeSet<String>,
    /// Columns that hold labels, even if these are numbers.
    pub labels: BTreeSet<String>,
    pub missing: Option<Missing>,
    pub shared_ids: Option<SharedIds>,
    /// Gives the nth spectrum the nth row of reference values, whatever their ids.
    pub match_by_order: bool,
    /// Replaces each sample's replicates by their mean.
    pub average: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// Each row is a spectrum.
    Rows,
    /// Each column is a spectrum.
    Columns,
    /// Each row is one sample's value at one wavelength.
    Long,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ids {
    Column(String),
    /// The file's name, followed by a number if it holds several spectra.
    FileName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decimal {
    Point,
    Comma,
}

/// What to do where a spectrum lacks a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Missing {
    /// Draws a straight line between the neighbouring values.
    Fill,
    DropWavelengths,
    DropSpectra,
    /// For conversion, not for modelling: the cells are listed in [`crate::Import::blanks`].
    Keep,
}

/// What it means when an id appears in several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SharedIds {
    Same,
    Different,
}

/// One way to settle a doubt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Layout(Layout),
    Part(String),
    Decimal(Decimal),
    Missing(Missing),
    SharedIds(SharedIds),
    MatchByOrder,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Rows, Self::Columns, Self::Long];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Rows => "Each row is a spectrum",
            Self::Columns => "Each column is a spectrum",
            Self::Long => "Each row is a single value",
        }
    }
}

impl Answer {
    /// The answer in words, as on a button.
    pub fn describe(&self) -> &str {
        match self {
            Self::Layout(layout) => layout.describe(),
            Self::Part(name) => name,
            Self::Decimal(Decimal::Point) => "1,234 is over a thousand",
            Self::Decimal(Decimal::Comma) => "1,234 is a little over one",
            Self::Missing(Missing::Fill) => "Fill them in from their neighbours",
            Self::Missing(Missing::DropWavelengths) => "Leave out those wavelengths",
            Self::Missing(Missing::DropSpectra) => "Leave out those spectra",
            Self::Missing(Missing::Keep) => "Leave them empty",
            Self::SharedIds(SharedIds::Same) => "The same id is the same sample",
            Self::SharedIds(SharedIds::Different) => "Each file has its own samples",
            Self::MatchByOrder => "Match the rows by their order",
        }
    }
}

impl Options {
    pub fn settle(&mut self, answer: Answer) {
        match answer {
            Answer::Layout(layout) => self.layout = Some(layout),
            Answer::Part(part) => self.part = Some(part),
            Answer::Decimal(decimal) => self.decimal = Some(decimal),
            Answer::Missing(missing) => self.missing = Some(missing),
            Answer::SharedIds(shared) => self.shared_ids = Some(shared),
            Answer::MatchByOrder => self.match_by_order = true,
        }
    }
}
