//! Reference lines and the chosen point.

use plotters::style::Color;

use super::pen::{Pen, Type, text_width};
use crate::chart::figure::Figure;
use crate::chart::geometry::{Point, Rect, is_finite};
use crate::chart::plot::Guide;
use crate::chart::series::Kind;

impl Figure {
    /// What lies beneath the data.
    pub(super) fn draw_guides(&self, pen: &mut Pen) {
        let theme = &self.theme;
        for &(guide, _) in &self.scene.plot.guides {
            if let Guide::Diagonal | Guide::Horizontal(0.0) | Guide::Vertical(0.0) = guide
                && let Some(line) = self.guide_line(guide)
            {
                pen.line(&line, theme.muted.mix(0.75), theme.hairline());
            }
        }
    }

    /// What lies over the data: limits, labels and the chosen point.
    pub(super) fn draw_annotations(&self, pen: &mut Pen) {
        let Self { theme, area, .. } = self;
        let em = theme.em();
        // A limit is labelled at the end that is further from a limit that crosses it.
        let guides = || {
            self.scene
                .plot
                .guides
                .iter()
                .filter(|guide| !guide.1.is_empty())
        };
        let is_crossed_right = guides().any(
            |guide| matches!(guide.0, Guide::Vertical(x) if self.x.pixel(x) > area.centre().0),
        );
        let is_crossed_high = guides().any(
            |guide| matches!(guide.0, Guide::Horizontal(y) if self.y.pixel(y) < area.centre().1),
        );
        for &(guide, ref label) in &self.scene.plot.guides {
            let half = text_width(label, em) / 2.0 + 0.5 * em;
            let centre = match (guide, self.guide_line(guide)) {
                (Guide::Diagonal, Some([_, (x, y)])) => (x - half - 1.6 * em, y + 0.6 * em),
                (Guide::Horizontal(at), Some(line @ [left, right])) => {
                    let (x, y) = if is_crossed_right { left } else { right };
                    self.draw_limit(at, line, pen);
                    let above = y - 0.8 * em;
                    (
                        x,
                        if above < area.top + em / 2.0 {
                            y + 0.9 * em
                        } else {
                            above
                        },
                    )
                }
                (Guide::Vertical(at), Some(line @ [(x, bottom), (_, top)])) => {
                    let y = if is_crossed_high {
                        bottom - 0.9 * em
                    } else {
                        top
                    };
                    self.draw_limit(at, line, pen);
                    (self.beside(x, half), y)
                }
                (Guide::Chosen(x, y), _) if self.shows(self.pixel(x, y)) => {
                    self.draw_chosen(x, y, half, pen)
                }
                _ => continue,
            };
            let kind = if matches!(guide, Guide::Chosen(..)) {
                Type::Strong
            } else {
                Type::Tick
            };
            // A patch behind a label could hide an outlier.
            let has_points = (self.scene.plot).has(|series| matches!(series.kind, Kind::Points));
            pen.tag(label, centre, *area, kind, !has_points);
        }
    }

    /// A line at zero is an axis, and has been drawn beneath the data.
    fn draw_limit(&self, at: f64, line: [Point; 2], pen: &mut Pen) {
        if at != 0.0 {
            pen.dashed(&line, self.theme.muted, self.theme.hairline());
        }
    }

    /// Returns the place for its label, which reaches `half` to each side.
    fn draw_chosen(&self, x: f64, y: f64, half: f64, pen: &mut Pen) -> Point {
        let Self { theme, area, .. } = self;
        let (at, em) = (self.pixel(x, y), theme.em());
        if self.scene.plot.has_cells() {
            let cell = self.cell(x, y);
            self.outline(cell, pen);
            let has_room = cell.top - 1.7 * em > area.top;
            return (
                at.0,
                if has_room {
                    cell.top - em
                } else {
                    cell.bottom + em
                },
            );
        }
        let (x, radius) = (theme.crisp(at.0), 7.0 * theme.scale);
        for (end, from) in [(area.top, at.1 - radius), (area.bottom, at.1 + radius)] {
            pen.dashed(
                &[area.clamp((x, from)), (x, end)],
                theme.muted,
                theme.hairline(),
            );
        }
        pen.marker(at, 0, radius, theme.ink, Some(1.6 * theme.scale));
        // At the end of the rule that is further from the data.
        let is_high = at.1 < area.top + area.height() / 4.0;
        (
            self.beside(x, half),
            if is_high { area.bottom - em } else { area.top },
        )
    }

    /// The middle of a label to the right of a rule, or else to its left.
    fn beside(&self, x: f64, half: f64) -> f64 {
        if x + 2.0 * half > self.area.right {
            x - half
        } else {
            x + half
        }
    }

    /// In two tones, so that it shows on any colour.
    pub(super) fn outline(&self, rect: Rect, pen: &mut Pen) {
        pen.line(&rect.outline(), self.theme.surface, 4.5 * self.theme.scale);
        pen.line(&rect.outline(), self.theme.ink, 2.0 * self.theme.scale);
    }

    /// The part of a reference line that is in view, from the left or the bottom.
    fn guide_line(&self, guide: Guide) -> Option<[Point; 2]> {
        let Self { theme, area, .. } = self;
        let line = match guide {
            Guide::Horizontal(y) if self.y.extent.contains(y) => {
                [area.left, area.right].map(|x| (x, theme.crisp(self.y.pixel(y))))
            }
            Guide::Vertical(x) if self.x.extent.contains(x) => {
                [area.bottom, area.top].map(|y| (theme.crisp(self.x.pixel(x)), y))
            }
            Guide::Diagonal => {
                let low = self.x.extent.low.max(self.y.extent.low);
                let high = self.x.extent.high.min(self.y.extent.high);
                (low < high).then(|| [low, high].map(|at| self.pixel(at, at)))?
            }
            _ => return None,
        };
        line.iter().all(is_finite).then_some(line)
    }
}
