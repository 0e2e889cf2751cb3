//! Projects and models on their way out of the page, and back in.

use std::sync::Arc;

use overtone_core::model::Equation;
use overtone_core::{Model, Result};
use overtone_formats::project::{self, Attachment};
use overtone_formats::stored;
use serde::{Deserialize, Serialize};

use super::File;
use crate::{BlobId, QuickJob, Store};

/// Gives the line of a project file that lists these blobs.
#[derive(Serialize, Deserialize)]
pub struct ListAttachments {
    pub blobs: Vec<BlobId>,
}

impl QuickJob for ListAttachments {
    type Output = String;

    fn answer(&self, store: &Store) -> Result<String> {
        let attach = |&id: &BlobId| Ok(Attachment::of(id.0, &store.bytes(id)?));
        let attachments: Vec<_> = self.blobs.iter().map(attach).collect::<Result<_>>()?;
        Ok(project::list(&attachments))
    }
}

/// Gives a project file's choices, and hands the page the blobs that they name.
#[derive(Serialize, Deserialize)]
pub struct ReadProject {
    pub file: File,
}

impl QuickJob for ReadProject {
    type Output = String;

    fn answer(&self, store: &Store) -> Result<String> {
        let file = store.bytes(self.file.contents)?;
        let parts = project::open(&file).map_err(|problem| problem.in_file(&self.file.name))?;
        for (id, bytes) in parts.attachments {
            store.keep_bytes(BlobId(id), bytes)?;
        }
        Ok(String::from_utf8_lossy(parts.choices).into())
    }
}

/// Gives a dataset's fingerprint, which is the same whatever kind of file it came from.
#[derive(Serialize, Deserialize)]
pub struct Fingerprint {
    pub data: BlobId,
}

impl QuickJob for Fingerprint {
    type Output = String;

    fn answer(&self, store: &Store) -> Result<String> {
        Ok(stored::data_fingerprint(store.dataset(self.data)?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct RawEquation {
    pub model: Arc<Model>,
}

impl QuickJob for RawEquation {
    type Output = Option<Equation>;

    fn answer(&self, _: &Store) -> Result<Option<Equation>> {
        self.model.equation()
    }
}
