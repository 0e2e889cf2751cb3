//! The arrays in a MATLAB file of level 5, which `save` writes up to `-v7`.

use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::instrument::bytes::{Bytes, damaged};
use crate::{Result, limits};

pub(super) enum Array {
    Numbers(Matrix),
    /// The rows of a matrix of characters.
    Texts(Vec<String>),
    Cells(Vec<Array>),
    /// A structure's or an object's fields. Of an array of structures, only the first is kept.
    Fields(Vec<(String, Array)>),
    /// Sparse, complex, empty, or of more than two dimensions.
    Other,
}

#[derive(Clone)]
pub(super) struct Matrix {
    pub rows: usize,
    pub columns: usize,
    /// One column after another.
    pub values: Vec<f64>,
}

const MATRIX: usize = 14;
const COMPRESSED: usize = 15;
const COMPLEX: usize = 0x800;
const DEEPEST: usize = 12;
const MOST_ARRAYS: usize = 2_000_000;

/// What the file has cost so far.
#[derive(Default)]
struct Spent {
    bytes: u64,
    values: usize,
    arrays: usize,
}

pub(super) fn variables(file: Bytes) -> Result<Vec<(String, Array)>> {
    let (mut rest, mut spent, mut variables) = (file.from(128)?, Spent::default(), Vec::new());
    while rest.len() >= 8 {
        match element(&mut rest)? {
            (MATRIX, body) => variables.push(array(body, 0, &mut spent)?),
            (COMPRESSED, packed) => {
                variables.push(array(Bytes(&inflate(packed, &mut spent)?), 0, &mut spent)?)
            }
            _ => {}
        }
    }
    Ok(variables)
}

/// The body of the one element inside.
fn inflate(packed: Bytes, spent: &mut Spent) -> Result<Vec<u8>> {
    let broken = |_| damaged("a variable can't be unpacked");
    let (mut decoder, mut tag, mut body) = (ZlibDecoder::new(packed.0), [0; 8], Vec::new());
    decoder.read_exact(&mut tag).map_err(broken)?;
    let size = Bytes(&tag).u32(4)? as u64;
    spent.bytes += size;
    limits::check_unpacked(spent.bytes)?;
    // Asking for one byte more makes the decoder reach its checksum.
    decoder
        .take(size + 1)
        .read_to_end(&mut body)
        .map_err(broken)?;
    Ok(body)
}

/// Takes the next element off `rest`: its type and its data.
fn element<'a>(rest: &mut Bytes<'a>) -> Result<(usize, Bytes<'a>)> {
    let (kind, data, size) = match rest.u16(2)? {
        0 => {
            let (kind, data) = (rest.u16(0)?, rest.part(8, rest.u32(4)?)?);
            let padded = if kind == COMPRESSED {
                data.len()
            } else {
                data.len().next_multiple_of(8)
            };
            (kind, data, 8 + padded)
        }
        // Up to four bytes fit inside the tag.
        small => (rest.u16(0)?, rest.part(4, small.min(4))?, 8),
    };
    *rest = rest.from(size.min(rest.len()))?;
    Ok((kind, data))
}

fn array(mut body: Bytes, depth: usize, spent: &mut Spent) -> Result<(String, Array)> {
    spent.arrays += 1;
    limits::check_count("arrays", spent.arrays, MOST_ARRAYS)?;
    if body.len() == 0 || depth > DEEPEST {
        return Ok((String::new(), Array::Other));
    }
    let flags = element(&mut body)?.1.u32(0)?;
    let class = flags & 0xFF;
    // Past these come function handles and the newer objects, which are laid out otherwise.
    if class > 15 {
        return Ok((String::new(), Array::Other));
    }
    let dimensions = element(&mut body)?.1;
    let (rows, columns) = (dimensions.u32(0)?, dimensions.u32(4)?);
    let name = element(&mut body)?.1.text();
    let count = rows.saturating_mul(columns);
    let mut inner = |body: &mut Bytes| Ok(array(element(body)?.1, depth + 1, spent)?.1);
    let content = match class {
        _ if count == 0 || flags & COMPLEX != 0 => Array::Other,
        1 => Array::Cells(
            (0..count)
                .map(|_| inner(&mut body))
                .collect::<Result<_>>()?,
        ),
        2 | 3 => {
            if class == 3 {
                let _class_name = element(&mut body)?;
            }
            let length = element(&mut body)?.1.u32(0)?.max(1);
            let names = element(&mut body)?.1.0.chunks(length);
            let field = |name| Ok((Bytes(name).text(), inner(&mut body)?));
            Array::Fields(names.map(field).collect::<Result<_>>()?)
        }
        _ if dimensions.len() > 8 => Array::Other,
        4 => characters(element(&mut body)?, rows, count, spent)?,
        6.. => Array::Numbers(Matrix {
            rows,
            columns,
            values: numbers(element(&mut body)?, count, spent)?,
        }),
        _ => Array::Other,
    };
    Ok((name, content))
}

/// The stored type can be narrower than the array's class.
fn numbers((kind, data): (usize, Bytes), count: usize, spent: &mut Spent) -> Result<Vec<f64>> {
    spent.values = spent.values.saturating_add(count);
    limits::check_count("values", spent.values, limits::VALUES)?;
    match kind {
        1 => data.numbers(0, count, i8::from_le_bytes),
        2 => data.numbers(0, count, u8::from_le_bytes),
        3 => data.numbers(0, count, i16::from_le_bytes),
        4 | 17 => data.numbers(0, count, u16::from_le_bytes),
        5 => data.numbers(0, count, i32::from_le_bytes),
        6 | 18 => data.numbers(0, count, u32::from_le_bytes),
        7 => data.f32s(0, count),
        9 => data.numbers(0, count, f64::from_le_bytes),
        12 => data.numbers(0, count, |bytes| i64::from_le_bytes(bytes) as f64),
        13 => data.numbers(0, count, |bytes| u64::from_le_bytes(bytes) as f64),
        _ => Err(damaged("an array's values are of no known type")),
    }
}

fn characters(
    (kind, data): (usize, Bytes),
    rows: usize,
    count: usize,
    spent: &mut Spent,
) -> Result<Array> {
    const UTF_8: usize = 16;
    let letter = |code: f64| char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
    let letters: Vec<char> = match kind {
        UTF_8 => String::from_utf8_lossy(data.0)
            .chars()
            .take(count)
            .collect(),
        _ => numbers((kind, data), count, spent)?
            .into_iter()
            .map(letter)
            .collect(),
    };
    spent.arrays += rows.min(letters.len());
    limits::check_count("arrays", spent.arrays, MOST_ARRAYS)?;
    let row = |row: usize| {
        crate::text::trim(&String::from_iter(letters[row..].iter().step_by(rows))).into()
    };
    Ok(Array::Texts(
        (0..rows.min(letters.len())).map(row).collect(),
    ))
}
