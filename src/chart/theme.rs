//! The colours and the size of type that a chart is drawn with.

use plotters::style::{Color, RGBAColor, RGBColor};

use super::series::Colour;

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub series: [RGBAColor; 8],
    pub ink: RGBAColor,
    pub muted: RGBAColor,
    pub line: RGBAColor,
    pub surface: RGBAColor,
    pub accent: RGBAColor,
    pub font: String,
    /// Multiplies the size of type, lines and markers.
    pub scale: f64,
    /// Device pixels to a CSS pixel.
    pub density: f64,
}

/// Viridis, whose lightness rises evenly for every kind of colour vision.
const RAMP: [u32; 11] = [
    0x440154, 0x482475, 0x414487, 0x355f8d, 0x2a788e, 0x21918c, 0x22a884, 0x44bf70, 0x7ad151,
    0xbddf26, 0xfde725,
];

impl Theme {
    /// From the design tokens, whose colours are written as `#rrggbb`.
    pub fn new(token: &dyn Fn(&str) -> String, density: f64) -> Self {
        let colour = |name: &str| {
            let digits = token(name).replace('#', "");
            hex(u32::from_str_radix(digits.trim(), 16).unwrap_or_default())
        };
        Self {
            series: std::array::from_fn(|turn| colour(&format!("--series-{}", turn + 1))),
            ink: colour("--ink"),
            muted: colour("--ink-muted"),
            line: colour("--line"),
            surface: colour("--surface"),
            accent: colour("--accent"),
            font: token("--font"),
            scale: token("--chart-scale").trim().parse().unwrap_or(1.0),
            density,
        }
    }

    /// The light theme, for exports and reports, whatever the page looks like.
    pub fn paper() -> Self {
        let first_value = |name: &str| {
            let (_, rest) =
                include_str!("../../style/tokens.css").split_once(&format!("{name}: "))?;
            Some(rest.split_once(';')?.0.to_string())
        };
        Self {
            scale: 1.1,
            ..Self::new(&|name| first_value(name).unwrap_or_default(), 3.0)
        }
    }

    pub fn colour(&self, colour: Colour) -> RGBAColor {
        match colour {
            Colour::Series(turn) => self.series[turn % self.series.len()],
            Colour::Accent => self.accent,
            Colour::Ink => self.ink,
            Colour::Muted => self.muted,
        }
    }

    /// The colour at a share of the colour bar. The end that would fade into the surface is cut.
    pub fn ramp(&self, share: f64) -> RGBAColor {
        let (start, end) = if self.surface.1 < 128 {
            (2.9, 10.0)
        } else {
            (0.3, 9.2)
        };
        let at = start + (end - start) * share.clamp(0.0, 1.0);
        let stop = (at as usize).min(RAMP.len() - 2);
        let (from, to) = (hex(RAMP[stop]), hex(RAMP[stop + 1]));
        let mix = |a: u8, b: u8| {
            (f64::from(a) + (f64::from(b) - f64::from(a)) * (at - stop as f64)).round() as u8
        };
        RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2)).to_rgba()
    }

    /// The size of tick labels, which is the unit of all spacing.
    pub fn em(&self) -> f64 {
        11.5 * self.scale
    }

    /// A whole number of device pixels, near one CSS pixel.
    pub fn hairline(&self) -> f64 {
        (self.scale * self.density).floor().max(1.0) / self.density
    }

    /// Where a hairline near a position covers whole device pixels.
    pub fn crisp(&self, position: f64) -> f64 {
        let half = self.hairline() / 2.0;
        self.snap(position - half) + half
    }

    /// The nearest edge between device pixels.
    pub fn snap(&self, position: f64) -> f64 {
        (position * self.density).round() / self.density
    }
}

fn hex(rgb: u32) -> RGBAColor {
    let [_, red, green, blue] = rgb.to_be_bytes();
    RGBAColor(red, green, blue, 1.0)
}
