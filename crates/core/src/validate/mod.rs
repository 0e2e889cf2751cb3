//! The one cross-validation, and the nesting that keeps a choice from flattering its own error.

mod cross_validate;
mod judge;
mod learner;
mod round;
mod runner;
mod search;
mod standing;

pub use cross_validate::CrossValidate;
pub(crate) use learner::Learner;
pub(crate) use runner::pooled_errors;
pub use search::Part;
pub(crate) use search::{Findings, Search};
pub use standing::Standing;
