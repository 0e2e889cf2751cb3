use leptos::prelude::*;
use overtone_core::model::Estimate;
use overtone_core::{Model, Prediction, Predictions, Verdict};
use overtone_formats::export::Cell;
use overtone_worker::jobs::{Calibrate, Predict};

use super::score::Score;
use crate::chart::{Chart, Colour, Dimension, Plot, Series};
use crate::pool::Computed;
use crate::views::merit;
use crate::widgets::{
    Badge, Card, Figure, Figures, Grid, Late, Notice, Sheet, Shown, Table, Tone, download_csv,
    words,
};

const VERDICTS: [Verdict; 3] = [Verdict::Ok, Verdict::OutOfRange, Verdict::Outlier];

struct Look {
    label: &'static str,
    meaning: &'static str,
    tone: Tone,
    colour: Colour,
}

fn look(verdict: Verdict) -> Look {
    let (label, meaning, tone, colour) = match verdict {
        Verdict::Ok => ("OK", "Like the calibration samples", Tone::Good, 0),
        Verdict::OutOfRange => (
            "Out of range",
            "Beyond the calibrated values",
            Tone::Warning,
            1,
        ),
        Verdict::Outlier => ("Outlier", "Unlike the calibration spectra", Tone::Bad, 5),
    };
    Look {
        label,
        meaning,
        tone,
        colour: Colour::Series(colour),
    }
}

#[component]
pub fn Outcome(predictions: Shown<Predict>, calibration: Computed<Calibrate>) -> impl IntoView {
    let plot = move |plot: fn(&Model, &Predictions) -> Plot| {
        move || predictions.with(|answer| plot(&answer.job.model, answer))
    };
    let title = Signal::derive(move || format!("Predicted {}", predictions.read().property));
    view! {
        <Figures of=move || tally(&predictions.read()) />
        <For each=move || predictions.read().notes.clone() key=String::clone let:text>
            <Notice text />
        </For>
        <Late>
            <Card title>
                <Table label="Predictions" sheet=Signal::derive(move || sheet(&predictions.read())) />
            </Card>
        </Late>
        <Score predictions calibration />
        <Grid>
            <Card>
                <Chart plot=plot(values) />
            </Card>
            <Card>
                <Chart plot=plot(outliers) />
            </Card>
        </Grid>
    }
}

/// How many spectra have each verdict, with the commonest as the headline.
fn tally(predictions: &Predictions) -> Vec<Figure> {
    let count = |verdict| {
        predictions
            .rows
            .iter()
            .filter(|row| row.verdict == verdict)
            .count()
    };
    let commonest = VERDICTS.into_iter().max_by_key(|&verdict| count(verdict));
    let figures = VERDICTS.map(|verdict| {
        let Look { label, meaning, .. } = look(verdict);
        let (value, headline) = (count(verdict).to_string(), commonest == Some(verdict));
        Figure::new(label, value, meaning).headline(headline)
    });
    figures.into()
}

fn sheet(predictions: &Predictions) -> Sheet {
    let rows = &predictions.rows;
    let each = |of: fn(Estimate) -> f64| rows.iter().map(move |row| row.estimate.map(of));
    let scale = each(|estimate| estimate.value.abs())
        .flatten()
        .fold(0.0, f64::max);
    let verdicts = Vec::from_iter(rows.iter().map(|row| row.verdict));
    let badge = move |row: usize| {
        let Look { label, tone, .. } = look(verdicts[row]);
        view! { <Badge tone text=label /> }
    };
    // The verdict comes early, so that a phone shows it beside the value.
    let mut sheet = Sheet::of_samples(rows.iter().map(|row| &row.sample))
        .numbers_beside("Predicted", each(|estimate| estimate.value), scale)
        .views("Verdict", rows.iter().map(|row| row.verdict.name()), badge)
        .numbers_beside("95 % low", each(|estimate| estimate.low), scale)
        .numbers_beside("95 % high", each(|estimate| estimate.high), scale);
    if predictions.score.is_some() {
        sheet = sheet.exact("Reference", rows.iter().map(|row| row.reference));
    }
    if rows.iter().any(|row| row.reason.is_some()) {
        sheet = sheet.text(
            "Why",
            rows.iter()
                .map(|row| row.reason.clone().unwrap_or_default()),
        );
    }
    sheet
}

/// A series for each verdict. `series` gets each row that has an estimate, with its place from 1.
fn by_verdict(
    predictions: &Predictions,
    series: impl Fn(&[(f64, &Prediction, Estimate)]) -> Series,
) -> Vec<Series> {
    let of_verdict = |verdict: Verdict| {
        let own = (1..)
            .zip(&predictions.rows)
            .filter(|(_, row)| row.verdict == verdict);
        let own =
            Vec::from_iter(own.filter_map(|(i, row)| Some((f64::from(i), row, row.estimate?))));
        let Look { label, colour, .. } = look(verdict);
        let ids = own.iter().map(|(_, row, _)| &row.sample);
        (!own.is_empty()).then(|| series(&own).samples(ids).name(label).colour(colour))
    };
    VERDICTS.into_iter().filter_map(of_verdict).collect()
}

fn values(model: &Model, predictions: &Predictions) -> Plot {
    if predictions.score.is_some() {
        return merit::agreement(model.property())
            .caption("The new spectra that have a reference value")
            .with_all(by_verdict(predictions, |rows| {
                let references = rows
                    .iter()
                    .map(|(_, row, _)| row.reference.unwrap_or(f64::NAN));
                Series::points(rows.iter().map(|(.., estimate)| estimate.value), references)
            }));
    }
    let range = [model.references.min, model.references.max];
    Plot::new("Predictions and their intervals")
        .caption(format!(
            "Calibrated from {}",
            range.map(words::number).join(" to ")
        ))
        .x(Dimension::new("Spectrum").integer())
        .y(format!("Predicted {}", model.property()))
        .horizontal(range[0], "")
        .horizontal(range[1], "")
        .with_all(by_verdict(predictions, |rows| {
            let each =
                |of: fn(&Estimate) -> f64| rows.iter().map(move |(.., estimate)| of(estimate));
            Series::points(
                rows.iter().map(|(place, ..)| place),
                each(|estimate| estimate.value),
            )
            .spread(
                each(|estimate| estimate.low),
                each(|estimate| estimate.high),
            )
        }))
}

fn outliers(model: &Model, predictions: &Predictions) -> Plot {
    merit::outliers(&model.limits).with_all(by_verdict(predictions, |rows| {
        merit::distances(rows.iter().map(|(.., estimate)| estimate.distance))
    }))
}

pub fn export(predictions: &Predictions) {
    download_csv(
        &format!("{}-predictions.csv", predictions.property),
        |csv| {
            csv.row([
                "sample",
                "value",
                "low",
                "high",
                "verdict",
                "reason",
                "reference",
            ]);
            for row in &predictions.rows {
                let part = |of: fn(Estimate) -> f64| Cell::from(row.estimate.map(of));
                csv.row([
                    Cell::from(&row.sample),
                    part(|estimate| estimate.value),
                    part(|estimate| estimate.low),
                    part(|estimate| estimate.high),
                    row.verdict.name().into(),
                    row.reason.as_deref().unwrap_or_default().into(),
                    row.reference.into(),
                ]);
            }
        },
    );
}
