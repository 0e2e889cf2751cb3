//! One selection at a time: its evidence and its wavelengths.

use leptos::prelude::*;
use overtone_core::selectors::bands;
use overtone_core::{Recipe, Unit};
use overtone_worker::jobs::Sweep;

use super::comparison::{Comparison, Entrant, Entry};
use super::{charts, tables};
use crate::chart::Chart;
use crate::pool::Computed;
use crate::state::Workbench;
use crate::widgets::{Answered, Card, Grid, Late, Shown, Table, when_some};

#[component]
pub fn Details(
    comparison: Comparison,
    entry: Signal<Entry>,
    /// The entrant that the user asked to see.
    wanted: RwSignal<Entrant>,
    unit: Unit,
) -> impl IntoView {
    let recipe = Workbench::get().recipe;
    let tabs = Memo::new(move |_| {
        let selecting = comparison
            .entries()
            .into_iter()
            .filter(|entry| entry.selection().is_some());
        Vec::from_iter(selecting.map(|entry| (entry.entrant, entry.tag())))
    });
    let tab = move |(entrant, tag): (Entrant, String)| {
        let is_shown = move || (entry.read().entrant == entrant).to_string();
        view! { <button aria-pressed=is_shown on:click=move |_| wanted.set(entrant)>{tag}</button> }
    };
    let adopt = Callback::new(move |chosen: Recipe| {
        recipe.update(|recipe| (recipe.selectors, recipe.model) = (chosen.selectors, chosen.model));
        wanted.set(Entrant::Own);
    });
    let is_rival = move || entry.read().entrant != Entrant::Own;

    let details = Memo::new_owning(move |_| (charts::details(&entry.read()), true));
    let count = Memo::new(move |_| details.read().len());
    let chart = move |place: usize| {
        let plot = move || {
            details
                .read()
                .get(place)
                .map(|(plot, _)| plot.clone())
                .unwrap_or_default()
        };
        let describe_x = move |x| details.read().get(place)?.1.then(|| bands::at(x, unit))?;
        view! { <Card><Chart plot describe_x /></Card> }
    };
    let with_mcc = move || {
        Some(entry.get()).filter(|entry| {
            entry
                .recipe()
                .selectors
                .iter()
                .any(|spec| spec.name() == "mcc")
        })
    };
    view! {
        <header class="selection-head">
            <h2>"In detail"</h2>
            <div class="selection-tabs" role="group" aria-label="Selection shown in detail">
                <For each=move || tabs.get() key=|(_, tag)| tag.clone() children=tab />
            </div>
            <Show when=is_rival>
                <button class="primary" on:click=move |_| adopt.run(entry.get().recipe().clone())>
                    "Use for my model"
                </button>
            </Show>
        </header>
        <Grid>
            <For each=move || 0..count.get() key=|place| *place children=chart />
            {when_some(with_mcc, move |entry| factors(comparison, entry, adopt))}
        </Grid>
        <Late>
            <Card title="Wavelengths kept" caption="Bands overlap and shift, so take their names as hints">
                <Table label="Wavelengths kept" sheet=Signal::derive(move || tables::wavelengths(&entry.read())) />
            </Card>
        </Late>
    }
}

/// The heat map of MCC's factors, on which a click puts a pair to use.
fn factors(comparison: Comparison, entry: Signal<Entry>, adopt: Callback<Recipe>) -> impl IntoView {
    let sweep = Computed::new(move || Some(Sweep(entry.read().answer.job.clone())));
    let ahead = comparison
        .activities()
        .into_iter()
        .map(|(_, activity)| activity);
    sweep.activity.queue_behind(ahead.collect());
    let chart = move |sweep: Shown<Sweep>| {
        let on_cell = move |(column, row): (usize, usize)| {
            let sweep = sweep.get();
            let mut recipe = sweep.job.0.recipe.clone();
            if let Some(mcc) = recipe
                .selectors
                .iter_mut()
                .find(|spec| spec.name() == "mcc")
            {
                *mcc = mcc
                    .clone()
                    .with("thr1", sweep.thr1[column])
                    .with("thr2", sweep.thr2[row]);
            }
            adopt.run(recipe);
        };
        let plot = move || {
            charts::thresholds(&sweep.read()).caption("Click a pair to use it for your model")
        };
        view! { <Chart plot on_cell /> }
    };
    view! { <Card><Answered of=sweep children=chart /></Card> }
}
