//! Galactic SPC, in its present layout and in that of before 1996.

use overtone_core::Unit;

use super::Reader;
use super::blocks::{self, Block};
use super::bytes::{Bytes, damaged};
use crate::problem::refuse;
use crate::scans::{Scans, evenly};
use crate::{Options, Result, limits};

pub(super) const READER: Reader = Reader {
    name: "Galactic SPC",
    // The version is a letter, which a text could have there too. A header has NULs.
    recognises: |file| {
        matches!(file.get(1), Some(&(NEW | BIG_ENDIAN | OLD)))
            && file.iter().take(32).filter(|&&byte| byte == 0).count() >= 2
    },
    read,
};

const NEW: u8 = 0x4B;
const BIG_ENDIAN: u8 = 0x4C;
const OLD: u8 = 0x4D;

const SHORT_VALUES: u8 = 0x01;
const SEVERAL: u8 = 0x04;
const OWN_AXES: u8 = 0x40;
const LISTED_AXIS: u8 = 0x80;

const SUBFILE_HEADER: usize = 32;
/// This exponent means that the values are floats.
const FLOATS: i32 = -128;

fn read(file: &[u8], options: &Options) -> Result<Scans> {
    let file = Bytes(file);
    match file.u8(1)? {
        NEW if file.u8(0)? & OWN_AXES != 0 => blocks::gather(own_axes(file)?, options),
        NEW => shared_axis(file),
        OLD => old(file),
        _ => refuse!("This SPC file is big-endian, which can't be read. Export it as text."),
    }
}

fn shared_axis(file: Bytes) -> Result<Scans> {
    let (flags, points) = (file.u8(0)?, file.u32(4)?);
    limits::check_shape(subfiles(file)?, points)?;
    let is_listed = flags & LISTED_AXIS != 0;
    let mut rest = file.from(512 + if is_listed { 4 * points } else { 0 })?;
    let mut values = Vec::new();
    for _ in 0..subfiles(file)? {
        let (spectrum, size) = subfile_values(file, rest, SUBFILE_HEADER, points)?;
        values.extend(spectrum);
        rest = rest.from(size)?;
    }
    let positions = match is_listed {
        true => file.f32s(512, points)?,
        false => evenly(file.f64(8)?, file.f64(16)?, points),
    };
    Ok(Scans::new(positions, unit(file.u8(28)?), values))
}

fn own_axes(file: Bytes) -> Result<Vec<Block>> {
    let mut rest = file.from(512)?;
    let block = |_| {
        let points = rest.u32(16)?;
        let positions = rest.f32s(SUBFILE_HEADER, points)?;
        let (values, size) = subfile_values(file, rest, SUBFILE_HEADER + 4 * points, points)?;
        rest = rest.from(size)?;
        Ok(Block {
            positions,
            unit: unit(file.u8(28)?),
            values,
            ..Block::default()
        })
    };
    (0..subfiles(file)?).map(block).collect()
}

fn subfiles(file: Bytes) -> Result<usize> {
    Ok(if file.u8(0)? & SEVERAL == 0 {
        1
    } else {
        file.u32(24)?.max(1)
    })
}

/// A subfile's values, which start `at` that offset in it, and the subfile's size.
fn subfile_values(
    file: Bytes,
    subfile: Bytes,
    at: usize,
    points: usize,
) -> Result<(Vec<f64>, usize)> {
    let flags = file.u8(0)?;
    let overall = signed(file.u8(3)?);
    let exponent = if flags & SEVERAL == 0 || overall == FLOATS {
        overall
    } else {
        signed(subfile.u8(1)?)
    };
    let (values, width) = if exponent == FLOATS {
        (subfile.f32s(at, points)?, 4)
    } else if flags & SHORT_VALUES != 0 {
        (
            scaled(
                subfile.numbers(at, points, i16::from_le_bytes)?,
                exponent - 16,
            ),
            2,
        )
    } else {
        (
            scaled(
                subfile.numbers(at, points, i32::from_le_bytes)?,
                exponent - 32,
            ),
            4,
        )
    };
    Ok((values, at + width * points))
}

/// The header has 224 bytes, the subfiles run to the end, and each value's high word is first.
fn old(file: Bytes) -> Result<Scans> {
    let (flags, points) = (file.u8(0)?, file.f32(4)? as usize);
    limits::check_shape(1, points)?;
    let is_short = flags & SHORT_VALUES != 0;
    let size = SUBFILE_HEADER + points * if is_short { 2 } else { 4 };
    let count = if flags & SEVERAL == 0 {
        1
    } else {
        file.from(224)?.len() / size
    };
    if count == 0 {
        return Err(damaged("it ends before its first spectrum"));
    }
    let mut values = Vec::new();
    for subfile in file.records(224, count, size)? {
        let exponent = match flags & SEVERAL {
            0 => i16::from_le_bytes(file.array(2)?).into(),
            _ => signed(subfile.u8(1)?),
        };
        let swapped = |[a, b, c, d]: [u8; 4]| i32::from_le_bytes([c, d, a, b]);
        values.extend(match is_short {
            true => scaled(
                subfile.numbers(SUBFILE_HEADER, points, i16::from_le_bytes)?,
                exponent - 16,
            ),
            false => scaled(
                subfile.numbers(SUBFILE_HEADER, points, swapped)?,
                exponent - 32,
            ),
        });
    }
    Ok(Scans::new(
        evenly(file.f32(8)?, file.f32(12)?, points),
        unit(file.u8(16)?),
        values,
    ))
}

fn signed(byte: u8) -> i32 {
    byte.cast_signed().into()
}

fn scaled(mut values: Vec<f64>, exponent: i32) -> Vec<f64> {
    overtone_core::linalg::scale(&mut values, 2f64.powi(exponent));
    values
}

fn unit(code: u8) -> Option<Unit> {
    match code {
        0 => None,
        // The second is Raman shift.
        1 | 13 => Some(Unit::Wavenumber),
        2 => Some(Unit::Micrometre),
        3 => Some(Unit::Nanometre),
        _ => Some(Unit::Other),
    }
}
