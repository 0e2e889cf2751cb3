//! Files in and out.

use std::sync::Arc;

use overtone_core::{Dataset, Error, Model, Result, progress};
use overtone_formats::{Problem, Request, Source, stored};
use serde::{Deserialize, Serialize};

use crate::{BlobId, QuickJob, Store, Stored};

/// One of the user's files.
#[derive(Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub contents: BlobId,
}

fn refusal(problem: Problem) -> Error {
    Error::Data(problem.to_string())
}

fn request(files: &[File], store: &Store) -> Result<Request> {
    let source = |file: &File| Ok(Source::new(&file.name, store.bytes(file.contents)?));
    Ok(Request::of(
        files.iter().map(source).collect::<Result<Vec<_>>>()?,
    ))
}

/// Reads files as one dataset.
#[derive(Serialize, Deserialize)]
pub struct ReadFiles {
    pub files: Vec<File>,
}

impl QuickJob for ReadFiles {
    type Output = Stored;

    fn answer(&self, store: &Store) -> Result<Stored> {
        let import = overtone_formats::read(&request(&self.files, store)?, &mut progress::report);
        store.keep(import.strict().map_err(refusal)?)
    }
}

/// Reads each file as a dataset of its own, so that none is fitted to another's wavelengths.
#[derive(Serialize, Deserialize)]
pub struct ReadApart {
    pub files: Vec<File>,
}

impl QuickJob for ReadApart {
    type Output = Vec<(String, Stored)>;

    fn answer(&self, store: &Store) -> Result<Self::Output> {
        let request = request(&self.files, store)?;
        let batch = overtone_formats::read_apart(&request, &mut progress::report);
        if let Some(problem) = batch.account.problems().next() {
            return Err(refusal(problem.clone()));
        }
        let datasets = batch.datasets.map_err(refusal)?.into_iter();
        datasets
            .map(|(name, dataset)| Ok((name, store.keep(dataset)?)))
            .collect()
    }
}

/// Adds samples to a dataset.
#[derive(Serialize, Deserialize)]
pub struct Combine {
    pub data: BlobId,
    pub more: Vec<BlobId>,
    /// Follows each added id, to keep it apart from the same id on another sample.
    pub suffix: String,
}

impl QuickJob for Combine {
    type Output = Stored;

    fn answer(&self, store: &Store) -> Result<Stored> {
        let mut parts = vec![store.dataset(self.data)?.clone()];
        for &more in &self.more {
            let (mut samples, spectra) = store.dataset(more)?.clone().into_parts();
            samples.ids.iter_mut().for_each(|id| *id += &self.suffix);
            parts.push(Dataset::new(samples, spectra)?);
        }
        store.keep(Dataset::stack(parts)?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadModel {
    pub file: File,
}

impl QuickJob for ReadModel {
    type Output = Model;

    fn answer(&self, store: &Store) -> Result<Model> {
        let model = stored::MODEL.read(&store.bytes(self.file.contents)?);
        model.map_err(|problem| refusal(problem.in_file(&self.file.name)))
    }
}

/// Gives the text of a model's file.
#[derive(Serialize, Deserialize)]
pub struct WriteModel {
    pub model: Arc<Model>,
}

impl QuickJob for WriteModel {
    type Output = String;

    fn answer(&self, _: &Store) -> Result<String> {
        Ok(stored::MODEL.write(&self.model))
    }
}
