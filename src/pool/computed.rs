//! A job's result that follows the settings.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Deref;
use std::pin::pin;
use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{Either, select};
use leptos::prelude::*;
use overtone_core::Error;
use overtone_worker::Job;
use overtone_worker::protocol::{decode, from_bytes};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::lease::GRACE;
use super::share::{self, News};
use super::{Request, sleep};

/// The milliseconds of quiet that a slow job waits for.
const QUIET: u64 = 100;
/// A job is slow if, overtaken at once, it would cost its worker. Any other starts without a wait.
const SLOW: u64 = QUIET + GRACE;

/// A job's output, with the job that it answers. A view that reads its settings from `job` stays
/// consistent while it is out of date.
pub struct Answer<J: Job> {
    pub job: J,
    pub output: J::Output,
    /// From the job's start to its end.
    pub seconds: f64,
}

impl<J: Job> Deref for Answer<J> {
    type Target = J::Output;

    fn deref(&self) -> &J::Output {
        &self.output
    }
}

/// How the latest answer stands to the current settings.
#[derive(Clone, PartialEq)]
pub enum State {
    /// The settings ask for no job.
    Idle,
    Current,
    Working,
    Cancelled,
    Failed(Error),
}

pub struct Computed<J: Job> {
    pub activity: Activity,
    answer: Memo<Option<Arc<Answer<J>>>>,
}

impl<J: Job> Computed<J> {
    /// Runs `job` whenever what it reads has changed, for as long as the calling view lasts.
    pub fn new(job: impl Fn() -> Option<J> + Send + Sync + 'static) -> Self {
        let computed = Self::unwatched(job);
        computed.activity.watch();
        computed
    }

    /// As [`Computed::new`], but the job and its answer outlive the view: each later call from the
    /// same place gets the same one. So `job` may read only state that lasts as long as the page.
    /// While no view is watching, a running job goes on and no new one starts.
    pub fn kept<F: Fn() -> Option<J> + Send + Sync + 'static>(job: F) -> Self {
        Self::kept_as("", job)
    }

    /// As [`Computed::kept`], for one of several jobs that are made in the same place.
    pub fn kept_as<F: Fn() -> Option<J> + Send + Sync + 'static>(
        name: &'static str,
        job: F,
    ) -> Self {
        type Kept = HashMap<(TypeId, &'static str), (Owner, Box<dyn Any>)>;
        thread_local!(static KEPT: RefCell<Kept> = RefCell::default());
        let place = (TypeId::of::<F>(), name);
        let known = KEPT.with_borrow(|kept| kept.get(&place)?.1.downcast_ref::<Self>().copied());
        let computed = known.unwrap_or_else(|| {
            let owner = root_owner().child();
            let computed = owner.with(|| Self::unwatched(job));
            KEPT.with_borrow_mut(|kept| kept.insert(place, (owner, Box::new(computed))));
            computed
        });
        computed.activity.watch();
        computed
    }

    fn unwatched(job: impl Fn() -> Option<J> + Send + Sync + 'static) -> Self {
        let activity = Activity::new(Memo::new(move |_| job().as_ref().map(Request::new)));
        let read = move |_: Option<&_>| {
            activity.output.with(|output| {
                let (request, output, seconds) = output.as_ref()?;
                Some(Arc::new(Answer {
                    job: from_bytes(&request.bytes),
                    output: decode(output),
                    seconds: *seconds,
                }))
            })
        };
        let answer = Memo::new_with_compare(read, is_another);
        Self { activity, answer }
    }

    /// The same, without an old answer that would now mislead, such as one for other data.
    pub fn only(self, is_relevant: impl Fn(&J) -> bool + Send + Sync + 'static) -> Self {
        let relevant = move |_: Option<&_>| self.latest().filter(|answer| is_relevant(&answer.job));
        let answer = Memo::new_with_compare(relevant, is_another);
        Self { answer, ..self }
    }

    /// The latest answer, which may be for earlier settings.
    pub fn latest(self) -> Option<Arc<Answer<J>>> {
        self.answer.get()
    }

    /// The answer for the current settings, once there is one.
    pub fn current(self) -> Option<Arc<Answer<J>>> {
        self.latest()
            .filter(|_| self.activity.state() == State::Current)
    }

    /// Something of each of the current job's parts so far, in the tasks' order.
    /// Each is decoded only once.
    pub fn gathered<T: Send + Sync + 'static>(
        self,
        take: fn(J::Part) -> T,
    ) -> Memo<Vec<(usize, T)>> {
        Memo::new_owning(move |taken: Option<Vec<(usize, T)>>| {
            self.activity.with_parts(|parts| {
                let mut taken = taken
                    .filter(|taken| taken.len() < parts.len())
                    .unwrap_or_default();
                for (task, part) in &parts[taken.len()..] {
                    let place = taken.partition_point(|(other, _)| other < task);
                    taken.insert(place, (*task, take(decode(part))));
                }
                (taken, true)
            })
        })
    }
}

impl<J: Job> Copy for Computed<J> {}

impl<J: Job> Clone for Computed<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J: Job> From<Computed<J>> for Activity {
    fn from(computed: Computed<J>) -> Self {
        computed.activity
    }
}

fn is_another<T>(old: Option<&Option<Arc<T>>>, new: Option<&Option<Arc<T>>>) -> bool {
    let address = |answer: &Option<Arc<T>>| answer.as_ref().map(Arc::as_ptr);
    old.map(address) != new.map(address)
}

