use overtone_core::calibrate::Evidence;
use overtone_core::lessons::Collinearity;
use overtone_core::stats;

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{Scene, error_reading};
use crate::views::merit::Meaning;
use crate::widgets::Figure;

pub static LESSON: Lesson = Lesson {
    name: "collinearity",
    drawing: [
        "M4 44c12 0 12-22 22-22s10 20 22 20 12-34 22-34 10 34 22 34",
        "M26 52V32M70 52V18",
    ],
    passages: &[
        (
            "Pick the two best",
            r##"A cheap instrument measures only a few wavelengths. Which? The obvious choice is
            <a href="#/learn/collinearity">the two that go most closely with protein</a>. But they
            are neighbours on one band, and their correlation with each other is above 0.99. They
            are <em>collinear</em>: the second says nothing new."##,
        ),
        (
            "The coefficients go wild",
            r##"Least squares can’t tell which of two twins deserves the credit, so the noise decides.
            The chart of coefficients repeats the calibration 20 times, on fresh samples. Each
            coefficient swings by hundreds, and even changes its sign."##,
        ),
        (
            "Pick a team",
            r##"<a href="#/learn/collinearity?choice=MCC">MCC</a>, the minimum correlation
            coefficient method, sets aside the wavelengths that go most closely with all the others,
            and fits the best few of the rest. It keeps protein’s band at 2180 nm, and adds 1790 nm,
            which sees starch. Its negative coefficient takes the starch away. The coefficients hold
            still, and the error falls by more than half."##,
        ),
    ],
    question: "Can more of the “best” wavelengths catch up with MCC’s two?",
    answer: r##"No. <a href="#/learn/collinearity?count=6">Six of them</a> still have twice the
        error, since all six tell much the same story. <a
        href="#/learn/collinearity?count=6&choice=MCC">MCC’s six</a> do better than its two. What
        counts is what a wavelength adds to the others."##,
    view: "model",
    invitation: super::THE_SAME,
};

const AMONG: Meaning = Meaning {
    about: "The mean absolute correlation between the chosen wavelengths: at 1, they all say the same.",
    formula: None,
};

const SWING: Meaning = Meaning {
    about: "The standard deviation of a coefficient over the repeats, averaged over the wavelengths.",
    formula: None,
};

pub fn scene(found: &Collinearity) -> Scene {
    let axis = &found.axis;
    let correlations =
        Plot::new("How closely each wavelength goes with protein, and with the rest")
            .x(axis)
            .y(Dimension::new("Correlation").range(0.0, 1.0))
            .with(Series::spectrum(axis, &found.with_protein).name("With protein"))
            .with(
                Series::spectrum(axis, &found.with_others)
                    .name("With the others, on average")
                    .colour(Colour::Muted),
            );
    let correlations = found
        .chosen
        .iter()
        .fold(correlations, |plot, &at| plot.vertical(at, ""));

    let places = Vec::from_iter((0..found.chosen.len()).map(|place| place as f64));
    let repeats = found.coefficients[0].len();
    let repeat = |i: usize| found.coefficients.iter().map(move |values| values[i]);
    let dots = |place: &f64| std::iter::repeat_n(*place, repeats);
    let coefficients = Plot::new("Coefficients")
        .caption(format!(
            "One line for each of {repeats} calibrations on fresh samples"
        ))
        .x(Dimension::from(axis)
            .categories(found.chosen.iter().map(f64::to_string))
            .range(-0.3, places.len() as f64 - 0.7))
        .y(Dimension::new("Coefficient").range(-600.0, 600.0))
        .horizontal(0.0, "")
        .with_all((0..repeats).map(|i| Series::path(&places, repeat(i))))
        .with(Series::points(
            places.iter().flat_map(dots),
            found.coefficients.concat(),
        ));

    let swing = stats::mean(&Vec::from_iter(
        found.coefficients.iter().map(|values| stats::sd(values)),
    ));
    Scene {
        readings: vec![
            error_reading("RMSEP", found.rmsep, "On new samples", Evidence::Tested),
            AMONG.explain(Figure::new(
                "Correlation",
                format!("{:.3}", found.among_chosen),
                "Among the chosen",
            )),
            SWING.explain(Figure::new(
                "Swing",
                format!("±{swing:.0}"),
                "Of the coefficients",
            )),
        ],
        plots: vec![correlations, coefficients],
    }
}
