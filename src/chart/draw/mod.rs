//! Draws a figure, in passes, so that a large one can be spread over several frames.

mod axes;
mod guides;
mod legend;
mod marks;
mod overlay;
mod pen;

use std::ops::Range;

pub use legend::Legend;
pub use pen::{Pen, Type, UNITS, shorten, text_width};

use super::figure::Figure;

pub enum Pass {
    Background,
    /// Some of the drawn items of a series.
    Items(usize, Range<usize>),
    Foreground,
}

impl Figure {
    pub fn passes(&self) -> Vec<Pass> {
        let mut passes = vec![Pass::Background];
        for (series, drawn) in self.scene.drawn.iter().enumerate() {
            let is_lines = self.scene.plot.series[series].is_lines();
            let (count, size) = (drawn.len(), if is_lines { 2 } else { 100 });
            let pass = |start: usize| Pass::Items(series, start..count.min(start + size));
            passes.extend((0..count).step_by(size).map(pass));
        }
        passes.push(Pass::Foreground);
        passes
    }

    pub fn draw(&self, pass: &Pass, pen: &mut Pen) {
        match pass {
            Pass::Background => {
                self.draw_axes(pen);
                self.legend.draw(self, pen);
                self.draw_strips(pen);
                self.draw_guides(pen);
            }
            Pass::Items(series, range) => {
                for &item in &self.scene.drawn[*series][range.clone()] {
                    self.draw_item(*series, item, pen);
                }
            }
            Pass::Foreground => self.draw_annotations(pen),
        }
    }
}
