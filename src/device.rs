//! What the device keeps between visits: one IndexedDB store of texts and blobs, under path-like keys.
//!
//! Every text is a versioned envelope. Each call has a connection of its own, so a browser that
//! drops one loses nothing, and a newer version is never kept waiting.

use futures::StreamExt;
use futures::channel::mpsc::unbounded;
use idb::{Database, KeyRange, ObjectStore, Query, Transaction, TransactionMode};
use overtone_core::{Error, Result};
use overtone_formats::stored::Kind;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, DomException, MessageEvent};

const NAME: &str = "overtone";
const VERSION: u32 = 1;
const STORE: &str = "records";

pub enum Change {
    Put(String, JsValue),
    Delete(String),
    /// Deletes every key that starts so.
    Clear(String),
}

/// Makes all of the changes, or none.
pub async fn change(changes: impl IntoIterator<Item = Change>) -> Result<()> {
    let (mut transaction, store) = begin(TransactionMode::ReadWrite).await?;
    let made = changes.into_iter().try_for_each(|change| match change {
        Change::Put(key, value) => store.put(&value, Some(&key.into())).map(drop),
        Change::Delete(key) => store.delete(JsValue::from(key)).map(drop),
        Change::Clear(prefix) => store.delete(under(&prefix)?).map(drop),
    });
    if let Err(error) = made {
        _ = transaction.abort();
        return Err(trouble(error));
    }
    let (completed, mut ending) = unbounded();
    let aborted = completed.clone();
    transaction.on_complete(move |_| _ = completed.unbounded_send(true));
    transaction.on_abort(move |_| _ = aborted.unbounded_send(false));
    match ending.next().await {
        Some(true) => Ok(()),
        _ => Err(explain(transaction.error())),
    }
}

/// The keys that start with `prefix`, in order.
pub async fn keys(prefix: &str) -> Result<Vec<String>> {
    let (_, store) = begin(TransactionMode::ReadOnly).await?;
    keys_in(&store, prefix).await.map_err(trouble)
}

/// The keys that start with `prefix`, in order, with their values.
pub async fn records(prefix: &str) -> Result<Vec<(String, JsValue)>> {
    let (_, store) = begin(TransactionMode::ReadOnly).await?;
    let values = async { store.get_all(Some(under(prefix)?), None)?.await };
    let (keys, values) = futures::try_join!(keys_in(&store, prefix), values).map_err(trouble)?;
    Ok(keys.into_iter().zip(values).collect())
}

/// Opens the envelope that a record holds.
pub fn open<T: DeserializeOwned>(kind: Kind, record: &JsValue) -> Result<T> {
    let text = record.as_string().unwrap_or_default();
    Ok(kind.read(text.as_bytes())?)
}

/// What one tab tells the others that it has changed.
#[derive(Clone, Copy)]
pub enum News {
    Erased,
    Checker,
}

thread_local!(static CHANNEL: Option<BroadcastChannel> = BroadcastChannel::new(NAME).ok());

impl News {
    pub fn announce(self) {
        CHANNEL.with(|channel| {
            _ = channel
                .as_ref()
                .map(|to| to.post_message(&(self as u8).into()))
        });
    }

    pub fn listen(self, react: impl Fn() + 'static) {
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            if event.data() == self as u8 {
                react();
            }
        });
        let listener = listener.into_js_value().unchecked_into();
        CHANNEL.with(|channel| {
            _ = (channel.as_ref())
                .map(|from| from.add_event_listener_with_callback("message", &listener));
        });
    }
}

/// Removes all of the user's records, even those of a newer version.
pub async fn erase() -> Result<()> {
    let delete = async { idb::Factory::new()?.delete(NAME)?.await };
    delete.await.map_err(trouble)?;
    News::Erased.announce();
    Ok(())
}

/// A key's part that no other tab will choose, and that sorts by time.
pub fn fresh_name() -> String {
    let chance = (js_sys::Math::random() * 1e9) as u32;
    format!("{:015}-{chance:09}", js_sys::Date::now())
}

async fn begin(mode: TransactionMode) -> Result<(Transaction, ObjectStore)> {
    let begin = async {
        let layout = Database::builder(NAME).version(VERSION);
        let database = layout
            .add_object_store(ObjectStore::builder(STORE))
            .build()
            .await?;
        let transaction = database.transaction(&[STORE], mode);
        // It closes once the transaction has ended.
        database.close();
        let transaction = transaction?;
        transaction
            .object_store(STORE)
            .map(|store| (transaction, store))
    };
    begin.await.map_err(trouble)
}

async fn keys_in(store: &ObjectStore, prefix: &str) -> Result<Vec<String>, idb::Error> {
    let keys = store.get_all_keys(Some(under(prefix)?), None)?.await?;
    Ok(keys.iter().filter_map(JsValue::as_string).collect())
}

fn under(prefix: &str) -> Result<Query, idb::Error> {
    let end = format!("{prefix}\u{ffff}");
    KeyRange::bound(&prefix.into(), &end.into(), None, None).map(Query::from)
}

fn trouble(error: idb::Error) -> Error {
    explain(match error {
        idb::Error::DomException(exception) => Some(exception),
        idb::Error::UpdateFailed(cause) => cause.dyn_into().ok(),
        _ => None,
    })
}

fn explain(exception: Option<DomException>) -> Error {
    let cause = match exception.map(|exception| exception.name()).as_deref() {
        Some("QuotaExceededError") => "This device's storage is full.",
        Some("VersionError") => "This device's storage was set up by a newer Overtone.",
        _ => "This browser is blocking Overtone's storage.",
    };
    Error::Data(cause.into())
}
