//! All of Overtone's mathematics. Nothing here does I/O, knows a browser or starts a thread.
//!
//! A [`Dataset`] and a [`Recipe`] go into [`Calibrate`], which gives a [`Model`] and its figures.

pub mod calibrate;
pub mod data;
mod error;
pub mod explore;
pub mod field;
pub mod folds;
pub mod lessons;
pub mod linalg;
pub mod method;
pub mod model;
pub mod models;
pub mod progress;
pub mod random;
mod recipe;
pub mod selectors;
pub mod simulate;
pub mod spline;
pub mod splits;
pub mod stats;
pub mod steps;
pub mod transfer;
pub mod validate;
pub mod words;
mod work;

pub use calibrate::{Calibrate, Calibration};
pub use data::{Axis, Column, Dataset, Samples, Spectra, Unit, Values};
pub use error::{Error, Result};
pub use method::Spec;
pub use model::{Model, Prediction, Predictions, Verdict};
pub use recipe::Recipe;
pub use validate::CrossValidate;
pub use work::Work;
