use leptos::prelude::*;

use super::Help;

/// A row of headline [`Figure`]s.
#[component]
pub fn Figures(children: Children) -> impl IntoView {
    view! { <div class="figures">{children()}</div> }
}

#[component]
pub fn Figure(
    #[prop(into)] label: String,
    #[prop(into)] value: String,
    /// How it was obtained, such as "Tested on 16 samples".
    #[prop(into)]
    note: String,
    /// One plain sentence on what it means.
    #[prop(optional)]
    about: Option<&'static str>,
    #[prop(optional_no_strip)] formula: Option<&'static str>,
    /// Whether it is the one figure to quote.
    #[prop(optional)]
    headline: bool,
) -> impl IntoView {
    view! {
        <div class="figure" class:headline=headline role="group" aria-label=label.clone()>
            <p class="figure-label">
                {label.clone()} {about.map(|about| view! { <Help topic=label.clone() about formula /> })}
            </p>
            <p class="figure-value">{value}</p>
            <p class="figure-note">{note}</p>
        </div>
    }
}
