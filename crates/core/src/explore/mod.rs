//! Looking at the data before there is a model.

mod components;
mod preview;
mod suggest;

pub use components::{Components, Pca, pca};
pub use preview::{Preview, preview, thinned};
pub use suggest::suggest;
