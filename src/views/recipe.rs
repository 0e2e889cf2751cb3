//! The parts of the recipe that several views show.

use leptos::prelude::*;
use overtone_core::method::Family;
use overtone_core::{Spec, models};

use crate::chart::Highlight;
use crate::state::{Data, Workbench};
use crate::widgets::{Glyph, Icon, IconButton, Section, Select, SpecForm, bind, words};

/// The titles of some methods in a row, or "None".
pub fn titles(family: &Family, specs: &[Spec]) -> String {
    let title = |spec: &Spec| family.find(spec.name()).map_or("?", |method| method.title);
    match specs {
        [] => "None".into(),
        _ => Vec::from_iter(specs.iter().map(title)).join(" → "),
    }
}

#[component]
pub fn PropertySelect(data: Data) -> impl IntoView {
    view! {
        <Select
            label="Property"
            about="What the model is to predict. Samples that lack its reference value are left out."
            options=data.property_options()
            value=bind!(Workbench::get().recipe, property)
        />
    }
}

#[component]
pub fn ModelForm() -> impl IntoView {
    let workbench = Workbench::get();
    let calibration = workbench.calibration();
    let chosen = Signal::derive(move || Some(calibration.current()?.chosen.clone()));
    view! { <SpecForm label="Method" family=&models::FAMILY spec=bind!(workbench.recipe, model) chosen /> }
}

/// The way on from a view that prepares the data.
pub fn onward() -> impl IntoView {
    view! { <a class="button primary" href="#/model">"See the model" <Icon glyph=Glyph::ARROW /></a> }
}

/// Lists the excluded samples, each with a way back.
#[component]
pub fn Excluded(advice: &'static str) -> impl IntoView {
    const LISTED: usize = 30;
    let workbench = Workbench::get();
    let excluded = bind!(workbench.recipe, excluded);
    let tag = move |id: String| {
        let label = format!("Bring back {id}");
        view! {
            <li>
                <span>{id.clone()}</span>
                <IconButton glyph=Glyph::CLOSE label on:click=move |_| workbench.toggle_sample(id.clone()) />
            </li>
        }
    };
    let list = move || {
        let ids = excluded.get();
        let all = format!("Bring back {}", words::count(ids.len(), "sample"));
        (!ids.is_empty()).then(|| {
            view! {
                <ul class="tags">{ids.into_iter().take(LISTED).map(tag).collect_view()}</ul>
                <button on:click=move |_| excluded.set(Default::default())>{all}</button>
            }
        })
    };
    view! {
        <Section title="Excluded samples">
            <p class="muted">{advice}</p>
            {list}
        </Section>
    }
}

/// Names the lit sample, and offers to exclude it or to bring it back.
#[component]
pub fn LitSample(data: Data) -> impl IntoView {
    let workbench = Workbench::get();
    let lit = expect_context::<Highlight>().0;
    move || {
        let id = lit.get().filter(|id| data.samples.ids.contains(id))?;
        let name = id.clone();
        let is_excluded = Memo::new(move |_| workbench.is_excluded(&name));
        Some(view! {
            <div class="toasts">
                <div class="toast" role="status">
                    <span>
                        "Sample " <strong>{id.clone()}</strong>
                        {move || is_excluded.get().then_some(" is excluded")}
                    </span>
                    <button on:click=move |_| workbench.toggle_sample(id.clone())>
                        {move || if is_excluded.get() { "Bring back" } else { "Exclude" }}
                    </button>
                    <IconButton glyph=Glyph::CLOSE label="Deselect" on:click=move |_| lit.set(None) />
                </div>
            </div>
        })
    }
}
