use super::constituents::{CONTAMINANT, Constituent, MAJOR, Optics, constituents};
use super::{
    CHANNELS, Design, Draws, Fault, Instrument, REPLICATES, SAMPLES, Simulated, Source, Truth,
    reported,
};
use crate::linalg::add_scaled;
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Dataset, Result, Samples, Spectra, random};

pub const METHOD: Method = Method {
    name: "grain",
    title: "Simulated grain",
    about: "Mixes the overlapping bands of protein, moisture, starch and oil by Beer’s law, then spoils them as real measurements are spoilt.",
    formula: Some(typeset!(
        r"$$x = a + b \sum_i c_i\,k_i + \text{tilt} + \text{noise}$$
        Constituent $i$ has the amount $c_i$ and the spectrum $k_i$. Scatter sets the offset $a$,
        the gain $b$ and the tilt."
    )),
    params: &[
        SAMPLES,
        CHANNELS,
        REPLICATES,
        Param {
            name: "interference",
            label: "Interference",
            kind: Kind::Number { min: 0.0, max: 2.0 },
            default: Some("1"),
            about: "How much everything but protein varies between samples: 0 is not at all, and 1 is as in real grain.",
        },
        Param {
            name: "minor",
            label: "Minor constituents",
            kind: Kind::Count { min: 0, max: 40 },
            default: Some("4"),
            about: "Further absorbers, each fainter than the last, that have no reference values.",
        },
        Param {
            name: "noise",
            label: "Noise",
            kind: Kind::Number { min: 0.0, max: 0.1 },
            default: Some("0.001"),
            about: "The standard deviation of the detector’s noise at each wavelength, in absorbance.",
        },
        Param {
            name: "scatter",
            label: "Scatter",
            kind: Kind::Number { min: 0.0, max: 0.5 },
            default: Some("0.05"),
            about: "How much the light’s path length and the baseline vary from scan to scan.",
        },
        Param {
            name: "saturation",
            label: "Non-linearity",
            kind: Kind::Number { min: 0.0, max: 5.0 },
            default: Some("0"),
            about: "Flattens strong bands, so that an absorbance A reads as A ÷ (1 + this × A).",
        },
        Param {
            name: "error",
            label: "Laboratory error",
            kind: Kind::Number { min: 0.0, max: 2.0 },
            default: Some("0.1"),
            about: "The standard deviation of the error in each reference value, in per cent by mass.",
        },
        Param {
            name: "outliers",
            label: "Outliers",
            kind: Kind::Count { min: 0, max: 100 },
            default: Some("0"),
            about: "This many samples are, in turn, contaminated, extreme, or given a wrong protein value.",
        },
        Param {
            name: "shift",
            label: "Secondary: shift",
            kind: Kind::Number {
                min: -20.0,
                max: 20.0,
            },
            default: Some("3"),
            about: "The secondary instrument sees each band this many nanometres further up.",
        },
        Param {
            name: "broadening",
            label: "Secondary: broadening",
            kind: Kind::Number {
                min: 0.0,
                max: 40.0,
            },
            default: Some("8"),
            about: "The secondary instrument blurs each band by a Gaussian with this standard deviation, in nanometres.",
        },
        Param {
            name: "gain",
            label: "Secondary: gain",
            kind: Kind::Number { min: 0.5, max: 2.0 },
            default: Some("1.05"),
            about: "The secondary instrument’s bands are this many times as tall.",
        },
        Param::SEED,
    ],
};

const FAULTS: [Fault; 3] = [Fault::Contaminated, Fault::Extreme, Fault::Mislabelled];

/// What a sample scatters back even where nothing absorbs.
const BASELINE: f64 = 0.2;

pub fn build(settings: &Settings) -> Result<Box<dyn Source>> {
    Ok(Box::new(Grain {
        design: Design::new(settings)?,
        constituents: constituents(settings.get("minor")?),
        interference: settings.get("interference")?,
        noise: settings.get("noise")?,
        scatter: settings.get("scatter")?,
        saturation: settings.get("saturation")?,
        error: settings.get("error")?,
        outliers: settings.get("outliers")?,
        secondary: Optics {
            shift: settings.get("shift")?,
            broadening: settings.get("broadening")?,
            gain: settings.get("gain")?,
        },
    }))
}

