use leptos::prelude::*;

use super::home::Examples;
use crate::state::{Data, Workbench};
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

#[component]
fn NoData(title: &'static str, lead: &'static str) -> impl IntoView {
    let workbench = Workbench::get();
    view! {
        <View title lead>
            <Empty title="No spectra yet" advice="Open your own, or start from an example below.">
                <OpenData label="Open your spectra" large=true on_data=move |data| workbench.load(data) />
            </Empty>
            <Examples />
        </View>
    }
}
