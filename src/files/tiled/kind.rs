//! Decides what each object of a Tiled map becomes.
//!
//! An object has *labels*: its class, its name and its layers' names. The first that names a kind,
//! directly or through one of the user's aliases, decides.

use strum::{IntoStaticStr, VariantArray};

use super::flatten::FlatShape;

/// What an object becomes. The names are public, as `import --as` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ObjectKind {
    Room,
    Corridor,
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
        Self::VARIANTS.iter().copied().find(|&kind| <&str>::from(kind) == wanted)
    }
}

/// A name without its letter case and its plural s.
pub(super) fn normalized(name: &str) -> String {
    let name = name.trim().to_lowercase().replace([' ', '-'], "_");
    name.strip_suffix('s').unwrap_or(&name).to_owned()
}

/// The user's own names for kinds. A later one wins over an earlier.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aliases(pub Vec<(String, ObjectKind)>);

/// An object's kind, and the label that decided it.
pub(super) struct Classified<'a> {
    /// With no kind, the object's first label.
    pub label: &'a str,
    pub kind: Option<ObjectKind>,
}

impl Aliases {
    pub(super) fn classify<'a>(&self, shape: &'a FlatShape) -> Classified<'a> {
        for label in &shape.labels {
            if let Some(kind) = self.kind_of(label).or_else(|| ObjectKind::parse(label)) {
                return Classified { label, kind: Some(kind) };
            }
        }
        Classified { label: shape.labels.first().map_or("(unnamed)", String::as_str), kind: None }
    }

    fn kind_of(&self, label: &str) -> Option<ObjectKind> {
        self.0.iter().rfind(|(name, _)| normalized(name) == normalized(label)).map(|&(_, kind)| kind)
    }
}
