//! Knowing a file by its content.

use std::borrow::Cow;

use crate::archive::{Archive, is_zip};
use crate::instrument::READERS;
use crate::problem::refuse;
use crate::table::{self, Content, Dialect, References};
use crate::{Options, Result, limits, stored, text, workbook};

pub(super) enum Opened<'a> {
    Archive(Archive<'a>),
    File {
        format: &'static str,
        content: Content,
        /// A workbook's further sheets, which may hold the reference values.
        sheets: Vec<(String, References)>,
    },
}

pub(super) fn open<'a>(
    bytes: &'a [u8],
    options: &Options,
    progress: &mut dyn FnMut(f64),
) -> Result<Opened<'a>> {
    limits::check_file(bytes.len() as u64)?;
    let (format, content, sheets) = if is_zip(bytes) {
        let archive = Archive::open(bytes)?;
        if !is_workbook(&archive)? {
            return Ok(Opened::Archive(archive));
        }
        let (content, sheets) = workbook::read(bytes, options, progress)?;
        ("Excel workbook", content, sheets)
    } else if let Some(reader) = READERS.iter().find(|reader| (reader.recognises)(bytes)) {
        let scans = (reader.read)(bytes, options)?;
        (
            reader.name,
            Some(Content::Spectra(Box::new(scans))),
            Vec::new(),
        )
    } else {
        let text = as_text(bytes)?;
        let (format, dialect) = (text_format(&text), Dialect::of(&text, options)?);
        (
            format,
            table::read(text, dialect, options, progress)?,
            Vec::new(),
        )
    };
    let content = content.map_or_else(table::no_wavelengths, Ok)?;
    Ok(Opened::File {
        format,
        content,
        sheets,
    })
}

pub(super) fn references(bytes: &[u8], options: &Options) -> Result<References> {
    limits::check_file(bytes.len() as u64)?;
    if is_zip(bytes) && is_workbook(&Archive::open(bytes)?)? {
        return workbook::references(bytes, options);
    }
    let text = as_text(bytes)?;
    let dialect = Dialect::of(&text, options)?;
    table::read_references(text, dialect, options)
}

fn is_workbook(archive: &Archive) -> Result<bool> {
    if archive.holds("xl/workbook.bin") || archive.holds("META-INF/manifest.xml") {
        refuse!("This kind of spreadsheet can't be read. Save it as .xlsx or as CSV.");
    }
    Ok(archive.holds("xl/workbook.xml"))
}

fn as_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if stored::is_envelope(bytes) {
        refuse!("This is something that Overtone saved, and not a file of spectra.");
    }
    if bytes.starts_with(&[0xD0, 0xCF, 0x11, 0xE0]) {
        refuse!("This is an old or a password-protected Office file. Save it as .xlsx or as CSV.");
    }
    let text = text::decode(bytes);
    let opening = &text.as_bytes()[..text.len().min(2000)];
    let controls = opening
        .iter()
        .filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    if controls.count() > 4 + opening.len() / 25 {
        refuse!(
            "This is not a format that Overtone knows. It reads text tables, .xlsx, JCAMP-DX, SPC, \
             OPUS, OMNIC, ASD, FOSS and MATLAB files. Export the spectra as one of those."
        );
    }
    if text::trim(&text).is_empty() {
        refuse!("The file is empty. Export the data again.");
    }
    Ok(text)
}

/// These exports are tables like any other. The name only assures the user.
fn text_format(text: &str) -> &'static str {
    const SIGNS: [(&str, &str); 4] = [
        (">>>>>", "Ocean text export"),
        ("Columns [", "Spectral Evolution"),
        ("Scan Config", "NIRscan export"),
        ("num_wavelengths", "SCiO export"),
    ];
    let opening = &text[..text.floor_char_boundary(16_000)];
    let signed = SIGNS.iter().find(|(sign, _)| opening.contains(sign));
    signed.map_or("Text table", |&(_, name)| name)
}
