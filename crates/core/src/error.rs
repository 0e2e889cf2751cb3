use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job can't be done, in words for the person who asked for it.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// A method or one of its settings is unknown, out of bounds, or wrong for these data.
    #[error("{method}: {problem}")]
    Setting { method: String, problem: String },

    #[error("Too few {what}: at least {needed} are needed, and there are {found}.")]
    TooFew {
        what: String,
        needed: usize,
        found: usize,
    },

    #[error("Too many {what}: the limit is {limit}, and there are {found}. {remedy}")]
    TooMany {
        what: String,
        limit: usize,
        found: usize,
        remedy: String,
    },

    /// One spectrum is at fault. Only a dataset knows its id: see [`Error::naming`].
    #[error("Spectrum {} {problem}", row + 1)]
    Spectrum { row: usize, problem: String },

    #[error("Sample “{id}” {problem}")]
    Sample { id: String, problem: String },

    #[error("The spectra lack {missing}. They cover {covered}, and must cover {needed}.")]
    MissingRange {
        missing: String,
        covered: String,
        needed: String,
    },

    /// The data as a whole can't serve.
    #[error("{0}")]
    Data(String),
}

impl Error {
    pub fn setting(method: &str, problem: impl Into<String>) -> Self {
        Self::Setting {
            method: method.into(),
            problem: problem.into(),
        }
    }

    pub fn spectrum(row: usize, problem: impl Into<String>) -> Self {
        Self::Spectrum {
            row,
            problem: problem.into(),
        }
    }

    /// Fails unless `found` reaches `needed`. `what` is a plural noun phrase.
    pub fn unless_enough(what: &str, needed: usize, found: usize) -> Result<()> {
        if found >= needed {
            return Ok(());
        }
        Err(Self::TooFew {
            what: what.into(),
            needed,
            found,
        })
    }

    /// Fails if `found` is past `limit`. `what` is a plural noun phrase.
    pub fn unless_within(what: &str, limit: usize, found: usize, remedy: &str) -> Result<()> {
        if found <= limit {
            return Ok(());
        }
        Err(Self::TooMany {
            what: what.into(),
            limit,
            found,
            remedy: remedy.into(),
        })
    }

    /// Replaces a spectrum's position by its sample's id.
    pub fn naming(self, ids: &[String]) -> Self {
        match self {
            Self::Spectrum { row, problem } if row < ids.len() => Self::Sample {
                id: ids[row].clone(),
                problem,
            },
            other => other,
        }
    }

    /// Turns a position among `rows` into a position in the set that they were taken from.
    pub fn among(self, rows: &[usize]) -> Self {
        match self {
            Self::Spectrum { row, problem } if row < rows.len() => {
                Self::spectrum(rows[row], problem)
            }
            other => other,
        }
    }
}
