//! A wide table whose every row is a whole spectrum, so that any run of its lines reads alone.

use overtone_core::Unit;
use overtone_core::data::ChannelOrder;

use super::grid::Grid;
use super::header::Family;
use super::known::{self, Field};
use super::layout::{self, Plan};
use super::{Dialect, rows};
use crate::scans::Known;
use crate::{Options, words};

pub(crate) struct Wide {
    dialect: Dialect,
    names: Vec<String>,
    channels: Family,
    order: ChannelOrder,
    /// The columns besides the channels.
    others: Vec<usize>,
    /// Where the first spectrum's line begins in the text.
    pub body: usize,
}

impl Wide {
    /// Judges by the table's opening lines. A column that [`rows::read`] would look at twice rules it out.
    pub fn of(opening: &str, options: &Options) -> Option<Self> {
        let dialect = Dialect::of(opening, options).ok()?;
        let grid = Grid::parse(opening.into(), dialect, &mut |_| {}).ok()?;
        let Plan::Rows(header) = layout::plan(&grid, options).ok()?? else {
            return None;
        };
        let has_wavelengths = header.is_plausible();
        let [channels] = <[Family; 1]>::try_from(header.families).ok()?;
        let span = channels.columns[0]..=*channels.columns.last()?;
        let others =
            Vec::from_iter((0..header.names.len()).filter(|column| !span.contains(column)));
        let is_ordinary = |&column: &usize| {
            let name = &header.names[column];
            name != words::UNIT_COLUMN
                && (column == 0 || !name.is_empty() && !super::is_missing(name))
        };
        let is_plain = has_wavelengths
            && dialect.separator != b' '
            && span.count() == channels.columns.len()
            && others.iter().all(is_ordinary);
        is_plain.then_some(Self {
            body: grid.rows.get(header.body)?.byte,
            dialect,
            names: header.names,
            order: ChannelOrder::new(&channels.positions, Unit::Other).ok()?,
            channels,
            others,
        })
    }

    pub fn channels(&self) -> usize {
        self.channels.columns.len()
    }

    /// The other columns' cells, and the spectra. Nothing, if a line is anything but a whole spectrum.
    pub fn read(&self, lines: &str) -> Option<(Vec<Vec<String>>, Vec<f64>)> {
        let grid = Grid::parse(lines.into(), self.dialect, &mut |_| {}).ok()?;
        let count = grid.rows.len();
        if count == 0 {
            return Some((vec![Vec::new(); self.others.len()], Vec::new()));
        }
        let rows = rows::spectra_rows(&grid, 0, &self.channels, self.names.len(), &mut Vec::new());
        // The last line may be a summary even if it is the only one here.
        let is_whole = |rows: &Vec<usize>| {
            rows.len() == count && !words::names_summary(&grid.text(count - 1, 0))
        };
        let rows = rows.ok().filter(is_whole)?;
        let cells = grid.texts(0..count, &self.others);
        let values = grid.into_block(&rows, &self.channels.columns);
        Some((cells, self.order.spectra(values).ok()?.into_parts().1))
    }

    /// Makes ids and columns of all the cells. Nothing, if one of them calls for a note.
    pub fn known(&self, cells: Vec<Vec<String>>, options: &Options) -> Option<Known> {
        let field = |(&column, texts): (&usize, _)| Field {
            name: self.names[column].clone(),
            texts,
        };
        let (fields, mut notes) = (
            self.others.iter().zip(cells).map(field).collect(),
            Vec::new(),
        );
        let known = known::sort(
            fields,
            self.dialect.decimal,
            options,
            &|_, _| String::new(),
            &mut notes,
        );
        known.ok().filter(|_| notes.is_empty())
    }
}
