use leptos::prelude::*;

use super::lessons::{LESSONS, Lesson};
use super::simulator_href;
use crate::widgets::{Notice, Tone};

#[component]
pub fn Contents(
    /// Whether the address names a lesson that doesn't exist.
    is_lost: bool,
) -> impl IntoView {
    let lost = is_lost.then(|| {
        let text = "This link is damaged: there is no such lesson. Choose one below.";
        view! { <Notice tone=Tone::Bad text /> }
    });
    let card = |(index, lesson): (usize, &&Lesson)| {
        let method = lesson.method();
        let [first, second] = lesson.drawing;
        view! {
            <li>
                <a class="card" href=lesson.href()>
                    <svg viewBox="0 0 96 56" aria-hidden="true">
                        <path d=first />
                        <path d=second />
                    </svg>
                    <small>{format!("Lesson {}", index + 1)}</small>
                    <h2>{method.title}</h2>
                    <p>{method.about}</p>
                </a>
            </li>
        }
    };
    view! {
        <div class="contents">
            <header>
                <h1>"Learn chemometrics by moving things"</h1>
                <p>
                    "Nine short lessons. Every chart is computed as you watch, by the same code as \
                     the workbench, from simulated grain whose truth is known. Move the sliders, or click \
                     the blue phrases in the text, which move them for you."
                </p>
            </header>
            {lost}
            <ol>{LESSONS.iter().enumerate().map(card).collect_view()}</ol>
            <section class="card">
                <div>
                    <h2>"Make your own data"</h2>
                    <p class="muted">
                        "Choose the noise, the scatter and the outliers. Then calibrate on them, or \
                         hand them out as homework."
                    </p>
                </div>
                <a class="button" href=simulator_href(None)>"Open the simulator"</a>
            </section>
        </div>
    }
}
