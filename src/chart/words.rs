//! A chart in words: the read-out of one datum, and a summary for screen readers.

use overtone_core::words::count;
use plotters::style::RGBAColor;

use super::figure::Figure;
use super::plot::{Dimension, Guide};
use super::scale::Extent;
use super::scene::Scene;
use super::series::{Kind, Series};
use super::spot::Spot;
use super::ticks::{brief, category, distinct, significant};

#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    /// The sample, its set and whether it is excluded: any of them that apply.
    pub heading: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub colour: Option<RGBAColor>,
    pub name: String,
    pub value: String,
}

impl Figure {
    pub fn readout(&self, spot: Spot) -> Readout {
        let plot = &self.scene.plot;
        let series = &plot.series[spot.series];
        let spots = self.alongside(spot);
        let row = |name: &str, value| Row {
            colour: None,
            name: name.into(),
            value,
        };

        let x = self.values(spot).0;
        let x = match series.kind {
            Kind::Bars { width } if series.is_binned => {
                let (from, to) = distinct(x - width / 2.0, x + width / 2.0);
                format!("{from} to {to}")
            }
            _ => position(&plot.x, x, self.x.extent),
        };
        let mut rows = vec![row(&plot.x.title, x)];
        for &spot in &spots {
            let series = &plot.series[spot.series];
            let mut y = position(&plot.y, self.values(spot).1, self.y.extent);
            if let Some(&(low, high)) = series.spread.get(spot.index) {
                y += &format!(" ({} to {})", brief(low), brief(high));
            }
            rows.push(match spots.len() {
                1 => row(&plot.y.title, y),
                _ => Row {
                    colour: Some(self.scene.look(spot.series, 0, &self.theme).0),
                    ..row(or(&series.name, &plot.y.title), y)
                },
            });
        }
        rows.extend((series.tint.iter()).map(|tint| row(tint.name(), tint.text(spot.item, brief))));

        // A bare number would read as one more value.
        let named = |id: &String| match id.parse::<u64>() {
            Ok(_) => format!("Sample {id}"),
            Err(_) => id.clone(),
        };
        let mut heading = Vec::from_iter(self.sample(spot).map(named));
        if spots.len() == 1 && !series.name.is_empty() {
            heading.push(series.name.clone());
        }
        if series.is_excluded(spot.item) {
            heading.push("excluded".into());
        }
        Readout { heading, rows }
    }
}

pub fn or<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    if name.is_empty() { otherwise } else { name }
}

/// With enough digits to tell apart values that are a pixel apart.
fn position(dimension: &Dimension, value: f64, in_view: Extent) -> String {
    let digits = (value.abs() / (in_view.high - in_view.low)).log10() + 4.5;
    let number = || significant(value, digits.clamp(4.0, 14.0) as usize);
    category(dimension, value).cloned().unwrap_or_else(number)
}

impl Scene {
    /// The title, the axes, the size and range of each series, and the labelled guides.
    pub fn summary(&self) -> String {
        let plot = &self.plot;
        let mut sentences = vec![plot.title.clone()];
        if self.is_empty {
            sentences.push("Nothing to show".into());
        } else if !plot.x.title.is_empty() && !plot.y.title.is_empty() {
            sentences.push(format!("{} against {}", plot.y.title, plot.x.title));
        }
        let all = plot.series.iter().zip(&self.drawn);
        sentences.extend(all.filter_map(|(series, drawn)| self.describe(series, drawn)));
        for (guide, label) in plot.guides.iter().filter(|guide| !guide.1.is_empty()) {
            let (x, y) = (
                |x| position(&plot.x, x, self.x),
                |y| position(&plot.y, y, self.y),
            );
            sentences.push(match *guide {
                Guide::Horizontal(at) => format!("{label}: at {}", y(at)),
                Guide::Vertical(at) => format!("{label}: at {}", x(at)),

                Guide::Chosen(across, up) => format!("{label}: at {}, {}", x(across), y(up)),
                Guide::Diagonal => continue,
            });
        }
        for strip in &plot.strips {
            sentences.push(format!(
                "{}: {}",
                strip.name,
                count(strip.ranges.len(), "range")
            ));
        }
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(". ") + "."
    }

    fn describe(&self, series: &Series, drawn: &[usize]) -> Option<String> {
        let (mut x, mut y) = (Extent::EMPTY, Extent::EMPTY);
        x.take(&series.xs, false);
        y.take(&series.ys, false);
        let range =
            |extent: Extent| format!("from {} to {}", brief(extent.low), brief(extent.high));
        let what = match series.kind {
            _ if x.is_empty() || drawn.is_empty() => return None,
            Kind::Path => return None,
            Kind::Bundle(_) => format!("{} {}", count(series.items(), "line"), range(x)),
            Kind::Cells => format!(
                "{}, with values {}",
                count(drawn.len(), "cell"),
                range(self.tints)
            ),
            _ => {
                let noun = if matches!(series.kind, Kind::Bars { .. }) {
                    "bar"
                } else {
                    "point"
                };
                format!(
                    "{} {}, with values {}",
                    count(series.xs.len(), noun),
                    range(x),
                    range(y)
                )
            }
        };
        Some(match series.name.as_str() {
            "" => what,
            name => format!("{name}: {what}"),
        })
    }
}
