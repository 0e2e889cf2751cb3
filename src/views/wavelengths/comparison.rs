//! The user's model, full-spectrum PLS and the rival selectors, each calibrated on the same samples.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::method::Method;
use overtone_core::selectors::{self, Selection};
use overtone_core::{Recipe, Spec};
use overtone_worker::jobs::Calibrate;

use crate::pool::{Activity, Answer, Computed, State};
use crate::state::Workbench;
use crate::views::recipe::titles;

/// One row of the comparison.
#[derive(Clone, Copy, PartialEq)]
pub enum Entrant {
    Own,
    FullSpectrum,
    Rival(&'static Method),
}

/// An entrant with its result.
#[derive(Clone)]
pub struct Entry {
    pub entrant: Entrant,
    pub answer: Arc<Answer<Calibrate>>,
}

/// The selectors that can be compared: all that make a choice of their own.
pub fn rivals() -> impl Iterator<Item = &'static Method> {
    let methods = selectors::FAMILY.methods.iter().copied();
    methods.filter(|method| method.name != "list")
}

impl Entrant {
    pub fn title(self) -> &'static str {
        match self {
            Self::Own => "Your model",
            Self::FullSpectrum => "Full spectrum",
            Self::Rival(method) => method.title,
        }
    }

    /// Its recipe, if it is asked for and is not the user's own.
    fn recipe(self, own: &Recipe, rivals: &[Spec]) -> Option<Recipe> {
        let selector = match self {
            Self::Rival(method) => Some(
                rivals
                    .iter()
                    .find(|spec| spec.name() == method.name)?
                    .clone(),
            ),
            _ => None,
        };
        let model = match selector.as_ref().map(Spec::name) {
            // These two choose their wavelengths for least squares.
            Some("mcc" | "spa") => Spec::named("mlr"),
            _ if own.model.name() == "pls" => own.model.clone(),
            _ => Spec::named("pls"),
        };
        // A count of components that suits the user's wavelengths need not suit others.
        let is_own_choice = selector.as_slice() == own.selectors;
        let model = if is_own_choice {
            model
        } else {
            model.without("components")
        };
        let recipe = Recipe {
            selectors: Vec::from_iter(selector),
            model,
            ..own.clone()
        };
        (recipe != *own).then_some(recipe)
    }
}

impl Entry {
    pub fn recipe(&self) -> &Recipe {
        &self.answer.job.recipe
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.answer.selections.first()
    }

    pub fn name(&self) -> String {
        match self.entrant {
            Entrant::Own => {
                let names = self
                    .recipe()
                    .selectors
                    .iter()
                    .map(|spec| titles(&selectors::FAMILY, std::slice::from_ref(spec)));
                let chain = names
                    .map(|title| short(&title).to_owned())
                    .reduce(|chain, next| format!("{chain} → {next}"));
                format!(
                    "{} (yours)",
                    chain.as_deref().unwrap_or(Entrant::FullSpectrum.title())
                )
            }
            _ => self.tag(),
        }
    }

    /// A name that is short enough for a strip or a tab.
    pub fn tag(&self) -> String {
        short(self.entrant.title()).into()
    }

    pub fn channels(&self) -> usize {
        self.answer.vip.len()
    }

    pub fn error(&self) -> f64 {
        self.answer.model.headline.merit.rmse
    }

    /// Its error as a multiple of that of full-spectrum PLS, if that is among the entries.
    pub fn against_full_spectrum(&self, entries: &[Entry]) -> Option<f64> {
        let is_yardstick =
            |entry: &&Entry| entry.selection().is_none() && entry.recipe().model.name() == "pls";
        Some(self.error() / entries.iter().find(is_yardstick)?.error())
    }
}

/// A title's acronym, if it has one.
fn short(title: &str) -> &str {
    title
        .split_once('(')
        .map_or(title, |(_, rest)| rest.trim_end_matches(')'))
}

/// Each entrant's job. They run one after another, so each has the whole pool and a fair time.
#[derive(Clone, Copy)]
pub struct Comparison(StoredValue<Vec<(Entrant, Computed<Calibrate>)>>);

impl Comparison {
    /// Every view that calls this shares the same jobs.
    pub fn get() -> Self {
        let workbench = Workbench::get();
        let mut jobs = vec![(Entrant::Own, workbench.calibration())];
        for entrant in [Entrant::FullSpectrum]
            .into_iter()
            .chain(rivals().map(Entrant::Rival))
        {
            let job = Computed::kept_as(entrant.title(), move || {
                let project = workbench.project.read();
                let own = project.calibration()?;
                Some(Calibrate {
                    recipe: entrant.recipe(&own.recipe, &project.rivals)?,
                    ..own
                })
            });
            job.activity
                .queue_behind(jobs.iter().map(|(_, job)| job.activity).collect());
            jobs.push((entrant, job));
        }
        Self(StoredValue::new(jobs))
    }

    pub fn activities(self) -> Vec<(Entrant, Activity)> {
        let jobs = self.0.get_value().into_iter();
        jobs.map(|(entrant, job)| (entrant, job.activity)).collect()
    }

    /// The job of the user's own model.
    pub fn own(self) -> Computed<Calibrate> {
        self.0.with_value(|jobs| jobs[0].1)
    }

    /// The results so far. Those that are out of date stay only while the user's own is.
    pub fn entries(self) -> Vec<Entry> {
        let Some(own) = self.own().latest() else {
            return Vec::new();
        };
        let is_stale = self.own().activity.state() != State::Current;
        let entry = |(entrant, job): (Entrant, Computed<Calibrate>)| {
            let answer = job
                .latest()
                .filter(|answer| answer.job.data == own.job.data)?;
            let state = job.activity.state();
            (state == State::Current || (is_stale && state != State::Idle))
                .then_some(Entry { entrant, answer })
        };
        self.0.get_value().into_iter().filter_map(entry).collect()
    }
}
