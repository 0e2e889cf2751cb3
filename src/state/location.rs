use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use wasm_bindgen::JsValue;

/// Browsers refuse to rewrite the address more than about ten times a second.
const BETWEEN_WRITES: Duration = Duration::from_millis(120);

/// The punctuation of a spec stays as it is, so that an address can be read.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b':')
    .remove(b'=')
    .remove(b',')
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// Keys and their values, in order. A key may repeat.
pub type Query = Vec<(String, String)>;

/// Where the user is: `#/view/detail?query`. A hash needs nothing of the host that serves the page.
#[derive(Clone, Copy)]
pub struct Location {
    hash: RwSignal<String>,
    /// The hash in the address bar, while a write to it is due.
    outdated: StoredValue<Option<String>>,
    /// The query of a link that the user has followed, until it has been dealt with.
    pub(super) arrival: RwSignal<Option<Query>>,
}

fn address_bar() -> String {
    location().hash().unwrap_or_default()
}

impl Location {
    pub fn provide() {
        let this = Self {
            hash: RwSignal::new(address_bar()),
            outdated: StoredValue::new(None),
            arrival: RwSignal::new(None),
        };
        let arrive = move || {
            let query = untrack(|| this.query());
            if !query.is_empty() {
                this.arrival.set(Some(query));
            }
        };
        arrive();
        window_event_listener(ev::hashchange, move |_| {
            this.outdated.set_value(None);
            this.hash.set(address_bar());
            // Back and Forward lead to entries that this page has written, which have a state.
            let state = window().history().and_then(|history| history.state());
            if state.is_ok_and(|state| state.is_null()) {
                arrive();
            }
        });
        // A link to the address that is about to be rewritten would otherwise do nothing.
        window_event_listener(ev::click, move |_| this.write());
        provide_context(this);
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn is_opening_a_link(self) -> bool {
        self.arrival.read().is_some()
    }

    fn parts(self) -> (String, String) {
        let hash = self.hash.read();
        let hash = hash.trim_start_matches(['#', '/']);
        let (path, query) = hash.split_once('?').unwrap_or((hash, ""));
        (path.into(), query.into())
    }

    /// One of the path's parts, from 0. Empty where there is none.
    pub fn segment(self, index: usize) -> String {
        self.parts().0.split('/').nth(index).unwrap_or("").into()
    }

    pub fn query(self) -> Query {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (_, query) = self.parts();
        let pairs = query.split('&').filter(|pair| !pair.is_empty());
        let pairs = pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        pairs
            .map(|(key, value)| (decoded(key), decoded(value)))
            .collect()
    }

    /// Stays on the same path, and adds nothing to the history.
    pub fn set_query(self, query: &Query) {
        let (path, _) = untrack(|| self.parts());
        let hash = Self::href_with(&path, query);
        if *self.hash.read_untracked() != hash {
            self.hash.set(hash);
        }
        if self.outdated.read_value().is_none() {
            self.outdated.set_value(Some(address_bar()));
            set_timeout(move || self.write(), BETWEEN_WRITES);
        }
    }

    fn write(self) {
        let outdated = self.outdated.write_value().take();
        if let (true, Ok(history)) = (outdated == Some(address_bar()), window().history()) {
            let hash = self.hash.get_untracked();
            _ = history.replace_state_with_url(&JsValue::TRUE, "", Some(&hash));
        }
    }

    /// The whole address, to pass on.
    pub fn url(self) -> String {
        let page = location().href().unwrap_or_default();
        format!(
            "{}{}",
            page.split('#').next().unwrap_or(""),
            self.hash.get()
        )
    }

    pub fn href(path: &str) -> String {
        format!("#/{path}")
    }

    pub fn href_with(path: &str, query: &Query) -> String {
        let mut href = Self::href(path);
        for (index, (key, value)) in query.iter().enumerate() {
            let [key, value] = [key, value].map(|text| utf8_percent_encode(text, ESCAPED));
            href += &format!("{}{key}={value}", if index == 0 { '?' } else { '&' });
        }
        href
    }

    pub fn go(path: &str) {
        _ = location().set_hash(&Self::href(path));
    }
}
