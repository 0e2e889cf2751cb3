use std::sync::Arc;

use leptos::prelude::*;
use overtone_worker::Job;

use super::{Notice, Tone};
use crate::pool::{Activity, Answer, Computed, State};

/// A job's latest answer, for a view that exists only while there is one.
pub type Shown<J> = Signal<Arc<Answer<J>>>;

/// [`Results`] whose children are made once, when the first answer arrives, and follow later ones.
#[component]
pub fn Answered<J: Job, V: IntoView + 'static>(
    of: Computed<J>,
    children: impl Fn(Shown<J>) -> V + Send + Sync + 'static,
) -> impl IntoView {
    let content = when_some(move || of.latest(), children);
    view! { <Results of>{content}</Results> }
}

/// Shows a view while `source` has a value, without making it anew when the value changes.
pub fn when_some<T: Clone + Send + Sync + 'static, V: IntoView + 'static>(
    source: impl Fn() -> Option<T> + Copy + Send + Sync + 'static,
    view: impl Fn(Signal<T>) -> V + Send + Sync + 'static,
) -> impl IntoView {
    let is_some = Memo::new(move |_| source().is_some());
    move || {
        let first = is_some.get().then(|| untrack(source))??;
        // The view may be read once more after the value has gone.
        let value = Memo::new_owning(move |last: Option<T>| match source() {
            Some(value) => (value, true),
            None => (last.unwrap_or_else(|| first.clone()), false),
        });
        Some(untrack(|| view(value.into())))
    }
}

/// Wraps what is drawn from a job's answer. While that is out of date it is dimmed, under the job's
/// progress, or the reason why no answer is coming.
#[component]
pub fn Results(#[prop(into)] of: Activity, children: Children) -> impl IntoView {
    let is_working = Memo::new(move |_| of.state() == State::Working);
    let again = move || view! { <button on:click=move |_| of.retry()>"Try again"</button> };
    let status = move || {
        match of.state() {
        State::Idle | State::Current => ().into_any(),
        State::Working => view! {
            <div class="working">
                <progress aria-label="Progress" value=move || of.progress()></progress>
                <button on:click=move |_| of.cancel()>"Cancel"</button>
            </div>
        }
        .into_any(),
        State::Cancelled => {
            view! { <Notice text="Cancelled: these settings have no result yet.">{again()}</Notice> }
                .into_any()
        }
        State::Failed(text) => view! { <Notice tone=Tone::Bad text>{again()}</Notice> }.into_any(),
    }
    };
    view! {
        <div class="results" aria-busy=move || is_working.get().to_string()>
            {status}
            <div class="answer stack" class:stale=move || of.state() != State::Current>
                {children()}
            </div>
        </div>
    }
}
