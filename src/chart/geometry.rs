//! Points, rectangles and polylines, in CSS pixels from the top left.

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn between(a: Point, b: Point) -> Self {
        Self {
            left: a.0.min(b.0),
            top: a.1.min(b.1),
            right: a.0.max(b.0),
            bottom: a.1.max(b.1),
        }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub fn grown(&self, by: f64) -> Self {
        Self::between(
            (self.left - by, self.top - by),
            (self.right + by, self.bottom + by),
        )
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        x >= self.left && x <= self.right && y >= self.top && y <= self.bottom
    }

    /// The nearest point of the rectangle.
    pub fn clamp(&self, (x, y): Point) -> Point {
        (
            x.max(self.left).min(self.right),
            y.max(self.top).min(self.bottom),
        )
    }

    /// The part of the rectangle that lies between two corners.
    pub fn part(&self, a: Point, b: Point) -> Self {
        Self::between(self.clamp(a), self.clamp(b))
    }

    pub fn outline(&self) -> [Point; 5] {
        [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
            (self.left, self.top),
        ]
    }

    /// The pieces of a polyline that lie inside.
    pub fn clip(&self, line: Vec<Point>) -> Vec<Vec<Point>> {
        let slack = self.grown(1e-6);
        if line.iter().all(|&point| slack.contains(point)) {
            return vec![line];
        }
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        for (from, to) in (line.windows(2)).filter_map(|pair| self.clip_segment(pair[0], pair[1])) {
            match pieces.last_mut() {
                Some(piece) if distance(piece[piece.len() - 1], from) < 1e-6 => piece.push(to),
                _ => pieces.push(vec![from, to]),
            }
        }
        pieces
    }

    /// Liang and Barsky's method: each edge shortens the stretch of the segment that is kept.
    fn clip_segment(&self, a: Point, b: Point) -> Option<(Point, Point)> {
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for (start, step, low, high) in [
            (a.0, b.0 - a.0, self.left, self.right),
            (a.1, b.1 - a.1, self.top, self.bottom),
        ] {
            if step != 0.0 {
                let (first, second) = ((low - start) / step, (high - start) / step);
                enter = enter.max(first.min(second));
                leave = leave.min(first.max(second));
            } else if start < low || start > high {
                return None;
            }
        }
        let at = |share| self.clamp(along(a, b, share));
        (enter <= leave).then(|| (at(enter), at(leave)))
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

pub fn is_finite(point: &Point) -> bool {
    point.0.is_finite() && point.1.is_finite()
}

fn along(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// Cuts a polyline into dashes, with gaps of the same length.
pub fn dashes(line: &[Point], length: f64) -> Vec<Vec<Point>> {
    let mut pieces = Vec::new();
    let mut piece = Vec::from_iter(line.first().copied());
    let mut left = length;
    for &next in line {
        let mut from = piece[piece.len() - 1];
        while distance(from, next) > left {
            from = along(from, next, left / distance(from, next));
            piece.push(from);
            pieces.push(std::mem::replace(&mut piece, vec![from]));
            left = length;
        }
        left -= distance(from, next);
        piece.push(next);
    }
    pieces.push(piece);
    pieces.into_iter().step_by(2).collect()
}

/// How far, in pixels, straightening may move a line.
pub const TOLERANCE: f64 = 0.15;

/// A polyline that looks the same, with at most two points in each column of pixels besides its ends.
pub fn thin(line: &[Point]) -> Vec<Point> {
    straighten(&extremes(line))
}

/// The ends, and the highest and lowest point in each column, so that no spike is lost.
fn extremes(line: &[Point]) -> Vec<Point> {
    let mut kept = Vec::from_iter(line.first().copied());
    for column in line.chunk_by(|a, b| a.0.floor() == b.0.floor()) {
        let (mut low, mut high) = (0, 0);
        for (i, point) in column.iter().enumerate() {
            if point.1 < column[low].1 {
                low = i;
            } else if point.1 > column[high].1 {
                high = i;
            }
        }
        kept.extend([column[low.min(high)], column[low.max(high)]]);
    }
    kept.extend(line.last());
    kept.dedup();
    kept
}

/// Leaves out the points that a straight line from the last one kept would pass anyway.
pub fn straighten(line: &[Point]) -> Vec<Point> {
    const ANY_SLOPE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
    let mut kept = Vec::from_iter(line.first().copied());
    let mut slopes = ANY_SLOPE;
    for triple in line.windows(3) {
        let (anchor, point, next) = (kept[kept.len() - 1], triple[1], triple[2]);
        let run = point.0 - anchor.0;
        slopes.0 = slopes.0.max((point.1 - TOLERANCE - anchor.1) / run);
        slopes.1 = slopes.1.min((point.1 + TOLERANCE - anchor.1) / run);
        let slope = (next.1 - anchor.1) / (next.0 - anchor.0);
        if !(run > 0.0 && next.0 > point.0 && slope >= slopes.0 && slope <= slopes.1) {
            kept.push(point);
            slopes = ANY_SLOPE;
        }
    }
    kept.extend(line.iter().skip(1).next_back());
    kept
}
