use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::{Model, Result};
use overtone_formats::field::{Gauge, Kit, Label};
use overtone_worker::jobs::WriteModel;

use crate::field::{self, CHECKER_PAGE, LabelForm};
use crate::pool;
use crate::state::{Errands, Workbench};
use crate::widgets::{Binding, Card, Glyph, Icon, Notice, Tone};

#[component]
pub fn CheckerCard(model: Signal<Option<Arc<Model>>>) -> impl IntoView {
    let (project, errands) = (Workbench::get().project, Errands::get());
    let label = Binding::new(
        move || {
            project.with(|own| {
                own.labels
                    .get(&own.recipe.property)
                    .cloned()
                    .unwrap_or_default()
            })
        },
        move |label| {
            project.update(|own| _ = own.labels.insert(own.recipe.property.clone(), label))
        },
    );
    let ready = move || {
        model
            .get()
            .filter(|_| label.get().specification.is_possible())
    };
    let export = move |_| {
        let (Some(model), label) = (ready(), label.get()) else {
            return;
        };
        errands.run("Exporting…", async move {
            field::export(with(Kit::default(), model, label).await?).await
        });
    };
    let open = move |_| {
        let (Some(model), label) = (ready(), label.get()) else {
            return;
        };
        errands.run("Opening the checker…", async move {
            field::keep_kit(&with(field::kept_kit().await?, model, label).await?).await?;
            _ = location().set_href(CHECKER_PAGE);
            Ok(())
        });
    };
    view! {
        <Card
            title="Checker"
            caption="One file that turns instrument files into plain verdicts, on any laptop or phone, with no network."
        >
            <div class="stack">
                <LabelForm label />
                <Show when=move || model.get().is_some_and(|model| model.holds_spectra())>
                    <Notice tone=Tone::Warning text=field::HOLDS_SPECTRA />
                </Show>
                <div class="row">
                    <button class="primary" disabled=move || ready().is_none() on:click=export>
                        <Icon glyph=Glyph::DOWNLOAD />
                        "Export checker"
                    </button>
                    <button disabled=move || ready().is_none() on:click=open>"Add to this device’s checker"</button>
                </div>
                <p class="muted">
                    "To check several properties at once, add each model to "
                    <a href=CHECKER_PAGE>"this device’s checker"</a> ", and export from there."
                </p>
            </div>
        </Card>
    }
}

async fn with(mut kit: Kit, model: Arc<Model>, label: Label) -> Result<Kit> {
    let file = pool::run(&WriteModel {
        model: model.clone(),
    })
    .await?;
    kit.add(Gauge {
        label,
        ..Gauge::of(model.property(), file)
    });
    Ok(kit)
}
