//! Counts what each label decides, for the import dialog and for the notes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::classify::{Classifier, KindMatch, Reason};
use super::content::{CELL_CORNERS, Collision, Grid, Labels, Shape, Thing};
use super::kind::{Aliases, COLLISION_SHAPES, ObjectKind, normalized};

/// A note lists no more labels than this.
const MAX_LISTED_LABELS: usize = 40;

/// The objects and tiles that one label decides the kind of.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelGroup {
    pub label: String,
    pub objects: usize,
    pub tiles: usize,
    /// The kind that the label stands for, if any.
    pub kind: Option<ObjectKind>,
    pub is_guess: bool,
    pub things: Vec<Thing>,
}

impl LabelGroup {
    pub fn count(&self) -> usize {
        self.objects + self.tiles
    }
}

/// Label groups, by their normalized label and their kind.
#[derive(Default)]
struct Groups(BTreeMap<(String, Option<ObjectKind>), LabelGroup>);

impl Groups {
    fn add(&mut self, label: &str, decision: Option<KindMatch>, thing: Thing, count: usize) {
        let kind = decision.map(|decision| decision.kind);
        let group = self
            .0
            .entry((normalized(label), kind))
            .or_insert_with(|| LabelGroup {
                label: label.to_owned(),
                objects: 0,
                tiles: 0,
                kind,
                is_guess: decision.is_some_and(|decision| decision.reason == Reason::Guessed),
                things: Vec::new(),
            });
        if group.things.last() == Some(&thing) {
            return;
        }
        group.things.push(thing);
        if matches!(thing, Thing::Tile { .. }) {
            group.tiles += count;
        } else {
            group.objects += count;
        }
    }

    fn largest_first(&self) -> Vec<LabelGroup> {
        let mut groups: Vec<LabelGroup> = self.0.values().cloned().collect();
        groups.sort_by_key(|group| Reverse(group.count()));
        groups
    }
}

/// A count of a map's objects and tiles by their labels.
#[derive(Default)]
pub struct Census {
    deciding: Groups,
    /// Layers, classes, names, properties and the numbers of tiles, whether or not they decide anything.
    assignable: Groups,
    /// Every label on the map, normalized.
    all_labels: BTreeSet<String>,
    /// The hidden layers from which something is used.
    hidden: Groups,
    /// The names that are also a kind's, and that were taken as names.
    only_names: Groups,
}

impl Census {
    /// Counts the shapes and the tiles of the grids.
    pub fn take(shapes: &[Shape], grids: &[Grid], classifier: &Classifier) -> Self {
        let mut census = Self::default();
        for (index, shape) in shapes
            .iter()
            .enumerate()
            .filter(|(_, shape)| shape.hole_in().is_none())
        {
            census.add(
                classifier,
                Thing::Shape(index),
                &shape.labels,
                shape.outline.points.len(),
                &shape.collisions,
                1,
            );
        }
        for (grid, own) in grids.iter().enumerate() {
            for (index, tile) in own.tiles.iter().enumerate() {
                census.add(
                    classifier,
                    Thing::Tile { grid, tile: index },
                    &tile.labels,
                    CELL_CORNERS,
                    &tile.collisions,
                    tile.count,
                );
            }
        }
        census
    }

    fn add(
        &mut self,
        classifier: &Classifier,
        thing: Thing,
        labels: &Labels,
        points: usize,
        collisions: &[Collision],
        count: usize,
    ) {
        let is_tile = labels.is_tile;
        let mut decisions: Vec<KindMatch> = classifier
            .parts(labels, points, collisions)
            .iter()
            .map(|part| part.decision)
            .collect();
        decisions.dedup();
        for &decision in &decisions {
            self.deciding
                .add(decision.label, Some(decision), thing, count);
        }
        if decisions.is_empty() {
            self.deciding.add(labels.foremost(), None, thing, count);
        }
        let is_used = decisions
            .iter()
            .any(|decision| decision.kind != ObjectKind::Ignore);
        if is_used && labels.layer.is_hidden {
            self.hidden.add(&labels.layer.name, None, thing, count);
        }
        let is_named_otherwise = |named| {
            decisions
                .iter()
                .any(|own| own.kind.is_named() && own.kind != named)
        };
        if labels.class.is_empty()
            && ObjectKind::parse(&labels.name).is_some_and(is_named_otherwise)
        {
            self.only_names.add(&labels.name, None, thing, count);
        }
        for label in labels.all() {
            self.all_labels.insert(normalized(label));
            // Every object has a number of its own, so those are offered only for the object that is clicked.
            if is_tile || label != labels.number {
                self.assignable
                    .add(label, classifier.read(label, is_tile), thing, count);
            }
        }
        self.all_labels.extend(
            collisions
                .iter()
                .flat_map(|own| [&own.class, COLLISION_SHAPES])
                .map(normalized),
        );
    }

