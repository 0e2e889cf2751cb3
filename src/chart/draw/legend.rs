//! The legend and the colour bar, which flow in rows above the data.

use plotters::style::RGBAColor;
use plotters::style::text_anchor::HPos;

use super::pen::{Pen, Type, shorten, text_width};
use crate::chart::figure::Figure;
use crate::chart::geometry::{Point, Rect};
use crate::chart::scene::Scene;
use crate::chart::series::{Colour, Kind, Series, Tint};
use crate::chart::theme::Theme;
use crate::chart::ticks::distinct;

const MOST_LABELS: usize = 8;
// Lengths in ems.
const ROW: f64 = 1.6;
const GAP: f64 = 1.2;
const BAR: f64 = 7.0;

pub struct Legend {
    /// Each with its left end, from the legend's top left.
    entries: Vec<(Point, Swatch, String)>,
    pub height: f64,
}

enum Swatch {
    None,
    Line(RGBAColor),
    Dashes(RGBAColor),
    /// A marker on a line.
    Dotted(RGBAColor, usize),
    Marker(RGBAColor, usize),
    Hollow,
    /// The colour bar, after its name and lowest value. The entry's text is its highest.
    Bar(String, String),
}

impl Swatch {
    fn of(series: &Series, colour: RGBAColor, shape: usize) -> Self {
        match series.kind {
            Kind::Points => Self::Marker(colour, shape),
            Kind::Bars { .. } | Kind::Cells => Self::Marker(colour, 2),
            _ if series.dotted => Self::Dotted(colour, shape),
            _ if series.dashed => Self::Dashes(colour),
            _ => Self::Line(colour),
        }
    }

    /// With the space that follows it.
    fn width(&self, em: f64) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Marker(..) | Self::Hollow => 1.2 * em,
            Self::Bar(name, low) => text_width(name, em) + text_width(low, em) + (BAR + 1.8) * em,
            _ => 2.2 * em,
        }
    }
}

impl Legend {
    pub fn new(scene: &Scene, theme: &Theme, width: f64) -> Self {
        let em = theme.em();
        let (mut x, mut y) = (0.0, ROW * em / 2.0);
        let mut placed = Vec::new();
        for (swatch, text) in entries(scene, theme, width) {
            let text = shorten(&text, (width - swatch.width(em)).min(24.0 * em), em);
            let length = swatch.width(em) + text_width(&text, em);
            if x > 0.0 && x + length > width {
                (x, y) = (0.0, y + ROW * em);
            }
            placed.push(((x, y), swatch, text));
            x += length + GAP * em;
        }
        Self {
            height: if placed.is_empty() { 0.0 } else { y + 0.8 * em },
            entries: placed,
        }
    }

    pub fn draw(&self, figure: &Figure, pen: &mut Pen) {
        let (theme, em) = (&figure.theme, figure.theme.em());
        let end = |((x, _), swatch, text): &(Point, Swatch, String)| {
            x + swatch.width(em) + text_width(text, em)
        };
        // In line with the data, where there is room for that.
        let width = self.entries.iter().map(end).fold(0.0, f64::max);
        let left = figure.area.left.min(figure.bounds.right - width);
        for ((x, y), swatch, text) in &self.entries {
            let (x, y) = (left + x, figure.bounds.top + y);
            let line = [(x + 1.0, y), (x + 1.75 * em, y)];
            let (centre, radius, width) = ((x + 0.4 * em, y), 0.32 * em, 2.0 * theme.scale);
            let mut kind = Type::Label;
            match swatch {
                Swatch::None => kind = Type::Tick,
                &Swatch::Line(colour) => pen.line(&line, colour, width),
                &Swatch::Dashes(colour) => pen.dashed(&line, colour, 0.8 * width),
                &Swatch::Dotted(colour, shape) => {
                    pen.line(&line, colour, width);
                    pen.marker((x + 0.9 * em, y), shape, 0.9 * radius, colour, None);
                }
                &Swatch::Marker(colour, shape) => pen.marker(centre, shape, radius, colour, None),
                Swatch::Hollow => pen.marker(centre, 0, radius, theme.muted, Some(theme.scale)),
                Swatch::Bar(name, low) => {
                    let start = x + swatch.width(em) - (BAR + 0.45) * em;
                    pen.text(name, (x, y), HPos::Left, Type::Label);
                    pen.text(low, (start - 0.45 * em, y), HPos::Right, Type::Tick);
                    let bar =
                        Rect::between((start, y - 0.33 * em), (start + BAR * em, y + 0.33 * em));
                    colour_bar(pen, bar, theme);
                    kind = Type::Tick;
                }
            }
            pen.text(text, (x + swatch.width(em), y), HPos::Left, kind);
        }
    }
}

fn colour_bar(pen: &mut Pen, bar: Rect, theme: &Theme) {
    // Each slice runs to the end, under the next, so that no seam shows in an SVG.
    for slice in 0..40 {
        let left = bar.left + bar.width() * f64::from(slice) / 40.0;
        pen.rect(Rect { left, ..bar }, theme.ramp(f64::from(slice) / 39.0));
    }
}

fn entries(scene: &Scene, theme: &Theme, width: f64) -> Vec<(Swatch, String)> {
    let (all, em) = (&scene.plot.series, theme.em());
    let mut entries: Vec<(Swatch, String)> = Vec::new();
    for (series, &(colour, shape)) in all.iter().zip(&scene.looks) {
        let is_new = entries.iter().all(|entry| entry.1 != series.name);
        if all.len() > 1 && !series.name.is_empty() && !series.xs.is_empty() && is_new {
            let colour = series.tint.as_ref().map_or(colour, |_| Colour::Muted);
            let swatch = Swatch::of(series, theme.colour(colour), shape);
            entries.push((swatch, series.name.clone()));
        }
    }
    match all
        .iter()
        .find_map(|series| Some((series, series.tint.as_ref()?)))
    {
        Some((_, Tint::Values(name, _))) if !scene.tints.is_empty() => {
            let (low, high) = distinct(scene.tints.low, scene.tints.high);
            let room = width - (BAR + 2.0) * em - text_width(&low, em) - text_width(&high, em);
            entries.push((Swatch::Bar(shorten(name, room, em), low), high));
        }
        Some((series, Tint::Labels(name, _))) => {
            entries.extend((!name.is_empty()).then(|| (Swatch::None, name.clone())));
            for (turn, label) in scene.labels.iter().take(MOST_LABELS).enumerate() {
                let shape = if scene.labels_have_shapes() { turn } else { 0 };
                let colour = theme.colour(Colour::Series(turn));
                entries.push((Swatch::of(series, colour, shape), label.clone()));
            }
            if let more @ 1.. = scene.labels.len().saturating_sub(MOST_LABELS) {
                entries.push((
                    Swatch::None,
                    format!("and {more} more, in the same colours"),
                ));
            }
        }
        _ => {}
    }
    if let Some(series) = all.iter().find(|series| series.excluded.contains(&true)) {
        let swatch = match series.is_lines() {
            true => Swatch::Dashes(theme.muted),
            false => Swatch::Hollow,
        };
        entries.push((swatch, "Excluded".into()));
    }
    let drawn: usize = scene.drawn.iter().map(Vec::len).sum();
    let items: usize = all.iter().map(Series::items).sum();
    if drawn < items {
        entries.push((Swatch::None, format!("{drawn} of {items} lines drawn")));
    }
    entries
}
