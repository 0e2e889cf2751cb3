//! The chart in the page.

mod canvas;
mod controls;
mod menu;
mod picture;
mod pointed;
mod stage;
mod surroundings;

use std::sync::Arc;

use leptos::prelude::*;

use self::controls::{Handlers, Zooming};
use self::menu::ExportMenu;
use self::stage::Stage;
use super::plot::Plot;
use super::scene::Scene;
use crate::widgets::Late;

/// The id of the sample that is lit in every chart and table.
#[derive(Clone, Copy, Default)]
pub struct Highlight(pub RwSignal<Option<String>>);

#[component]
pub fn Chart(
    #[prop(into)] plot: Signal<Plot>,
    /// Gets the id of a clicked sample, which is lit whether or not this is given.
    #[prop(optional, into)]
    on_sample: Option<Callback<String>>,
    /// Gets the x of the data nearest to a click.
    #[prop(optional, into)]
    on_x: Option<Callback<f64>>,
    /// Gets the column and row of a clicked cell of a heat map.
    #[prop(optional, into)]
    on_cell: Option<Callback<(usize, usize)>>,
    /// Gets a dragged range of x, ascending. Zooming then takes Shift as well.
    #[prop(optional, into)]
    on_range: Option<Callback<(f64, f64)>>,
    /// Adds a line to the read-out, such as the chemical band at a wavelength.
    #[prop(optional, into)]
    describe_x: Option<Callback<f64, Option<String>>>,
    /// Controls that stand beside the title.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let scene = Memo::new_owning(move |_| (Arc::new(Scene::new(plot.get())), true));
    let zoom = Zooming::new(scene);
    let handlers = Handlers {
        on_sample,
        on_x,
        on_cell,
        on_range,
    };
    let title = Memo::new(move |_| scene.read().plot.title.clone());

    view! {
        <figure class="chart" aria-label=title>
            <figcaption>
                <div class="chart-heading">
                    <h2>{title}</h2>
                    <small>{move || scene.read().plot.caption.clone()}</small>
                </div>
                <div class="chart-tools">{children.map(|children| children())}</div>
                <ExportMenu scene zoom />
            </figcaption>
            <div class="chart-body" style=("--lanes", move || scene.read().plot.strips.len().to_string())>
                <Late><Stage scene zoom handlers describe_x /></Late>
            </div>
        </figure>
    }
}
