//! Draws a figure, in passes, so that a large one can be spread over several frames.

mod axes;
mod guides;
mod legend;
mod marks;
mod overlay;
mod pen;

pub use legend::Legend;
pub use pen::{Pen, Type, UNITS, shorten, text_width};

use super::figure::Figure;
use super::series::Kind;

/// In a larger crowd, a point that falls on the same pixel as another is left out.
const MOST_STACKED: usize = 2000;

pub enum Pass {
    Background,
    /// Some of the drawn items of a series.
    Items(usize, Vec<usize>),
    Foreground,
}

impl Figure {
    pub fn passes(&self) -> Vec<Pass> {
        let mut passes = vec![Pass::Background];
        for (index, series) in self.scene.plot.series.iter().enumerate() {
            let size = if series.is_lines() { 2 } else { 100 };
            let pass = |items: &[usize]| Pass::Items(index, items.to_vec());
            passes.extend(self.items(index).chunks(size).map(pass));
        }
        passes.push(Pass::Foreground);
        passes
    }

    /// Those of a series' drawn items that make a difference at this size.
    pub fn items(&self, index: usize) -> Vec<usize> {
        let (series, mut items) = (
            &self.scene.plot.series[index],
            self.scene.drawn[index].clone(),
        );
        if matches!(series.kind, Kind::Points) && items.len() > MOST_STACKED {
            let [width, height] = [self.area.right, self.area.bottom].map(|end| end as usize + 2);
            let mut is_taken = vec![false; width * height];
            // The last to be drawn is the one that shows.
            items.reverse();
            items.retain(|&item| {
                let (x, y) = self.pixel(series.xs[item], series.ys[item]);
                self.shows((x, y))
                    && !std::mem::replace(&mut is_taken[y as usize * width + x as usize], true)
            });
            items.reverse();
        }
        items
    }

    pub fn draw(&self, pass: &Pass, pen: &mut Pen) {
        match pass {
            Pass::Background => {
                self.draw_axes(pen);
                self.legend.draw(self, pen);
                self.draw_strips(pen);
                self.draw_guides(pen);
            }
            Pass::Items(series, items) => {
                for &item in items {
                    self.draw_item(*series, item, pen);
                }
            }
            Pass::Foreground => self.draw_annotations(pen),
        }
    }
}
