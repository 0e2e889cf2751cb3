//! What lasts as long as the page. Each part is a context, found with its `get`.

mod address;
mod data;
mod errands;
mod history;
mod import;
mod keeper;
mod link;
mod location;
mod opener;
mod project;
pub mod saved;
mod transfer;
mod workbench;

pub use data::{Data, Origin};
pub use errands::{Action, Errands, Toast};
pub use import::{Importer, Provenance, Receiver, Review, Selection};
pub use keeper::{Keeper, Safety};
pub use link::Link;
pub use location::{Location, Query};
pub use opener::Opener;
pub use project::{OpenedModel, Project};
pub use transfer::TransferChoices;
pub use workbench::Workbench;

pub fn provide() {
    Location::provide();
    Errands::provide();
    Importer::provide();
    leptos::prelude::provide_context(crate::chart::Highlight::default());
    Workbench::provide();
    Keeper::provide();
    address::follow();
}
