//! The one chart. A view describes a [`Plot`], and [`Chart`] draws it.
//!
//! A plot becomes a *scene* (its looks and ranges), then a *figure* (a scene at one size), which
//! draws itself on a canvas or as SVG. Only `page` knows the browser.

mod draw;
mod export;
mod figure;
mod geometry;
mod page;
mod plot;
mod scale;
mod scene;
mod series;
mod spot;
mod table;

#[cfg(test)]
mod tests;
mod theme;
mod ticks;
mod words;

pub use export::{summary, svg};
pub use page::{Chart, Highlight};
pub use plot::{Dimension, Plot};
pub use series::{Colour, Series};
