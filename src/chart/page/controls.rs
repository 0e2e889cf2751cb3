//! What the pointer and the keyboard do to a chart.

use std::sync::Arc;

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;

use super::canvas::Laid;
use crate::chart::figure::{Figure, Zoom};
use crate::chart::geometry::{Point, Rect};
use crate::chart::scale::Extent;
use crate::chart::scene::Scene;
use crate::chart::series::Kind;
use crate::chart::spot::{Spot, Step};

pub const KEYS: &str = "Arrow keys move through the data, and Enter clicks. \
    Shift with the arrows selects a range. Plus zooms in, and Escape resets.";

/// A press that moves fewer pixels than this is a click.
const SLOP: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Handlers {
    pub on_sample: Option<Callback<String>>,
    pub on_x: Option<Callback<f64>>,
    pub on_cell: Option<Callback<(usize, usize)>>,
    pub on_range: Option<Callback<(f64, f64)>>,
}

/// A zoom lasts while the data keep their range, so that one peak can be watched as a slider moves.
#[derive(Clone, Copy)]
pub struct Zooming {
    scene: Memo<Arc<Scene>>,
    /// With the ranges of the scene that it was made on.
    chosen: RwSignal<Option<(Zoom, Extent, Extent)>>,
}

impl Zooming {
    pub fn new(scene: Memo<Arc<Scene>>) -> Self {
        let chosen = RwSignal::new(None);
        Self { scene, chosen }
    }

    pub fn get(self) -> Option<Zoom> {
        let ((zoom, x, y), scene) = (self.chosen.get()?, self.scene.get());
        (x == scene.x && (zoom.y.is_none() || y == scene.y)).then_some(zoom)
    }

    pub fn reset(self) {
        self.chosen.maybe_update(|chosen| chosen.take().is_some());
    }

