//! Undo and redo, over whole projects.

use super::Project;
use crate::device;

const MOST_STEPS: usize = 200;
/// Older data than this many loads are let go, to free their memory. They are still on the device.
const MOST_DATASETS: usize = 8;

/// A state of the work, and the key that it is saved under.
#[derive(Clone)]
pub struct Step {
    pub project: Project,
    pub key: String,
}

impl Step {
    /// The first of a piece of work that has not been saved before.
    pub fn first(project: Project) -> Self {
        let key = device::fresh_name();
        Self { project, key }
    }
}

pub struct History {
    pub past: Vec<Step>,
    pub present: Step,
    pub future: Vec<Step>,
}

impl History {
    pub fn new(present: Step) -> Self {
        Self {
            past: Vec::new(),
            present,
            future: Vec::new(),
        }
    }

    pub fn push(&mut self, step: Step) {
        self.past.push(std::mem::replace(&mut self.present, step));
        self.future.clear();
        let datasets = self.past.chunk_by(|a, b| a.project.data == b.project.data);
        let kept: usize = datasets.rev().take(MOST_DATASETS).map(<[Step]>::len).sum();
        self.past.drain(..self.past.len() - kept.min(MOST_STEPS));
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.present, step));
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, step));
        }
    }
}
