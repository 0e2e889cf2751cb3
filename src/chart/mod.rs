//! The one chart. A view describes a [`Plot`], and [`Chart`] draws it.

mod component;
mod plot;
mod series;
mod ticks;

pub use component::{Chart, Highlight};
pub use plot::{Dimension, Plot};
pub use series::{Colour, Series};
