use std::sync::Arc;

use overtone_core::calibrate::Evidence::CrossValidated;
use overtone_core::lessons::Scatter;
use overtone_core::method::typeset;

use super::Lesson;
use crate::chart::{Plot, Series};
use crate::views::learn::scene::{PROTEIN, Scene, agreement, error_reading, guessed};

pub static LESSON: Lesson = Lesson {
    name: "scatter",
    drawing: [
        "M4 30c14 0 14-14 26-14s12 8 22 8S66 4 76 4s10 6 16 6M4 52c14 0 14-7 26-7s12 4 22 4 14-10 24-10 10 3 16 3",
        "M4 41c14 0 14-10 26-10s12 6 22 6 14-15 24-15 10 4 16 4",
    ],
    passages: &[
        (
            "Physics gets in the way",
            typeset!(
                r##"These samples differ only in protein: see the colours fan out at its bands.
                But light bounces further in a coarse powder than in a fine one.
                <a href="#/learn/scatter?scatter=0.1">Add some scatter</a>, and each true spectrum
                $z$ gets an offset $a$, a gain $b$ and a tilt $c$ of its own:
                $$x = a + b\,z + c\,\lambda$$
                The colours are shuffled, and the error grows more than tenfold."##
            ),
        ),
        (
            "SNV and MSC remove offset and gain",
            r##"<a href="#/learn/scatter?scatter=0.1&correction=SNV">SNV</a> subtracts each
            spectrum’s mean, and divides by its standard deviation.
            <a href="#/learn/scatter?scatter=0.1&correction=MSC">MSC</a> fits each spectrum to the
            mean spectrum, and undoes the fit. They do almost equally well, and take away three
            quarters of the error. Both leave the tilt."##,
        ),
        (
            "A derivative removes the offset",
            r##"The slope of a constant is zero, so <a
            href="#/learn/scatter?scatter=0.1&correction=derivative">the first derivative</a> has no
            offset, and the tilt becomes a mere constant. But a taller band has steeper sides, so
            the gain remains, and here it does less good than SNV."##,
        ),
    ],
    question: "Before you try it: what is left of the scatter after a derivative and then SNV?",
    answer: r##"Nothing. The derivative leaves a constant and a gain, which are just what SNV
        removes. <a href="#/learn/scatter?scatter=0.1&correction=both">With both</a>, the error is
        back where it was with no scatter."##,
    view: "preprocess",
    invitation: super::THE_SAME,
};

pub fn scene(found: &Scatter) -> Scene {
    let data = &found.corrected;
    let protein = data.samples().columns.first();
    let spectra = Plot::new("The spectra that the model sees")
        .caption("After the correction")
        .x(data.spectra().axis())
        .y("Signal")
        .with(Series::spectra(Arc::new(data.clone())).colour_by(protein));
    let predictions = agreement("Predictions", "protein (%)", PROTEIN)
        .caption("By one PLS component, cross-validated")
        .with(guessed(&found.guesses));
    let error = |label, rmse| error_reading(label, rmse, "RMSECV, % protein", CrossValidated);
    Scene {
        readings: vec![
            error("As shown", found.guesses.merit.rmse),
            error("Uncorrected", found.uncorrected),
            error("With no scatter", found.unscattered),
        ],
        plots: vec![spectra, predictions],
    }
}
