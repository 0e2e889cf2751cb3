//! The data: lines, bands, points, bars and cells.

use std::ops::Range;

use plotters::style::{Color, RGBAColor};

use super::pen::Pen;
use crate::chart::figure::Figure;
use crate::chart::geometry::{Point, Rect, is_finite, thin};
use crate::chart::series::{Kind, Series, Tint};

impl Figure {
    pub(super) fn draw_item(&self, index: usize, item: usize, pen: &mut Pen) {
        let (theme, series) = (&self.theme, &self.scene.plot.series[index]);
        let (colour, shape) = self.scene.look(index, item, theme);
        match series.kind {
            Kind::Points => self.draw_point(series, item, colour, shape, pen),
            Kind::Bars { .. } => {
                let is_alone = self.scene.plot.series.len() == 1;
                pen.rect(
                    self.bar(series, item),
                    colour.mix(if is_alone { 0.88 } else { 0.65 }),
                );
                self.draw_error_bar(series, item, theme.ink, pen);
            }
            Kind::Cells => {
                let is_hole = !matches!(&series.tint, Some(Tint::Values(_, values))
                    if values.get(item).is_some_and(|value| value.is_finite()));
                let colour = if is_hole { theme.line.mix(0.5) } else { colour };
                pen.rect(self.cell(series.xs[item], series.ys[item]), colour);
            }
            _ => {
                if item == 0 {
                    self.draw_band(series, colour.mix(0.16), pen);
                }
                self.draw_line(series, item, colour, pen);
                self.draw_dots(series, item, colour, shape, pen);
            }
        }
    }

    fn draw_line(&self, series: &Series, item: usize, colour: RGBAColor, pen: &mut Pen) {
        let (scale, finest) = (self.theme.scale, 1.0 / self.theme.density);
        let (width, opacity) = match series.items() {
            _ if series.is_excluded(item) => (scale, 0.7),
            _ if matches!(series.kind, Kind::Path) => (1.2 * scale, 1.0),
            // A jagged line needs a finer pen than a trend of a few points.
            1 if series.xs.len() > 150 => (1.4 * scale, 1.0),
            1 => (1.9 * scale, 1.0),
            2..=30 => (1.2 * scale, 0.9),
            31..=150 => (scale * finest.max(0.7), 0.85),
            _ => (scale * finest.max(0.5), 1.0 - 0.45 * finest.min(1.0)),
        };
        // Dashes would be lost in a crowd of excluded lines, and slow to draw.
        let is_set_apart =
            series.is_excluded(item) && series.excluded.iter().filter(|&&flag| flag).count() <= 20;
        for piece in self.trace(series, item) {
            if series.dashed || is_set_apart {
                pen.dashed(&piece, colour.mix(opacity), width);
            } else if series.is_excluded(item) {
                pen.line(&piece, colour.mix(0.3), scale * finest.max(0.5));
            } else {
                pen.line(&piece, colour.mix(opacity), width);
            }
        }
    }

    /// The pieces of a line that are in view, thinned to the pixels.
    pub fn trace(&self, series: &Series, item: usize) -> Vec<Vec<Point>> {
        let (xs, ys) = (&series.xs, series.ys_of(item));
        let mut pieces = Vec::new();
        for run in runs(series, xs.len()) {
            let points: Vec<Point> = run.map(|i| self.pixel(xs[i], ys[i])).collect();
            for unbroken in points.split(|point| !is_finite(point)) {
                if !unbroken.is_empty() {
                    pieces.extend(self.area.clip(thin(unbroken)));
                }
            }
        }
        pieces
    }

    fn draw_dots(
        &self,
        series: &Series,
        item: usize,
        colour: RGBAColor,
        shape: usize,
        pen: &mut Pen,
    ) {
        if !series.dotted {
            return;
        }
        let points = series.xs.iter().zip(series.ys_of(item));
        let points = points.map(|(&x, &y)| self.pixel(x, y));
        let points: Vec<Point> = points.filter(|&at| self.shows(at)).collect();
        let radius = (self.area.width() / points.len() as f64 / 3.2).min(3.1 * self.theme.scale);
        for &at in points.iter().filter(|_| radius >= 1.5) {
            pen.marker(at, shape, radius + 1.0, self.theme.surface, None);
            pen.marker(at, shape, radius, colour, None);
        }
    }

