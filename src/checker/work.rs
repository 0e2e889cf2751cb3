//! A check, done in a worker so that a large file can't freeze the page.

use js_sys::{Array, Uint8Array};
use overtone_core::{Error, Result};
use overtone_formats::field::{Checked, Order, check};
use overtone_formats::{Problem, Source, limits};
use overtone_worker::protocol::{decode, encode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync, Worker};

use crate::widgets::Upload;

#[wasm_bindgen]
extern "C" {
    /// In `start.js`: a worker that replies to a message with [`answer`].
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker() -> Result<Worker, JsValue>;
}

/// Ends its worker when it is dropped, which is how a check is cancelled.
struct Hired(Worker);

impl Drop for Hired {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

/// Checks `files`, which the order need not list.
pub async fn run(mut order: Order, files: &[&Upload]) -> Result<Checked> {
    let blobs = Vec::from_iter(files.iter().map(|file| file.contents()));
    limits::check_unpacked(blobs.iter().map(Blob::size).sum::<f64>() as u64)?;
    order.request.files = files
        .iter()
        .map(|file| Source::new(&file.name, []))
        .collect();
    let ask = async {
        let worker = Hired(start_worker()?);
        let reply = js_sys::Promise::new(&mut |resolve, reject| {
            worker.0.set_onmessage(Some(&resolve));
            worker.0.set_onerror(Some(&reject));
        });
        worker
            .0
            .post_message(&Array::of2(&encode(&order), &Array::from_iter(blobs)))?;
        JsFuture::from(reply).await
    };
    let reply: web_sys::MessageEvent = ask.await.map_err(|_| stopped())?.unchecked_into();
    Ok(decode::<Result<Checked, Problem>>(&reply.data())?)
}

/// The worker's side of a check.
pub fn answer(order: JsValue, blobs: Vec<Blob>) -> JsValue {
    let mut order: Order = decode(&order);
    let read = |(file, blob): (&mut Source, Blob)| {
        let contents = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&blob));
        let unreadable = "The browser could not read it. Choose it again.";
        let contents = contents.map_err(|_| Problem::new(unreadable).in_file(&file.name))?;
        file.bytes = Uint8Array::new(&contents).to_vec();
        Ok(())
    };
    let read = order.request.files.iter_mut().zip(blobs).try_for_each(read);
    encode(&read.and_then(|()| check(&order)))
}

/// A file's bytes, on the page.
pub async fn bytes(file: &Upload) -> Result<Vec<u8>> {
    let blob = file.contents();
    limits::check_file(blob.size() as u64).map_err(|problem| problem.in_file(&file.name))?;
    let unreadable = |_| Error::Data(format!("{} could not be read. Choose it again.", file.name));
    let buffer = JsFuture::from(blob.array_buffer())
        .await
        .map_err(unreadable)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn stopped() -> Error {
    Error::Data("The check stopped, perhaps for lack of memory. Try fewer files at a time.".into())
}
