//! MATLAB files of level 5.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::File;

fn element(kind: usize, data: &[u8]) -> Vec<u8> {
    let mut bytes = match data.len() {
        1..=4 => {
            File::default()
                .u16(0, kind)
                .u16(2, data.len())
                .put(4, data)
                .0
        }
        _ => {
            File::default()
                .u32(0, kind)
                .u32(4, data.len())
                .put(8, data)
                .0
        }
    };
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    bytes
}

fn array(class: usize, name: &str, (rows, columns): (usize, usize), content: &[u8]) -> Vec<u8> {
    let flags = element(6, &File::default().u32(0, class).u32(4, 0).0);
    let dimensions = element(5, &File::default().u32(0, rows).u32(4, columns).0);
    element(
        14,
        &[&flags, &dimensions, &element(1, name.as_bytes()), content].concat(),
    )
}

/// `values` holds one column after another.
pub fn matrix(name: &str, rows: usize, values: &[f64]) -> Vec<u8> {
    let data = element(9, &File::default().f64s(0, values).0);
    array(6, name, (rows, values.len() / rows), &data)
}

/// Doubles that are stored as sixteen-bit integers.
pub fn wavelengths(name: &str) -> Vec<u8> {
    let data = File::default().u16(0, 1100).u16(2, 1102).u16(4, 1104);
    array(6, name, (1, 3), &element(4, &data.0))
}

pub fn characters(name: &str, lines: &[&str]) -> Vec<u8> {
    let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let column = |at| {
        lines
            .iter()
            .flat_map(move |line| [*line.as_bytes().get(at).unwrap_or(&b' '), 0])
    };
    array(
        4,
        name,
        (lines.len(), width),
        &element(4, &Vec::from_iter((0..width).flat_map(column))),
    )
}

/// An object of that class, or without one a structure.
pub fn fields(name: &str, class: Option<&str>, fields: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let names = Vec::from_iter(
        fields
            .iter()
            .flat_map(|(name, _)| File(vec![0; 16]).put(0, name).0),
    );
    let mut content = class.map_or_else(Vec::new, |class| element(1, class.as_bytes()));
    content.extend([element(5, &16i32.to_le_bytes()), element(1, &names)].concat());
    content.extend(fields.iter().flat_map(|(_, array)| array));
    array(if class.is_some() { 3 } else { 2 }, name, (1, 1), &content)
}

pub fn compressed(variable: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(variable).unwrap();
    let packed = encoder.finish().unwrap();
    File::default()
        .u32(0, 15)
        .u32(4, packed.len())
        .put(8, packed)
        .0
}

pub fn matlab(variables: &[Vec<u8>]) -> Vec<u8> {
    File::default()
        .put(0, "MATLAB 5.0")
        .put(124, b"\0\x01IM")
        .put(128, variables.concat())
        .0
}

/// Two spectra of three channels, as MATLAB stores them.
pub const TWO_BY_THREE: [f64; 6] = [1.0, 4.0, 2.0, 5.0, 3.0, 6.0];

pub fn matlab_arrays() -> Vec<u8> {
    let spectra = compressed(&matrix("X", 2, &TWO_BY_THREE));
    matlab(&[
        spectra,
        wavelengths("wv"),
        matrix("fat", 2, &[7.5, f64::NAN]),
        characters("names", &["ab", "c"]),
    ])
}

pub fn matlab_dataset() -> Vec<u8> {
    let empty = || element(14, &[]);
    let cells = |rows, columns| array(1, "", (2, 2), &[rows, columns, empty(), empty()].concat());
    let content = [
        ("label", cells(characters("", &["s1", "s2"]), empty())),
        ("axisscale", cells(empty(), wavelengths(""))),
        ("data", matrix("", 2, &TWO_BY_THREE)),
    ];
    matlab(&[fields("spectra", Some("dataset"), &content)])
}
