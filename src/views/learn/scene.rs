//! What a lesson shows of its experiment.

use overtone_core::calibrate::Evidence;
use overtone_core::lessons::Guesses;

use crate::chart::{Dimension, Plot, Series};
use crate::views::merit::{self, Meaning};
use crate::widgets::Figure;

pub struct Scene {
    /// The first is the one to watch.
    pub readings: Vec<Reading>,
    /// A lesson always has the same number.
    pub plots: Vec<Plot>,
}

pub struct Reading {
    label: &'static str,
    value: String,
    note: String,
    meaning: Meaning,
}

impl Reading {
    pub fn new(
        label: &'static str,
        value: String,
        note: impl Into<String>,
        meaning: Meaning,
    ) -> Self {
        Self {
            label,
            value,
            note: note.into(),
            meaning,
        }
    }

    /// Two decimals are all that a moving figure can show.
    pub fn number(
        label: &'static str,
        value: f64,
        note: impl Into<String>,
        meaning: Meaning,
    ) -> Self {
        Self::new(
            label,
            format!("{value:.2}").replace('-', "−"),
            note,
            meaning,
        )
    }

    pub fn error(
        label: &'static str,
        rmse: f64,
        note: impl Into<String>,
        evidence: Evidence,
    ) -> Self {
        Self::number(label, rmse, note, merit::meaning_of_error(evidence))
    }

    pub fn figure(&self) -> Figure {
        self.meaning
            .explain(Figure::new(self.label, self.value.clone(), &self.note))
    }
}

/// The range of the simulated protein, in per cent. Axes hold still, so that it is the data that move.
pub const PROTEIN: (f64, f64) = (7.0, 17.0);

/// An empty chart for [`guessed`], with the same range on both axes.
pub fn agreement(title: &str, quantity: &str, (from, to): (f64, f64)) -> Plot {
    Plot::new(title)
        .x(Dimension::new(format!("Predicted {quantity}")).range(from, to))
        .y(Dimension::new(format!("Reference {quantity}")).range(from, to))
        .diagonal()
}

pub fn guessed(guesses: &Guesses) -> Series {
    Series::points(&guesses.predicted, &guesses.reference)
}