    fn to(self, figure: &Figure, selection: Rect) {
        let x = Extent::between(
            figure.x.value(selection.left),
            figure.x.value(selection.right),
        );
        let y = Extent::between(
            figure.y.value(selection.top),
            figure.y.value(selection.bottom),
        );
        let y = (selection.height() < figure.area.height()).then_some(y);
        if x.is_wide() && y.is_none_or(Extent::is_wide) {
            self.chosen
                .set(Some((Zoom { x, y }, figure.scene.x, figure.scene.y)));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cursor {
    Away,
    Pointer(Point),
    Keys(Spot),
}

#[derive(Clone, Copy, PartialEq)]
struct Drag {
    from: Point,
    to: Point,
    /// Otherwise it picks a range.
    zooms: bool,
}

#[derive(Clone, Copy)]
pub struct Controls {
    figure: Laid,
    zoom: Zooming,
    lit: RwSignal<Option<String>>,
    handlers: Handlers,
    cursor: RwSignal<Cursor>,
    drag: RwSignal<Option<Drag>>,
    spot: Memo<Option<Spot>>,
}

impl Controls {
    pub fn new(
        figure: Laid,
        zoom: Zooming,
        lit: RwSignal<Option<String>>,
        handlers: Handlers,
    ) -> Self {
        let cursor = RwSignal::new(Cursor::Away);
        let spot = Memo::new(move |_| match cursor.get() {
            Cursor::Away => None,
            Cursor::Pointer(at) => figure.get()?.spot_at(at),
            Cursor::Keys(spot) => figure.get()?.holds(spot).then_some(spot),
        });
        let drag = RwSignal::new(None);
        Self {
            figure,
            zoom,
            lit,
            handlers,
            cursor,
            drag,
            spot,
        }
    }

    pub fn spot(self) -> Option<Spot> {
        self.spot.get()
    }

    pub fn is_clickable(self) -> bool {
        let (Some(spot), Some(figure)) = (self.spot(), self.figure.get()) else {
            return false;
        };
        let Handlers { on_x, on_cell, .. } = self.handlers;
        figure.sample(spot).is_some() || on_x.is_some() || on_cell.is_some()
    }

    /// A box among points or cells. Over lines, or dragged level, it spans the whole height.
    pub fn selection(self) -> Option<Rect> {
        let (drag, figure) = (self.drag.get()?, self.figure.get()?);
        let (area, plot) = (figure.area, &figure.scene.plot);
        let dragged = area.part(drag.from, drag.to);
        let is_box = drag.zooms
            && dragged.height() > 2.0 * SLOP
            && plot.has(|series| matches!(series.kind, Kind::Points | Kind::Cells));
        let (top, bottom) = (area.top, area.bottom);
        let selection = if is_box {
            dragged
        } else {
            Rect {
                top,
                bottom,
                ..dragged
            }
        };
        let by_keys = matches!(self.cursor.get(), Cursor::Keys(_));
        (dragged.width() > if by_keys { 0.0 } else { SLOP }).then_some(selection)
    }

    /// Whether the pointer is dragging out a zoom, which a read-out would hide.
    pub fn is_framing(self) -> bool {
        let by_pointer = matches!(self.cursor.get(), Cursor::Pointer(_));
        by_pointer && self.selection().is_some() && self.drag.get().is_some_and(|drag| drag.zooms)
    }

    pub fn press(self, event: &PointerEvent) {
        if event.button() == 0 && event.is_primary() {
            _ = event_target::<web_sys::Element>(event).set_pointer_capture(event.pointer_id());
            let at = place(event);
            let zooms = self.handlers.on_range.is_none() || event.shift_key();
            self.drag.set(Some(Drag {
                from: at,
                to: at,
                zooms,
            }));
            self.cursor.set(Cursor::Pointer(at));
        }
    }

    pub fn slide(self, event: &PointerEvent) {
        self.cursor.set(Cursor::Pointer(place(event)));
        self.drag.maybe_update(|drag| {
            let before = *drag;
            let is_held = |_: &Drag| event.buttons() != 0;
            *drag = drag.filter(is_held).map(|drag| Drag {
                to: place(event),
                ..drag
            });
            *drag != before
        });
    }

    pub fn release(self, event: &PointerEvent) {
        let Some(drag) = self.drag.get() else { return };
        if !self.finish_drag() && (drag.from.1 - drag.to.1).abs() <= SLOP {
            self.click(place(event));
        }
    }

    /// A finger leaves as it lifts, and its read-out should stay.
    pub fn leave(self, event: &PointerEvent) {
        if event.pointer_type() != "touch" {
            self.rest();
        }
    }

    /// A chart loses its focus as it is removed, when its signals may be gone.
    pub fn rest(self) {
        self.cursor.try_set(Cursor::Away);
        self.drag.try_set(None);
    }

    pub fn key(self, event: &KeyboardEvent) {
        let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
        let Some(figure) = self.figure.get().filter(|_| !is_shortcut) else {
            return;
        };
        let here = self.spot().map(|spot| figure.place(spot));
        let go = |step| self.go(&figure, step, event.shift_key());
        match event.key().as_str() {
            "ArrowRight" => go(Step::Along(1)),
            "ArrowLeft" => go(Step::Along(-1)),
            "PageDown" => go(Step::Along(10)),
            "PageUp" => go(Step::Along(-10)),
            "End" => go(Step::Along(isize::MAX)),
            "Home" => go(Step::Along(isize::MIN)),
            "ArrowUp" => go(Step::Across(1)),
            "ArrowDown" => go(Step::Across(-1)),
            "Enter" | " " => {
                if let (false, Some(here)) = (self.finish_drag(), here) {
                    self.click(here);
                }
            }
            "+" | "=" => {
                let (area, x) = (figure.area, here.unwrap_or(figure.area.centre()).0);
                let (left, right) = (area.left.midpoint(x), area.right.midpoint(x));
                self.zoom.to(
                    &figure,
                    Rect {
                        left,
                        right,
                        ..area
                    },
                );
            }
            "Escape" | "-" => {
                self.drag.set(None);
                self.zoom.reset();
            }
            _ => return,
        }
        event.prevent_default();
    }

    fn go(self, figure: &Figure, step: Step, selects: bool) {
        let Some(next) = figure.step(self.spot(), step) else {
            return;
        };
        let to = figure.place(next);
        let here = self.spot().map_or(to, |spot| figure.place(spot));
        let from = self.drag.get().map_or(here, |drag| drag.from);
        let zooms = self.handlers.on_range.is_none();
        self.drag.set(selects.then_some(Drag { from, to, zooms }));
        self.cursor.set(Cursor::Keys(next));
    }

    /// Returns whether anything had been selected.
    fn finish_drag(self) -> bool {
        let (selection, drag) = (self.selection(), self.drag.get());
        self.drag.set(None);
        let (Some(selection), Some(drag), Some(figure)) = (selection, drag, self.figure.get())
        else {
            return false;
        };
        if drag.zooms {
            self.zoom.to(&figure, selection);
        } else if let Some(on_range) = self.handlers.on_range {
            let snapped = |pixel| figure.x_at(pixel).unwrap_or(figure.x.value(pixel));
            on_range.run((snapped(selection.left), snapped(selection.right)));
        }
        true
    }

    fn click(self, at: Point) {
        let Some(figure) = self.figure.get().filter(|figure| figure.reaches(at)) else {
            return;
        };
        let (spot, handlers) = (self.spot(), self.handlers);
        let sample = spot.and_then(|spot| figure.sample(spot)).cloned();
        if figure.scene.plot.has(|series| !series.ids().is_empty()) {
            self.lit.set(sample.clone());
        }
        let values = spot.map(|spot| figure.values(spot));
        if let (Some(on_sample), Some(id)) = (handlers.on_sample, sample) {
            on_sample.run(id);
        } else if let (Some(on_cell), Some((column, row))) = (handlers.on_cell, values) {
            on_cell.run((column as usize, row as usize));
        } else if let Some(on_x) = handlers.on_x
            && let Some(x) = values.map(|(x, _)| x).or_else(|| figure.x_at(at.0))
        {
            on_x.run(x);
        }
    }
}

/// The canvases take no events, so the offset is from the stage.
fn place(event: &PointerEvent) -> Point {
    (event.offset_x().into(), event.offset_y().into())
}
