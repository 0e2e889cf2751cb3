//! Runs one job: its lead worker plans it, shares its tasks with helpers, and finishes it.

use std::cell::{Cell, RefCell};
use std::iter;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use js_sys::{Map, Uint8Array};
use overtone_core::Result;
use overtone_worker::protocol::{Message, Order, Report};
use wasm_bindgen::{JsCast, JsValue};

use super::lease::{self, Lease, Role};
use super::worker::Kind;
use super::{Request, blobs, sleep};

/// Posting parts copies them, on the page's thread. More than this go in slices.
const MOST_BYTES_AT_ONCE: u32 = 5_000_000;

pub enum News {
    /// How much of the whole job is done, from 0 to 1.
    Progress(f64),
    /// A task and its encoded part.
    Part(usize, JsValue),
}

/// Gives the job's encoded output.
pub async fn run(request: &Request, tell: &dyn Fn(News)) -> Result<JsValue> {
    let inputs: [JsValue; 2] = [
        Uint8Array::from(request.bytes.as_slice()).into(),
        blobs::all().into(),
    ];
    let begin = |leads| {
        let name = request.name.into();
        Message::new(Order::Begin { name, leads }, inputs.clone())
    };
    let enlist = |mut helper: Lease| {
        helper.give(begin(false));
        helper
    };
    let tell_progress = |fraction| tell(News::Progress(fraction));

    let mut lead = Lease::take(request.kind, Role::Lead).await?;
    lead.give(begin(true));
    // Idle workers plan alongside the lead, so that a slow plan is waited for only once.
    let idle = iter::from_fn(|| request.divides.then(|| Lease::idle(request.kind))?);
    let helpers = Vec::from_iter(idle.map(enlist));
    let mut reply = lead.reply(&tell_progress).await?;
    if let Report::Planned { tasks } = reply.header {
        let tasks = Tasks::new(tasks, tell);
        let mut parts = tasks.share(&mut lead, helpers, &enlist).await?;
        let bytes = |part: &JsValue| u64::from(part.unchecked_ref::<Uint8Array>().length());
        while parts.iter().map(bytes).sum::<u64>() > MOST_BYTES_AT_ONCE.into() {
            hand_over(parts.remove(0).unchecked_ref(), &mut lead).await?;
        }
        parts.insert(0, tasks.made.into());
        reply = lead
            .ask(Message::new(Order::Finish, parts), &|_| {})
            .await?;
    }
    lead.give_back().await;
    Ok(conclude(reply, tell))
}

async fn hand_over(part: &Uint8Array, lead: &mut Lease) -> Result<()> {
    let length = part.length();
    for start in (0..=length).step_by(MOST_BYTES_AT_ONCE as usize) {
        let slice = part.slice(start, start + MOST_BYTES_AT_ONCE);
        let hold = Message::new(Order::Hold { start, length }, [slice.into()]);
        lead.ask(hold, &|_| {}).await?;
    }
    Ok(())
}

fn conclude(mut reply: Message<Report>, tell: &dyn Fn(News)) -> JsValue {
    blobs::adopt(reply.attachments[1].unchecked_ref());
    if let Some(part) = reply.attachments.get(2) {
        tell(News::Part(0, part.clone()));
    }
    reply.attachments.swap_remove(0)
}

struct Tasks<'a> {
    next: Cell<usize>,
    /// How far each task has come.
    progress: RefCell<Vec<f64>>,
    results: RefCell<Vec<Option<Result<JsValue>>>>,
    /// The blobs that the tasks have made, for the lead.
    made: Map,
    tell: &'a dyn Fn(News),
}

impl<'a> Tasks<'a> {
    fn new(count: usize, tell: &'a dyn Fn(News)) -> Self {
        Self {
            next: Cell::new(0),
            progress: RefCell::new(vec![0.0; count]),
            results: RefCell::new(vec![None; count]),
            made: Map::new(),
            tell,
        }
    }

    /// Every part in task order, or else the earliest task's error, however many workers there are.
    async fn share(
        &self,
        lead: &mut Lease,
        mut helpers: Vec<Lease>,
        enlist: &dyn Fn(Lease) -> Lease,
    ) -> Result<Vec<JsValue>> {
        let kind = lead.kind;
        let mut team = FuturesUnordered::new();
        team.push(async { while self.run_next(lead).await {} }.boxed_local());
        for _ in 1..lease::team_size(kind).min(self.count()) {
            // A helper that can't start leaves its share to the others.
            let help = self.help(kind, helpers.pop(), enlist);
            team.push(help.map(drop).boxed_local());
        }
        drop(helpers);
        // Helpers that are still starting when the last part arrives are not waited for.
        loop {
            team.next().await;
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
        }
    }

    async fn help(
        &self,
        kind: Kind,
        mut enlisted: Option<Lease>,
        enlist: &dyn Fn(Lease) -> Lease,
    ) -> Result<()> {
        loop {
            let mut helper = match enlisted.take() {
                Some(helper) => helper,
                None => enlist(Lease::take(kind, Role::Helper).await?),
            };
            helper.reply(&|_| {}).await?;
            while !lease::lead_is_waiting(kind) {
                if !self.run_next(&mut helper).await {
                    return Ok(());
                }
            }
            // Another job needs this worker more. The pause lets it ask first.
            drop(helper);
            sleep(0).await;
        }
    }

    /// Runs the next task, and says whether more remain to be started.
    async fn run_next(&self, worker: &mut Lease) -> bool {
        let task = self.next.get();
        if task == self.count() {
            return false;
        }
        self.next.set(task + 1);
        let order = Message::new(Order::Run { task }, []);
        let reply = worker.ask(order, &|done| self.advance(task, done)).await;
        let result = reply.map(|mut reply| {
            let made: &Map = reply.attachments[1].unchecked_ref();
            made.for_each(&mut |blob, key| _ = self.made.set(&key, &blob));
            reply.attachments.swap_remove(0)
        });
        match &result {
            Ok(part) => (self.tell)(News::Part(task, part.clone())),
            Err(_) => self.next.set(self.count()),
        }
        self.results.borrow_mut()[task] = Some(result);
        self.advance(task, 1.0);
        self.next.get() < self.count()
    }

    fn advance(&self, task: usize, done: f64) {
        self.progress.borrow_mut()[task] = done;
        let total: f64 = self.progress.borrow().iter().sum();
        (self.tell)(News::Progress(total / self.count() as f64));
    }

    fn outcome(&self) -> Option<Result<Vec<JsValue>>> {
        let results = self.results.borrow();
        let parts = results.iter().cloned().map(Option::transpose);
        parts.collect::<Result<Option<_>>>().transpose()
    }

    fn count(&self) -> usize {
        self.results.borrow().len()
    }
}
