use std::sync::Arc;

use leptos::prelude::*;
use overtone_worker::jobs::ReadModel;

use super::{Errands, Keeper, Location, OpenedModel, Workbench, saved};
use crate::pool;
use crate::widgets::Upload;

/// Opens what Overtone has saved. It is made in a view, and may be used after the view has gone.
#[derive(Clone, Copy)]
pub struct Opener(Keeper, Errands, Workbench);

impl Opener {
    pub fn get() -> Self {
        Self(Keeper::get(), Errands::get(), Workbench::get())
    }

    pub fn project(self, file: Upload) {
        let Self(keeper, errands, _) = self;
        errands.load("Opening the project…", async move {
            let project = saved::read(&file).await?;
            Location::go(project.first_view());
            keeper.open(project);
            Ok(())
        });
    }

    pub fn model(self, upload: Upload) {
        let Self(_, errands, workbench) = self;
        errands.load("Opening the model…", async move {
            let file = upload.to_file();
            let model = Arc::new(pool::run(&ReadModel { file }).await?);
            let name = upload.name.clone();
            workbench.project.write().opened = Some(OpenedModel { name, model });
            Location::go("predict");
            Ok(())
        });
    }

    /// Opens a lone project or model, and gives any other files back.
    pub fn unless_saved(self, mut files: Vec<Upload>) -> Option<Vec<Upload>> {
        let is_lone =
            |ending| matches!(&*files, [file] if file.name.to_lowercase().ends_with(ending));
        if is_lone(saved::EXTENSION) {
            self.project(files.remove(0));
        } else if is_lone(".json") {
            self.model(files.remove(0));
        } else {
            return Some(files);
        }
        None
    }
}
