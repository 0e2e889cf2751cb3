use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use overtone_core::Result;

use crate::widgets::Tone;

/// Work that a click starts, such as reading a file, and the messages that it leaves.
#[derive(Clone, Copy)]
pub struct Errands {
    toasts: RwSignal<Vec<(usize, Toast)>>,
    count: StoredValue<usize>,
    /// How far the running errand has come, if it has said.
    pub progress: RwSignal<Option<f64>>,
}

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
        provide_context(Self {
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
