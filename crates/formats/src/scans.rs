//! What every reader returns.

use std::collections::HashMap;

use overtone_core::{Column, Unit};

use crate::problem::{listed, quoted};
use crate::{Answer, Layout, Options, Problem, Result};

/// Spectra as a file stores them: in its order, and with NaN where a value is missing.
#[derive(Debug, Default)]
pub(crate) struct Scans {
    pub positions: Vec<f64>,
    /// Only if the file states it.
    pub unit: Option<Unit>,
    /// One spectrum after another.
    pub values: Vec<f64>,
    pub known: Known,
    pub layout: Option<Layout>,
    pub part: Option<String>,
    pub parts: Vec<String>,
    pub notes: Vec<String>,
}

/// What a file says of its samples.
#[derive(Debug, Default)]
pub(crate) struct Known {
    /// The name of the column of ids, and the ids. Some may be empty.
    pub ids: Option<(String, Vec<String>)>,
    pub columns: Vec<Column>,
}

impl Scans {
    pub fn new(positions: Vec<f64>, unit: Option<Unit>, values: Vec<f64>) -> Self {
        Self {
            positions,
            unit,
            values,
            ..Self::default()
        }
    }

    /// Records which of a file's parts these spectra are.
    pub fn part_of(mut self, parts: Vec<String>, chosen: usize) -> Self {
        self.part = parts.get(chosen).cloned();
        self.parts = parts;
        self
    }
}

/// `count` positions from `first` to `last`.
pub(crate) fn evenly(first: f64, last: f64, count: usize) -> Vec<f64> {
    let steps = (count.max(2) - 1) as f64;
    let position = |i: usize| match i + 1 == count && i > 0 {
        true => last,
        false => first + (last - first) * i as f64 / steps,
    };
    (0..count).map(position).collect()
}

/// Picks the part that the user named, or else the `plain` one, or else asks.
pub(crate) fn choose_part(
    what: &str,
    names: &[String],
    plain: Option<usize>,
    options: &Options,
) -> Result<usize> {
    let wanted = options.part.as_deref();
    let named = wanted.and_then(|wanted| {
        let exact = names.iter().position(|name| name == wanted);
        exact.or(names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(wanted)))
    });
    let message = match (named, wanted, plain) {
        (Some(place), ..) => return Ok(place),
        _ if names.len() == 1 => return Ok(0),
        (None, None, Some(place)) => return Ok(place),
        (None, Some(wanted), _) => format!("None of the {what} is named {}.", quoted(wanted)),
        _ => format!("Several {what} could be the spectra."),
    };
    Err(Problem::question(
        format!("{message} Choose one of {}.", listed(names)),
        names.iter().cloned().map(Answer::Part),
    ))
}

/// The names, with a number after each that has come before.
pub(crate) fn unique(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let numbered = |name: String| match *uses
        .entry(name.clone())
        .and_modify(|n| *n += 1)
        .or_insert(1)
    {
        1 => name,
        n => format!("{name} ({n})"),
    };
    names.into_iter().map(numbered).collect()
}
