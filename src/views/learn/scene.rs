//! What a lesson shows of its experiment.

use overtone_core::calibrate::Evidence;
use overtone_core::lessons::Guesses;

use crate::chart::{Dimension, Plot, Series};
use crate::views::merit::{self, Meaning};
use crate::widgets::Figure;

pub struct Scene {
    /// The first is the one to watch.
    pub readings: Vec<Figure>,
    /// A lesson always has the same number.
    pub plots: Vec<Plot>,
}

/// Two decimals are all that a moving figure can show.
pub fn reading(label: &'static str, value: f64, note: impl Into<String>, of: Meaning) -> Figure {
    let value = format!("{value:.2}").replace('-', "−");
    of.explain(Figure::new(label, value, note))
}

pub fn error_reading(
    label: &'static str,
    rmse: f64,
    note: impl Into<String>,
    evidence: Evidence,
) -> Figure {
    reading(label, rmse, note, merit::meaning_of_error(evidence))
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
