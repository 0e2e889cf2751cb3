use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::{Column, Values};
use overtone_worker::jobs::{Pca, Thin};

use crate::chart::{Chart, Dimension, Plot, Series};
use crate::state::{Data, Workbench};
use crate::views::colouring::Colouring;
use crate::views::components::ScoresAndLoadings;
use crate::widgets::{Card, Shown, bind, optional_chart, words};

pub fn spectra(data: Data, thinned: Shown<Thin>, colouring: Colouring) -> impl IntoView {
    let workbench = Workbench::get();
    let excluded = bind!(workbench.recipe, excluded);
    let plot = move || {
        let (shown, excluded) = (thinned.get(), excluded.get());
        let caption = match shown.rows() {
            count if count < data.rows() => format!("An even spread: {count} of {}", data.rows()),
            _ => "As loaded".into(),
        };
        let lines = Series::spectra(shown.spectra().clone())
            .samples(shown.ids())
            .colour_by(colouring.column(shown.samples()))
            .excluded(shown.ids().iter().map(|id| excluded.contains(id)));
        Plot::new("Spectra")
            .caption(caption)
            .x(&data.axis)
            .y("Signal")
            .with(lines)
    };
    view! {
        <Card>
            <Chart plot on_sample=move |id| workbench.toggle_sample(id) />
        </Card>
    }
}

pub fn components(data: Data, pca: Shown<Pca>, colouring: Colouring) -> impl IntoView {
    let workbench = Workbench::get();
    let components = Signal::derive(move || Arc::new(pca.read().components.clone()));
    let points = move |xs: &[f64], ys: &[f64]| {
        let pca = pca.get();
        let samples = data.samples.select(&pca.rows);
        let excluded = samples
            .ids
            .iter()
            .map(|id| pca.job.recipe.excluded.contains(id));
        let points = Series::points(xs, ys)
            .samples(&samples.ids)
            .excluded(excluded);
        vec![points.colour_by(colouring.column(&samples))]
    };
    view! { <ScoresAndLoadings noun="PC" components points on_sample=move |id| workbench.toggle_sample(id) /> }
}

/// How the column that colours the charts is spread over the samples that are not excluded.
pub fn distribution(data: Data, colouring: Colouring) -> impl IntoView {
    let excluded = bind!(Workbench::get().recipe, excluded);
    let plot = Signal::derive(move || {
        let (column, excluded) = (colouring.column(&data.samples)?, excluded.get());
        let rows = (0..data.rows()).filter(|&row| !excluded.contains(&data.samples.ids[row]));
        Some(histogram(column, rows))
    });
    optional_chart(plot)
}

fn histogram(column: &Column, rows: impl Iterator<Item = usize>) -> Plot {
    let plot = Plot::new(format!("Distribution of {}", column.name))
        .y(Dimension::new("Spectra").integer());
    match &column.values {
        Values::Numbers(numbers) => {
            let values = Vec::from_iter(rows.filter_map(|row| numbers[row]));
            plot.caption(words::count(values.len(), "reference value"))
                .x(column.name.as_str())
                .with(Series::histogram(values))
        }
        Values::Labels(labels) => {
            let mut counts = BTreeMap::new();
            rows.for_each(|row| *counts.entry(labels[row].as_str()).or_insert(0.0) += 1.0);
            let places = (0..counts.len()).map(|place| place as f64);
            plot.caption(words::count(counts.len(), "label"))
                .x(Dimension::new(&column.name).categories(counts.keys().copied()))
                .with(Series::bars(places, counts.values()))
        }
    }
}
