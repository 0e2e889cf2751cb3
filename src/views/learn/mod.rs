//! The lessons, and the simulator that they run on.

mod contents;
mod controls;
mod lesson;
mod lessons;
mod scene;
mod simulator;

use leptos::prelude::*;

use self::contents::Contents;
use self::lesson::LessonPage;
use self::lessons::LESSONS;
use self::simulator::Simulator;
use crate::state::Location;
pub use simulator::simulator_href;

#[component]
pub fn LearnView() -> impl IntoView {
    let location = Location::get();
    let name = Memo::new(move |_| location.segment(1));
    move || {
        let name = name.get();
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let index = LESSONS.iter().position(|lesson| lesson.name == name);
        untrack(|| match index {
            Some(index) => view! { <LessonPage index /> }.into_any(),
            None if name == simulator::NAME => view! { <Simulator /> }.into_any(),
            None => view! { <Contents is_lost=!name.is_empty() /> }.into_any(),
        })
    }
}
