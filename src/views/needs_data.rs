use leptos::prelude::*;

use super::home::Examples;
use super::import::AddReferences;
use crate::state::{Data, Location, Workbench};
use crate::widgets::{Empty, OpenData, View};

/// Makes `view` anew for each dataset. Until there is one, it offers the ways to get some.
pub fn with_data<V: IntoView + 'static>(
    title: &'static str,
    lead: &'static str,
    view: impl Fn(Data) -> V + Send + Sync + 'static,
) -> impl IntoView {
    let workbench = Workbench::get();
    move || match workbench.data.get() {
        Some(data) => untrack(|| view(data)).into_any(),
        None => view! { <NoData title lead /> }.into_any(),
    }
}

/// As [`with_data`], for a view that needs reference values too.
pub fn with_references<V: IntoView + 'static>(
    title: &'static str,
    lead: &'static str,
    view: impl Fn(Data) -> V + Send + Sync + 'static,
) -> impl IntoView {
    with_data(title, lead, move |data| {
        match data.samples.properties().count() {
            0 => view! { <NoReferences title lead data /> }.into_any(),
            _ => view(data).into_any(),
        }
    })
}

#[component]
fn NoReferences(title: &'static str, lead: &'static str, data: Data) -> impl IntoView {
    view! {
        <View title lead>
            <Empty
                title="These spectra have no reference values"
                advice="A model learns from values that a lab has measured. They can be a column \
                        of your file, or a table of their own."
            >
                <AddReferences data />
                <a href="#/data">"See which samples to send to the lab"</a>
            </Empty>
        </View>
    }
}

#[component]
fn NoData(title: &'static str, lead: &'static str) -> impl IntoView {
    let (workbench, location) = (Workbench::get(), Location::get());
    view! {
        <View title lead>
            <Show when=move || !location.is_opening_a_link()>
                <Empty title="No spectra yet" advice="Open your own, or start from an example below.">
                    <OpenData label="Open your spectra" large=true on_data=move |data| workbench.load(data) />
                </Empty>
                <Examples />
            </Show>
        </View>
    }
}
