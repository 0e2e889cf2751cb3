//! The comparison, and what the methods that could not run would need.

use leptos::prelude::*;
use overtone_core::stats::Merit;
use overtone_core::transfer::{Against, Comparison, Contrast, FAMILY, Outcome};
use overtone_formats::export::Cell;

use super::{Shown, title};
use crate::widgets::{Card, Checkbox, Glyph, Icon, Late, Sheet, Table, download_csv, words};

/// A method with held-out figures.
struct Row<'a> {
    name: &'a str,
    outcome: &'a Outcome,
    fitted: Option<&'a Merit>,
    merit: &'a Merit,
    contrast: Contrast,
}

#[derive(Clone, Copy)]
enum Kind {
    Error,
    Ratio,
    Percentage,
    Chance,
}

type Column = (&'static str, Kind, fn(&Row) -> Option<f64>);

fn columns(comparison: &Comparison) -> [Column; 12] {
    [
        ("RMSEC", Kind::Error, |row| Some(row.fitted?.rmse)),
        (error_symbol(comparison), Kind::Error, |row| {
            Some(row.merit.rmse)
        }),
        ("h %", Kind::Percentage, |row| row.contrast.improvement),
        ("Errors p", Kind::Chance, |row| row.contrast.errors_p),
        ("Values p", Kind::Chance, |row| row.contrast.predictions_p),
        ("Bias", Kind::Error, |row| Some(row.merit.bias)),
        ("Bias t", Kind::Percentage, |row| row.merit.bias_t),
        ("Bias p", Kind::Chance, |row| row.merit.bias_p),
        ("SEP", Kind::Error, |row| row.merit.sep),
        ("Slope", Kind::Ratio, |row| row.merit.slope),
        ("r", Kind::Ratio, |row| row.merit.r),
        ("r p", Kind::Chance, |row| row.merit.r_p),
    ]
}

pub fn error_symbol(comparison: &Comparison) -> &'static str {
    if comparison.survey.tested > 0 {
        "RMSEP"
    } else {
        "RMSECV"
    }
}

fn rows<'a>(comparison: &'a Comparison, against: Against, baseline: &str) -> Vec<Row<'a>> {
    let baseline = comparison.outcome(baseline);
    let row = |(name, outcome): (&'a str, &'a Outcome)| {
        Some(Row {
            merit: outcome.held_out(against)?,
            fitted: outcome.fitted(against),
            contrast: baseline
                .map(|baseline| outcome.contrast(baseline, against))
                .unwrap_or_default(),
            name,
            outcome,
        })
    };
    comparison.outcomes().filter_map(row).collect()
}

fn best_first(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by(|a, b| a.merit.rmse.total_cmp(&b.merit.rmse));
    rows
}

fn settings(outcome: &Outcome) -> String {
    Vec::from_iter(
        outcome
            .chosen
            .settings()
            .map(|(key, value)| format!("{key} {value}")),
    )
    .join(", ")
}

/// How much of each method a table shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// What it takes to choose one, and its settings.
    Brief,
    Statistics,
    /// The statistics and the settings.
    Whole,
}

/// The columns of [`Detail::Brief`], besides the error.
const BRIEF: [&str; 4] = ["h %", "Errors p", "Bias", "Slope"];

/// The best method first. Where nothing can check them, it has only their estimated errors.
pub fn comparison(
    comparison: &Comparison,
    against: Against,
    baseline: &str,
    detail: Detail,
) -> Sheet {
    let rows = best_first(rows(comparison, against, baseline));
    sheet(comparison, &rows, detail)
}

fn sheet(comparison: &Comparison, rows: &[Row], detail: Detail) -> Sheet {
    if rows.is_empty() {
        let outcomes = comparison.outcomes();
        return Sheet::default()
            .text("Method", outcomes.clone().map(|(name, _)| title(name)))
            .numbers(
                "Estimated RMSE",
                outcomes.map(|(_, outcome)| outcome.model.headline.merit.rmse),
            );
    }
    let largest = rows.iter().map(|row| row.merit.rmse).fold(0.0, f64::max);
    let least = rows
        .iter()
        .map(|row| row.merit.rmse)
        .fold(largest, f64::min);
    let add = |sheet: Sheet, (heading, kind, of): Column| {
        let values = rows.iter().map(of);
        let scale = least.max(largest / 100.0);
        match kind {
            _ if detail == Detail::Brief && heading == error_symbol(comparison) => {
                sheet.numbers_beside(heading, values, scale).with_bars()
            }
            _ if detail == Detail::Brief && !BRIEF.contains(&heading) => sheet,
            Kind::Error => sheet.numbers_beside(heading, values, scale),
            Kind::Ratio => sheet.numbers_beside(heading, values, 1.0),
            Kind::Percentage => sheet.numbers_beside(heading, values, 100.0),
            Kind::Chance => sheet.chances(heading, values),
        }
    };
    let sheet = Sheet::default().text("Method", rows.iter().map(|row| title(row.name)));
    let sheet = columns(comparison).into_iter().fold(sheet, add);
    match detail {
        Detail::Statistics => sheet,
        _ => sheet.text("Settings", rows.iter().map(|row| settings(row.outcome))),
    }
}

