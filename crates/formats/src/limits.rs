//! The most that one import takes. Past these, a browser would run out of memory.

use crate::Result;
use crate::problem::refuse;

const MEGABYTE: usize = 1_000_000;

/// The size of one file.
pub const FILE_BYTES: usize = 1000 * MEGABYTE;
/// The size of all that is read at once, with archives and workbooks unpacked.
pub const UNPACKED_BYTES: usize = 1500 * MEGABYTE;
/// Spectra × channels.
pub const VALUES: usize = 100_000_000;
pub const SPECTRA: usize = 1_000_000;
pub const CHANNELS: usize = 1_000_000;
/// The properties and labels in one file.
pub const FIELDS: usize = 2000;
pub const FILES: usize = 100_000;

/// Refuses a file by its size alone, so that it need not be loaded first.
pub fn check_file(bytes: u64) -> Result<()> {
    check_bytes("This file takes", bytes, FILE_BYTES)
}

pub fn check_unpacked(bytes: u64) -> Result<()> {
    check_bytes("Unpacked, the data take", bytes, UNPACKED_BYTES)
}

fn check_bytes(what: &str, bytes: u64, limit: usize) -> Result<()> {
    if bytes > limit as u64 {
        let (found, limit) = (bytes.div_ceil(MEGABYTE as u64), limit / MEGABYTE);
        refuse!("{what} {found} MB, and the limit is {limit} MB. Load the data in parts.");
    }
    Ok(())
}

pub(crate) fn check_count(what: &str, found: usize, limit: usize) -> Result<()> {
    overtone_core::Error::unless_within(what, limit, found, "Load the data in parts.")?;
    Ok(())
}

pub(crate) fn check_shape(spectra: usize, channels: usize) -> Result<()> {
    check_count("spectra", spectra, SPECTRA)?;
    check_count("channels", channels, CHANNELS)?;
    let values = spectra.saturating_mul(channels);
    check_count("values (spectra × channels)", values, VALUES)
}
