//! What goes into a project of any engine.

use super::character::Character;
use super::shapes::{CREW, Shapes};
use crate::game::Setup;
use crate::paint::sheets::{Atlas, Sheet};
use crate::paint::sprites::art::Art;
use crate::sim::PlayerSet;

/// The first page of the atlas.
pub const ATLAS: &str = "ship/crew.png";

/// The files of a kit, each by its path within the kit's folder.
macro_rules! kit_files {
    ($kit:literal: $($path:literal),* $(,)?) => {
        [$(ProjectFile::new($path, include_str!(concat!("../../kits/", $kit, "/", $path)))),*]
    };
}
pub(super) use kit_files;

/// All that is added to a kit.
pub struct Contents<'a> {
    pub setup: &'a Setup,
    pub shapes: Shapes,
    pub character: Character,
    pub sheet: Sheet,
}

impl<'a> Contents<'a> {
    pub fn new(setup: &'a Setup, art: Option<&Art>) -> anyhow::Result<Self> {
        let atlas = Atlas {
            suits: PlayerSet::first(if art.is_some() { 1 } else { CREW })
                .iter()
                .collect(),
            rate: Atlas::USUAL_RATE,
            seconds: None,
            pixels: Atlas::USUAL_PIXELS,
        };
        Ok(Self {
            setup,
            shapes: Shapes::of(&setup.level),
            character: Character::new(art, setup.seed),
            sheet: atlas.sheet(&setup.params, art, setup.seed)?,
        })
    }
}
