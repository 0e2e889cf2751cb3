use overtone_core::calibrate::{Evidence, Role, Trial};
use overtone_core::lessons::Overfitting;

use super::Lesson;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::learn::scene::{PROTEIN, Scene, agreement, error_reading};

pub static LESSON: Lesson = Lesson {
    name: "overfitting",
    drawing: [
        "M6 8c10 34 26 42 86 44",
        "M10 4c8 24 14 30 24 30s26-16 58-18",
    ],
    passages: &[
        (
            "Three errors",
            r##"<strong>RMSEC</strong> is the typical error on the samples that the model learned
            from. <strong>RMSECV</strong> hides a tenth of them at a time, and predicts those from
            the rest. <strong>RMSEP</strong> is the error on 100 new samples: the one that you care
            about, and seldom have."##,
        ),
        (
            "Too few components",
            r##"<a href="#/learn/overfitting">With one</a>, the model is too simple, and all three
            errors are large. Add components, and they fall together <a
            href="#/learn/overfitting?components=4">until there are four</a>, one for each
            constituent that varies."##,
        ),
        (
            "Too many",
            r##"Go on, and RMSEC keeps falling. <a href="#/learn/overfitting?components=20">With
            20</a> the fit is perfect. That should alarm you, for the reference values are
            themselves wrong by about 0.4. The model has learned their errors by heart, using the
            noise in the spectra: its coefficients are jagged, and it does worse on new samples."##,
        ),
        (
            "Trust the curve that turns",
            r##"RMSEC can only fall, so it can’t tell you when to stop. RMSECV turns upwards at the
            right place, and needs no new samples to find it."##,
        ),
    ],
    question: "Does five times as much data cure over-fitting? Does it move the best number of components?",
    answer: r##"It softens it. <a href="#/learn/overfitting?components=20&samples=200">With 200
        samples</a>, 20 components do less harm, since there is too much to learn by heart. But
        <a href="#/learn/overfitting?components=4&samples=200">four</a> are still best: that number
        belongs to the chemistry."##,
    view: "model",
    invitation: super::THE_SAME,
};

pub fn scene(Overfitting { calibration }: &Overfitting) -> Scene {
    let count = calibration.component_count().unwrap_or(1);
    let curve =
        |name, of: fn(&Trial) -> f64| Series::counted(calibration.curve.iter().map(of)).name(name);
    let errors = Plot::new("Error against components")
        .x(Dimension::new("Components").integer())
        .y(Dimension::new("Error (% protein)").range(0.0, 1.5))
        .with(curve("RMSEC", |trial| trial.rmsec))
        .with(curve("RMSECV", |trial| trial.rmsecv).colour(Colour::Series(2)))
        .vertical(count as f64, "");

    let axis = &calibration.components.axis;
    let coefficients = calibration.model.pipeline.fit.predictor.coefficients();
    let coefficients = Plot::new("Coefficients")
        .x(axis)
        .y(Dimension::new("Coefficient").range(-100.0, 100.0))
        .with_all(coefficients.map(|values| Series::spectrum(axis, values)));

    let points = |role: Role| {
        let rows = calibration.rows.iter().filter(|row| row.role == role);
        Series::points(
            rows.clone().map(|row| row.predicted),
            rows.map(|row| row.reference),
        )
    };
    let predictions = agreement("Predictions", "protein (%)", PROTEIN)
        .with(points(Role::Test).name("New").colour(Colour::Series(1)))
        .with(
            points(Role::Calibration)
                .name("Calibration")
                .colour(Colour::Series(0)),
        );

    let figure = |(evidence, note): (Evidence, &str)| {
        let rmse = calibration.merit(evidence)?.rmse;
        Some(error_reading(evidence.symbol(), rmse, note, evidence))
    };
    let readings = [
        (Evidence::Tested, "On new samples"),
        (Evidence::CrossValidated, "Cross-validated"),
        (Evidence::Fitted, "Fitted"),
    ];
    Scene {
        readings: readings.into_iter().filter_map(figure).collect(),
        plots: vec![errors, coefficients, predictions],
    }
}
