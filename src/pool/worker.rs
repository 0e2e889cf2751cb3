//! One Web Worker, as seen from the page.

use std::cell::RefCell;

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{LocalBoxFuture, Shared};
use futures::{FutureExt, StreamExt};
use js_sys::{Array, Promise, Uint8Array, WebAssembly};
use leptos::prelude::window;
use overtone_core::{Error, Result};
use overtone_worker::protocol::{Message, Order, Report};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Event, MessageEvent, Response, Url};

/// Follows wasm-bindgen's script. The first message is the compiled module, whose `main` takes
/// over before the second is delivered.
const START: &str = "\nonmessage = (event) => wasm_bindgen.initSync({ module: event.data });";

/// What a worker is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mathematics,
    Reader,
}

/// A worker's code, fetched and compiled once. So every worker of a visit is of one build.
#[derive(Clone)]
pub struct Program {
    kind: Kind,
    script: String,
    module: JsValue,
}

impl Program {
    pub async fn get(kind: Kind) -> Result<Self> {
        type Loading = Shared<LocalBoxFuture<'static, Result<Program>>>;
        thread_local!(static LOADING: RefCell<[Option<Loading>; 2]> = RefCell::default());
        let start = || Self::load(kind).boxed_local().shared();
        let loading =
            LOADING.with_borrow_mut(|all| all[kind as usize].get_or_insert_with(start).clone());
        // After a failure, the next job tries again.
        (loading.await).inspect_err(|_| LOADING.with_borrow_mut(|all| all[kind as usize] = None))
    }

    async fn load(kind: Kind) -> Result<Self> {
        let name = match kind {
            Kind::Mathematics if has_relaxed_simd() => "overtone-relaxed",
            Kind::Mathematics => "overtone-worker",
            Kind::Reader => "overtone-reader",
        };
        let (script, wasm) = (format!("{name}.js"), format!("{name}_bg.wasm"));
        let (script, wasm) = futures::try_join!(fetch(&script), fetch(&wasm))?;
        let build = async {
            let bytes = JsFuture::from(wasm.array_buffer()).await?;
            let module = JsFuture::from(WebAssembly::compile(&bytes)).await?;
            let script = script_address(&Array::of2(&script, &START.into()))?;
            Ok(Self {
                kind,
                script,
                module,
            })
        };
        build.await.map_err(cannot_start)
    }
}

/// A blob's address: a worker started from any other would escape the page's security policy.
pub fn script_address(parts: &Array) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    Url::create_object_url_with_blob(&Blob::new_with_blob_sequence_and_options(parts, &options)?)
}

fn has_relaxed_simd() -> bool {
    // (module (func (result v128) i32.const 0 i8x16.splat i32x4.relaxed_trunc_f32x4_s))
    const PROBE: &[u8] = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\
        \x0a\x0b\x01\x09\0\x41\0\xfd\x0f\xfd\x81\x02\x0b";
    WebAssembly::validate(&Uint8Array::from(PROBE)).unwrap_or(false)
}

/// One of the site's own files.
pub async fn fetch(path: &str) -> Result<Blob> {
    let settle = |promise: Promise| async { JsFuture::from(promise).await.ok() };
    let contents = async {
        let response: Response = settle(window().fetch_with_str(path)).await?.into();
        settle(response.ok().then(|| response.blob().ok())??).await
    };
    contents.await.map(Blob::from).ok_or_else(|| {
        Error::Data(format!(
            "{path} could not be fetched. Check the connection, then try again."
        ))
    })
}

pub struct Worker {
    inner: web_sys::Worker,
    /// `None` says that the worker has died.
    reports: UnboundedReceiver<Option<Message<Report>>>,
    _listener: Closure<dyn Fn(Event)>,
    pub kind: Kind,
    pub condition: Condition,
    /// The bytes of memory that it has taken, and will never give back.
    pub memory: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    Ready,
    Busy,
    Dead,
}

impl Worker {
    pub fn start(program: &Program) -> Result<Self> {
        let inner = web_sys::Worker::new(&program.script).map_err(cannot_start)?;
        let (sender, reports) = unbounded();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            event.prevent_default();
            let message = event.dyn_ref::<MessageEvent>();
            _ = sender.unbounded_send(message.map(|message| Message::unpack(message.data())));
        });
        inner.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        inner.set_onerror(Some(listener.as_ref().unchecked_ref()));
        inner.post_message(&program.module).map_err(cannot_start)?;
        Ok(Self {
            inner,
            reports,
            _listener: listener,
            kind: program.kind,
            condition: Condition::Ready,
            memory: 0,
        })
    }

    pub async fn ask(
        &mut self,
        order: Message<Order>,
        on_progress: &dyn Fn(f64),
    ) -> Result<Message<Report>> {
        self.give(order);
        self.reply(on_progress).await
    }

    pub fn give(&mut self, order: Message<Order>) {
        let sent = self.inner.post_message(&order.pack());
        sent.expect("byte arrays and blobs can be posted");
        self.condition = Condition::Busy;
    }

    /// Waits for the end of the current order.
    pub async fn reply(&mut self, on_progress: &dyn Fn(f64)) -> Result<Message<Report>> {
        while let Some(message) = self.reports.next().await.flatten() {
            if let Report::Progress(fraction) = message.header {
                on_progress(fraction);
                continue;
            }
            (self.condition, self.memory) = (Condition::Ready, message.memory);
            return match message.header {
                Report::Failed(error) => Err(error),
                _ => Ok(message),
            };
        }
        self.condition = Condition::Dead;
        Err(Error::Data(
            "A worker stopped unexpectedly, perhaps for lack of memory, and has been replaced. \
             Your data and settings are safe."
                .into(),
        ))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.inner.set_onmessage(None);
        self.inner.set_onerror(None);
        self.inner.terminate();
    }
}

fn cannot_start(_: JsValue) -> Error {
    Error::Data(
        "This browser could not start Overtone's workers. Update it, or use another.".into(),
    )
}
