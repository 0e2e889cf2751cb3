//! Numbers with at most seven digits on each side of the mark. Digits and power of ten are then exact,
//! so one division rounds correctly. Nearly all of a file is such numbers, and a general parser takes
//! several times as long over them.

const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

/// Parses cells for as long as they are such numbers. Returns the text that is left.
pub(super) fn numbers<'a>(
    mut text: &'a [u8],
    separator: u8,
    mark: u8,
    numbers: &mut Vec<f64>,
) -> &'a [u8] {
    // A number mostly has the shape of the last, so the processor can run ahead to the next.
    while let Some(shape) = Shape::of(text, mark) {
        let before = text.len();
        while let Some((number, rest)) = shape.read(text, separator, mark) {
            numbers.push(number);
            text = rest;
        }
        if text.len() == before {
            break;
        }
    }
    text
}

/// How many digits stand before the mark, and after it.
#[derive(Clone, Copy)]
struct Shape {
    wholes: usize,
    places: usize,
}

impl Shape {
    #[inline]
    fn of(text: &[u8], mark: u8) -> Option<Self> {
        let count = |text: &[u8]| {
            let count = above_nine(digits(text)?).trailing_zeros() as usize / 8;
            (1..8).contains(&count).then_some(count)
        };
        let cell = text.strip_prefix(b"-").unwrap_or(text);
        let wholes = count(cell)?;
        let places = match cell[wholes] == mark {
            true => count(&cell[wholes + 1..])?,
            false => 0,
        };
        Some(Self { wholes, places })
    }

    /// The first cell, if it has this shape, and the text after its separator.
    #[inline]
    fn read(self, text: &[u8], separator: u8, mark: u8) -> Option<(f64, &[u8])> {
        let Self { wholes, places } = self;
        let is_negative = *text.first()? == b'-';
        let text = &text[usize::from(is_negative)..];
        let end = wholes + usize::from(places > 0) + places;
        let cell = text
            .first_chunk::<16>()
            .filter(|cell| cell[end] == separator)?;
        let whole = match wholes {
            1 => cell[0]
                .is_ascii_digit()
                .then(|| f64::from(cell[0] - b'0'))?,
            _ => value(cell, wholes)?,
        };
        let fraction = match places {
            0 => 0.0,
            _ if cell[wholes] == mark => value(&cell[wholes + 1..], places)?,
            _ => return None,
        };
        let size = (whole * POWERS[places] + fraction) / POWERS[places];
        Some((if is_negative { -size } else { size }, &text[end + 1..]))
    }
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The first eight bytes as one word, with each digit turned into its value.
#[inline]
fn digits(text: &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(*text.first_chunk()?) ^ each(b'0'))
}

/// Its lowest bit is in the first byte that was no digit.
#[inline]
fn above_nine(digits: u64) -> u64 {
    (digits | digits.wrapping_add(each(0x80 - 10))) & each(0x80)
}

/// That of the first `count` bytes, if they are digits.
#[inline]
fn value(text: &[u8], count: usize) -> Option<f64> {
    let ones = digits(text)? << (64 - 8 * count);
    // Neighbours join into numbers of two digits, then four, then eight.
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let all = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    (above_nine(ones) == 0).then_some(f64::from(all as i32))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 5000, ..Config::default() })]

        #[test]
        fn are_those_of_the_standard_library_up_to_the_first_other_cell(
            alike in prop::collection::vec(r"-?[0-9]\.[0-9]{2}", 0..3),
            others in prop::collection::vec(r"-?[0-9]{1,8}(\.[0-9]{1,8})?|[0-9.e:/é-]{4}", 1..6),
        ) {
            let cells = [alike, others].concat();
            let is_short = |cell: &&String| {
                let parts = Vec::from_iter(cell.strip_prefix('-').unwrap_or(cell).split('.'));
                let fits = |part: &&str| (1..8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
                parts.len() <= 2 && parts.iter().all(fits)
            };
            let short = Vec::from_iter(cells.iter().take_while(is_short));
            let (text, mut found) = (cells.join(",") + &",".repeat(18), Vec::new());
            let rest = super::numbers(text.as_bytes(), b',', b'.', &mut found);

            let expected = short.iter().map(|cell| cell.parse::<f64>().unwrap().to_bits());
            prop_assert!(found.iter().map(|number| number.to_bits()).eq(expected));
            prop_assert_eq!(text.len() - rest.len(), short.iter().map(|cell| cell.len() + 1).sum::<usize>());
        }
    }
}
