//! Finds the datum under the pointer, and its neighbours for the keyboard.

use super::figure::Figure;
use super::geometry::{Point, distance};
use super::series::Kind;

/// How near, in pixels, the pointer must come to a point or to one of many lines.
pub const REACH: f64 = 22.0;

/// One datum. Outside lines, the item and the index are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub series: usize,
    pub item: usize,
    /// Into the series' xs.
    pub index: usize,
}

/// A move by keyboard.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// To the right by some points, or to the left.
    Along(isize),
    /// To the next line, series or row of cells, or to the one before.
    Across(isize),
}

impl Figure {
    pub fn values(&self, spot: Spot) -> (f64, f64) {
        let series = &self.scene.plot.series[spot.series];
        (series.xs[spot.index], series.ys_of(spot.item)[spot.index])
    }

    pub fn place(&self, spot: Spot) -> Point {
        let (x, y) = self.values(spot);
        self.pixel(x, y)
    }

    pub fn sample(&self, spot: Spot) -> Option<&String> {
        self.scene.plot.series[spot.series].ids().get(spot.item)
    }

    /// Whether a spot of an earlier figure is still a datum in view.
    pub fn holds(&self, spot: Spot) -> bool {
        let exists = self
            .scene
            .plot
            .series
            .get(spot.series)
            .is_some_and(|series| spot.item < series.items() && spot.index < series.xs.len());
        exists && self.shows(self.place(spot))
    }

    /// Whether a pointer is over the data, and not over the legend or the titles.
    pub fn reaches(&self, pointer: Point) -> bool {
        self.frame.grown(REACH / 2.0).contains(pointer)
    }

    /// The datum that a pointer here means. Points come before the lines that they lie on.
    pub fn spot_at(&self, pointer: Point) -> Option<Spot> {
        if !self.reaches(pointer) {
            return None;
        }
        let mut best = (f64::INFINITY, None);
        for (series, data) in self.scene.plot.series.iter().enumerate() {
            let column = data
                .is_lines()
                .then(|| self.nearest_index(series, pointer.0));
            for &item in &self.scene.drawn[series] {
                let Some(index) = column.unwrap_or(Some(item)) else {
                    break;
                };
                let spot = Spot {
                    series,
                    item,
                    index,
                };
                let at = self.place(spot);
                let (across, apart) = ((at.0 - pointer.0).abs(), distance(at, pointer));
                let remoteness = match data.kind {
                    Kind::Points if apart <= REACH && self.shows(at) => apart,
                    Kind::Bundle(_) if (at.1 - pointer.1).abs() <= REACH => REACH + apart,
                    Kind::Cells if self.cell(data.xs[item], data.ys[item]).contains(pointer) => {
                        apart
                    }
                    Kind::Line if self.shows(at) => REACH + apart,
                    Kind::Bars { .. } if self.shows(at) => 2.0 * REACH + across + apart / 1e3,
                    _ => continue,
                };
                if remoteness <= best.0 {
                    best = (remoteness, Some(spot));
                }
            }
        }
        best.1
    }

    /// The x of the data that is nearest to a column of pixels.
    pub fn x_at(&self, pixel: f64) -> Option<f64> {
        let all = self.scene.plot.series.iter().enumerate();
        let xs = all.filter_map(|(series, data)| Some(data.xs[self.nearest_index(series, pixel)?]));
        let apart = |&x: &f64| (self.x.pixel(x) - pixel).abs();
        xs.min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// The spot, or for a single line the spots of all such lines at the same x.
    pub fn alongside(&self, spot: Spot) -> Vec<Spot> {
        let all = &self.scene.plot.series;
        if !matches!(all[spot.series].kind, Kind::Line) {
            return vec![spot];
        }
        let x = self.values(spot).0;
        let on_line = |series: usize| {
            let index = all[series].xs.iter().position(|&other| other == x)?;
            let index = if series == spot.series {
                spot.index
            } else {
                index
            };
            matches!(all[series].kind, Kind::Line).then_some(Spot {
                series,
                item: 0,
                index,
            })
        };
        (0..all.len()).filter_map(on_line).collect()
    }

    /// Where a step leads. From nowhere, it leads to the first datum.
    pub fn step(&self, from: Option<Spot>, step: Step) -> Option<Spot> {
        let tracks = self.tracks();
        let Some(from) = from else {
            return tracks
                .iter()
                .find_map(|&track| self.stops(track).first().copied());
        };
        let own = self.track_of(from);
        let to = match step {
            Step::Along(by) => {
                let stops = self.stops(own);
                let here = stops.iter().position(|&stop| stop == from).unwrap_or(0);
                let there = here.saturating_add_signed(by);
                stops.get(there).or(stops.last()).copied()
            }
            Step::Across(by) => {
                let here = tracks.iter().position(|&track| track == own)?;
                let apart = |&spot: &Spot| (self.place(spot).0 - self.place(from).0).abs();
                let onward =
                    (1..).map_while(|count| tracks.get(here.checked_add_signed(count * by)?));
                let stops = onward
                    .map(|&track| self.stops(track))
                    .find(|stops| !stops.is_empty());
                stops.and_then(|stops| {
                    stops
                        .into_iter()
                        .min_by(|a, b| apart(a).total_cmp(&apart(b)))
                })
            }
        };
        to.or(Some(from))
    }

    /// A *track* is what the left and right keys run along: a series, and its line or row of cells.
    fn track_of(&self, spot: Spot) -> (usize, usize) {
        let series = &self.scene.plot.series[spot.series];
        match series.kind {
            Kind::Bundle(_) => (spot.series, spot.item),
            Kind::Cells => (spot.series, series.ys[spot.item] as usize),
            _ => (spot.series, 0),
        }
    }

    fn tracks(&self) -> Vec<(usize, usize)> {
        let mut tracks = Vec::new();
        for (series, data) in self.scene.plot.series.iter().enumerate() {
            if !matches!(data.kind, Kind::Path) {
                let track = |item| {
                    self.track_of(Spot {
                        series,
                        item,
                        index: item,
                    })
                };
                tracks.extend((0..data.items()).map(track));
            }
        }
        tracks.dedup();
        tracks
    }

    /// The data of a track that are in view, from left to right.
    fn stops(&self, track @ (series, line): (usize, usize)) -> Vec<Spot> {
        let data = &self.scene.plot.series[series];
        let spot = |index| {
            let item = if data.is_lines() { line } else { index };
            Spot {
                series,
                item,
                index,
            }
        };
        let is_stop = |&spot: &Spot| self.track_of(spot) == track && self.shows(self.place(spot));
        let mut stops: Vec<Spot> = (0..data.xs.len()).map(spot).filter(is_stop).collect();
        stops.sort_by(|a, b| data.xs[a.index].total_cmp(&data.xs[b.index]));
        stops
    }

    fn nearest_index(&self, series: usize, pixel: f64) -> Option<usize> {
        let data = &self.scene.plot.series[series];
        let xs = data.xs.iter().enumerate();
        let in_view =
            xs.filter(|&(_, &x)| self.x.extent.contains(x) && !matches!(data.kind, Kind::Path));
        let apart = in_view.map(|(index, &x)| (index, (self.x.pixel(x) - pixel).abs()));
        Some(apart.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }
}
