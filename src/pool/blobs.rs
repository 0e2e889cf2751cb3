//! The files and datasets that jobs can name. The browser keeps them, outside the page's memory.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use js_sys::Map;
use overtone_worker::BlobId;
use serde::{Deserialize, Serialize, Serializer};
use wasm_bindgen::JsCast;
use web_sys::Blob;

#[derive(Default)]
struct Entry {
    blob: Option<Blob>,
    holders: usize,
    /// The bytes of a worker's copy, which may be more than the blob has.
    unpacked: usize,
}

thread_local!(static BLOBS: RefCell<HashMap<BlobId, Entry>> = RefCell::default());

/// Keeps a blob within the workers' reach, until the last holder is dropped.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(from = "BlobId")]
pub struct Held(BlobId);

impl Held {
    pub fn new(blob: Blob) -> Self {
        let held = Self::from(BlobId::fresh());
        insert(held.0, blob);
        held
    }

    pub fn unpacks_to(&self, bytes: usize) {
        BLOBS.with_borrow_mut(|blobs| blobs.entry(self.0).or_default().unpacked = bytes);
    }

    pub fn id(&self) -> BlobId {
        self.0
    }
}

/// Holds a blob that a job has made.
impl From<BlobId> for Held {
    fn from(id: BlobId) -> Self {
        BLOBS.with_borrow_mut(|blobs| blobs.entry(id).or_default().holders += 1);
        Self(id)
    }
}

thread_local!(static WRITTEN: RefCell<Option<BTreeSet<u64>>> = RefCell::default());

impl Serialize for Held {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WRITTEN.with_borrow_mut(|ids| ids.as_mut().map(|ids| ids.insert(self.0.0)));
        self.0.serialize(serializer)
    }
}

/// What `serialise` gives, and every blob that it came across. So whatever a project holds is saved.
pub fn blobs_in<T>(serialise: impl FnOnce() -> T) -> (T, Vec<(BlobId, Blob)>) {
    WRITTEN.set(Some(BTreeSet::new()));
    let written = serialise();
    let ids = WRITTEN.take().into_iter().flatten().map(BlobId);
    (
        written,
        ids.filter_map(|id| Some((id, blob(id)?))).collect(),
    )
}

fn blob(id: BlobId) -> Option<Blob> {
    BLOBS.with_borrow(|blobs| blobs.get(&id)?.blob.clone())
}

/// Gives a restored holder its blob, unless it has one.
pub fn supply(id: BlobId, blob: Blob) {
    BLOBS.with_borrow_mut(|blobs| {
        _ = blobs
            .get_mut(&id)
            .map(|entry| entry.blob.get_or_insert(blob))
    });
}

impl Drop for Held {
    fn drop(&mut self) {
        BLOBS.with_borrow_mut(|blobs| {
            let entry = blobs.entry(self.0).or_default();
            entry.holders -= 1;
            if entry.holders == 0 {
                blobs.remove(&self.0);
            }
        });
    }
}

fn insert(id: BlobId, blob: Blob) {
    BLOBS.with_borrow_mut(|blobs| blobs.entry(id).or_default().blob = Some(blob));
}

pub(super) fn adopt(made: &Map) {
    made.for_each(&mut |blob, key| insert(BlobId::from_key(&key), blob.unchecked_into()));
}

/// Every blob, by id. Posting this copies handles, not contents.
pub(super) fn all() -> Map {
    let map = Map::new();
    BLOBS.with_borrow(|blobs| {
        for (id, entry) in blobs {
            if let Some(blob) = &entry.blob {
                map.set(&id.key(), blob);
            }
        }
    });
    map
}

pub(super) fn total_bytes() -> f64 {
    BLOBS.with_borrow(|blobs| {
        let size = |entry: &Entry| Some(entry.blob.as_ref()?.size().max(entry.unpacked as f64));
        blobs.values().filter_map(size).sum()
    })
}
