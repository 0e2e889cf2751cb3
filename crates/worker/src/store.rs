use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use bytemuck::{cast_slice, cast_slice_mut};
use js_sys::{Array, Float64Array, Map, Math, Uint8Array};
use overtone_core::{Axis, Dataset, Error, Result, Samples, Spectra};
use overtone_formats::packed::{Packed, Run};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

use crate::stream::Stream;

/// Read at once, a blob is in memory twice. A larger dataset than this is streamed, which takes waiting.
const MOST_BYTES_AT_ONCE: f64 = 10e6;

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
    awaited: Cell<Option<BlobId>>,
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

    /// Takes over the blobs that other workers have made for the current job.
    pub fn receive(&self, made: &Map) {
        made.for_each(&mut |blob, key| _ = self.made.set(&key, &blob));
    }

    /// The contents of a user's file.
    pub fn bytes(&self, id: BlobId) -> Result<Vec<u8>> {
        Ok(read(&self.entry(id)?.0)?.to_vec())
    }

    /// At most its first `length` bytes.
    pub fn opening(&self, id: BlobId, length: usize) -> Result<Vec<u8>> {
        let opening = self.entry(id)?.0.slice_with_f64_and_f64(0.0, length as f64);
        Ok(read(&opening.map_err(unreadable)?)?.to_vec())
    }

    /// Its bytes from `start` on.
    pub fn stream(&self, id: BlobId, start: usize) -> Result<Stream> {
        let rest = self.entry(id)?.0.slice_with_f64(start as f64);
        rest.and_then(|rest| Stream::new(&rest)).map_err(unreadable)
    }

    pub fn size(&self, id: BlobId) -> Result<u64> {
        Ok(self.entry(id)?.0.size() as u64)
    }

    pub fn dataset(&self, id: BlobId) -> Result<&Dataset> {
        let (blob, cell) = self.entry(id)?;
        if let Some(dataset) = cell.get() {
            return Ok(dataset);
        }
        if blob.size() > MOST_BYTES_AT_ONCE {
            self.awaited.set(Some(id));
            return Err(Error::Data("These data are still being loaded.".into()));
        }
        let dataset = unpack(blob, read_at_once(blob)?)?;
        Ok(cell.get_or_init(|| dataset))
    }

    /// Reads the large dataset for want of which a job has failed, and says whether there was one.
    pub(crate) async fn catch_up(&self) -> Result<bool> {
        let Some(id) = self.awaited.take() else {
            return Ok(false);
        };
        let (blob, cell) = self.entry(id)?;
        // Not every browser can stream into a buffer.
        let words = read_as_stream(blob).await.or_else(|_| read_at_once(blob))?;
        _ = cell.set(unpack(blob, words)?);
        Ok(true)
    }

    pub fn optional_dataset(&self, id: Option<BlobId>) -> Result<Option<&Dataset>> {
        id.map(|id| self.dataset(id)).transpose()
    }

    /// Makes a dataset a blob, which goes to the page with the job's output.
    pub fn keep(&self, dataset: Dataset) -> Result<Stored> {
        let (samples, spectra) = dataset.into_parts();
        let (axis, values) = spectra.into_parts();
        self.keep_parts(samples, axis, &[], &[raw(&values)?])
    }

    /// The same for spectra that are in blobs already, packed in any `runs`. Joining those copies nothing.
    pub fn keep_parts(
        &self,
        samples: Samples,
        axis: Axis,
        runs: &[Run],
        values: &[Blob],
    ) -> Result<Stored> {
        let id = self.add(&pack(&samples, &axis, runs, values)?);
        Ok(Stored { id, samples, axis })
    }

    /// Puts a task's numbers by, for the worker that finishes the job to [`take`](Self::take).
    pub fn keep_values(&self, values: &[f64]) -> Result<BlobId> {
        Ok(self.add(&raw(values)?))
    }

    pub fn take(&self, id: BlobId) -> Blob {
        let blob = self.made.get(&id.key());
        self.made.delete(&id.key());
        blob.unchecked_into()
    }

    fn add(&self, blob: &Blob) -> BlobId {
        let id = BlobId::fresh();
        self.made.set(&id.key(), blob);
        id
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

/// A dataset's blob holds a count of eight-byte words, those words, and then this as JSON. The words
/// are its values, or else are packed in the runs. Either way, reading them takes no more of the worker's
/// memory than the values fill. Saved projects hold these blobs as they are, so this is part of their format.
#[derive(Deserialize)]
struct Description(Samples, Axis, #[serde(default)] Vec<Run>);

fn pack(samples: &Samples, axis: &Axis, runs: &[Run], values: &[Blob]) -> Result<Blob> {
    let count = values.iter().map(Blob::size).sum::<f64>() / size_of::<f64>() as f64;
    let rest = match runs {
        [] => serde_json::to_vec(&(samples, axis)),
        _ => serde_json::to_vec(&(samples, axis, runs)),
    };
    let rest = rest.expect("samples and axes are plain data");
    let parts = Array::of1(&Float64Array::from([count].as_slice()));
    values.iter().for_each(|blob| _ = parts.push(blob));
    parts.push(&Uint8Array::from(rest.as_slice()));
    Blob::new_with_blob_sequence(&parts).map_err(unreadable)
}

fn raw(values: &[f64]) -> Result<Blob> {
    let parts = Array::new();
    // SAFETY: nothing allocates, and so nothing moves Wasm's memory, until the blob has its copy.
    parts.push(&unsafe { Float64Array::view(values) }.into());
    Blob::new_with_buffer_source_sequence(&parts).map_err(unreadable)
}

/// Room for a blob's bytes, in which its numbers can then be unpacked. What is never written costs nothing.
fn room_for(blob: &Blob) -> Vec<f64> {
    let count = (blob.size() as usize).div_ceil(size_of::<f64>());
    let mut words = Vec::with_capacity(2 * count);
    words.resize(count, 0.0);
    words
}

fn read_at_once(blob: &Blob) -> Result<Vec<f64>> {
    let (bytes, mut words) = (read(blob)?, room_for(blob));
    bytes.copy_to(&mut cast_slice_mut(&mut words)[..bytes.length() as usize]);
    Ok(words)
}

async fn read_as_stream(blob: &Blob) -> Result<Vec<f64>, JsValue> {
    let (mut stream, mut words, mut filled) = (Stream::new(blob)?, room_for(blob), 0);
    while let Some(bytes) = stream.next().await? {
        cast_slice_mut(&mut words)[filled..][..bytes.len()].copy_from_slice(bytes);
        filled += bytes.len();
    }
    Ok(words)
}

fn unpack(blob: &Blob, mut words: Vec<f64>) -> Result<Dataset> {
    let damaged = || Error::Data("These saved data are damaged. Open their file again.".into());
    let count = words
        .first()
        .map_or(0, |&count| count as usize)
        .min(words.len());
    let rest = cast_slice(&words).get((1 + count) * size_of::<f64>()..blob.size() as usize);
    let Description(samples, axis, runs) =
        serde_json::from_slice(rest.ok_or_else(damaged)?).map_err(|_| damaged())?;
    words.truncate(1 + count);
    words.remove(0);
    if !runs.is_empty() {
        words = Packed { words, runs }.unpack().ok_or_else(damaged)?;
    }
    words.shrink_to_fit();
    Dataset::new(samples, Spectra::new(axis, words)?)
}

fn read(blob: &Blob) -> Result<Uint8Array> {
    let contents = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
    Ok(Uint8Array::new(&contents.map_err(unreadable)?.into()))
}

fn unreadable(_: JsValue) -> Error {
    Error::Data(
        "The browser could not read the data. A file may have moved or changed, or be a folder, \
         or memory may be short. Open the files again."
            .into(),
    )
}
