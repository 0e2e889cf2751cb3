//! One module for each view, and the pieces that several of them show.

mod colouring;
mod components;
mod data;
mod export;
mod home;
pub mod import;
mod learn;
pub mod merit;
pub mod model;
mod needs_data;
pub mod predict;
mod preprocess;
pub mod presenting;
pub mod recipe;
pub mod transfer;
pub mod wavelengths;
pub mod work;

pub use data::DataView;
pub use export::ExportView;
pub use home::Home;
pub use learn::LearnView;
pub use model::ModelView;
pub use needs_data::{with_data, with_references};
pub use predict::PredictView;
pub use preprocess::PreprocessView;
pub use transfer::TransferView;
pub use wavelengths::WavelengthsView;
