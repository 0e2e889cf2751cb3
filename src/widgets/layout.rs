use std::cell::Cell;
use std::time::Duration;

use leptos::prelude::*;

use super::{Glyph, Icon};

/// A whole view: controls on one side, and a title over the results.
#[component]
pub fn View(
    #[prop(into)] title: Signal<String>,
    /// One line on what the view is for.
    #[prop(into)]
    lead: Signal<String>,
    /// [`Section`]s. On a narrow screen they fold away behind a button.
    #[prop(optional, into)]
    controls: Option<ViewFn>,
    /// Buttons beside the title.
    #[prop(optional, into)]
    actions: ViewFn,
    children: Children,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let side = controls.map(|controls| {
        view! {
            <aside class="controls" class:open=is_open aria-label="Settings">
                <button
                    class="controls-toggle"
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
                >
                    <Icon glyph=Glyph::SETTINGS />
                    "Settings"
                    <Icon glyph=Glyph::DOWN />
                </button>
                <div class="controls-body">{controls.run()}</div>
            </aside>
        }
    });
    view! {
        <div class="view">
            <header class="view-head">
                <div>
                    <h1>{title}</h1>
                    <p class="muted">{lead}</p>
                </div>
                <div class="row">{actions.run()}</div>
            </header>
            {side}
            <div class="view-body stack">{children()}</div>
        </div>
    }
}

/// A titled group of controls.
#[component]
pub fn Section(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <section class="section" aria-label=title>
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// [`Card`]s, two abreast where there is room.
#[component]
pub fn Grid(children: Children) -> impl IntoView {
    view! { <div class="grid">{children()}</div> }
}

#[component]
pub fn Card(
    /// Leave it out around a chart, which has its own.
    #[prop(optional, into)]
    title: MaybeProp<String>,
    #[prop(optional, into)] caption: MaybeProp<String>,
    /// Buttons beside the title.
    #[prop(optional, into)]
    actions: ViewFn,
    children: Children,
) -> impl IntoView {
    let head = title.get_untracked().map(|_| {
        view! {
            <header class="card-head">
                <div>
                    <h2>{move || title.get()}</h2>
                    <p>{move || caption.get()}</p>
                </div>
                <div class="row">{actions.run()}</div>
            </header>
        }
    });
    view! { <section class="card">{head} {children()}</section> }
}

/// Waits for a frame of its own, in a view that has too much to make at once.
#[component]
pub fn Late(children: ChildrenFn) -> impl IntoView {
    thread_local!(static WAITING: Cell<usize> = const { Cell::new(0) });
    let is_due = RwSignal::new(false);
    WAITING.set(WAITING.get() + 1);
    after_frames(WAITING.get(), move || {
        WAITING.set(WAITING.get() - 1);
        is_due.try_set(true);
    });
    move || match is_due.get() {
        true => untrack(|| children()),
        false => view! { <span hidden aria-busy="true" /> }.into_any(),
    }
}

fn after_frames(count: usize, act: impl FnOnce() + 'static) {
    match count {
        0 => set_timeout(act, Duration::ZERO),
        _ => request_animation_frame(move || after_frames(count - 1, act)),
    }
}

/// Stands where results would be, and says what to do next.
#[component]
pub fn Empty(
    #[prop(into)] title: String,
    #[prop(into)] advice: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="empty">
            <h2>{title}</h2>
            <p>{advice}</p>
            {children.map(|children| children())}
        </div>
    }
}
