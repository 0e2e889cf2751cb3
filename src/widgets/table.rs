use std::mem::discriminant;

use leptos::html;
use leptos::prelude::*;

use super::Sheet;
use super::cells::Cells;
use crate::chart::Highlight;
use crate::turns;

/// Only this many rows are in the document at once, so a table's length costs nothing.
const WINDOW: usize = 32;
/// The first window is made this many rows at a time.
const ROWS_IN_A_TURN: usize = 8;
/// The window moves by this many rows at a time.
const STRIDE: usize = 4;
/// The height of a row in pixels, until one has been measured.
const ROW_HEIGHT: f64 = 34.0;

type Column = (String, Cells);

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
    let (sheet, due) = in_turn(sheet);
    let lit = expect_context::<Highlight>().0;
    let sorting = RwSignal::new(None::<Sorting>);
    let order = Memo::new(move |_| sorted(&sheet.read(), sorting.get()));
    let rows = move || order.read().len();

    let scroller = NodeRef::<html::Div>::new();
    let row_height = RwSignal::new(ROW_HEIGHT);
    let scrolled = RwSignal::new(0.0);
    let most = RwSignal::new(0);
    let lacks_rows = move || most.get() < rows().min(WINDOW);
    StoredValue::new_local(RenderEffect::new(move |_| {
        let more = most.get() + ROWS_IN_A_TURN;
        if lacks_rows() {
            turns::later(move || _ = most.try_update(|most| *most = more.max(*most)));
        }
    }));
    let window = Memo::new(move |_| {
        let top = (scrolled.get() / row_height.get()) as usize;
        let first = ((top / STRIDE).saturating_sub(1) * STRIDE).min(rows().saturating_sub(WINDOW));
        first..rows().min(first + most.get())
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

    // Cells follow the sheet by themselves, so only other headings or kinds count as a change.
    let columns = Memo::new_with_compare(
        move |_| sheet.read().columns.clone(),
        |old, new| {
            let kind = |(title, cells): &Column| (title.clone(), discriminant(cells));
            let kinds = |columns: &Vec<Column>| Vec::from_iter(columns.iter().map(kind));
            old.map(kinds) != new.map(kinds)
        },
    );
    let head = move || {
        let columns = columns.read();
        let heading = |(column, named)| heading(column, named, sorting);
        columns.iter().enumerate().map(heading).collect_view()
    };
    let spacer = move |count: Signal<usize>| {
        let height = move || format!("{}px", count.get() as f64 * row_height.get());
        view! { <tr aria-hidden="true" style:height=height></tr> }
    };
    let is_busy = move || (due.read().is_some() || lacks_rows()).to_string();
    view! {
        <div class="table" node_ref=scroller on:scroll=on_scroll tabindex="0" role="region" aria-label=label>
            <table aria-label=label aria-rowcount=move || rows() + 1 aria-busy=is_busy>
                <thead>
                    <tr aria-rowindex="1">{head}</tr>
                </thead>
                <tbody>
                    {spacer(Signal::derive(move || window.read().start))}
                    <For each=move || window.get() key=|place| *place let:place>
                        <Row sheet columns order place />
                    </For>
                    {spacer(Signal::derive(move || rows() - window.read().end))}
                </tbody>
            </table>
        </div>
    }
}

/// The sheet to show, and a newer one that waits for its turn while the charts are painted.
fn in_turn(sheet: Signal<Sheet>) -> (ReadSignal<Sheet>, ReadSignal<Option<Sheet>>) {
    let (shown, due) = (RwSignal::new(Sheet::default()), RwSignal::new(None));
    let show = move || {
        if let Some(sheet) = due.try_update(Option::take).flatten() {
            shown.set(sheet);
        }
    };
    // The first sheet is shown at once, so that what lies below doesn't jump.
    StoredValue::new_local(RenderEffect::new(move |before: Option<()>| {
        let sheet = sheet.get();
        if before.is_none() {
            shown.set(sheet);
        } else if due.write().replace(sheet).is_none() {
            turns::later(show);
        }
    }));
    (shown.read_only(), due.read_only())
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
    (title, cells): &Column,
    sorting: RwSignal<Option<Sorting>>,
) -> impl IntoView + use<> {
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
        <th scope="col" class:number=cells.are_numbers() aria-sort=direction>
            <button on:click=advance>{title.clone()}</button>
        </th>
    }
}

#[component]
fn Row(
    sheet: ReadSignal<Sheet>,
    columns: Memo<Vec<Column>>,
    order: Memo<Vec<usize>>,
    place: usize,
) -> impl IntoView {
    let lit = expect_context::<Highlight>().0;
    let row = move || order.read().get(place).copied();
    let id = move || Some(sheet.read().ids.as_ref()?[row()?].clone());
    let is_lit = move || id().is_some_and(|id| lit.read().as_ref() == Some(&id));
    // Only the contents follow the sheet: to write a cell's class again would restyle it.
    let cell = move |(column, (title, cells)): (usize, &Column)| {
        let place = move || Some((sheet.read().columns.get(column)?.1.clone(), row()?));
        view! { <td class:number=cells.are_numbers()>{cells.live(title, place)}</td> }
    };
    let cells = move || columns.read().iter().enumerate().map(cell).collect_view();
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
