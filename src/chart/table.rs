//! A chart's data as a table, in full, whatever is drawn or zoomed.

use overtone_formats::export::Cell;

use super::plot::{Dimension, Plot};
use super::series::{Kind, Series, Tint};
use super::ticks::category;
use super::words::or;

type Row<'a> = Vec<Cell<'a>>;

const EMPTY: Cell = Cell::Number(f64::NAN);

impl Plot {
    /// The header, and then a row for each spectrum or else for each point.
    pub(super) fn table(&self) -> Box<dyn Iterator<Item = Row<'_>> + '_> {
        let data = || {
            self.series
                .iter()
                .filter(|series| !matches!(series.kind, Kind::Path))
        };
        let columns = Columns::of(self);
        let mut header = columns.header();

        if let Some(bundle) = data().find(|series| matches!(series.kind, Kind::Bundle(_)))
            && data().all(|series| series.is_lines() && series.xs == bundle.xs)
            && !columns.spread
            && !columns.range
        {
            header.extend(bundle.xs.iter().map(|&x| Cell::from(x)));
            let items =
                data().flat_map(|series| (0..series.items()).map(move |item| (series, item)));
            return Box::new([header].into_iter().chain(items.map(move |(series, item)| {
                let mut row = columns.describe(series, item);
                row.extend(series.ys_of(item).iter().map(|&y| Cell::from(y)));
                row
            })));
        }

        header.extend([or(&self.x.title, "x"), or(&self.y.title, "y")].map(Cell::from));
        header.extend(when(columns.spread, ["low", "high"].map(Cell::from)));
        header.extend(when(columns.range, ["from", "to"].map(Cell::from)));
        let width = header.len();
        let points = data().flat_map(move |series| {
            let lines = if series.is_lines() { series.items() } else { 1 };
            let line = move |line| {
                (0..series.xs.len()).map(move |index| self.point(columns, series, line, index))
            };
            (0..lines).flat_map(line)
        });
        let strips = self.strips.iter().flat_map(move |strip| {
            strip.ranges.iter().map(move |&(from, to)| {
                let mut row = vec![Cell::from(&strip.name)];
                row.resize(width - 2, EMPTY);
                row.extend([from, to].map(Cell::from));
                row
            })
        });
        Box::new([header].into_iter().chain(points).chain(strips))
    }

    fn point<'a>(
        &'a self,
        columns: Columns,
        series: &'a Series,
        line: usize,
        index: usize,
    ) -> Row<'a> {
        let cell = |dimension: &'a Dimension, value| {
            category(dimension, value).map_or(Cell::from(value), Cell::from)
        };
        let (x, half) = (series.xs[index], series.half_width());
        let mut row = columns.describe(series, if series.is_lines() { line } else { index });
        row.extend([cell(&self.x, x), cell(&self.y, series.ys_of(line)[index])]);
        let (low, high) = series.spread.get(index).copied().unzip();
        let (from, to) = series.is_binned.then_some((x - half, x + half)).unzip();
        row.extend(when(columns.spread, [low, high].map(Cell::from)));
        row.extend(when(columns.range, [from, to].map(Cell::from)));
        row
    }
}

/// Which columns a plot has any use for.
#[derive(Clone, Copy)]
struct Columns<'a> {
    series: bool,
    sample: bool,
    excluded: bool,
    tint: Option<&'a Tint>,
    spread: bool,
    range: bool,
}

impl<'a> Columns<'a> {
    fn of(plot: &'a Plot) -> Self {
        let has_strips = !plot.strips.is_empty();
        Self {
            series: has_strips
                || plot.has(|series| !series.name.is_empty() && !matches!(series.kind, Kind::Path)),
            sample: plot.has(|series| !series.ids().is_empty()),
            excluded: plot.has(|series| series.excluded.contains(&true)),
            tint: plot.series.iter().find_map(|series| series.tint.as_ref()),
            spread: plot.has(|series| !series.spread.is_empty()),
            range: has_strips || plot.has(|series| series.is_binned),
        }
    }

    fn header(self) -> Row<'a> {
        let names = [
            self.series.then_some("series"),
            self.sample.then_some("sample"),
            self.excluded.then_some("excluded"),
            self.tint.map(Tint::name),
        ];
        names.into_iter().flatten().map(Cell::from).collect()
    }

    fn describe(self, series: &Series, item: usize) -> Row<'_> {
        let tint = match &series.tint {
            Some(Tint::Values(_, values)) => values.get(item).copied().into(),
            Some(Tint::Labels(_, labels)) => labels.get(item).map_or(EMPTY, Cell::from),
            None => EMPTY,
        };
        let excluded = if series.is_excluded(item) {
            "yes"
        } else {
            "no"
        };
        let cells = [
            self.series.then(|| Cell::from(&series.name)),
            self.sample
                .then(|| series.ids().get(item).map_or(EMPTY, Cell::from)),
            self.excluded.then(|| Cell::from(excluded)),
            self.tint.map(|_| tint),
        ];
        cells.into_iter().flatten().collect()
    }
}

fn when(is_wanted: bool, cells: [Cell<'_>; 2]) -> impl Iterator<Item = Cell<'_>> {
    cells.into_iter().filter(move |_| is_wanted)
}
