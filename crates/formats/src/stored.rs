//! The JSON envelope around everything that Overtone saves:
//! `{"format": "overtone-model", "version": 1, "fingerprint": "…", "model": {…}}`.

use overtone_core::Dataset;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::problem::{quoted, refuse};
use crate::{Problem, Result, limits};

/// A kind of stored thing, and the newest version of its format.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    name: &'static str,
    version: u64,
}

pub const MODEL: Kind = Kind::new("model", 1);

/// The page's choices. In a project file, its data follow it.
pub const PROJECT: Kind = Kind::new("project", 1);

/// How the page lists a project that it keeps on the device.
pub const SUMMARY: Kind = Kind::new("summary", 1);

/// A checker's models: a [`Kit`](crate::field::Kit).
pub const CHECKER: Kind = Kind::new("checker", 1);

/// One [`Entry`](crate::field::Entry) of the checker's log.
pub const LOG: Kind = Kind::new("log", 1);

/// The bias correction of one model.
pub const CORRECTION: Kind = Kind::new("correction", 1);

const PREFIX: &str = "overtone-";

impl Kind {
    pub const fn new(name: &'static str, version: u64) -> Self {
        Self { name, version }
    }

    pub fn write(self, content: &impl Serialize) -> String {
        let Self { name, version } = self;
        let content = to_json(content);
        let fingerprint = hash(&content);
        format!(
            "{{\"format\":\"{PREFIX}{name}\",\"version\":{version},\
             \"fingerprint\":\"{fingerprint}\",\"{name}\":{content}}}\n"
        )
    }

    /// Checks the kind, the version and the fingerprint before it builds anything.
    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T> {
        let Self { name, version } = self;
        limits::check_file(bytes.len() as u64)?;
        let mut file: Value = match serde_json::from_slice(without_bom(bytes)) {
            Ok(file) => file,
            Err(error) if is_envelope(bytes) => {
                refuse!("This {name} file is damaged ({error}). Save or copy it again.")
            }
            Err(_) => Value::Null,
        };
        let format = file["format"].as_str();
        match format.and_then(|format| format.strip_prefix(PREFIX)) {
            Some(kind) if kind == name => {}
            Some(kind) => refuse!(
                "This is an Overtone {} file, and a {name} file is needed here.",
                quoted(kind)
            ),
            None => refuse!("This is not a {name} file. Choose one that Overtone saved."),
        }
        match file["version"].as_u64() {
            Some(found) if found == version => {}
            Some(found) if found > version => refuse!(
                "This {name} file has version {found}, and this Overtone reads version {version}. \
                 Open it with a newer Overtone."
            ),
            _ => refuse!("This {name} file has no valid version. Save it again."),
        }
        let content = file[name].take();
        if file["fingerprint"] != hash(&content) {
            refuse!(
                "This {name} file was damaged or edited after it was saved: its content no longer \
                 matches its fingerprint. Save or copy it again."
            );
        }
        serde_json::from_value(content).map_err(|error| {
            Problem::new(format!(
                "This {name} file can't be used ({error}). Save it again."
            ))
        })
    }

    /// Whether a file says that it is of this kind. It may still be damaged.
    pub fn recognises(self, bytes: &[u8]) -> bool {
        mentions(bytes, &format!("\"{PREFIX}{}\"", self.name))
    }
}

/// The fingerprint on a file that [`Kind::read`] accepts.
pub fn stated_fingerprint(file: &str) -> String {
    #[derive(serde::Deserialize)]
    struct Envelope {
        fingerprint: String,
    }
    let envelope = serde_json::from_slice::<Envelope>(without_bom(file.as_bytes()));
    envelope
        .map(|envelope| envelope.fingerprint)
        .unwrap_or_default()
}

/// Follows the ids, columns, wavelengths and values, and nothing of the file that held them.
pub fn data_fingerprint(data: &Dataset) -> String {
    let mut hasher = Sha256::new();
    feed(
        &mut hasher,
        &to_json(&(data.samples(), data.spectra().axis())),
    );
    for value in data.spectra().iter().flatten() {
        hasher.update(value.to_le_bytes());
    }
    shorten(hasher)
}

pub(crate) fn checksum(bytes: &[u8]) -> String {
    shorten(Sha256::new_with_prefix(bytes))
}

fn shorten(hasher: Sha256) -> String {
    let digest = hasher.finalize();
    digest[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub(crate) fn is_envelope(bytes: &[u8]) -> bool {
    mentions(bytes, &format!("\"{PREFIX}"))
}

fn mentions(bytes: &[u8], format: &str) -> bool {
    let opening = String::from_utf8_lossy(without_bom(&bytes[..bytes.len().min(300)]));
    opening.trim_start().starts_with('{') && opening.contains(format)
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn to_json(content: &impl Serialize) -> Value {
    serde_json::to_value(content).expect("stored types have text for keys")
}

/// The first 64 bits of a SHA-256 that ignores spacing, key order and the spelling of numbers.
fn hash(content: &Value) -> String {
    let mut hasher = Sha256::new();
    feed(&mut hasher, content);
    shorten(hasher)
}

fn feed(hasher: &mut Sha256, value: &Value) {
    let mut open = |tag: u8, word: u64| {
        hasher.update([tag]);
        hasher.update(word.to_le_bytes());
    };
    match value {
        Value::Null => open(b'0', 0),
        Value::Bool(truth) => open(b'b', u64::from(*truth)),
        // Adding zero gives −0 and +0 the same bits.
        Value::Number(number) => open(b'n', (number.as_f64().unwrap_or(0.0) + 0.0).to_bits()),
        Value::String(text) => {
            open(b's', text.len() as u64);
            hasher.update(text);
        }
        Value::Array(items) => {
            open(b'a', items.len() as u64);
            items.iter().for_each(|item| feed(hasher, item));
        }
        Value::Object(fields) => {
            open(b'o', fields.len() as u64);
            // Without its `preserve_order` feature, serde_json keeps the keys sorted.
            for (key, item) in fields {
                feed(hasher, &key.as_str().into());
                feed(hasher, item);
            }
        }
    }
}
