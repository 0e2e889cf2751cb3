//! The loaded data: the spectra, their reference values and their principal components.

mod charts;
mod lab;

use leptos::prelude::*;
use overtone_core::Recipe;
use overtone_worker::jobs::{Pca, Thin};

use self::lab::Lab;
use super::colouring::Colouring;
use super::home::Credit;
use super::import::HowRead;
use super::learn::simulator_href;
use super::recipe::{Excluded, LitSample, onward};
use super::with_data;
use crate::pool::Computed;
use crate::state::{Data, Origin, Workbench};
use crate::widgets::{
    Answered, Card, Chip, Figure, Figures, Grid, Late, OpenData, Section, Sheet, Table, View, bind,
    words,
};

const TITLE: &str = "Data";
const LEAD: &str = "Look the spectra over, and exclude the samples that don’t belong.";

#[component]
pub fn DataView() -> impl IntoView {
    with_data(TITLE, LEAD, explore)
}

fn explore(data: Data) -> impl IntoView {
    let workbench = Workbench::get();
    let colouring = Colouring::by_property();
    let excluded = bind!(workbench.recipe, excluded);
    let id = data.id();
    let thinned = Computed::new(move || Some(Thin { data: id }));
    let has_components = data.rows() > 1;
    let pca = Computed::new(move || {
        let recipe = Recipe {
            excluded: excluded.get(),
            ..Recipe::default()
        };
        has_components.then_some(Pca { data: id, recipe })
    });
    let has_references = data.samples.properties().next().is_some();
    let actions = move || has_references.then(onward);
    let data = StoredValue::new(data);
    let data = move || data.get_value();

    view! {
        <View title=TITLE lead=LEAD controls=move || controls(data(), colouring) actions>
            <Figures of=move || overview(&data()) />
            <Answered of=thinned children=move |thinned| charts::spectra(data(), thinned, colouring) />
            {(!has_references).then(|| view! { <Lab data=data() /> })}
            <Answered of=pca let:pca>
                <Grid>{charts::components(data(), pca, colouring)}</Grid>
            </Answered>
            <Grid>
                {charts::distribution(data(), colouring)}
                <Late>
                    <Card title="Samples" caption="Untick a sample to exclude it">
                        <Table label="Samples" sheet=samples(data()) class:short=true />
                    </Card>
                </Late>
            </Grid>
            {has_references.then(|| view! { <Late><Lab data=data() /></Late> })}
            <LitSample data=data() />
        </View>
    }
}

fn controls(data: Data, colouring: Colouring) -> impl IntoView {
    let workbench = Workbench::get();
    let colouring = colouring.control(&data);
    let simulation = match &data.origin {
        Origin::Simulated(spec, _) => Some(
            view! { <a class="button" href=simulator_href(Some(spec))>"Change the simulation"</a> },
        ),
        _ => None,
    };
    view! {
        <Section title="Source">
            <Chip name=data.name.clone() detail=data.describe() />
            {data.source().map(|source| view! { <Credit source /> })}
            <HowRead data=data.clone() />
            {simulation}
            <OpenData label="Open other spectra" on_data=move |data| workbench.load(data) />
        </Section>
        <Section title="Display">{colouring}</Section>
        <Excluded advice="Click a sample in a chart to exclude it, and again to bring it back. Your file is never changed." />
    }
}

fn overview(data: &Data) -> Vec<Figure> {
    let mut ids = Vec::from_iter(&data.samples.ids);
    ids.sort_unstable();
    ids.dedup();
    let samples = match ids.len() {
        count if count == data.rows() => "Each with its own id".into(),
        count => format!("Of {}, with replicates", words::count(count, "sample")),
    };
    let (rows, channels) = (data.rows().to_string(), data.axis.channels().to_string());
    let range = words::range(&data.axis);
    let properties = Vec::from_iter(data.samples.properties());
    let names = match properties.len() {
        0 => "No reference values yet".into(),
        1..=4 => properties.join(", "),
        _ => properties[..3].join(", ") + " and more",
    };
    vec![
        Figure::new("Spectra", rows, samples),
        Figure::new("Wavelengths", channels, range),
        Figure::new("Properties", properties.len().to_string(), names),
    ]
}

fn samples(data: Data) -> Sheet {
    let workbench = Workbench::get();
    let (ids, columns) = (data.samples.ids.clone(), data.samples.columns.clone());
    let sheet = Sheet::of_samples(&ids).views("Included", ids, move |row| {
        let id = data.samples.ids[row].clone();
        let (label, own) = (format!("Include {id}"), id.clone());
        view! {
            <input
                type="checkbox"
                aria-label=label
                prop:checked=move || !workbench.is_excluded(&own)
                on:change=move |_| workbench.toggle_sample(id.clone())
            />
        }
    });
    columns.iter().fold(sheet, Sheet::column)
}
