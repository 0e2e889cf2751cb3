//! What a chart shows, as plain data.

use overtone_core::Axis;

use super::series::{Numbers, Series, collect};

/// The description of a chart: its title, its two dimensions, its series and its guides.
#[derive(Clone, Default)]
pub struct Plot {
    pub title: String,
    pub(super) caption: String,
    pub(super) x: Dimension,
    pub(super) y: Dimension,
    pub(super) series: Vec<Series>,
    pub(super) guides: Vec<(Guide, String)>,
    pub(super) strips: Vec<Strip>,
}

/// One of a chart's two axes. A bare title converts into one.
#[derive(Clone, Default)]
pub struct Dimension {
    pub(super) title: String,
    pub(super) log: bool,
    pub(super) integer: bool,
    /// Values that stay in view whatever the data.
    pub(super) included: Vec<f64>,
    pub(super) fixed: Option<(f64, f64)>,
    /// The names of the positions 0, 1, 2…
    pub(super) categories: Vec<String>,
    /// Whether the categories are words, of which none can be guessed from its neighbours.
    pub(super) is_nominal: bool,
}

/// A mark that helps to read the data.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guide {
    Horizontal(f64),
    Vertical(f64),
    Diagonal,

    Chosen(f64, f64),
}

/// A labelled lane under the data, with some ranges of x filled in.
#[derive(Clone)]
pub(super) struct Strip {
    pub name: String,
    pub ranges: Vec<(f64, f64)>,
}

impl Plot {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    /// One line under the title, such as how the figures were obtained.
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = caption.into();
        self
    }

    pub fn x(mut self, dimension: impl Into<Dimension>) -> Self {
        self.x = dimension.into();
        self
    }

    pub fn y(mut self, dimension: impl Into<Dimension>) -> Self {
        self.y = dimension.into();
        self
    }

    /// Adds a series, on top of the earlier ones.
    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub fn with_all(mut self, series: impl IntoIterator<Item = Series>) -> Self {
        self.series.extend(series);
        self
    }

    /// A reference line, which stays in view. Like every guide's, its label may be empty.
    pub fn horizontal(self, y: f64, label: impl Into<String>) -> Self {
        self.guide(Guide::Horizontal(y), label.into())
    }

    pub fn vertical(self, x: f64, label: impl Into<String>) -> Self {
        self.guide(Guide::Vertical(x), label.into())
    }

    /// The 1:1 line. Both axes then cover the same range.
    pub fn diagonal(self) -> Self {
        self.guide(Guide::Diagonal, "1:1".into())
    }

    /// Rings the chosen point. On a heat map, `x` and `y` are the cell's column and row.
    pub fn chosen(self, x: f64, y: f64, label: impl Into<String>) -> Self {
        self.guide(Guide::Chosen(x, y), label.into())
    }

    /// Adds a labelled lane under the data, with a tick at each of some wavelengths of `axis`.
    pub fn strip(mut self, name: impl Into<String>, axis: &Axis, chosen: impl Numbers) -> Self {
        self.strips.push(Strip {
            name: name.into(),
            ranges: runs(axis, &collect(chosen)),
        });
        self
    }

    fn guide(mut self, guide: Guide, label: String) -> Self {
        self.guides.push((guide, label));
        self
    }
}

/// Joins neighbouring channels into ranges.
fn runs(axis: &Axis, wavelengths: &[f64]) -> Vec<(f64, f64)> {
    let mut is_chosen = vec![false; axis.channels()];
    for &wavelength in wavelengths {
        is_chosen[axis.nearest(wavelength)] = true;
    }
    let mut ranges: Vec<(f64, f64)> = Vec::new();
    for segment in axis.segments() {
        for channel in segment.clone().filter(|&channel| is_chosen[channel]) {
            let at = axis.positions()[channel];
            match ranges.last_mut() {
                Some(run) if channel > segment.start && is_chosen[channel - 1] => run.1 = at,
                _ => ranges.push((at, at)),
            }
        }
    }
    ranges
}

impl Dimension {
    /// The title carries the unit: `Oil (%)`.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    /// Values that are not positive are left out.
    pub fn log(mut self) -> Self {
        self.log = true;
        self
    }

    /// Ticks at whole numbers only.
    pub fn integer(mut self) -> Self {
        self.integer = true;
        self
    }

    /// Keeps a value in view, most often zero.
    pub fn including(mut self, value: f64) -> Self {
        self.included.push(value);
        self
    }

    /// Holds the axis still, so that it is the data that move with a slider.
    pub fn range(mut self, from: f64, to: f64) -> Self {
        self.fixed = Some((from, to));
        self
    }

    /// Names the positions 0, 1, 2…: the columns or rows of a heat map, or a row of bars.
    pub fn categories(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.categories = names.into_iter().map(Into::into).collect();
        self.is_nominal = true;
        self.integer()
    }

    /// As [`Dimension::categories`], for the numbers of a grid, however they are spaced.
    pub fn steps(self, values: impl Numbers) -> Self {
        Self {
            is_nominal: false,
            ..self.categories(collect(values).into_iter().map(super::ticks::brief))
        }
    }
}

impl From<&str> for Dimension {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for Dimension {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}

impl From<&Axis> for Dimension {
    fn from(axis: &Axis) -> Self {
        Self::new(axis.unit().title())
    }
}
