use leptos::prelude::*;

use super::{Help, when_some};

/// One number of a row of [`Figures`].
#[derive(Clone, Default, PartialEq)]
pub struct Figure {
    name: Name,
    value: String,
    note: String,
    is_headline: bool,
    is_busy: bool,
}

/// What stays as the value changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Name {
    label: &'static str,
    about: Option<&'static str>,
    formula: Option<&'static str>,
}

impl Figure {
    /// `note` says how it was obtained, such as "Tested on 16 samples".
    pub fn new(label: &'static str, value: String, note: impl Into<String>) -> Self {
        let mut figure = Self::default();
        (figure.name.label, figure.value, figure.note) = (label, value, note.into());
        figure
    }

    /// One plain sentence on what it means.
    pub fn about(mut self, about: &'static str) -> Self {
        self.name.about = Some(about);
        self
    }

    pub fn formula(mut self, formula: Option<&'static str>) -> Self {
        self.name.formula = formula;
        self
    }

    /// Whether it is the one figure to quote.
    pub fn headline(mut self, is_headline: bool) -> Self {
        self.is_headline = is_headline;
        self
    }

    /// Whether a newer value is on its way.
    pub fn busy(mut self, is_busy: bool) -> Self {
        self.is_busy = is_busy;
        self
    }
}

/// A row of figures, whose values change in place.
#[component]
pub fn Figures(of: impl Fn() -> Vec<Figure> + Send + Sync + 'static) -> impl IntoView {
    row(Signal::derive(of))
}

fn row(figures: Signal<Vec<Figure>>) -> impl IntoView {
    let figures = Memo::new(move |_| figures.get());
    let names = move || Vec::from_iter(figures.read().iter().map(|it| it.name).enumerate());
    let tile = move |(place, name): (usize, Name)| {
        when_some(
            move || figures.read().get(place).cloned(),
            move |figure| tile(name, figure),
        )
    };
    view! { <div class="figures"><For each=names key=|key| *key children=tile /></div> }
}

fn tile(name: Name, figure: Signal<Figure>) -> impl IntoView {
    let (label, formula) = (name.label, name.formula);
    view! {
        <div
            class="figure"
            class:headline=move || figure.read().is_headline
            role="group"
            aria-label=label
            aria-busy=move || figure.read().is_busy.then_some("true")
        >
            <p class="figure-label">
                {label} {name.about.map(|about| view! { <Help topic=label about formula /> })}
            </p>
            <p class="figure-value">{move || figure.read().value.clone()}</p>
            <p class="figure-note">{move || figure.read().note.clone()}</p>
        </div>
    }
}
