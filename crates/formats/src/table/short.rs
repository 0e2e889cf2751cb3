//! Numbers with at most seven digits on each side of the mark. Digits and power of ten are then exact,
//! so one division rounds correctly. Nearly all of a file is such numbers, and a general parser takes
//! several times as long over them.

const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

/// Cells are checked one by one, and then up to this many are converted together, in SIMD.
const BATCH: usize = 64;

/// Parses cells for as long as they are such numbers. Returns the text that is left.
pub(super) fn numbers<'a>(
    mut text: &'a [u8],
    separator: u8,
    mark: u8,
    numbers: &mut Vec<f64>,
) -> &'a [u8] {
    let (mut heads, mut tails) = ([0; BATCH], [0; BATCH]);
    // A number mostly has the shape of the last, so the processor can run ahead to the next.
    while let Some(shape) = Shape::of(text, mark) {
        let mut count = 0;
        while count < BATCH
            && let Some(rest) = shape.read(text, separator, &mut heads[count], &mut tails[count])
        {
            text = rest;
            count += 1;
        }
        if count == 0 {
            break;
        }
        shape.convert(&heads[..count], &tails[..count], numbers);
    }
    text
}

/// Where a cell's digits and mark lie. Its first eight bytes, the head, are read as one word.
#[derive(Clone, Copy)]
struct Shape {
    length: usize,
    places: usize,
    /// The head of this shape's zero.
    zero: u64,
    /// Added to the head's difference from that, it sets the top bit of any byte that is out of place.
    limits: u64,
    /// The bytes before the mark, if there is one.
    before_mark: u64,
}

impl Shape {
    #[inline]
    fn of(text: &[u8], mark: u8) -> Option<Self> {
        let count = |text: &[u8]| {
            let count = excess(word(text)? ^ ZEROS, NINES).trailing_zeros() as usize / 8;
            (1..8).contains(&count).then_some(count)
        };
        let cell = text.strip_prefix(b"-").unwrap_or(text);
        let wholes = count(cell)?;
        let (places, at_mark) = match cell[wholes] == mark {
            true => (count(&cell[wholes + 1..])?, 1 << (8 * wholes)),
            false => (0, 0),
        };
        let length = wholes + usize::from(places > 0) + places;
        let moved_mark = to_end(at_mark, length.min(8));
        Some(Self {
            length,
            places,
            zero: ZEROS ^ (at_mark * u64::from(mark ^ b'0')),
            limits: NINES + 9 * moved_mark,
            before_mark: moved_mark.saturating_sub(1),
        })
    }

    /// Takes the first cell's digits and sign, if it has this shape. Gives the text after its separator.
    #[inline]
    fn read<'a>(
        self,
        text: &'a [u8],
        separator: u8,
        head: &mut u64,
        tail: &mut u64,
    ) -> Option<&'a [u8]> {
        let (cell, sign) = match text {
            [b'-', cell @ ..] => (cell, MINUS),
            cell => (cell, 0),
        };
        let bytes = cell.first_chunk::<16>()?;
        let digits = to_end(word(bytes)? ^ self.zero, self.length.min(8));
        *head = digits | sign;
        let mut misfits = excess(digits, self.limits);
        if self.length > 8 {
            *tail = to_end(word(&bytes[8..])? ^ ZEROS, self.length - 8);
            misfits |= excess(*tail, NINES);
        }
        (misfits == 0 && bytes[self.length] == separator).then(|| &cell[self.length + 1..])
    }

    #[inline]
    fn convert(self, heads: &[u64], tails: &[u64], numbers: &mut Vec<f64>) {
        // The digits before the mark move up into its place.
        let leading =
            |head: u64| value(head & !(MINUS | self.before_mark) | (head & self.before_mark) << 8);
        let power = POWERS[self.places];
        let number = |size: f64, head: u64| (size / power).copysign(f64::from_bits(head));
        if self.length > 8 {
            let scale = POWERS[self.length - 8];
            let joined = |(&head, &tail)| number(leading(head) * scale + value(tail), head);
            numbers.extend(heads.iter().zip(tails).map(joined));
        } else {
            numbers.extend(heads.iter().map(|&head| number(leading(head), head)));
        }
    }
}

/// No digit uses this bit, which is also the sign of an `f64`.
const MINUS: u64 = 1 << 63;
const ZEROS: u64 = each(b'0');
/// The limits that let each byte be from 0 to 9.
const NINES: u64 = each(0x7f - 9);

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

#[inline]
fn word(text: &[u8]) -> Option<u64> {
    text.first_chunk().copied().map(u64::from_le_bytes)
}

/// Moves the first `count` bytes to the end, behind zeros.
#[inline]
fn to_end(word: u64, count: usize) -> u64 {
    word << (64 - 8 * count)
}

/// Its lowest bit is in the first byte that is past its limit.
#[inline]
fn excess(digits: u64, limits: u64) -> u64 {
    (digits | digits.wrapping_add(limits)) & each(0x80)
}

#[inline]
fn value(digits: u64) -> f64 {
    // Neighbours join into numbers of two digits, then four. SIMD is slow to multiply wider words.
    let four = |digits: u32| {
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
        (twos.wrapping_mul(100 << 16 | 1) >> 16) as i32
    };
    f64::from(10_000 * four(digits as u32) + four((digits >> 32) as u32))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    /// A run of cells of one shape, in which one byte may be spoilt.
    fn alike() -> impl Strategy<Value = Vec<String>> {
        let run = |(wholes, places, spoilt): (usize, usize, (usize, usize, char))| {
            let mark = if places > 0 { r"\." } else { "" };
            let cell =
                prop::string::string_regex(&format!("-?[0-9]{{{wholes}}}{mark}[0-9]{{{places}}}"));
            prop::collection::vec(cell.unwrap(), 1..2 * super::BATCH).prop_map(move |mut cells| {
                let (cell, at, byte) = spoilt;
                if let Some(cell) = cells.get_mut(cell) {
                    let at = at % cell.len();
                    cell.replace_range(at..=at, &byte.to_string());
                }
                cells
            })
        };
        let spoilt = (0..2 * super::BATCH, 0..16usize, prop::char::range('-', ':'));
        (1..8usize, 0..8usize, spoilt).prop_flat_map(run)
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 5000, ..Config::default() })]

        #[test]
        fn are_those_of_the_standard_library_up_to_the_first_other_cell(
            alike in alike(),
            others in prop::collection::vec(r"-?[0-9]{1,8}(\.[0-9]{1,8})?|[0-9.e:/é-]{4}", 1..6),
            has_commas: bool,
        ) {
            let cells = [alike, others].concat();
            let is_short = |cell: &&String| {
                let parts = Vec::from_iter(cell.strip_prefix('-').unwrap_or(cell).split('.'));
                let fits = |part: &&str| (1..8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
                parts.len() <= 2 && parts.iter().all(fits)
            };
            let short = Vec::from_iter(cells.iter().take_while(is_short));
            let mark = if has_commas { "," } else { "." };
            let (text, mut found) = (cells.join(";").replace('.', mark) + &";".repeat(18), Vec::new());
            let rest = super::numbers(text.as_bytes(), b';', mark.as_bytes()[0], &mut found);

            let expected = short.iter().map(|cell| cell.parse::<f64>().unwrap().to_bits());
            prop_assert!(found.iter().map(|number| number.to_bits()).eq(expected));
            prop_assert_eq!(text.len() - rest.len(), short.iter().map(|cell| cell.len() + 1).sum::<usize>());
        }
    }
}
