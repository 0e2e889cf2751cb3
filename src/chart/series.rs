//! One set of data in a chart, and how it looks.

use std::borrow::Borrow;
use std::f64::consts::TAU;
use std::sync::Arc;

use overtone_core::{Axis, Column, Dataset, Spectra, Values};

use super::scale::LARGEST;
use super::ticks::round_step;

/// Any list or iterator of numbers. A number that is not finite is a hole in the data.
pub trait Numbers: IntoIterator<Item: Borrow<f64>> {}

impl<T: IntoIterator<Item: Borrow<f64>>> Numbers for T {}

pub(super) fn collect(numbers: impl Numbers) -> Vec<f64> {
    numbers.into_iter().map(|number| *number.borrow()).collect()
}

/// A series is made of *items*: the lines of a bundle, or else its points, bars or cells.
/// Samples, exclusions and tints are given item by item.
#[derive(Clone, Debug, Default)]
pub struct Series {
    pub(super) kind: Kind,
    pub(super) name: String,
    pub(super) xs: Vec<f64>,
    pub(super) ys: Vec<f64>,
    /// The indices of `xs` that come just after a gap.
    pub(super) gaps: Vec<usize>,
    /// The low and high end at each x.
    pub(super) spread: Vec<(f64, f64)>,
    pub(super) colour: Option<Colour>,
    pub(super) tint: Option<Tint>,
    pub(super) dashed: bool,
    pub(super) dotted: bool,
    /// Whether each bar stands for a range of x.
    pub(super) is_binned: bool,
    samples: Vec<String>,
    pub(super) excluded: Vec<bool>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Kind {
    #[default]
    Line,
    /// Many lines over the same xs.
    Bundle(Rows),
    /// A line that is a guide to the eye: it is neither read out nor exported.
    Path,
    Points,
    Bars {
        width: f64,
    },
    /// Unit squares, coloured by the tint.
    Cells,
}

/// The lines of a bundle. Spectra are shared, since they may fill most of the memory.
#[derive(Clone, Debug)]
pub enum Rows {
    Dataset(Arc<Dataset>),
    Spectra(Spectra),
    Plain(Vec<Vec<f64>>),
}

/// A colour of the theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// The palette's nth colour, from 0, which comes with the nth shape of marker.
    Series(usize),
    Accent,
    Ink,
    Muted,
}

/// Gives each item a colour of its own.
#[derive(Clone, Debug)]
pub(super) enum Tint {
    Values(String, Vec<f64>),
    Labels(String, Vec<String>),
}

impl Series {
    fn new(kind: Kind, mut xs: Vec<f64>, mut ys: Vec<f64>) -> Self {
        if !matches!(kind, Kind::Bundle(_)) {
            xs.truncate(ys.len());
            ys.truncate(xs.len());
        }
        Self {
            kind,
            xs,
            ys,
            ..Self::default()
        }
    }

    pub fn line(xs: impl Numbers, ys: impl Numbers) -> Self {
        Self::new(Kind::Line, collect(xs), collect(ys))
    }

    /// A dotted line over 1, 2, 3…, such as an error against the number of components.
    pub fn counted(ys: impl Numbers) -> Self {
        let ys = collect(ys);
        Self::line((1..=ys.len()).map(|count| count as f64), ys).dots()
    }

    /// One value for each channel, with a break at each gap in the axis.
    pub fn spectrum(axis: &Axis, ys: impl Numbers) -> Self {
        Self::line(axis.positions(), ys).broken_like(axis)
    }

    /// A line for each spectrum. A dataset's lines are tied to its samples.
    pub fn spectra(spectra: impl Into<Rows>) -> Self {
        let rows = spectra.into();
        match rows.spectra().map(|spectra| spectra.axis().clone()) {
            Some(axis) => Self::new(Kind::Bundle(rows), axis.positions().into(), Vec::new())
                .broken_like(&axis),
            None => Self::default(),
        }
    }

