//! Counts what each label decides, for the import dialog and for the notes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::classify::{Classifier, KindMatch, Reason};
use super::content::{CELL_CORNERS, Collision, Grid, Labels, Shape};
use super::kind::{Aliases, COLLISION_SHAPES, ObjectKind, normalized};

/// A note lists no more labels than this.
const MAX_LISTED_LABELS: usize = 40;

/// The objects and tiles that one label decides the kind of.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelGroup {
    pub label: String,
    pub objects: usize,
    pub tiles: usize,
    /// `None` if the label has no kind.
    pub kind: Option<ObjectKind>,
    pub is_guess: bool,
}

impl LabelGroup {
    pub fn count(&self) -> usize {
        self.objects + self.tiles
    }
}

#[derive(Default)]
struct Groups(BTreeMap<(String, Option<ObjectKind>), LabelGroup>);

impl Groups {
    fn add(&mut self, label: &str, decision: Option<KindMatch>, is_tile: bool, count: usize) {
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
            });
        if is_tile {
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

#[derive(Default)]
pub struct Census {
    deciding: Groups,
    /// Layers, and the classes and properties of tiles, whether or not they decide anything.
    assignable: Groups,
    /// Normalized.
    all_labels: BTreeSet<String>,
    /// The hidden layers from which something is used.
    hidden: Groups,
    /// The names that are also a kind's, and that were taken as names.
    only_names: Groups,
}

impl Census {
    pub fn take(shapes: &[Shape], grids: &[Grid], classifier: &Classifier) -> Self {
        let mut census = Self::default();
        for shape in shapes.iter().filter(|shape| shape.hole_in().is_none()) {
            census.add(
                classifier,
                &shape.labels,
                shape.outline.points.len(),
                &shape.collisions,
                1,
            );
        }
        for tile in grids.iter().flat_map(|grid| &grid.tiles) {
            census.add(
                classifier,
                &tile.labels,
                CELL_CORNERS,
                &tile.collisions,
                tile.count,
            );
        }
        census
    }

    fn add(
        &mut self,
        classifier: &Classifier,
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
                .add(decision.label, Some(decision), is_tile, count);
        }
        if decisions.is_empty() {
            self.deciding.add(labels.foremost(), None, is_tile, count);
        }
        let is_used = decisions
            .iter()
            .any(|decision| decision.kind != ObjectKind::Ignore);
        if is_used && labels.layer.is_hidden {
            self.hidden.add(&labels.layer.name, None, is_tile, count);
        }
        let is_named_otherwise = |named| {
            decisions
                .iter()
                .any(|own| own.kind.is_named() && own.kind != named)
        };
        if labels.class.is_empty()
            && ObjectKind::parse(&labels.name).is_some_and(is_named_otherwise)
        {
            self.only_names.add(&labels.name, None, is_tile, count);
        }
        for label in labels.all() {
            self.all_labels.insert(normalized(label));
            if is_tile || labels.layer.labels.iter().any(|own| own == label) {
                self.assignable
                    .add(label, classifier.read(label, is_tile), is_tile, count);
            }
        }
        self.all_labels.extend(
            collisions
                .iter()
                .flat_map(|own| [&own.class, COLLISION_SHAPES])
                .map(normalized),
        );
    }

    /// By the label that decides their kind, the largest group first.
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

    /// On all that was skipped or guessed.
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
        let has_walls = groups
            .iter()
            .any(|own| own.kind.is_some_and(ObjectKind::is_solid));
        if !has_walls && !unknown_tiles.is_empty() {
            notes.push(
                "no walls were found; say which layer or tile they are, as in --as \"tile 12=wall\""
                    .to_owned(),
            );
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

/// "walls (12), bot (2)".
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
