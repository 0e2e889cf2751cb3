//! Knowing a file by its content.

use crate::problem::refuse;
use crate::table::{self, Content, Dialect, References};
use crate::{Options, Result, limits, stored, text};

pub(super) fn read(
    bytes: &[u8],
    options: &Options,
    progress: &mut dyn FnMut(f64),
) -> Result<(&'static str, Content)> {
    limits::check_file(bytes.len() as u64)?;
    if stored::is_envelope(bytes) {
        refuse!("This is something that Overtone saved, and not a file of spectra.");
    }
    let text = text::decode(bytes);
    let dialect = Dialect::of(&text, options)?;
    Ok(("Text table", table::read(text, dialect, options, progress)?))
}

pub(super) fn references(bytes: &[u8], options: &Options) -> Result<References> {
    limits::check_file(bytes.len() as u64)?;
    let text = text::decode(bytes);
    let dialect = Dialect::of(&text, options)?;
    table::read_references(text, dialect, options)
}
