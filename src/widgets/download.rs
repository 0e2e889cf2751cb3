use std::time::Duration;

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use overtone_formats::export::Csv;
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// Offers bytes to the user as a file.
pub fn download(name: &str, mime: &str, bytes: &[u8]) {
    let options = BlobPropertyBag::new();
    options.set_type(mime);
    let parts = Array::of1(&Uint8Array::from(bytes));
    let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options);
    download_blob(name, &blob.expect("bytes make a blob"));
}

/// Offers a table as a CSV file that a spreadsheet opens safely.
pub fn download_csv(name: &str, write: impl FnOnce(&mut Csv)) {
    let mut csv = Csv::for_spreadsheets();
    write(&mut csv);
    download(name, "text/csv", csv.finish().as_bytes());
}

pub fn download_blob(name: &str, blob: &Blob) {
    let url = Url::create_object_url_with_blob(blob).expect("a blob has an address");
    let link = document().create_element("a").expect("“a” is an element");
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The browser reads the blob some time after the click.
    set_timeout(
        move || drop(Url::revoke_object_url(&url)),
        Duration::from_secs(60),
    );
}
