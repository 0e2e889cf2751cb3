use super::{
    CHANNELS, Design, Instrument, REPLICATES, SAMPLES, Simulated, Source, Truth, reported,
};
use crate::method::{Method, Param, Settings};
use crate::{Dataset, Result};

pub const METHOD: Method = Method {
    name: "noise",
    title: "Pure noise",
    about: "Random spectra with random reference values: any model that seems to work on them is fooling you.",
    formula: None,
    params: &[SAMPLES, CHANNELS, REPLICATES, Param::SEED],
};

/// How much two scans of one sample differ, where two samples differ by 1.
const REPEATABILITY: f64 = 0.2;

pub fn build(settings: &Settings) -> Result<Box<dyn Source>> {
    Ok(Box::new(Noise(Design::new(settings)?)))
}

struct Noise(Design);

impl Source for Noise {
    fn measure(&self, instrument: Instrument) -> Result<Simulated> {
        let Self(design) = self;
        // A sample's first draw is its reference value, and the rest are its spectrum.
        let exact = design.table(&["dice"], |sample, _| {
            reported(design.sample_draws(sample).normal(1.0))
        });
        let spectra = design.spectra(instrument, |sample, scan, spectrum| {
            let mut own = design.sample_draws(sample);
            own.normal(1.0);
            spectrum.fill_with(|| own.normal(1.0) + scan.normal(REPEATABILITY));
        })?;
        Ok(Simulated {
            data: Dataset::new(exact.clone(), spectra)?,
            truth: Truth {
                pure: None,
                exact,
                faults: Vec::new(),
            },
        })
    }
}
