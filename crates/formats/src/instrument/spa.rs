//! Thermo OMNIC: one spectrum (SPA) or a group of them (SPG), behind a directory of keys.

use overtone_core::Unit;

use super::Reader;
use super::blocks::{self, Block};
use super::bytes::{Bytes, damaged};
use crate::scans::{Scans, evenly};
use crate::{Options, Result};

pub(super) const READER: Reader = Reader {
    name: "Thermo OMNIC",
    recognises: |file| {
        file.starts_with(b"Spectral Data File") && file.iter().take(304).any(|&byte| byte == 0)
    },
    read,
};

const HEADER: usize = 2;
const VALUES: usize = 3;
const TITLE: usize = 107;

fn read(file: &[u8], options: &Options) -> Result<Scans> {
    let file = Bytes(file);
    let entries = |key: usize| -> Result<Vec<Bytes>> {
        let directory = file.records(304, file.u16(294)?, 16)?;
        let keyed = directory.filter(|entry| entry.u16(0) == Ok(key));
        keyed
            .map(|entry| file.part(entry.u32(2)?, entry.u32(6)?))
            .collect()
    };
    let (headers, values, titles) = (entries(HEADER)?, entries(VALUES)?, entries(TITLE)?);
    let sizes = values.iter().map(|values| values.len() as u64);
    if sizes.sum::<u64>() > file.len() as u64 {
        return Err(damaged("its spectra overlap"));
    }
    let block = |(index, (header, values)): (usize, (&Bytes, &Bytes))| {
        let points = header.u32(4)?;
        Ok(Block {
            title: titles.get(index).map_or_else(String::new, |title| {
                Bytes(&title.0[..title.len().min(256)]).text()
            }),
            values: values.f32s(0, points)?,
            positions: evenly(header.f32(16)?, header.f32(20)?, points),
            unit: Some(unit(header.u8(8)?)),
            quantity: header.u8(12)?.to_string(),
            ..Block::default()
        })
    };
    let blocks = headers.iter().zip(&values).enumerate().map(block);
    blocks::gather(blocks.collect::<Result<_>>()?, options)
}

fn unit(code: u8) -> Unit {
    match code {
        // The second is Raman shift.
        1 | 32 => Unit::Wavenumber,
        3 => Unit::Nanometre,
        4 => Unit::Micrometre,
        _ => Unit::Other,
    }
}
