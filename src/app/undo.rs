use crate::game::Gesture;

/// The oldest steps are forgotten past this many.
const DEPTH: usize = 500;

struct Step<T> {
    label: String,
    gesture: Gesture,
    /// What the value becomes when the step is taken.
    value: T,
}

/// A value with its past. All changes of one gesture are one step.
pub struct Undoable<T> {
    value: T,
    past: Vec<Step<T>>,
    future: Vec<Step<T>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl<T: PartialEq> Undoable<T> {
    pub fn new(value: T) -> Self {
        Self { value, past: Vec::new(), future: Vec::new() }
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
        if self.past.last().is_none_or(|step| step.gesture != gesture) {
            self.past.push(Step { label: label.to_owned(), gesture, value: before });
        }
        self.past.pop_if(|step| step.value == self.value);
        self.past.drain(..self.past.len().saturating_sub(DEPTH));
    }

    /// The label and gesture of the step that would be taken.
    pub fn next(&self, direction: Direction) -> Option<(&str, Gesture)> {
        let steps = if direction == Direction::Undo { &self.past } else { &self.future };
        steps.last().map(|step| (&*step.label, step.gesture))
    }

    pub fn step(&mut self, direction: Direction) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.past, &mut self.future),
            Direction::Redo => (&mut self.future, &mut self.past),
        };
        if let Some(mut step) = from.pop() {
            std::mem::swap(&mut step.value, &mut self.value);
            to.push(step);
        }
    }
}
