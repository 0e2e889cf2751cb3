use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use overtone_core::Error;
use overtone_worker::Job;

use super::{Card, Late, Notice, Tone, words};
use crate::chart::{Chart, Plot};
use crate::pool::{Activity, Answer, Computed, State};

/// A job that ends sooner leaves the screen alone. Nothing flickers, and no painting slows it down.
const BEFORE_DIMMING: Duration = Duration::from_millis(120);
const BEFORE_PROGRESS: Duration = Duration::from_millis(400);

/// A job's latest answer, for a view that exists only while there is one.
pub type Shown<J> = Signal<Arc<Answer<J>>>;

/// [`Results`] whose children are made once, when the first answer arrives, and follow later ones.
#[component]
pub fn Answered<J: Job, V: IntoView + 'static>(
    of: Computed<J>,
    children: impl Fn(Shown<J>) -> V + Send + Sync + 'static,
) -> impl IntoView {
    let children = Arc::new(children);
    let late = move |answer| {
        let children = children.clone();
        view! { <Late>{children(answer)}</Late> }
    };
    let content = when_some(move || of.latest(), late);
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

/// A chart's card, while there is something to plot.
pub fn optional_chart(plot: impl Into<Signal<Option<Plot>>>) -> AnyView {
    let plot = plot.into();
    when_some(
        move || plot.get(),
        |plot| view! { <Late><Card><Chart plot /></Card></Late> },
    )
    .into_any()
}

/// Wraps what is drawn from a job's answer. While that is out of date it is dimmed, under the job's
/// progress, or the reason why no answer is coming.
#[component]
pub fn Results(
    #[prop(into)] of: Activity,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let is_working = Memo::new(move |_| of.state() == State::Working);
    let has_stopped = move || matches!(of.state(), State::Cancelled | State::Failed(_));
    view! {
        <div class="results" aria-busy=move || is_working.get().to_string()>
            {move || status(of)}
            <div class="answer stack" class:stale=is_dimmed(of) inert=has_stopped>
                {children.map(|children| children())}
            </div>
        </div>
    }
}

/// Whether what is drawn from a job's answer should look out of date.
pub fn is_dimmed(activity: Activity) -> Memo<bool> {
    let is_slow = has_worked_for(BEFORE_DIMMING, activity);
    Memo::new(move |was: Option<&bool>| match activity.state() {
        // Only a result that was in sight as current may look so for a moment more.
        State::Working => was != Some(&false) || is_slow.get(),
        state => state != State::Current,
    })
}

fn has_worked_for(time: Duration, activity: Activity) -> Memo<bool> {
    let has_passed = RwSignal::new(false);
    Effect::new(move || {
        has_passed.set(false);
        if activity.state() == State::Working
            && let Ok(timer) = set_timeout_with_handle(move || has_passed.set(true), time)
        {
            on_cleanup(move || timer.clear());
        }
    });
    Memo::new(move |_| has_passed.get())
}

fn status(activity: Activity) -> AnyView {
    let (tone, text, may_pass) = match activity.state() {
        State::Idle | State::Current => return ().into_any(),
        State::Working => {
            return view! { <Working activity on_cancel=move |()| activity.cancel() /> }.into_any();
        }
        State::Cancelled => (
            Tone::Plain,
            "Cancelled: these settings have no result yet.".into(),
            true,
        ),
        // A failed download or a dead worker is among these. The other kinds would only recur.
        State::Failed(Error::Data(text)) => (Tone::Bad, text, true),
        State::Failed(error) => (Tone::Bad, words::error(&error), false),
    };
    let again =
        may_pass.then(|| view! { <button on:click=move |_| activity.retry()>"Try again"</button> });
    view! { <Notice tone text>{again}</Notice> }.into_any()
}

/// A running job's progress, which floats over the results.
#[component]
pub fn Working(
    activity: Activity,
    /// Names the job, where a view has several.
    #[prop(optional)]
    label: Option<&'static str>,
    #[prop(into)] on_cancel: Callback<()>,
) -> impl IntoView {
    let is_shown = has_worked_for(BEFORE_PROGRESS, activity);
    move || {
        is_shown.get().then(|| {
            view! {
                <div class="working">
                    {label}
                    <progress aria-label="Progress" value=move || activity.progress()></progress>
                    <button on:click=move |_| on_cancel.run(())>"Cancel"</button>
                </div>
            }
        })
    }
}
