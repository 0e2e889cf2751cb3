//! Lays a report out. The browser builds and writes the markup, so a user's text stays text.

use base64::prelude::{BASE64_STANDARD, Engine};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlTemplateElement;

use crate::chart::{self, Plot};
use crate::pool;
use crate::widgets::{Sheet, words};

const STYLE: &str = include_str!("../../../../style/report.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const CHART: (u32, u32) = (480, 330);
/// A longer table is cut here: nobody reads it on paper.
const MOST_ROWS: usize = 500;

pub struct Report {
    pub title: String,
    pub lead: String,
    pub chapters: Vec<Chapter>,
}

/// Its parts appear in this order.
#[derive(Default)]
pub struct Chapter {
    pub title: &'static str,
    pub facts: Vec<(&'static str, String)>,
    pub notes: Vec<String>,
    pub tables: Vec<(&'static str, Sheet)>,
    pub plots: Vec<Plot>,
    pub commands: Vec<String>,
}

pub async fn write(
    Report {
        title,
        lead,
        chapters,
    }: Report,
) -> String {
    let mut sections = Vec::new();
    for chapter in chapters {
        let mut pictures = Vec::new();
        for plot in &chapter.plots {
            pictures.push(picture(plot));
            // Between charts the page gets its turn.
            pool::sleep(0).await;
        }
        sections.push((chapter, pictures));
    }
    let name = document()
        .create_element("title")
        .expect("“title” is an element");
    name.set_text_content(Some(&title));
    let body = document()
        .create_element("body")
        .expect("“body” is an element");
    let _mounted = leptos::mount::mount_to(body.clone().unchecked_into(), move || {
        view! {
            <header><h1>{title}</h1> <p>{lead}</p></header>
            <main>{sections.into_iter().map(section).collect_view()}</main>
        }
    });
    // Left in this document, each picture would be loaded for nothing.
    let shelf = document().create_element("template");
    let shelf: HtmlTemplateElement = shelf.expect("“template” is an element").unchecked_into();
    _ = shelf.content().append_child(&body);
    format!(
        "<!doctype html>\n<html lang=\"en-GB\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {}\n<style>\n{STYLE}</style>\n</head>\n{}\n</html>\n",
        name.outer_html(),
        body.outer_html(),
    )
}

fn picture(plot: &Plot) -> AnyView {
    let svg = BASE64_STANDARD.encode(chart::svg(plot, CHART.0, CHART.1));
    view! { <img src=format!("data:image/svg+xml;base64,{svg}") alt=chart::summary(plot) /> }
        .into_any()
}

fn section((chapter, pictures): (Chapter, Vec<AnyView>)) -> impl IntoView {
    let fact = |(name, value)| view! { <dt>{name}</dt> <dd>{value}</dd> };
    view! {
        <section aria-label=chapter.title>
            <h2>{chapter.title}</h2>
            <dl>{chapter.facts.into_iter().map(fact).collect_view()}</dl>
            {chapter.notes.into_iter().map(|note| view! { <p>{note}</p> }).collect_view()}
            {chapter.tables.into_iter().map(table).collect_view()}
            <div class="charts">{pictures}</div>
            {chapter.commands.into_iter().map(|line| view! { <pre>{command(&line)}</pre> }).collect_view()}
        </section>
    }
}

/// A command that wraps between its flags, and not inside one.
pub fn command(line: &str) -> impl IntoView + use<> {
    let mut parts = line.split(" --");
    let first = parts.next().map(String::from);
    let flags = parts.map(|flag| view! { " " <span>{format!("--{flag}")}</span> });
    (first, flags.collect_view())
}

fn table((title, sheet): (&'static str, Sheet)) -> impl IntoView {
    let caption = match sheet.rows() {
        ..=MOST_ROWS => title.into(),
        rows => format!(
            "{title}: the first {MOST_ROWS} of {}",
            words::count(rows, "row")
        ),
    };
    view! { <div class="table" tabindex="0">{sheet.in_print(caption, MOST_ROWS)}</div> }
}
