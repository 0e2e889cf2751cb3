//! What follows from a plot at any size: the items to draw, their looks and the range of the data.

use plotters::style::RGBAColor;

use super::plot::{Guide, Plot};
use super::scale::Extent;
use super::series::{Colour, Kind, Series, Tint};
use super::theme::Theme;

/// More lines than this only paint over each other.
const MOST_LINES: usize = 400;

pub struct Scene {
    pub plot: Plot,
    /// For each series, the items to draw: the excluded ones first, so that they lie beneath.
    pub drawn: Vec<Vec<usize>>,
    /// For each series, its colour and its shape of marker.
    pub looks: Vec<(Colour, usize)>,
    /// The range of the colour bar.
    pub tints: Extent,
    /// The labels that colour items, sorted.
    pub labels: Vec<String>,
    /// The ranges of the axes before any zoom.
    pub x: Extent,
    pub y: Extent,
    pub is_empty: bool,
}

impl Scene {
    pub fn new(mut plot: Plot) -> Self {
        if plot.has(|series| matches!(series.kind, Kind::Bars { .. })) {
            plot.y.included.push(0.0);
        }
        let (mut tints, mut labels) = (Extent::EMPTY, std::collections::BTreeSet::new());
        for series in &plot.series {
            match &series.tint {
                Some(Tint::Values(_, values)) => tints.take(values, false),
                Some(Tint::Labels(_, names)) => labels.extend(names),
                None => {}
            }
        }
        let labels = labels.into_iter().filter(|label| !label.is_empty());
        let mut scene = Self {
            drawn: plot.series.iter().map(items_to_draw).collect(),
            looks: looks(&plot.series),
            tints,
            labels: labels.cloned().collect(),
            x: Extent::EMPTY,
            y: Extent::EMPTY,
            is_empty: false,
            plot,
        };
        scene.frame();
        scene
    }

    fn frame(&mut self) {
        let (mut x, mut y) = (self.data_x(), self.data_y(None));
        let plot = &self.plot;
        self.is_empty = x.is_empty() || y.is_empty();
        for &(guide, _) in &plot.guides {
            match guide {
                Guide::Horizontal(at) => y.take(&[at], plot.y.log),
                Guide::Vertical(at) => x.take(&[at], plot.x.log),
                _ => {}
            }
        }
        for &(from, to) in plot.strips.iter().flat_map(|strip| &strip.ranges) {
            x.take(&[from, to], plot.x.log);
        }
        let mut x_margin = match plot.has(|series| !series.is_lines() || series.dotted) {
            true => self.margin() * 0.6,
            false => 0.0,
        };
        if plot.guides.iter().any(|guide| guide.0 == Guide::Diagonal) {
            x.take(&[y.low, y.high], plot.x.log);
            // Wild values of x would squeeze all the rest into a strip.
            if x.high - x.low <= 2.0 * (y.high - y.low) {
                y.take(&[x.low, x.high], plot.y.log);
            }
            x_margin = self.margin();
        }
        self.x = x.framed(&plot.x, x_margin);
        self.y = y.framed(&plot.y, self.margin());
    }

    fn margin(&self) -> f64 {
        if self.plot.has_cells() { 0.0 } else { 0.06 }
    }

    /// The range of y that suits a zoomed range of x.
    pub fn y_within(&self, x: Extent) -> Extent {
        let y = self.data_y(Some(x));
        if y.is_empty() || self.plot.has_cells() {
            self.y
        } else {
            y.framed(&self.plot.y, self.margin())
        }
    }

    fn data_x(&self) -> Extent {
        let (mut all, log) = (Extent::EMPTY, self.plot.x.log);
        for series in &self.plot.series {
            let (mut x, half) = (Extent::EMPTY, series.half_width());
            x.take(&series.xs, log);
            all.take(&[x.low - half, x.high + half], log);
        }
        all
    }

