//! The read-out of what the user points at in a chart.

use leptos::prelude::*;

use super::canvas::Laid;
use super::controls::Controls;
use crate::chart::words::Readout;

#[component]
pub fn Pointed(
    figure: Laid,
    controls: Controls,
    describe_x: Option<Callback<f64, Option<String>>>,
) -> impl IntoView {
    let readout = Memo::new(move |_| {
        let (figure, spot) = (
            figure.get()?,
            controls.spot().filter(|_| !controls.is_framing())?,
        );
        let note = describe_x.and_then(|describe| describe.run(figure.values(spot).0));
        Some((figure.readout(spot), note))
    });
    // As shares of the stage, so that the style sheet can keep the read-out inside it.
    let anchor = Memo::new(move |_| {
        let (figure, spot) = (figure.get()?, controls.spot()?);
        let (x, y) = figure.area.clamp(figure.place(spot));
        Some((x / figure.bounds.width(), y / figure.bounds.height()))
    });
    let anchor = move || anchor.get().unwrap_or_default();
    let is_narrow = move || {
        (figure.get()).is_some_and(|figure| figure.bounds.width() < 34.0 * figure.theme.em())
    };
    view! {
        <div
            class="chart-readout"
            class:narrow=is_narrow
            class:leftward=move || { anchor().0 > 0.5 }
            class:upward=move || { anchor().1 > 0.4 }
            style=("--x", move || anchor().0.to_string())
            style=("--y", move || anchor().1.to_string())
            aria-live="polite"
            aria-atomic="true"
        >
            {move || readout.get().map(|(readout, note)| readout_view(readout, note))}
        </div>
    }
}

fn readout_view(Readout { heading, rows }: Readout, note: Option<String>) -> impl IntoView {
    let rows = rows.into_iter().map(|row| {
        let swatch = row.colour.map(|colour| {
            let colour = format!("rgb({} {} {})", colour.0, colour.1, colour.2);
            view! { <i style:background=colour /> }
        });
        view! {
            <dt>{swatch} {row.name}</dt>
            <dd>{row.value}</dd>
        }
    });
    view! {
        <strong>{heading.join(" · ")}</strong>
        <dl>{rows.collect_view()}</dl>
        {note.map(|note| view! { <p>{note}</p> })}
    }
}
