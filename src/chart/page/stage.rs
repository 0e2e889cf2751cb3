//! Where a chart is painted, and takes the pointer and the keyboard.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;

use super::controls::{self, Controls, Handlers, Zooming};
use super::pointed::Pointed;
use super::{Highlight, canvas, surroundings};
use crate::chart::figure::Figure;
use crate::chart::geometry::Rect;
use crate::chart::scene::Scene;
use crate::widgets::Late;

#[component]
pub fn Stage(
    scene: Memo<Arc<Scene>>,
    zoom: Zooming,
    handlers: Handlers,
    describe_x: Option<Callback<f64, Option<String>>>,
) -> impl IntoView {
    let stage = NodeRef::<html::Div>::new();
    let (data, overlay) = (NodeRef::new(), NodeRef::new());
    let (size, theme) = (surroundings::size_of(stage), surroundings::theme());
    let Highlight(lit) = use_context().unwrap_or_default();

    let figure = Memo::new_owning(move |_| {
        let bounds = Rect::between((0.0, 0.0), size.get());
        let figure = || Figure::new(scene.get(), zoom.get(), bounds, theme.get());
        ((bounds.width() > 0.0).then(|| Arc::new(figure())), true)
    });
    let controls = Controls::new(figure, zoom, lit, handlers);

    let is_painting = canvas::paint_data(data, figure);
    canvas::paint_overlay(overlay, figure, controls, lit);

    view! {
        <div
            class="chart-stage"
            class:clickable=move || controls.is_clickable()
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
    }
}
