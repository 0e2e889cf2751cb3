//! Numbers as people and their spreadsheets write them.

use crate::{Decimal, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell {
    /// A number, and the decimal mark that it shows beyond doubt.
    Number(f64, Option<Decimal>),
    /// Such as `1,234`, where the mark may as well separate thousands.
    Either {
        mark: Decimal,
        as_decimal: f64,
        as_thousands: f64,
    },
    Empty,
    /// A word for "not measured".
    Missing,
    Text,
}

const MISSING: [&str; 20] = [
    "na", "n/a", "n.a.", "nan", "-nan", "null", "none", "nd", "n.d.", "-", "--", "–", "—", ".",
    "?", "#n/a", "#nv", "inf", "-inf", "+inf",
];

/// The common case, without allocation: digits with the file's own decimal mark.
#[inline]
pub(crate) fn plain(bytes: &[u8], decimal: Decimal) -> Option<f64> {
    let number: f64 = match decimal {
        Decimal::Point => fast_float2::parse(bytes.trim_ascii()).ok()?,
        Decimal::Comma => {
            let mut buffer = [0; 32];
            let swapped = buffer.get_mut(..bytes.len())?;
            for (to, &byte) in swapped.iter_mut().zip(bytes) {
                *to = match byte {
                    b',' => b'.',
                    b'.' => b',',
                    other => other,
                };
            }
            fast_float2::parse(swapped.trim_ascii()).ok()?
        }
    };
    number.is_finite().then_some(number)
}

impl Cell {
    pub fn of(cell: &str) -> Self {
        let cell = text::trim(cell);
        if cell.is_empty() {
            return Self::Empty;
        }
        if MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word)) {
            return Self::Missing;
        }
        Self::number(cell).unwrap_or(Self::Text)
    }

    fn number(cell: &str) -> Option<Self> {
        // Only a point with three digits after it could separate thousands.
        let point = cell.bytes().rev().position(|byte| byte == b'.');
        if point != Some(3)
            && let Some(number) = plain(cell.as_bytes(), Decimal::Point)
        {
            return Some(Self::Number(number, point.map(|_| Decimal::Point)));
        }
        let ascii = |c: char| match c {
            '0'..='9' | '.' | ',' | '+' | '-' | 'e' | 'E' => Some(c),
            '０'..='９' | '．' | '，' | '－' => char::from_u32(c as u32 - 0xFEE0),
            '−' => Some('-'),
            ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => Some(' '),
            _ => None,
        };
        let cell: String = cell.chars().map(ascii).collect::<Option<_>>()?;
        let parse = |digits: &str| plain(digits.as_bytes(), Decimal::Point);
        let Some(at) = cell.rfind(['.', ',']) else {
            return Some(Self::Number(parse(&ungrouped(&cell)?)?, None));
        };
        let (whole, fraction) = (&cell[..at], &cell[at + 1..]);
        let (symbol, mark) = match cell.as_bytes()[at] {
            b'.' => ('.', Decimal::Point),
            _ => (',', Decimal::Comma),
        };
        let as_thousands = ungrouped(&cell).and_then(|digits| parse(&digits));
        if whole.contains(symbol) {
            return Some(Self::Number(as_thousands?, None));
        }
        let as_decimal = parse(&format!("{}.{fraction}", ungrouped(whole)?))?;
        Some(match as_thousands {
            Some(as_thousands) => Self::Either {
                mark,
                as_decimal,
                as_thousands,
            },
            None => Self::Number(as_decimal, Some(mark)),
        })
    }

    pub fn shows(self, decimal: Decimal) -> bool {
        matches!(self, Self::Number(_, Some(mark)) if mark == decimal)
    }

    /// The value in a file with this decimal mark. In a `mixed` one, both marks are decimal.
    pub fn value(self, decimal: Decimal, mixed: bool) -> Option<f64> {
        match self {
            Self::Number(number, _) => Some(number),
            Self::Either {
                mark, as_decimal, ..
            } if mixed || mark == decimal => Some(as_decimal),
            Self::Either { as_thousands, .. } => Some(as_thousands),
            _ => None,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(..) | Self::Either { .. })
    }
}

/// Without its thousands separators, if they are all alike and stand where they should.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|c| matches!(c, '.' | ',' | ' ')) else {
        return Some(whole.into());
    };
    let mut groups = whole.trim_start_matches(['+', '-']).split(separator);
    let first = groups.next()?;
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = (1..=3).contains(&first.len())
        && digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && digits(group));
    is_grouped.then(|| whole.replace(separator, ""))
}

impl Decimal {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// The values of cells that belong together, so that a clear one settles the doubtful ones.
pub(crate) fn values(cells: &[Cell], decimal: Decimal) -> impl Iterator<Item = Option<f64>> {
    let mixed = cells.iter().any(|cell| cell.shows(decimal.other()));
    cells.iter().map(move |cell| cell.value(decimal, mixed))
}

/// As [`values`], for wavelengths: `901.028` is never nine hundred thousand.
pub(crate) fn positions(cells: &[Cell], decimal: Decimal) -> Vec<f64> {
    let is_huge = |cell: &Cell| cell.value(decimal, false).is_some_and(|at| at > 1e5);
    let mixed = (cells.iter()).any(|cell| cell.shows(decimal.other()) || is_huge(cell));
    let position = |cell: &Cell| cell.value(decimal, mixed).unwrap_or(f64::NAN);
    cells.iter().map(position).collect()
}