    fn data_y(&self, within: Option<Extent>) -> Extent {
        let (mut y, log) = (Extent::EMPTY, self.plot.y.log);
        for (series, drawn) in self.plot.series.iter().zip(&self.drawn) {
            let half = series.half_width();
            let is_inside = |x: f64| {
                within.is_none_or(|within| x + half >= within.low && x - half <= within.high)
            };
            // A line leaves the view on its way to the next point, which counts too.
            let beyond = usize::from(series.is_lines());
            let lines = if series.is_lines() { &drawn[..] } else { &[0] };
            let mut start: usize = 0;
            for run in series.xs.chunk_by(|&a, &b| is_inside(a) == is_inside(b)) {
                let range =
                    start.saturating_sub(beyond)..series.xs.len().min(start + run.len() + beyond);
                start += run.len();
                if is_inside(run[0]) {
                    for &item in lines {
                        y.take(&series.ys_of(item)[range.clone()], log);
                    }
                    for &(low, high) in series.spread.iter().take(range.end).skip(range.start) {
                        y.take(&[low, high], log);
                    }
                }
            }
        }
        if self.plot.has_cells() {
            y.take(&[y.low - 0.5, y.high + 0.5], log);
        }
        y
    }

    /// The colour and the shape of an item.
    pub fn look(&self, series: usize, item: usize, theme: &Theme) -> (RGBAColor, usize) {
        let (colour, shape) = self.looks[series];
        let series = &self.plot.series[series];
        match &series.tint {
            _ if series.is_excluded(item) => (theme.muted, shape),
            None => (theme.colour(colour), shape),
            Some(Tint::Values(_, values)) => match values.get(item) {
                Some(&value) if self.tints.contains(value) => {
                    let share = (value - self.tints.low) / (self.tints.high - self.tints.low);
                    let share = if self.tints.is_wide() { share } else { 0.5 };
                    (theme.ramp(share), shape)
                }
                _ => (theme.muted, shape),
            },
            Some(Tint::Labels(_, labels)) => {
                let label = labels.get(item);
                match label.and_then(|label| self.labels.binary_search(label).ok()) {
                    Some(turn) if self.labels_have_shapes() => {
                        (theme.colour(Colour::Series(turn)), turn)
                    }
                    Some(turn) => (theme.colour(Colour::Series(turn)), shape),
                    None => (theme.muted, shape),
                }
            }
        }
    }

    /// Where several series are coloured by label, shapes are kept to tell the series apart.
    pub fn labels_have_shapes(&self) -> bool {
        let labelled = |series: &&Series| matches!(series.tint, Some(Tint::Labels(..)));
        self.plot.series.iter().filter(labelled).count() == 1
    }
}

impl Plot {
    pub(super) fn has(&self, test: fn(&Series) -> bool) -> bool {
        self.series.iter().any(test)
    }

    pub(super) fn has_cells(&self) -> bool {
        self.has(|series| matches!(series.kind, Kind::Cells))
    }
}

fn looks(all: &[Series]) -> Vec<(Colour, usize)> {
    let mut turns = 0..;
    let look = |series: &Series| match series.colour {
        Some(Colour::Series(turn)) => (Colour::Series(turn), turn),
        Some(colour) => (colour, 0),
        None => {
            let turn = turns.next().unwrap_or(0);
            (Colour::Series(turn), turn)
        }
    };
    all.iter().map(look).collect()
}

/// Of too many lines, an even share is drawn, and with it the outermost, where the outliers are.
fn items_to_draw(series: &Series) -> Vec<usize> {
    const PROBES: usize = 24;
    let count = series.items();
    let mut is_drawn = vec![!series.is_lines() || count <= MOST_LINES; count];
    if is_drawn.contains(&false) && !series.xs.is_empty() {
        let evenly = MOST_LINES - 2 * PROBES;
        (0..evenly).for_each(|i| is_drawn[i * count / evenly] = true);
        let mut outermost = [[(f64::INFINITY, 0); 2]; PROBES];
        for item in 0..count {
            let ys = series.ys_of(item);
            for (probe, ends) in outermost.iter_mut().enumerate() {
                let y = ys[probe * (ys.len() - 1) / (PROBES - 1)];
                if y < ends[0].0 {
                    ends[0] = (y, item);
                }
                if -y < ends[1].0 {
                    ends[1] = (-y, item);
                }
            }
        }
        for &(_, item) in outermost.as_flattened() {
            is_drawn[item] = true;
        }
    }
    let drawn = (0..count).filter(|&item| is_drawn[item]);
    let (mut items, included): (Vec<_>, Vec<_>) = drawn.partition(|&item| series.is_excluded(item));
    items.extend(included);
    items
}
