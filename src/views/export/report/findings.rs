//! The jobs whose answers a report tells of. They are the views' own, so none runs twice.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_worker::jobs::{Calibrate, Compare, Transfer};

use crate::pool::{Activity, Answer, Computed, State};
use crate::state::{Project, Workbench};
use crate::views::model::runs;
use crate::views::{transfer, wavelengths};

/// A project, and the answers to it.
pub struct Findings {
    pub project: Project,
    pub calibration: Arc<Answer<Calibrate>>,
    pub runs: Option<Arc<Answer<Compare>>>,
    pub selections: Vec<wavelengths::Entry>,
    pub transfer: Option<Arc<Answer<Transfer>>>,
    /// The comparisons that were asked for, but that failed or were cancelled.
    pub missing: Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Jobs {
    project: RwSignal<Project>,
    calibration: Computed<Calibrate>,
    runs: Computed<Compare>,
    selections: Memo<Option<wavelengths::Comparison>>,
    transfer: Computed<Transfer>,
}

impl Jobs {
    pub fn get() -> Self {
        let workbench = Workbench::get();
        let project = workbench.project;
        let selects = Memo::new(move |_| {
            project.with(|own| !own.recipe.selectors.is_empty() || !own.rivals.is_empty())
        });
        Self {
            project,
            calibration: workbench.calibration(),
            runs: runs::computed(),
            // Without a selection there is no call for its yardstick, a second calibration.
            selections: Memo::new_owning(move |_| {
                (
                    selects.get().then(|| untrack(wavelengths::Comparison::get)),
                    true,
                )
            }),
            transfer: transfer::computed(),
        }
    }

    /// The comparisons that are in that state, by name.
    pub fn comparisons(self, is_wanted: fn(State) -> bool) -> Vec<(&'static str, Activity)> {
        let selections = self
            .selections
            .get()
            .into_iter()
            .flat_map(|all| all.activities());
        let selections = selections.map(|(entrant, activity)| (entrant.title(), activity));
        let others = [
            ("Kept runs", self.runs.activity),
            ("Transfer", self.transfer.activity),
        ];
        selections
            .chain(others)
            .filter(|(_, activity)| is_wanted(activity.state()))
            .collect()
    }

    /// Once every job has ended.
    pub fn findings(self) -> Option<Findings> {
        let has_stopped = |state| matches!(state, State::Cancelled | State::Failed(_));
        self.comparisons(|state| state == State::Working)
            .is_empty()
            .then_some(())?;
        Some(Findings {
            project: self.project.get(),
            calibration: self.calibration.current()?,
            runs: self.runs.current(),
            selections: self
                .selections
                .get()
                .map(|all| all.entries())
                .unwrap_or_default(),
            transfer: self.transfer.current(),
            missing: self
                .comparisons(has_stopped)
                .into_iter()
                .map(|(name, _)| name)
                .collect(),
        })
    }
}
