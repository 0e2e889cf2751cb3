//! Looking at the data before there is a model.

mod components;
mod preview;
mod suggest;

pub use components::{Components, Pca, pca};
pub use preview::{Preview, preview, thinned};
pub use suggest::suggest;

use crate::{Dataset, Recipe};

/// The rows that the recipe does not exclude.
fn included(data: &Dataset, recipe: &Recipe) -> Vec<usize> {
    (0..data.rows())
        .filter(|&row| !recipe.excluded.contains(&data.ids()[row]))
        .collect()
}
