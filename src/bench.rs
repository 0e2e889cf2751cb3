//! What bench/page.ts calls: the page's own jobs and pool, without its views.

use overtone_core::Recipe;
use overtone_worker::jobs::{Calibrate, CrossValidate, Select};
use wasm_bindgen::prelude::*;
use web_sys::File;

use overtone_app::headless::{self as pool, Data, Upload};

#[wasm_bindgen(js_name = limitWorkers)]
pub fn limit_workers(limit: Option<usize>) {
    pool::limit_workers(limit);
}

#[wasm_bindgen(js_name = readData)]
pub async fn read_data(file: File) -> Result<Loaded, JsError> {
    let upload = Upload::new(file.name(), file.into());
    Ok(Loaded(Data::read(&[upload]).await?))
}

#[wasm_bindgen]
pub struct Loaded(Data);

#[wasm_bindgen]
impl Loaded {
    /// Gives the lowest RMSECV.
    #[wasm_bindgen(js_name = crossValidate)]
    pub async fn cross_validate(
        &self,
        property: &str,
        model: &str,
        cv: &str,
    ) -> Result<f64, JsError> {
        let recipe = Recipe {
            model: model.parse()?,
            cv: cv.parse()?,
            ..Recipe::of(property)
        };
        let data = self.0.id();
        let curve = pool::run(&CrossValidate { data, recipe }).await?;
        Ok(curve.into_iter().fold(f64::INFINITY, f64::min))
    }

    /// Makes a selection once, and gives the number of wavelengths in it.
    pub async fn select(&self, property: &str, selector: &str) -> Result<usize, JsError> {
        let recipe = Recipe {
            selectors: vec![selector.parse()?],
            ..Recipe::of(property)
        };
        let job = Select(Calibrate {
            data: self.0.id(),
            test: None,
            recipe,
        });
        Ok(pool::run(&job).await?.wavelengths.channels())
    }
}
