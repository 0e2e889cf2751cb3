//! Which models the checker holds, and where they came from. An exported checker only shows them.

use leptos::prelude::*;
use overtone_formats::field::{Gauge, Kit};

use super::station::Station;
use super::work;
use crate::field::{self, Erase, LabelForm};
use crate::state::Errands;
use crate::widgets::{
    Binding, Card, Checkbox, DropZone, Glyph, Icon, IconButton, Notice, TextInput, Tone, Upload,
    bind, words,
};

#[component]
pub fn ModelsTab() -> impl IntoView {
    let station = Station::get();
    let fingerprints = move || {
        Vec::from_iter(
            station
                .kit
                .read()
                .gauges
                .iter()
                .map(|gauge| gauge.fingerprint.clone()),
        )
    };
    let is_open = !station.is_locked;
    view! {
        <For each=fingerprints key=String::clone children=model />
        {is_open.then(|| view! { <OpenModels large=false /> <Show when=move || !fingerprints().is_empty()><HandOver /></Show> })}
        <Erase on_erased=move || station.forget() />
        <p class="muted">
            {concat!("Overtone ", env!("CARGO_PKG_VERSION"), ". Nothing leaves this device. ")}
            {is_open.then(|| view! { <a href="./">"Make a model"</a> })}
        </p>
    }
}

#[component]
pub fn OpenModels(large: bool) -> impl IntoView {
    let (station, errands) = (Station::get(), Errands::get());
    let on_files = move |files: Vec<Upload>| {
        errands.run("Opening…", async move {
            let mut gauges = Vec::new();
            for file in &files {
                let gauge = Gauge::open(&work::bytes(file).await?);
                gauges.push(gauge.map_err(|problem| problem.in_file(&file.name))?);
            }
            station.change_kit(|kit| gauges.into_iter().for_each(|gauge| kit.add(gauge)));
            station.latest.set(None);
            Ok(())
        });
    };
    let hint = "Files that Overtone saved, one for each property";
    view! { <DropZone label="Open models" hint large on_files /> }
}

fn model(fingerprint: String) -> impl IntoView {
    let station = Station::get();
    let fingerprint = StoredValue::new(fingerprint);
    let is_it = move |gauge: &Gauge| gauge.fingerprint == *fingerprint.read_value();
    let gauge = station
        .kit
        .read_untracked()
        .gauges
        .iter()
        .find(|gauge| is_it(gauge))?
        .clone();
    let (mut facts, holds_spectra) = match gauge.model() {
        Ok(model) => (field::facts(&model), model.holds_spectra()),
        Err(problem) => {
            return Some(view! { <Notice tone=Tone::Bad text=problem.to_string() /> }.into_any());
        }
    };
    facts.push(("Fingerprint", gauge.fingerprint));
    if station.is_locked {
        let limits = gauge.label.specification;
        let limits = [("Pass from", limits.least), ("Pass up to", limits.most)].into_iter();
        facts.extend(
            limits.filter_map(|(name, limit)| {
                Some((name, format!("{} {}", limit?, gauge.label.unit)))
            }),
        );
    }
    let label = Binding::new(
        move || {
            let kit = station.kit.read();
            kit.gauges
                .iter()
                .find(|gauge| is_it(gauge))
                .map(|gauge| gauge.label.clone())
                .unwrap_or_default()
        },
        move |label| {
            station.change_kit(|kit| {
                _ = kit
                    .gauges
                    .iter_mut()
                    .find(|gauge| is_it(gauge))
                    .map(|gauge| gauge.label = label)
            });
        },
    );
    let name = format!("Remove {}", gauge.property);
    let actions = move || {
        let remove = move |_| station.change_kit(|kit| kit.gauges.retain(|gauge| !is_it(gauge)));
        (!station.is_locked)
            .then(|| view! { <IconButton glyph=Glyph::CLOSE label=name.clone() on:click=remove /> })
    };
    let fact = |(name, value)| view! { <dt>{name}</dt> <dd>{value}</dd> };
    let card = view! {
        <Card title=words::capitalised(&gauge.property) actions attr:aria-label=gauge.property.clone()>
            <div class="stack">
                <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl>
                {(holds_spectra && !station.is_locked).then(|| view! { <Notice tone=Tone::Warning text=field::HOLDS_SPECTRA /> })}
                {(!station.is_locked).then(|| view! { <LabelForm label /> })}
            </div>
        </Card>
    };
    Some(card.into_any())
}

#[component]
fn HandOver() -> impl IntoView {
    let (station, errands) = (Station::get(), Errands::get());
    let kit = Binding::new(
        move || station.kit.get(),
        move |new: Kit| station.change_kit(|kit| *kit = new),
    );
    let is_sound = move || {
        station
            .kit
            .read()
            .gauges
            .iter()
            .all(|gauge| gauge.label.specification.is_possible())
    };
    let export = move |_| errands.run("Exporting…", field::export(station.kit.get()));
    view! {
        <Card title="Hand it over" caption="One locked file with these models. It opens with a double-click, and needs no network.">
            <div class="stack">
                <div class="label-form">
                    <label class="whole">
                        "Name"
                        <TextInput value=bind!(kit, title) accepts=|_| true attr:r#type="text" attr:placeholder="Such as Wheat intake" />
                    </label>
                </div>
                <Checkbox label="Names such as lot7_1 and lot7_2 are scans of one sample" value=bind!(kit, numbered_repeats) />
                <button class="primary" disabled=move || !is_sound() on:click=export>
                    <Icon glyph=Glyph::DOWNLOAD />
                    "Export checker"
                </button>
            </div>
        </Card>
    }
}
