//! Files in and out.

use std::collections::BTreeSet;
use std::sync::Arc;

use overtone_core::{Dataset, Model, Result, calibrate, progress};
use overtone_formats::{Account, Batch, Options, Problem, Request, Source, limits, stored};
use serde::{Deserialize, Serialize};

use crate::{BlobId, QuickJob, Store, Stored};

/// One of the user's files.
#[derive(Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub contents: BlobId,
}

/// Reads files as one dataset.
#[derive(Serialize, Deserialize)]
pub struct ReadFiles {
    pub files: Vec<File>,
    pub references: Vec<File>,
    pub options: Options,
}

/// What came of reading files, and how each was understood.
#[derive(Serialize, Deserialize)]
pub struct Imported<T = Stored> {
    pub stored: Result<T, Problem>,
    pub account: Account,
}

impl ReadFiles {
    /// Loads the files. One that is too large, or has gone, only enters `left_out`.
    pub(super) fn request(&self, store: &Store, left_out: &mut Account) -> Result<Request> {
        let mut total = 0;
        let mut load = |file: &File| {
            let size = store.size(file.contents)?;
            limits::check_file(size)?;
            total += size;
            limits::check_unpacked(total)?;
            Ok::<_, Problem>(Source::new(&file.name, store.bytes(file.contents)?))
        };
        let mut request = Request {
            options: self.options.clone(),
            ..Request::default()
        };
        for file in &self.references {
            request
                .references
                .push(load(file).map_err(|problem| problem.in_file(&file.name))?);
        }
        for file in &self.files {
            match load(file) {
                Ok(source) => request.files.push(source),
                Err(problem) => left_out.refuse(&file.name, problem),
            }
        }
        match left_out
            .problems()
            .next()
            .filter(|_| request.files.is_empty())
        {
            Some(problem) => Err(problem.clone().into()),
            None => Ok(request),
        }
    }
}

/// Reads each file as a dataset of its own, so that none is fitted to another's wavelengths.
#[derive(Serialize, Deserialize)]
pub struct ReadApart(pub ReadFiles);

impl QuickJob for ReadApart {
    type Output = Imported<Vec<(String, Stored)>>;

    fn answer(&self, store: &Store) -> Result<Self::Output> {
        let mut left_out = Account::default();
        let Batch {
            datasets,
            mut account,
        } = overtone_formats::read_apart(
            &self.0.request(store, &mut left_out)?,
            &mut progress::report,
        );
        account.files.extend(left_out.files);
        let keep = |(name, dataset)| Ok((name, store.keep(dataset)?));
        let stored = datasets.and_then(|datasets| datasets.into_iter().map(keep).collect());
        Ok(Imported { stored, account })
    }
}

/// Reads one of the site's own examples.
#[derive(Serialize, Deserialize)]
pub struct ReadExample {
    pub contents: BlobId,
}

impl QuickJob for ReadExample {
    type Output = Stored;

    fn answer(&self, store: &Store) -> Result<Stored> {
        let bytes = store.bytes(self.contents)?;
        store.keep(overtone_formats::read_example(&String::from_utf8_lossy(
            &bytes,
        ))?)
    }
}

/// Adds samples to a dataset, and gives the ids that have gained a value of the property.
#[derive(Serialize, Deserialize)]
pub struct Combine {
    pub data: BlobId,
    pub more: Vec<BlobId>,
    pub property: String,
}

impl QuickJob for Combine {
    type Output = (Stored, BTreeSet<String>);

    fn answer(&self, store: &Store) -> Result<Self::Output> {
        let more = self.more.iter().map(|&more| store.dataset(more));
        let more: Vec<&Dataset> = more.collect::<Result<_>>()?;
        let (data, added) = calibrate::extend(store.dataset(self.data)?, &more, &self.property)?;
        Ok((store.keep(data)?, added))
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
        Ok(model.map_err(|problem| problem.in_file(&self.file.name))?)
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
