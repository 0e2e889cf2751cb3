use overtone_core::lessons::Outliers;
use overtone_core::{Verdict, stats};

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{Scene, reading};
use crate::views::merit::{self, Meaning};

pub static LESSON: Lesson = Lesson {
    name: "outliers",
    drawing: [
        "M4 24h88M52 4v48M14 44h.1M22 36h.1M27 46h.1M36 40h.1M12 34h.1M42 47h.1",
        "M25 11a3 3 0 1 0 .1 0M78 38a3 3 0 1 0 .1 0",
    ],
    passages: &[
        (
            "A model always answers",
            r##"Give it the spectrum of anything at all, and it returns a protein value. So each new
            spectrum is first compared with the calibration, in two ways.
            <a href="#/learn/outliers">This new sample</a> is ordinary: it lies inside both limits,
            and its prediction is good."##,
        ),
        (
            "T²: too much of a known thing",
            r##"<a href="#/learn/outliers?water=8">Soak the sample.</a> The model knows water, so
            its components can still rebuild the spectrum, and only noise is left over. But the
            scores are far from any that it has seen. T² measures that distance, and crosses its
            limit. The prediction survives here, because simulated grain obeys Beer’s law at any
            moisture. Real grain makes no such promise."##,
        ),
        (
            "Q: an unknown thing",
            r##"Dry it again, and <a href="#/learn/outliers?plastic=1">add some plastic</a>. No mix
            of the components can draw its bands, so they are left over. Q is the sum of those
            squared leftovers, and it soars while T² stays inside its limit. One band lies on
            protein’s, so the prediction is now wrong by more than 1 %, and only Q can tell you."##,
        ),
    ],
    question: "Which raises the alarm sooner: added water, or added plastic?",
    answer: r##"Plastic: <a href="#/learn/outliers?plastic=0.2">0.2 %</a> is enough, though it
        hardly shows in the spectrum, while <a href="#/learn/outliers?water=4">4 % of water</a>
        passes. Q competes only with the noise, and T² with all the natural variation. In the
        workbench, three faulty samples are planted for you to find."##,
    view: "model",
    invitation: "Find three outliers in the workbench",
};

const ERROR: Meaning = Meaning {
    about: "The new sample’s predicted protein, less its reference value.",
    formula: None,
};

pub fn scene(found: &Outliers) -> Scene {
    let (axis, limits) = (found.data.spectra().axis(), &found.calibration.model.limits);
    let estimate = found
        .prediction
        .estimate
        .expect("the model has no steps that could refuse it");
    let new = |series: Series| series.name("New sample").colour(Colour::Series(1));

    let known = found.calibration.rows.iter().map(|row| row.distance);
    let distances = Plot::new("T² against Q")
        .caption(match found.prediction.verdict {
            Verdict::Outlier => "The new sample is an outlier",
            _ => "The new sample is inside both limits",
        })
        .x(Dimension::new("T²").range(0.0, 32.0))
        .y(Dimension::new("Q").log().range(5e-5, 2e-2))
        .vertical(limits.t2, "T² limit")
        .horizontal(limits.q, "Q limit")
        .with(
            merit::distances(known)
                .name("Calibration")
                .colour(Colour::Muted),
        )
        .with(new(merit::distances([estimate.distance].into_iter())))
        .chosen(estimate.distance.t2, estimate.distance.q, "");
    let range = |channel: usize| {
        stats::extent(&Vec::from_iter(
            found
                .data
                .spectra()
                .iter()
                .map(|spectrum| spectrum[channel]),
        ))
    };
    let (lows, highs): (Vec<f64>, Vec<f64>) = (0..axis.channels()).map(range).unzip();
    let spectra = Plot::new("The new spectrum")
        .caption("Over the calibration’s mean and range")
        .x(axis)
        .y(Dimension::new("Absorbance").range(0.15, 0.9))
        .with(
            Series::spectrum(axis, found.data.spectra().mean().iter())
                .spread(lows, highs)
                .colour(Colour::Muted)
                .dashed(),
        )
        .with(Series::spectrum(axis, &found.spectrum).colour(Colour::Series(1)));
    let residual = Plot::new("What is left over")
        .caption("After the components have rebuilt it")
        .x(axis)
        .y(Dimension::new("Absorbance").range(-0.015, 0.045))
        .with(Series::spectrum(axis, &found.residual).colour(Colour::Series(1)));

    let error = estimate.value - found.prediction.reference.unwrap_or(f64::NAN);
    let against = |label, share: f64, meaning| {
        reading(
            label,
            share,
            if share > 1.0 {
                "Beyond the limit"
            } else {
                "Inside the limit"
            },
            meaning,
        )
    };
    Scene {
        readings: vec![
            reading("Prediction error", error, "% protein", ERROR),
            against("T² ÷ limit", estimate.distance.t2 / limits.t2, merit::T2),
            against("Q ÷ limit", estimate.distance.q / limits.q, merit::Q),
        ],
        plots: vec![distances, spectra, residual],
    }
}
