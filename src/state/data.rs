use std::ops::Deref;
use std::sync::Arc;

use overtone_core::simulate::{self, Instrument};
use overtone_core::{Axis, Result, Samples, Spec};
use overtone_worker::jobs::{ReadApart, ReadFiles, Simulate};
use overtone_worker::{BlobId, Stored};
use serde::{Deserialize, Serialize};

use crate::examples::{self, Source};
use crate::pool::{self, Held};
use crate::widgets::{Upload, words};

/// A loaded dataset. Jobs name it by its [`id`](Data::id); its spectra never enter the page.
#[derive(Clone, Serialize, Deserialize)]
pub struct Data(Arc<Loaded>);

#[derive(Serialize, Deserialize)]
pub struct Loaded {
    pub name: String,
    pub origin: Origin,
    pub samples: Samples,
    pub axis: Axis,
    blob: Held,
}

/// Where data came from. Anyone can get them again from this alone, unless they are the user's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Own,
    /// A file in `examples/`.
    Example(String),
    Simulated(Spec, Instrument),
}

impl Data {
    /// Takes up a dataset that a job has made.
    pub fn new(name: String, stored: Stored) -> Self {
        Self::with_origin(name, Origin::Own, stored)
    }

    /// Reads one or more files as one dataset.
    pub async fn read(files: &[Upload]) -> Result<Self> {
        let name = words::files(files.iter().map(|file| &file.name));
        Ok(Self::new(name, store(files).await?))
    }

    /// Reads each file as a dataset of its own.
    pub async fn read_apart(files: &[Upload]) -> Result<Vec<Self>> {
        let files = files.iter().map(Upload::to_file).collect();
        let datasets = pool::run(&ReadApart { files }).await?.into_iter();
        Ok(datasets
            .map(|(name, stored)| Self::new(name, stored))
            .collect())
    }

    pub async fn of_example(source: &Source) -> Result<Self> {
        let contents = pool::fetch(&examples::address(source.file)).await?;
        let stored = store(&[Upload::new(source.file, contents)]).await?;
        let origin = Origin::Example(source.file.into());
        Ok(Self::with_origin(source.file.into(), origin, stored))
    }

    pub async fn simulated(spec: Spec, instrument: Instrument) -> Result<Self> {
        let title = simulate::FAMILY.find(spec.name())?.title;
        let name = match instrument {
            Instrument::Primary => title.into(),
            Instrument::Secondary => format!("{title}, secondary instrument"),
        };
        let origin = Origin::Simulated(spec.clone(), instrument);
        let stored = pool::run(&Simulate { spec, instrument }).await?;
        Ok(Self::with_origin(name, origin, stored))
    }

    fn with_origin(name: String, origin: Origin, stored: Stored) -> Self {
        Self(Arc::new(Loaded {
            name,
            origin,
            samples: stored.samples,
            axis: stored.axis,
            blob: stored.id.into(),
        }))
    }

    pub fn id(&self) -> BlobId {
        self.blob.id()
    }

    pub fn rows(&self) -> usize {
        self.samples.ids.len()
    }

    pub fn source(&self) -> Option<&'static Source> {
        let mut sources = examples::SOURCES.iter();
        sources.find(|source| matches!(&self.origin, Origin::Example(file) if file == source.file))
    }

    /// Such as `80 spectra · 1100–2498 nm`.
    pub fn describe(&self) -> String {
        let range = self.axis.describe(self.axis.first(), self.axis.last());
        format!("{} · {range}", words::count(self.rows(), "spectrum"))
    }

    /// For a [`Select`](crate::widgets::Select) among the columns.
    pub fn column_options(&self) -> Vec<(String, String)> {
        let names = self.samples.columns.iter().map(|column| &column.name);
        names.map(|name| (name.clone(), name.clone())).collect()
    }

    /// For a [`Select`](crate::widgets::Select) among the columns that hold numbers.
    pub fn property_options(&self) -> Vec<(String, String)> {
        let names = self.samples.properties();
        names.map(|name| (name.into(), name.into())).collect()
    }
}

async fn store(files: &[Upload]) -> Result<Stored> {
    let files = files.iter().map(Upload::to_file).collect();
    pool::run(&ReadFiles { files }).await
}

impl Deref for Data {
    type Target = Loaded;

    fn deref(&self) -> &Loaded {
        &self.0
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}
