use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use overtone_core::Result;

/// Work that a click starts, such as reading a file, and the messages that it leaves.
#[derive(Clone, Copy)]
pub struct Errands {
    toasts: RwSignal<Vec<(usize, Toast)>>,
    count: StoredValue<usize>,
}

#[derive(Clone)]
pub enum Toast {
    Running(&'static str, AbortHandle),
    Failed(String),
    Told(String),
}

impl Errands {
    pub fn provide() {
        provide_context(Self {
            toasts: RwSignal::default(),
            count: StoredValue::new(0),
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
            self.dismiss(id);
        });
    }

    /// Says something that needs no answer.
    pub fn tell(self, text: impl Into<String>) {
        self.show(Toast::Told(text.into()));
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
