//! Saves a chart as PNG, SVG or CSV.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use overtone_formats::export::Csv;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use super::controls::Zooming;
use super::picture;
use crate::chart::export::Print;
use crate::chart::scene::Scene;
use crate::chart::theme::Theme;
use crate::chart::words::or;
use crate::pool::sleep;
use crate::widgets::{download, download_blob};

/// Pictures have one size, whatever the screen. As PNG that is 300 dots an inch at 18 cm wide.
const SIZE: (u32, u32) = (720, 460);

#[component]
pub fn ExportMenu(scene: Memo<Arc<Scene>>, zoom: Zooming) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let (menu, opener) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    let close = move || {
        opener.get().map(|opener| opener.focus());
        is_open.set(false);
    };
    let choice = move |label: &'static str, note: &'static str, save: fn(&str, Print)| {
        let choose = move |_| {
            let scene = scene.get();
            let name = file_stem(&scene.plot.title);
            save(&name, Print::new(scene, zoom.get(), SIZE, Theme::paper()));
            close();
        };
        view! { <button class="quiet" on:click=choose>{label} <small>{note}</small></button> }
    };
    let close_on_leaving = move |event: leptos::ev::FocusEvent| {
        let next = event.related_target();
        let stays =
            |menu: web_sys::HtmlDivElement| menu.contains(next.as_ref().and_then(JsCast::dyn_ref));
        if !menu.try_get().flatten().is_some_and(stays) {
            is_open.try_set(false);
        }
    };
    view! {
        // Safari gives a clicked button no focus, so the menu takes it instead.
        <div
            class="chart-export"
            node_ref=menu
            tabindex="-1"
            on:focusout=close_on_leaving
            on:keydown=move |event| if event.key() == "Escape" { close() }
        >
            <button
                class="quiet"
                node_ref=opener
                title="Export"
                aria-label="Export chart"
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
            >
                <svg viewBox="0 0 16 16" aria-hidden="true">
                    <path d="M8 2.5v8M4.75 7.5 8 10.75l3.25-3.25M3 13.5h10" />
                </svg>
            </button>
            <Show when=move || is_open.get()>
                <div class="chart-choices">
                    {choice("PNG", "picture", save_png)}
                    {choice("SVG", "drawing", save_svg)}
                    {choice("CSV", "data", save_csv)}
                </div>
            </Show>
        </div>
    }
}

/// The title's words, in lower case and joined by hyphens.
fn file_stem(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(10).collect();
    or(&words.join("-"), "chart").into()
}

fn save_svg(stem: &str, print: Print) {
    download(
        &format!("{stem}.svg"),
        "image/svg+xml",
        print.svg().as_bytes(),
    );
}

/// Writes a part at a time, since thousands of spectra take seconds.
fn save_csv(stem: &str, print: Print) {
    const CELLS_IN_A_PART: usize = 40_000;
    let (name, scene) = (format!("{stem}.csv"), print.figure.scene);
    leptos::task::spawn_local(async move {
        let parts = js_sys::Array::new();
        let mut rows = scene.plot.table().peekable();
        while rows.peek().is_some() {
            let (mut csv, mut cells) = (Csv::for_spreadsheets(), 0);
            while let Some(row) = rows.next_if(|_| cells < CELLS_IN_A_PART) {
                cells += row.len();
                csv.row(row);
            }
            // Only the first part keeps its byte-order mark.
            let text = csv.finish();
            let start = if parts.length() == 0 {
                0
            } else {
                '\u{feff}'.len_utf8()
            };
            let bytes = js_sys::Uint8Array::from(&text.as_bytes()[start..]);
            let part = Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&bytes));
            parts.push(&part.expect("bytes make a blob"));
            sleep(0).await;
        }
        let options = BlobPropertyBag::new();
        options.set_type("text/csv");
        let file = Blob::new_with_blob_sequence_and_options(&parts, &options);
        download_blob(&name, &file.expect("blobs make a blob"));
    });
}

fn save_png(stem: &str, print: Print) {
    let name = format!("{stem}.png");
    leptos::task::spawn_local(async move {
        if let Some(file) = picture::png(&print).await {
            download_blob(&name, &file);
        }
    });
}
