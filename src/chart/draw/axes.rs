//! The grid, the ticks, the titles and the strips.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::pen::{Pen, Type, shorten, text_width};
use crate::chart::figure::{Figure, LANE};
use crate::chart::geometry::Rect;
use crate::chart::series::{Colour, Kind};
use crate::chart::ticks::multiplier;

impl Figure {
    pub(super) fn draw_axes(&self, pen: &mut Pen) {
        let Self {
            theme,
            area,
            frame,
            bounds,
            ..
        } = self;
        let (plot, em, hairline) = (&self.scene.plot, theme.em(), theme.hairline());
        let (grid, axis) = (theme.line.mix(0.7), theme.muted.mix(0.6));
        let base = theme.crisp(frame.bottom + hairline / 2.0);
        let has_bars = plot.has(|series| matches!(series.kind, Kind::Bars { .. }));

        let x_title = shorten(&plot.x.title, area.width(), 1.05 * em);
        let y_title = shorten(&plot.y.title, bounds.height(), 1.05 * em);
        let reach = text_width(&y_title, 1.05 * em) / 2.0;
        let middle = area
            .centre()
            .1
            .max(bounds.top + reach)
            .min(bounds.bottom - reach);
        pen.text(
            &x_title,
            (area.centre().0, base + 2.9 * em),
            HPos::Center,
            Type::Title,
        );
        pen.text(
            &y_title,
            (bounds.left + 0.7 * em, middle),
            HPos::Center,
            Type::Upright,
        );
        pen.line(&[(area.left, base), (area.right, base)], axis, hairline);
        if self.scene.is_empty && plot.strips.is_empty() {
            return pen.text("Nothing to show", area.centre(), HPos::Center, Type::Tick);
        }

        let (x, y) = (self.x.extent, self.y.extent);
        let (x_end, y_end) = (
            (area.right, base + 2.9 * em),
            (area.left, area.top - 0.9 * em),
        );
        pen.text(
            &multiplier(&plot.x, x.low, x.high),
            x_end,
            HPos::Right,
            Type::Tick,
        );
        pen.text(
            &multiplier(&plot.y, y.low, y.high),
            y_end,
            HPos::Left,
            Type::Tick,
        );
        for tick in &self.y_ticks {
            let y = theme.crisp(self.y.pixel(tick.value));
            if !plot.has_cells() && base - y > 2.0 {
                pen.line(&[(area.left, y), (area.right, y)], grid, hairline);
            }
            let label = shorten(&tick.label, bounds.width() / 3.0, em);
            pen.text(&label, (area.left - 0.6 * em, y), HPos::Right, Type::Tick);
        }
        for tick in &self.x_ticks {
            let x = theme.crisp(self.x.pixel(tick.value));
            if !plot.has_cells() && !has_bars && !plot.x.integer {
                pen.line(&[(x, area.top), (x, area.bottom)], grid, hairline);
            }
            pen.line(&[(x, base), (x, base + 0.35 * em)], axis, hairline);
            let label = &tick.label;
            let x = x.min(bounds.right - text_width(label, em) / 2.0);
            pen.text(label, (x, base + 1.2 * em), HPos::Center, Type::Tick);
        }
    }

    pub(super) fn draw_strips(&self, pen: &mut Pen) {
        let Self { theme, area, .. } = self;
        let em = theme.em();
        for (turn, strip) in self.scene.plot.strips.iter().enumerate() {
            let top = area.bottom + turn as f64 * LANE * em;
            let name = shorten(&strip.name, area.width(), em);
            pen.text(&name, (area.left, top + 0.8 * em), HPos::Left, Type::Label);
            let track = Rect::between((area.left, top + 1.4 * em), (area.right, top + 2.25 * em));
            pen.rect(track, theme.line.mix(0.55));
            for &(from, to) in &strip.ranges {
                let (from, to) = (
                    self.x.pixel(from) - theme.scale,
                    self.x.pixel(to) + theme.scale,
                );
                let filled = track.part((from, track.top), (to, track.bottom));
                pen.rect(filled, theme.colour(Colour::Series(turn)));
            }
        }
    }
}
