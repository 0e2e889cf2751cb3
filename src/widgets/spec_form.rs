//! The one form for every method, drawn from its table of parameters.

use leptos::prelude::*;
use overtone_core::Spec;
use overtone_core::method::{Family, Kind, Method, Param};

use super::words::capitalised;
use super::{Binding, Field, Glyph, IconButton, Late, Select, TextInput};
use crate::state::Workbench;

/// A choice among a family's methods, then the chosen one's settings.
#[component]
pub fn SpecForm(
    label: &'static str,
    family: &'static Family,
    #[prop(into)] spec: Binding<Spec>,
    /// What the latest result has made of the settings that are left open.
    #[prop(optional, into)]
    chosen: Signal<Option<Spec>>,
) -> impl IntoView {
    let name = spec.part(
        |spec| spec.name().to_owned(),
        |spec, name| *spec = Spec::named(&name),
    );
    let method = move || family.find(&name.get()).ok();
    let about = Signal::derive(move || method().map_or("", |method| method.about));
    let formula = Signal::derive(move || method()?.formula);
    let option = |method: &&Method| (method.name.to_owned(), method.title.to_owned());
    let options = Vec::from_iter(family.methods.iter().map(option));
    view! {
        <div class="method">
            <Select label about formula options value=name />
        </div>
        <Late>{move || method().map(|method| view! { <ParamFields method spec chosen /> })}</Late>
    }
}

#[component]
pub fn ParamFields(
    method: &'static Method,
    #[prop(into)] spec: Binding<Spec>,
    #[prop(optional)] chosen: Signal<Option<Spec>>,
) -> impl IntoView {
    let field = |param: &'static Param| {
        let value = spec.part(
            |spec| spec.get(param.name).or(param.default).unwrap_or("").into(),
            |spec, text: String| {
                *spec = match text.trim() {
                    "" => spec.clone().without(param.name),
                    _ => spec.clone().with(param.name, text),
                }
            },
        );
        let chosen = Signal::derive(move || {
            let chosen = chosen.get().filter(|chosen| chosen.name() == method.name)?;
            chosen.get(param.name).map(String::from)
        });
        view! { <ParamField param value chosen /> }
    };
    method.params.iter().map(field).collect_view()
}

/// The control for one parameter, whose value is text as in a spec string.
#[component]
pub fn ParamField(
    param: &'static Param,
    #[prop(into)] value: Binding<String>,
    #[prop(optional)] chosen: Signal<Option<String>>,
) -> impl IntoView {
    let &Param { label, about, .. } = param;
    let unset = param
        .default
        .is_none()
        .then(|| (String::new(), "Not set".into()));
    let select = move |options: Signal<Vec<(String, String)>>| {
        let options =
            Signal::derive(move || unset.clone().into_iter().chain(options.get()).collect());
        view! { <Select label about options value /> }.into_any()
    };
    match param.kind {
        Kind::Choice(choices) => {
            let option = |&choice: &&str| (choice.into(), capitalised(choice));
            select(Vec::from_iter(choices.iter().map(option)).into())
        }
        Kind::Column => {
            let data = Workbench::get().data;
            select(Signal::derive(move || {
                data.get()
                    .map(|data| data.column_options())
                    .unwrap_or_default()
            }))
        }
        _ => {
            let control = move |id| typed(id, param, value, chosen);
            view! { <Field label about children=control /> }.into_any()
        }
    }
}

fn typed(
    id: String,
    param: &'static Param,
    value: Binding<String>,
    chosen: Signal<Option<String>>,
) -> AnyView {
    let &Param { label, kind, .. } = param;
    let is_wrong =
        Memo::new(move |_| !(value.get().is_empty() || kind.accepts(value.get().trim())));
    let (min, step) = match kind {
        Kind::Count { min, .. } => (Some(min), "1"),
        Kind::Odd { min, .. } => (Some(min), "2"),
        Kind::Seed => (Some(0), "1"),
        _ => (None, "any"),
    };
    let (input_type, placeholder) = match kind {
        Kind::Wavelengths => ("text", "1200/1400-1450"),
        Kind::Text => ("text", "Not set"),
        _ => ("number", "Not set"),
    };
    // An attribute that is spread on a component may outlive it, and only a memo then falls silent.
    let placeholder = Memo::new(move |_| match chosen.get() {
        Some(chosen) => format!("Auto: {chosen}"),
        None => placeholder.into(),
    });
    let clear = move || {
        (param.default.is_none() && input_type == "number" && !value.get().is_empty()).then(|| {
            view! { <IconButton glyph=Glyph::CLOSE label=format!("Clear {label}") on:click=move |_| value.set(String::new()) /> }
        })
    };
    view! {
        {clear}
        <TextInput
            value
            accepts=move |text| kind.accepts(text)
            attr:id=id
            attr:r#type=input_type
            attr:min=min
            attr:step=step
            attr:placeholder=placeholder
            attr:aria-invalid=move || is_wrong.get().to_string()
        />
        {Scale::of(kind).map(|scale| slider(label, scale, value, chosen))}
        {move || {
            is_wrong.get().then(|| view! { <p class="field-error">"Must be " {kind.describe()} "."</p> })
        }}
    }
    .into_any()
}

/// A slider's positions.
#[derive(Clone, Copy)]
struct Scale {
    min: f64,
    max: f64,
    step: f64,
    /// Whether a position is a power of ten.
    is_log: bool,
}

impl Scale {
    /// The most positions that a hand can tell apart.
    const POSITIONS: f64 = 100.0;

    fn of(kind: Kind) -> Option<Self> {
        let (min, max, step, is_log) = match kind {
            Kind::Count { min, max } => (min as f64, max as f64, 1.0, false),
            Kind::Odd { min, max } => (min as f64, max as f64, 2.0, false),
            Kind::Number { min, max } => {
                let step = 10f64.powf(((max - min) / Self::POSITIONS).log10().ceil());
                ((min / step).ceil() * step, max, step, false)
            }
            Kind::Magnitude { min, max } => {
                let lowest = if min > 0.0 { min } else { 1e-3 };
                (lowest.log10().ceil(), max.log10().floor(), 0.5, true)
            }
            _ => return None,
        };
        let scale = Self {
            min,
            max,
            step,
            is_log,
        };
        (3.0..=Self::POSITIONS)
            .contains(&((max - min) / step))
            .then_some(scale)
    }

    fn position(self, text: &str) -> f64 {
        let value = text.parse().unwrap_or(f64::NAN);
        let position = if self.is_log { value.log10() } else { value };
        position.max(self.min)
    }

    fn text(self, position: f64) -> String {
        if !self.is_log {
            return position.to_string();
        }
        let leading = if position.fract() == 0.0 { 1 } else { 3 };
        let value: Result<f64, _> = format!("{leading}e{}", position.floor()).parse();
        value.unwrap_or_default().to_string()
    }
}

fn slider(
    label: &'static str,
    scale: Scale,
    value: Binding<String>,
    chosen: Signal<Option<String>>,
) -> impl IntoView {
    let shown = move || {
        Some(value.get())
            .filter(|text| !text.is_empty())
            .or_else(|| chosen.get())
    };
    // The box beside it does the same, so keyboards and screen readers skip the slider.
    view! {
        <input
            type="range"
            tabindex="-1"
            aria-hidden="true"
            name=label
            min=scale.min
            max=scale.max
            step=scale.step
            class:unset=move || value.get().is_empty()
            prop:value=move || scale.position(&shown().unwrap_or_default())
            on:input:target=move |event| value.set(scale.text(event.target().value_as_number()))
        />
    }
}
