//! ASD FieldSpec and LabSpec.

use overtone_core::Unit;

use super::Reader;
use super::bytes::{Bytes, damaged};
use crate::scans::{Scans, choose_part};
use crate::{Options, Result};

pub(super) const READER: Reader = Reader {
    name: "ASD",
    recognises: |file| {
        matches!(
            file,
            [b'A', b'S', b'D', ..] | [b'a', b's', b'd' | b'1'..=b'9', ..]
        ) && file.iter().take(HEADER).any(|&byte| byte == 0)
    },
    read,
};

const HEADER: usize = 484;

const RAW: u8 = 0;
const REFLECTANCE: u8 = 1;
const TRANSMITTANCE: u8 = 6;

fn read(file: &[u8], options: &Options) -> Result<Scans> {
    let file = Bytes(file);
    let (channels, first, step) = (file.u16(204)?, file.f32(191)?, file.f32(195)?);
    let (stored, rest) = spectrum(file, file.from(HEADER)?)?;
    let positions = (0..channels).map(|i| first + step * i as f64).collect();
    let scans = |values| Scans::new(positions, Some(Unit::Nanometre), values);

    // The first version stores the finished spectrum. Later ones store counts, then the white.
    if !matches!(file.u8(2)?, b'2'..=b'9') {
        return Ok(scans(stored));
    }
    let (white, _) = spectrum(file, rest.from(20 + rest.u16(18)?)?)?;
    let kind = file.u8(186)?;
    let is_ratio = matches!(kind, REFLECTANCE | TRANSMITTANCE) || kind == RAW && rest.u16(0)? != 0;
    if white.iter().all(|&counts| counts == 0.0) {
        return Ok(scans(stored));
    }
    let ratio = if kind == TRANSMITTANCE {
        "transmittance"
    } else {
        "reflectance"
    };
    let names = [ratio, "counts", "white reference"]
        .map(String::from)
        .to_vec();
    let chosen = choose_part("spectra", &names, Some(usize::from(!is_ratio)), options)?;
    let values = match chosen {
        0 => stored
            .iter()
            .zip(white)
            .map(|(counts, white)| counts / white)
            .collect(),
        1 => stored,
        _ => white,
    };
    Ok(scans(values).part_of(names, chosen))
}

/// The values at the start of `data`, and what follows them.
fn spectrum<'a>(file: Bytes, data: Bytes<'a>) -> Result<(Vec<f64>, Bytes<'a>)> {
    let channels = file.u16(204)?;
    let (values, width) = match file.u8(199)? {
        0 => (data.f32s(0, channels)?, 4),
        2 => (data.numbers(0, channels, f64::from_le_bytes)?, 8),
        _ => return Err(damaged("its values are of no known type")),
    };
    Ok((values, data.from(width * channels)?))
}
