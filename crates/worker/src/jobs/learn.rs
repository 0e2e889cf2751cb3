//! The simulator and the lessons.

use overtone_core::simulate::{self, Instrument, simulate};
use overtone_core::{Result, Spec, lessons};
use overtone_formats::export::Csv;
use serde::{Deserialize, Serialize};

use crate::{QuickJob, Store, Stored};

#[derive(Serialize, Deserialize)]
pub struct Simulate {
    pub spec: Spec,
    pub instrument: Instrument,
}

impl QuickJob for Simulate {
    type Output = Stored;

    fn answer(&self, store: &Store) -> Result<Stored> {
        store.keep(simulate(&self.spec, self.instrument)?.data)
    }
}

/// As much of a simulation as a chart can show.
#[derive(Serialize, Deserialize)]
pub struct Sketch {
    pub spec: Spec,
}

impl QuickJob for Sketch {
    type Output = simulate::Sketch;

    fn answer(&self, _: &Store) -> Result<simulate::Sketch> {
        simulate::sketch(&self.spec)
    }
}

/// Gives the text of a simulation's CSV file, or of its answer sheet.
#[derive(Serialize, Deserialize)]
pub struct WriteSimulation {
    pub spec: Spec,
    pub instrument: Instrument,
    pub answers: bool,
}

impl QuickJob for WriteSimulation {
    type Output = String;

    fn answer(&self, _: &Store) -> Result<String> {
        /// The text passes through the page, and takes some eleven bytes a value.
        const MOST_VALUES: usize = 5_000_000;
        let simulated = simulate(&self.spec, self.instrument)?;
        let values = simulated.data.rows() * simulated.data.spectra().channels();
        let remedy = "Ask for fewer samples or wavelengths, or use the overtone command.";
        overtone_core::Error::unless_within("values to download", MOST_VALUES, values, remedy)?;
        let data = if self.answers {
            simulated.answers()?
        } else {
            simulated.data
        };
        let mut csv = Csv::for_spreadsheets();
        csv.dataset(&data, &[]);
        Ok(csv.finish())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub spec: Spec,
}

impl QuickJob for Lesson {
    type Output = lessons::Outcome;

    fn answer(&self, _: &Store) -> Result<lessons::Outcome> {
        lessons::run(&self.spec)
    }
}
