//! Small files of each format, built byte by byte.

mod matlab;

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

pub use self::matlab::*;

/// Bytes that grow with zeros to take whatever is put in them.
#[derive(Default)]
pub struct File(pub Vec<u8>);

impl File {
    pub fn put(mut self, at: usize, bytes: impl AsRef<[u8]>) -> Self {
        let end = at + bytes.as_ref().len();
        self.0.resize(self.0.len().max(end), 0);
        self.0[at..end].copy_from_slice(bytes.as_ref());
        self
    }

    pub fn u16(self, at: usize, number: usize) -> Self {
        self.put(at, (number as u16).to_le_bytes())
    }

    pub fn u32(self, at: usize, number: usize) -> Self {
        self.put(at, (number as u32).to_le_bytes())
    }

    pub fn f32s(self, at: usize, numbers: &[f32]) -> Self {
        self.put(
            at,
            Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes())),
        )
    }

    pub fn f64s(self, at: usize, numbers: &[f64]) -> Self {
        self.put(
            at,
            Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes())),
        )
    }
}

fn spc_header(flags: u8, exponent: i8, subfiles: usize) -> File {
    let header = File::default().put(0, [flags, 0x4B, 0, exponent as u8]);
    header
        .u32(4, 3)
        .f64s(8, &[1104.0, 1100.0])
        .u32(24, subfiles)
        .put(28, [3])
}

/// Integers in the first subfile and floats in the second.
pub fn spc_several() -> Vec<u8> {
    let integers = spc_header(0x04, 0, 2)
        .put(513, [30])
        .u32(544, 1)
        .u32(548, 2)
        .u32(552, 4);
    integers.put(557, [0x80]).f32s(588, &[5.0, 6.0, 7.0]).0
}

/// Sixteen-bit values on a listed axis.
pub fn spc_listed() -> Vec<u8> {
    let axis = spc_header(0x81, 15, 1).f32s(512, &[1100.0, 1103.0, 1110.0]);
    axis.u16(556, 2).u16(558, 0xFFFF).u16(560, 6).0
}

pub fn spc_own_axes() -> Vec<u8> {
    let first = spc_header(0xC4, -128, 2)
        .u32(528, 2)
        .f32s(544, &[1100.0, 1102.0, 1.0, 2.0]);
    first.u32(576, 2).f32s(592, &[1100.0, 1102.0, 3.0, 4.0]).0
}

pub fn spc_old() -> Vec<u8> {
    let header = File::default()
        .put(1, [0x4D])
        .u16(2, 16)
        .f32s(4, &[2.0, 4000.0, 4002.0]);
    header
        .put(16, [1])
        .u16(256, 1)
        .u16(260, 2)
        .u16(262, 0x8000)
        .0
}

/// Three points in a block of four, after a report and a single channel.
pub fn opus() -> Vec<u8> {
    let parameter = |name: &str, kind, value: &[u8]| {
        File::default()
            .put(0, name)
            .u16(4, kind)
            .u16(6, value.len() / 2)
            .put(8, value)
            .0
    };
    let parameters = [
        parameter("NPT", 0, &3i32.to_le_bytes()),
        parameter("FXV", 1, &4008f64.to_le_bytes()),
        parameter("LXV", 1, &4000f64.to_le_bytes()),
        parameter("CSF", 1, &2f64.to_le_bytes()),
        parameter("DXU", 3, b"WN\0\0"),
        parameter("END", 0, b""),
    ]
    .concat();
    let words = parameters.len() / 4;
    let directory = [
        (0x70_100F, 4, 120),
        (0x407, 4, 120),
        (0x417, words, 140),
        (0x101F, words, 140),
        (0x100F, 4, 100),
    ];
    let mut file = File::default()
        .put(0, [0x0A, 0x0A, 0xFE, 0xFE])
        .u32(12, 24)
        .u32(20, directory.len());
    for (at, (kind, words, offset)) in (24..).step_by(12).zip(directory) {
        file = file.u32(at, kind).u32(at + 4, words).u32(at + 8, offset);
    }
    file.f32s(100, &[1.0, 2.0, 3.0, 99.0])
        .f32s(120, &[7.0; 4])
        .put(140, parameters)
        .0
}

pub fn spa() -> Vec<u8> {
    let start = File::default().put(0, "Spectral Data File").u16(294, 2);
    let directory = start
        .u16(304, 2)
        .u32(306, 340)
        .u32(310, 24)
        .u16(320, 3)
        .u32(322, 370)
        .u32(326, 16);
    let header = directory
        .u32(344, 3)
        .u32(348, 1)
        .u32(352, 17)
        .f32s(356, &[4008.0, 4000.0]);
    header.f32s(370, &[0.5, 0.25, 0.125, 99.0]).0
}

pub fn asd() -> Vec<u8> {
    let header = File::default()
        .put(0, "as7")
        .put(186, [1])
        .f32s(191, &[350.0, 1.0])
        .put(199, [2])
        .u16(204, 3);
    let counts = header.f64s(484, &[10.0, 20.0, 30.0]);
    counts
        .u16(508, 0xFFFF)
        .u16(526, 5)
        .put(528, "white")
        .f64s(533, &[20.0, 80.0, 30.0])
        .0
}

