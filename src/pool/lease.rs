//! Lends workers to jobs. Workers start when first needed, and are kept while they behave.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::pin::pin;
use std::time::Duration;

use futures::channel::oneshot;
use futures::future::select;
use leptos::prelude::{TimeoutHandle, set_timeout, set_timeout_with_handle, window};
use overtone_core::Result;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::AddEventListenerOptions;

use super::worker::{Condition, Kind, Program, Worker};
use super::{blobs, sleep};

const MOST_WORKERS: usize = 8;
/// Workers beyond the count of cores, so that long jobs can't keep a quick one waiting.
const SPARE_WORKERS: usize = 2;
/// Each worker has its own copy of the data. Together the copies stay below this many bytes.
const MEMORY_FOR_COPIES: f64 = 500e6;
/// A reader keeps no data, so one whose memory has grown past this is ended to get that back.
const MOST_IDLE_READER_BYTES: usize = 64_000_000;
/// The system takes such memory back at about this rate, or faster.
const BYTES_FREED_A_MILLISECOND: usize = 6_000_000;
/// How long the other readers are kept for the next file, but for those that have taken next to nothing.
const READER_PATIENCE: Duration = Duration::from_millis(500);
const SLIGHT_BYTES: usize = 8_000_000;
/// How long the page may keep a core from the helpers.
const SPARING: Duration = Duration::from_millis(1500);
/// How many milliseconds a cancelled order has to end by itself. Then its worker is terminated.
pub const GRACE: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The first worker of a job.
    Lead,
    /// A further one, which the job can do without.
    Helper,
}

/// The workers of one kind.
struct Pool {
    kind: Kind,
    /// The last is the one most likely to have read the data.
    idle: Vec<Worker>,
    lent: usize,
    limit: Option<usize>,
    spares_a_core: bool,
    waiting: Vec<(Role, oneshot::Sender<()>)>,
    /// Runs from when a reader last came back.
    patience: Option<TimeoutHandle>,
}

thread_local! {
    static POOLS: RefCell<[Pool; 2]> = RefCell::new([Kind::Mathematics, Kind::Reader].map(Pool::new));
}

fn with_pool<T>(kind: Kind, action: impl FnOnce(&mut Pool) -> T) -> T {
    POOLS.with_borrow_mut(|pools| action(&mut pools[kind as usize]))
}

impl Pool {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            idle: Vec::new(),
            lent: 0,
            limit: None,
            spares_a_core: false,
            waiting: Vec::new(),
            patience: None,
        }
    }

    fn capacity(&self, role: Role) -> usize {
        let cores = (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        let spare = if role == Role::Lead { SPARE_WORKERS } else { 0 };
        let copies = match self.kind {
            Kind::Mathematics => (MEMORY_FOR_COPIES / blobs::total_bytes().max(1.0)) as usize,
            Kind::Reader => usize::MAX,
        };
        self.limit.unwrap_or(cores + spare).min(copies).max(1)
    }

    fn has_room(&self, role: Role) -> bool {
        let spared = usize::from(self.spares_a_core && role == Role::Helper);
        self.lent + spared < self.capacity(role)
    }

    fn lead_is_waiting(&self) -> bool {
        let mut waiting = self.waiting.iter();
        waiting.any(|(role, wake)| *role == Role::Lead && !wake.is_canceled())
    }

    fn take_back(&mut self, worker: Worker) {
        self.lent -= 1;
        if worker.condition == Condition::Ready && !is_swollen(&worker) {
            self.idle.push(worker);
        }
        if self.kind == Kind::Reader {
            let end_idle = || {
                with_pool(Kind::Reader, |pool| {
                    pool.idle.retain(|idle| idle.memory < SLIGHT_BYTES)
                })
            };
            let timer = set_timeout_with_handle(end_idle, READER_PATIENCE).ok();
            if let Some(earlier) = std::mem::replace(&mut self.patience, timer) {
                earlier.clear();
            }
        }
        let surplus = (self.idle.len() + self.lent).saturating_sub(self.capacity(Role::Lead));
        self.idle.drain(..surplus.min(self.idle.len()));
        self.wake();
    }

    fn wake(&mut self) {
        self.waiting.sort_by_key(|(role, _)| *role != Role::Lead);
        for (_, wake) in self.waiting.drain(..) {
            _ = wake.send(());
        }
    }
}

