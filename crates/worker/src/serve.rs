//! A worker's life: it takes orders from the page's pool, one at a time, and reports back.

use std::cell::Cell;

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, StreamExt};
use js_sys::{Array, Date, Uint8Array};
use overtone_core::{Result, progress};

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::protocol::{Message, Order, Report, decode, encode};
use crate::{Handler, Job, Plan, Store, jobs};

/// Finds a job by its name, among those that this worker's program carries.
type Dispatch = for<'a> fn(&str, Turn<'a>) -> LocalBoxFuture<'a, Result<Option<Message<Order>>>>;

type Orders = UnboundedReceiver<Message<Order>>;

/// The least time between two reports of progress, in milliseconds.
const PROGRESS_INTERVAL: f64 = 50.0;

pub fn serve_mathematics() {
    serve(|name, turn| jobs::dispatch(name, turn));
}

pub fn serve_files() {
    serve(|name, turn| jobs::dispatch_in_reader(name, turn));
}

fn serve(dispatch: Dispatch) {
    console_error_panic_hook::set_once();
    progress::listen(report_progress);
    let (sender, orders) = unbounded();
    let receive = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let sent = sender.unbounded_send(Message::unpack(event.data()));
        sent.expect("the worker serves until it is terminated");
    });
    scope().set_onmessage(Some(receive.into_js_value().unchecked_ref()));
    wasm_bindgen_futures::spawn_local(follow(orders, dispatch));
}

async fn follow(mut orders: Orders, dispatch: Dispatch) {
    let mut store = Store::default();
    let mut next = orders.next().await;
    while let Some(Message {
        header: Order::Begin { name, leads },
        attachments,
        ..
    }) = next
    {
        store.refresh(attachments[1].unchecked_ref());
        let outcome = loop {
            let turn = Turn {
                request: &attachments[0],
                leads,
                store: &store,
                orders: &mut orders,
            };
            match dispatch(&name, turn).await {
                Err(error) => match store.catch_up().await {
                    Ok(true) => continue,
                    other => break other.and(Err(error)),
                },
                done => break done,
            }
        };
        next = match outcome {
            Ok(Some(begin)) => Some(begin),
            Ok(None) => orders.next().await,
            Err(error) => {
                report(Report::Failed(error), []);
                orders.next().await
            }
        };
    }
}

/// This worker's share in one job.
pub struct Turn<'a> {
    request: &'a JsValue,
    leads: bool,
    store: &'a Store,
    orders: &'a mut Orders,
}

impl<'a> Handler for Turn<'a> {
    /// Ends with the order that begins another job, if that is what ended it.
    type Output = LocalBoxFuture<'a, Result<Option<Message<Order>>>>;

    fn handle<J: Job>(self) -> Self::Output {
        async move {
            let job: J = decode(self.request);
            let plan = &job.plan(self.store)?;
            let run = |task| async move { Ok(encode(&plan.run(task).await?)) }.boxed_local();
            let finish =
                |parts: &[JsValue]| Ok(encode(&plan.finish(parts.iter().map(decode).collect())?));
            self.take(plan.tasks(), &run, &finish).await
        }
        .boxed_local()
    }
}

impl Turn<'_> {
    /// Knows parts and outputs only as bytes, so that one copy of it serves every job.
    async fn take<'p>(
        self,
        tasks: usize,
        run: &dyn Fn(usize) -> LocalBoxFuture<'p, Result<JsValue>>,
        finish: &dyn Fn(&[JsValue]) -> Result<JsValue>,
    ) -> Result<Option<Message<Order>>> {
        let mut parts = Vec::new();
        if self.leads && tasks == 1 {
            parts.push(run(0).await?);
        } else if !self.leads || tasks > 1 {
            report(Report::Planned { tasks }, []);
            loop {
                let mut order = self
                    .orders
                    .next()
                    .await
                    .expect("the sender is never dropped");
                match order.header {
                    Order::Run { task } => {
                        report(Report::Ran, [run(task).await?, self.store.made().into()])
                    }
                    Order::Hold { start, length } => {
                        if start == 0 {
                            parts.push(Uint8Array::new_with_length(length).into());
                        }
                        let part: &Uint8Array = parts[parts.len() - 1].unchecked_ref();
                        part.set(&order.attachments[0], start);
                        report(Report::Planned { tasks }, []);
                    }
                    Order::Finish => {
                        self.store
                            .receive(order.attachments.remove(0).unchecked_ref());
                        parts.extend(order.attachments);
                        break;
                    }
                    Order::Begin { .. } => return Ok(Some(order)),
                }
            }
        }
        let mut attachments = vec![finish(&parts)?, self.store.made().into()];
        attachments.extend(parts.pop().filter(|_| tasks == 1));
        report(Report::Done, attachments);
        Ok(None)
    }
}

fn report_progress(fraction: f64) {
    thread_local!(static LAST: Cell<f64> = const { Cell::new(0.0) });
    let now = Date::now();
    if now - LAST.get() >= PROGRESS_INTERVAL {
        LAST.set(now);
        report(Report::Progress(fraction), []);
    }
}

fn report(report: Report, attachments: impl Into<Vec<JsValue>>) {
    let message = Message::new(report, attachments).pack();
    // Bytes that are handed over need no copying on the page's thread.
    let bytes = message.iter().flat_map(JsCast::dyn_into::<Uint8Array>);
    let buffers = Array::from_iter(bytes.map(|bytes| bytes.buffer()));
    let sent = scope().post_message_with_transfer(&message, &buffers);
    sent.expect("byte arrays and blobs can be posted");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