pub fn asd_first_version() -> Vec<u8> {
    let header = File::default()
        .put(0, "ASD")
        .put(186, [1])
        .f32s(191, &[350.0, 2.0])
        .u16(204, 2);
    header.f32s(484, &[0.5, 0.75]).0
}

/// Two segments and a leftover slot; three records, of which the second is deleted.
pub fn foss() -> Vec<u8> {
    let counts = File::default()
        .u16(0, 2)
        .u16(2, 2)
        .u16(4, 1)
        .u16(6, 3)
        .u16(8, 1);
    let segments = counts
        .u16(160, 2)
        .u16(162, 2)
        .u16(164, 1)
        .u16(166, 700)
        .u16(202, 1);
    let mut file = segments
        .f32s(204, &[1096.0, 1100.0])
        .f32s(232, &[2.0, 2.0])
        .put(384, "protein");
    for (index, (name, deleted, protein)) in [("a", 0, 12.3), ("b", 1, 9.0), ("c", 0, 0.0)]
        .into_iter()
        .enumerate()
    {
        let at = 896 + 512 * index;
        file = file
            .put(at, name)
            .put(at + 15, [deleted])
            .f32s(at + 256, &[index as f32, 1.0, 2.0]);
        file = file.f32s(at + 384, &[protein; 32]);
    }
    file.0
}

pub fn jcamp(title: &str, points: usize, table: &str) -> String {
    format!(
        "##TITLE= {title}\n##JCAMP-DX=4.24 $$ a remark\n##X_Units= NANOMETERS\n##YFACTOR= 0.5\n\
         ##FIRST X= 1100\n##LASTX= {}\n##NPOINTS= {points}\n{table}\n##END=\n",
        1100 + 2 * (points - 1)
    )
}

pub const DIFFERENCES: &str = "##XYDATA= (X++(Y..Y))\n1100 A0KU%T\n1110 A6j8\n1112 b";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is given by its name, and by its cells with commas between them.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut links, mut files) = (String::new(), String::new(), Vec::new());
    for (n, (name, table)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
        let mut rows = String::new();
        for (row, line) in (1..).zip(table.lines()) {
            rows += &format!(r#"<row r="{row}">"#);
            for (column, cell) in ('A'..)
                .zip(line.split(','))
                .filter(|(_, cell)| !cell.is_empty())
            {
                rows += &match cell.parse::<f64>() {
                    Ok(_) => format!(r#"<c r="{column}{row}"><v>{cell}</v></c>"#),
                    Err(_) => {
                        format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{cell}</t></is></c>"#)
                    }
                };
            }
            rows += "</row>";
        }
        files.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    files.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
        ),
    ]);
    zip(&Vec::from_iter(
        files
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_bytes())),
    ))
}

pub const WIDE: &str = "sample,fat,1100,1102,1104\na,7.5,0.1,0.2,0.3\nb,8,0.4,0.5,0.6\n";
pub const TRANSPOSED: &str =
    "Wavelength (nm);a;b\nfat;7,5;8\n1100;0,1;0,4\n1102;0,2;0,5\n1104;0,3;0,6\n";
pub const LONG: &str = "sample,wavelength,value,fat\na,1100,0.1,7.5\na,1102,0.2,7.5\na,1104,0.3,7.5\n\
                        b,1100,0.4,8\nb,1102,0.5,8\nb,1104,0.6,8\n";

/// A few valid files for each reader, by the reader's name.
pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    let pairs = "##XYPOINTS=(XY..XY)\n1100, 2; 1102, 4\n##CONCENTRATIONS=(NCU)\n(fat, 3, %)";
    vec![
        ("asd", asd()),
        ("asd", asd_first_version()),
        ("foss", foss()),
        ("jcamp", jcamp("a", 7, DIFFERENCES).into()),
        (
            "jcamp",
            (jcamp("a", 2, pairs) + &jcamp("b", 2, pairs)).into(),
        ),
        ("matlab", matlab_arrays()),
        ("matlab", matlab_dataset()),
        ("opus", opus()),
        ("spa", spa()),
        ("spc", spc_several()),
        ("spc", spc_listed()),
        ("spc", spc_own_axes()),
        ("spc", spc_old()),
        ("table", WIDE.into()),
        ("table", TRANSPOSED.into()),
        ("table", LONG.into()),
        (
            "table",
            "Title\n\n>>>>>Begin<<<<<\n 1100  0.1\n 1102  NaN\n 1104  0.3\n".into(),
        ),
        (
            "table",
            "\"fat\",\"X1100\",\"X1102\"\n\"1\",7.5,1,2\n\"2\",NA,3,4\nTotal,,4,6\n".into(),
        ),
        (
            "archive",
            zip(&[("a.csv", WIDE.as_bytes()), ("b.spa", &spa())]),
        ),
        (
            "archive",
            workbook(&[("X", WIDE), ("Y", "id,oil\nb,1\na,2")]),
        ),
    ]
}
