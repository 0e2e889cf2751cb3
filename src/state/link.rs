//! A project as the query of an address: its example or simulation, and its recipe.
//!
//! Only what anyone can get again goes into a link. A project on the user's own files has none, so
//! not even a column's name reaches the address bar or the browser's history.

use std::mem::take;
use std::num::NonZeroUsize;
use std::str::FromStr;

use overtone_core::calibrate::Run;
use overtone_core::lessons::Setup;
use overtone_core::method::Family;
use overtone_core::simulate::{self, Instrument};
use overtone_core::transfer::{self, Against};
use overtone_core::{Error, Recipe, Result, Spec, folds, models, selectors, splits, steps};

use super::{Data, Origin, Project, Query, TransferChoices};
use crate::examples::SOURCES;

/// The format's version. It comes last, so a link that was cut short is known by its absence.
const ENDING: (&str, &str) = ("v", "1");

const ALL: &str = "all";

pub struct Link {
    data: Origin,
    recipe: Recipe,
    kept: Vec<Run>,
    rivals: Vec<Spec>,
    secondary: Option<Origin>,
    /// Without its secondary, which is not loaded yet.
    transfer: TransferChoices,
}

impl Link {
    pub fn of(project: &Project) -> Option<Self> {
        let (data, mut transfer) = (project.data.as_ref()?, project.transfer.clone());
        let secondary = transfer.secondary.take().map(|data| data.origin.clone());
        if data.origin == Origin::Own
            || secondary == Some(Origin::Own)
            || project.test.is_some()
            || !transfer
                .options_for(&project.recipe.property)
                .references
                .is_empty()
        {
            return None;
        }
        let mut recipe = project.recipe.clone();
        recipe.excluded.retain(|id| data.samples.ids.contains(id));
        Some(Self {
            data: data.origin.clone(),
            recipe,
            kept: project.kept.clone(),
            rivals: project.rivals.clone(),
            secondary,
            transfer,
        })
    }

    /// On both instruments. No property is chosen, which stands for the data's first.
    pub fn of_simulation(spec: Spec) -> Self {
        let mut transfer = TransferChoices::default();
        // They are the very same samples.
        transfer.options.typical = true;
        Self {
            data: Origin::Simulated(spec.clone(), Instrument::Primary),
            recipe: Recipe::default(),
            kept: Vec::new(),
            rivals: Vec::new(),
            secondary: Some(Origin::Simulated(spec, Instrument::Secondary)),
            transfer,
        }
    }

    pub fn of_lesson(setup: &Setup, view: &str) -> Self {
        let mut link = Self::of_simulation(setup.simulation.clone());
        link.recipe = setup.recipe.clone();
        link.secondary.take_if(|_| view != "transfer");
        link
    }

    /// Every choice is spelt out, so that a link outlives a change of default method.
    pub fn query(&self) -> Query {
        let mut query = Query::new();
        let mut add = |key: &str, value: &dyn ToString| query.push((key.into(), value.to_string()));
        let recipe = &self.recipe;
        add("data", &origin_text(&self.data));
        if !recipe.property.is_empty() {
            add("property", &recipe.property);
        }
        recipe.steps.iter().for_each(|step| add("step", step));
        recipe
            .selectors
            .iter()
            .for_each(|selector| add("select", selector));
        add("model", &recipe.model);
        add("split", &recipe.split);
        add("cv", &recipe.cv);
        recipe.excluded.iter().for_each(|id| add("exclude", id));
        self.rivals.iter().for_each(|rival| add("rival", rival));
        for run in &self.kept {
            run.steps.iter().for_each(|step| add("kept-step", step));
            run.selectors
                .iter()
                .for_each(|selector| add("kept-select", selector));
            add("kept-model", &run.model);
        }
        if let Some(secondary) = &self.secondary {
            let TransferChoices { options, .. } = &self.transfer;
            add("secondary", &origin_text(secondary));
            add("method", &self.transfer.method);
            add("baseline", &self.transfer.baseline);
            add(
                "standards",
                &options
                    .standards
                    .map_or(ALL.into(), |most| most.to_string()),
            );
            add("paired", &!options.unpaired);
            add("typical", &options.typical);
            add(
                "against-primary",
                &(self.transfer.against == Against::Primary),
            );
            add("component", &(self.transfer.component + 1));
        }
        add(ENDING.0, &ENDING.1);
        query
    }

