use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::html;
use leptos::prelude::*;

use super::{Binding, Glyph, Icon};

pub(super) fn unique_id() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    format!("id-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

/// A button that shows one sentence, and the formula where there is one.
#[component]
pub fn Help(
    #[prop(into)] topic: String,
    #[prop(into)] about: Signal<&'static str>,
    /// From [`typeset!`](overtone_core::method::typeset).
    #[prop(optional, into)]
    formula: Signal<Option<&'static str>>,
) -> impl IntoView {
    let id = unique_id();
    view! {
        <button class="quiet help" popovertarget=id.clone() aria-label=format!("Explain {topic}")>
            <Icon glyph=Glyph::HELP />
        </button>
        <span class="explanation" id=id popover="auto">
            <strong>{topic}</strong>
            {about}
            {move || formula.get().map(|html| view! { <span class="formula" inner_html=html /> })}
        </span>
    }
}

/// A label beside a control. The child is given the id that the control must have.
#[component]
pub fn Field(
    label: &'static str,
    /// One plain sentence, shown on request. Empty for none.
    #[prop(optional, into)]
    about: Signal<&'static str>,
    #[prop(optional, into)] formula: Signal<Option<&'static str>>,
    children: impl FnOnce(String) -> AnyView + 'static,
) -> impl IntoView {
    let id = unique_id();
    let has_help = !about.get_untracked().is_empty();
    view! {
        <div class="field">
            <div class="field-label">
                <label for=id.clone()>{label}</label>
                {has_help.then(|| view! { <Help topic=label about formula /> })}
            </div>
            {children(id)}
        </div>
    }
}

#[component]
pub fn Select(
    label: &'static str,
    #[prop(optional, into)] about: Signal<&'static str>,
    #[prop(optional, into)] formula: Signal<Option<&'static str>>,
    /// Each option's value and its text.
    #[prop(into)]
    options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Binding<String>,
) -> impl IntoView {
    let option = move |(key, text): (String, String)| {
        let own = key.clone();
        view! { <option value=key prop:selected=move || value.get() == own>{text}</option> }
    };
    let control = move |id| {
        view! {
            <select id=id on:change:target=move |event| value.set(event.target().value())>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        }
        .into_any()
    };
    view! { <Field label about formula children=control /> }
}

#[component]
pub fn Checkbox(
    label: &'static str,
    #[prop(optional)] about: Option<&'static str>,
    #[prop(optional_no_strip)] formula: Option<&'static str>,
    #[prop(into)] value: Binding<bool>,
) -> impl IntoView {
    view! {
        <div class="tick">
            <label class="checkbox">
                <input
                    type="checkbox"
                    prop:checked=move || value.get()
                    on:change:target=move |event| value.set(event.target().checked())
                />
                {label}
            </label>
            {about.map(|about| view! { <Help topic=label about formula /> })}
        </div>
    }
}

/// A box for a number or other short text. What `accepts` takes applies as it is typed, and anything
/// else only on leaving the box, so that half a number raises no error.
#[component]
pub fn TextInput(
    value: Binding<String>,
    accepts: impl Fn(&str) -> bool + 'static,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    Effect::new(move || {
        let value = value.get();
        // Writing what is there already would move the caret.
        if let Some(input) = input.get().filter(|input| input.value() != value) {
            input.set_value(&value);
        }
    });
    view! {
        <input
            node_ref=input
            autocomplete="off"
            on:input:target=move |event| {
                let text = event.target().value();
                if accepts(&text) {
                    value.set(text);
                }
            }
            on:change:target=move |event| {
                value.set(event.target().value());
                event.target().set_value(&untrack(|| value.get()));
            }
        />
    }
}
