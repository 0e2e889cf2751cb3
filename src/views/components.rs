//! Scores and loadings, of a PCA or of a model.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::explore::Components;

use crate::chart::{Chart, Colour, Dimension, Plot, Series};
use crate::widgets::{Binding, Card, Select};

/// Two cards that show the same pair of components.
#[component]
pub fn ScoresAndLoadings(
    /// What one of them is called, before its number.
    noun: &'static str,
    components: Signal<Arc<Components>>,
    /// Makes the series of the samples' scores across and up.
    points: impl Fn(&[f64], &[f64]) -> Vec<Series> + Send + Sync + 'static,
    #[prop(optional, into)] on_sample: Option<Callback<String>>,
) -> impl IntoView {
    let count = Memo::new(move |_| components.read().scores.len());
    let chosen = [0, 1].map(RwSignal::new);
    let pair = Memo::new(move |_| chosen.map(|index| index.get().min(count.get().max(1) - 1)));
    let name = move |index: usize| format!("{noun} {}", index + 1);

    let scores = move || {
        let (components, [across, up]) = (components.get(), pair.get());
        let title = |index: usize| {
            format!(
                "{} ({:.1} %)",
                name(index),
                100.0 * components.explained[index]
            )
        };
        let plot = Plot::new("Scores");
        let Some(xs) = components.scores.get(across) else {
            return plot;
        };
        let plot = plot.x(title(across));
        if across == up {
            let order = Vec::from_iter((1..=xs.len()).map(|place| place as f64));
            return (plot.caption("One component, sample by sample"))
                .y(Dimension::new("Sample").integer())
                .with_all(points(xs, &order));
        }
        let ellipse = Series::ellipse(components.ellipse[across], components.ellipse[up]);
        plot.caption("With the 95 % Hotelling ellipse")
            .y(title(up))
            .with(ellipse.colour(Colour::Muted).dashed())
            .with_all(points(xs, &components.scores[up]))
    };
    let loadings = move || {
        let (components, mut pair) = (components.get(), pair.get().to_vec());
        pair.dedup();
        let line = |index: usize| {
            let loading = components.loadings.get(index)?;
            Some(Series::spectrum(&components.axis, loading).name(name(index)))
        };
        Plot::new("Loadings")
            .caption("What each component is made of")
            .x(&components.axis)
            .y("Loading")
            .horizontal(0.0, "")
            .with_all(pair.into_iter().filter_map(line))
    };

    let choice = move |label, side: usize| {
        let option = |index: usize| (index.to_string(), (index + 1).to_string());
        let options = Signal::derive(move || (0..count.get()).map(option).collect::<Vec<_>>());
        let value = Binding::new(
            move || pair.get()[side].to_string(),
            move |index: String| chosen[side].set(index.parse().unwrap_or_default()),
        );
        view! { <Select label options value /> }
    };
    view! {
        <Card>
            <Chart plot=scores on_sample=move |id| _ = on_sample.map(|act| act.run(id))>
                {choice("Across", 0)}
                {choice("Up", 1)}
            </Chart>
        </Card>
        <Card>
            <Chart plot=loadings />
        </Card>
    }
}
