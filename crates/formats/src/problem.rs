use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Answer;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Why reading stopped: the place, the cause and the remedy. With answers, it is a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// Absent where the files are at fault together.
    pub file: Option<String>,
    pub message: String,
    /// Pass one to [`crate::Options::settle`], and read again.
    pub answers: Vec<Answer>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self::question(message, [])
    }

    pub fn question(message: impl Into<String>, answers: impl IntoIterator<Item = Answer>) -> Self {
        Self {
            file: None,
            message: message.into(),
            answers: answers.into_iter().collect(),
        }
    }

    pub fn in_file(mut self, name: &str) -> Self {
        self.file.get_or_insert_with(|| name.into());
        self
    }

    pub fn is_question(&self) -> bool {
        !self.answers.is_empty()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Problem {}

impl From<overtone_core::Error> for Problem {
    fn from(error: overtone_core::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl From<Problem> for overtone_core::Error {
    fn from(problem: Problem) -> Self {
        Self::Data(problem.to_string())
    }
}

/// Returns a [`Problem`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Problem::new(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// A user's text in quotation marks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let shown: String = text.chars().take(LONGEST).map(printable).collect();
    let cut = text.chars().nth(LONGEST).map_or("", |_| "…");
    format!("“{shown}{cut}”")
}

/// The first few of some names, quoted.
pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 10;
    let shown = names.iter().take(SHOWN).map(|name| quoted(name.as_ref()));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
