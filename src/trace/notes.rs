//! What the user is told about the lines of a trace.

use std::fmt;

use super::message::Unknown;

/// Past this many, notes are only counted.
const MAX_NOTES: usize = 100;

/// A remark about one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: usize,
    pub text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

/// The notes of one game, in the order of its lines.
#[derive(Default)]
pub struct Notes {
    all: Vec<Note>,
    left_out: usize,
    /// The number of the line that is being read.
    pub(super) line: usize,
}

impl Notes {
    pub fn all(&self) -> &[Note] {
        &self.all
    }

    /// How many more there were than are kept.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// Notes something about the line that is being read.
    pub(super) fn add(&mut self, text: impl fmt::Display) {
        if self.all.len() < MAX_NOTES {
            let (line, text) = (self.line, format!("{:.300}", text.to_string()));
            log::debug!("line {line} of a trace: {text}");
            self.all.push(Note { line, text });
        } else {
            self.left_out += 1;
        }
    }

    /// Notes something that would otherwise be said of every frame.
    pub(super) fn add_once(&mut self, text: String) {
        if self.all.len() < MAX_NOTES && self.all.iter().all(|note| note.text != text) {
            self.add(text);
        }
    }

    /// Names a field that the format does not have, so that a typo shows.
    pub(super) fn unknown_field(&mut self, field: &str, owner: &str) {
        if field != "type" {
            self.add_once(format!(
                "{owner} has no field `{field:.60}`; it is passed over"
            ));
        }
    }

    pub(super) fn unknown_fields(&mut self, fields: &Unknown, owner: &str) {
        for field in fields.keys() {
            self.unknown_field(field, owner);
        }
    }
}
