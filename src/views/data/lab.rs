use leptos::prelude::*;
use overtone_core::Recipe;
use overtone_core::method::{Kind, Param};
use overtone_worker::jobs::Suggest;

use crate::chart::Highlight;
use crate::pool::Computed;
use crate::state::{Data, Workbench};
use crate::widgets::{Answered, Card, Glyph, IconButton, ParamField, download_csv};

const COUNT: Param = Param {
    name: "count",
    label: "How many",
    kind: Kind::Count { min: 1, max: 1000 },
    default: Some("20"),
    about: "Each is the sample least like all those that are measured or suggested already, by the \
            Kennard–Stone method.",
};

/// Suggests samples to measure, where some have no reference value.
#[component]
pub fn Lab(data: Data) -> impl IntoView {
    let recipe = Workbench::get().recipe;
    let id = data.id();
    let is_wanted = Memo::new(move |_| {
        let references = data.samples.property(&recipe.get().property);
        references.map_or(true, |values| values.contains(&None))
    });
    let count = RwSignal::new(COUNT.default.unwrap_or_default().to_owned());
    let suggestions = Computed::new(move || {
        let Recipe {
            property, excluded, ..
        } = recipe.get();
        is_wanted.get().then_some(Suggest {
            data: id,
            recipe: Recipe {
                property,
                excluded,
                ..Recipe::default()
            },
            count: count.read().parse().ok()?,
        })
    });

    let save = move |_| {
        let Some(ids) = suggestions.current() else {
            return;
        };
        download_csv("samples-for-the-lab.csv", |csv| {
            csv.row(["sample"]);
            ids.iter().for_each(|id| csv.row([id]));
        });
    };
    let actions = move || {
        view! {
            <ParamField param=&COUNT value=count />
            <IconButton
                glyph=Glyph::DOWNLOAD
                label="Save the list as CSV"
                attr:disabled=move || suggestions.current().is_none()
                on:click=save
            />
        }
    };
    let caption = Signal::derive(move || match recipe.get().property.as_str() {
        "" => "The most worth measuring, best first".into(),
        property => format!("Of those that lack {property}, the most worth measuring, best first"),
    });
    let lit = expect_context::<Highlight>().0;
    let tag = move |id: &String| {
        let own = id.clone();
        view! { <li><button class="quiet" on:click=move |_| lit.set(Some(own.clone()))>{id.clone()}</button></li> }
    };
    view! {
        <Show when=move || is_wanted.get()>
            <Card title="Samples to send to the lab" caption actions>
                <Answered of=suggestions let:ids>
                    <ol class="tags">{move || ids.get().iter().map(tag).collect_view()}</ol>
                </Answered>
            </Card>
        </Show>
    }
}
