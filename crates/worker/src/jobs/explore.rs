//! Looking at data before there is a model.

use overtone_core::{Dataset, Recipe, Result, explore};
use serde::{Deserialize, Serialize};

use crate::{BlobId, QuickJob, Store};

/// As many spectra as a chart can show.
#[derive(Serialize, Deserialize)]
pub struct Thin {
    pub data: BlobId,
}

impl QuickJob for Thin {
    type Output = Dataset;

    fn answer(&self, store: &Store) -> Result<Dataset> {
        Ok(explore::thinned(store.dataset(self.data)?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Pca {
    pub data: BlobId,
    pub recipe: Recipe,
}

impl QuickJob for Pca {
    type Output = explore::Pca;

    fn answer(&self, store: &Store) -> Result<explore::Pca> {
        explore::pca(store.dataset(self.data)?, &self.recipe)
    }
}

/// The ids of the samples most worth sending to the lab.
#[derive(Serialize, Deserialize)]
pub struct Suggest {
    pub data: BlobId,
    pub recipe: Recipe,
    pub count: usize,
}

impl QuickJob for Suggest {
    type Output = Vec<String>;

    fn answer(&self, store: &Store) -> Result<Vec<String>> {
        explore::suggest(store.dataset(self.data)?, &self.recipe, self.count)
    }
}

/// Some spectra before and after the recipe's steps.
#[derive(Serialize, Deserialize)]
pub struct Preview {
    pub data: BlobId,
    pub recipe: Recipe,
}

impl QuickJob for Preview {
    type Output = explore::Preview;

    fn answer(&self, store: &Store) -> Result<explore::Preview> {
        explore::preview(store.dataset(self.data)?, &self.recipe)
    }
}
