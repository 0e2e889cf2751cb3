//! Watches the project, so that no work is lost: every change can be undone, and is saved at once.
//!
//! Each piece of work has its own key on the device, and only the tab that has claimed a key writes
//! to it. Other data, or a second tab, get a new key. So nothing is ever saved over other work.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use overtone_core::{Error, Result};
use web_sys::{Element, Storage};

use super::history::{History, Step};
use super::{Errands, Project, Workbench, saved};
use crate::device::News;
use crate::pool;

/// In the tab's session storage: the key of the work that a reload brings back.
const OPEN_WORK: &str = "overtone-work";
/// Changes from one slider or box that come closer than this, in milliseconds, are one step.
const GESTURE: f64 = 1000.0;
/// The milliseconds between two saves, so that a dragged slider doesn't keep the disk busy.
const REST: u64 = 100;

#[derive(Clone, PartialEq)]
pub enum Safety {
    Saved,
    Saving,
    /// With the cause.
    Unsaved(String),
    /// The device has failed, but the user has saved this very state to a file.
    InFile,
}

enum Chore {
    Keep(Box<Step>),
    Delete(String),
}

#[derive(Clone, Copy)]
pub struct Keeper {
    pub is_restored: RwSignal<bool>,
    pub safety: RwSignal<Safety>,
    /// Notified whenever the list of saved work may have changed.
    pub shelf: Trigger,
    project: RwSignal<Project>,
    history: RwSignal<History>,
    /// The key of an example that has only been looked at. It isn't kept once it is left.
    browsing: StoredValue<Option<String>>,
    claimed: StoredValue<Vec<String>>,
    /// The keys of work on the user's own data whose latest save failed, open or not.
    unsaved: StoredValue<Vec<String>>,
    gesture: StoredValue<Option<(Element, f64)>, LocalStorage>,
    chores: StoredValue<UnboundedSender<Chore>>,
}

