//! Made-up data whose truth is known, for lessons, homework, tests and the benchmark.
//!
//! Each sample and each scan draws from a stream of its own. So a change to one setting leaves all
//! else as it was: more noise is the same noise, louder, and more samples follow the same first ones.

mod constituents;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::method::{Kind, Param, Settings, registry};
use crate::{Axis, Column, Dataset, Error, Result, Samples, Spec, Spectra, Unit, Values, random};

registry! { "simulation" => Box<dyn Source>;
    grain,
    noise,
}

const MOST_VALUES: usize = 100_000_000;

/// In nanometres.
const RANGE: (f64, f64) = (1100.0, 2500.0);

/// Both instruments measure the same samples, under the same ids, each with its own noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Instrument {
    Primary,
    Secondary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Simulated {
    pub data: Dataset,
    pub truth: Truth,
}

/// What no real dataset comes with.
#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    /// Each constituent's absorbance for one per cent, on this instrument, under its name.
    /// Pure noise has none.
    pub pure: Option<Dataset>,
    /// The data's columns, free of the laboratory's error.
    pub exact: Samples,
    /// The ids of the planted outliers, and what is wrong with each.
    pub faults: Vec<(String, Fault)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The spectrum has a band that no other has.
    Contaminated,
    /// The usual constituents, in very unusual amounts.
    Extreme,
    /// The spectrum is sound, but its first reference value is wrong.
    Mislabelled,
}

impl Simulated {
    /// The answer sheet: the same spectra, with the exact amounts and a column that names each fault.
    pub fn answers(self) -> Result<Dataset> {
        let Truth {
            mut exact, faults, ..
        } = self.truth;
        let fault_of = |id: &String| match faults.iter().find(|(faulty, _)| faulty == id) {
            Some((_, Fault::Contaminated)) => "contaminated",
            Some((_, Fault::Extreme)) => "extreme",
            Some((_, Fault::Mislabelled)) => "mislabelled",
            None => "none",
        };
        exact.columns.push(Column {
            name: "fault".into(),
            values: Values::Labels(exact.ids.iter().map(fault_of).map(Into::into).collect()),
        });
        Dataset::new(exact, self.data.into_parts().1)
    }
}

/// Enough of a simulation to draw: its first few samples, on both instruments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sketch {
    pub primary: Dataset,
    pub secondary: Dataset,
    pub pure: Option<Dataset>,
}

pub fn sketch(spec: &Spec) -> Result<Sketch> {
    const LINES: usize = 60;
    const MOST_CHANNELS: usize = 1401;
    let design = Design::new(&FAMILY.check(spec)?)?;
    let small = (spec.clone())
        .with("samples", design.samples.min(LINES / design.replicates))
        .with("channels", design.axis.channels().min(MOST_CHANNELS));
    let Simulated { data, truth } = simulate(&small, Instrument::Primary)?;
    Ok(Sketch {
        primary: data,
        secondary: simulate(&small, Instrument::Secondary)?.data,
        pure: truth.pure,
    })
}

/// The absorbance that a contaminated sample has on top of its own.
pub(crate) fn contaminant(axis: &Axis) -> Vec<f64> {
    constituents::Optics::TRUE.spectrum(&constituents::CONTAMINANT, axis)
}

/// Measures the samples that a spec such as `grain:samples=200,noise=0.002` describes.
pub fn simulate(spec: &Spec, instrument: Instrument) -> Result<Simulated> {
    build(spec)?.measure(instrument)
}

pub(crate) trait Source {
    fn measure(&self, instrument: Instrument) -> Result<Simulated>;
}

const SAMPLES: Param = Param {
    name: "samples",
    label: "Samples",
    kind: Kind::Count {
        min: 1,
        max: 200_000,
    },
    default: Some("100"),
    about: "How many different samples are measured.",
};

const CHANNELS: Param = Param {
    name: "channels",
    label: "Wavelengths",
    kind: Kind::Count {
        min: 2,
        max: 20_000,
    },
    default: Some("281"),
    about: "How many wavelengths are measured, evenly spaced from 1100 to 2500 nm.",
};

const REPLICATES: Param = Param {
    name: "replicates",
    label: "Scans of each sample",
    kind: Kind::Count { min: 1, max: 20 },
    default: Some("1"),
    about: "Each sample is scanned this many times, under one id and with one reference value.",
};

/// What every simulation has: so many samples, scanned so many times, on one axis.
struct Design {
    samples: usize,
    replicates: usize,
    axis: Axis,
    seed: u64,
}

impl Design {
    fn new(settings: &Settings) -> Result<Self> {
        let (samples, replicates): (usize, usize) =
            (settings.get("samples")?, settings.get("replicates")?);
        let channels: usize = settings.get("channels")?;
        Error::unless_within(
            "values to simulate",
            MOST_VALUES,
            (samples * replicates).saturating_mul(channels),
            "Ask for fewer samples or wavelengths.",
        )?;
        let position = |i: usize| {
            let exact = RANGE.0 + (RANGE.1 - RANGE.0) * i as f64 / (channels - 1) as f64;
            (exact * 1e3).round() / 1e3
        };
        Ok(Self {
            samples,
            replicates,
            axis: Axis::new((0..channels).map(position).collect(), Unit::Nanometre)?,
            seed: settings.get("seed")?,
        })
    }

    fn id(sample: usize) -> String {
        format!("S{:03}", sample + 1)
    }

    /// The draws that make a sample what it is, whichever instrument measures it.
    fn sample_draws(&self, sample: usize) -> Draws {
        Draws(random::stream(self.seed, (sample as u64 + 1) << 16))
    }

    /// One row for each scan, from each sample's value in each named column.
    fn table(&self, names: &[&str], value: impl Fn(usize, usize) -> f64) -> Samples {
        let scanned = || (0..self.samples * self.replicates).map(|row| row / self.replicates);
        let column = |(column, name): (usize, &&str)| Column {
            name: (*name).into(),
            values: Values::Numbers(
                scanned()
                    .map(|sample| Some(value(sample, column)))
                    .collect(),
            ),
        };
        Samples {
            ids: scanned().map(Self::id).collect(),
            columns: names.iter().enumerate().map(column).collect(),
        }
    }

    /// `scan` writes one spectrum of a sample over zeros.
    fn spectra(
        &self,
        instrument: Instrument,
        scan: impl Fn(usize, &mut Draws, &mut [f64]),
    ) -> Result<Spectra> {
        let channels = self.axis.channels();
        let mut values = vec![0.0; self.samples * self.replicates * channels];
        for (row, spectrum) in values.chunks_exact_mut(channels).enumerate() {
            let (sample, replicate) = (row / self.replicates, row % self.replicates);
            let stream =
                ((sample as u64 + 1) << 16) + ((instrument as u64 + 1) << 8) + replicate as u64;
            scan(
                sample,
                &mut Draws(random::stream(self.seed, stream)),
                spectrum,
            );
            // As many decimals as an instrument writes, which keeps an exported file short.
            spectrum
                .iter_mut()
                .for_each(|value| *value = (*value * 1e8).round_ties_even() / 1e8);
        }
        Spectra::new(self.axis.clone(), values)
    }
}

struct Draws(ChaCha8Rng);

impl Draws {
    fn normal(&mut self, sd: f64) -> f64 {
        sd * self.0.sample::<f64, _>(StandardNormal)
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }
}

/// A value as a laboratory would report it.
fn reported(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
