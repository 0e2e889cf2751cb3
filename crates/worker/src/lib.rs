//! What the page can ask of a worker, and how the two talk.
//!
//! The page uses this library for its types alone. Only the worker's `main` calls [`dispatch`], so
//! only the worker carries the mathematics.

mod job;
pub mod jobs;
pub mod protocol;
mod store;

pub use job::{Handler, Job, Listed, Plan, QuickJob};
pub use jobs::dispatch;
pub use store::{BlobId, Store, Stored};
