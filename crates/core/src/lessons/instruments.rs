use serde::{Deserialize, Serialize};

use super::{Findings, Guesses, Outcome, Setup};
use crate::method::{Kind, Method, Param, Settings};
use crate::simulate::{Instrument, simulate};
use crate::transfer::{Compare, Line, Options, Rotation, Study};
use crate::{Axis, Dataset, Result, Work, stats};

pub const METHOD: Method = Method {
    name: "instruments",
    title: "A second instrument",
    about: "Why a model fails there, and how CTAI turns it back.",
    formula: None,
    params: &[
        Param {
            name: "difference",
            label: "Difference",
            kind: Kind::Number { min: 0.0, max: 1.0 },
            default: Some("0"),
            about: "At 1, the secondary instrument shifts the bands by 10 nm, blurs them by 20 nm, and makes them 10 % lower.",
        },
        Param {
            name: "step",
            label: "CTAI step",
            kind: Kind::Number { min: 0.0, max: 3.0 },
            default: Some("0"),
            about: "How far CTAI has got: at 1 it has scaled, at 2 turned, and at 3 lifted.",
        },
    ],
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instruments {
    pub axis: Axis,
    /// The primary's mean spectrum, and the secondary's.
    pub means: [Vec<f64>; 2],
    pub step: f64,
    /// The first component's score and the prediction, for each calibration sample on the primary,
    /// both scaled to run from 0 to 1.
    pub primary: Cloud,
    /// The same on the secondary, as far as CTAI has moved them.
    pub secondary: Cloud,
    /// In degrees, from the secondary's line to the primary's.
    pub angle: f64,
    /// The model's error on the primary, and on the secondary before any step.
    pub errors: [f64; 2],
    /// On the secondary, as far as CTAI has got, averaged over the components.
    pub guesses: Guesses,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cloud {
    pub scores: Vec<f64>,
    pub predictions: Vec<f64>,
    /// The ends of its line.
    pub line: [(f64, f64); 2],
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let (difference, step): (f64, f64) = (settings.get("difference")?, settings.get("step")?);
    let rounded = |value: f64| (value * 1e6).round() / 1e6;
    let setup = Setup::grain(&[
        ("shift", rounded(10.0 * difference)),
        ("broadening", rounded(20.0 * difference)),
        ("gain", rounded(1.0 - 0.1 * difference)),
        ("minor", 0.0),
        ("scatter", 0.0),
    ])
    .model("pls", 4);
    let primary = setup.measure()?.data;
    let secondary = simulate(&setup.simulation, Instrument::Secondary)?.data;
    let study = Study::new(
        &primary,
        None,
        &secondary,
        &setup.recipe,
        &Options::default(),
    )?;
    let survey = Compare::new(study, &[])?.complete()?.survey;

    let fit = setup.calibrate(&primary)?.model.pipeline.fit;
    let seen = |data: &Dataset| {
        let scores = fit
            .subspace
            .locate(data.spectra())
            .into_iter()
            .map(|(scores, _)| scores[0]);
        Result::<_>::Ok((Vec::from_iter(scores), fit.predict(data.spectra())?))
    };
    let (on_primary, on_secondary) = (seen(&primary)?, seen(&secondary)?);
    let ends = |own: &[f64], primary: &[f64]| {
        let ((low, high), (zero, one)) = (stats::extent(own), stats::extent(primary));
        ((low - zero) / (one - zero), (high - zero) / (one - zero))
    };
    let journey = Journey {
        step,
        unscaled: [
            ends(&on_secondary.0, &on_primary.0),
            ends(&on_secondary.1, &on_primary.1),
        ],
    };

    let clouds = Vec::from_iter(
        survey
            .rotations
            .iter()
            .map(|rotation| Cloud::of(&rotation.secondary, journey.through(rotation))),
    );
    let protein = setup.training(&primary)?.y;
    let guess = |(place, id): (usize, &String)| {
        let heights = Vec::from_iter(clouds.iter().map(|cloud| cloud.predictions[place]));
        let row = primary.ids().iter().position(|other| other == id);
        let predicted = between(stats::extent(&on_primary.1), stats::mean(&heights));
        (
            protein[row.expect("both instruments measured it")],
            predicted,
        )
    };
    let (reference, predicted) = survey.ids[1].iter().enumerate().map(guess).unzip();
    let findings = Instruments {
        axis: survey.axis,
        means: [&primary, &secondary].map(|data| data.spectra().mean().data.into()),
        step,
        primary: Cloud::of(&survey.rotations[0].primary, |point| point),
        secondary: clouds[0].clone(),
        angle: survey.rotations[0].angle.to_degrees(),
        errors: [&on_primary.1, &on_secondary.1].map(|predicted| stats::rmse(&protein, predicted)),
        guesses: Guesses::new(reference, predicted),
    };
    setup.found(Findings::Instruments(findings.into()))
}

/// CTAI, stopped part of the way.
struct Journey {
    step: f64,
    /// The ends of the secondary's first scores, and of its predictions, on the primary's scale.
    /// Scores count only once the turn has begun, so the first component's can stand for all.
    unscaled: [(f64, f64); 2],
}

impl Journey {
    /// Takes a point that is scaled by the secondary's own range to where it has got.
    fn through(&self, rotation: &Rotation) -> impl Fn((f64, f64)) -> (f64, f64) {
        let [scaled, turned, lifted] =
            [0.0, 1.0, 2.0].map(|start| (self.step - start).clamp(0.0, 1.0));
        let mut partial = rotation.clone();
        partial.angle *= turned;
        partial.primary.intercept = between(
            (rotation.secondary.intercept, rotation.primary.intercept),
            lifted,
        );
        let scale = move |value: f64, ends| between((between(ends, value), value), scaled);
        move |(score, prediction)| {
            partial.turn(
                scale(score, self.unscaled[0]),
                scale(prediction, self.unscaled[1]),
            )
        }
    }
}

impl Cloud {
    fn of(line: &Line, place: impl Fn((f64, f64)) -> (f64, f64)) -> Self {
        let points = line
            .scores
            .iter()
            .copied()
            .zip(line.predictions.iter().copied());
        let (scores, predictions) = points.map(&place).unzip();
        let line = [0.0, 1.0].map(|score| place((score, line.intercept + line.slope * score)));
        Self {
            scores,
            predictions,
            line,
        }
    }
}

fn between((from, to): (f64, f64), share: f64) -> f64 {
    from + share * (to - from)
}
