//! The checker's page is one file already. An export is that file, with models in it.

use base64::prelude::{BASE64_STANDARD, Engine};
use js_sys::{Promise, Uint8Array};
use overtone_core::{Error, Result};
use overtone_formats::field::Kit;
use overtone_formats::stored::CHECKER;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::pool;
use crate::widgets::download;

pub const CHECKER_PAGE: &str = "checker.html";

/// Marks both ends of the lines that tie the page to its site.
const SITE: &str = "<!-- site -->";

pub async fn export(kit: Kit) -> Result<()> {
    let page = pool::fetch(CHECKER_PAGE).await?;
    let made = async {
        let page = JsFuture::from(page.text()).await.ok()?.as_string()?;
        let (before, rest) = page.split_once(SITE)?;
        let (_, after) = rest.split_once(SITE)?;
        let models = BASE64_STANDARD.encode(gzip(&CHECKER.write(&kit)).await.ok()?);
        Some(format!(
            "{before}<meta http-equiv=\"Content-Security-Policy\" content=\"connect-src 'none'\" />\n\
             <script id=\"models\" type=\"text/plain\">{models}</script>{after}"
        ))
    };
    let failure = || Error::Data("The checker could not be made. Reload, then try again.".into());
    let file = made.await.ok_or_else(failure)?;
    download(
        &format!("{} checker.html", kit.name()),
        "text/html",
        file.as_bytes(),
    );
    Ok(())
}

async fn gzip(text: &str) -> Result<Vec<u8>, JsValue> {
    let plain = Response::new(&text.into()).body();
    let packed = Response::new(&plain.pipe_through(&CompressionStream::new("gzip")?));
    Ok(Uint8Array::new(&JsFuture::from(packed.array_buffer()).await?).to_vec())
}

// web-sys has `CompressionStream` only among its unstable bindings.
#[wasm_bindgen]
extern "C" {
    type CompressionStream;
    #[wasm_bindgen(constructor, catch)]
    fn new(format: &str) -> Result<CompressionStream, JsValue>;

    type ReadableStream;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(this: &ReadableStream, through: &CompressionStream) -> JsValue;

    type Response;
    #[wasm_bindgen(constructor)]
    fn new(body: &JsValue) -> Response;
    #[wasm_bindgen(method, getter)]
    fn body(this: &Response) -> ReadableStream;
    #[wasm_bindgen(method, js_name = arrayBuffer)]
    fn array_buffer(this: &Response) -> Promise;
}
