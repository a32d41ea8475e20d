//! What an object or a tile can become, and the words that say so.

use strum::{IntoStaticStr, VariantArray};

use crate::map::ConsoleKind;

/// What an imported object or tile becomes. The names are public, as `import --as` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ObjectKind {
    Room,
    Corridor,
    Floor,
    Wall,
    Furniture,
    Window,
    Curtain,
    Door,
    Vent,
    Task,
    Button,
    Camera,
    Decontamination,
    ReactorPanel,
    OxygenKeypad,
    LightPanel,
    Radio,
    SecurityDesk,
    AdminTable,
    Ignore,
    /// A label of this kind says nothing, which takes a guess back and leaves the other labels to decide.
    Unused,
}

impl ObjectKind {
    pub fn name(self) -> String {
        <&str>::from(self).to_owned()
    }

    pub fn parse(text: &str) -> Option<Self> {
        let wanted = normalized(text);
        let is_meant = |kind: &Self| {
            <&str>::from(*kind)
                .chars()
                .filter(|&c| c != '_')
                .eq(wanted.chars())
        };
        Self::VARIANTS.iter().copied().find(is_meant)
    }

    /// Whether it blocks walking, sight or both.
    pub(super) fn is_solid(self) -> bool {
        matches!(
            self,
            Self::Wall | Self::Furniture | Self::Window | Self::Curtain
        )
    }

    pub fn is_floor(self) -> bool {
        matches!(self, Self::Room | Self::Corridor | Self::Floor)
    }

    /// Whether players know each one by a name of its own.
    pub(super) fn is_named(self) -> bool {
        matches!(self, Self::Room | Self::Corridor | Self::Task)
    }

    /// The kind of console that it becomes, if it is a console.
    pub(super) fn console_kind(self) -> Option<ConsoleKind> {
        Some(match self {
            Self::Task => ConsoleKind::Task,
            Self::ReactorPanel => ConsoleKind::Reactor,
            Self::OxygenKeypad => ConsoleKind::Oxygen,
            Self::LightPanel => ConsoleKind::Lights,
            Self::Radio => ConsoleKind::Comms,
            Self::SecurityDesk => ConsoleKind::Security,
            Self::AdminTable => ConsoleKind::Admin,
            _ => return None,
        })
    }

    /// The fewest points that its outline can have.
    pub(super) fn min_points(self) -> usize {
        match self {
            Self::Ignore | Self::Unused => 0,
            Self::Room | Self::Corridor | Self::Floor | Self::Decontamination => 3,
            Self::Wall | Self::Furniture | Self::Window | Self::Curtain => 2,
            _ => 1,
        }
    }
}

/// A name without its letter case, its gaps and its plural s.
pub(super) fn normalized(name: &str) -> String {
    let mut name = name.trim().to_lowercase().replace([' ', '-', '_'], "");
    if name.ends_with('s') {
        name.pop();
    }
    name
}

/// The user's own names for kinds. A later one wins over an earlier.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aliases(pub Vec<(String, ObjectKind)>);

impl Aliases {
    /// Gives a label a kind, in place of any that it was given before. `None` only takes that back.
    pub fn set(&mut self, label: &str, kind: Option<ObjectKind>) {
        self.0
            .retain(|(own, _)| normalized(own) != normalized(label));
        self.0.extend(kind.map(|kind| (label.to_owned(), kind)));
    }

    pub fn has(&self, label: &str) -> bool {
        self.0
            .iter()
            .any(|(own, _)| normalized(own) == normalized(label))
    }
}

/// The label of the collision shapes that have no class of their own.
pub(super) const COLLISION_SHAPES: &str = "collision shapes";

/// Guesses a kind from what other games' maps usually mean by a label, such as `collides` or `Walls
/// 2`.
pub(super) fn guess(label: &str, is_tile: bool) -> Option<ObjectKind> {
    // Of a property such as `terrain=wall`, the value counts. It may also tell of something else, as `opens=door` does.
    if let Some((_, value)) = label.split_once('=') {
        let kind = ObjectKind::parse(value).or_else(|| guess(value, is_tile));
        return kind.filter(|kind| kind.is_solid() || is_tile && *kind == ObjectKind::Floor);
    }
    let stem = label
        .to_lowercase()
        .replace(|c: char| c.is_ascii_digit(), "");
    match &*normalized(
        &stem
            .replace("layer", "")
            .replace("tiles", "")
            .replace("tile", ""),
    ) {
        "wall" | "iswall" | "collide" | "gecollide" | "collider" | "collidable" | "collision"
        | "collisionshape" | "solid" | "issolid" | "blocked" | "blocking" | "impassable"
        | "notwalkable" | "notpassable" => Some(ObjectKind::Wall),
        // A layer of objects with such a name often holds everything, the players too.
        "obstacle" if is_tile => Some(ObjectKind::Wall),
        "floor" | "ground" | "walkable" if is_tile => Some(ObjectKind::Floor),
        _ if is_tile && is_about_walls(&stem) => Some(ObjectKind::Wall),
        _ => None,
    }
}

/// Whether a label of several words means walls. `outer_walls` does, and `wall shadows` does not.
fn is_about_walls(label: &str) -> bool {
    let has_word = |meant: &[&str]| {
        label
            .split([' ', '-', '_'])
            .any(|word| meant.contains(&&*normalized(word)))
    };
    has_word(&["wall", "barrier", "obstruction", "collision"])
        && !has_word(&[
            "no",
            "not",
            "back",
            "background",
            "bg",
            "deco",
            "decor",
            "decoration",
            "detail",
            "shadow",
            "top",
        ])
}
