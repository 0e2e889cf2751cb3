//! The chapters that a report has only if the user has compared something.

use overtone_core::Result;
use overtone_formats::stored;
use overtone_worker::jobs::{Thin, WriteModel};

use super::commands;
use super::findings::Findings;
use super::paper::Chapter;
use crate::pool;
use crate::views::model::{leaderboard, runs};
use crate::views::{merit, transfer, wavelengths};
use crate::widgets::words;

impl Findings {
    pub fn models(&self) -> Option<Chapter> {
        let mut chapter = Chapter {
            title: "Models compared",
            ..Chapter::default()
        };
        if let Some(contest) = &self.calibration.contest {
            chapter.notes.push(leaderboard::verdict(contest));
            chapter
                .tables
                .push(("Candidates", leaderboard::final_sheet(contest)));
        }
        if let Some(kept) = &self.runs {
            chapter.tables.push(("Kept runs", runs::sheet(kept)));
            chapter.plots.extend(runs::residuals(kept));
        }
        (!chapter.tables.is_empty()).then_some(chapter)
    }

    pub async fn selection(&self) -> Result<Option<Chapter>> {
        use wavelengths::{charts, tables};

        let entries = &self.selections;
        let Some(own) = entries.first() else {
            return Ok(None);
        };
        let data = pool::run(&Thin {
            data: own.answer.job.data,
        })
        .await?;
        let overview = charts::overview(data.spectra(), entries, Some(own));
        let details = charts::details(own).into_iter().map(|(plot, _)| plot);
        let chosen = own
            .selection()
            .map(|_| ("The wavelengths of this model", tables::wavelengths(own)));
        Ok(Some(Chapter {
            title: "Wavelength selection",
            notes: vec![tables::comparison_caption(entries)],
            tables: [("Comparison", tables::comparison(entries))]
                .into_iter()
                .chain(chosen)
                .collect(),
            plots: [overview].into_iter().chain(details).collect(),
            ..Chapter::default()
        }))
    }

    /// For the summary: the error of the transferred model.
    pub fn on_the_secondary(&self) -> Option<(&'static str, String)> {
        let method = &self.project.transfer.method;
        let headline = &self.transfer.as_ref()?.outcome(method)?.model.headline;
        let fact = format!(
            "{} {}, transferred by “{}”\n{}",
            headline.evidence.symbol(),
            words::number(headline.merit.rmse),
            transfer::title(method),
            merit::origin(headline)
        );
        Some(("On the secondary", fact))
    }

    pub async fn transfer(&self) -> Result<Option<Chapter>> {
        use transfer::{charts, tables};

        let choices = &self.project.transfer;
        let Some((comparison, secondary)) = self.transfer.as_ref().zip(choices.secondary.as_ref())
        else {
            return Ok(None);
        };
        let (method, baseline, survey) = (&*choices.method, &*choices.baseline, &comparison.survey);
        let against = transfer::against(comparison, choices.against);
        let mut chapter = Chapter {
            title: "Transfer",
            notes: [survey.sentence()]
                .into_iter()
                .chain(survey.notes.clone())
                .collect(),
            tables: vec![(
                "Methods",
                tables::comparison(comparison, against, baseline, tables::Detail::Whole),
            )],
            plots: vec![
                charts::means(survey),
                charts::agreement(
                    comparison,
                    &self.project.recipe.property,
                    against,
                    [method, baseline],
                ),
                charts::scores_before(survey),
                charts::scores_after(comparison, method),
            ],
            ..Chapter::default()
        };
        chapter.notes.push(tables::caption(
            comparison,
            against,
            baseline,
            tables::Detail::Whole,
        ));
        chapter.introduce("Secondary data", secondary).await?;
        if let Some(outcome) = comparison.outcome(method) {
            let (model, headline) = (outcome.model.clone(), &outcome.model.headline);
            let error = format!(
                "{} {}",
                headline.evidence.symbol(),
                words::number(headline.merit.rmse)
            );
            chapter.notes.extend(model.caution().map(String::from));
            let file = pool::run(&WriteModel { model }).await?;
            chapter.facts.extend([
                (
                    "Method chosen",
                    format!("{}: {}", transfer::title(method), outcome.chosen),
                ),
                (
                    "Error to expect",
                    format!("{error}\n{}", merit::origin(headline)),
                ),
                ("Model fingerprint", stored::stated_fingerprint(&file)),
            ]);
        }
        let typed = &comparison.job.options.references;
        if !typed.is_empty() {
            let values = typed.iter().map(|(id, value)| format!("{id}: {value}"));
            chapter
                .facts
                .push(("Values typed in", Vec::from_iter(values).join("\n")));
            chapter.notes.push(format!(
                "For the command below, save the values that were typed in as {}, with a column of ids and one \
                 named for the property.",
                commands::TYPED_VALUES
            ));
        }
        chapter.commands = commands::transfer(&self.project, secondary, comparison);
        Ok(Some(chapter))
    }
}
