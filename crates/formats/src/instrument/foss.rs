//! FOSS ISI: spectra (NIR), and spectra with reference values (CAL).

use overtone_core::{Column, Unit, Values};

use super::Reader;
use super::bytes::{Bytes, damaged};
use crate::scans::{Known, Scans, unique};
use crate::{Options, Result};

pub(super) const READER: Reader = Reader {
    name: "FOSS NIR/CAL",
    // There is no signature, but the segments' points must add up.
    recognises: |file| {
        let file = Bytes(file);
        let adds_up = |segments: Vec<usize>| {
            file.u16(6)
                .is_ok_and(|points| points > 0 && points == segments.iter().sum::<usize>())
        };
        matches!(file.u16(0), Ok(1 | 2)) && segments(file).is_ok_and(adds_up)
    },
    read,
};

const RECORD_HEADER: usize = 256;
const MOST_CONSTITUENTS: usize = 32;
const EVEN_SPACING: usize = 1;

/// The points in each segment. The slots past these may hold leftovers.
fn segments(file: Bytes) -> Result<Vec<usize>> {
    file.records(162, file.u16(160)?.min(20), 2)?
        .map(|slot| slot.u16(0))
        .collect()
}

fn read(file: &[u8], _: &Options) -> Result<Scans> {
    let file = Bytes(file);
    let (points, constituents) = (file.u16(6)?, file.u16(8)?);
    if constituents > MOST_CONSTITUENTS {
        return Err(damaged("it announces more than 32 constituents"));
    }
    let references_at = RECORD_HEADER + (4 * points).next_multiple_of(128);
    let records = file.records(
        896,
        file.u16(2)? + file.u16(4)?,
        references_at + 4 * MOST_CONSTITUENTS,
    )?;
    let kept: Vec<Bytes> = records.filter(|record| record.u8(15) == Ok(0)).collect();

    let mut scans = axis(file)?;
    let mut ids = Vec::new();
    for record in &kept {
        ids.push(record.part(0, 13)?.text());
        scans.values.extend(record.f32s(RECORD_HEADER, points)?);
    }
    let mut zeros = 0;
    let mut columns = Vec::new();
    let names = file
        .records(384, constituents, 16)?
        .zip(1..)
        .map(|(name, n)| match name.text() {
            name if name.is_empty() => format!("constituent {n}"),
            name => name,
        });
    for (index, name) in unique(names).into_iter().enumerate() {
        let stored = kept
            .iter()
            .map(|record| record.f32(references_at + 4 * index));
        let stored: Vec<f64> = stored.collect::<Result<_>>()?;
        zeros += stored.iter().filter(|&&value| value == 0.0).count();
        let measured = |value: f64| (value != 0.0 && value.is_finite()).then_some(value);
        columns.push(Column {
            name,
            values: Values::Numbers(stored.into_iter().map(measured).collect()),
        });
    }
    if zeros > 0 {
        scans.notes.push(format!(
            "FOSS stores 0 for a reference value that was not measured, so {zeros} count as empty."
        ));
    }
    scans.known = Known {
        ids: Some(("sample".into(), ids)),
        columns,
    };
    Ok(scans)
}

fn axis(file: Bytes) -> Result<Scans> {
    let segments = segments(file)?;
    // Filter instruments describe their wavelengths in other ways.
    if file.u16(202)? != EVEN_SPACING || segments.len() > 7 {
        let numbers = (1..=file.u16(6)?).map(|n| n as f64).collect();
        return Ok(Scans::new(numbers, Some(Unit::Other), Vec::new()));
    }
    let mut positions = Vec::new();
    for (segment, points) in segments.into_iter().enumerate() {
        let (start, step) = (file.f32(204 + 4 * segment)?, file.f32(232 + 4 * segment)?);
        positions.extend((0..points).map(|i| start + step * i as f64));
    }
    Ok(Scans::new(positions, Some(Unit::Nanometre), Vec::new()))
}
