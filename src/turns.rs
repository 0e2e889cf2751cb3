//! Spreads the making of views and the painting of charts over short tasks and several frames, so
//! that the page always answers.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::pin;

use futures::channel::oneshot;
use futures::future::select;
use js_sys::Date;
use leptos::prelude::request_animation_frame;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageChannel, MessagePort};

use crate::pool::sleep;

/// A frame that has made pieces of a view for this long takes no more turns: to lay them out takes
/// about as long again.
const MILLISECONDS: f64 = 4.0;

/// How much a frame's turns may paint, in points of a line. The browser fills shapes in afterwards,
/// which no clock here can see.
pub const EFFORT: f64 = 30_000.0;

/// A covered window gets few frames and a hidden tab none, so a frame also ends after this many
/// milliseconds.
const LONGEST_FRAME: u64 = 100;

#[derive(Clone, Copy)]
struct Frame {
    start: f64,
    effort: f64,
    has_made: bool,
}

type Queue<Work> = RefCell<VecDeque<Box<Work>>>;

thread_local! {
    static PAINTINGS: Queue<dyn FnOnce(f64) -> f64> = RefCell::default();
    static OTHERS: Queue<dyn FnOnce()> = RefCell::default();
    /// How many turns the one that has just run has asked for.
    static OFFSPRING: Cell<Option<usize>> = const { Cell::new(None) };
    static IS_SERVING: Cell<bool> = const { Cell::new(false) };
    /// What the turns since the last frame have used.
    static FRAME: Cell<Option<Frame>> = const { Cell::new(None) };
    /// A message starts a task at once, where a chain of timers would wait 4 ms for each.
    static BELL: MessagePort = {
        let channel = MessageChannel::new().expect("a page can open a channel");
        let listener = Closure::<dyn Fn()>::new(serve).into_js_value();
        channel.port1().set_onmessage(Some(listener.unchecked_ref()));
        channel.port2()
    };
}

/// Paints in a task of its own, ahead of other work. `work` is told how much effort the frame has
/// room for, and says how much it took.
pub fn paint(work: impl FnOnce(f64) -> f64 + 'static) {
    PAINTINGS.with_borrow_mut(|queue| queue.push_back(Box::new(work)));
    start_serving();
}

/// Runs `work` in a task of its own, once a frame has time for it. What such a turn asks for in its
/// own right comes next, so that a view fills from the top.
pub fn later(work: impl FnOnce() + 'static) {
    let place = OFFSPRING.replace(OFFSPRING.get().map(|count| count + 1));
    OTHERS.with_borrow_mut(|queue| queue.insert(place.unwrap_or(queue.len()), Box::new(work)));
    start_serving();
}

fn start_serving() {
    if !IS_SERVING.replace(true) {
        ring();
    }
}

fn ring() {
    _ = BELL.with(|bell| bell.post_message(&JsValue::NULL));
}

async fn end_frame() {
    let (announce, drawn) = oneshot::channel();
    request_animation_frame(|| _ = announce.send(()));
    select(drawn, pin!(sleep(LONGEST_FRAME))).await;
    FRAME.set(None);
    start_serving();
}

fn serve() {
    OFFSPRING.set(None);
    let paints = PAINTINGS.with_borrow(|queue| !queue.is_empty());
    if !paints && OTHERS.with_borrow(VecDeque::is_empty) {
        return IS_SERVING.set(false);
    }
    let mut frame = FRAME.get().unwrap_or_else(|| {
        spawn_local(end_frame());
        Frame {
            start: Date::now(),
            effort: 0.0,
            has_made: false,
        }
    });
    // What has been painted is shown before anything else is made.
    let is_painted = match paints {
        true => frame.effort >= EFFORT,
        false => frame.effort > 0.0,
    };
    if is_painted || (frame.has_made && Date::now() - frame.start > MILLISECONDS) {
        return IS_SERVING.set(false);
    }
    if let Some(work) = PAINTINGS.with_borrow_mut(VecDeque::pop_front) {
        frame.effort += work(EFFORT - frame.effort);
    } else if let Some(work) = OTHERS.with_borrow_mut(VecDeque::pop_front) {
        OFFSPRING.set(Some(0));
        work();
        frame.has_made = true;
    }
    FRAME.set(Some(frame));
    ring();
}
