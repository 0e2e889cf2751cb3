//! JCAMP-DX: labelled records, in blocks that may nest.

mod ordinates;

use std::collections::HashMap;

use overtone_core::words::typed_number;
use overtone_core::{Column, Values};

use super::Reader;
use super::blocks::{self, Block};
use super::bytes::damaged;
use crate::problem::{quoted, refuse};
use crate::scans::{Scans, evenly};
use crate::{Options, Result, limits, text, words};

pub(super) const READER: Reader = Reader {
    name: "JCAMP-DX",
    recognises: |file| {
        let opening = text::decode(&file[..file.len().min(1000)]);
        let mut lines = opening.split(['\n', '\r']).map(text::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with("$$"));
        first
            .and_then(label)
            .is_some_and(|(label, _)| label == "TITLE" || label == "JCAMPDX")
    },
    read,
};

/// A block's records by label. Each is the rest of its line, and then the lines that follow.
type Records<'a> = HashMap<String, Vec<&'a str>>;

/// The label, in the spelling that all its spellings share, and the rest of the line.
fn label(line: &str) -> Option<(String, &str)> {
    let (label, rest) = line.strip_prefix("##")?.split_once('=')?;
    let kept = label
        .chars()
        .filter(|c| !matches!(c, ' ' | '-' | '_' | '/' | '\t'));
    Some((kept.map(|c| c.to_ascii_uppercase()).collect(), rest.trim()))
}

fn read(file: &[u8], options: &Options) -> Result<Scans> {
    let text = text::decode(file);
    let mut all = vec![Records::new()];
    let mut open: Option<&mut Vec<&str>> = None;
    for line in text.split(['\n', '\r']) {
        let line = text::trim(line.split("$$").next().unwrap_or_default());
        if let Some((label, rest)) = label(line) {
            // A link block's own records all come before its first inner title.
            if label == "TITLE" {
                all.push(Records::new());
            }
            let records = all.last_mut().expect("there is always a block");
            open = Some(records.entry(label).insert_entry(vec![rest]).into_mut());
        } else if let Some(lines) = open.as_mut().filter(|_| !line.is_empty()) {
            lines.push(line);
        }
    }
    // A run of equal values takes only a few bytes, but no spectrum consists of that.
    let mut room = file
        .len()
        .saturating_mul(50)
        .saturating_add(20_000)
        .min(limits::VALUES);
    let has_spectrum =
        |records: &&Records| records.contains_key("XYDATA") || records.contains_key("XYPOINTS");
    let blocks = all
        .iter()
        .filter(has_spectrum)
        .map(|records| block(records, &mut room));
    let blocks: Vec<Block> = blocks.collect::<Result<_>>()?;
    if blocks.is_empty() {
        refuse!(
            "This JCAMP-DX file has no XYDATA or XYPOINTS. Export the spectrum, and not a peak table or n-tuples."
        );
    }
    blocks::gather(blocks, options)
}

fn block(records: &Records, room: &mut usize) -> Result<Block> {
    let text = |label: &str| records.get(label).map_or("", |lines| lines[0]);
    // Some software writes the decimal mark of the computer that it runs on.
    let number = |label: &str| typed_number(text(label).split_whitespace().next()?);
    let required =
        |label: &str| number(label).ok_or_else(|| damaged(&format!("a spectrum has no {label}")));
    let (positions, mut values) = if let Some(table) = records
        .get("XYDATA")
        .filter(|table| table[0].contains("++"))
    {
        let points = required("NPOINTS")? as usize;
        *room = room
            .checked_sub(points)
            .ok_or_else(|| damaged("it announces far more points than it could hold"))?;
        let values = ordinates::decode(&table[1..], points)?;
        (
            evenly(required("FIRSTX")?, required("LASTX")?, values.len()),
            values,
        )
    } else {
        let table = records.get("XYPOINTS").or(records.get("XYDATA"));
        pairs(
            table.map_or(&[], |table| &table[1..]),
            number("XFACTOR").unwrap_or(1.0),
        )?
    };
    if let Some(points) = number("NPOINTS").filter(|&points| points != values.len() as f64) {
        return Err(damaged(&format!(
            "it announces {points} points, and has {}",
            values.len()
        )));
    }
    overtone_core::linalg::scale(&mut values, number("YFACTOR").unwrap_or(1.0));
    let description = format!("{} {}", text("TITLE"), text("SAMPLEDESCRIPTION")).to_lowercase();
    let kinds = ["dark spectrum", "reference spectrum", "background spectrum"];
    Ok(Block {
        title: text("TITLE").into(),
        positions,
        unit: words::unit_in(text("XUNITS")),
        values,
        quantity: text("YUNITS").to_lowercase(),
        is_background: kinds.iter().any(|kind| description.contains(kind)),
        properties: records
            .get("CONCENTRATIONS")
            .map_or_else(Vec::new, |lines| concentrations(lines)),
    })
}

fn pairs(lines: &[&str], x_factor: f64) -> Result<(Vec<f64>, Vec<f64>)> {
    let mut numbers = Vec::new();
    // In `176,36, 32822,795` only the comma before a space separates.
    let is_continental = lines
        .iter()
        .all(|line| !line.contains('.') && line.contains(", "));
    for line in lines {
        let separates = |c: char| c.is_whitespace() || c == ';' || c == ',' && !is_continental;
        for word in line
            .split(separates)
            .map(|word| word.trim_matches(','))
            .filter(|word| !word.is_empty())
        {
            let value = if word == "?" {
                Some(f64::NAN)
            } else {
                typed_number(word)
            };
            numbers.push(
                value.ok_or_else(|| damaged(&format!("{} is among its numbers", quoted(word))))?,
            );
        }
    }
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| (x * x_factor, y)).unzip()),
        _ => Err(damaged("its last wavelength has no value")),
    }
}

/// Reference values, listed as `(name, value, unit)`.
fn concentrations(lines: &[&str]) -> Vec<Column> {
    let column = |line: &&str| {
        let mut fields = line.strip_prefix('(')?.trim_end_matches(')').split(',');
        let name = fields.next()?.trim_matches([' ', '<', '>']).into();
        Some(Column {
            name,
            values: Values::Numbers(vec![typed_number(fields.next()?)]),
        })
    };
    lines
        .iter()
        .filter_map(column)
        .take(limits::FIELDS)
        .collect()
}
