//! Paints a chart's two layers: the data, and over them whatever follows the user.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use leptos::html::Canvas;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::controls::Controls;
use crate::chart::draw::{Pass, Pen, UNITS};
use crate::chart::figure::Figure;
use crate::chart::geometry::Rect;

// What all the charts together may take of one frame: the time to issue their shapes, and the
// browser's effort to fill them in afterwards, which no clock here can see.
const MILLISECONDS: f64 = 16.0;
pub const EFFORT: f64 = 40_000.0;

/// The share of this frame's allowance that has been used.
fn spent() -> f64 {
    SPENT.get().unwrap_or(0.0)
}

fn spend(share: f64) {
    if SPENT.replace(Some(spent() + share)).is_none() {
        request_animation_frame(|| SPENT.set(None));
    }
}

thread_local!(static SPENT: Cell<Option<f64>> = const { Cell::new(None) });

pub type Laid = Memo<Option<Arc<Figure>>>;

/// Clears a canvas, and gives it a device pixel for each of the screen's.
pub fn prepare(
    canvas: &HtmlCanvasElement,
    bounds: Rect,
    density: f64,
) -> Option<CanvasRenderingContext2d> {
    let pixels = |length: f64| (length * density).round() as u32;
    let (width, height) = (pixels(bounds.width()), pixels(bounds.height()));
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let scale = density / UNITS;
    context
        .set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0)
        .ok()?;
    context.clear_rect(
        0.0,
        0.0,
        f64::from(width) / scale,
        f64::from(height) / scale,
    );
    context.set_line_join("round");
    Some(context)
}

/// Repaints whenever the figure changes. The signal is true until the painting is whole.
pub fn paint_data(canvas: NodeRef<Canvas>, figure: Laid) -> Signal<bool> {
    let is_painting = RwSignal::new(false);
    Effect::new(move |was_painted: Option<bool>| {
        let (Some(canvas), Some(laid)) = (canvas.get(), figure.get()) else {
            is_painting.set(false);
            return false;
        };
        let painter = Painter {
            canvas,
            passes: laid.passes(),
            figure: laid,
            latest: figure,
            is_painting,
        };
        if was_painted == Some(true) {
            painter.paint_from(0);
        } else {
            // This frame has had a whole view to lay out, and the next has new canvases to show.
            is_painting.set(true);
            set_timeout(move || painter.paint_from(0), Duration::ZERO);
        }
        true
    });
    is_painting.into()
}

struct Painter {
    canvas: HtmlCanvasElement,
    figure: Arc<Figure>,
    passes: Vec<Pass>,
    latest: Laid,
    is_painting: RwSignal<bool>,
}

impl Painter {
    /// Paints a frame's worth, and goes on in the next frame unless the figure has been replaced.
    fn paint_from(self, first: usize) {
        let latest = self.latest.try_get_untracked().flatten();
        let is_latest = latest.is_some_and(|latest| Arc::ptr_eq(&latest, &self.figure));
        let backend = CanvasBackend::with_canvas_object(self.canvas.clone());
        let Some(mut backend) = backend.filter(|_| is_latest) else {
            return;
        };
        let start = js_sys::Date::now();
        let mut pen = Pen::on_canvas(&mut backend, &self.figure.theme);
        let passes = &self.passes;
        let mut next = first;
        let mut share = 0.0;
        while next < passes.len() && spent() + share < 1.0 {
            // Until its turn comes, a chart keeps its old picture.
            if next == 0 {
                prepare(&self.canvas, self.figure.bounds, self.figure.theme.density);
            }
            self.figure.draw(&passes[next], &mut pen);
            next += 1;
            share = (pen.effort / EFFORT).max((js_sys::Date::now() - start) / MILLISECONDS);
        }
        spend(share);
        self.is_painting.set(next < passes.len());
        if next < passes.len() {
            request_animation_frame(move || self.paint_from(next));
        }
    }
}

pub fn paint_overlay(
    canvas: NodeRef<Canvas>,
    figure: Laid,
    controls: Controls,
    lit: RwSignal<Option<String>>,
) {
    Effect::new(move |was_used: Option<Option<()>>| {
        let (canvas, figure) = (canvas.get()?, figure.get()?);
        let (lit, spot, selection) = (lit.get(), controls.spot(), controls.selection());
        let is_used = lit.is_some() || spot.is_some() || selection.is_some();
        // An overlay that is not in use takes no memory.
        if !is_used {
            was_used.flatten().inspect(|()| canvas.set_width(0));
            return None;
        }
        prepare(&canvas, figure.bounds, figure.theme.density)?;
        let mut backend = CanvasBackend::with_canvas_object(canvas)?;
        let mut pen = Pen::on_canvas(&mut backend, &figure.theme);
        if let Some(spot) = spot {
            figure.draw_spot(spot, &mut pen);
        }
        if let Some(id) = lit {
            figure.draw_highlight(&id, &mut pen);
        }
        if let Some(selection) = selection {
            figure.draw_selection(selection, &mut pen);
        }
        Some(())
    });
}
