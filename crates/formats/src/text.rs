use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// Unicode where the bytes are that, and otherwise the code page of Western Windows.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match UTF_8.decode(bytes) {
        (text, _, false) => text,
        _ => WINDOWS_1252.decode(bytes).0,
    }
}

/// Without the spaces around it, or the NULs that fixed-width exports pad with.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}'))
}
