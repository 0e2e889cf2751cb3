//! Telling which way a table runs.

use std::ops::Range;

use overtone_core::stats;

use super::columns::Run;
use super::grid::Grid;
use super::rows::Header;
use super::{header, long};
use crate::problem::refuse;
use crate::{Answer, Layout, Options, Problem, Result, words};

pub(super) enum Plan {
    Rows(Header),
    Columns(Run),
    Long(Run),
    /// Values alone, with each spectrum down a column.
    BareColumns(Header),
}

/// With fewer columns than this and no header, a table is not taken for bare spectra.
const FEWEST_BARE_CHANNELS: usize = 10;

/// How the table holds its spectra, if it has any.
pub(super) fn plan(grid: &Grid, options: &Options) -> Result<Option<Plan>> {
    let across = Header::find(grid, options);
    let runs = Run::candidates(grid);
    let down = best_run(&runs);
    let bare = || Header::absent(grid, options);
    let long = long::find_axis(grid, &runs, options.layout == Some(Layout::Long)).cloned();
    let Some(layout) = options.layout else {
        let down = down.filter(|run| is_credible(grid, run));
        let is_wide = across.as_ref().is_some_and(Header::is_plausible);
        let is_down =
            down.is_some_and(|run| run.is_named() || header::is_plausible(&run.positions));
        if let Some(run) = long.filter(|run| run.is_named() || !is_wide && !is_down) {
            return Ok(Some(Plan::Long(run)));
        }
        return Ok(match (across, down) {
            (Some(across), Some(down)) => Some(either(grid, across, down)?),
            (Some(across), None) => Some(Plan::Rows(across)),
            (None, Some(down)) => Some(Plan::Columns(down.clone())),
            (None, None) => bare()
                .map(|header| unlabelled(grid, header))
                .transpose()?
                .flatten(),
        });
    };
    let plan = match layout {
        Layout::Rows => across.or_else(bare).map(Plan::Rows),
        Layout::Columns => {
            (down.cloned().map(Plan::Columns)).or_else(|| bare().map(Plan::BareColumns))
        }
        Layout::Long => long.map(Plan::Long),
    };
    Ok(plan)
}

/// The column that most looks like wavelengths, from the left.
fn best_run(runs: &[Run]) -> Option<&Run> {
    let longest = runs.iter().map(|run| run.rows.len()).max()?;
    let first = runs.iter().map(|run| run.column).min()?;
    let is_ordered = |run: &&Run| {
        // One repeated or misplaced wavelength should be reported as that.
        let rises = run
            .positions
            .windows(2)
            .filter(|pair| pair[0] < pair[1])
            .count();
        let falls = run
            .positions
            .windows(2)
            .filter(|pair| pair[0] > pair[1])
            .count();
        let steps = run.positions.len() - 1;
        let is_placed = run.is_named() || run.column <= first + 1;
        steps >= 1
            && is_placed
            && run.rows.len() * 3 >= longest
            && (rises.max(falls) * 10 >= steps * 9
                || run.is_named() && header::is_regular(&run.positions))
    };
    let merit = |run: &&Run| {
        let is_counter = words::is_counter(&run.positions);
        (
            run.is_named() && !is_counter,
            header::is_plausible(&run.positions),
            !is_counter && run.column == first,
        )
    };
    runs.iter().rev().filter(is_ordered).max_by_key(merit)
}

/// Whether an ordered column is wavelengths, and not ids or a sorted property.
fn is_credible(grid: &Grid, run: &Run) -> bool {
    let is_smooth = || {
        let columns = Vec::from_iter(run.column + 1..run.width(grid));
        roughness_down(grid, run.rows.clone(), &columns).is_some_and(|roughness| roughness < 0.5)
    };
    let is_plausible = header::is_plausible(&run.positions);
    match run.label.as_deref() {
        _ if run.is_named() => true,
        None if is_plausible || run.width(grid) == 2 => true,
        None => header::is_regular(&run.positions) && is_smooth(),
        Some(label) if words::id_rank(label) > 0 => is_plausible && is_smooth(),
        Some(_) => {
            is_plausible
                || run.rows.len() >= 30 && is_smooth() && header::is_regular(&run.positions)
        }
    }
}

