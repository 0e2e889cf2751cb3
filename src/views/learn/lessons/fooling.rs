use overtone_core::lessons::{Fooling, Guesses};

use super::Lesson;
use crate::chart::Colour;
use crate::views::learn::scene::{Scene, agreement, guessed, reading};
use crate::views::merit::R2;

pub static LESSON: Lesson = Lesson {
    name: "fooling",
    drawing: [
        "m4 30 5-14 5 26 5-32 5 36 5-24 5 12 5-20 5 24",
        "M56 48 92 8M62 38h.1M70 37h.1M74 23h.1M84 22h.1",
    ],
    passages: &[
        (
            "There is nothing to find",
            r##"These 30 “spectra” are 500 random numbers each, and their reference values are
            random too. R² is 1 for perfect predictions, and 0 for always guessing the mean.
            <a href="#/learn/fooling">Cross-validation</a> rightly finds nothing: R² is below 0.
            Now we will break it, twice, in ways that look like good practice."##,
        ),
        (
            "Split the replicates",
            r##"<a href="#/learn/fooling?scans=3">Scan each sample three times</a>, and deal the
            scans into folds at random. R² leaps above 0.9. Each hidden scan has left a twin in the
            training set, so the model need only recognise it. Keep a sample’s scans in one fold,
            and the miracle is gone."##,
        ),
        (
            "Select first, validate later",
            r##"Back to one scan. Among 500 wavelengths, some follow the reference values by luck.
            <a href="#/learn/fooling?kept=20">Keep the best 20</a>, then cross-validate: R² is above
            0.6. But the hidden samples helped to choose those 20, so they were never hidden. Choose
            again inside each fold, and R² is below 0 once more."##,
        ),
        (
            "One rule covers both",
            r##"Whatever is learned or chosen must be done without the samples that test it. The
            workbench always works that way, so it finds nothing in this noise."##,
        ),
    ],
    question: "Which flatters more: keeping the 5 best wavelengths, or the 100 best?",
    answer: r##"<a href="#/learn/fooling?kept=100">The 100</a>, by far. <a
        href="#/learn/fooling?kept=5">Five</a> hold only a little luck, and many small pieces of
        luck add up. A mild selection is no safer than a harsh one."##,
    view: "model",
    invitation: "Try to fool the workbench",
};

pub fn scene(found: &Fooling) -> Scene {
    let plot = |title, caption: &str, guesses, colour| {
        agreement(title, "value", (-3.0, 3.0))
            .caption(caption)
            .with(guessed(guesses).colour(Colour::Series(colour)))
    };
    let figure = |label, guesses: &Guesses| {
        reading(
            label,
            guesses.merit.r2.unwrap_or(0.0),
            "Cross-validated",
            R2.meaning,
        )
    };
    Scene {
        readings: vec![
            figure("Careless R²", &found.careless),
            figure("Honest R²", &found.honest),
        ],
        plots: vec![
            plot(
                "Careless",
                "Scans split up, wavelengths chosen beforehand",
                &found.careless,
                1,
            ),
            plot(
                "Honest",
                "Scans kept together, wavelengths chosen in each fold",
                &found.honest,
                0,
            ),
        ],
    }
}
