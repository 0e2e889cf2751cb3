use std::fmt;

use overtone_core::Unit;
use overtone_core::words::count;
use serde::{Deserialize, Serialize};

use crate::{Ids, Layout, Problem, listed};

/// How the files were understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// The files of spectra, with archives opened.
    pub files: Vec<FileAccount>,
    pub joins: Vec<Join>,
    /// What was assumed, changed or left out, in sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileAccount {
    pub name: String,
    pub outcome: Result<Reading, Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Such as `Bruker OPUS`.
    pub format: String,
    /// Only tables have one.
    pub layout: Option<Layout>,
    /// The sheet, variable, block or column that was taken, and all that could be.
    pub part: Option<String>,
    pub parts: Vec<String>,
    pub ids: Ids,
    pub spectra: usize,
    pub channels: usize,
    pub unit: Unit,
    /// Whether the unit was inferred from the size of the wavelengths.
    pub unit_is_guessed: bool,
}

/// How a table of reference values was matched to the spectra.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub file: String,
    /// The column that held the ids. Without one, rows were matched by their order.
    pub by: Option<String>,
    pub columns: Vec<String>,
    /// The ids of the samples that got a row.
    pub matched: Vec<String>,
    pub without_references: Vec<String>,
    pub without_spectra: Vec<String>,
}

impl fmt::Display for Join {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let matched = count(self.matched.len(), "sample");
        let by = self
            .by
            .as_deref()
            .map_or("their order".into(), crate::problem::quoted);
        write!(f, "{}: {matched} matched by {by}.", self.file)?;
        for (what, ids) in [
            ("reference values", &self.without_references),
            ("spectrum", &self.without_spectra),
        ] {
            if !ids.is_empty() {
                write!(f, " No {what} for {}.", listed(ids))?;
            }
        }
        Ok(())
    }
}

impl Account {
    /// The files that could not be read.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let outcomes = self.files.iter().map(|file| &file.outcome);
        outcomes.filter_map(|outcome| outcome.as_ref().err())
    }

    /// Enters a file that is left out.
    pub fn refuse(&mut self, name: &str, mut problem: Problem) {
        let name = problem.file.get_or_insert_with(|| name.into()).clone();
        self.files.push(FileAccount {
            name,
            outcome: Err(problem),
        });
    }

    /// The first doubt that the user must settle, about one file or about the `outcome`.
    pub fn question<'a, T>(&'a self, outcome: &'a Result<T, Problem>) -> Option<&'a Problem> {
        let mut problems = self.problems().chain(outcome.as_ref().err());
        problems.find(|problem| problem.is_question())
    }

    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.files.iter().flat_map(|file| &file.outcome)
    }
}