/// Both the header and a column could be the wavelengths.
fn either(grid: &Grid, across: Header, down: &Run) -> Result<Plan> {
    let channels = &across.families[0].columns;
    let is_down_plausible = header::is_plausible(&down.positions);
    let label = down.label.as_deref().unwrap_or_default();
    let is_named = down.is_named() && !words::is_counter(&down.positions);
    let is_property = !label.is_empty() && !down.is_named() && words::id_rank(label) == 0;
    let is_down = match (across.is_plausible(), is_down_plausible) {
        _ if down.label.is_none() && down.width(grid) == 2 => true,
        (false, true) => {
            !is_property
                || across.families[0].columns.len() < down.rows.len()
                    && header::is_regular(&down.positions)
        }
        (true, false) => is_named && label.len() > 1,
        _ if is_named => true,
        // Names beside the numbers in the header are those of properties.
        _ if is_property || down.column > 0 || across.names.len() > channels.len() + 1 => false,
        _ => match smoother(grid, across.body..grid.rows.len(), channels) {
            Some(Layout::Columns) if words::id_rank(label) == 0 || !across.is_plausible() => true,
            Some(Layout::Rows) => false,
            None if words::id_rank(label) > 0 => false,
            _ => {
                return Err(undecided(
                    "Both the first row and the first column could be the wavelengths.",
                ));
            }
        },
    };
    Ok(if is_down {
        Plan::Columns(down.clone())
    } else {
        Plan::Rows(across)
    })
}

/// A block of numbers with no wavelengths at all.
fn unlabelled(grid: &Grid, header: Header) -> Result<Option<Plan>> {
    let (rows, columns) = (header.body..grid.rows.len(), &header.families[0].columns);
    let is_large = |count: usize| count >= FEWEST_BARE_CHANNELS;
    Ok(match smoother(grid, rows.clone(), columns) {
        Some(Layout::Columns) if is_large(rows.len()) => Some(Plan::BareColumns(header)),
        _ if !is_large(columns.len()) => None,
        Some(_) => Some(Plan::Rows(header)),
        None if !is_large(rows.len()) => Some(Plan::Rows(header)),
        None => {
            return Err(undecided(
                "The table has no wavelengths, and its spectra could run either way.",
            ));
        }
    })
}

fn undecided(doubt: &str) -> Problem {
    let answers = [Layout::Rows, Layout::Columns].map(Answer::Layout);
    Problem::question(format!("{doubt} Say which way the spectra run."), answers)
}

/// Spectra are smooth along their wavelengths, and samples follow each other in no order.
fn smoother(grid: &Grid, rows: Range<usize>, columns: &[usize]) -> Option<Layout> {
    const CLEARLY: f64 = 3.0;
    let along = |row: usize| {
        let values: Vec<f64> = columns
            .iter()
            .map(|&column| grid.number(row, column))
            .collect();
        header::roughness(&values)
    };
    let across = median(rows.clone().step_by(rows.len() / 16 + 1).filter_map(along));
    match (across, roughness_down(grid, rows, columns)) {
        (Some(across), Some(down)) if across * CLEARLY < down => Some(Layout::Rows),
        (Some(across), Some(down)) if down * CLEARLY < across => Some(Layout::Columns),
        (Some(across), None) if across < 0.5 => Some(Layout::Rows),
        (None, Some(down)) if down < 0.5 => Some(Layout::Columns),
        _ => None,
    }
}

fn roughness_down(grid: &Grid, rows: Range<usize>, columns: &[usize]) -> Option<f64> {
    let some = columns.iter().step_by(columns.len() / 16 + 1);
    median(some.filter_map(|&column| header::roughness(&grid.column(rows.clone(), column))))
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| stats::median(&values))
}

pub(crate) fn no_wavelengths<T>() -> Result<T> {
    refuse!(
        "No wavelengths were found. Put them in the header (1100, 1102, …) above one spectrum a \
         row, or down the first column beside one spectrum a column."
    )
}
