use std::ops::Deref;
use std::sync::Arc;

use overtone_core::simulate::{self, Instrument};
use overtone_core::{Axis, Result, Samples, Spec};
use overtone_worker::jobs::{ReadExample, Simulate};
use overtone_worker::{BlobId, Stored};
use serde::{Deserialize, Serialize};

use super::{Provenance, Selection};
use crate::examples::{self, Source};
use crate::pool::{self, Held};
use crate::widgets::{Upload, words};

/// A loaded dataset. Jobs name it by its [`id`](Data::id); its spectra never enter the page.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Loaded")]
pub struct Data(Arc<Loaded>);

impl From<Loaded> for Data {
    fn from(loaded: Loaded) -> Self {
        let values = loaded.samples.ids.len() * loaded.axis.channels();
        loaded.blob.unpacks_to(values * size_of::<f64>());
        Self(Arc::new(loaded))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Loaded {
    pub name: String,
    pub origin: Origin,
    pub provenance: Provenance,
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
        Self::with_origin(name, Origin::Own, Provenance::default(), stored)
    }

    pub(super) fn of_files(stored: Stored, provenance: Provenance) -> Self {
        let name = words::files(provenance.files.iter());
        Self::with_origin(name, Origin::Own, provenance, stored)
    }

    /// Takes up the dataset that a job has made of these data and `more`.
    pub fn extended(&self, more: &[Self], stored: Stored) -> Self {
        let more = more.iter().map(|file| &file.name);
        let name = format!("{} + {}", self.name, words::files(more.clone()));
        let provenance = Provenance {
            files: self.file_names().iter().chain(more).cloned().collect(),
            selection: None,
            ..self.provenance.clone()
        };
        Self::with_origin(name, Origin::Own, provenance, stored)
    }

    /// Reads ordinary files as one dataset, with no way to ask the user anything.
    pub async fn read(files: &[Upload]) -> Result<Self> {
        let selection = Selection::of(files.to_vec());
        let imported = pool::run(&selection.job()).await?;
        Ok(selection.data(&imported)?)
    }

    pub async fn of_example(source: &Source) -> Result<Self> {
        let file = Held::new(pool::fetch(&examples::address(source.file)).await?);
        let stored = pool::run(&ReadExample {
            contents: file.id(),
        })
        .await?;
        let origin = Origin::Example(source.file.into());
        Ok(Self::with_origin(
            source.file.into(),
            origin,
            Provenance::default(),
            stored,
        ))
    }

    pub async fn simulated(spec: Spec, instrument: Instrument) -> Result<Self> {
        let title = simulate::FAMILY.find(spec.name())?.title;
        let name = match instrument {
            Instrument::Primary => title.into(),
            Instrument::Secondary => format!("{title}, secondary instrument"),
        };
        let origin = Origin::Simulated(spec.clone(), instrument);
        let stored = pool::run(&Simulate { spec, instrument }).await?;
        Ok(Self::with_origin(
            name,
            origin,
            Provenance::default(),
            stored,
        ))
    }

    fn with_origin(name: String, origin: Origin, provenance: Provenance, stored: Stored) -> Self {
        Self::from(Loaded {
            name,
            origin,
            provenance,
            samples: stored.samples,
            axis: stored.axis,
            blob: stored.id.into(),
        })
    }

    pub fn id(&self) -> BlobId {
        self.blob.id()
    }

    /// The files to name on a command line.
    pub fn file_names(&self) -> &[String] {
        match self.provenance.files.as_slice() {
            [] => std::slice::from_ref(&self.name),
            files => files,
        }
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
        let range = words::range(&self.axis);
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
