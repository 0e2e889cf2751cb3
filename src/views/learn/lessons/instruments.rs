use overtone_core::calibrate::Evidence::Fitted;
use overtone_core::lessons::{Cloud, Instruments};

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{Scene, agreement, error_reading, guessed};

pub static LESSON: Lesson = Lesson {
    name: "instruments",
    drawing: ["M6 50 90 26", "M6 50 66 6M76 8q8 4 9 12m-5-3 5 3 2-6"],
    passages: &[
        (
            "The same grain, seen differently",
            r##"A model from the primary instrument works on <a href="#/learn/instruments">a perfect
            copy</a>. But <a href="#/learn/instruments?difference=1">a real one</a> shifts, blurs
            and scales the bands a little. The model lives on small differences between large
            absorbances, so its error grows more than tenfold, nearly all of it a bias."##,
        ),
        (
            "CTAI: two clouds that should be one",
            r##"Plot each sample’s prediction against its first PLS score, on both instruments. That
            takes no reference values. If the samples are alike, the two clouds should be alike too,
            and CTAI moves one onto the other."##,
        ),
        (
            "Scale, turn, lift",
            r##"<a href="#/learn/instruments?difference=1&step=1">Scale</a> each cloud to run from 0
            to 1 on both axes, and fit it with a line.
            <a href="#/learn/instruments?difference=1&step=2">Turn</a> the secondary’s until the
            lines are parallel. <a href="#/learn/instruments?difference=1&step=3">Lift</a> it until
            they coincide: here, by a hair. Do the same for each component, average the new
            heights, and scale them back to protein. More than four fifths of the error is
            gone."##,
        ),
    ],
    question: "Drag slowly through the steps. Which one does most of the work, and what does it take on trust?",
    answer: r##"<a href="#/learn/instruments?difference=1&step=1">The scaling.</a> It trusts that
        both instruments saw the same range of samples, as they did here. Had the secondary seen
        only high-protein grain, CTAI would take that for the instrument’s bias, and remove it."##,
    view: "transfer",
    invitation: super::THE_SAME,
};

pub fn scene(found: &Instruments) -> Scene {
    let axis = &found.axis;
    let names = ["Primary", "Secondary"];
    let mean = |(mean, name)| Series::spectrum(axis, mean).name(name);
    let means = Plot::new("Mean spectra")
        .x(axis)
        .y(Dimension::new("Absorbance").range(0.15, 0.75))
        .with_all(found.means.iter().zip(names).map(mean));

    let cloud = |cloud: &Cloud, instrument: usize| {
        let colour = Colour::Series(instrument);
        [
            Series::points(&cloud.scores, &cloud.predictions)
                .name(names[instrument])
                .colour(colour),
            Series::line(cloud.line.map(|end| end.0), cloud.line.map(|end| end.1)).colour(colour),
        ]
    };
    let doing = match found.step {
        0.0 => "Before any step".into(),
        ..=1.0 => "Scaling to run from 0 to 1".into(),
        ..=2.0 => format!("Turning by {:.1}°", found.angle.abs()),
        _ => "Lifting one line onto the other".into(),
    };
    let clouds = Plot::new("The two clouds")
        .caption(doing)
        .x(Dimension::new("First score, scaled").including(0.0))
        .y(Dimension::new("Prediction, scaled").including(0.0))
        .with_all(cloud(&found.primary, 0))
        .with_all(cloud(&found.secondary, 1));
    let predictions = agreement("Predictions", "protein (%)", (6.0, 18.0))
        .caption("On the secondary, so far")
        .with(guessed(&found.guesses).colour(Colour::Series(1)));

    let error = |label, rmse| error_reading(label, rmse, "RMSEC, % protein", Fitted);
    Scene {
        readings: vec![
            error("Secondary", found.guesses.merit.rmse),
            error("Uncorrected", found.errors[1]),
            error("Primary", found.errors[0]),
        ],
        plots: vec![means, clouds, predictions],
    }
}
