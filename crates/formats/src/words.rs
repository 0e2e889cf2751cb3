//! What the names and numbers in a header are likely to mean.

use overtone_core::Unit;
use overtone_core::stats::extent;

/// The column in which a written dataset states a unit that could not be guessed.
pub(crate) const UNIT_COLUMN: &str = "axis unit";

/// Longer spellings come first, so that each is removed whole.
const UNITS: [(&str, Unit); 17] = [
    ("nanomet", Unit::Nanometre),
    ("micromet", Unit::Micrometre),
    ("micron", Unit::Micrometre),
    ("wavenumber", Unit::Wavenumber),
    ("wave number", Unit::Wavenumber),
    ("wellenzahl", Unit::Wavenumber),
    ("cm^-1", Unit::Wavenumber),
    ("cm-1", Unit::Wavenumber),
    ("cm−1", Unit::Wavenumber),
    ("cm⁻¹", Unit::Wavenumber),
    ("cm.1", Unit::Wavenumber),
    ("cm_1", Unit::Wavenumber),
    ("1/cm", Unit::Wavenumber),
    ("nm", Unit::Nanometre),
    ("µm", Unit::Micrometre),
    ("μm", Unit::Micrometre),
    ("um", Unit::Micrometre),
];

/// The unit that a text names, and the text without it, in lower case.
pub(crate) fn split_unit(text: &str) -> (Option<Unit>, String) {
    let mut text = text.to_lowercase();
    let found = UNITS.iter().find_map(|&(word, unit)| {
        // The letters of a short symbol also occur inside words, as in "spectrum".
        let stands_alone = |&(at, _): &(usize, &str)| {
            word.chars().count() > 2
                || !text[..at].ends_with(char::is_alphabetic)
                    && !text[at + word.len()..].starts_with(char::is_alphabetic)
        };
        let (at, _) = text.match_indices(word).find(stands_alone)?;
        Some((at..at + word.len(), unit))
    });
    let unit = found.map(|(place, unit)| {
        text.replace_range(place, "");
        unit
    });
    (unit, text)
}

pub(crate) fn unit_in(text: &str) -> Option<Unit> {
    split_unit(text).0
}

/// The unit that positions of this size usually have.
pub(crate) fn likely_unit(positions: &[f64]) -> Unit {
    let (low, high) = extent(positions);
    if is_counter(positions) || low < 0.0 {
        Unit::Other
    } else if low >= 0.15 && high <= 30.0 && positions.iter().any(|at| at.fract() != 0.0) {
        Unit::Micrometre
    } else if low >= 150.0 && high <= 3350.0 {
        Unit::Nanometre
    } else if high > 3350.0 && high <= 55_000.0 {
        Unit::Wavenumber
    } else {
        Unit::Other
    }
}

/// 0, 1, 2… or 1, 2, 3…, in either direction.
pub(crate) fn is_counter(values: &[f64]) -> bool {
    let (low, high) = extent(values);
    (low == 0.0 || low == 1.0)
        && high - low + 1.0 == values.len() as f64
        && values.iter().all(|value| value.fract() == 0.0)
}

/// A name's letters in lower case: `Sample No.` gives `sampleno`.
fn letters(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn mentions(name: &str, list: &str) -> bool {
    list.split(' ').any(|word| name.contains(word))
}

pub(crate) fn names_axis(name: &str) -> bool {
    let word = letters(name);
    let is_only_a_unit = matches!(split_unit(name), (Some(_), rest) if letters(&rest).len() <= 2);
    is_only_a_unit
        || is_among(
            &word,
            "x wl wls wv wvl wn wave waves band bands λ axis xaxis",
        )
        || mentions(
            &word,
            "wavel waven wellenl wellenz donde onda golfl lambda ramanshift axisscale 波长 波数 波長",
        )
}

/// A file's folders, with the separator after them.
pub(crate) fn folder(name: &str) -> &str {
    name.trim_end_matches(|letter| letter != '/' && letter != '\\')
}

/// How surely a column of this name holds ids: 0 is not at all.
pub(crate) fn id_rank(name: &str) -> u8 {
    const SAMPLE: &str = "sample samples probe proben echantillon échantillon muestra amostra \
                          campione monster specimen especimen object obj 样品";
    const TAG: &str = "id ids name names no nr num number nummer code label labels ref n";
    let word = letters(name);
    let names_sample = SAMPLE.split(' ').any(|sample| {
        let tag = word.strip_prefix(sample).or(word.strip_suffix(sample));
        tag.is_some_and(|tag| tag.is_empty() || is_among(tag, TAG))
    });
    let ends_in_id = ["_id", " id", ".id", "-id"]
        .iter()
        .any(|end| name.to_lowercase().ends_with(end))
        || name.ends_with("ID") && name.contains(char::is_lowercase);
    if name == "sample" {
        5
    } else if names_sample {
        4
    } else if is_among(&word, "id ids identifier name names nom nombre") {
        3
    } else if is_among(&word, "file filename spectrum spectrumid scanid labid") {
        2
    } else {
        u8::from(ends_in_id || name == "#" || is_among(&word, "nr number index code key unnamed0"))
    }
}

/// Whether a row of this name sums up the rows above it.
pub(crate) fn names_summary(name: &str) -> bool {
    is_among(
        &letters(name),
        "total totals grandtotal sum summe gesamt mean average avg median mittelwert moyenne \
         min max minimum maximum sd std stdev stddev",
    )
}

/// What an instrument's column or block holds, from the least to the most processed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quantity {
    Background,
    Signal,
    Processed,
    Transmittance,
    Reflectance,
    Absorbance,
}

pub(crate) fn quantity(name: &str) -> Option<Quantity> {
    let word = letters(name);
    Some(
        if mentions(&word, "absorb log1r") || is_among(&word, "abs au") {
            Quantity::Absorbance
        } else if mentions(&word, "reflect reflek tgtref") {
            Quantity::Reflectance
        } else if mentions(&word, "transmi") {
            Quantity::Transmittance
        } else if mentions(&word, "processed") || word == "spectrum" {
            Quantity::Processed
        } else if mentions(&word, "dark reference white background wrraw chan pixel")
            || name.to_lowercase().contains("(ref")
        {
            Quantity::Background
        } else if mentions(&word, "target signal raw intensity counts") {
            Quantity::Signal
        } else {
            return None;
        },
    )
}

/// Among names that are all quantities, the one that is plainly the finished spectrum.
pub(crate) fn most_processed<S: AsRef<str>>(names: &[S]) -> Option<usize> {
    let ranks = names.iter().map(|name| quantity(name.as_ref()));
    let ranks: Vec<Quantity> = ranks.collect::<Option<_>>()?;
    let best = ranks.iter().max()?;
    let mut places = (0..ranks.len()).filter(|&place| ranks[place] == *best);
    places.next().filter(|_| places.next().is_none())
}
