//! Numbers in sentences, and as people type them.

/// Such as `1 sample` or `80 spectra`.
pub fn count(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "spectrum") => format!("{count} spectra"),
        (_, "property") => format!("{count} properties"),
        _ => format!("{count} {noun}s"),
    }
}

/// A finite number, with either decimal mark and either minus sign.
pub fn typed_number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('−', "-");
    plain.parse().ok().and_then(crate::stats::defined)
}
