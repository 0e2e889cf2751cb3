use leptos::prelude::*;
use overtone_core::Recipe;
use overtone_worker::jobs::Calibrate;

use super::{Data, Project};
use crate::chart::Highlight;
use crate::pool::Computed;
use crate::widgets::Binding;

/// The open project, and views of its parts that change only when those parts do.
#[derive(Clone, Copy)]
pub struct Workbench {
    pub project: RwSignal<Project>,
    pub data: Memo<Option<Data>>,
    pub recipe: Binding<Recipe>,
}

impl Workbench {
    pub(super) fn provide() {
        let project = RwSignal::new(Project::default());
        let data = Memo::new(move |_| project.read().data.clone());
        let recipe = Binding::new(
            move || project.read().recipe.clone(),
            move |recipe| project.write().recipe = recipe,
        );
        let lit = expect_context::<Highlight>().0;
        Effect::watch(move || data.track(), move |_, _, _| lit.set(None), false);
        provide_context(Self {
            project,
            data,
            recipe,
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// The model that the project describes. Every view that calls this shares one job.
    pub fn calibration(self) -> Computed<Calibrate> {
        let calibration = Computed::kept(move || self.project.read().calibration());
        calibration.only(move |job| self.data.get().is_some_and(|data| data.id() == job.data))
    }

    /// Makes these the data to calibrate on.
    pub fn load(self, data: Data) {
        self.project
            .update(|project| *project = project.with_data(data));
    }

    pub fn is_excluded(self, id: &str) -> bool {
        self.project.read().recipe.excluded.contains(id)
    }

    /// Excludes a sample, or brings it back.
    pub fn toggle_sample(self, id: String) {
        self.recipe.update(|recipe| {
            if !recipe.excluded.remove(&id) {
                recipe.excluded.insert(id);
            }
        });
    }
}
