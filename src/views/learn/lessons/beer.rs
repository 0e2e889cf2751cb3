use overtone_core::calibrate::Evidence::CrossValidated;
use overtone_core::lessons::Beer;
use overtone_core::method::typeset;

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{PROTEIN, Scene, error_reading};

pub static LESSON: Lesson = Lesson {
    name: "beer",
    drawing: [
        "M4 50C26 50 26 8 38 8s12 42 34 42",
        "M26 50c20 0 22-30 33-30s12 30 33 30",
    ],
    passages: &[
        (
            "Absorbance adds up",
            typeset!(
                r##"Each constituent of a grain absorbs light in bands of its own. Beer’s law says
                that the absorbance $A$ at one wavelength is a plain sum:
                $$A = k_1 c_1 + k_2 c_2 + \dots$$
                Each $c$ is an amount, and its $k$ is how strongly that constituent absorbs there.
                From here on, click a blue phrase and the controls will follow it."##
            ),
        ),
        (
            "In an ideal world, one wavelength will do",
            r##"These 50 samples differ only in protein. <a href="#/learn/beer">At 2180 nm</a>, where
            protein absorbs most, they lie on a line. That line is a <em>calibration</em>: it turns
            an absorbance into protein, with a typical error (RMSECV) near 0.1 %.
            <a href="#/learn/beer?wavelength=1350">At 1350 nm</a> protein absorbs nothing, and there
            is no line to find."##,
        ),
        (
            "But the bands overlap",
            r##"Starch absorbs at 2180 nm too. <a href="#/learn/beer?interference=1">Let the other
            constituents vary</a>, as they do in real grain, and the error grows about ninefold. One
            number can’t tell more protein from more starch. Slide along the whole spectrum: no
            wavelength escapes."##,
        ),
        (
            "So use many",
            typeset!(
                r##"Other wavelengths can measure the starch, and take it away. That is all that a
                multivariate calibration is:
                $$\hat{y} = b_0 + b_1 A_1 + b_2 A_2 + \dots$$
                With the whole spectrum, the error in the predicted protein $\hat{y}$ stays near
                0.1 %. The lessons that follow are about finding good coefficients $b$."##
            ),
        ),
    ],
    question: "How much interference can 2180 nm bear before its error has doubled?",
    answer: r##"Very little: <a href="#/learn/beer?interference=0.2">a fifth of the usual</a> is
        already too much."##,
    view: "model",
    invitation: super::THE_SAME,
};

pub fn scene(found: &Beer) -> Scene {
    let axis = found.data.spectra().axis();
    let at = |wavelength| axis.describe(wavelength, wavelength);
    let part = |(name, part): &(String, Vec<f64>)| Series::spectrum(axis, part).name(name);
    let spectra = Plot::new("The spectra, and their parts")
        .caption("Each grey spectrum is the sum of four parts like these, and a baseline")
        .x(axis)
        .y(Dimension::new("Absorbance").range(0.0, 0.85))
        .with(Series::spectra(found.data.spectra()).colour(Colour::Muted))
        .with_all(found.parts.iter().map(part))
        .vertical(found.wavelength, at(found.wavelength));

    let (intercept, slope) = found.line;
    let (low, high) = overtone_core::stats::extent(&found.absorbance);
    let line = Plot::new(format!(
        "Protein against absorbance at {}",
        at(found.wavelength)
    ))
    .caption("One point for each sample")
    .x("Absorbance")
    .y(Dimension::new("Protein (%)").range(PROTEIN.0, PROTEIN.1))
    .with(Series::path(
        [low, high],
        [low, high].map(|x| intercept + slope * x),
    ))
    .with(Series::points(&found.absorbance, &found.protein));

    let error =
        |label, rmse, place| error_reading(label, rmse, format!("RMSECV {place}"), CrossValidated);
    Scene {
        readings: vec![
            error(
                "Error here",
                found.here,
                format!("at {}", at(found.wavelength)),
            ),
            error(
                "Best single",
                found.best.1,
                format!("at {}", at(found.best.0)),
            ),
            error("All together", found.whole, "of the whole spectrum".into()),
        ],
        plots: vec![spectra, line],
    }
}
