use overtone_core::calibrate::Evidence;
use overtone_core::selectors::bands;

use super::charts;
use super::comparison::Entry;
use crate::widgets::Sheet;

pub fn comparison(entries: &[Entry]) -> Sheet {
    let model = |entry: &Entry| {
        let name = entry.recipe().model.name().to_uppercase();
        match entry.answer.component_count() {
            Some(count) => format!("{name} ({count})"),
            None => name,
        }
    };
    let error = |entry: &Entry, evidence| Some(entry.answer.merit(evidence)?.rmse);
    // With nothing to choose, a plain cross-validation is as honest as a nested one.
    let honest =
        |entry: &Entry| error(entry, Evidence::Nested).or(error(entry, Evidence::CrossValidated));
    let of_set = |sheet: Sheet, evidence: Evidence| {
        let errors = Vec::from_iter(entries.iter().map(|entry| error(entry, evidence)));
        match errors.iter().any(Option::is_some) {
            true => sheet.numbers(evidence.symbol(), errors),
            false => sheet,
        }
    };
    let ratios = entries
        .iter()
        .map(|entry| entry.against_full_spectrum(entries));
    let sheet = Sheet::default()
        .text("Selection", entries.iter().map(Entry::name))
        .counts("Channels", entries.iter().map(Entry::channels))
        .numbers_beside("× full", ratios, 10.0)
        .with_bars();
    let sheet = of_set(sheet, Evidence::Validation).numbers("RMSECV", entries.iter().map(honest));
    of_set(sheet, Evidence::Tested)
        .numbers_beside(
            "R²",
            entries
                .iter()
                .map(|entry| entry.answer.model.headline.merit.r2),
            1.0,
        )
        .text("Model", entries.iter().map(model))
        .numbers_beside(
            "Time (s)",
            entries.iter().map(|entry| entry.answer.seconds),
            10.0,
        )
}

/// Says how the comparison's figures were obtained.
pub fn comparison_caption(entries: &[Entry]) -> String {
    let has = |evidence| {
        entries
            .iter()
            .any(|entry| entry.answer.merit(evidence).is_some())
    };
    let sentences = [
        (
            has(Evidence::Validation),
            "RMSEV may have steered the choice.",
        ),
        (true, "RMSECV has every choice made again in each fold."),
        (
            has(Evidence::Tested),
            "RMSEP, R² and “× full”, the error beside full-spectrum PLS’s, come from the test set.",
        ),
        (
            !has(Evidence::Tested),
            "R² and “× full”, the error beside full-spectrum PLS’s, come from it.",
        ),
    ];
    let said = sentences
        .into_iter()
        .filter_map(|(applies, text)| applies.then_some(text));
    Vec::from_iter(said).join(" ")
}

/// An entry's wavelengths, with how steadily they were chosen and what absorbs there.
pub fn wavelengths(entry: &Entry) -> Sheet {
    let Some(selection) = entry.selection() else {
        return Sheet::default();
    };
    let (axis, all) = (&selection.wavelengths, &selection.stages[0].offered);
    let positions = || axis.positions().iter().copied();
    let mut sheet = Sheet::default().exact(axis.unit().title(), positions());
    if let Some(shares) = charts::percentages(entry) {
        sheet = sheet.exact(
            "Folds (%)",
            positions().map(|at| shares[all.nearest(at)].round()),
        );
    }
    sheet.text(
        "Likely bands",
        positions().map(|at| bands::at(at, axis.unit()).unwrap_or_default()),
    )
}