    /// The objects and tiles, grouped by the label that decides their kind. The largest group is
    /// first.
    pub fn groups(&self) -> Vec<LabelGroup> {
        self.deciding.largest_first()
    }

    /// The layers, classes and properties that decide nothing now, but could.
    pub fn other_labels(&self) -> Vec<LabelGroup> {
        let deciding: BTreeSet<&String> = self.deciding.0.keys().map(|(label, _)| label).collect();
        let mut others = self.assignable.largest_first();
        others.retain(|group| !deciding.contains(&normalized(&group.label)));
        others
    }

    /// Whether it has no walls, and labels of no kind that could be those.
    #[cfg(feature = "cli")]
    pub fn needs_answers(&self) -> bool {
        !self.has_walls() && self.deciding.0.values().any(|group| group.kind.is_none())
    }

    fn has_walls(&self) -> bool {
        self.deciding
            .0
            .values()
            .any(|group| group.kind.is_some_and(ObjectKind::is_solid))
    }

    /// The notes that tell the user what was skipped or guessed.
    pub fn notes(&self, aliases: &Aliases) -> Vec<String> {
        let groups = self.groups();
        let mut notes = Vec::new();
        let mut note = |before_count: &str, groups: &[LabelGroup], after_count: &str| {
            if !groups.is_empty() {
                let count: usize = groups.iter().map(LabelGroup::count).sum();
                notes.push(format!(
                    "{before_count} {count} {after_count}: {}",
                    list(groups)
                ));
            }
        };
        let unknown = groups.iter().filter(|group| group.kind.is_none()).cloned();
        let (unknown_tiles, unknown_objects): (Vec<_>, Vec<_>) =
            unknown.partition(|group| group.tiles > 0);
        note("skipped", &unknown_objects, "of no known kind");
        note(
            "skipped",
            &unknown_tiles,
            "tiles of no known kind, which may be walls or floor",
        );
        for kind in [ObjectKind::Wall, ObjectKind::Floor] {
            let guessed: Vec<LabelGroup> = groups
                .iter()
                .filter(|group| group.is_guess && group.kind == Some(kind))
                .cloned()
                .collect();
            note("took", &guessed, &format!("to be {}", kind.name()));
        }
        note("used", &self.hidden.largest_first(), "from hidden layers");
        note(
            "took",
            &self.only_names.largest_first(),
            "to be what their layer says, though they are named like another kind",
        );
        if !self.has_walls() && !unknown_tiles.is_empty() {
            notes.push("no walls were found; say which layer or tile they are".to_owned());
        }
        for (name, _) in aliases
            .0
            .iter()
            .filter(|(name, _)| !self.all_labels.contains(&normalized(name)))
        {
            notes.push(format!("no object or layer is called {name}"));
        }
        notes
    }
}

/// Lists labels with their counts for a message: "walls (12), bot (2)".
pub fn list(groups: &[LabelGroup]) -> String {
    let mut listed: Vec<String> = groups
        .iter()
        .take(MAX_LISTED_LABELS)
        .map(|group| format!("{} ({})", group.label, group.count()))
        .collect();
    if groups.len() > MAX_LISTED_LABELS {
        listed.push(format!("and {} more", groups.len() - MAX_LISTED_LABELS));
    }
    listed.join(", ")
}
