//! Bruker OPUS: a directory of blocks, in which each block of data has one of parameters.

use std::cmp::Reverse;
use std::collections::HashMap;

use overtone_core::Unit;

use super::Reader;
use super::bytes::{Bytes, damaged};
use crate::problem::refuse;
use crate::scans::{Scans, choose_part, evenly, unique};
use crate::{Options, Result, limits};

pub(super) const READER: Reader = Reader {
    name: "Bruker OPUS",
    recognises: |file| file.starts_with(&[0x0A, 0x0A, 0xFE, 0xFE]),
    read,
};

/// The kinds of block that are spectra, from the most wanted to the least.
const QUANTITIES: [(usize, &str); 13] = [
    (4, "absorbance"),
    (15, "log reflectance"),
    (12, "reflectance"),
    (5, "transmittance"),
    (6, "Kubelka-Munk"),
    (16, "ATR"),
    (19, "calculated absorbance"),
    (18, "calculated transmittance"),
    (10, "Raman"),
    (11, "emission"),
    (17, "photoacoustic"),
    (14, "power"),
    (1, "single channel"),
];

/// Set in a type, this turns a block of data into the block of its parameters.
const PARAMETERS: usize = 0x10;
/// Marks the copy from before a correction, such as that for water vapour.
const SUPERSEDED: usize = 0x4000_0000;
/// Such a block has other fields before its values.
const COMPACT: usize = 4;

#[derive(Clone, Copy)]
struct Entry {
    kind: usize,
    words: usize,
    offset: usize,
}

impl Entry {
    fn bits(self, from: usize, count: usize) -> usize {
        self.kind >> from & ((1 << count) - 1)
    }

    /// Its place among the quantities, unless it is parameters, a report or an interferogram.
    fn quantity(self) -> Option<usize> {
        let is_data = self.bits(4, 6) == 0 && matches!(self.bits(19, 11), 0 | COMPACT);
        // The two bits above these five count the detector's channels.
        QUANTITIES
            .iter()
            .position(|&(code, _)| is_data && code == self.bits(10, 5))
    }

    fn is_reference(self) -> bool {
        self.bits(2, 2) == 2
    }

    fn name(self, quantity: usize) -> String {
        let derivative = [
            "",
            ", first derivative",
            ", second derivative",
            ", derivative",
        ];
        let reference = if self.is_reference() {
            "reference "
        } else {
            ""
        };
        let superseded = if self.kind & SUPERSEDED != 0 {
            ", uncorrected"
        } else {
            ""
        };
        format!(
            "{reference}{}{}{superseded}",
            QUANTITIES[quantity].1,
            derivative[self.bits(17, 2)]
        )
    }

    fn bytes(self, file: Bytes) -> Result<Bytes> {
        file.part(self.offset, self.words.saturating_mul(4))
    }
}

fn read(file: &[u8], options: &Options) -> Result<Scans> {
    let file = Bytes(file);
    let entry = |record: Bytes| {
        Ok(Entry {
            kind: record.u32(0)?,
            words: record.u32(4)?,
            offset: record.u32(8)?,
        })
    };
    let directory = file.records(file.u32(12)?, file.u32(20)?, 12)?;
    let mut entries: Vec<Entry> = directory.map(entry).collect::<Result<_>>()?;
    // OPUS appends, so among blocks of one type the last is the newest.
    entries.sort_by_key(|entry| entry.offset);
    let mut of_kind: HashMap<usize, Vec<Entry>> = HashMap::new();
    entries
        .iter()
        .for_each(|&entry| of_kind.entry(entry.kind).or_default().push(entry));
    let paired = |&data: &Entry| {
        Some((
            data.quantity()?,
            data,
            of_kind.get_mut(&(data.kind | PARAMETERS))?.pop()?,
        ))
    };
    let mut spectra: Vec<(usize, Entry, Entry)> = entries.iter().rev().filter_map(paired).collect();
    spectra.sort_by_key(|&(quantity, data, _)| {
        (
            data.is_reference(),
            quantity,
            data.bits(17, 2),
            data.kind & SUPERSEDED,
            data.bits(15, 2),
            Reverse(data.offset),
        )
    });
    if spectra.is_empty() {
        refuse!(
            "This OPUS file holds no single spectrum. If it is a series, extract its spectra in OPUS."
        );
    }
    let names = unique(
        spectra
            .iter()
            .map(|&(quantity, data, _)| data.name(quantity)),
    );
    let chosen = choose_part("blocks", &names, Some(0), options)?;
    let (_, data, parameters) = spectra[chosen];
    Ok(spectrum(file, data, parameters.bytes(file)?)?.part_of(names, chosen))
}

fn spectrum(file: Bytes, data: Entry, parameters: Bytes) -> Result<Scans> {
    let required = |name| {
        number(parameters, name).ok_or_else(|| damaged(&format!("its spectrum has no {name}")))
    };
    let points = required("NPT")? as usize;
    limits::check_shape(1, points)?;
    let block = data.bytes(file)?;
    let at = if data.bits(19, 11) == COMPACT {
        block.len().saturating_sub(4 * points)
    } else {
        0
    };
    let mut values = match number(parameters, "DPF") {
        Some(2.0) => block.numbers(at, points, i32::from_le_bytes)?,
        _ => block.f32s(at, points)?,
    };
    overtone_core::linalg::scale(&mut values, number(parameters, "CSF").unwrap_or(1.0));
    let unit = parameter(parameters, "DXU").map(|(_, value)| match value.text().as_str() {
        "WN" => Unit::Wavenumber,
        "MI" => Unit::Micrometre,
        "NM" => Unit::Nanometre,
        _ => Unit::Other,
    });
    Ok(Scans::new(
        evenly(required("FXV")?, required("LXV")?, points),
        unit,
        values,
    ))
}

/// A parameter's type and value.
fn parameter<'a>(mut list: Bytes<'a>, name: &str) -> Option<(usize, Bytes<'a>)> {
    loop {
        let (key, size) = (list.array::<3>(0).ok()?, 2 * list.u16(6).ok()?);
        if key == name.as_bytes() {
            return Some((list.u16(4).ok()?, list.part(8, size).ok()?));
        }
        list = list.from(8 + size).ok().filter(|_| key != *b"END")?;
    }
}

fn number(list: Bytes, name: &str) -> Option<f64> {
    match parameter(list, name)? {
        (0, value) => value.array(0).map(i32::from_le_bytes).map(f64::from).ok(),
        (1, value) => value.f64(0).ok(),
        _ => None,
    }
}
