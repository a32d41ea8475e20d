//! Decides what each object and tile becomes. `docs/importing.md` gives the order in which labels count.

use std::collections::BTreeMap;

use super::content::{Collision, Labels, Outline};
use super::kind::{Aliases, COLLISION_SHAPES, ObjectKind, guess, normalized};

/// How a label came by its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The user said so.
    Told,
    /// It is the kind's name.
    Named,
    Guessed,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Decision<'a> {
    pub label: &'a str,
    pub kind: ObjectKind,
    pub reason: Reason,
}

/// One thing that an object or a tile becomes.
pub struct Part<'a> {
    pub decision: Decision<'a>,
    /// `None` for the whole object or cell.
    pub outline: Option<&'a Outline>,
}

pub struct Classifier {
    aliases: BTreeMap<String, ObjectKind>,
    /// Where rooms are drawn as objects, a layer such as "Ground" is only their picture.
    pub guesses_floor: bool,
}

impl Classifier {
    pub fn new(aliases: &Aliases) -> Self {
        let aliases = aliases.0.iter().map(|(name, kind)| (normalized(name), *kind)).collect();
        Self { aliases, guesses_floor: true }
    }

    pub fn read<'a>(&self, label: &'a str, is_tile: bool) -> Option<Decision<'a>> {
        if label.is_empty() {
            return None;
        }
        let told = self.aliases.get(&normalized(label)).map(|&kind| (kind, Reason::Told));
        let named = || ObjectKind::parse(label).map(|kind| (kind, Reason::Named));
        let guessed = || {
            let kind = guess(label, is_tile).filter(|kind| self.guesses_floor || !kind.is_floor());
            kind.map(|kind| (kind, Reason::Guessed))
        };
        told.or_else(named).or_else(guessed).map(|(kind, reason)| Decision { label, kind, reason })
    }

    /// What the object or tile as a whole is. `points` is how many its outline has.
    pub fn decide<'a>(&self, labels: &'a Labels, points: usize) -> Option<Decision<'a>> {
        let read = |label: &'a String| self.read(label, labels.is_tile);
        let layer = self.layer(labels);
        if labels.is_tile && layer.is_some_and(|layer| layer.kind == ObjectKind::Ignore) {
            return layer;
        }
        // On a layer of rooms or tasks, "Cameras" is what one of them is called.
        let is_only_a_name =
            layer.is_some_and(|layer| layer.kind.is_named() && points >= layer.kind.fewest_points());
        let name = read(&labels.name).filter(|name| name.reason == Reason::Told || !is_only_a_name);
        let mark = labels.marks.iter().filter_map(read).min_by_key(|mark| mark.reason as u8);
        let in_order = if labels.is_tile {
            [read(&labels.class), name, mark, layer]
        } else {
            [read(&labels.class), name, layer, mark]
        };
        let mut decisions = in_order.into_iter().flatten();
        let first = decisions.next()?;
        // A tile that "collides" on the layer "Furniture" is furniture.
        let surer = decisions.find(|other| other.reason != Reason::Guessed && !other.kind.is_floor());
        Some(surer.filter(|_| first.reason == Reason::Guessed).unwrap_or(first))
    }

    fn layer<'a>(&self, labels: &'a Labels) -> Option<Decision<'a>> {
        let decisions = labels.layer.labels.iter().filter_map(|label| self.read(label, labels.is_tile));
        decisions.min_by_key(|decision| decision.reason == Reason::Guessed)
    }

    /// Empty if nothing says what it is.
    pub fn parts<'a>(&self, labels: &'a Labels, points: usize, collisions: &'a [Collision]) -> Vec<Part<'a>> {
        let own = self.decide(labels, points);
        let solid = own.filter(|own| own.kind.is_solid());
        let mut wholes: Vec<Decision> =
            own.filter(|_| solid.is_none() || collisions.is_empty()).into_iter().collect();
        if labels.is_tile && own.is_some_and(|own| !own.kind.is_floor()) {
            wholes.extend(self.layer(labels).filter(|layer| layer.kind.is_floor()));
        }
        let mut parts: Vec<Part> =
            wholes.into_iter().map(|decision| Part { decision, outline: None }).collect();
        if own.is_none_or(|own| own.kind.is_solid() || labels.is_tile && own.kind.is_floor()) {
            for collision in collisions {
                let class = self.read(&collision.class, false);
                let is_told = |decision: &Decision| decision.reason == Reason::Told;
                let decision =
                    class.filter(is_told).or(solid).or(class).or(self.read(COLLISION_SHAPES, false));
                parts.extend(decision.map(|decision| Part { decision, outline: Some(&collision.outline) }));
            }
        }
        parts
    }
}

impl Labels {
    /// What to call it by when none of its labels has a kind.
    pub(super) fn foremost(&self) -> &str {
        let class = (!self.is_tile).then_some(&self.class);
        let own = class.into_iter().chain([&self.name]).chain(&self.layer.labels);
        own.map(String::as_str).find(|label| !label.is_empty()).unwrap_or("(unnamed)")
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        let all = [&self.class, &self.name].into_iter().chain(&self.marks).chain(&self.layer.labels);
        all.map(String::as_str).filter(|label| !label.is_empty())
    }
}
