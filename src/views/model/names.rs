//! Models and their preprocessing in a few plain words, for tables that list many.

use overtone_core::{Spec, models, selectors, steps};

use crate::views::recipe::titles;

/// The settings that cross-validation tunes.
const TUNED: [&str; 4] = ["basis", "width", "penalty", "components"];

pub fn model(spec: &Spec) -> String {
    let name = match (spec.name(), spec.get("form"), spec.get("region")) {
        ("pls" | "pcr" | "mlr", ..) => spec.name().to_uppercase(),
        ("spline-pls", Some("channels"), _) => "Penalised PLS".into(),
        ("spline-pls", form, _) => format!("Spline PLS, {}", form.unwrap_or("additive")),
        ("kernel-ridge", _, None | Some("whole")) => "Kernel ridge".into(),
        ("kernel-ridge", _, Some(third)) => format!("Kernel ridge, {third} third"),
        _ => titles(&models::FAMILY, std::slice::from_ref(spec)),
    };
    match spec.get("penalty") {
        Some("0") => name + ", no penalty",
        _ => name,
    }
}

pub fn preparation(steps: &[Spec], selectors: &[Spec]) -> String {
    let step = |spec: &Spec| match (spec.name(), spec.get("deriv")) {
        ("snv" | "msc" | "emsc" | "osc", _) => spec.name().to_uppercase(),
        ("savgol", Some("1")) => "1st derivative".into(),
        ("savgol", Some("2")) => "2nd derivative".into(),
        _ => titles(&steps::FAMILY, std::slice::from_ref(spec)),
    };
    let selection = (!selectors.is_empty()).then(|| titles(&selectors::FAMILY, selectors));
    match &Vec::from_iter(steps.iter().map(step).chain(selection))[..] {
        [] => "None".into(),
        names => names.join(" → "),
    }
}

/// Such as `basis 12, penalty 100, components 20`.
pub fn tuning(chosen: &Spec) -> String {
    let setting = |key: &&str| Some(format!("{key} {}", chosen.get(key)?));
    Vec::from_iter(TUNED.iter().filter_map(setting)).join(", ")
}
