//! Undo and redo, by keeping whole values.

use crate::game::Gesture;

/// The oldest steps are forgotten past this many.
const MAX_STEPS: usize = 500;

/// Whether to undo or to redo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDirection {
    Undo,
    Redo,
}

/// One change that can be undone or redone.
pub struct UndoStep {
    /// What the menu calls it, such as "move a wall".
    pub label: String,
    pub gesture: Gesture,
}

/// A step on the undo or redo stack, with the value that it brings back.
struct Entry<T> {
    step: UndoStep,
    /// What the value becomes when the step is taken.
    value: T,
}

/// A value with its past. A gesture is one click, key press or drag, and all its changes are one step.
pub struct Undoable<T> {
    value: T,
    past: Vec<Entry<T>>,
    future: Vec<Entry<T>>,
}

impl<T: PartialEq> Undoable<T> {
    pub fn new(value: T) -> Self {
        Self {
            value,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    pub fn set(&mut self, value: T, label: &str, gesture: Gesture) {
        if value == self.value {
            return;
        }
        let before = std::mem::replace(&mut self.value, value);
        self.future.clear();
        if self
            .past
            .last()
            .is_none_or(|entry| entry.step.gesture != gesture)
        {
            self.past.push(Entry {
                step: UndoStep {
                    label: label.to_owned(),
                    gesture,
                },
                value: before,
            });
        }
        // A drag that ends where it began leaves nothing to undo.
        if self
            .past
            .last()
            .is_some_and(|entry| entry.value == self.value)
        {
            self.past.pop();
        }
        if self.past.len() > MAX_STEPS {
            self.past.remove(0);
        }
    }

    pub fn next_step(&self, direction: UndoDirection) -> Option<&UndoStep> {
        let entries = match direction {
            UndoDirection::Undo => &self.past,
            UndoDirection::Redo => &self.future,
        };
        entries.last().map(|entry| &entry.step)
    }

    pub fn take_step(&mut self, direction: UndoDirection) {
        let (from, to) = match direction {
            UndoDirection::Undo => (&mut self.past, &mut self.future),
            UndoDirection::Redo => (&mut self.future, &mut self.past),
        };
        if let Some(mut entry) = from.pop() {
            std::mem::swap(&mut entry.value, &mut self.value);
            to.push(entry);
        }
    }
}
