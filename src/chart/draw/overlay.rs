//! What follows the user: drawn on a layer of its own, so that the data are never redrawn for it.

use plotters::style::Color;

use super::pen::{Pen, Type};
use crate::chart::figure::Figure;
use crate::chart::geometry::Rect;
use crate::chart::series::Kind;
use crate::chart::spot::Spot;

impl Figure {
    /// Lights up every item of a sample, replicates too.
    pub fn draw_highlight(&self, id: &str, pen: &mut Pen) {
        /// One id on a crowd of rows would light up the whole chart, slowly.
        const MOST_REPLICATES: usize = 30;
        let mut label = None;
        for (index, series) in self.scene.plot.series.iter().enumerate() {
            let ids = series.ids().iter().take(series.items()).enumerate();
            for (item, _) in ids.filter(|(_, other)| *other == id).take(MOST_REPLICATES) {
                let at = self.emphasise(index, item, true, pen);
                label = label.or(at);
            }
        }
        if let Some((x, y)) = label {
            let offset = 1.7 * self.theme.em();
            let y = if y - offset > self.area.top {
                y - offset
            } else {
                y + offset
            };
            pen.tag(id, (x, y), self.area, Type::Strong, true);
        }
    }

    pub fn draw_spot(&self, spot: Spot, pen: &mut Pen) {
        let (theme, series) = (&self.theme, &self.scene.plot.series[spot.series]);
        if !series.is_lines() {
            self.emphasise(spot.series, spot.item, false, pen);
            return;
        }
        let x = theme.crisp(self.place(spot).0);
        let rule = [(x, self.frame.top), (x, self.frame.bottom)];
        pen.line(&rule, theme.muted.mix(0.6), theme.hairline());
        if matches!(series.kind, Kind::Bundle(_)) {
            self.emphasise(spot.series, spot.item, false, pen);
        }
        for spot in self.alongside(spot) {
            let (at, radius) = (self.place(spot), 4.0 * theme.scale);
            let (colour, _) = self.scene.look(spot.series, spot.item, theme);
            if self.shows(at) {
                pen.marker(at, 0, radius + 1.5, theme.surface, None);
                pen.marker(at, 0, radius, colour, None);
            }
        }
    }

    pub fn draw_selection(&self, selection: Rect, pen: &mut Pen) {
        pen.rect(selection, self.theme.accent.mix(0.12));
        pen.line(
            &selection.outline(),
            self.theme.accent,
            self.theme.hairline(),
        );
    }

    /// Returns a point of the item that is in view.
    fn emphasise(
        &self,
        index: usize,
        item: usize,
        is_lit: bool,
        pen: &mut Pen,
    ) -> Option<(f64, f64)> {
        let (theme, series) = (&self.theme, &self.scene.plot.series[index]);
        let (colour, shape) = self.scene.look(index, item, theme);
        if series.is_lines() {
            let pieces = self.trace(series, item);
            for piece in &pieces {
                pen.line(piece, theme.surface.mix(0.9), 4.5 * theme.scale);
                pen.line(
                    piece,
                    if is_lit { theme.ink } else { colour },
                    2.0 * theme.scale,
                );
            }
            let points = pieces.into_iter().flatten();
            return points.min_by(|a, b| a.1.total_cmp(&b.1));
        }
        let at = self.pixel(series.xs[item], series.ys[item]);
        match series.kind {
            Kind::Bars { .. } => pen.rect(self.bar(series, item), theme.ink.mix(0.25)),
            Kind::Cells => self.outline(self.cell(series.xs[item], series.ys[item]), pen),
            _ if self.shows(at) => {
                let radius = self.point_radius().max(3.0 * theme.scale) + 0.6;
                let ring = radius + 4.0 * theme.scale;
                let hollow = series.is_excluded(item).then_some(1.3 * theme.scale);
                let (ink, width) = if is_lit {
                    (theme.ink, 2.0)
                } else {
                    (colour, 1.2)
                };
                pen.marker(at, 0, ring + 1.5, theme.surface.mix(0.85), None);
                pen.marker(at, shape, radius, colour, hollow);
                pen.marker(at, 0, ring, ink, Some(width * theme.scale));
            }
            _ => {}
        }
        self.shows(at).then_some(at)
    }
}
