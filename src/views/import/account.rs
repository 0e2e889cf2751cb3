//! What reading made of each file, and of each table of reference values.

use leptos::prelude::*;
use overtone_formats::{Account, Ids, Join, Reading};

use crate::widgets::{Card, Notice, Sheet, Table, Tone, words};

/// More notices than this would bury the rest.
const MOST_NOTICES: usize = 20;

pub fn account(account: &Account) -> impl IntoView + use<> {
    // With nothing read, the first problem is on top already.
    let is_told = account.files.len() == 1;
    let left_out = account
        .problems()
        .filter(|problem| !is_told && !problem.is_question());
    let left_out = left_out.map(|problem| (Tone::Warning, format!("Left out {problem}")));
    let notes = account.notes.iter().map(|note| (Tone::Plain, note.clone()));
    let mut notices = Vec::from_iter(left_out.chain(notes));
    if notices.len() > MOST_NOTICES {
        let more = notices.drain(MOST_NOTICES..).len();
        notices.push((Tone::Plain, format!("And {more} more.")));
    }
    view! {
        {notices.into_iter().map(|(tone, text)| view! { <Notice tone text /> }).collect_view()}
        {account.joins.iter().map(join).collect::<Vec<_>>()}
        {account.readings().next().map(|_| files(account))}
    }
}

fn files(account: &Account) -> impl IntoView + use<> {
    let column = |cell: &dyn Fn(&Reading) -> String, otherwise: &str| {
        Vec::from_iter(
            account
                .files
                .iter()
                .map(|file| file.outcome.as_ref().map_or(otherwise.into(), cell)),
        )
    };
    let ids = |reading: &Reading| match &reading.ids {
        Ids::Column(name) => name.clone(),
        Ids::FileName => "The file’s name".into(),
    };
    let sheet = Sheet::default()
        .text("File", account.files.iter().map(|file| &file.name))
        .text("Read as", column(&read_as, "Left out"))
        .text("Ids", column(&ids, words::NONE))
        .text(
            "Spectra",
            column(
                &|reading| format!("{} × {}", reading.spectra, reading.channels),
                words::NONE,
            ),
        );
    view! {
        <Card title="Files">
            <Table label="Files" sheet class:short=true />
        </Card>
    }
}

fn read_as(reading: &Reading) -> String {
    let part = reading.part.iter().map(|part| format!(", “{part}”"));
    reading.format.clone() + &String::from_iter(part)
}

fn join(join: &Join) -> impl IntoView + use<> {
    let groups = [
        (&join.without_references, "No reference values"),
        (&join.without_spectra, "No spectrum"),
        (&join.matched, "Matched"),
    ];
    let rows = || {
        groups
            .iter()
            .flat_map(|(ids, outcome)| ids.iter().map(move |id| (id, *outcome)))
    };
    let sheet = Sheet::default()
        .text("Sample", rows().map(|(id, _)| id))
        .text("Outcome", rows().map(|(_, outcome)| outcome));
    let caption = join.to_string();
    view! {
        <Card title="Reference values" caption>
            <Table label="Matches" sheet class:short=true />
        </Card>
    }
}

/// Such as `Text table. Each row is a spectrum.`
pub fn summary(account: &Account) -> Option<String> {
    let first = account.readings().next()?;
    let mut text = match account
        .readings()
        .all(|reading| reading.format == first.format)
    {
        true => read_as(first) + ".",
        false => "Several formats.".into(),
    };
    if let Some(layout) = first.layout.filter(|_| first.spectra > 1) {
        text += &format!(" {}.", layout.describe());
    }
    match account.problems().count() {
        0 => Some(text),
        files => Some(format!("{text} {} left out.", words::count(files, "file"))),
    }
}
