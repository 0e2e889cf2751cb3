//! Each lesson's words, and its charts. Its controls and its experiment are in the core's `lessons`.
//!
//! Every claim in these texts is asserted in `tests/lessons.test.js`.

mod beer;
mod collinearity;
mod components;
mod fooling;
mod instruments;
mod outliers;
mod overfitting;
mod scatter;
mod splines;

use overtone_core::lessons::{FAMILY, Findings};
use overtone_core::method::Method;

use super::scene::Scene;
use crate::state::Location;

pub static LESSONS: &[&Lesson] = &[
    &beer::LESSON,
    &scatter::LESSON,
    &components::LESSON,
    &overfitting::LESSON,
    &fooling::LESSON,
    &outliers::LESSON,
    &collinearity::LESSON,
    &splines::LESSON,
    &instruments::LESSON,
];

pub fn scene(findings: &Findings) -> Scene {
    match findings {
        Findings::Beer(found) => beer::scene(found),
        Findings::Scatter(found) => scatter::scene(found),
        Findings::Components(found) => components::scene(found),
        Findings::Overfitting(found) => overfitting::scene(found),
        Findings::Fooling(found) => fooling::scene(found),
        Findings::Outliers(found) => outliers::scene(found),
        Findings::Collinearity(found) => collinearity::scene(found),
        Findings::Splines(found) => splines::scene(found),
        Findings::Instruments(found) => instruments::scene(found),
    }
}

/// All the texts but the headings are HTML.
pub struct Lesson {
    /// That of its experiment, which is also its place in the address.
    pub name: &'static str,
    /// Two paths in a box of 96 by 56, for the table of contents.
    pub drawing: [&'static str; 2],
    /// Each with its heading.
    pub passages: &'static [(&'static str, &'static str)],
    pub question: &'static str,
    pub answer: &'static str,
    /// The view of the workbench that takes it further.
    pub view: &'static str,
    /// The text of the link to that view.
    pub invitation: &'static str,
}

/// The invitation of a lesson whose very experiment the workbench can show.
const THE_SAME: &str = "Open in the workbench";

impl Lesson {
    pub fn method(&self) -> &'static Method {
        FAMILY
            .find(self.name)
            .expect("every lesson has an experiment")
    }

    pub fn href(&self) -> String {
        Location::href(&format!("learn/{}", self.name))
    }
}
