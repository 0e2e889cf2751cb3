//! A lesson's controls. They are few and large, so each is a slider or a row of buttons.

use leptos::prelude::*;
use overtone_core::method::{Kind, Param};

use crate::widgets::words::capitalised;
use crate::widgets::{Binding, Field, Help};

pub fn control(param: &'static Param, value: Binding<String>) -> AnyView {
    match param.kind {
        Kind::Choice(choices) => buttons(param, choices, value).into_any(),
        _ => slider(param, value).into_any(),
    }
}

fn buttons(
    param: &'static Param,
    choices: &'static [&'static str],
    value: Binding<String>,
) -> impl IntoView {
    let button = move |&choice: &&'static str| {
        view! {
            <label>
                <input
                    type="radio"
                    name=param.name
                    prop:checked=move || value.get().eq_ignore_ascii_case(choice)
                    on:change=move |_| value.set(choice.into())
                />
                {capitalised(choice)}
            </label>
        }
    };
    view! {
        <div class="field choice">
            <div class="field-label">
                <span>{param.label}</span>
                <Help topic=param.label about=param.about />
            </div>
            <div class="segments" role="radiogroup" aria-label=param.label>
                {choices.iter().map(button).collect_view()}
            </div>
        </div>
    }
}

fn slider(param: &'static Param, value: Binding<String>) -> impl IntoView {
    // A magnitude's slider moves its power of ten.
    let is_log = matches!(param.kind, Kind::Magnitude { .. });
    let (min, max, step) = match param.kind {
        Kind::Count { min, max } => (min as f64, max as f64, 1.0),
        Kind::Number { min, max } => (min, max, 10f64.powf(((max - min) / 20.0).log10().floor())),
        Kind::Magnitude { min, max } => (min.log10(), max.log10(), 0.1),
        _ => unreachable!("lessons have no other controls"),
    };
    let position = move || {
        let value: f64 = value.get().parse().unwrap_or(min);
        if is_log { value.log10() } else { value }
    };
    let two_digits = |value: f64| format!("{value:.1e}").parse().unwrap_or(value);
    let slide = move |position: f64| {
        let number = if is_log {
            two_digits(10f64.powf(position))
        } else {
            position
        };
        value.set(number.to_string());
    };
    let control = move |id| {
        view! {
            <output aria-hidden="true">{move || value.get()}</output>
            <input
                id=id
                type="range"
                min=min
                max=max
                step=step
                aria-valuetext=move || value.get()
                prop:value=position
                on:input:target=move |event| slide(event.target().value_as_number())
            />
        }
        .into_any()
    };
    view! { <Field label=param.label about=param.about children=control /> }
}
