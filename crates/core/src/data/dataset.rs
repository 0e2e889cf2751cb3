use serde::{Deserialize, Serialize};

use super::Replicates;
use crate::{Error, Result, Samples, Spectra};

/// Spectra with their ids and reference values. Once loaded, a dataset is never edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dataset {
    samples: Samples,
    spectra: Spectra,
}

impl Dataset {
    pub fn new(samples: Samples, spectra: Spectra) -> Result<Self> {
        let rows = spectra.rows();
        Error::unless_enough("spectra", 1, rows)?;
        if samples.ids.len() != rows
            || samples
                .columns
                .iter()
                .any(|column| column.values.rows() != rows)
        {
            return Err(Error::Data(format!(
                "Each of the {rows} spectra needs one id, and one cell in each column."
            )));
        }
        Ok(Self { samples, spectra })
    }

    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    pub fn ids(&self) -> &[String] {
        &self.samples.ids
    }

    pub fn spectra(&self) -> &Spectra {
        &self.spectra
    }

    pub fn rows(&self) -> usize {
        self.spectra.rows()
    }

    pub fn into_parts(self) -> (Samples, Spectra) {
        (self.samples, self.spectra)
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            samples: self.samples.select(rows),
            spectra: self.spectra.select_rows(rows),
        }
    }

    pub fn replicates(&self) -> Replicates {
        Replicates::find(self.ids(), &self.spectra)
    }
}
