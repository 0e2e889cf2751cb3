//! Keeps the address bar and the project in step: a link that is followed opens, and from then on
//! the address is a link to whatever the workbench shows.

use leptos::prelude::*;
use overtone_core::Result;

use super::{Errands, Keeper, Link, Location, Query, Workbench};
use crate::routes::{Place, ROUTES, Route};

pub(super) fn follow() {
    let (location, errands) = (Location::get(), Errands::get());
    let (project, keeper) = (Workbench::get().project, Keeper::get());
    let is_workbench = Memo::new(move |_| {
        let path = location.segment(0);
        let is_step = |route: &Route| route.path == path && matches!(route.place, Place::Step(_));
        path == "export" || ROUTES.iter().any(is_step)
    });
    let shown = Memo::new(move |_| {
        Link::of(&project.read())
            .map(|link| link.query())
            .unwrap_or_default()
    });

    let open = move |arrival: Arrival| async move {
        let opened = Link::read(&arrival.query)?.load().await?;
        if arrival.is_latest() && untrack(|| may_replace(keeper)) {
            let earlier = project.read_untracked().data.clone();
            if let Some(earlier) = earlier.filter(|_| project.read_untracked().is_own()) {
                errands.tell(format!(
                    "Opened the link. Undo goes back to your work on {}.",
                    earlier.name
                ));
            }
            project.set(opened);
        }
        Result::Ok(())
    };
    Effect::new(move || {
        let Some(query) = location.arrival.get().filter(|_| keeper.is_restored.get()) else {
            return;
        };
        let arrival = Arrival { location, query };
        // After a reload, the work that has been restored is the link's.
        if is_workbench.get_untracked() && arrival.query != shown.get_untracked() {
            untrack(|| errands.load("Opening the link…", open(arrival)));
        }
    });
    Effect::new(move || {
        location.segment(0);
        if is_workbench.get() && location.arrival.read().is_none() {
            location.set_query(&shown.get());
        }
    });
}

/// Other work stays on the device. Where the device has failed to keep it, the user decides.
fn may_replace(keeper: Keeper) -> bool {
    let question = "Your open work is not saved, and would be lost when this page closes. Open the link anyway?";
    !keeper.is_at_risk() || window().confirm_with_message(question) == Ok(true)
}

/// A link that is being opened. However that ends, the address then follows the project again.
struct Arrival {
    location: Location,
    query: Query,
}

impl Arrival {
    fn is_latest(&self) -> bool {
        self.location.arrival.read_untracked().as_ref() == Some(&self.query)
    }
}

impl Drop for Arrival {
    fn drop(&mut self) {
        if self.is_latest() {
            self.location.arrival.set(None);
        }
    }
}