/// How the table's figures were obtained, and how to read them.
pub fn caption(
    comparison: &Comparison,
    against: Against,
    baseline: &str,
    detail: Detail,
) -> String {
    let Some(count) = best_first(rows(comparison, against, baseline))
        .first()
        .map(|row| row.merit.count)
    else {
        return "With no standards or reference values, nothing can measure these errors. They hold only if the samples are typical.".into();
    };
    let how = if comparison.survey.tested > 0 {
        "Tested"
    } else {
        "Cross-validated"
    };
    let target = match against {
        Against::Reference => "their reference values",
        Against::Primary => "the primary's own predictions",
    };
    let values = match detail {
        Detail::Brief => "",
        _ => " “Values p” asks only whether their predictions differ.",
    };
    format!(
        "{how} on {}, against {target}. h is the improvement on “{}”, and a small “Errors p” says that the difference \
         is real (Wilcoxon test).{values} The best of many errors is partly luck.",
        words::count(count, "spectrum"),
        title(baseline)
    )
}

/// Each thing that is lacking, with the titles of the methods that lack it.
pub fn needs(comparison: &Comparison) -> Vec<(String, Vec<&'static str>)> {
    let mut needs: Vec<(String, Vec<&str>)> = Vec::new();
    for entry in &comparison.entries {
        let Err(error) = &entry.outcome else { continue };
        let (need, method) = (error.to_string(), title(entry.method.name()));
        match needs.iter_mut().find(|(known, _)| *known == need) {
            Some((_, methods)) => methods.push(method),
            None => needs.push((need, vec![method])),
        }
    }
    needs
}

fn export(shown: Shown) {
    let report = shown.report.get();
    let columns = columns(&report.comparison);
    download_csv(&format!("{}-transfer.csv", report.property), |csv| {
        csv.row(
            ["method"]
                .into_iter()
                .chain(columns.iter().map(|column| column.0)),
        );
        let baseline = shown.choices.get().baseline;
        for row in best_first(rows(&report.comparison, shown.against(), &baseline)) {
            let spec = row.outcome.chosen.to_string();
            csv.row(
                [Cell::from(&spec)]
                    .into_iter()
                    .chain(columns.iter().map(|column| column.2(&row).into())),
            );
        }
    });
}

#[component]
pub(super) fn Tables(shown: Shown) -> impl IntoView {
    let baseline = Memo::new(move |_| shown.choices.get().baseline);
    let against = Memo::new(move |_| shown.against());
    let shows_all = RwSignal::new(false);
    let detail = move || {
        if shows_all.get() {
            Detail::Statistics
        } else {
            Detail::Brief
        }
    };
    let kept = shown.choices.part(
        |choices| title(&choices.method).to_owned(),
        |choices, title| {
            let named = FAMILY.methods.iter().find(|known| known.title == title);
            choices.method = named.map_or("", |known| known.name).into();
        },
    );
    let sheet = Signal::derive(move || {
        let report = shown.report.read();
        let rows = rows(&report.comparison, against.get(), &baseline.read());
        // Until the last has come, rows stay where they are, to be read and picked.
        let rows = if report.is_filling {
            rows
        } else {
            best_first(rows)
        };
        sheet(&report.comparison, &rows, detail()).picking(kept)
    });
    let caption = Signal::derive(move || {
        caption(
            &shown.report.read().comparison,
            against.get(),
            &baseline.read(),
            detail(),
        )
    });
    let actions = move || {
        let is_empty = move || {
            shown
                .report
                .read()
                .comparison
                .outcomes()
                .all(|(_, outcome)| outcome.judged.is_empty())
        };
        view! {
            <Checkbox label="All statistics" value=shows_all />
            <button disabled=is_empty on:click=move |_| export(shown)>
                <Icon glyph=Glyph::DOWNLOAD />
                "Export CSV"
            </button>
        }
    };
    let needs = Memo::new(move |_| needs(&shown.report.read().comparison));
    let others = move || {
        let need = |(need, methods): (String, Vec<&str>)| view! { <div><dt>{methods.join(", ")}</dt> <dd>{need}</dd></div> };
        let list = needs.get().into_iter().map(need).collect_view();
        (!list.is_empty()).then(|| view! { <Card title="What the other methods need"><dl class="needs">{list}</dl></Card> })
    };
    view! {
        <Card title="Methods compared" caption actions>
            <Late><Table label="Methods compared" sheet /></Late>
        </Card>
        {others}
    }
}
