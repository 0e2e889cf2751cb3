//! The few shapes that charts are made of, on any of plotters' backends.
//!
//! Plotters' own axes and legends are not used: they place everything on whole pixels, and measure
//! text with an inline style, which the page's Content-Security-Policy forbids.

use plotters::prelude::{Color, DrawingBackend, IntoFont, RGBAColor};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, FontTransform, TextStyle};

use crate::chart::geometry::{Point, Rect, dashes, distance};
use crate::chart::theme::Theme;

/// Backends take whole numbers, so they are given this many units to a pixel and scaled down.
pub const UNITS: f64 = 16.0;

/// Hides the backend's type, so that the drawing code is compiled once.
pub trait Sheet {
    fn stroke(&mut self, line: &[Point], colour: RGBAColor, width: f64);
    fn fill(&mut self, polygon: &[Point], colour: RGBAColor);
    fn circle(&mut self, centre: Point, radius: f64, colour: RGBAColor, stroke: Option<f64>);
    fn write(&mut self, text: &str, at: Point, style: &TextStyle);
}

fn units(&(x, y): &Point) -> (i32, i32) {
    ((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}

fn length(pixels: f64) -> u32 {
    (pixels * UNITS) as u32
}

// Neither backend fails on these calls: one appends to a string, and a canvas refuses only a
// negative radius.
impl<B: DrawingBackend> Sheet for B {
    fn stroke(&mut self, line: &[Point], colour: RGBAColor, width: f64) {
        _ = self.draw_path(line.iter().map(units), &colour.stroke_width(length(width)));
    }

    fn fill(&mut self, polygon: &[Point], colour: RGBAColor) {
        _ = self.fill_polygon(polygon.iter().map(units), &colour.filled());
    }

    fn circle(&mut self, centre: Point, radius: f64, colour: RGBAColor, stroke: Option<f64>) {
        let style = colour.stroke_width(stroke.map_or(0, length));
        _ = self.draw_circle(units(&centre), length(radius), &style, stroke.is_none());
    }

    fn write(&mut self, text: &str, at: Point, style: &TextStyle) {
        _ = self.draw_text(text, style, units(&at));
    }
}

pub struct Pen<'a> {
    sheet: &'a mut dyn Sheet,
    theme: &'a Theme,
    /// What the backend divides the size of type by.
    type_factor: f64,
    /// A rough measure of the work left to the browser, in points of a line.
    pub effort: f64,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub enum Type {
    Tick,
    Label,
    Title,
    /// A title that reads upwards.
    Upright,
    Strong,
}

/// The corners of each marker but the circle, sized to look as heavy as a circle of radius 1.
const SHAPES: [&[Point]; 5] = [
    &[(0.0, -1.4), (1.25, 0.85), (-1.25, 0.85)],
    &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
    &[(0.0, -1.3), (1.2, 0.0), (0.0, 1.3), (-1.2, 0.0)],
    &[(0.0, 1.4), (1.25, -0.85), (-1.25, -0.85)],
    &[(1.4, 0.0), (-0.85, 1.25), (-0.85, -1.25)],
];

impl<'a> Pen<'a> {
    pub fn on_canvas(sheet: &'a mut dyn Sheet, theme: &'a Theme) -> Self {
        Self {
            sheet,
            theme,
            type_factor: 1.0,
            effort: 0.0,
        }
    }

    pub fn on_svg(sheet: &'a mut dyn Sheet, theme: &'a Theme) -> Self {
        Self {
            type_factor: 1.24,
            ..Self::on_canvas(sheet, theme)
        }
    }

    pub fn line(&mut self, line: &[Point], colour: RGBAColor, width: f64) {
        let length: f64 = line.windows(2).map(|ends| distance(ends[0], ends[1])).sum();
        // Browsers have a much faster way to draw lines of one device pixel or less.
        let weight = if width * self.theme.density > 1.0 {
            4.0
        } else {
            1.0
        };
        self.effort += weight * (line.len() as f64 + length / 16.0);
        match *line {
            [point] => self.sheet.circle(point, width, colour, None),
            _ => self.sheet.stroke(line, colour, width),
        }
    }

    pub fn dashed(&mut self, line: &[Point], colour: RGBAColor, width: f64) {
        for dash in dashes(line, 4.0 * self.theme.scale) {
            self.sheet.stroke(&dash, colour, width);
        }
    }

    pub fn polygon(&mut self, corners: &[Point], colour: RGBAColor) {
        self.effort += corners.len() as f64;
        self.sheet.fill(corners, colour);
    }

    /// With its edges between device pixels, so that neighbours leave no seam.
    pub fn rect(&mut self, rect: Rect, colour: RGBAColor) {
        let snap = |(x, y)| (self.theme.snap(x), self.theme.snap(y));
        let corners = rect.outline().map(snap);
        self.polygon(&corners[..4], colour);
    }

    /// Filled, or outlined with a stroke of some width. Shape 0 is a circle.
    pub fn marker(
        &mut self,
        at: Point,
        shape: usize,
        radius: f64,
        colour: RGBAColor,
        stroke: Option<f64>,
    ) {
        self.effort += if stroke.is_some() { 24.0 } else { 8.0 };
        let Some(shape) = (shape % (SHAPES.len() + 1)).checked_sub(1) else {
            return self.sheet.circle(at, radius, colour, stroke);
        };
        let place = |&(x, y): &Point| (at.0 + x * radius, at.1 + y * radius);
        let closed = SHAPES[shape].iter().chain(&SHAPES[shape][..1]);
        let corners: Vec<Point> = closed.map(place).collect();
        match stroke {
            Some(width) => self.sheet.stroke(&corners, colour, width),
            None => self.sheet.fill(&corners, colour),
        }
    }

    /// `at` is level with the middle of the text.
    pub fn text(&mut self, text: &str, at: Point, align: HPos, kind: Type) {
        if text.is_empty() {
            return;
        }
        let (size, colour) = match kind {
            Type::Tick => (1.0, self.theme.muted),
            Type::Label | Type::Strong => (1.0, self.theme.ink),
            Type::Title | Type::Upright => (1.05, self.theme.ink),
        };
        let size = size * self.theme.em() * UNITS * self.type_factor;
        let font = (self.theme.font.as_str(), size).into_font();
        let font = match kind {
            Type::Upright => font.transform(FontTransform::Rotate270),
            Type::Strong => font.style(FontStyle::Bold),
            _ => font,
        };
        let style = font.color(&colour).pos(Pos::new(align, VPos::Center));
        // XML has no way to hold most control characters.
        let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = text.replace(is_unprintable, " ");
        self.sheet.write(&text, at, &style);
    }

    /// A label centred on a point but moved to lie within bounds, perhaps on a patch of surface.
    pub fn tag(&mut self, text: &str, centre: Point, bounds: Rect, kind: Type, is_patched: bool) {
        if text.is_empty() {
            return;
        }
        let em = self.theme.em();
        let text = shorten(text, bounds.width() - em, em);
        let half = (text_width(&text, em) / 2.0 + 0.25 * em, 0.65 * em);
        let room = Rect::between(
            (bounds.left + half.0, bounds.top + half.1),
            (bounds.right - half.0, bounds.bottom - half.1),
        );
        let (x, y) = room.clamp(centre);
        let patch = Rect::between((x - half.0, y - half.1), (x + half.0, y + half.1));
        if is_patched {
            self.rect(patch, self.theme.surface.mix(0.85));
        }
        self.text(&text, (x, y), HPos::Center, kind);
    }
}

/// An estimate that holds for common sans-serif faces, so that layout needs no browser.
pub fn text_width(text: &str, em: f64) -> f64 {
    text.chars().map(character_width).sum::<f64>() * em
}

fn character_width(character: char) -> f64 {
    match character {
        ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 'I' => 0.3,
        '(' | ')' | '-' | 'f' | 'r' | 't' | '¹' | '²' | '³' | '⁰'..='⁻' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.92,
        'A'..='Z' | '−' | '×' => 0.72,
        '\u{2e80}'.. => 1.05,
        _ => 0.6,
    }
}

/// The text, or as much of it as fits before an ellipsis.
pub fn shorten(text: &str, room: f64, em: f64) -> String {
    if text_width(text, em) <= room {
        return text.into();
    }
    let mut left = room / em - character_width('…');
    let fits = |&character: &char| {
        left -= character_width(character);
        left >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
