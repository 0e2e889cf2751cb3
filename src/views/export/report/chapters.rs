//! What a report says.

use std::sync::Arc;

use overtone_core::method::Family;
use overtone_core::{Result, Spec, folds, models, selectors, splits, steps};
use overtone_formats::stored;
use overtone_worker::jobs::{Fingerprint, WriteModel};

use super::commands;
use super::findings::Findings;
use super::paper::{Chapter, Report};
use crate::field;
use crate::pool;
use crate::state::{Data, Project};
use crate::views::{merit, model};
use crate::widgets::{Sheet, words};

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Findings {
    pub async fn report(&self) -> Result<Report> {
        let chapters = [
            Some(self.summary().await?),
            Some(self.data().await?),
            Some(self.recipe()),
            Some(self.validation()),
            self.models(),
            self.selection().await?,
            Some(self.repetition()),
            self.transfer().await?,
            Some(self.samples()),
        ];
        Ok(Report {
            title: format!("Calibration of {}", self.project.recipe.property),
            lead: format!(
                "Made with Overtone {VERSION} on {}",
                field::to_the_minute(&field::now())
            ),
            chapters: chapters.into_iter().flatten().collect(),
        })
    }

    async fn summary(&self) -> Result<Chapter> {
        let model = Arc::new(self.calibration.model.clone());
        let (headline, references) = (&model.headline, &model.references);
        let label = self.project.labels.get(model.property());
        let unit = label.map_or("", |label| &label.unit);
        let [error, min, max] =
            [headline.merit.rmse, references.min, references.max].map(words::number);
        let file = pool::run(&WriteModel {
            model: model.clone(),
        })
        .await?;
        let missing = self
            .missing
            .iter()
            .map(|name| format!("Left out, since it failed or was cancelled: {name}."));
        Ok(Chapter {
            title: "Summary",
            facts: [
                (
                    "Error to expect",
                    format!("{} {error} {unit}", headline.evidence.symbol()),
                ),
                ("Evidence", merit::origin(headline)),
                ("Calibrated range", format!("{min} to {max} {unit}")),
                ("Wavelengths needed", words::range(model.axis())),
                ("Model fingerprint", stored::stated_fingerprint(&file)),
            ]
            .into_iter()
            .chain(self.on_the_secondary())
            .collect(),
            notes: self
                .calibration
                .notes
                .iter()
                .cloned()
                .chain(missing)
                .collect(),
            ..Chapter::default()
        })
    }

    async fn data(&self) -> Result<Chapter> {
        let Project {
            data, test, recipe, ..
        } = &self.project;
        let mut chapter = Chapter {
            title: "Data",
            ..Chapter::default()
        };
        for (role, data) in [("Calibration data", data), ("Test data", test)] {
            if let Some(data) = data {
                chapter.introduce(role, data).await?;
            }
        }
        let excluded = Vec::from_iter(recipe.excluded.iter().map(String::as_str));
        let excluded = if excluded.is_empty() {
            "None".into()
        } else {
            excluded.join(", ")
        };
        chapter.facts.push(("Excluded samples", excluded));
        chapter
            .tables
            .push(("Reference values", model::tables::sets(&self.calibration)));
        Ok(chapter)
    }

    fn recipe(&self) -> Chapter {
        let recipe = &self.project.recipe;
        let stages: [(&str, &Family, &[Spec]); 5] = [
            ("Preprocessing", &steps::FAMILY, &recipe.steps),
            ("Wavelengths", &selectors::FAMILY, &recipe.selectors),
            (
                "Model",
                &models::FAMILY,
                std::slice::from_ref(&recipe.model),
            ),
            (
                "Split",
                &splits::FAMILY,
                std::slice::from_ref(&recipe.split),
            ),
            (
                "Cross-validation",
                &folds::FAMILY,
                std::slice::from_ref(&recipe.cv),
            ),
        ];
        let rows = Vec::from_iter(stages.into_iter().flat_map(|(stage, family, specs)| {
            specs
                .iter()
                .filter_map(move |spec| Some((stage, family.find(spec.name()).ok()?, spec)))
        }));
        // Defaults are spelled out, since a later version may have others.
        let settings = rows.iter().map(|(_, method, spec)| {
            let settings = method.params.iter().filter_map(|param| {
                Some(format!(
                    "{} = {}",
                    param.name,
                    spec.get(param.name).or(param.default)?
                ))
            });
            Vec::from_iter(settings).join(", ")
        });
        let sheet = Sheet::default()
            .text("Stage", rows.iter().map(|(stage, ..)| *stage))
            .text("Method", rows.iter().map(|(_, method, _)| method.title))
            .text("Settings", settings);
        Chapter {
            title: "Recipe",
            facts: vec![("Model chosen", self.calibration.chosen.to_string())],
            tables: vec![("In order", sheet)],
            ..Chapter::default()
        }
    }

    fn validation(&self) -> Chapter {
        Chapter {
            title: "Validation",
            tables: vec![(
                "Figures of merit, from the most flattering to the most searching",
                model::tables::figures(&self.calibration),
            )],
            plots: model::charts::for_print(&self.calibration),
            ..Chapter::default()
        }
    }

    fn repetition(&self) -> Chapter {
        Chapter {
            title: "To repeat this",
            notes: vec![format!(
                "Run this with Overtone {VERSION}, in the folder of the data. This report records one calculation, \
                 and claims conformity with no standard."
            )],
            commands: commands::calibration(&self.project),
            ..Chapter::default()
        }
    }

    fn samples(&self) -> Chapter {
        Chapter {
            title: "Samples",
            tables: vec![(
                "Each predicted by a model that never saw it",
                model::tables::rows(&self.calibration),
            )],
            ..Chapter::default()
        }
    }
}

impl Chapter {
    pub async fn introduce(&mut self, role: &'static str, data: &Data) -> Result<()> {
        let fingerprint = pool::run(&Fingerprint { data: data.id() }).await?;
        let credit = data
            .source()
            .map(|source| format!("\n{}", source.credit))
            .unwrap_or_default();
        let about = format!(
            "{}: {}\nFingerprint {fingerprint}{credit}",
            data.name,
            data.describe()
        );
        self.facts.push((role, about));
        Ok(())
    }
}
