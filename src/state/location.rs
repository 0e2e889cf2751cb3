use leptos::ev;
use leptos::prelude::*;

/// Where the user is: `#/view/detail?query`. A hash needs nothing of the host that serves the page.
#[derive(Clone, Copy)]
pub struct Location {
    hash: ReadSignal<String>,
}

impl Location {
    pub fn provide() {
        let read = || location().hash().unwrap_or_default();
        let (hash, set_hash) = signal(read());
        window_event_listener(ev::hashchange, move |_| set_hash.set(read()));
        provide_context(Self { hash });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// One of the path's parts, from 0. Empty where there is none.
    pub fn segment(self, index: usize) -> String {
        let hash = self.hash.read();
        let path = hash.trim_start_matches(['#', '/']).split('?').next();
        path.and_then(|path| path.split('/').nth(index))
            .unwrap_or("")
            .into()
    }

    pub fn href(path: &str) -> String {
        format!("#/{path}")
    }

    pub fn go(path: &str) {
        _ = location().set_hash(&Self::href(path));
    }
}
