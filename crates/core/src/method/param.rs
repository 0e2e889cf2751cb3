/// One row of a method's table of parameters.
#[derive(Debug, PartialEq)]
pub struct Param {
    /// Its key in a spec string.
    pub name: &'static str,
    /// Its label in a form.
    pub label: &'static str,
    pub kind: Kind,
    /// As it would be typed. Where there is none, `about` says what leaving it unset means.
    pub default: Option<&'static str>,
    /// One plain sentence.
    pub about: &'static str,
}

/// The values that a parameter takes. Bounds are inclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Count {
        min: usize,
        max: usize,
    },
    /// An odd count, such as the width of a window.
    Odd {
        min: usize,
        max: usize,
    },
    Number {
        min: f64,
        max: f64,
    },
    /// A number that is best moved by factors of ten, such as a penalty.
    Magnitude {
        min: f64,
        max: f64,
    },
    Seed,
    Choice(&'static [&'static str]),
    /// A position on the spectra's axis, in its unit.
    Wavelength,
    /// Positions, or ranges such as `1200-1300`, separated by `/`.
    Wavelengths,
    /// The name of one of the data's columns.
    Column,
    Text,
}

impl Param {
    pub const SEED: Self = Self {
        name: "seed",
        label: "Seed",
        kind: Kind::Seed,
        default: Some("1"),
        about: "The same seed always gives the same random choices.",
    };
}

impl Kind {
    pub fn accepts(self, text: &str) -> bool {
        match self {
            Self::Count { min, max } => text.parse().is_ok_and(|n: usize| (min..=max).contains(&n)),
            Self::Odd { min, max } => text
                .parse()
                .is_ok_and(|n: usize| (min..=max).contains(&n) && n % 2 == 1),
            Self::Number { min, max } | Self::Magnitude { min, max } => {
                text.parse().is_ok_and(|x: f64| (min..=max).contains(&x))
            }
            Self::Seed => text.parse::<u64>().is_ok(),
            Self::Choice(choices) => choices
                .iter()
                .any(|choice| choice.eq_ignore_ascii_case(text)),
            Self::Wavelength => text.parse().is_ok_and(f64::is_finite),
            Self::Wavelengths => ranges(text).is_some(),
            Self::Column | Self::Text => !text.is_empty(),
        }
    }

    /// Words that complete "it must be …".
    pub fn describe(self) -> String {
        match self {
            Self::Count { min, max } => format!("a whole number from {min} to {max}"),
            Self::Odd { min, max } => format!("an odd number from {min} to {max}"),
            Self::Number { min, max } => format!("a number from {min} to {max}"),
            Self::Magnitude { min: 0.0, max } => format!("a number from 0 to {max:e}"),
            Self::Magnitude { min, max } => format!("a number from {min:e} to {max:e}"),
            Self::Seed => "a whole number".into(),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Wavelength => "a wavelength".into(),
            Self::Wavelengths => "wavelengths or ranges, such as 1200/1400-1450".into(),
            Self::Column => "a column's name".into(),
            Self::Text => "some text".into(),
        }
    }
}

/// Each entry's low and high end, which are equal for a single position.
pub(super) fn ranges(text: &str) -> Option<Vec<(f64, f64)>> {
    let number = |text: &str| text.trim().parse().ok().filter(|x: &f64| x.is_finite());
    let range = |entry: &str| {
        let (a, b) = entry.split_once(['-', '–']).unwrap_or((entry, entry));
        number(a).zip(number(b)).map(|(a, b)| (a.min(b), a.max(b)))
    };
    text.split('/').map(range).collect()
}
