use overtone_core::calibrate::Evidence;
use overtone_core::lessons::Splines;
use overtone_core::method::typeset;

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{Scene, error_reading, reading};
use crate::views::merit::Meaning;

pub static LESSON: Lesson = Lesson {
    name: "splines",
    drawing: [
        "M4 52c12 0 12-18 22-18s10 18 22 18M26 52c12 0 12-30 22-30s10 30 22 30M48 52c12 0 12-14 22-14s10 14 22 14",
        "M4 44C22 40 30 8 46 8s26 32 46 38",
    ],
    passages: &[
        (
            "A curve made of bumps",
            r##"A spline is a smooth bump. Set some side by side, give each the right height, and
            their sum draws a spectrum. This one is very noisy, but it is simulated, so we know the
            truth. <a href="#/learn/splines">Eight splines</a> are too few to follow the bands."##,
        ),
        (
            "Smoother than the data, and truer",
            r##"<a href="#/learn/splines?basis=40">Forty</a> can follow the bands but not the noise,
            so the curve lies about twice as close to the truth as the measurement does.
            <a href="#/learn/splines?basis=130">With 130</a> it passes through nearly every point,
            and is further from the truth again. That is over-fitting, in a new place."##,
        ),
        (
            "Make roughness cost something",
            typeset!(
                r##"The coefficients of plain PLS are as jagged as the noise, though real bands are
                smooth. Penalised PLS charges a price $\lambda$ for every bend in its weights $w$:
                $$\lambda \sum (w_{j-1} - 2 w_j + w_{j+1})^2$$
                <a href="#/learn/splines?basis=40&penalty=10">With a penalty of 10</a> the noise
                goes, protein’s bands stand out, and the error on new samples falls by a fifth or
                more."##
            ),
        ),
    ],
    question: "If some penalty is good, is more always better?",
    answer: r##"No. <a href="#/learn/splines?basis=40&penalty=10000">At 10 000</a> the coefficients
        are too stiff to tell protein’s bands from their neighbours, and the gain is lost. So the
        workbench can choose the penalty by cross-validation, as it does the components."##,
    view: "model",
    invitation: super::THE_SAME,
};

const MISS: Meaning = Meaning {
    about: "The root mean square gap between the splines’ curve and the true spectrum, where the measurement’s own is about 1.",
    formula: None,
};

const MISFIT: Meaning = Meaning {
    about: "The root mean square gap between the splines’ curve and the measured points, over the size of the noise.",
    formula: None,
};

pub fn scene(found: &Splines) -> Scene {
    let axis = &found.axis;
    let line = |values: &[f64], name| Series::spectrum(axis, values).name(name);
    let curve = Plot::new("One spectrum, drawn with splines")
        .x(axis)
        .y(Dimension::new("Absorbance").range(0.0, 0.8))
        .with(Series::lines(axis.positions(), &found.bumps).colour(Colour::Series(4)))
        .with(line(&found.measured, "Measured").colour(Colour::Muted))
        .with(
            line(&found.truth, "Truth")
                .colour(Colour::Series(1))
                .dashed(),
        )
        .with(line(&found.rebuilt, "Sum of the splines").colour(Colour::Series(0)));
    let coefficients = Plot::new("The coefficients for protein")
        .x(axis)
        .y(Dimension::new("Coefficient").range(-9.0, 9.0))
        .with(
            line(&found.plain.coefficients, "Plain PLS")
                .colour(Colour::Muted)
                .dashed(),
        )
        .with(line(&found.penalised.coefficients, "Penalised").colour(Colour::Series(0)));
    let plain = format!("Plain PLS: {:.2}", found.plain.rmsep);
    Scene {
        readings: vec![
            reading("From the truth", found.misses.1, "The noise is 1", MISS),
            reading("From the data", found.misses.0, "Fitted", MISFIT),
            error_reading("RMSEP", found.penalised.rmsep, plain, Evidence::Tested),
        ],
        plots: vec![curve, coefficients],
    }
}
