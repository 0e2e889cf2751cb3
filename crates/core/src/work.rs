use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;

/// A job that splits into independent tasks.
///
/// The tasks depend on the job alone, so any worker can run any of them, and the result is the
/// same however many workers there are.
pub trait Work {
    type Part: Serialize + DeserializeOwned;
    type Output;

    fn tasks(&self) -> usize;

    fn run(&self, task: usize) -> Result<Self::Part>;

    /// Takes every task's part, in the tasks' order.
    fn finish(&self, parts: Vec<Self::Part>) -> Result<Self::Output>;

    /// Does the whole job on this thread.
    fn complete(&self) -> Result<Self::Output> {
        self.finish(
            (0..self.tasks())
                .map(|task| self.run(task))
                .collect::<Result<_>>()?,
        )
    }
}
