//! The chart in the page.

mod canvas;
mod controls;
mod menu;
mod picture;
mod pointed;
mod surroundings;

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;

use self::controls::{Controls, Handlers};
use self::menu::ExportMenu;
use self::pointed::Pointed;
use super::figure::Figure;
use super::geometry::Rect;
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
    let stage = NodeRef::<html::Div>::new();
    let (data, overlay) = (NodeRef::new(), NodeRef::new());
    let (size, theme) = (surroundings::size_of(stage), surroundings::theme());
    let Highlight(lit) = use_context().unwrap_or_default();

    let scene = Memo::new_owning(move |_| (Arc::new(Scene::new(plot.get())), true));
    let zoom = controls::Zooming::new(scene);
    let figure = Memo::new_owning(move |_| {
        let bounds = Rect::between((0.0, 0.0), size.get());
        let figure = || Figure::new(scene.get(), zoom.get(), bounds, theme.get());
        ((bounds.width() > 0.0).then(|| Arc::new(figure())), true)
    });
    let handlers = Handlers {
        on_sample,
        on_x,
        on_cell,
        on_range,
    };
    let controls = Controls::new(figure, zoom, lit, handlers);

    let is_painting = canvas::paint_data(data, figure);
    canvas::paint_overlay(overlay, figure, controls, lit);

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
            <div class="chart-body">
                <div
                    class="chart-stage"
                    class:clickable=move || controls.is_clickable()
                    style=("--lanes", move || scene.read().plot.strips.len().to_string())
                    node_ref=stage
                    tabindex="0"
                    role="application"
                    aria-roledescription="chart"
                    aria-label=move || scene.read().summary()
                    aria-description=controls::KEYS
                    aria-busy=move || is_painting.get().to_string()
                    on:pointerdown=move |event| controls.press(&event)
                    on:pointermove=move |event| controls.slide(&event)
                    on:pointerup=move |event| controls.release(&event)
                    on:pointerleave=move |event| controls.leave(&event)
                    on:pointercancel=move |_| controls.rest()
                    on:blur=move |_| controls.rest()
                    on:dblclick=move |_| zoom.reset()
                    on:keydown=move |event| controls.key(&event)
                >
                    <canvas node_ref=data />
                    <canvas node_ref=overlay />
                </div>
                <Late>
                    <Pointed figure controls describe_x />
                    <Show when=move || zoom.get().is_some()>
                        <button
                            class="chart-reset"
                            on:click=move |_| {
                                zoom.reset();
                                stage.get().map(|stage| stage.focus());
                            }
                        >
                            "Reset zoom"
                        </button>
                    </Show>
                </Late>
            </div>
        </figure>
    }
}
