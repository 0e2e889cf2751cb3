//! Making a model, and using it.

use std::sync::Arc;

use overtone_core::calibrate::{self, Compared, Comparison, Run};
use overtone_core::{Calibration, Model, Predictions, Recipe, Result, Work};
use serde::{Deserialize, Serialize};

use crate::{BlobId, Job, Plan, QuickJob, Store};

#[derive(Clone, Serialize, Deserialize)]
pub struct Calibrate {
    pub data: BlobId,
    pub test: Option<BlobId>,
    pub recipe: Recipe,
}

impl Job for Calibrate {
    type Part = <overtone_core::Calibrate as Work>::Part;
    type Output = Calibration;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        let (data, test) = (
            store.dataset(self.data)?,
            store.optional_dataset(self.test)?,
        );
        overtone_core::Calibrate::new(data, test, &self.recipe)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub data: BlobId,
    pub test: Option<BlobId>,
    pub recipe: Recipe,
    pub runs: Vec<Run>,
}

impl Job for Compare {
    type Part = Result<Compared>;
    type Output = Comparison;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        let test = store.optional_dataset(self.test)?;
        calibrate::Compare::new(store.dataset(self.data)?, test, &self.recipe, &self.runs)
    }
}

#[derive(Serialize, Deserialize)]
pub struct CrossValidate {
    pub data: BlobId,
    pub recipe: Recipe,
}

impl Job for CrossValidate {
    type Part = <overtone_core::CrossValidate as Work>::Part;
    type Output = Vec<f64>;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        overtone_core::CrossValidate::new(store.dataset(self.data)?, &self.recipe)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Predict {
    pub model: Arc<Model>,
    /// Each file's name and its spectra.
    pub files: Vec<(String, BlobId)>,
}

impl QuickJob for Predict {
    type Output = Predictions;

    fn answer(&self, store: &Store) -> Result<Predictions> {
        let file = |(name, id): &(String, BlobId)| Ok((name.clone(), store.dataset(*id)?.clone()));
        let files = self.files.iter().map(file).collect::<Result<Vec<_>>>()?;
        self.model.predict_files(&files)
    }
}
