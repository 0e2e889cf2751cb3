//! Runs jobs on Web Workers, so that the page never freezes.
//!
//! A view most often wants [`Computed`], which follows the settings. [`run`] is for a job that a
//! click starts. Dropping a job's future cancels it.

mod blobs;
mod computed;
mod lease;
mod share;
mod worker;

use overtone_core::Result;
use overtone_worker::Job;
use overtone_worker::protocol::{decode, to_bytes};

pub use blobs::{Held, blobs_in, supply};
pub use computed::{Activity, Answer, Computed, State};
pub use lease::{limit_workers, spare_a_core, start_reader, warm_up};
use worker::Kind;
pub use worker::{fetch, script_address};

/// A job without its type, so that the page carries one copy of the code that runs it.
#[derive(Clone, PartialEq)]
struct Request {
    name: &'static str,
    kind: Kind,
    divides: bool,
    bytes: Vec<u8>,
}

impl Request {
    fn new<J: Job>(job: &J) -> Self {
        Self {
            name: J::NAME,
            kind: if J::IS_IN_READER {
                Kind::Reader
            } else {
                Kind::Mathematics
            },
            divides: J::DIVIDES,
            bytes: to_bytes(job),
        }
    }
}

pub async fn run<J: Job>(job: &J) -> Result<J::Output> {
    run_watched(job, &|_| {}).await
}

/// As [`run`], telling how far the job has come, from 0 to 1.
pub async fn run_watched<J: Job>(job: &J, on_progress: &dyn Fn(f64)) -> Result<J::Output> {
    let tell = |news| {
        if let share::News::Progress(share) = news {
            on_progress(share);
        }
    };
    Ok(decode(&share::run(&Request::new(job), &tell).await?))
}

/// Waits for some milliseconds.
pub async fn sleep(milliseconds: u64) {
    let (wake, woken) = futures::channel::oneshot::channel();
    let delay = std::time::Duration::from_millis(milliseconds);
    leptos::prelude::set_timeout(move || _ = wake.send(()), delay);
    _ = woken.await;
}
