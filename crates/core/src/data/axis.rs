use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    Nanometre,
    Micrometre,
    /// Reciprocal centimetres.
    Wavenumber,
    /// Channel numbers, or a quantity that is no wavelength.
    Other,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Nanometre => "nm",
            Self::Micrometre => "µm",
            Self::Wavenumber => "cm⁻¹",
            Self::Other => "",
        }
    }

    /// The title of a chart's axis.
    pub fn title(self) -> &'static str {
        match self {
            Self::Nanometre => "Wavelength (nm)",
            Self::Micrometre => "Wavelength (µm)",
            Self::Wavenumber => "Wavenumber (cm⁻¹)",
            Self::Other => "Channel",
        }
    }

    /// The same position in another unit. [`Unit::Other`] converts to and from anything as it is.
    pub fn convert(self, position: f64, to: Unit) -> f64 {
        match (self, to) {
            (Self::Nanometre, Self::Micrometre) => position / 1e3,
            (Self::Micrometre, Self::Nanometre) => position * 1e3,
            (Self::Nanometre, Self::Wavenumber) | (Self::Wavenumber, Self::Nanometre) => {
                1e7 / position
            }
            (Self::Micrometre, Self::Wavenumber) | (Self::Wavenumber, Self::Micrometre) => {
                1e4 / position
            }
            _ => position,
        }
    }
}

/// A step this many times longer than its neighbours is a range that was cut out before loading.
const GAP_RATIO: f64 = 8.0;

/// The positions of the channels: finite, strictly ascending, and at least one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    unit: Unit,
    positions: Vec<f64>,
    /// The channels that come just after a gap. No window or interpolation reaches across one.
    gaps: Vec<usize>,
}

impl Axis {
    pub fn new(positions: Vec<f64>, unit: Unit) -> Result<Self> {
        Error::unless_enough("wavelengths", 1, positions.len())?;
        if let Some(bad) = positions.iter().find(|position| !position.is_finite()) {
            return Err(Error::Data(format!("{bad} is not a wavelength.")));
        }
        if let Some(pair) = positions.windows(2).find(|pair| pair[0] >= pair[1]) {
            return Err(Error::Data(if pair[0] == pair[1] {
                format!("The wavelength {} appears twice. Remove one.", pair[0])
            } else {
                format!(
                    "Wavelengths must ascend, but {} follows {}.",
                    pair[1], pair[0]
                )
            }));
        }
        let gaps = gaps_in(&positions);
        Ok(Self {
            unit,
            positions,
            gaps,
        })
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    pub fn positions(&self) -> &[f64] {
        &self.positions
    }

    pub fn channels(&self) -> usize {
        self.positions.len()
    }

    pub fn first(&self) -> f64 {
        self.positions[0]
    }

    pub fn last(&self) -> f64 {
        self.positions[self.channels() - 1]
    }

    /// The runs of channels between the gaps.
    pub fn segments(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.gaps.iter().copied());
        let ends = self.gaps.iter().copied().chain([self.channels()]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    /// The axis of some channels, given in ascending order. Each skipped run becomes a gap.
    pub fn select(&self, channels: &[usize]) -> Result<Self> {
        let positions = channels
            .iter()
            .map(|&channel| self.positions[channel])
            .collect();
        let follows_gap = |&i: &usize| {
            channels[i] != channels[i - 1] + 1 || self.gaps.binary_search(&channels[i]).is_ok()
        };
        Ok(Self {
            gaps: (1..channels.len()).filter(follows_gap).collect(),
            ..Self::new(positions, self.unit)?
        })
    }

    /// The channel closest to a position.
    pub fn nearest(&self, position: f64) -> usize {
        let above = self
            .positions
            .partition_point(|&at| at < position)
            .min(self.channels() - 1);
        let below = above.saturating_sub(1);
        if position - self.positions[below] <= self.positions[above] - position {
            below
        } else {
            above
        }
    }

    /// Words for a position or a range, such as `1100–1400 nm`.
    pub fn describe(&self, from: f64, to: f64) -> String {
        let short = |position: f64| (position * 1e4).round() / 1e4;
        let numbers = if from == to {
            short(from).to_string()
        } else {
            format!("{}–{}", short(from), short(to))
        };
        format!("{numbers} {}", self.unit.symbol())
            .trim_end()
            .into()
    }

    /// Words for some channels, given in ascending order, with neighbours joined into ranges.
    pub fn describe_channels(&self, channels: &[usize]) -> String {
        const SHOWN: usize = 6;
        let runs: Vec<&[usize]> = channels
            .chunk_by(|&a, &b| b == a + 1 && self.gaps.binary_search(&b).is_err())
            .collect();
        let words = |run: &&[usize]| match run {
            [a, b] => [a, b]
                .map(|&i| self.describe(self.positions[i], self.positions[i]))
                .join(", "),
            _ => self.describe(self.positions[run[0]], self.positions[run[run.len() - 1]]),
        };
        let listed = runs
            .iter()
            .take(SHOWN)
            .map(words)
            .collect::<Vec<_>>()
            .join(", ");
        match runs.len().saturating_sub(SHOWN) {
            0 => listed,
            more => format!("{listed} and {more} more"),
        }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe_channels(&Vec::from_iter(0..self.channels())))
    }
}

fn gaps_in(positions: &[f64]) -> Vec<usize> {
    let steps: Vec<f64> = positions.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_gap = |&i: &usize| {
        let around = (i.saturating_sub(2)..steps.len().min(i + 3)).filter(|&j| j != i);
        let longest = around.map(|j| steps[j]).reduce(f64::max);
        longest.is_some_and(|longest| steps[i] > GAP_RATIO * longest)
    };
    (0..steps.len()).filter(is_gap).map(|i| i + 1).collect()
}
