use leptos::prelude::*;

use super::Plot;

/// The id of the sample that is lit in every chart and table.
#[derive(Clone, Copy, Default)]
pub struct Highlight(pub RwSignal<Option<String>>);

#[component]
pub fn Chart(
    #[prop(into)] plot: Signal<Plot>,
    #[prop(optional, into)] on_sample: Option<Callback<String>>,
    #[prop(optional, into)] on_x: Option<Callback<f64>>,
    #[prop(optional, into)] on_cell: Option<Callback<(usize, usize)>>,
    #[prop(optional, into)] on_range: Option<Callback<(f64, f64)>>,
    #[prop(optional, into)] describe_x: Option<Callback<f64, Option<String>>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let _ = (on_sample, on_x, on_cell, on_range, describe_x);
    view! {
        <figure class="chart">
            <figcaption>{move || plot.read().title.clone()}</figcaption>
            {children.map(|children| children())}
        </figure>
    }
}
