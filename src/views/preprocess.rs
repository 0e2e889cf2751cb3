//! The chain of steps, with the spectra before and after it.

use leptos::prelude::*;
use overtone_core::{Dataset, Recipe, steps};
use overtone_worker::jobs::Preview;

use super::colouring::Colouring;
use super::recipe::{LitSample, titles};
use super::with_data;
use crate::chart::{Chart, Plot, Series};
use crate::pool::Computed;
use crate::state::{Data, Workbench};
use crate::widgets::{Answered, Card, Chain, Section, Shown, View, bind};

const TITLE: &str = "Preprocess";
const LEAD: &str = "Take out what has nothing to do with the chemistry: scatter, baselines, noise.";

#[component]
pub fn PreprocessView() -> impl IntoView {
    with_data(TITLE, LEAD, preprocess)
}

fn preprocess(data: Data) -> impl IntoView {
    let recipe = Workbench::get().recipe;
    let colouring = Colouring::by_property();
    let (id, rows) = (data.id(), data.rows());
    let preview = Computed::new(move || {
        Some(Preview {
            data: id,
            recipe: recipe.get(),
        })
    });

    let own = data.clone();
    let controls = move || {
        let colouring = colouring.control(&own);
        view! {
            <Section title="Steps">
                <p class="muted">
                    "They apply in this order. A step that learns from the data learns again in \
                     every fold."
                </p>
                <Chain family=&steps::FAMILY specs=bind!(recipe, steps) />
            </Section>
            <Section title="Display">{colouring}</Section>
        }
    };
    view! {
        <View title=TITLE lead=LEAD controls>
            <Answered of=preview children=move |preview| charts(preview, colouring, rows) />
            <LitSample data />
        </View>
    }
}

fn charts(preview: Shown<Preview>, colouring: Colouring, rows: usize) -> impl IntoView {
    let plot = move |title: &str, y: &str, data: &Dataset| {
        let spectra = Series::spectra(data.spectra().clone()).samples(data.ids());
        Plot::new(title)
            .x(data.spectra().axis())
            .y(y)
            .with(spectra.colour_by(colouring.column(data.samples())))
    };
    let before = move || {
        let before = &preview.get().before;
        let caption = match before.rows() {
            shown if shown < rows => format!("As loaded: {shown} of {rows} spectra"),
            _ => "As loaded".into(),
        };
        plot("Before", "Signal", before).caption(caption)
    };
    let after = move || {
        let preview = preview.get();
        plot("After", "Preprocessed signal", &preview.after).caption(caption(&preview.job.recipe))
    };
    view! {
        <Card class:half-screen=true>
            <Chart plot=before />
        </Card>
        <Card class:half-screen=true>
            <Chart plot=after />
        </Card>
    }
}

fn caption(recipe: &Recipe) -> String {
    match recipe.steps.as_slice() {
        [] => "No steps yet. Add one to see what it does.".into(),
        specs => titles(&steps::FAMILY, specs),
    }
}
