//! All that the checker knows, and how it is kept on the device.

use std::collections::BTreeMap;

use leptos::prelude::*;
use leptos::task::spawn_local;
use overtone_core::Result;
use overtone_formats::field::{Checked, Corrections, Entry, Kit};
use overtone_formats::stored::{CHECKER, CORRECTION, LOG};

use crate::device::{self, Change, News};
use crate::{field, pool};

const ENTRIES: &str = "log/";
const CORRECTIONS: &str = "correction/";
/// The page gets its turn after reading this many of the log's entries.
const AT_A_TIME: usize = 500;

#[derive(Clone, Copy)]
pub struct Station {
    /// Whether the models came with the file, and so can't be changed.
    pub is_locked: bool,
    pub is_ready: RwSignal<bool>,
    pub kit: RwSignal<Kit>,
    pub corrections: RwSignal<Corrections>,
    /// By key, which is by time. It is read from the device only when it is looked at.
    pub log: RwSignal<BTreeMap<String, Entry>>,
    pub latest: RwSignal<Option<Checked>>,
    /// What could not be read or kept.
    pub trouble: RwSignal<Option<String>>,
    /// The entries that are only in memory.
    unkept: StoredValue<BTreeMap<String, Entry>>,
}

impl Station {
    pub fn provide(models: Option<String>) -> Self {
        let station = Self {
            is_locked: models.is_some(),
            is_ready: RwSignal::new(false),
            kit: RwSignal::default(),
            corrections: RwSignal::default(),
            log: RwSignal::default(),
            latest: RwSignal::default(),
            trouble: RwSignal::default(),
            unkept: StoredValue::default(),
        };
        match models.map(|models| CHECKER.read(models.as_bytes())) {
            Some(Ok(kit)) => station.kit.set(kit),
            Some(Err(problem)) => station.trouble.set(Some(problem.to_string())),
            None => {}
        }
        station.refresh();
        News::Checker.listen(move || station.refresh());
        News::Erased.listen(move || station.refresh());
        window_event_listener(leptos::ev::beforeunload, move |event| {
            if !station.unkept.read_value().is_empty() {
                event.prevent_default();
            }
        });
        provide_context(station);
        station
    }

    pub fn get() -> Self {
        expect_context()
    }

    fn refresh(self) {
        let read = async move {
            let correction = |(key, record): (String, _)| {
                Ok((
                    key[CORRECTIONS.len()..].to_string(),
                    device::open(CORRECTION, &record)?,
                ))
            };
            let records = device::records(CORRECTIONS).await?;
            if !self.is_locked {
                self.kit.set(field::kept_kit().await?);
            }
            self.corrections
                .set(records.into_iter().map(correction).collect::<Result<_>>()?);
            Ok(())
        };
        spawn_local(async move {
            self.report(
                read.await,
                "Checks still work, but export the log before you close this page.",
            );
            self.is_ready.set(true);
        });
    }

    pub fn change_kit(self, change: impl FnOnce(&mut Kit)) {
        self.kit.update(change);
        spawn_local(async move {
            let kept = field::keep_kit(&self.kit.get_untracked()).await;
            self.report(
                kept,
                "These models will be gone when the page closes, unless you export them.",
            );
        });
    }

    /// A correction of zero removes it.
    pub fn correct(self, model: String, correction: f64) {
        let change = Change::Put(
            format!("{CORRECTIONS}{model}"),
            CORRECTION.write(&correction).into(),
        );
        self.corrections.write().insert(model, correction);
        spawn_local(async move {
            if self.report(
                device::change([change]).await,
                "The correction lasts only until the page closes.",
            ) {
                News::Checker.announce();
            }
        });
    }

    pub async fn record(self, checked: &Checked) {
        let batch = device::fresh_name();
        let entries = checked
            .samples
            .iter()
            .flat_map(|sample| sample.entries.clone());
        let keyed = entries
            .enumerate()
            .map(|(place, entry)| (format!("{ENTRIES}{batch}-{place:07}"), entry));
        self.keep(keyed.collect()).await;
    }

    pub fn enter_lab_value(self, key: String, lab: Option<f64>) {
        let Some(entry) = self.log.read_untracked().get(&key).cloned() else {
            return;
        };
        spawn_local(self.keep(vec![(key, Entry { lab, ..entry })]));
    }

    /// Also tries again with any entries that could not be kept before.
    async fn keep(self, entries: Vec<(String, Entry)>) {
        self.log.write().extend(entries.clone());
        self.unkept.write_value().extend(entries);
        let (due, mut changes) = (self.unkept.get_value(), Vec::new());
        for (place, (key, entry)) in due.iter().enumerate() {
            changes.push(Change::Put(key.clone(), LOG.write(entry).into()));
            breathe(place).await;
        }
        if self.report(
            device::change(changes).await,
            "Export the log before you close this page.",
        ) {
            self.unkept
                .write_value()
                .retain(|key, entry| due.get(key) != Some(entry));
        }
    }

    pub async fn read_log(self) {
        let Ok(records) = device::records(ENTRIES).await else {
            return;
        };
        let mut log = BTreeMap::new();
        for (place, (key, record)) in records.into_iter().enumerate() {
            match device::open(LOG, &record) {
                Ok(entry) => _ = log.insert(key, entry),
                Err(error) => {
                    _ = self.report(
                        Err(error),
                        "That entry of the log is left as it is, and not shown.",
                    )
                }
            }
            breathe(place).await;
        }
        log.extend(self.unkept.get_value());
        self.log.set(log);
    }

    pub fn forget(self) {
        self.unkept.write_value().clear();
        self.log.write().clear();
        self.latest.set(None);
        self.trouble.set(None);
        self.refresh();
    }

    /// Whether it went well.
    fn report(self, outcome: Result<()>, advice: &str) -> bool {
        if let Err(error) = &outcome {
            self.trouble.set(Some(format!("{error} {advice}")));
        }
        outcome.is_ok()
    }
}

async fn breathe(place: usize) {
    if (place + 1).is_multiple_of(AT_A_TIME) {
        pool::sleep(0).await;
    }
}
