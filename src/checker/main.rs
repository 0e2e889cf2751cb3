//! What the checker's `start.js` calls. Exports made in the library would be in the page too.

use overtone_app::checker;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

fn main() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn show(models: Option<String>) {
    checker::show(models);
}

#[wasm_bindgen]
pub fn answer(order: JsValue, blobs: Vec<Blob>) -> JsValue {
    checker::answer(order, blobs)
}
