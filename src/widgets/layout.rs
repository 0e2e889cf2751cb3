use leptos::prelude::*;

use super::{Glyph, Icon};
use crate::turns;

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
                <div class="row"><Late>{actions.run()}</Late></div>
            </header>
            {side}
            <div class="view-body stack"><Late children /></div>
        </div>
    }
}

/// A titled group of controls.
#[component]
pub fn Section(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <Late>
            <section class="section" aria-label=title>
                <h2>{title}</h2>
                {children()}
            </section>
        </Late>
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

/// Waits for a turn of its own, so that a view is made a piece at a time.
#[component]
pub fn Late(children: Children) -> impl IntoView {
    let turn = ArcTrigger::new();
    let mut children = Some(children);
    let mut has_asked = false;
    move || {
        if !std::mem::replace(&mut has_asked, true) {
            turn.track();
            let turn = turn.clone();
            turns::later(move || turn.notify());
            return view! { <span hidden aria-busy="true" /> }.into_any();
        }
        children.take().map(untrack).into_any()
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
