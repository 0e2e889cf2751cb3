//! One column of a [`Sheet`](super::Sheet): how its cells look, and how they sort.

use std::cmp::Ordering;
use std::sync::Arc;

use leptos::prelude::*;

use super::{Binding, words};

#[derive(Clone)]
pub(super) enum Cells {
    Text(Arc<[String]>),
    /// NaN is a missing value.
    Numbers(Arc<[f64]>, Rounding),
    /// Errors, each beside a bar. The last is the value that fills one.
    Bars(Arc<[f64]>, Rounding, f64),
    /// Names, and the one of them that is picked.
    Picks(Arc<[String]>, Binding<String>),
    /// The text of each is what it sorts by.
    Views(Arc<[String]>, Arc<dyn Fn(usize) -> AnyView + Send + Sync>),
}

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    /// Not at all, though with at least this many decimals.
    Padded(usize),
    Each,
    Beside(f64),
    Chance,
}

impl Cells {
    pub fn are_numbers(&self) -> bool {
        matches!(self, Self::Numbers(..) | Self::Bars(..))
    }

    /// A cell as it is printed, with no bar or radio button.
    pub fn view(&self, row: usize) -> AnyView {
        match self {
            Self::Views(_, cell) => cell(row),
            _ => self.text(row).into_any(),
        }
    }

    /// A cell that follows `place`, through columns of the same kind as this. Its elements stay,
    /// since the browser would have to style new ones.
    pub fn live(
        &self,
        title: &str,
        place: impl Fn() -> Option<(Self, usize)> + Copy + Send + Sync + 'static,
    ) -> AnyView {
        let text = move || place().map(|(cells, row)| cells.text(row));
        match self {
            Self::Bars(..) => {
                let share = move || match place() {
                    Some((Self::Bars(values, _, full), row)) => (values[row] / full).max(0.0),
                    _ => 0.0,
                };
                let is_beyond = move || share() > 1.0;
                let share = move || share().to_string();
                view! { <span class="measured" class:beyond=is_beyond style=("--share", share)>{text}</span> }
                    .into_any()
            }
            &Self::Picks(_, picked) => {
                let is_picked = move || text() == Some(picked.get());
                let pick = move |_| _ = text().map(|name| picked.set(name));
                view! {
                    <label class="checkbox">
                        <input type="radio" name=title.to_owned() prop:checked=is_picked on:change=pick />
                        {text}
                    </label>
                }
                .into_any()
            }
            _ => (move || place().map(|(cells, row)| cells.view(row))).into_any(),
        }
    }

    fn text(&self, row: usize) -> String {
        match self {
            Self::Text(texts) | Self::Picks(texts, _) | Self::Views(texts, _) => texts[row].clone(),
            Self::Numbers(values, rounding) | Self::Bars(values, rounding, _) => {
                rounding.apply(values[row])
            }
        }
    }

    /// Missing values come last either way.
    pub fn compare(&self, a: usize, b: usize, is_descending: bool) -> Ordering {
        let directed = |order: Ordering| {
            if is_descending {
                order.reverse()
            } else {
                order
            }
        };
        match self {
            Self::Text(texts) | Self::Picks(texts, _) | Self::Views(texts, _) => {
                directed(numbered(&texts[a]).cmp(&numbered(&texts[b])))
            }
            Self::Numbers(values, _) | Self::Bars(values, ..) => {
                let (a, b) = (values[a], values[b]);
                a.is_nan().cmp(&b.is_nan()).then(directed(a.total_cmp(&b)))
            }
        }
    }
}

impl Rounding {
    fn apply(self, value: f64) -> String {
        match self {
            _ if !value.is_finite() => words::NONE.into(),
            Self::Padded(least) => {
                format!("{value:.*}", least.max(decimals(value))).replace('-', "−")
            }
            Self::Each => words::number(value),
            Self::Beside(scale) => words::number_beside(value, scale),
            Self::Chance if value < 0.001 => "< 0.001".into(),
            Self::Chance => format!("{value:.3}"),
        }
    }
}

pub(super) fn decimals(value: f64) -> usize {
    let text = value.to_string();
    text.split_once('.')
        .map_or(0, |(_, decimals)| decimals.len())
}

/// A key that puts `s2` before `s10`.
fn numbered(text: &str) -> (&str, usize, &str) {
    let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (stem, text.len(), text)
}
