//! The preview's controls. Each shows what was detected, until the user says otherwise.

use leptos::prelude::*;
use overtone_core::{Column, Unit, Values};
use overtone_formats::flags::{self, Names};
use overtone_formats::{Account, Decimal, Ids, Layout, Missing, Options, Reading, SharedIds};

use crate::state::Data;
use crate::widgets::{Binding, Checkbox, Field, Section, Select, TextInput, bind};

pub fn corrections(
    options: Binding<Options>,
    account: Memo<Account>,
    data: Memo<Option<Data>>,
) -> impl IntoView {
    let first = Memo::new(move |_| account.read().readings().next().cloned());
    let found = move |is: fn(&Reading) -> bool| first.read().as_ref().is_some_and(is);
    let is_table = move || first.read().is_none() || found(|reading| reading.layout.is_some());
    let has_parts = move || found(|reading| reading.parts.len() > 1);
    let is_numbered =
        move || options.get().span.is_some() || found(|reading| reading.unit == Unit::Other);
    let layout = move || first.get()?.layout;
    let unit = move || Some(first.get()?.unit);
    let describe_unit = |unit: Unit| {
        if unit == Unit::Other {
            "None"
        } else {
            unit.symbol()
        }
        .into()
    };
    let describe_decimal = |decimal| {
        if decimal == Decimal::Point {
            "Point: 0.25"
        } else {
            "Comma: 0,25"
        }
        .into()
    };
    view! {
        <Section title="Spectra">
            <Show when=has_parts>{parts(options, first)}</Show>
            <Show when=is_table>
                {choice("Layout", flags::LAYOUTS, bind!(options, layout), layout, describe_layout)}
                {choice("Decimal mark", flags::DECIMALS, bind!(options, decimal), || None, describe_decimal)}
            </Show>
            {choice("Unit", flags::UNITS, bind!(options, unit), unit, describe_unit)}
            <Show when=is_numbered>{span(bind!(options, span))}</Show>
            <Show when=move || options.get().missing.is_some()>
                {choice("Missing values", flags::MISSING, bind!(options, missing), || None, describe_missing)}
            </Show>
        </Section>
        <Section title="Samples">
            {ids(bind!(options, ids), first, data)}
            <Show when=move || { account.read().files.len() > 1 }>
                {choice("Ids in several files", flags::SHARED_IDS, bind!(options, shared_ids), || None, describe_shared)}
            </Show>
            <Checkbox label="Average replicates" value=bind!(options, average) />
            <Show when=move || options.get().match_by_order || !account.read().joins.is_empty()>
                <Checkbox label="Match reference values by order" value=bind!(options, match_by_order) />
            </Show>
        </Section>
        <Section title="Properties">{properties(options, data)}</Section>
    }
}

fn describe_layout(layout: Layout) -> String {
    match layout {
        Layout::Rows => "In rows",
        Layout::Columns => "In columns",
        Layout::Long => "Long form",
    }
    .into()
}

fn describe_missing(missing: Missing) -> String {
    match missing {
        Missing::DropWavelengths => "Drop wavelengths",
        Missing::DropSpectra => "Drop spectra",
        _ => "Fill in",
    }
    .into()
}

fn describe_shared(shared: SharedIds) -> String {
    match shared {
        SharedIds::Same => "One sample",
        SharedIds::Different => "Different samples",
    }
    .into()
}

/// A setting that is detected unless it is set.
fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    names: Names<T>,
    setting: Binding<Option<T>>,
    detected: impl Fn() -> Option<T> + Send + Sync + 'static,
    describe: fn(T) -> String,
) -> impl IntoView {
    let value = setting.part(
        move |setting| {
            flags::name_of(names, *setting)
                .unwrap_or_default()
                .to_owned()
        },
        move |setting, name| *setting = flags::value_of(names, &name),
    );
    let options = Signal::derive(move || {
        let automatic = match detected().filter(|_| setting.get().is_none()) {
            Some(value) => format!("{} (detected)", describe(value)),
            None => "Automatic".into(),
        };
        let named = names
            .iter()
            .map(|&(name, value)| (name.into(), describe(value)));
        Vec::from_iter([(String::new(), automatic)].into_iter().chain(named))
    });
    view! { <Select label options value /> }
}

