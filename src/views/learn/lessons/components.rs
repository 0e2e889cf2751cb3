use std::sync::Arc;

use overtone_core::calibrate::Evidence::CrossValidated;
use overtone_core::lessons::Components;
use overtone_core::method::typeset;

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{Scene, agreement, error_reading, guessed};
use crate::views::merit::Meaning;
use crate::widgets::Figure;

pub static LESSON: Lesson = Lesson {
    name: "components",
    drawing: [
        "M12 46C4 32 70 0 84 10S20 60 12 46Z",
        "M48 28 80 12m-8-1 8 1-4 7M48 28 41 12",
    ],
    passages: &[
        (
            "Find a pattern, and peel it off",
            typeset!(
                r##"Take the mean from 50 spectra, and their differences $X$ are left. A
                <em>component</em> is one pattern $w$ in them. Each sample gets a <em>score</em>
                $t = Xw$: how much of that pattern it holds. What the scores explain is subtracted,
                and the next component works on the rest. Here the scores are to predict oil."##
            ),
        ),
        (
            "PCA takes the largest pattern",
            r##"It never looks at the oil. <a href="#/learn/components">Its first component</a> is
            mostly moisture: it explains over 70 % of the spectra, and about 1 % of the oil.
            <a href="#/learn/components?components=2">The second</a> is no more use. Only
            <a href="#/learn/components?components=3">with the third</a>, when the large things are
            gone, do the colours sort themselves and the oil appear."##,
        ),
        (
            "PLS asks the reference values",
            typeset!(
                r##"It weights each wavelength by how it varies with the oil $y$:
                $$w \propto X^\top y$$
                So <a href="#/learn/components?method=PLS">its first pattern</a> is nearly the
                spectrum of oil, which nobody showed it. Overlapping bands still spoil that score,
                and the later components correct for them.
                <a href="#/learn/components?method=PLS&components=2">With two</a>, PLS explains less
                of the spectra than PCA, and over 95 % of the oil."##
            ),
        ),
    ],
    question: "How many components does each method need to do its best? Why that number?",
    answer: r##"Four, <a href="#/learn/components?components=4">for PCA</a> and
        <a href="#/learn/components?components=4&method=PLS">for PLS</a>, because four constituents
        vary. There the two agree, and <a href="#/learn/components?components=5&method=PLS">a
        fifth</a> finds only noise. PLS gets close sooner, which counts when dozens of things vary."##,
    view: "model",
    invitation: super::THE_SAME,
};

const SPECTRA_EXPLAINED: Meaning = Meaning {
    about: "The share of the spectra’s variance that the components so far have peeled off.",
    formula: Some(typeset!(
        r"$$1 - \frac{\|E\|^2}{\|X\|^2}$$ $X$ holds the centred spectra, and $E$ what is left of them."
    )),
};

const OIL_EXPLAINED: Meaning = Meaning {
    about: "The share of the oil’s variance that the scores so far can fit, on the calibration samples.",
    ..crate::views::merit::R2.meaning
};

pub fn scene(found: &Components) -> Scene {
    let (count, axis) = (found.count, found.left.spectra().axis());
    let oil = found.left.samples().column("oil").ok();
    let left = Plot::new(format!("What is left for component {count}"))
        .caption("The spectra, less their mean and all the earlier components")
        .x(axis)
        .y("Absorbance")
        .with(Series::spectra(Arc::new(found.left.clone())).colour_by(oil));

    let likeness = found.likeness.as_ref();
    let pure = |(name, bands): &(String, Vec<f64>)| {
        Series::spectrum(axis, bands)
            .name(format!("Pure {name}"))
            .colour(Colour::Muted)
            .dashed()
    };
    let pattern = Plot::new("The pattern that it finds")
        .caption(
            likeness.map_or("Like no one constituent".into(), |(name, _)| {
                format!("Most like {name}")
            }),
        )
        .x(axis)
        .y(Dimension::new("Weight").range(-0.3, 0.5))
        .with_all(likeness.map(pure))
        .with(
            Series::spectrum(axis, &found.weights)
                .name("Pattern")
                .colour(Colour::Series(0)),
        );
    let predictions = agreement("Predictions", "oil (%)", (1.5, 6.5))
        .caption("By the components so far")
        .with(guessed(&found.guesses));

    let share = |share: f64| format!("{:.0} %", 100.0 * share);
    Scene {
        readings: vec![
            OIL_EXPLAINED.explain(Figure::new(
                "Oil explained",
                share(found.explained.1),
                "Fitted",
            )),
            SPECTRA_EXPLAINED.explain(Figure::new(
                "Spectra explained",
                share(found.explained.0),
                "Fitted",
            )),
            error_reading(
                "RMSECV",
                found.guesses.merit.rmse,
                "Cross-validated, % oil",
                CrossValidated,
            ),
        ],
        plots: vec![left, pattern, predictions],
    }
}
