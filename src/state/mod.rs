//! What lasts as long as the page. Each part is a context, found with its `get`.

mod data;
mod errands;
mod location;
mod project;
mod workbench;

pub use data::{Data, Origin};
pub use errands::{Errands, Toast};
pub use location::Location;
pub use project::{OpenedModel, Project};
pub use workbench::Workbench;

pub fn provide() {
    Location::provide();
    Errands::provide();
    leptos::prelude::provide_context(crate::chart::Highlight::default());
    Workbench::provide();
}
