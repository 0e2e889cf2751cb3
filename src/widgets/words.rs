//! Numbers and names as the page writes them.

pub use overtone_core::words::{count, typed_number};
use overtone_core::{Axis, Error, folds, models, selectors, splits, steps};

/// What stands for a value that doesn't exist.
pub const NONE: &str = "–";

const SIGNIFICANT_DIGITS: i32 = 4;

/// Four significant digits.
pub fn number(value: impl Into<Option<f64>>) -> String {
    let value = value.into().unwrap_or(f64::NAN);
    number_beside(value, value)
}

/// With the decimals that give `scale` four significant digits, so that a column lines up.
pub fn number_beside(value: f64, scale: f64) -> String {
    if !value.is_finite() {
        return NONE.into();
    }
    // After rounding, so that 0.99999 is written as 1.000 is.
    let rounded = format!("{scale:.*e}", SIGNIFICANT_DIGITS as usize - 1);
    let exponent = rounded
        .rsplit('e')
        .next()
        .and_then(|power| power.parse().ok());
    let magnitude: i32 = exponent.unwrap_or(0);
    let text = if (-4..7).contains(&magnitude) {
        let decimals = (SIGNIFICANT_DIGITS - 1 - magnitude).max(0) as usize;
        format!("{value:.decimals$}")
    } else {
        format!("{value:.*e}", SIGNIFICANT_DIGITS as usize - 1)
    };
    // What rounds to zero has no sign.
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    text.replace('-', if is_zero { "" } else { "−" })
}

/// An axis's ends to five significant digits, such as `901.03–1700.8 nm`.
pub fn range(axis: &Axis) -> String {
    let short = |position: f64| format!("{position:.4e}").parse().unwrap_or(position);
    axis.describe(short(axis.first()), short(axis.last()))
}

/// One file's name, or the count of several.
pub fn files<'a>(mut names: impl ExactSizeIterator<Item = &'a String>) -> String {
    match (names.len(), names.next()) {
        (1, Some(name)) => name.clone(),
        (files, _) => count(files, "file"),
    }
}

/// An error's message, with a method called by its title in the forms where that is unambiguous.
pub fn error(error: &Error) -> String {
    if let Error::Setting { method, problem } = error {
        let families = [
            &steps::FAMILY,
            &selectors::FAMILY,
            &models::FAMILY,
            &splits::FAMILY,
            &folds::FAMILY,
        ];
        let found = families
            .iter()
            .filter_map(|family| family.find(method).ok());
        if let [method] = Vec::from_iter(found)[..] {
            return format!("{}: {problem}", method.title);
        }
    }
    error.to_string()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
