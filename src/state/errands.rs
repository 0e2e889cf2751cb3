use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::channel::oneshot;
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use overtone_core::Result;

use crate::widgets::Tone;

/// Work that a click starts, such as reading a file, and the messages that it leaves.
#[derive(Clone, Copy)]
pub struct Errands {
    toasts: RwSignal<Vec<(usize, Toast)>>,
    count: StoredValue<usize>,
    queue: StoredValue<UnboundedSender<oneshot::Sender<Turn>>>,
    /// How far the running errand has come, if it has said.
    pub progress: RwSignal<Option<f64>>,
}

/// Lasts until it is dropped.
type Turn = oneshot::Sender<()>;

#[derive(Clone)]
pub enum Toast {
    Running(&'static str, AbortHandle),
    Failed(String),
    Told(String),
    Offered(Tone, String, Vec<Action>),
}

/// A button on a message.
#[derive(Clone)]
pub struct Action {
    pub label: String,
    pub run: Arc<dyn Fn() + Send + Sync>,
}

impl Action {
    pub fn new(label: &str, run: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            label: label.into(),
            run: Arc::new(run),
        }
    }
}

impl Errands {
    pub fn provide() {
        let (queue, mut waiting) = unbounded::<oneshot::Sender<Turn>>();
        leptos::task::spawn_local(async move {
            while let Some(call) = waiting.next().await {
                let (turn, ended) = oneshot::channel();
                drop(call.send(turn));
                _ = ended.await;
            }
        });
        provide_context(Self {
            queue: StoredValue::new(queue),
            toasts: RwSignal::default(),
            count: StoredValue::new(0),
            progress: RwSignal::new(None),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Runs to the end whatever view is open, with a way to cancel. An error stays on screen until
    /// it is dismissed or another errand starts.
    pub fn run(self, label: &'static str, errand: impl Future<Output = Result<()>> + 'static) {
        self.toasts
            .write()
            .retain(|(_, toast)| matches!(toast, Toast::Running(..)));
        let (errand, handle) = abortable(Box::pin(errand));
        let id = self.show(Toast::Running(label, handle));
        leptos::task::spawn_local(async move {
            if let Ok(Err(error)) = errand.await {
                self.show(Toast::Failed(error.to_string()));
            }
            self.progress.set(None);
            self.dismiss(id);
        });
    }

    /// As [`Errands::run`], for an errand that changes what is open. These take turns, so that a
    /// large file can't arrive after a later choice, and replace it.
    pub fn load(self, label: &'static str, errand: impl Future<Output = Result<()>> + 'static) {
        let (call, called) = oneshot::channel();
        _ = self.queue.read_value().unbounded_send(call);
        self.run(label, async move {
            let _turn = called.await;
            errand.await
        });
    }

    /// Says something that needs no answer.
    pub fn tell(self, text: impl Into<String>) {
        self.show(Toast::Told(text.into()));
    }

    /// Says something, with buttons that answer it.
    pub fn offer(self, tone: Tone, text: String, actions: Vec<Action>) {
        self.show(Toast::Offered(tone, text, actions));
    }

    pub fn toasts(self) -> Vec<(usize, Toast)> {
        self.toasts.get()
    }

    pub fn dismiss(self, id: usize) {
        self.toasts.write().retain(|(other, _)| *other != id);
    }

    fn show(self, toast: Toast) -> usize {
        let id = self.count.get_value();
        self.count.set_value(id + 1);
        self.toasts.write().push((id, toast));
        id
    }
}