fn is_swollen(worker: &Worker) -> bool {
    worker.kind == Kind::Reader && worker.memory > MOST_IDLE_READER_BYTES
}

/// How many workers one job may have.
pub fn team_size(kind: Kind) -> usize {
    with_pool(kind, |pool| pool.capacity(Role::Helper))
}

/// Whether a helper should give its worker up.
pub fn lead_is_waiting(kind: Kind) -> bool {
    with_pool(kind, |pool| pool.lead_is_waiting())
}

/// Fixes the number of workers, or with `None` leaves it to the machine.
pub fn limit_workers(limit: Option<usize>) {
    POOLS.with_borrow_mut(|pools| pools.iter_mut().for_each(|pool| pool.limit = limit));
}

/// Jobs leave a core to the page for a moment, for a view that is made while its job runs.
pub fn spare_a_core() {
    let set = |spares_a_core| {
        with_pool(Kind::Mathematics, |pool| {
            pool.spares_a_core = spares_a_core;
            pool.wake();
        })
    };
    set(true);
    set_timeout(move || set(false), SPARING);
}

/// Starts one worker at the first sign of a user, so that the first screen need not share the
/// connection with it. A failure is reported by the first job.
pub fn warm_up() {
    let once = AddEventListenerOptions::new();
    once.set_once(true);
    for sign in ["pointerover", "keydown", "dragenter"] {
        let start = Closure::once_into_js(|| {
            spawn_local(async { drop(Lease::take(Kind::Mathematics, Role::Lead).await) })
        });
        _ = window().add_event_listener_with_callback_and_add_event_listener_options(
            sign,
            start.unchecked_ref(),
            &once,
        );
    }
}

/// Starts a reader while the user is still choosing files.
pub fn start_reader() {
    spawn_local(async { drop(Lease::take(Kind::Reader, Role::Lead).await) });
}

/// A worker on loan. It goes back when this is dropped.
pub struct Lease(Option<Worker>);

impl Lease {
    pub async fn take(kind: Kind, role: Role) -> Result<Self> {
        let program = Program::get(kind).await?;
        while with_pool(kind, |pool| !pool.has_room(role)) {
            let (wake, woken) = oneshot::channel();
            with_pool(kind, |pool| pool.waiting.push((role, wake)));
            _ = woken.await;
        }
        with_pool(kind, |pool| {
            let worker = pool
                .idle
                .pop()
                .map_or_else(|| Worker::start(&program), Ok)?;
            pool.lent += 1;
            Ok(Self(Some(worker)))
        })
    }

    /// A helper that has started already, and that no one else is waiting for.
    pub fn idle(kind: Kind) -> Option<Self> {
        with_pool(kind, |pool| {
            let has_room = pool.has_room(Role::Helper) && !pool.lead_is_waiting();
            let worker = pool.idle.pop_if(|_| has_room)?;
            pool.lent += 1;
            Some(Self(Some(worker)))
        })
    }

    /// Waits if that ends a large worker: until its memory is gone, the page's thread would freeze
    /// on asking the system for any.
    pub async fn give_back(self) {
        let wait = is_swollen(&self).then(|| self.memory / BYTES_FREED_A_MILLISECOND);
        drop(self);
        if let Some(milliseconds) = wait {
            sleep(milliseconds as u64).await;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(mut worker) = self.0.take() else {
            return;
        };
        if worker.condition != Condition::Busy {
            return with_pool(worker.kind, |pool| pool.take_back(worker));
        }
        spawn_local(async move {
            select(pin!(worker.reply(&|_| {})), pin!(sleep(GRACE))).await;
            with_pool(worker.kind, |pool| pool.take_back(worker));
        });
    }
}

impl Deref for Lease {
    type Target = Worker;

    fn deref(&self) -> &Worker {
        self.0.as_ref().expect("the worker is taken only on drop")
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Worker {
        self.0.as_mut().expect("the worker is taken only on drop")
    }
}
