use std::cell::OnceCell;
use std::collections::HashMap;

use js_sys::{Array, ArrayBuffer, Float64Array, Map, Math, Uint8Array};
use overtone_core::{Axis, Dataset, Error, Result, Samples, Spectra};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

/// Names a blob that the page holds: a user's file, or a stored dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BlobId(pub u64);

impl BlobId {
    /// Random, so that workers, tabs and visits need not agree on a counter.
    pub fn fresh() -> Self {
        Self((Math::random() * 2f64.powi(53)) as u64)
    }

    /// The id as the key of a JavaScript map.
    pub fn key(self) -> JsValue {
        JsValue::from_f64(self.0 as f64)
    }

    pub fn from_key(key: &JsValue) -> Self {
        Self(key.unchecked_into_f64() as u64)
    }
}

/// All that the page learns of a dataset. Its spectra stay in the blob.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    pub id: BlobId,
    pub samples: Samples,
    pub axis: Axis,
}

/// A worker's view of the page's blobs. It reads each dataset once, when a job first needs it.
#[derive(Default)]
pub struct Store {
    blobs: HashMap<BlobId, (Blob, OnceCell<Dataset>)>,
    made: Map,
}

impl Store {
    /// Takes up the blobs that the page holds now, and forgets the rest.
    pub fn refresh(&mut self, blobs: &Map) {
        self.made.clear();
        self.blobs.retain(|id, _| blobs.has(&id.key()));
        blobs.for_each(&mut |blob, key| {
            self.blobs
                .entry(BlobId::from_key(&key))
                .or_insert_with(|| (blob.unchecked_into(), OnceCell::new()));
        });
    }

    /// The blobs that the current job has made.
    pub fn made(&self) -> &Map {
        &self.made
    }

    /// The contents of a user's file.
    pub fn bytes(&self, id: BlobId) -> Result<Vec<u8>> {
        Ok(Uint8Array::new(&read(&self.entry(id)?.0)?.into()).to_vec())
    }

    pub fn size(&self, id: BlobId) -> Result<u64> {
        Ok(self.entry(id)?.0.size() as u64)
    }

    pub fn dataset(&self, id: BlobId) -> Result<&Dataset> {
        let (blob, cell) = self.entry(id)?;
        if let Some(dataset) = cell.get() {
            return Ok(dataset);
        }
        let dataset = unpack(&read(blob)?)?;
        Ok(cell.get_or_init(|| dataset))
    }

    pub fn optional_dataset(&self, id: Option<BlobId>) -> Result<Option<&Dataset>> {
        id.map(|id| self.dataset(id)).transpose()
    }

    /// Makes a dataset a blob, which goes to the page with the job's output.
    pub fn keep(&self, dataset: Dataset) -> Result<Stored> {
        let (samples, spectra) = dataset.into_parts();
        let (axis, values) = spectra.into_parts();
        let id = BlobId::fresh();
        self.made
            .set(&id.key(), &pack(&samples, &axis, &values)?.into());
        Ok(Stored { id, samples, axis })
    }

    /// Makes a blob again from the bytes that a project file has kept of it.
    pub fn keep_bytes(&self, id: BlobId, bytes: &[u8]) -> Result<()> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
        self.made.set(&id.key(), &blob.map_err(unreadable)?.into());
        Ok(())
    }

    fn entry(&self, id: BlobId) -> Result<&(Blob, OnceCell<Dataset>)> {
        let gone = || Error::Data("These data are no longer loaded. Open them again.".into());
        self.blobs.get(&id).ok_or_else(gone)
    }
}

/// A dataset's blob holds the count of its values, the values, then its samples and axis as JSON.
/// The values stay raw, so that reading them takes no more of the worker's memory than they fill.
/// Saved projects hold these blobs as they are, so the layout is part of their format.
fn pack(samples: &Samples, axis: &Axis, values: &[f64]) -> Result<Blob> {
    let rest = serde_json::to_vec(&(samples, axis)).expect("samples and axes are plain data");
    let parts = Array::of3(
        &Float64Array::from([values.len() as f64].as_slice()),
        &Float64Array::from(values),
        &Uint8Array::from(rest.as_slice()),
    );
    Blob::new_with_buffer_source_sequence(&parts).map_err(unreadable)
}

fn unpack(buffer: &ArrayBuffer) -> Result<Dataset> {
    const WIDTH: u32 = size_of::<f64>() as u32;
    let numbers = |from, count| Float64Array::new_with_byte_offset_and_length(buffer, from, count);
    let count = numbers(0, 1).get_index(0) as u32;
    let rest = Uint8Array::new_with_byte_offset(buffer, (1 + count) * WIDTH).to_vec();
    let damaged = |_| Error::Data("These saved data are damaged. Open their file again.".into());
    let (samples, axis) = serde_json::from_slice(&rest).map_err(damaged)?;
    Dataset::new(samples, Spectra::new(axis, numbers(WIDTH, count).to_vec())?)
}

fn read(blob: &Blob) -> Result<ArrayBuffer> {
    let contents = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
    contents.map_err(unreadable)
}

fn unreadable(_: JsValue) -> Error {
    Error::Data(
        "The browser could not read the data. A file may have moved or changed, or be a folder, \
         or memory may be short. Open the files again."
            .into(),
    )
}
