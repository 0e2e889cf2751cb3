use leptos::prelude::*;

use super::{Glyph, Icon};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Warning,
    Bad,
}

impl Tone {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Good => "good",
            Self::Warning => "warning",
            Self::Bad => "bad",
        }
    }

    /// So that colour is never the only sign.
    fn glyph(self) -> Glyph {
        match self {
            Self::Plain => Glyph::INFO,
            Self::Good => Glyph::CHECK,
            Self::Warning | Self::Bad => Glyph::ALERT,
        }
    }
}

/// A message, with any buttons that answer it as children.
#[component]
pub fn Notice(
    #[prop(optional)] tone: Tone,
    #[prop(into)] text: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let role = if tone == Tone::Bad { "alert" } else { "status" };
    view! {
        <div class="notice" data-tone=tone.name() role=role>
            <Icon glyph=tone.glyph() />
            <p>{text}</p>
            {children.map(|children| children())}
        </div>
    }
}

/// A verdict in a word or two.
#[component]
pub fn Badge(#[prop(optional)] tone: Tone, #[prop(into)] text: String) -> impl IntoView {
    view! {
        <span class="badge" data-tone=tone.name()>
            <Icon glyph=tone.glyph() />
            {text}
        </span>
    }
}
