use leptos::html;
use leptos::prelude::*;

use super::Sheet;
use crate::chart::Highlight;

/// Only this many rows are in the document at once, so a table's length costs nothing.
const WINDOW: usize = 40;
/// The window moves by this many rows at a time.
const STRIDE: usize = 8;
/// The height of a row in pixels, until one has been measured.
const ROW_HEIGHT: f64 = 34.0;

#[derive(Clone, Copy, PartialEq)]
struct Sorting {
    column: usize,
    is_descending: bool,
}

/// A table that sorts by any column, and scrolls through any number of rows.
#[component]
pub fn Table(
    /// Its name for screen readers.
    label: &'static str,
    #[prop(into)] sheet: Signal<Sheet>,
) -> impl IntoView {
    let sheet = Memo::new_with_compare(move |_| sheet.get(), |_, _| true);
    let lit = expect_context::<Highlight>().0;
    let sorting = RwSignal::new(None::<Sorting>);
    let order = Memo::new(move |_| sorted(&sheet.read(), sorting.get()));
    let rows = move || order.read().len();

    let scroller = NodeRef::<html::Div>::new();
    let row_height = RwSignal::new(ROW_HEIGHT);
    let scrolled = RwSignal::new(0.0);
    let window = Memo::new(move |_| {
        let top = (scrolled.get() / row_height.get()) as usize;
        let first = ((top / STRIDE).saturating_sub(1) * STRIDE).min(rows().saturating_sub(WINDOW));
        first..rows().min(first + WINDOW)
    });
    let on_scroll = move |_| {
        let Some(scroller) = scroller.get() else {
            return;
        };
        if let Ok(Some(row)) = scroller.query_selector("tbody tr[aria-rowindex]") {
            row_height.set(row.get_bounding_client_rect().height());
        }
        scrolled.set(scroller.scroll_top().into());
    };

    // Brings a sample that was clicked in a chart into sight.
    Effect::new(move |_| {
        let (id, scroller) = (lit.get()?, scroller.get()?);
        let ids = sheet.read_untracked().ids.clone()?;
        let height = row_height.get_untracked();
        let top = f64::from(scroller.scroll_top());
        let sight = top - height..top + f64::from(scroller.client_height()) - height;
        let order = order.read_untracked();
        let places = (0..order.len()).filter(|&place| ids[order[place]] == id);
        let offsets = Vec::from_iter(places.map(|place| place as f64 * height));
        if !offsets.iter().any(|offset| sight.contains(offset)) {
            scroller.set_scroll_top((offsets.first()? - 3.0 * height) as i32);
        }
        Some(())
    });

    let titles = Memo::new(move |_| {
        let columns = &sheet.read().columns;
        Vec::from_iter(
            columns
                .iter()
                .map(|(title, cells)| (title.clone(), cells.are_numbers())),
        )
    });
    let head = move || {
        let titles = titles.get().into_iter().enumerate();
        titles
            .map(|(column, title)| heading(column, title, sorting))
            .collect_view()
    };
    let spacer = move |count: Signal<usize>| {
        let height = move || format!("{}px", count.get() as f64 * row_height.get());
        view! { <tr aria-hidden="true" style:height=height></tr> }
    };
    view! {
        <div class="table" node_ref=scroller on:scroll=on_scroll tabindex="0" role="region" aria-label=label>
            <table aria-label=label aria-rowcount=move || rows() + 1>
                <thead>
                    <tr aria-rowindex="1">{head}</tr>
                </thead>
                <tbody>
                    {spacer(Signal::derive(move || window.read().start))}
                    <For each=move || window.get() key=|place| *place let:place>
                        <Row sheet order place />
                    </For>
                    {spacer(Signal::derive(move || rows() - window.read().end))}
                </tbody>
            </table>
        </div>
    }
}

fn sorted(sheet: &Sheet, sorting: Option<Sorting>) -> Vec<usize> {
    let mut order = Vec::from_iter(0..sheet.rows());
    if let Some(sorting) = sorting
        && let Some((_, cells)) = sheet.columns.get(sorting.column)
    {
        order.sort_by(|&a, &b| cells.compare(a, b, sorting.is_descending));
    }
    order
}

/// Clicks go round: ascending, descending, as given.
fn heading(
    column: usize,
    (title, is_number): (String, bool),
    sorting: RwSignal<Option<Sorting>>,
) -> impl IntoView {
    let is_descending = move || {
        let own = sorting.get().filter(|sorting| sorting.column == column);
        own.map(|sorting| sorting.is_descending)
    };
    let advance = move |_| {
        let next = is_descending().map_or(Some(false), |was| (!was).then_some(true));
        sorting.set(next.map(|is_descending| Sorting {
            column,
            is_descending,
        }));
    };
    let direction = move || is_descending().map(|is| if is { "descending" } else { "ascending" });
    view! {
        <th scope="col" class:number=is_number aria-sort=direction>
            <button on:click=advance>{title}</button>
        </th>
    }
}

#[component]
fn Row(sheet: Memo<Sheet>, order: Memo<Vec<usize>>, place: usize) -> impl IntoView {
    let lit = expect_context::<Highlight>().0;
    let row = move || order.read().get(place).copied();
    let id = move || Some(sheet.read().ids.as_ref()?[row()?].clone());
    let is_lit = move || id().is_some_and(|id| lit.read().as_ref() == Some(&id));
    let cells = move || {
        let row = row()?;
        let cells = sheet.get().columns.into_iter().map(|(_, cells)| {
            view! { <td class:number=cells.are_numbers()>{cells.view(row)}</td> }
        });
        Some(cells.collect_view())
    };
    view! {
        <tr
            aria-rowindex=place + 2
            class:lit=is_lit
            on:click=move |_| {
                if let Some(id) = id() {
                    lit.set(Some(id));
                }
            }
        >
            {cells}
        </tr>
    }
}
