//! What the page can ask of a worker, and how the two talk.
//!
//! The page uses this library for its types alone. Only the two workers' programs serve,
//! so one of them carries the mathematics and the other the readers.

mod job;
pub mod jobs;
pub mod protocol;
mod serve;
mod store;
mod stream;

pub use job::{Handler, Job, Listed, Plan, QuickJob};
pub use serve::{serve_files, serve_mathematics};
pub use store::{BlobId, Store, Stored};
