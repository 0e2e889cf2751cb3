//! The formats of instruments and their software. Each is one file, and one line in [`READERS`].

mod asd;
mod blocks;
mod bytes;
mod foss;
mod jcamp;
mod matlab;
mod opus;
mod spa;
mod spc;

use crate::scans::Scans;
use crate::{Options, Result};

pub(crate) struct Reader {
    pub name: &'static str,
    /// Looks only at the start of the file.
    pub recognises: fn(&[u8]) -> bool,
    pub read: fn(&[u8], &Options) -> Result<Scans>,
}

/// Those with a signature come before those that are known only by a plausible header.
pub(crate) const READERS: [Reader; 7] = [
    opus::READER,
    spa::READER,
    matlab::READER,
    jcamp::READER,
    asd::READER,
    spc::READER,
    foss::READER,
];
