//! Round numbers for an axis, and words for them.

use super::plot::Dimension;

#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`.
pub fn round_step(least: f64) -> f64 {
    if !least.is_normal() {
        return 1.0;
    }
    let power = 10f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// The power of ten that the labels of a linear axis share, where they would otherwise be long.
fn shared_power(dimension: &Dimension, low: f64, high: f64) -> Option<f64> {
    let size = low.abs().max(high.abs());
    let is_linear = !spans_decades(dimension, low, high) && dimension.categories.is_empty();
    (is_linear && !(2e-3..1e6).contains(&size)).then(|| 10f64.powf((size / 2.0).log10().floor()))
}

/// What the labels of an axis are to be multiplied by, such as `×10⁻⁶`. Mostly empty.
pub fn multiplier(dimension: &Dimension, low: f64, high: f64) -> String {
    let power = shared_power(dimension, low, high);
    power.map_or_else(String::new, |power| format!("×{}", scientific(power, 0)))
}

fn spans_decades(dimension: &Dimension, low: f64, high: f64) -> bool {
    dimension.log && high / low >= 8.0
}

/// Ticks from `low` to `high`, with about `most` intervals or fewer.
pub fn ticks(dimension: &Dimension, low: f64, high: f64, most: usize) -> Vec<Tick> {
    let most = most.max(1) as f64;
    if spans_decades(dimension, low, high) {
        return logarithmic(low, high, most);
    }
    let least_step = if dimension.integer { 1.0 } else { 0.0 };
    let mut step = round_step(((high - low) / most).max(least_step));
    // One tick alone gives no scale.
    while multiples(step, low, high).len() < 2 && step > least_step.max((high - low) / 4.0) {
        step = round_step(step / 2.6);
    }
    let power = shared_power(dimension, low, high).unwrap_or(1.0);
    let decimals = (-((step / power).log10() + 1e-9).floor()).max(0.0) as usize;
    let tick = |value: f64| {
        let label = if !dimension.categories.is_empty() {
            category(dimension, value)?.clone()
        } else if value == 0.0 {
            "0".into()
        } else {
            format!("{:.decimals$}", value / power).replace('-', "−")
        };
        Some(Tick { value, label })
    };
    let values = multiples(step, low, high);
    values.into_iter().filter_map(tick).collect()
}

pub fn category(dimension: &Dimension, value: f64) -> Option<&String> {
    let is_index = value >= 0.0 && value.fract() == 0.0;
    dimension
        .categories
        .get(value as usize)
        .filter(|_| is_index)
}

fn multiples(step: f64, low: f64, high: f64) -> Vec<f64> {
    let slack = 1e-9 * (high - low);
    let first = ((low - slack) / step).ceil() as i64;
    let last = ((high + slack) / step).floor() as i64;
    (first..=last).map(|count| count as f64 * step).collect()
}

fn logarithmic(low: f64, high: f64, most: f64) -> Vec<Tick> {
    let decades = high.log10() - low.log10();
    let digits: &[f64] = match most / decades {
        room if room >= 4.5 || decades < 1.7 => &[1.0, 2.0, 5.0],
        room if room >= 3.0 || decades < 2.0 => &[1.0, 3.0],
        _ => &[1.0],
    };
    // Never so long that fewer than two ticks are left.
    let stride = (decades / most)
        .ceil()
        .min((decades / 2.0).floor())
        .max(1.0);
    let is_plain = low >= 2e-4 && high < 1e6;
    let mut ticks = Vec::new();
    for exponent in multiples(stride, low.log10().floor(), high.log10()) {
        for digit in digits {
            let value = digit * 10f64.powf(exponent);
            if (low * (1.0 - 1e-9)..=high * (1.0 + 1e-9)).contains(&value) {
                let label = if is_plain {
                    brief(value)
                } else {
                    scientific(value, 0)
                };
                ticks.push(Tick { value, label });
            }
        }
    }
    ticks
}

/// A number to four significant digits.
pub fn brief(value: f64) -> String {
    significant(value, 4)
}

/// A number with no trailing zeros. Whole digits are never rounded away below a million.
pub fn significant(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        "–".into()
    } else if value == 0.0 {
        "0".into()
    } else if (1e-4..1e6).contains(&value.abs()) {
        let decimals = (digits as f64 - 1.0 - value.abs().log10().floor()).max(0.0) as usize;
        trimmed(&format!("{value:.decimals$}"))
    } else {
        scientific(value, digits - 1)
    }
}

/// Such as `2.5×10⁻⁷`, or `10⁹`.
fn scientific(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let raised = |character: char| {
        let digit = character.to_digit(10);
        digit.and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
    };
    let exponent: String = exponent.chars().map(|c| raised(c).unwrap_or('⁻')).collect();
    match trimmed(digits).as_str() {
        "1" => format!("10{exponent}"),
        "−1" => format!("−10{exponent}"),
        digits => format!("{digits}×10{exponent}"),
    }
}

fn trimmed(number: &str) -> String {
    let short = if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    };
    short.replace('-', "−")
}

/// The ends of a range, with as many digits as it takes to tell them apart.
pub fn distinct(low: f64, high: f64) -> (String, String) {
    let pair = |digits| (significant(low, digits), significant(high, digits));
    let different = (3..12).map(pair).find(|(low, high)| low != high);
    different.unwrap_or_else(|| pair(3))
}
