//! One lesson: its text, beside its controls, figures and charts. Its settings live in the address,
//! so a link in the text sets them, and a lecturer's link shows what the lecturer saw.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::Spec;
use overtone_core::lessons::FAMILY;
use overtone_core::method::Param;
use overtone_worker::jobs;

use super::controls::control;
use super::lessons::{self, LESSONS, Lesson};
use super::scene::Scene;
use crate::chart::Chart;
use crate::pool::Computed;
use crate::state::{Link, Location, Query};
use crate::widgets::{Answered, Binding, Card, Figures, Glyph, Icon, Notice, Shown, Tone};

#[component]
pub fn LessonPage(index: usize) -> impl IntoView {
    let (lesson, location) = (LESSONS[index], Location::get());
    let asked = Memo::new(move |_| {
        let query = location.query();
        let spec = Spec::named(lesson.name);
        let spec = query
            .iter()
            .fold(spec, |spec, (key, value)| spec.with(key, value));
        FAMILY.check(&spec).map(|_| spec)
    });
    let spec = Binding::new(
        move || asked.get().unwrap_or_else(|_| Spec::named(lesson.name)),
        move |spec: Spec| {
            let query: Query = spec
                .settings()
                .map(|(key, value)| (key.into(), value.into()))
                .collect();
            location.set_query(&query);
        },
    );
    let damage = move || {
        let error = asked.get().err()?;
        let text =
            format!("This link is damaged, so the lesson starts from the beginning. {error}");
        Some(view! { <Notice tone=Tone::Bad text /> })
    };
    let control = move |param: &'static Param| {
        let value = spec.part(
            |spec| spec.get(param.name).or(param.default).unwrap_or("").into(),
            |spec, text: String| *spec = spec.clone().with(param.name, text),
        );
        control(param, value)
    };

    let outcome = Computed::new(move || Some(jobs::Lesson { spec: spec.get() }));
    let workbench = move || {
        let link = Link::of_lesson(&outcome.latest()?.setup, lesson.view);
        Some(Location::href_with(lesson.view, &link.query()))
    };
    let passage = |&(heading, html): &(&'static str, &'static str)| {
        view! {
            <section>
                <h2>{heading}</h2>
                <p inner_html=unbroken(html) />
            </section>
        }
    };
    let method = lesson.method();
    view! {
        <article class=format!("lesson {}", lesson.name)>
            <header>
                <p class="muted">
                    <a href=Location::href("learn")>"Learn"</a>
                    {format!(" · Lesson {} of {}", index + 1, LESSONS.len())}
                </p>
                <h1>{method.title}</h1>
                {damage}
            </header>
            <div class="lesson-text" role="region" aria-label="Text" tabindex="0">
                {lesson.passages.iter().map(passage).collect_view()}
                <section class="exercise">
                    <h2>"Your turn"</h2>
                    <p inner_html=unbroken(lesson.question) />
                    <details>
                        <summary>"Show the answer"</summary>
                        <p inner_html=unbroken(lesson.answer) />
                    </details>
                </section>
            </div>
            <div class="lesson-stage">
                <section class="card lesson-controls" aria-label="Controls">
                    {method.params.iter().map(control).collect_view()}
                </section>
                <Answered of=outcome children=stage />
            </div>
            <footer class="row">
                <a class="button" href=workbench>{lesson.invitation}</a>
                {LESSONS.get(index + 1).map(|next| onward(next))}
            </footer>
        </article>
    }
}

/// Keeps each number on one line with its unit.
fn unbroken(html: &str) -> String {
    html.replace(" %", "&nbsp;%").replace("0 nm", "0&nbsp;nm")
}

fn onward(next: &Lesson) -> impl IntoView + use<> {
    view! {
        <a class="button primary" href=next.href()>
            "Next: " {next.method().title} <Icon glyph=Glyph::ARROW />
        </a>
    }
}

fn stage(outcome: Shown<jobs::Lesson>) -> impl IntoView {
    let scene: Memo<Arc<Scene>> =
        Memo::new_owning(move |_| (Arc::new(lessons::scene(&outcome.read().findings)), true));
    let readings = move || {
        let scene = scene.get();
        let readings = scene.readings.iter().enumerate();
        readings
            .map(|(place, reading)| reading.clone().headline(place == 0))
            .collect()
    };
    let chart = move |place: usize| {
        view! { <Card><Chart plot=move || scene.read().plots[place].clone() /></Card> }
    };
    view! {
        <Figures of=readings />
        <div class="lesson-charts">
            {(0..scene.read_untracked().plots.len()).map(chart).collect_view()}
        </div>
    }
}
