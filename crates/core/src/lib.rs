//! All of Overtone's mathematics. Nothing here does I/O, knows a browser or starts a thread.

pub mod data;
mod error;
pub mod linalg;
pub mod method;
mod recipe;

pub use data::{Axis, Column, Dataset, Samples, Spectra, Unit, Values};
pub use error::{Error, Result};
pub use method::Spec;
pub use recipe::Recipe;
