//! What only the user can tell: whether the samples are typical, and a few reference values.

use leptos::prelude::*;
use overtone_core::transfer::LEAST_KNOWN;

use super::Shown;
use crate::state::Workbench;
use crate::widgets::{Binding, Card, Notice, TextInput, Tone, words};

/// Asks only where the answer decides whether there is a model at all.
#[component]
pub(super) fn Typical(shown: Shown) -> impl IntoView {
    let is_open = Memo::new(move |_| {
        let survey = &shown.report.read().comparison.survey;
        !shown.choices.get().options.typical && survey.standards.max(survey.labelled) < LEAST_KNOWN
    });
    let text = "Are these samples of the same kind, and over the same range, as the calibration's? \
                Spectra alone can't tell richer samples from an instrument that reads high, and if \
                they are not typical every value will be off.";
    let confirm = move |_| {
        shown
            .choices
            .update(|choices| choices.options.typical = true)
    };
    move || {
        is_open.get().then(|| view! { <Notice tone=Tone::Warning text><button on:click=confirm>"They are typical"</button></Notice> })
    }
}

#[component]
pub(super) fn ReferenceValues(shown: Shown) -> impl IntoView {
    let wanted = Memo::new(move |_| shown.report.read().comparison.survey.wanted.clone());
    let title = move || {
        format!(
            "Check it with {}",
            words::count(wanted.read().len(), "reference value")
        )
    };
    let caption = move || {
        let property = &shown.report.read().property;
        format!(
            "These samples span the range. Have the lab measure their {property}: from {LEAST_KNOWN} values on, \
             every method is checked, and Automatic corrects itself."
        )
    };
    let is_asking = Memo::new(move |_| !wanted.read().is_empty());
    move || {
        is_asking.get().then(|| {
            view! {
                <Card title=Signal::derive(title) caption=Signal::derive(caption)>
                    <div class="reference-values">
                        <For each=move || wanted.get() key=String::clone children=move |id| entry(shown, id) />
                    </div>
                </Card>
            }
        })
    }
}

fn entry(shown: Shown, id: String) -> impl IntoView {
    let (recipe, key) = (Workbench::get().recipe, StoredValue::new(id.clone()));
    let value = Binding::new(
        move || {
            let options = shown.choices.get().options_for(&recipe.get().property);
            options
                .references
                .get(&key.get_value())
                .map(f64::to_string)
                .unwrap_or_default()
        },
        move |text: String| {
            shown.choices.update(|choices| {
                let property = recipe.get().property;
                (choices.options, choices.typed_for) = (choices.options_for(&property), property);
                match words::typed_number(&text) {
                    Some(value) => choices.options.references.insert(key.get_value(), value),
                    None => choices.options.references.remove(&key.get_value()),
                };
            });
        },
    );
    // A half-typed value would be checked as if it were the lab's, so each waits until it is left.
    view! {
        <label>
            <span>{id}</span>
            <TextInput value accepts=|_| false attr:r#type="text" attr:inputmode="decimal" />
        </label>
    }
}
