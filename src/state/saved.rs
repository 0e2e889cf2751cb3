//! Projects at rest: on the device, and in files. Both hold the same envelope and the same blobs.

use js_sys::{Array, Promise};
use overtone_core::Result;
use overtone_formats::stored::{PROJECT, SUMMARY};
use overtone_worker::BlobId;
use overtone_worker::jobs::{ListAttachments, ReadProject};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Project;
use crate::device::{self, Change};
use crate::widgets::{Upload, download_blob};
use crate::{field, pool};

/// How the names of project files end.
pub const EXTENSION: &str = ".overtone";

const SUMMARIES: &str = "summary/";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub name: String,
    pub detail: String,
    pub time: String,
    /// Milliseconds since 1970.
    moment: f64,
}

fn folder(key: &str) -> String {
    format!("work/{key}/")
}

/// The envelope, and the blobs that it names.
fn pack(project: &Project) -> (String, Vec<(BlobId, Blob)>) {
    pool::blobs_in(|| PROJECT.write(project))
}

/// Each project on the device by its key, the latest first.
pub async fn list() -> Result<Vec<(String, Summary)>> {
    let entry = |(key, record): (String, JsValue)| {
        let summary = device::open(SUMMARY, &record).unwrap_or_else(|error| Summary {
            name: "Unknown work".into(),
            detail: error.to_string(),
            time: String::new(),
            moment: 0.0,
        });
        (key[SUMMARIES.len()..].to_string(), summary)
    };
    let mut list = Vec::from_iter(device::records(SUMMARIES).await?.into_iter().map(entry));
    list.sort_by(|(_, a), (_, b)| b.moment.total_cmp(&a.moment));
    Ok(list)
}

/// Writes the choices, and only those blobs that aren't there yet.
pub async fn keep(key: &str, project: &Project) -> Result<()> {
    let (choices, blobs) = pack(project);
    let folder = folder(key);
    let mut spare = device::keys(&format!("{folder}blob/")).await?;
    let mut changes = Vec::new();
    for (id, blob) in blobs {
        let key = format!("{folder}blob/{}", id.0);
        match spare.iter().position(|kept| *kept == key) {
            Some(place) => drop(spare.swap_remove(place)),
            None => changes.push(Change::Put(key, blob.into())),
        }
    }
    let summary = Summary {
        name: project.name(),
        detail: project.describe(),
        time: field::now(),
        moment: js_sys::Date::now(),
    };
    changes.extend(spare.into_iter().map(Change::Delete));
    changes.push(Change::Put(format!("{folder}choices"), choices.into()));
    changes.push(Change::Put(
        format!("{SUMMARIES}{key}"),
        SUMMARY.write(&summary).into(),
    ));
    device::change(changes).await
}

pub async fn fetch(key: &str) -> Result<Option<Project>> {
    let mut records = device::records(&folder(key)).await?;
    // The choices sort after the blobs.
    let Some((_, choices)) = records.pop() else {
        return Ok(None);
    };
    let project = device::open(PROJECT, &choices)?;
    for (key, blob) in records {
        if let Some(id) = key.rsplit('/').next().and_then(|id| id.parse().ok()) {
            pool::supply(BlobId(id), blob.unchecked_into());
        }
    }
    Ok(Some(project))
}

pub async fn delete(key: &str) -> Result<()> {
    device::change([
        Change::Clear(folder(key)),
        Change::Delete(format!("{SUMMARIES}{key}")),
    ])
    .await
}

/// Takes a key for this tab until it closes. That fails if another tab has it, or if the browser
/// can't tell, as on a site without HTTPS.
pub async fn claim(key: &str) -> bool {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
        fn request(name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;
    }
    let (answer, answered) = futures::channel::oneshot::channel();
    let granted = Closure::once_into_js(move |lock: JsValue| {
        _ = answer.send(!lock.is_null());
        Promise::new(&mut |_, _| {})
    });
    let options = js_sys::JSON::parse(r#"{"ifAvailable": true}"#).expect("this is JSON");
    let Ok(asking) = request(&format!("overtone/{key}"), &options, &granted) else {
        return false;
    };
    let refused = wasm_bindgen_futures::JsFuture::from(asking);
    matches!(
        futures::future::select(answered, refused).await,
        futures::future::Either::Left((Ok(true), _))
    )
}

pub async fn download(project: Project) -> Result<()> {
    let (choices, blobs) = pack(&project);
    let (ids, blobs): (Vec<BlobId>, Vec<Blob>) = blobs.into_iter().unzip();
    let list = pool::run(&ListAttachments { blobs: ids }).await?;
    let lines = [choices, list].map(JsValue::from).into_iter();
    let parts: Array = lines.chain(blobs.into_iter().map(JsValue::from)).collect();
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let file = Blob::new_with_blob_sequence_and_options(&parts, &options);
    download_blob(
        &(project.stem() + EXTENSION),
        &file.expect("blobs make a blob"),
    );
    Ok(())
}

pub async fn read(upload: &Upload) -> Result<Project> {
    let choices = pool::run(&ReadProject {
        file: upload.to_file(),
    })
    .await?;
    let project = PROJECT.read(choices.as_bytes());
    Ok(project.map_err(|problem| problem.in_file(&upload.name))?)
}
