//! The parts that views are made of.

mod download;

pub use download::{download, download_blob};