fn parts(options: Binding<Options>, first: Memo<Option<Reading>>) -> impl IntoView {
    let value = Binding::new(
        move || {
            first
                .get()
                .and_then(|reading| reading.part)
                .unwrap_or_default()
        },
        move |part| options.update(|options| options.part = Some(part)),
    );
    let names = move || first.get().into_iter().flat_map(|reading| reading.parts);
    let options = Signal::derive(move || Vec::from_iter(names().map(|name| (name.clone(), name))));
    view! { <Select label="Taken from" options value /> }
}

fn span(span: Binding<Option<(f64, f64)>>) -> impl IntoView {
    let parse = |text: &str| {
        let (first, last) = text.split_once(['-', '–'])?;
        let number = |text: &str| text.trim().parse().ok().filter(|at: &f64| at.is_finite());
        number(first).zip(number(last))
    };
    let value = span.part(
        |span| span.map_or_else(String::new, |(first, last)| format!("{first}–{last}")),
        move |span, text| *span = parse(&text),
    );
    let input = move |id: String| {
        view! { <TextInput value accepts=|_| false attr:id=id attr:r#type="text" attr:placeholder="1100–2498" /> }
            .into_any()
    };
    let about = "If the channels are evenly spaced, their first and last wavelength.";
    view! { <Field label="Wavelengths" about children=input /> }
}

fn ids(
    setting: Binding<Option<Ids>>,
    first: Memo<Option<Reading>>,
    data: Memo<Option<Data>>,
) -> impl IntoView {
    let current = move || match setting.get().or_else(|| Some(first.get()?.ids)) {
        Some(Ids::Column(name)) => name,
        _ => String::new(),
    };
    let choose = move |name: String| {
        setting.set(Some(if name.is_empty() {
            Ids::FileName
        } else {
            Ids::Column(name)
        }))
    };
    let options = Signal::derive(move || {
        let mut options = vec![(String::new(), "The file’s name".to_owned())];
        options.extend(
            Some(current())
                .filter(|name| !name.is_empty())
                .map(|name| (name.clone(), name)),
        );
        options.extend(data.get().iter().flat_map(Data::column_options));
        options
    });
    let about =
        "Spectra that share an id are replicates, and stay together in every split and fold.";
    view! { <Select label="Ids" about options value=Binding::new(current, choose) /> }
}

/// A tick for each column that holds reference values, and a way to claim one from the spectra.
fn properties(options: Binding<Options>, data: Memo<Option<Data>>) -> impl IntoView {
    let mark = move |name: String, is_property: bool| {
        options.update(
            |Options {
                 properties, labels, ..
             }| {
                let (from, to) = if is_property {
                    (labels, properties)
                } else {
                    (properties, labels)
                };
                from.remove(&name);
                to.insert(name);
            },
        );
    };
    let tick = move |column: &Column| {
        let (name, is_property) = (
            column.name.clone(),
            matches!(column.values, Values::Numbers(_)),
        );
        view! {
            <label class="checkbox">
                <input type="checkbox" checked=is_property on:change:target=move |event| mark(name.clone(), event.target().checked()) />
                {column.name.clone()}
            </label>
        }
    };
    let claimed = Binding::new(String::new, move |name: String| {
        mark(name.trim().into(), true)
    });
    let input = move |id: String| {
        view! { <TextInput value=claimed accepts=|_| false attr:id=id attr:r#type="text" attr:placeholder="Its heading" /> }.into_any()
    };
    let about = "A property whose heading is a number is taken for a wavelength. Without headings, type “column 1”.";
    view! {
        {move || data.get().map(|data| data.samples.columns.iter().map(tick).collect::<Vec<_>>())}
        <Field label="Another column" about children=input />
    }
}
