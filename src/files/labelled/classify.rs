//! Decides what each object and tile becomes. `docs/importing.md` gives the order in which labels count.

use std::collections::BTreeMap;

use super::content::{Collision, Labels, Outline};
use super::kind::{Aliases, COLLISION_SHAPES, ObjectKind, guess, normalized};

/// How a label came by its kind, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The user said so.
    Told,
    /// It is the kind's name.
    Named,
    Guessed,
}

/// A label, and the kind that it stands for.
#[derive(Clone, Copy, PartialEq)]
pub struct KindMatch<'a> {
    pub label: &'a str,
    pub kind: ObjectKind,
    pub reason: Reason,
}

/// One thing that an object or a tile becomes.
pub struct Part<'a> {
    pub decision: KindMatch<'a>,
    /// The collision shape that it is, or `None` for the whole object or cell.
    pub outline: Option<&'a Outline>,
}

/// Gives kinds to objects and tiles, by their labels and the user's aliases.
pub struct Classifier {
    aliases: BTreeMap<String, ObjectKind>,
    /// Whether a label such as "Ground" may be guessed to be floor. Where rooms are drawn as
    /// objects, such a layer is only their picture.
    pub guesses_floor: bool,
}

impl Classifier {
    pub fn new(aliases: &Aliases) -> Self {
        let aliases = aliases
            .0
            .iter()
            .map(|(name, kind)| (normalized(name), *kind))
            .collect();
        Self {
            aliases,
            guesses_floor: true,
        }
    }

    /// Finds the kind that one label stands for: by an alias, else by a kind's name, else by a
    /// guess.
    pub fn read<'a>(&self, label: &'a str, is_tile: bool) -> Option<KindMatch<'a>> {
        if label.is_empty() {
            return None;
        }
        if let Some(&kind) = self.aliases.get(&normalized(label)) {
            return (kind != ObjectKind::Unused).then_some(KindMatch {
                label,
                kind,
                reason: Reason::Told,
            });
        }
        if let Some(kind) = ObjectKind::parse(label).filter(|&kind| kind != ObjectKind::Unused) {
            return Some(KindMatch {
                label,
                kind,
                reason: Reason::Named,
            });
        }
        let kind = guess(label, is_tile).filter(|kind| self.guesses_floor || !kind.is_floor())?;
        Some(KindMatch {
            label,
            kind,
            reason: Reason::Guessed,
        })
    }

    /// What the object or tile as a whole is. `points` is how many its outline has.
    pub fn decide<'a>(&self, labels: &'a Labels, points: usize) -> Option<KindMatch<'a>> {
        let read = |label: &'a String| self.read(label, labels.is_tile);
        // What the user said of this very tile or object goes before all else.
        if let Some(told) = read(&labels.number) {
            return Some(told);
        }
        let layer = self.layer(labels);
        if labels.is_tile && layer.is_some_and(|layer| layer.kind == ObjectKind::Ignore) {
            return layer;
        }
        // On a layer of rooms or tasks, "Cameras" is what one of them is called.
        let is_only_a_name =
            layer.is_some_and(|layer| layer.kind.is_named() && points >= layer.kind.min_points());
        let name = read(&labels.name).filter(|name| name.reason == Reason::Told || !is_only_a_name);
        let mark = labels
            .marks
            .iter()
            .filter_map(read)
            .min_by_key(|mark| mark.reason);
        let in_order = if labels.is_tile {
            [read(&labels.class), name, mark, layer]
        } else {
            [read(&labels.class), name, layer, mark]
        };
        let told = [read(&labels.class), name, mark]
            .into_iter()
            .flatten()
            .find(|own| own.reason == Reason::Told);
        let mut decisions = told.into_iter().chain(in_order.into_iter().flatten());
        let first = decisions.next()?;
        // A tile that "collides" on the layer "Furniture" is furniture.
        let surer =
            decisions.find(|other| other.reason != Reason::Guessed && !other.kind.is_floor());
        Some(
            surer
                .filter(|_| first.reason == Reason::Guessed)
                .unwrap_or(first),
        )
    }

    /// The kind of the innermost layer or group that has one. A guess counts last.
    fn layer<'a>(&self, labels: &'a Labels) -> Option<KindMatch<'a>> {
        let decisions = labels
            .layer
            .labels
            .iter()
            .filter_map(|label| self.read(label, labels.is_tile));
        decisions.min_by_key(|decision| decision.reason == Reason::Guessed)
    }

    /// What a collision shape is when no label says. It is a wall, unless a property such as `collides` is off.
    fn unnamed_collision<'a>(&self, labels: &'a Labels) -> Option<KindMatch<'a>> {
        let decision = self.read(COLLISION_SHAPES, false)?;
        if decision.reason == Reason::Told {
            return Some(decision);
        }
        let is_off = |mark: &String| {
            mark.strip_prefix("not ")
                .is_some_and(|name| guess(name, false) == Some(ObjectKind::Wall))
        };
        // An object may be an enemy with a hit box, so the guess goes by its own name, to be seen and taken back.
        let label = if labels.is_tile {
            decision.label
        } else {
            labels.foremost()
        };
        let is_taken_back = self.aliases.contains_key(&normalized(label));
        (!is_taken_back && !labels.marks.iter().any(is_off))
            .then_some(KindMatch { label, ..decision })
    }

    /// Splits an object or a tile into the things that it becomes. Empty if nothing says what it
    /// is.
    pub fn parts<'a>(
        &self,
        labels: &'a Labels,
        points: usize,
        collisions: &'a [Collision],
    ) -> Vec<Part<'a>> {
        let own = self.decide(labels, points);
        let solid = own.filter(|own| own.kind.is_solid());
        let mut parts = Vec::new();
        // A solid that has collision shapes is only those.
        if let Some(decision) = own
            && (solid.is_none() || collisions.is_empty())
        {
            parts.push(Part {
                decision,
                outline: None,
            });
        }
        // Whatever a tile on a layer of floor is, it has floor under it.
        if labels.is_tile
            && own.is_some_and(|own| !own.kind.is_floor())
            && let Some(decision) = self.layer(labels).filter(|layer| layer.kind.is_floor())
        {
            parts.push(Part {
                decision,
                outline: None,
            });
        }
        let is_told_floor =
            own.is_some_and(|own| own.kind.is_floor() && own.label == labels.number);
        if !is_told_floor
            && own.is_none_or(|own| own.kind.is_solid() || labels.is_tile && own.kind.is_floor())
        {
            for collision in collisions {
                let class = self.read(&collision.class, false);
                let is_told = |decision: &KindMatch| decision.reason == Reason::Told;
                let decision = class
                    .filter(is_told)
                    .or(solid)
                    .or(class)
                    .or_else(|| self.unnamed_collision(labels));
                if let Some(decision) = decision {
                    parts.push(Part {
                        decision,
                        outline: Some(&collision.outline),
                    });
                }
            }
        }
        parts
    }
}

impl Labels {
    /// What to call it by when none of its labels has a kind.
    pub(super) fn foremost(&self) -> &str {
        let class = (!self.is_tile).then_some(&self.class);
        let own = class
            .into_iter()
            .chain([&self.name])
            .chain(&self.layer.labels);
        own.map(String::as_str)
            .find(|label| !label.is_empty())
            .unwrap_or("(unnamed)")
    }

    /// Every label that is not empty.
    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        let all = [&self.number, &self.class, &self.name]
            .into_iter()
            .chain(&self.marks)
            .chain(&self.layer.labels);
        all.map(String::as_str).filter(|label| !label.is_empty())
    }
}
