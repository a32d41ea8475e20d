//! What an object or a tile can become, and the words that say so.

use strum::{IntoStaticStr, VariantArray};

/// The names are public, as `import --as` takes them.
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

    pub(super) fn is_floor(self) -> bool {
        matches!(self, Self::Room | Self::Corridor | Self::Floor)
    }

    /// Whether players know each one by a name of its own.
    pub(super) fn is_named(self) -> bool {
        matches!(self, Self::Room | Self::Corridor | Self::Task)
    }

    pub(super) fn fewest_points(self) -> usize {
        match self {
            Self::Ignore => 0,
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

/// The label of the collision shapes that have no class of their own.
pub(super) const COLLISION_SHAPES: &str = "collision shapes";

/// What other games' maps usually mean by a label, as by `collides` or `Walls 2`.
pub(super) fn guess(label: &str, is_tile: bool) -> Option<ObjectKind> {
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

/// As `outer_walls` is, and `wall shadows` is not.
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