struct Grain {
    design: Design,
    constituents: Vec<Constituent>,
    interference: f64,
    noise: f64,
    scatter: f64,
    saturation: f64,
    error: f64,
    outliers: usize,
    secondary: Optics,
}

struct Sample {
    /// Of each constituent.
    amounts: Vec<f64>,
    references: [f64; MAJOR.len()],
    fault: Option<Fault>,
}

impl Grain {
    fn samples(&self) -> Vec<Sample> {
        let mut faults = vec![None; self.design.samples];
        let lots = random::shuffled(Vec::from_iter(0..faults.len()), self.design.seed);
        for (&sample, &fault) in lots.iter().take(self.outliers).zip(FAULTS.iter().cycle()) {
            faults[sample] = Some(fault);
        }
        let sample = |(number, fault)| self.sample(self.design.sample_draws(number), fault);
        faults.into_iter().enumerate().map(sample).collect()
    }

    fn sample(&self, mut draws: Draws, fault: Option<Fault>) -> Sample {
        let mut errors = MAJOR.map(|_| draws.normal(self.error));
        let mut deviations: Vec<f64> = (0..self.constituents.len())
            .map(|i| draws.normal(if i == 0 { 1.0 } else { self.interference }))
            .collect();
        match fault {
            Some(Fault::Extreme) => deviations[..3].copy_from_slice(&[5.0, 6.0, -5.0]),
            Some(Fault::Mislabelled) => errors[0] += 3.0,
            Some(Fault::Contaminated) | None => {}
        }
        let amounts: Vec<f64> = (self.constituents.iter().zip(deviations))
            .map(|(&Constituent { amount, .. }, z)| reported((amount.0 + z * amount.1).max(0.0)))
            .collect();
        Sample {
            references: std::array::from_fn(|i| reported(amounts[i] + errors[i])),
            amounts,
            fault,
        }
    }

    /// Turns the absorbance that Beer's law gives into what one scan records.
    fn spoil(&self, draws: &mut Draws, spectrum: &mut [f64]) {
        let path = draws.normal(self.scatter).exp();
        let offset = BASELINE + draws.normal(self.scatter / 2.0);
        let tilt = draws.normal(self.scatter / 10.0) / spectrum.len() as f64;
        for (channel, value) in spectrum.iter_mut().enumerate() {
            let absorbance = path * *value;
            *value = absorbance / (1.0 + self.saturation * absorbance)
                + offset
                + tilt * channel as f64
                + draws.normal(self.noise);
        }
    }
}

impl Source for Grain {
    fn measure(&self, instrument: Instrument) -> Result<Simulated> {
        let design = &self.design;
        let optics = match instrument {
            Instrument::Primary => Optics::TRUE,
            Instrument::Secondary => self.secondary,
        };
        let seen = |constituent: &Constituent| optics.spectrum(&constituent.bands, &design.axis);
        let pure = self.constituents.iter().flat_map(seen).collect();
        let pure = Spectra::new(design.axis.clone(), pure)?;
        let contaminant = optics.spectrum(&CONTAMINANT, &design.axis);

        let samples = self.samples();
        let spectra = design.spectra(instrument, |sample, draws, spectrum| {
            for (&amount, pure) in samples[sample].amounts.iter().zip(pure.iter()) {
                add_scaled(spectrum, amount, pure);
            }
            if samples[sample].fault == Some(Fault::Contaminated) {
                add_scaled(spectrum, 1.0, &contaminant);
            }
            self.spoil(draws, spectrum);
        })?;

        let names = Samples {
            ids: self.constituents.iter().map(|c| c.name.clone()).collect(),
            columns: Vec::new(),
        };
        let fault = |(number, sample): (usize, &Sample)| Some((Design::id(number), sample.fault?));
        let references = design.table(&MAJOR, |sample, i| samples[sample].references[i]);
        Ok(Simulated {
            data: Dataset::new(references, spectra)?,
            truth: Truth {
                pure: Some(Dataset::new(names, pure)?),
                exact: design.table(&MAJOR, |sample, i| samples[sample].amounts[i]),
                faults: samples.iter().enumerate().filter_map(fault).collect(),
            },
        })
    }
}
