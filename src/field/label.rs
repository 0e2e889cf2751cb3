use leptos::prelude::*;
use overtone_formats::field::Label;

use crate::widgets::{Binding, TextInput, bind, words};

/// A property's unit and its specification limits.
#[component]
pub fn LabelForm(label: Binding<Label>) -> impl IntoView {
    let specification = bind!(label, specification);
    view! {
        <div class="label-form">
            <label>
                "Unit"
                <TextInput value=bind!(label, unit) accepts=|_| true attr:r#type="text" attr:placeholder="None" />
            </label>
            <label>"Pass from" <NumberInput value=bind!(specification, least) attr:placeholder="No limit" /></label>
            <label>"Pass up to" <NumberInput value=bind!(specification, most) attr:placeholder="No limit" /></label>
            <Show when=move || !specification.get().is_possible()>
                <p class="field-error" role="alert">"The lower limit is above the upper, so nothing could pass."</p>
            </Show>
        </div>
    }
}

/// A box for a number or for nothing, with either decimal mark. It applies on leaving the box.
#[component]
pub fn NumberInput(value: Binding<Option<f64>>) -> impl IntoView {
    let is_invalid = RwSignal::new(false);
    view! {
        <input
            type="text"
            inputmode="decimal"
            autocomplete="off"
            aria-invalid=move || is_invalid.get().to_string()
            prop:value=move || value.get().map(|number| number.to_string()).unwrap_or_default()
            on:change:target=move |event| {
                let (input, typed) = (event.target(), read(&event.target().value()));
                is_invalid.set(typed.is_none());
                input.set_custom_validity(typed.map_or("Type a number, such as 12.5.", |_| ""));
                input.report_validity();
                if let Some(number) = typed {
                    value.set(number);
                }
            }
        />
    }
}

fn read(text: &str) -> Option<Option<f64>> {
    match text.trim() {
        "" => Some(None),
        text => words::typed_number(text).map(Some),
    }
}
