//! A project file: a line of choices, a line that lists the attachments, then their bytes.
//!
//! Both lines are JSON envelopes. The attachments stay raw, so that large data save at once.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::problem::refuse;
use crate::stored::{Kind, PROJECT, checksum};

const ATTACHMENTS: Kind = Kind::new("attachments", 1);

#[derive(Serialize, Deserialize)]
pub struct Attachment {
    /// The number by which the choices name it.
    id: u64,
    length: usize,
    fingerprint: String,
}

impl Attachment {
    pub fn of(id: u64, bytes: &[u8]) -> Self {
        Self {
            id,
            length: bytes.len(),
            fingerprint: checksum(bytes),
        }
    }
}

/// The line that goes between the choices and the attachments.
pub fn list(attachments: &[Attachment]) -> String {
    ATTACHMENTS.write(&attachments)
}

pub struct Parts<'a> {
    /// For [`PROJECT`] to read.
    pub choices: &'a [u8],
    pub attachments: Vec<(u64, &'a [u8])>,
}

/// Checks all of a file before it gives any of it.
pub fn open(file: &[u8]) -> Result<Parts<'_>> {
    let (choices, rest) = first_line(file);
    PROJECT.read::<IgnoredAny>(choices)?;
    let (list, mut rest) = first_line(rest);
    let mut take = |attachment: Attachment| {
        let bytes = rest.split_off(..attachment.length)?;
        (checksum(bytes) == attachment.fingerprint).then_some((attachment.id, bytes))
    };
    let list = ATTACHMENTS.read::<Vec<Attachment>>(list).ok();
    match list.and_then(|list| list.into_iter().map(&mut take).collect()) {
        Some(attachments) => Ok(Parts {
            choices,
            attachments,
        }),
        None => refuse!(
            "This project file is damaged: its data are cut short or changed. Save or copy it again."
        ),
    }
}

fn first_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = bytes.iter().position(|&byte| byte == b'\n');
    bytes.split_at(end.map_or(bytes.len(), |end| end + 1))
}
