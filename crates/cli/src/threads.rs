use overtone_core::{Result, Work};
use rayon::prelude::*;

/// Does a job on all the cores. Where several tasks fail, the error is always the first one's.
pub fn complete<W: Work<Part: Send> + Sync>(work: &W) -> Result<W::Output> {
    let parts: Vec<Result<W::Part>> = (0..work.tasks())
        .into_par_iter()
        .map(|task| work.run(task))
        .collect();
    work.finish(parts.into_iter().collect::<Result<_>>()?)
}
