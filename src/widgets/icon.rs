use leptos::prelude::*;

/// The path of a line drawing on a square of 20.
#[derive(Clone, Copy)]
pub struct Glyph(pub &'static str);

impl Glyph {
    pub const ALERT: Self = Self("M10 3 2.5 16.5h15ZM10 8.5v3.5M10 14.3v.1");
    pub const ARROW: Self = Self("M4 10h12M11 5l5 5-5 5");
    pub const CHECK: Self = Self("m4 10.5 4 4 8-9");
    pub const CLOSE: Self = Self("m5.5 5.5 9 9M14.5 5.5l-9 9");
    pub const DOWN: Self = Self("m5.5 8 4.5 4.5L14.5 8");
    pub const DOWNLOAD: Self = Self("M10 3v9.5M6 9l4 4 4-4M3.5 16.5h13");
    pub const FILE: Self = Self("M5 2.5h6.5l4 4v11H5ZM11.5 2.5v4h4");
    pub const HELP: Self = Self(
        "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M8 8a2 2 0 1 1 3 1.7c-.7.4-1 .8-1 1.5M10 13.8v.1",
    );
    pub const INFO: Self = Self("M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 9.5v4M10 6.6v.1");
    pub const LOCK: Self = Self("M4.5 9h11v8h-11ZM7 9V6a3 3 0 0 1 6 0v3");
    pub const PLUS: Self = Self("M10 4.5v11M4.5 10h11");
    pub const SETTINGS: Self = Self("M3 6h8M15 6h2M3 14h2M9 14h8M13 3.5v5M7 11.5v5");
    pub const UP: Self = Self("m5.5 12 4.5-4.5 4.5 4.5");
    pub const UPLOAD: Self = Self("M10 13V3.5M6 7l4-4 4 4M3.5 12.5v4h13v-4");
}

#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
            <path d=glyph.0 />
        </svg>
    }
}

/// Give it `on:click`.
#[component]
pub fn IconButton(glyph: Glyph, #[prop(into)] label: String) -> impl IntoView {
    view! {
        <button class="quiet" aria-label=label.clone() title=label>
            <Icon glyph />
        </button>
    }
}