    fn draw_band(&self, series: &Series, colour: RGBAColor, pen: &mut Pen) {
        let ends = |i: usize| {
            let (low, high) = series.spread[i];
            [low, high].map(|y| self.pixel(series.xs[i], y))
        };
        // An edge that leaves the area runs along its border instead.
        let column = Rect {
            top: -1e9,
            bottom: 1e9,
            ..self.area
        };
        for run in runs(series, series.spread.len()) {
            let pairs: Vec<[Point; 2]> = run.map(ends).collect();
            for unbroken in pairs.split(|pair| !pair.iter().all(is_finite)) {
                let edge = |side: usize| {
                    let line = Vec::from_iter(unbroken.iter().map(|pair| pair[side]));
                    column.clip(thin(&line)).concat()
                };
                let outline = edge(0).into_iter().chain(edge(1).into_iter().rev());
                pen.polygon(
                    &Vec::from_iter(outline.map(|at| self.area.clamp(at))),
                    colour,
                );
            }
        }
    }

    fn draw_point(
        &self,
        series: &Series,
        item: usize,
        colour: RGBAColor,
        shape: usize,
        pen: &mut Pen,
    ) {
        let at = self.pixel(series.xs[item], series.ys[item]);
        if !self.shows(at) {
            return;
        }
        let (theme, radius) = (&self.theme, self.point_radius());
        self.draw_error_bar(series, item, colour.mix(0.6), pen);
        if series.is_excluded(item) {
            pen.marker(at, shape, radius.max(2.5), colour, Some(1.1 * theme.scale));
        } else if radius > 2.6 * theme.scale {
            // A rim of surface keeps overlapping points apart.
            pen.marker(at, shape, radius + 0.7, theme.surface.mix(0.75), None);
            pen.marker(at, shape, radius, colour.mix(0.88), None);
        } else {
            pen.marker(
                at,
                shape,
                radius,
                colour.mix(0.25 + 0.2 * radius / theme.scale),
                None,
            );
        }
    }

    /// Smaller as the points grow more crowded.
    pub(super) fn point_radius(&self) -> f64 {
        let all = self.scene.plot.series.iter();
        let points = all.filter(|series| matches!(series.kind, Kind::Points));
        let count: usize = points.map(Series::items).sum();
        let share = self.x.extent.share_of(self.scene.x) * self.y.extent.share_of(self.scene.y);
        let room = self.area.width() * self.area.height() / (count as f64 * share);
        (0.66 * room.sqrt().sqrt()).clamp(1.3, 3.8) * self.theme.scale
    }

    fn draw_error_bar(&self, series: &Series, item: usize, colour: RGBAColor, pen: &mut Pen) {
        let Some(&(low, high)) = series.spread.get(item) else {
            return;
        };
        let (theme, x) = (&self.theme, self.theme.crisp(self.x.pixel(series.xs[item])));
        let [low, high] = [low, high].map(|y| theme.crisp(self.y.pixel(y)));
        let cap = |y: f64| vec![(x - 2.5 * theme.scale, y), (x + 2.5 * theme.scale, y)];
        for line in [vec![(x, low), (x, high)], cap(low), cap(high)] {
            if line.iter().all(is_finite) {
                for piece in self.area.clip(line) {
                    pen.line(&piece, colour, theme.hairline());
                }
            }
        }
    }

    pub(super) fn bar(&self, series: &Series, item: usize) -> Rect {
        let (x, half) = (series.xs[item], series.half_width());
        let (left, top) = self.pixel(x - half, series.ys[item]);
        let (right, base) = self.pixel(x + half, 0.0);
        if !is_finite(&(right, top)) {
            return Rect::default();
        }
        // Wide bars stand a pixel apart, and the narrowest still shows.
        let right = if right - left > 4.0 {
            right - 1.0
        } else {
            right.max(left + 1.0)
        };
        self.area.part((left, top), (right, base))
    }

    pub fn cell(&self, x: f64, y: f64) -> Rect {
        self.area
            .part(self.pixel(x - 0.5, y - 0.5), self.pixel(x + 0.5, y + 0.5))
    }
}

/// The runs of indices between the gaps, below `end`.
fn runs(series: &Series, end: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(series.gaps.iter().copied());
    let ends = series.gaps.iter().copied().chain([end]);
    starts
        .zip(ends)
        .map(move |(start, stop)| start..stop.min(end))
}
