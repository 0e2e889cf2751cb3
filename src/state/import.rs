//! From the user's files to data: at once for ordinary files, and by the preview for the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::Result;
use overtone_formats::{Account, Options, Problem};
use overtone_worker::Job;
use overtone_worker::jobs::{Imported, ReadApart, ReadFiles};
use serde::{Deserialize, Serialize};

use super::{Action, Data, Errands};
use crate::pool;
use crate::widgets::{Tone, Upload, words};

/// Files, and how to read them.
#[derive(Clone, Default)]
pub struct Selection {
    pub files: Vec<Upload>,
    pub references: Vec<Upload>,
    pub options: Options,
}

/// Which files some data came from, and how those were read.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Provenance {
    pub files: Vec<String>,
    pub references: Vec<String>,
    pub options: Options,
    /// [`abridged`].
    pub account: Account,
    /// The files themselves, until the page is closed.
    #[serde(skip)]
    pub selection: Option<Selection>,
}

impl Selection {
    pub fn of(files: Vec<Upload>) -> Self {
        Self {
            files,
            ..Self::default()
        }
    }

    /// Workers can read the files for as long as this selection is kept.
    pub fn job(&self) -> ReadFiles {
        ReadFiles {
            files: self.files.iter().map(Upload::to_file).collect(),
            references: self.references.iter().map(Upload::to_file).collect(),
            options: self.options.clone(),
        }
    }

    /// Takes up what [`Selection::job`] gave.
    pub fn data(&self, imported: &Imported) -> Result<Data, Problem> {
        let names =
            |uploads: &[Upload]| Vec::from_iter(uploads.iter().map(|file| file.name.clone()));
        let provenance = Provenance {
            files: names(&self.files),
            references: names(&self.references),
            options: self.options.clone(),
            account: abridged(&imported.account),
            selection: Some(self.clone()),
        };
        Ok(Data::of_files(imported.stored.clone()?, provenance))
    }
}

/// Only the first reading of each format: enough to sum the files up. A project is written out at
/// every change, and may come from thousands of files.
fn abridged(account: &Account) -> Account {
    let mut formats = BTreeSet::new();
    let files = account.files.iter().filter(|file| match &file.outcome {
        Ok(reading) => formats.insert(&reading.format),
        Err(_) => true,
    });
    Account {
        files: files.cloned().collect(),
        joins: account.joins.clone(),
        notes: account.notes.clone(),
    }
}

/// Gets data that the user has accepted. It may be called after its view has gone.
pub type Receiver<T> = Arc<dyn Fn(T) + Send + Sync>;

/// What the preview is open on.
#[derive(Clone)]
pub struct Review {
    pub selection: Selection,
    pub on_data: Receiver<Data>,
}

#[derive(Clone, Copy)]
pub struct Importer {
    pub review: RwSignal<Option<Review>>,
    errands: Errands,
}

impl Importer {
    pub(super) fn provide() {
        provide_context(Self {
            review: RwSignal::new(None),
            errands: Errands::get(),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Reads the files as one dataset. A question opens the preview. Anything else that the user
    /// should know is a message, with a button that opens it.
    pub fn open(self, selection: Selection, on_data: Receiver<Data>) {
        self.errands.load("Reading…", async move {
            let imported = self.watch(&selection.job()).await?;
            let data = selection.data(&imported);
            let review = Review {
                selection: selection.clone(),
                on_data: on_data.clone(),
            };
            let show = move || self.review.set(Some(review.clone()));
            if imported.account.question(&data).is_some() {
                show();
                return Ok(());
            }
            match data {
                Err(problem) => self.errands.offer(
                    Tone::Bad,
                    problem.to_string(),
                    vec![Action::new("Adjust", show)],
                ),
                Ok(data) => {
                    on_data(data);
                    if let Some((tone, text)) = remark(&imported.account) {
                        self.errands
                            .offer(tone, text, vec![Action::new("Review", show)]);
                    }
                }
            }
            Ok(())
        });
    }

    /// Reads each file as a dataset of its own, for prediction.
    pub fn open_apart(self, selection: Selection, on_data: Receiver<Vec<Data>>) {
        self.errands.load("Reading…", async move {
            let batch = self.watch(&ReadApart(selection.job())).await?;
            if let Some(question) = batch.account.question(&batch.stored) {
                let action = |answer: &overtone_formats::Answer| {
                    let (mut settled, on_data) = (selection.clone(), on_data.clone());
                    settled.options.settle(answer.clone());
                    Action::new(answer.describe(), move || {
                        self.open_apart(settled.clone(), on_data.clone())
                    })
                };
                let actions = question.answers.iter().take(12).map(action).collect();
                self.errands
                    .offer(Tone::Warning, question.to_string(), actions);
            } else if let Err(problem) = &batch.stored {
                self.errands
                    .offer(Tone::Bad, problem.to_string(), Vec::new());
            } else if let Some((tone, text)) = remark(&batch.account) {
                self.errands.offer(tone, text, Vec::new());
            }
            if let Ok(stored) = batch.stored {
                on_data(
                    stored
                        .into_iter()
                        .map(|(name, stored)| Data::new(name, stored))
                        .collect(),
                );
            }
            Ok(())
        });
    }

    async fn watch<J: Job>(self, job: &J) -> Result<J::Output> {
        pool::run_watched(job, &|share| self.errands.progress.set(Some(share))).await
    }
}

/// The first few things that reading has to tell, if there are any.
fn remark(account: &Account) -> Option<(Tone, String)> {
    const SHOWN: usize = 4;
    let mut lines = Vec::from_iter(account.problems().map(Problem::to_string));
    let tone = if lines.is_empty() {
        Tone::Plain
    } else {
        Tone::Warning
    };
    if !lines.is_empty() {
        let files = words::count(lines.len(), "file");
        lines.insert(0, format!("{files} left out. The others are loaded."));
    }
    let joins = account.joins.iter().filter(|join| join.by.is_some());
    lines.extend(
        joins
            .map(ToString::to_string)
            .chain(account.notes.iter().cloned()),
    );
    if lines.len() > SHOWN {
        let more = lines.drain(SHOWN..).len();
        lines.push(format!("And {more} more."));
    }
    (!lines.is_empty()).then(|| (tone, lines.join("\n")))
}