impl Keeper {
    pub(super) fn provide() {
        let (sender, chores) = unbounded();
        let keeper = Self {
            is_restored: RwSignal::new(false),
            safety: RwSignal::new(Safety::Saved),
            shelf: Trigger::new(),
            project: Workbench::get().project,
            history: RwSignal::new(History::new(Step::first(Project::default()))),
            browsing: StoredValue::new(None),
            claimed: StoredValue::default(),
            unsaved: StoredValue::default(),
            gesture: StoredValue::new_local(None),
            chores: StoredValue::new(sender),
        };
        provide_context(keeper);
        Effect::watch(
            move || keeper.project.get(),
            move |project, _, _| keeper.note(project),
            true,
        );
        spawn_local(keeper.serve(chores));
        let errands = Errands::get();
        spawn_local(async move {
            if let Err(error) = keeper.restore().await {
                errands.tell(format!(
                    "Your saved work was not restored, and is left as it is. {error}"
                ));
            }
            keeper.is_restored.set(true);
        });
        let warn_of_left_work = move |_: &_, left: Option<&String>, _| {
            if left.is_some_and(|left| keeper.unsaved.read_value().contains(left)) {
                errands.tell("The work that you have left is not saved. Undo goes back to it.");
            }
        };
        let open = Memo::new(move |_| keeper.key());
        Effect::watch(move || open.get(), warn_of_left_work, false);
        News::Erased.listen(move || spawn_local(keeper.recheck()));
        window_event_listener(ev::beforeunload, move |event| {
            if untrack(|| keeper.is_at_risk()) || !keeper.unsaved.read_value().is_empty() {
                event.prevent_default();
            }
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Whether closing the page would lose work on the user's own data.
    pub fn is_at_risk(self) -> bool {
        matches!(self.safety.get(), Safety::Saving | Safety::Unsaved(_))
            && self.project.read().is_own()
    }

    pub fn can_undo(self) -> bool {
        !self.history.read().past.is_empty()
    }

    pub fn can_redo(self) -> bool {
        !self.history.read().future.is_empty()
    }

    pub fn undo(self) {
        self.go(History::undo);
    }

    pub fn redo(self) {
        self.go(History::redo);
    }

    /// The key of the open work.
    pub fn key(self) -> String {
        self.history.read().present.key.clone()
    }

    /// Opens a project as work of its own, whatever data it has.
    pub fn open(self, project: Project) {
        self.begin(Step::first(project));
    }

    /// Opens saved work.
    pub async fn resume(self, key: &str) -> Result<()> {
        let gone = || Error::Data("That work has been deleted.".into());
        self.begin(self.take_up(key).await?.ok_or_else(gone)?);
        Ok(())
    }

    pub async fn delete(self, key: &str) -> Result<()> {
        if untrack(|| self.key()) == key {
            self.open(Project::default());
        }
        saved::delete(key).await?;
        self.mark(key, false);
        News::Erased.announce();
        self.shelf.notify();
        Ok(())
    }

    pub async fn download(self) -> Result<()> {
        let project = self.project.get_untracked();
        saved::download(project.clone()).await?;
        let has_failed = matches!(self.safety.get_untracked(), Safety::Unsaved(_));
        if has_failed && *self.project.read_untracked() == project {
            self.safety.set(Safety::InFile);
            self.mark(&untrack(|| self.key()), false);
        }
        Ok(())
    }

    /// Closes the work, with no way back.
    pub fn forget(self) {
        self.unsaved.write_value().clear();
        self.go(|history| *history = History::new(Step::first(Project::default())));
        _ = session().map(|session| session.remove_item(OPEN_WORK));
    }

    pub fn save(self) {
        let step = self.history.read_untracked().present.clone();
        _ = session().map(|session| session.set_item(OPEN_WORK, &step.key));
        // A failure stays in sight until a save succeeds.
        if !matches!(self.safety.get_untracked(), Safety::Unsaved(_)) {
            self.safety.set(Safety::Saving);
        }
        self.order(Chore::Keep(Box::new(step)));
    }

    /// Takes in a change that a view has made.
    fn note(self, project: &Project) {
        let present = self.history.read_untracked().present.clone();
        if present.project == *project {
            return;
        }
        let project = project.clone();
        if !project.continues(&present.project) {
            let step = Step::first(project);
            let key = (!step.project.is_own()).then(|| step.key.clone());
            self.begin(step);
            return self.browsing.set_value(key);
        }
        let step = Step { project, ..present };
        match self.is_same_gesture() {
            true => self.history.write().present = step,
            false => self.history.write().push(step),
        }
        self.browsing.set_value(None);
        self.save();
    }

    fn is_same_gesture(self) -> bool {
        let glides = |element: &Element| {
            element.matches("input:not([type=checkbox], [type=radio], [type=file])") == Ok(true)
        };
        let control = document().active_element().filter(glides);
        let now = control.map(|control| (control, js_sys::Date::now()));
        let before = std::mem::replace(&mut *self.gesture.write_value(), now.clone());
        before
            .zip(now)
            .is_some_and(|((a, then), (b, now))| a == b && now - then < GESTURE)
    }

    fn begin(self, step: Step) {
        if let Some(key) = self.browsing.get_value().filter(|key| *key != step.key) {
            self.order(Chore::Delete(key));
        }
        self.browsing.set_value(None);
        self.go(|history| history.push(step));
    }

    fn go(self, change: impl FnOnce(&mut History)) {
        self.gesture.set_value(None);
        self.history.update(change);
        let project = self.history.read_untracked().present.project.clone();
        if *self.project.read_untracked() != project {
            self.project.set(project);
        }
        self.save();
    }

    /// Brings back this tab's work, or in a new tab the latest.
    async fn restore(self) -> Result<()> {
        let own = session().and_then(|session| session.get_item(OPEN_WORK).ok()?);
        // Storage that is blocked holds nothing to restore. The first save says so.
        let list = saved::list().await.unwrap_or_default();
        let mut keys = list.into_iter().map(|(key, _)| key);
        let Some(key) = keys.find(|key| own.as_ref().is_none_or(|own| own == key)) else {
            return Ok(());
        };
        let step = self.take_up(&key).await?;
        if let Some(step) = step.filter(|_| *self.project.read_untracked() == Project::default()) {
            _ = session().map(|session| session.set_item(OPEN_WORK, &key));
            self.history.set(History::new(step.clone()));
            self.project.set(step.project);
        }
        Ok(())
    }

    /// Saved work under its own key, or under a new one if another tab has it open.
    async fn take_up(self, key: &str) -> Result<Option<Step>> {
        let is_ours = self.claim(key).await;
        Ok(saved::fetch(key).await?.map(|project| match is_ours {
            true => Step {
                project,
                key: key.into(),
            },
            false => Step::first(project),
        }))
    }

    async fn claim(self, key: &str) -> bool {
        if self.claimed.read_value().iter().any(|own| own == key) {
            return true;
        }
        let is_granted = saved::claim(key).await;
        self.claimed
            .write_value()
            .extend(is_granted.then(|| key.into()));
        is_granted
    }

    /// Another tab has deleted something, which may be the work that is open here.
    async fn recheck(self) {
        let key = untrack(|| self.key());
        let is_kept = saved::list()
            .await
            .is_ok_and(|list| list.iter().any(|(kept, _)| *kept == key));
        if !is_kept && *self.project.read_untracked() != Project::default() {
            self.safety
                .set(Safety::Unsaved("It was erased in another tab.".into()));
        }
        self.shelf.notify();
    }

    fn mark(self, key: &str, is_unsaved: bool) {
        let mut keys = self.unsaved.write_value();
        keys.retain(|other| other != key);
        keys.extend(is_unsaved.then(|| key.into()));
    }

    fn order(self, chore: Chore) {
        _ = self.chores.read_value().unbounded_send(chore);
    }

    /// Does the chores in order, skipping a save that a later one would replace.
    async fn serve(self, mut chores: UnboundedReceiver<Chore>) {
        let mut next = chores.next().await;
        while let Some(chore) = next.take() {
            // The task that made the change has enough to do.
            pool::sleep(0).await;
            next = chores.try_recv().ok();
            let done = match (&chore, &next) {
                (Chore::Keep(step), Some(Chore::Keep(later))) if step.key == later.key => continue,
                (Chore::Keep(step), _) if step.project == Project::default() => Ok(()),
                (Chore::Keep(step), _) => {
                    self.claim(&step.key).await;
                    let kept = saved::keep(&step.key, &step.project).await;
                    self.mark(&step.key, kept.is_err() && step.project.is_own());
                    kept
                }
                (Chore::Delete(key), _) => saved::delete(key).await,
            };
            drop(chore);
            self.shelf.notify();
            next = next.or_else(|| chores.try_recv().ok());
            match done {
                Err(error) => self.safety.set(Safety::Unsaved(error.to_string())),
                Ok(()) if next.is_none() => self.safety.set(Safety::Saved),
                Ok(()) => {}
            }
            pool::sleep(REST).await;
            if next.is_none() {
                next = chores.next().await;
            }
        }
    }
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}
