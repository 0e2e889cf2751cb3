//! A scene laid out at one size.

use std::sync::Arc;

use super::draw::{Legend, shorten, text_width};
use super::geometry::{Point, Rect};
use super::plot::Dimension;
use super::scale::{Extent, Scale};
use super::scene::Scene;
use super::theme::Theme;
use super::ticks::{Tick, multiplier, ticks};

/// The height of a strip's lane, in ems. `chart.css` makes room for as much.
pub const LANE: f64 = 2.4;

/// The ranges that the user zoomed to. Without a `y`, it follows the data in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub x: Extent,
    pub y: Option<Extent>,
}

pub struct Figure {
    pub scene: Arc<Scene>,
    pub theme: Theme,
    pub bounds: Rect,
    /// Where the data are drawn.
    pub area: Rect,
    /// The area, and the lanes of the strips under it.
    pub frame: Rect,
    pub x: Scale,
    pub y: Scale,
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
    pub legend: Legend,
}

impl Figure {
    pub fn new(scene: Arc<Scene>, zoom: Option<Zoom>, bounds: Rect, theme: Theme) -> Self {
        let (plot, em) = (&scene.plot, theme.em());
        let (x, y) = zoom.map_or((scene.x, scene.y), |zoom| {
            (zoom.x, zoom.y.unwrap_or_else(|| scene.y_within(zoom.x)))
        });
        let title_room = |title: &str| if title.is_empty() { 0.0 } else { 1.8 * em };

        let legend = Legend::new(&scene, &theme, bounds.width());
        let has_multiplier = !multiplier(&plot.y, y.low, y.high).is_empty();
        let head = if has_multiplier { 1.6 * em } else { 0.7 * em };
        let top = theme.snap(bounds.top + legend.height + head);
        let lanes = plot.strips.len() as f64 * LANE * em;
        let foot = 1.9 * em + title_room(&(multiplier(&plot.x, x.low, x.high) + &plot.x.title));
        let bottom = theme.snap((bounds.bottom - foot - lanes).max(top + em));
        let spacing = if plot.y.categories.is_empty() {
            2.6
        } else {
            1.5
        };
        let y_ticks = ticks(
            &plot.y,
            y.low,
            y.high,
            ((bottom - top) / (spacing * em)) as usize,
        );

        let labels = widest(&y_ticks, em).clamp(1.5 * em, (bounds.width() / 3.0).max(1.5 * em));
        let left = theme.snap(bounds.left + title_room(&plot.y.title) + labels + 0.7 * em);
        let right = theme.snap((bounds.right - 0.6 * em).max(left + em));
        let x_scale = Scale::new(x, plot.x.log, left, right);

        Self {
            area: Rect::between((left, top), (right, bottom)),
            frame: Rect::between((left, top), (right, theme.snap(bottom + lanes))),
            x: x_scale,
            y: Scale::new(y, plot.y.log, bottom, top),
            x_ticks: ticks_along(&plot.x, &x_scale, right - left, em),
            y_ticks,
            legend,
            bounds,
            theme,
            scene,
        }
    }

    pub fn pixel(&self, x: f64, y: f64) -> Point {
        (self.x.pixel(x), self.y.pixel(y))
    }

    /// Whether a marker at this point is drawn.
    pub fn shows(&self, point: Point) -> bool {
        self.area.grown(0.5).contains(point)
    }
}

/// The most ticks along the bottom whose labels keep clear of each other.
fn ticks_along(dimension: &Dimension, scale: &Scale, width: f64, em: f64) -> Vec<Tick> {
    let with = |most| ticks(dimension, scale.extent.low, scale.extent.high, most);
    let pitch = scale.pixel(1.0) - scale.pixel(0.0);
    if dimension.is_nominal && pitch > 2.5 * em {
        let fit = |tick: Tick| Tick {
            label: shorten(&tick.label, pitch - 0.2 * em, em),
            ..tick
        };
        return with(usize::MAX).into_iter().map(fit).collect();
    }
    let spacing = if dimension.integer {
        1.8 * em
    } else {
        (width / 9.0).clamp(2.6 * em, 5.0 * em)
    };
    let is_clear = |pair: &[Tick]| {
        scale.pixel(pair[1].value) - scale.pixel(pair[0].value) >= widest(pair, em) + 0.6 * em
    };
    let mut choices = (2..=(width / spacing).min(40.0) as usize).rev().map(with);
    let clear = choices.find(|ticks| ticks.windows(2).all(is_clear));
    clear.unwrap_or_else(|| with(1))
}

fn widest(ticks: &[Tick], em: f64) -> f64 {
    let widths = ticks.iter().map(|tick| text_width(&tick.label, em));
    widths.fold(0.0, f64::max)
}
