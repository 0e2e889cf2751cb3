//! The experiments behind the lessons. Each has a table of controls, as a method has, and runs the
//! product's own methods on simulated data that are small enough to keep up with a slider.

use serde::{Deserialize, Serialize};

use crate::calibrate::Set;
use crate::data::{Training, sort_by_value};
use crate::method::registry;
use crate::simulate::{Instrument, Simulated, simulate};
use crate::stats::{self, Merit};
use crate::{Calibrate, Calibration, Dataset, Recipe, Result, Spec, Work};

registry! { "lesson" => Outcome;
    beer,
    scatter,
    components,
    overfitting,
    fooling,
    outliers,
    collinearity,
    splines,
    instruments,
}

pub use beer::Beer;
pub use collinearity::Collinearity;
pub use components::Components;
pub use fooling::Fooling;
pub use instruments::{Cloud, Instruments};
pub use outliers::Outliers;
pub use overfitting::Overfitting;
pub use scatter::Scatter;
pub use splines::Splines;

/// Runs a lesson's experiment, such as `overfitting:components=12`.
pub fn run(spec: &Spec) -> Result<Outcome> {
    build(spec)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// What the workbench needs to take the experiment further.
    pub setup: Setup,
    pub findings: Findings,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Findings {
    Beer(Box<Beer>),
    Scatter(Box<Scatter>),
    Components(Box<Components>),
    Overfitting(Box<Overfitting>),
    Fooling(Box<Fooling>),
    Outliers(Box<Outliers>),
    Collinearity(Box<Collinearity>),
    Splines(Box<Splines>),
    Instruments(Box<Instruments>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub simulation: Spec,
    pub recipe: Recipe,
}

/// Some samples' predictions, beside their reference values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guesses {
    pub reference: Vec<f64>,
    pub predicted: Vec<f64>,
    pub merit: Merit,
}

impl Guesses {
    fn new(reference: Vec<f64>, predicted: Vec<f64>) -> Self {
        Self {
            merit: Merit::of(&reference, &predicted),
            reference,
            predicted,
        }
    }

    /// Each calibration row, predicted by a model that never saw it.
    fn held_out(calibration: &Calibration) -> Self {
        let rows = calibration.rows.iter();
        let pairs = rows.filter_map(|row| Some((row.reference, row.held_out?)));
        let (reference, predicted) = pairs.unzip();
        Self::new(reference, predicted)
    }
}

impl Setup {
    /// Protein in 50 samples of grain, at every 10 nm, unless the `settings` say otherwise.
    fn grain(settings: &[(&str, f64)]) -> Self {
        let small = Spec::named("grain")
            .with("samples", 50)
            .with("channels", 141);
        Self {
            simulation: settings
                .iter()
                .fold(small, |spec, (key, value)| spec.with(key, value)),
            recipe: Recipe::of("protein"),
        }
    }

    /// With a model of exactly that many components.
    fn model(mut self, name: &str, components: usize) -> Self {
        self.recipe.model = Spec::named(name).with("components", components);
        self
    }

    fn measure(&self) -> Result<Simulated> {
        simulate(&self.simulation, Instrument::Primary)
    }

    fn training(&self, data: &Dataset) -> Result<Training> {
        Ok(Set::usable(data, &self.recipe)?.data)
    }

    fn calibrate(&self, data: &Dataset) -> Result<Calibration> {
        Calibrate::new(data, None, &self.recipe)?.complete()
    }

    fn found(self, findings: Findings) -> Result<Outcome> {
        Ok(Outcome {
            setup: self,
            findings,
        })
    }
}

/// The channels, from the one that goes most closely with the property to the one that goes least.
fn by_correlation(data: &Training) -> Vec<usize> {
    let strength = |channel| stats::correlation(&values_at(data, channel), &data.y).abs();
    let strengths = Vec::from_iter((0..data.spectra.channels()).map(strength));
    let mut channels = Vec::from_iter(0..strengths.len());
    sort_by_value(&mut channels, |&channel| -strengths[channel]);
    channels
}

fn values_at(data: &Training, channel: usize) -> Vec<f64> {
    data.spectra
        .iter()
        .map(|spectrum| spectrum[channel])
        .collect()
}
