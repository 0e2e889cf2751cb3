//! Excel workbooks. Each sheet is written out as text, and then read as any other table is.

use std::fmt::Write;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::problem::refuse;
use crate::scans::choose_part;
use crate::table::{self, Content, Dialect, References};
use crate::{Options, Problem, Result, limits, words};

/// Sheets that have no spectra, by name.
type Tables = Vec<(String, References)>;

/// The sheet of spectra if there is one, and the other sheets that are tables.
pub(crate) fn read(
    file: &[u8],
    options: &Options,
    progress: &mut dyn FnMut(f64),
) -> Result<(Option<Content>, Tables)> {
    let (mut names, mut spectra, mut tables) = (Vec::new(), Vec::new(), Vec::new());
    for (name, text) in sheets(file, progress)? {
        let content = Dialect::with(b'\t', &text, options)
            .and_then(|dialect| table::read(text.into(), dialect, options, &mut |_| {}));
        match content
            .map_err(|problem| in_sheet(problem, &name))
            .transpose()
        {
            None => {}
            Some(Ok(Content::References(table))) => tables.push((name, table)),
            // A faulty sheet of spectra stays in the choice, so that another can't pass for it.
            Some(content) => {
                names.push(name);
                spectra.push(content);
            }
        }
    }
    if spectra.is_empty() {
        return Ok((fullest(tables).map(Content::References), Vec::new()));
    }
    let chosen = choose_part("sheets", &names, words::most_processed(&names), options)?;
    let mut content = spectra.swap_remove(chosen)?;
    if let Content::Spectra(scans) = &mut content
        && (names.len() > 1 || scans.parts.len() < 2)
    {
        (scans.part, scans.parts) = (Some(names[chosen].clone()), names);
    }
    Ok((Some(content), tables))
}

/// The reference values in a workbook that was given for them.
pub(crate) fn references(file: &[u8], options: &Options) -> Result<References> {
    let (mut tables, mut first_problem) = (Vec::new(), None);
    for (name, text) in sheets(file, &mut |_| {})? {
        let dialect = Dialect::with(b'\t', &text, options);
        match dialect.and_then(|dialect| table::read_references(text.into(), dialect, options)) {
            Ok(table) => tables.push((name, table)),
            Err(problem) => _ = first_problem.get_or_insert(in_sheet(problem, &name)),
        }
    }
    fullest(tables).ok_or_else(|| first_problem.unwrap_or_else(|| unreadable("it has no sheet")))
}

fn fullest(tables: Tables) -> Option<References> {
    let tables = tables.into_iter().map(|(_, table)| table);
    tables
        .rev()
        .max_by_key(|table| (table.has_numbers(), table.rows()))
}

fn in_sheet(mut problem: Problem, name: &str) -> Problem {
    problem.message = format!(
        "Sheet {}: {}",
        crate::problem::quoted(name),
        problem.message
    );
    problem
}

/// The visible sheets' names, and their cells with tabs between them.
fn sheets(file: &[u8], progress: &mut dyn FnMut(f64)) -> Result<Vec<(String, String)>> {
    // All that follows is then left out of the program.
    if !cfg!(feature = "workbooks") {
        refuse!("The checker can't read workbooks. Save the sheet as CSV.");
    }
    let mut book = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let mut listed = book.sheets_metadata().to_vec();
    listed.retain(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let (mut sheets, mut size) = (Vec::new(), 0);
    for (index, sheet) in listed.iter().enumerate() {
        let mut cells = book
            .worksheet_cells_reader(&sheet.name)
            .map_err(unreadable)?;
        let height = f64::from(cells.dimensions().end.0) + 1.0;
        let mut lines = Lines::default();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            if row as usize >= lines.rows.len() && row % 64 == 0 {
                progress((index as f64 + (f64::from(row) / height).min(1.0)) / listed.len() as f64);
            }
            size += lines.put(row as usize, column as usize, cell.get_value())?;
            limits::check_unpacked(size)?;
        }
        sheets.push((sheet.name.clone(), lines.padded()?));
    }
    Ok(sheets)
}

/// A sheet in the making: each row's text, and the column that it has reached.
#[derive(Default)]
struct Lines {
    rows: Vec<(String, usize)>,
}

impl Lines {
    /// Returns how many bytes that added.
    fn put(&mut self, row: usize, column: usize, value: &DataRef) -> Result<u64> {
        const EXCEL_SIZE: (usize, usize) = (1 << 20, 1 << 14);
        if *value == DataRef::Empty {
            return Ok(0);
        }
        if row >= EXCEL_SIZE.0 || column >= EXCEL_SIZE.1 {
            return Err(unreadable("a cell lies outside the sheet"));
        }
        let added = (row + 1).saturating_sub(self.rows.len());
        self.rows
            .resize(self.rows.len() + added, Default::default());
        let (line, reached) = &mut self.rows[row];
        if column < *reached + usize::from(!line.is_empty()) {
            return Err(unreadable("its cells are out of order"));
        }
        let before = line.len();
        line.extend(std::iter::repeat_n('\t', column - *reached));
        *reached = column;
        spell(value, line).map_err(unreadable)?;
        Ok((line.len() - before + added * size_of::<(String, usize)>()) as u64)
    }

    /// A sheet has no short rows, only empty cells.
    fn padded(self) -> Result<String> {
        let filled = self.rows.iter().filter(|(line, _)| !line.is_empty());
        let last = filled
            .clone()
            .map(|&(_, reached)| reached)
            .max()
            .unwrap_or(0);
        limits::check_count(
            "cells",
            filled.count().saturating_mul(last + 1),
            limits::VALUES,
        )?;
        let mut text = String::new();
        for (line, reached) in self.rows {
            text.push_str(&line);
            text.extend(std::iter::repeat_n(
                '\t',
                if line.is_empty() { 0 } else { last - reached },
            ));
            text.push('\n');
        }
        Ok(text)
    }
}

fn spell(value: &DataRef, line: &mut String) -> std::fmt::Result {
    // A line break would put the rows' numbers out.
    let quoted = |text: &str| {
        format!(
            "\"{}\"",
            text.replace('"', "\"\"").replace(['\n', '\r'], " ")
        )
    };
    match value {
        DataRef::Float(number) => write!(line, "{number}"),
        DataRef::Int(number) => write!(line, "{number}"),
        DataRef::SharedString(text) => line.write_str(&quoted(text)),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            line.write_str(&quoted(text))
        }
        DataRef::Bool(truth) => line.write_str(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            write!(line, "{year}-{month:02}-{day:02}")?;
            match (hour, minute, second) {
                (0, 0, 0) => Ok(()),
                _ => write!(line, " {hour:02}:{minute:02}:{second:02}"),
            }
        }
        DataRef::DateTime(moment) => write!(line, "{}", moment.as_f64()),
        DataRef::Error(error) => write!(line, "{error}"),
        DataRef::Empty => Ok(()),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!(
        "The workbook can't be read ({cause}). Save it again as .xlsx or as CSV."
    ))
}
