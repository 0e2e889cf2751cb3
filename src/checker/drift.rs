//! One model against the lab: its control chart, and the offer of a correction.

use leptos::prelude::*;
use overtone_core::field::{Control, LEAST_FOR_A_CORRECTION};
use overtone_formats::field::{Gauge, comparisons};

use super::station::Station;
use crate::chart::{Chart, Colour, Dimension, Plot, Series};
use crate::widgets::{Card, Notice, Tone, when_some, words};

/// An alarm is mentioned while it is among this many of the latest points.
const FRESH: usize = 3;

#[component]
pub fn Drift(gauge: Gauge) -> impl IntoView {
    let station = Station::get();
    let error = gauge.model().ok()?.headline.merit.rmse;
    let (model, property) = (
        StoredValue::new(gauge.fingerprint),
        StoredValue::new(gauge.property),
    );
    let correction = Memo::new(move |_| {
        station
            .corrections
            .read()
            .get(&*model.read_value())
            .copied()
            .unwrap_or(0.0)
    });
    let control = Memo::new(move |_| {
        let log = station.log.read();
        let (ids, comparisons): (Vec<&str>, Vec<_>) =
            comparisons(log.values(), &model.read_value())
                .into_iter()
                .unzip();
        let control = Control::new(&comparisons, error, correction.get())?;
        Some((Vec::from_iter(ids.into_iter().map(String::from)), control))
    });
    let correct = move |to: f64| station.correct(model.get_value(), to);
    let chart = move |control: Signal<(Vec<String>, Control)>| {
        let plot = move || {
            control.with(|(ids, control)| plot(&property.read_value(), ids, control, error))
        };
        view! {
            <Card>
                <div class="stack">
                    <Chart plot />
                    {move || control.with(|(_, control)| advice(control, correct))}
                </div>
            </Card>
        }
    };
    let in_force = move || {
        let text = format!(
            "Every new result for {} is corrected by {}.",
            property.read_value(),
            signed(correction.get())
        );
        (correction.get() != 0.0).then(|| {
            view! { <Notice text><button on:click=move |_| correct(0.0)>"Remove correction"</button></Notice> }
        })
    };
    Some((when_some(move || control.get(), chart), in_force))
}

fn plot(property: &str, ids: &[String], control: &Control, error: f64) -> Plot {
    let places = || (1..=ids.len()).map(|place| place as f64);
    let alarming = control.differences.iter().zip(&control.alarms);
    let alarming = alarming.map(|(&difference, alarm)| alarm.map_or(f64::NAN, |_| difference));
    let has_alarms = control.alarms.iter().any(Option::is_some);
    let alarms = has_alarms.then(|| {
        Series::points(places(), alarming)
            .name("Alarm")
            .colour(Colour::Series(1))
    });
    let reach = 3.5 * error;
    let plot = Plot::new(format!("Drift of {property}"))
        .caption("The limits are two and three times the model’s error")
        .x(Dimension::new("Lab values, oldest first").integer())
        .y(Dimension::new("Lab − checker")
            .including(-reach)
            .including(reach))
        .with(Series::line(places(), &control.differences).colour(Colour::Muted))
        .with(
            Series::points(places(), &control.differences)
                .samples(ids)
                .colour(Colour::Series(0)),
        )
        .with_all(alarms);
    let limits = [
        (-3.0, ""),
        (-2.0, ""),
        (0.0, ""),
        (2.0, "Warning"),
        (3.0, "Action"),
    ];
    limits.into_iter().fold(plot, |plot, (errors, label)| {
        plot.horizontal(errors * error, label)
    })
}

fn advice<F: Fn(f64) + Copy + Send + 'static>(
    control: &Control,
    correct: F,
) -> impl IntoView + use<F> {
    let recent = &control.recent;
    let values = words::count(recent.count, "lab value");
    let alarm = control
        .alarms
        .iter()
        .rev()
        .take(FRESH)
        .flatten()
        .next()
        .map(|alarm| {
            let text = format!(
                "Look at the instrument and the lab values: {}.",
                alarm.describe()
            );
            view! { <Notice tone=Tone::Bad text /> }
        });
    let bias = match control.proposal {
        Some(proposal) => {
            let (way, size) = (if recent.bias > 0.0 { "low" } else { "high" }, words::number(recent.bias.abs()));
            let text = format!("Against the last {values}, the checker reads {size} too {way}. That is more than chance.");
            view! {
                <Notice tone=Tone::Warning text>
                    <button on:click=move |_| correct(proposal)>"Correct the bias"</button>
                </Notice>
            }
            .into_any()
        }
        None if recent.count < LEAST_FOR_A_CORRECTION => {
            view! { <Notice text=format!("It takes {LEAST_FOR_A_CORRECTION} lab values to test for a bias.") /> }.into_any()
        }
        None => view! { <Notice tone=Tone::Good text=format!("The last {values} show no bias.") /> }.into_any(),
    };
    (alarm, bias)
}

fn signed(number: f64) -> String {
    format!(
        "{}{}",
        if number > 0.0 { "+" } else { "" },
        words::number(number)
    )
}
