//! The table `(X++(Y..Y))`, whose values may be plain, packed, squeezed, or differences.

use crate::Result;
use crate::instrument::bytes::damaged;
use crate::problem::quoted;

#[derive(Clone, Copy)]
enum Token {
    Value(f64),
    Difference(f64),
    /// How often the last token occurs in all.
    Repeat(f64),
}

type Kind = fn(f64) -> Token;

/// The values in the lines. There may be no more than `points`.
pub(super) fn decode(lines: &[&str], points: usize) -> Result<Vec<f64>> {
    // `E` is an exponent only where no other letter stands for a digit.
    let is_compression = |byte: u8| leading_digit(byte).is_some() && !matches!(byte, b'E' | b'e');
    let is_compressed = lines.iter().any(|line| line.bytes().any(is_compression));
    let mut values: Vec<f64> = Vec::new();
    let mut ended_in_difference = false;
    for (index, line) in lines.iter().enumerate() {
        let faulty = |fault: &str| damaged(&format!("the line {} {fault}", quoted(line)));
        let tokens =
            tokens(line, is_compressed).ok_or_else(|| faulty("is not a list of numbers"))?;
        let mut step = None;
        // The first token is the line's position, rounded.
        for (place, &token) in tokens.iter().enumerate().skip(1) {
            let (count, last) = match (token, values.last()) {
                // After differences, a line opens with the last value again, as a check.
                (Token::Value(check), Some(&last)) if place == 1 && ended_in_difference => {
                    // Some writers put a zero for the very last check.
                    if (check - last).abs() > 1.0 && index + 1 < lines.len() {
                        return Err(faulty(
                            "doesn't go on from the value that the line before ends with",
                        ));
                    }
                    (0, last)
                }
                (Token::Value(value), _) => {
                    step = None;
                    (1, value)
                }
                (Token::Difference(difference), Some(&last)) => {
                    step = Some(difference);
                    (1, last)
                }
                (Token::Repeat(times), Some(&last)) => ((times as usize).saturating_sub(1), last),
                (_, None) => return Err(faulty("doesn't start with a value")),
            };
            if count > points - values.len() {
                return Err(damaged(&format!(
                    "it announces {points} points, and has more"
                )));
            }
            values.extend((1..=count).map(|n| last + n as f64 * step.unwrap_or(0.0)));
        }
        ended_in_difference = step.is_some();
    }
    Ok(values)
}

/// The kind of token that a letter opens, and the signed digit that it stands for.
fn leading_digit(byte: u8) -> Option<(Kind, i8)> {
    let after = |first: u8| (byte - first + 1).cast_signed();
    Some(match byte {
        b'@' => (Token::Value, 0),
        b'A'..=b'I' => (Token::Value, after(b'A')),
        b'a'..=b'i' => (Token::Value, -after(b'a')),
        b'%' => (Token::Difference, 0),
        b'J'..=b'R' => (Token::Difference, after(b'J')),
        b'j'..=b'r' => (Token::Difference, -after(b'j')),
        b'S'..=b'Z' => (Token::Repeat, after(b'S')),
        b's' => (Token::Repeat, 9),
        _ => return None,
    })
}

fn tokens(line: &str, is_compressed: bool) -> Option<Vec<Token>> {
    let digits = |text: &[u8]| {
        text.iter()
            .take_while(|byte| byte.is_ascii_digit() || **byte == b'.')
            .count()
    };
    let (mut tokens, mut rest) = (Vec::new(), line.as_bytes());
    while let [first, after @ ..] = rest {
        let length = if b" \t,;".contains(first) {
            1
        } else if *first == b'?' {
            tokens.push(Token::Value(f64::NAN));
            1
        } else if let Some((token, digit)) = leading_digit(*first) {
            let tail = std::str::from_utf8(&after[..digits(after)]).ok()?;
            tokens.push(token(format!("{digit}{tail}").parse().ok()?));
            1 + tail.len()
        } else {
            let number = if is_compressed {
                &rest[..1 + digits(after)]
            } else {
                rest
            };
            let (value, length) = fast_float2::parse_partial(number).ok()?;
            tokens.push(Token::Value(value));
            length
        };
        rest = &rest[length..];
    }
    Some(tokens)
}