    pub fn read(query: &Query) -> Result<Self> {
        let choices = match query.split_last() {
            Some(((key, value), choices)) if (key.as_str(), value.as_str()) == ENDING => choices,
            Some(((key, value), _)) if key == ENDING.0 && value.parse::<u32>().is_ok() => {
                return Err(damage("It comes from another version of Overtone."));
            }
            _ => return Err(damage("Its end is missing or changed.")),
        };
        let (mut data, mut recipe) = (None, Recipe::default());
        let (mut secondary, mut transfer) = (None, TransferChoices::default());
        let method = |name| {
            transfer::FAMILY
                .find(name)
                .map(|method| method.name.into())
                .map_err(damage)
        };
        let mut rivals = Vec::new();
        // A kept run's steps and selectors come before its model.
        let (mut kept, mut kept_steps, mut kept_selectors) = (Vec::new(), Vec::new(), Vec::new());
        for (key, value) in choices {
            match key.as_str() {
                "data" => data = Some(origin(value)?),
                "property" => recipe.property = value.clone(),
                "step" => recipe.steps.push(checked(&steps::FAMILY, value)?),
                "select" => recipe.selectors.push(checked(&selectors::FAMILY, value)?),
                "model" => recipe.model = checked(&models::FAMILY, value)?,
                "split" => recipe.split = checked(&splits::FAMILY, value)?,
                "cv" => recipe.cv = checked(&folds::FAMILY, value)?,
                "exclude" => _ = recipe.excluded.insert(value.clone()),
                "rival" => rivals.push(checked(&selectors::FAMILY, value)?),
                "kept-step" => kept_steps.push(checked(&steps::FAMILY, value)?),
                "kept-select" => kept_selectors.push(checked(&selectors::FAMILY, value)?),
                "kept-model" => kept.push(Run {
                    steps: take(&mut kept_steps),
                    selectors: take(&mut kept_selectors),
                    model: checked(&models::FAMILY, value)?,
                }),
                "secondary" => secondary = Some(origin(value)?),
                "method" => transfer.method = method(value)?,
                "baseline" => transfer.baseline = method(value)?,
                "standards" if value == ALL => transfer.options.standards = None,
                "standards" => transfer.options.standards = Some(parsed(key, value)?),
                "paired" => transfer.options.unpaired = !parsed::<bool>(key, value)?,
                "typical" => transfer.options.typical = parsed(key, value)?,
                "against-primary" if parsed(key, value)? => transfer.against = Against::Primary,
                "against-primary" => transfer.against = Against::Reference,
                "component" => transfer.component = parsed::<NonZeroUsize>(key, value)?.get() - 1,
                _ => return Err(damage(format!("It has an unknown part, “{key}”."))),
            }
        }
        let data = data.ok_or_else(|| damage("It names no data."))?;
        Ok(Self {
            data,
            recipe,
            kept,
            rivals,
            secondary,
            transfer,
        })
    }

    pub async fn load(self) -> Result<Project> {
        let (data, mut recipe) = (load(self.data).await?, self.recipe);
        if recipe.property.is_empty() {
            recipe.property = data.samples.properties().next().unwrap_or_default().into();
        }
        data.samples.property(&recipe.property).map_err(damage)?;
        if let Some(id) = recipe
            .excluded
            .iter()
            .find(|id| !data.samples.ids.contains(id))
        {
            return Err(damage(format!("Its data have no sample “{id}”.")));
        }
        let mut transfer = self.transfer;
        if let Some(origin) = self.secondary {
            transfer.secondary = Some(load(origin).await?);
        }
        Ok(Project {
            transfer,
            kept: self.kept,
            rivals: self.rivals,
            ..Project::new(data, recipe)
        })
    }
}

fn damage(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    Error::Data(format!(
        "This link is damaged, so it was not opened. {cause} Ask for the whole link again."
    ))
}

fn parsed<T: FromStr>(key: &str, value: &str) -> Result<T> {
    value
        .parse()
        .map_err(|_| damage(format!("Its {key} can't be “{value}”.")))
}

fn checked(family: &Family, text: &str) -> Result<Spec> {
    let spec = text.parse().map_err(damage)?;
    family.check(&spec).map_err(damage)?;
    Ok(spec)
}

/// Marks a simulation that is measured on the secondary instrument.
const SECONDARY: &str = "secondary/";

fn origin_text(origin: &Origin) -> String {
    match origin {
        Origin::Example(file) => file.clone(),
        Origin::Simulated(spec, Instrument::Primary) => spec.to_string(),
        Origin::Simulated(spec, Instrument::Secondary) => format!("{SECONDARY}{spec}"),
        Origin::Own => unreachable!("a link never holds the user's own data"),
    }
}

fn origin(text: &str) -> Result<Origin> {
    let simulated = |spec, instrument| {
        Ok(Origin::Simulated(
            checked(&simulate::FAMILY, spec)?,
            instrument,
        ))
    };
    match text.strip_prefix(SECONDARY) {
        Some(spec) => simulated(spec, Instrument::Secondary),
        None if text.ends_with(".csv") => Ok(Origin::Example(text.into())),
        None => simulated(text, Instrument::Primary),
    }
}

async fn load(origin: Origin) -> Result<Data> {
    if let Origin::Simulated(spec, instrument) = origin {
        return Data::simulated(spec, instrument).await;
    }
    let file = origin_text(&origin);
    let source = SOURCES.iter().find(|source| source.file == file);
    Data::of_example(source.ok_or_else(|| damage(format!("There is no example “{file}”.")))?).await
}
