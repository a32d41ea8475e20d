//! The versions of the map and of the parameters that a stored game refers to.

use std::sync::Arc;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::files::map::MapFile;
use crate::files::preset::{RecordedParams, StoredParams};
use crate::game::Setup;
use crate::map::{Level, Map};
use crate::params::{Class, Params};

/// Each version of the map is compiled on opening, so their number and their vertices together are limited.
pub const MOST_MAPS: usize = 1_000;
const MOST_VERTICES: usize = 500_000;

/// More than fit into the size limit when written in full.
pub const MOST_PARAMS: usize = 100_000;

pub const TOO_MANY_MAPS: &str =
    "the recording is past the limit of 1,000 versions of its map, with 500,000 vertices in all";

/// They are referred to by position. The first of each started the game.
#[derive(Default)]
pub struct Resources {
    pub levels: Vec<Arc<Level>>,
    pub params: Vec<Arc<Params>>,
}

impl Resources {
    pub fn starting_with(setup: &Setup) -> Self {
        Self { levels: vec![setup.level.clone()], params: vec![setup.params.clone()] }
    }

    pub fn is_past_limit(&self) -> bool {
        is_past_limit(self.levels.iter().map(|level| &*level.map))
    }

    pub fn stored_maps(&self, from: usize) -> Vec<MapFile> {
        self.levels[from..].iter().map(|level| Map::clone(&level.map).into()).collect()
    }

    pub fn stored_params(&self, from: usize) -> Vec<RecordedParams> {
        self.params[from..].iter().map(|params| RecordedParams(StoredParams(Params::clone(params)))).collect()
    }

    /// Refuses any that could not be those of one game with that many players.
    pub fn add_stored(
        &mut self,
        maps: Vec<MapFile>,
        params: Vec<RecordedParams>,
        players: usize,
    ) -> Result<(), String> {
        let maps: Vec<Map> = maps.into_iter().map(Map::from).collect();
        if is_past_limit(maps.iter()) {
            return Err(TOO_MANY_MAPS.to_owned());
        }
        for RecordedParams(StoredParams(params)) in params {
            params.check().map_err(|error| error.to_string())?;
            let is_other_game =
                self.params.first().is_some_and(|first| first.differs_in(Class::Setup, &params));
            if params.game.players as usize != players || is_other_game {
                return Err("its players do not match its parameters".to_owned());
            }
            self.params.push(Arc::new(params));
        }
        for map in maps {
            let level = Level::compile(map).map_err(|error| error.to_string())?;
            level.play_area.check_playable().map_err(|error| error.to_string())?;
            self.levels.push(Arc::new(level));
        }
        Ok(())
    }
}

/// For items that take far more memory than their shortest text.
pub fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(Vec<T>, usize);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let Self(mut items, most) = self;
            while let Some(item) = list.next_element()? {
                if items.len() == most {
                    return Err(A::Error::custom(format!(
                        "it is past the limit of {most} versions of its map or parameters"
                    )));
                }
                items.push(item);
            }
            Ok(items)
        }
    }
    from.deserialize_seq(Items(Vec::new(), MOST))
}

fn is_past_limit<'a>(maps: impl ExactSizeIterator<Item = &'a Map>) -> bool {
    maps.len() > MOST_MAPS || maps.map(Map::vertices).sum::<usize>() > MOST_VERTICES
}