    /// Many lines over the same xs, such as basis functions.
    pub fn lines(xs: impl Numbers, lines: impl IntoIterator<Item = impl Numbers>) -> Self {
        let xs = collect(xs);
        let mut lines: Vec<Vec<f64>> = lines.into_iter().map(collect).collect();
        for line in &mut lines {
            line.resize(xs.len(), f64::NAN);
        }
        Self::new(Kind::Bundle(Rows::Plain(lines)), xs, Vec::new())
    }

    pub fn points(xs: impl Numbers, ys: impl Numbers) -> Self {
        Self::new(Kind::Points, collect(xs), collect(ys))
    }

    /// Bars from zero, centred on the xs.
    pub fn bars(xs: impl Numbers, heights: impl Numbers) -> Self {
        let xs = collect(xs);
        let steps = xs.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let step = steps.filter(|&step| step > 0.0).reduce(f64::min);
        let width = 0.72 * step.unwrap_or(1.0);
        Self::new(Kind::Bars { width }, xs, collect(heights))
    }

    /// Counts the values in bins with round edges.
    pub fn histogram(values: impl Numbers) -> Self {
        let mut values = collect(values);
        values.retain(|value| value.abs() < LARGEST);
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(low, f64::max);
        let wanted = (2.0 * (values.len() as f64).cbrt()).clamp(4.0, 40.0);
        let span = (high - low).max(high.abs() * 1e-9);
        let width = round_step(if high > low { span } else { low.abs() } / wanted / 1.5);
        // The nudge keeps a value that lies on an edge, such as 0.3, in the bin that it opens.
        let bin = |value: f64| (value / width + 1e-9).floor();
        let mut counts = Vec::new();
        for &value in &values {
            let index = (bin(value) - bin(low)) as usize;
            counts.resize(counts.len().max(index + 1), 0.0);
            counts[index] += 1.0;
        }
        let centres = (0..counts.len()).map(|i| (bin(low) + i as f64 + 0.5) * width);
        Self {
            is_binned: true,
            ..Self::new(Kind::Bars { width }, centres.collect(), counts)
        }
    }

    /// A heat map of a named quantity, bottom row first. Cells stand at x, y = 0, 1, 2…, which
    /// [`Dimension::steps`](super::Dimension::steps) labels.
    pub fn heat(name: impl Into<String>, rows: impl IntoIterator<Item = impl Numbers>) -> Self {
        let (mut xs, mut ys, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (y, row) in rows.into_iter().enumerate() {
            for (x, value) in collect(row).into_iter().enumerate() {
                xs.push(x as f64);
                ys.push(y as f64);
                values.push(value);
            }
        }
        Self::new(Kind::Cells, xs, ys).colour_by_values(name, values)
    }

    /// A guide to the eye through any points, such as a fitted line or an arc.
    pub fn path(xs: impl Numbers, ys: impl Numbers) -> Self {
        Self::new(Kind::Path, collect(xs), collect(ys)).colour(Colour::Muted)
    }

    /// An ellipse around the origin, with these half-axes.
    pub fn ellipse(x_radius: f64, y_radius: f64) -> Self {
        let angles = || (0..=120).map(|step| f64::from(step) * TAU / 120.0);
        Self::path(
            angles().map(|angle| x_radius * angle.cos()),
            angles().map(|angle| y_radius * angle.sin()),
        )
        .dashed()
    }

    /// Its name in the legend, the read-out and the exported table.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Without this, series take the palette's colours in turn.
    pub fn colour(mut self, colour: Colour) -> Self {
        self.colour = Some(colour);
        self
    }

    pub fn dashed(mut self) -> Self {
        self.dashed = true;
        self
    }

    /// Marks each point of a line.
    pub fn dots(mut self) -> Self {
        self.dotted = true;
        self
    }

    /// A band around a line, or error bars on points and bars.
    pub fn spread(mut self, lows: impl Numbers, highs: impl Numbers) -> Self {
        self.spread = collect(lows).into_iter().zip(collect(highs)).collect();
        self.spread.truncate(self.xs.len());
        self
    }

    /// Ties each item to a sample, by its id.
    pub fn samples(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.samples = ids.into_iter().map(Into::into).collect();
        self
    }

    /// Says of each item whether it is excluded, and so drawn hollow or grey.
    pub fn excluded(mut self, flags: impl IntoIterator<Item = bool>) -> Self {
        self.excluded = flags.into_iter().collect();
        self
    }

    /// Colours the items by a property or a label. `None` leaves them as they are.
    pub fn colour_by<'a>(self, column: impl Into<Option<&'a Column>>) -> Self {
        let Some(Column { name, values }) = column.into() else {
            return self;
        };
        match values {
            Values::Numbers(numbers) => {
                self.colour_by_values(name, numbers.iter().map(|n| n.unwrap_or(f64::NAN)))
            }
            Values::Labels(labels) => self.colour_by_labels(name, labels),
        }
    }

