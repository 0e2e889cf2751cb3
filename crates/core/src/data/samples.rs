use serde::{Deserialize, Serialize};

use super::pick;
use crate::words::typed_number;
use crate::{Error, Result};

/// All that a dataset knows besides its spectra, with one entry for each spectrum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Samples {
    /// Replicates share an id.
    pub ids: Vec<String>,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Values {
    /// A property's reference values: finite, or `None` where one was not measured.
    Numbers(Vec<Option<f64>>),
    /// Text such as a batch or a variety: empty where there is none.
    Labels(Vec<String>),
}

impl Values {
    pub fn rows(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Labels(labels) => labels.len(),
        }
    }

    /// A cell as text, empty where there is no value.
    pub fn text(&self, row: usize) -> String {
        match self {
            Self::Numbers(numbers) => {
                numbers[row].map_or_else(String::new, |number| number.to_string())
            }
            Self::Labels(labels) => labels[row].clone(),
        }
    }

    fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Numbers(numbers) => Self::Numbers(pick(numbers, rows)),
            Self::Labels(labels) => Self::Labels(pick(labels, rows)),
        }
    }
}

impl Samples {
    /// The names of the columns that hold numbers.
    pub fn properties(&self) -> impl Iterator<Item = &str> {
        let numeric = self
            .columns
            .iter()
            .filter(|column| matches!(column.values, Values::Numbers(_)));
        numeric.map(|column| column.name.as_str())
    }

    /// The column of that name; failing that, one that differs only in letter case.
    pub fn column(&self, name: &str) -> Result<&Column> {
        let folded = name.trim().to_lowercase();
        let exact = self.columns.iter().find(|column| column.name == name);
        let alike = || {
            self.columns
                .iter()
                .find(|column| column.name.to_lowercase() == folded)
        };
        exact.or_else(alike).ok_or_else(|| {
            let names: Vec<String> = self
                .columns
                .iter()
                .map(|column| format!("“{}”", column.name))
                .collect();
            Error::Data(if names.is_empty() {
                format!(
                    "There is no column “{name}”: the data hold spectra only. Add reference values."
                )
            } else {
                format!(
                    "There is no column “{name}”. The columns are {}.",
                    names.join(", ")
                )
            })
        })
    }

    /// A property's reference values.
    pub fn property(&self, name: &str) -> Result<&[Option<f64>]> {
        match &self.column(name)?.values {
            Values::Numbers(numbers) => Ok(numbers),
            Values::Labels(labels) => {
                let is_text = |label: &String| !label.is_empty() && typed_number(label).is_none();
                let place = labels
                    .iter()
                    .position(is_text)
                    .map_or_else(String::new, |row| {
                        format!(": sample “{}” has “{}”", self.ids[row], labels[row])
                    });
                Err(Error::Data(format!(
                    "The column “{name}” holds text{place}. A reference value must be a number, or empty."
                )))
            }
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let select = |column: &Column| Column {
            name: column.name.clone(),
            values: column.values.select(rows),
        };
        Self {
            ids: pick(&self.ids, rows),
            columns: self.columns.iter().map(select).collect(),
        }
    }
}
