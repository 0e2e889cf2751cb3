//! Paints a chart's two layers: the data, and over them whatever follows the user.

use std::sync::Arc;

use leptos::html::Canvas;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::controls::Controls;
use crate::chart::draw::{Pass, Pen, UNITS};
use crate::chart::figure::Figure;
use crate::chart::geometry::Rect;
use crate::turns;

/// How long a chart may go on issuing shapes in one turn.
const MILLISECONDS: f64 = 5.0;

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
    Effect::new(move || {
        let parts = canvas.get().zip(figure.get());
        is_painting.set(parts.is_some());
        let Some((canvas, laid)) = parts else { return };
        let painter = Painter {
            canvas,
            passes: laid.passes(),
            figure: laid,
            latest: figure,
            is_painting,
        };
        turns::paint(|room| painter.begin(room));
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
    /// A chart that is out of sight lets everything else go first.
    fn begin(self, room: f64) -> f64 {
        let place = self.canvas.get_bounding_client_rect();
        let screen = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64());
        if place.bottom() > 0.0 && Some(place.top()) < screen {
            return self.paint_from(0, room);
        }
        turns::later(|| turns::paint(|room| self.paint_from(0, room)));
        0.0
    }

    /// Paints a turn's worth, and takes another unless the figure has been replaced.
    fn paint_from(self, first: usize, room: f64) -> f64 {
        let latest = self.latest.try_get_untracked().flatten();
        let is_latest = latest.is_some_and(|latest| Arc::ptr_eq(&latest, &self.figure));
        let backend = CanvasBackend::with_canvas_object(self.canvas.clone());
        let Some(mut backend) = backend.filter(|_| is_latest) else {
            return 0.0;
        };
        let end = js_sys::Date::now() + MILLISECONDS;
        if first == 0 {
            prepare(&self.canvas, self.figure.bounds, self.figure.theme.density);
        }
        let mut pen = Pen::on_canvas(&mut backend, &self.figure.theme);
        let mut next = first;
        for pass in &self.passes[first..] {
            self.figure.draw(pass, &mut pen);
            next += 1;
            if pen.effort >= room || js_sys::Date::now() >= end {
                break;
            }
        }
        let effort = pen.effort;
        match next < self.passes.len() {
            true => turns::paint(move |room| self.paint_from(next, room)),
            false => self.is_painting.set(false),
        }
        effort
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