    /// Colours the items along a colour bar, which all the series of a chart share.
    pub fn colour_by_values(mut self, name: impl Into<String>, values: impl Numbers) -> Self {
        self.tint = Some(Tint::Values(name.into(), collect(values)));
        self
    }

    pub fn colour_by_labels(
        mut self,
        name: impl Into<String>,
        labels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let labels = labels.into_iter().map(Into::into).collect();
        self.tint = Some(Tint::Labels(name.into(), labels));
        self
    }

    fn broken_like(mut self, axis: &Axis) -> Self {
        self.gaps = axis.segments().skip(1).map(|run| run.start).collect();
        self
    }

    pub(super) fn items(&self) -> usize {
        match &self.kind {
            Kind::Bundle(Rows::Plain(lines)) => lines.len(),
            Kind::Bundle(rows) => rows.spectra().map_or(0, Spectra::rows),
            Kind::Line | Kind::Path => 1,
            _ => self.xs.len(),
        }
    }

    /// The ys that go with the xs: for a bundle, those of one item.
    pub(super) fn ys_of(&self, item: usize) -> &[f64] {
        match &self.kind {
            Kind::Bundle(Rows::Plain(lines)) => &lines[item],
            Kind::Bundle(rows) => rows.spectra().map_or(&[], |spectra| spectra.row(item)),
            _ => &self.ys,
        }
    }

    pub(super) fn ids(&self) -> &[String] {
        match &self.kind {
            Kind::Bundle(Rows::Dataset(dataset)) if self.samples.is_empty() => dataset.ids(),
            _ => &self.samples,
        }
    }

    pub(super) fn is_excluded(&self, item: usize) -> bool {
        self.excluded.get(item) == Some(&true)
    }

    /// How far a bar or a cell reaches to each side of its x.
    pub(super) fn half_width(&self) -> f64 {
        match self.kind {
            Kind::Bars { width } => width / 2.0,
            Kind::Cells => 0.5,
            _ => 0.0,
        }
    }

    pub(super) fn is_lines(&self) -> bool {
        matches!(self.kind, Kind::Line | Kind::Bundle(_) | Kind::Path)
    }
}

impl Tint {
    pub fn name(&self) -> &str {
        let (Self::Values(name, _) | Self::Labels(name, _)) = self;
        name
    }

    /// An item's value or label: empty where it has none.
    pub fn text(&self, item: usize, number: fn(f64) -> String) -> String {
        let text = match self {
            Self::Values(_, values) => values.get(item).map(|&value| number(value)),
            Self::Labels(_, labels) => labels.get(item).cloned(),
        };
        text.unwrap_or_default()
    }
}

impl Rows {
    fn spectra(&self) -> Option<&Spectra> {
        match self {
            Self::Dataset(dataset) => Some(dataset.spectra()),
            Self::Spectra(spectra) => Some(spectra),
            Self::Plain(_) => None,
        }
    }
}

impl From<Arc<Dataset>> for Rows {
    fn from(dataset: Arc<Dataset>) -> Self {
        Self::Dataset(dataset)
    }
}

impl From<&Spectra> for Rows {
    fn from(spectra: &Spectra) -> Self {
        Self::Spectra(spectra.clone())
    }
}

impl From<Spectra> for Rows {
    fn from(spectra: Spectra) -> Self {
        Self::Spectra(spectra)
    }
}
