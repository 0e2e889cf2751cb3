use overtone_core::{Result, Work};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Store;

/// A request that has its line in the list in [`jobs`](crate::jobs).
pub trait Listed: Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &'static str;
    /// Whether the worker for files does it.
    const IS_IN_READER: bool;
}

/// A request whose tasks may be shared among workers. Each plans the same work for itself.
pub trait Job: Listed {
    type Part: Serialize + DeserializeOwned;
    type Output: Serialize + DeserializeOwned + Send + Sync;

    /// Whether it may have tasks to share.
    const DIVIDES: bool = true;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>>;
}

/// How a worker goes about a job. Any [`Work`] is a plan, and a plan of its own may also wait.
pub trait Plan<J: Job> {
    fn tasks(&self) -> usize;

    fn run(&self, task: usize) -> impl Future<Output = Result<J::Part>>;

    fn finish(&self, parts: Vec<J::Part>) -> Result<J::Output>;
}

impl<J: Job, W: Work<Part = J::Part, Output = J::Output>> Plan<J> for W {
    fn tasks(&self) -> usize {
        Work::tasks(self)
    }

    fn run(&self, task: usize) -> impl Future<Output = Result<J::Part>> {
        std::future::ready(Work::run(self, task))
    }

    fn finish(&self, parts: Vec<J::Part>) -> Result<J::Output> {
        Work::finish(self, parts)
    }
}

/// A request that one worker answers in one go.
pub trait QuickJob: Listed {
    type Output: Serialize + DeserializeOwned + Send + Sync;

    fn answer(&self, store: &Store) -> Result<Self::Output>;
}

impl<J: QuickJob> Job for J {
    type Part = ();
    type Output = J::Output;

    const DIVIDES: bool = false;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        Ok(Undivided(self, store))
    }
}

struct Undivided<'a, J>(&'a J, &'a Store);

impl<J: QuickJob> Work for Undivided<'_, J> {
    type Part = ();
    type Output = J::Output;

    fn tasks(&self) -> usize {
        0
    }

    fn run(&self, _: usize) -> Result<()> {
        Ok(())
    }

    fn finish(&self, _: Vec<()>) -> Result<J::Output> {
        self.0.answer(self.1)
    }
}

/// Something to do with a job whose type is known only by its name.
pub trait Handler {
    type Output;

    fn handle<J: Job>(self) -> Self::Output;
}

/// Names each job, and declares `dispatch`, which finds a job's type from its name.
macro_rules! list {
    ($($job:ident,)+) => {
        $crate::job::list!(dispatch, false: $($job,)+);
    };
    (in reader: $($job:ident,)+) => {
        $crate::job::list!(dispatch_in_reader, true: $($job,)+);
    };
    ($dispatch:ident, $is_in_reader:literal: $($job:ident,)+) => {
        $(impl $crate::Listed for $job {
            const NAME: &'static str = stringify!($job);
            const IS_IN_READER: bool = $is_in_reader;
        })+

        pub fn $dispatch<H: $crate::Handler>(name: &str, handler: H) -> H::Output {
            match name {
                $(stringify!($job) => handler.handle::<$job>(),)+
                _ => unreachable!("the page and the worker are built from one list"),
            }
        }
    };
}
pub(crate) use list;