fn root_owner() -> Owner {
    let owners = std::iter::successors(Owner::current(), Owner::parent);
    owners.last().expect("views run under an owner")
}

/// The side of a [`Computed`] that is the same for every type of job.
#[derive(Clone, Copy)]
pub struct Activity {
    request: Memo<Option<Request>>,
    state: Memo<State>,
    progress: RwSignal<Option<f64>>,
    output: RwSignal<Option<(Request, JsValue, f64)>, LocalStorage>,
    /// The latest request to start, and its parts so far.
    started: RwSignal<Option<Request>>,
    parts: RwSignal<Vec<(usize, JsValue)>, LocalStorage>,
    /// The latest request that was cancelled or that failed.
    stopped: RwSignal<Option<(Request, State)>>,
    watchers: RwSignal<usize>,
    ahead: RwSignal<Vec<Activity>>,
}

impl Activity {
    fn new(request: Memo<Option<Request>>) -> Self {
        let output = RwSignal::new_local(None::<(Request, JsValue, f64)>);
        let stopped = RwSignal::new(None::<(Request, State)>);
        let state =
            Memo::new(
                move |_| match (&*request.read(), &*output.read(), &*stopped.read()) {
                    (None, ..) => State::Idle,
                    (Some(request), Some((answered, ..)), _) if request == answered => {
                        State::Current
                    }
                    (Some(request), _, Some((ended, how))) if request == ended => how.clone(),
                    _ => State::Working,
                },
            );
        let activity = Self {
            request,
            state,
            progress: RwSignal::new(None),
            output,
            started: RwSignal::new(None),
            parts: RwSignal::new_local(Vec::new()),
            stopped,
            watchers: RwSignal::new(0),
            ahead: RwSignal::new(Vec::new()),
        };

        let due = Memo::new(move |before: Option<&Option<Request>>| {
            let request = request.get().filter(|_| state.get() == State::Working);
            let is_under_way = before == Some(&request);
            let is_next = || {
                activity
                    .ahead
                    .read()
                    .iter()
                    .all(|other| other.state() != State::Working)
            };
            request.filter(|_| (activity.watchers.get() > 0 && is_next()) || is_under_way)
        });
        let (sender, changes) = unbounded();
        let ender = sender.clone();
        Effect::new(move || _ = sender.unbounded_send(due.get()));
        on_cleanup(move || ender.close_channel());
        spawn_local(async move { _ = activity.follow(changes).await });
        activity
    }

    pub fn state(self) -> State {
        self.state.get()
    }

    /// From 0 to 1, if the running job has said.
    pub fn progress(self) -> Option<f64> {
        self.progress.get()
    }

    pub fn cancel(self) {
        let request = self.request.get_untracked();
        self.stopped
            .set(request.map(|request| (request, State::Cancelled)));
    }

    /// Starts no job while any of these has work to do, nor in the moment after, when theirs is drawn.
    pub fn queue_behind(self, others: Vec<Activity>) {
        self.ahead.set(others);
    }

    pub fn retry(self) {
        self.stopped.set(None);
    }

    /// Until the job for new settings starts, the parts at hand are still those of the old.
    fn with_parts<T>(self, read: impl FnOnce(&[(usize, JsValue)]) -> T) -> T {
        match *self.started.read() == *self.request.read() {
            true => read(&self.parts.read()),
            false => read(&[]),
        }
    }

    fn watch(self) {
        self.watchers.update(|count| *count += 1);
        on_cleanup(move || _ = self.watchers.try_update(|count| *count -= 1));
    }

    /// Runs each request that comes due, until the channel closes.
    async fn follow(self, mut changes: UnboundedReceiver<Option<Request>>) -> Option<()> {
        let mut due = None;
        let mut is_slow = false;
        loop {
            while due.is_none() {
                due = changes.next().await?;
            }
            let waits = is_slow || self.ahead.try_with_untracked(|ahead| !ahead.is_empty())?;
            while waits
                && let Either::Left((change, _)) = select(changes.next(), pin!(sleep(QUIET))).await
            {
                due = change?;
            }
            let Some(request) = due.take() else { continue };

            let started = js_sys::Date::now();
            // An overtaken job has a moment to end, so that a dragged slider shows its way.
            let overtaken = async {
                due = changes.next().await?;
                sleep(QUIET).await;
                Some(())
            };
            select(pin!(self.run(request)), pin!(overtaken)).await;
            is_slow = js_sys::Date::now() - started >= SLOW as f64;
            self.progress.try_update(|progress| *progress = None)?;
            while let Ok(change) = changes.try_recv() {
                due = change;
            }
        }
    }

    async fn run(self, request: Request) {
        self.parts.try_update(Vec::clear);
        self.started.try_set(Some(request.clone()));
        let tell = |news| match news {
            News::Progress(fraction) => _ = self.progress.try_set(Some(fraction)),
            News::Part(task, part) => _ = self.parts.try_update(|parts| parts.push((task, part))),
        };
        let started = js_sys::Date::now();
        match share::run(&request, &tell).await {
            Ok(output) => {
                let seconds = (js_sys::Date::now() - started) / 1e3;
                self.output.try_set(Some((request, output, seconds)));
            }
            Err(error) => {
                let failed = State::Failed(error);
                self.stopped.try_set(Some((request, failed)));
            }
        }
    }
}
