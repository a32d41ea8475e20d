//! The versions of the map and of the parameters that a stored game refers to.

use std::sync::Arc;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::files::map::MapFile;
use crate::files::preset::{RecordedParams, StoredParams};
use crate::game::Setup;
use crate::map::{Level, Map, Unplayable};
use crate::params::{Class, Params};

/// Each version of the map is compiled on opening, so their number and their vertices together are limited.
const MAX_MAPS: usize = 1_000;
const MAX_VERTICES: usize = 500_000;

/// More than fit into the size limit when written in full.
const MAX_PARAMS: usize = 100_000;

pub const TOO_MANY_MAPS: &str =
    "the game is past the limit of 1,000 versions of its map, with 500,000 vertices in all";
pub const TOO_MANY_PARAMS: &str = "the game is past the limit of 100,000 versions of its parameters";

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
            // Its tasks may all be out of reach by today's rules, and the stored game can be watched even so.
            if let Err(reason @ Unplayable::NoFloor) = level.play_area.check_playable() {
                return Err(reason.to_string());
            }
            self.levels.push(Arc::new(level));
        }
        Ok(())
    }
}

pub fn limited_maps<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<MapFile>, D::Error> {
    input.deserialize_seq(LimitedList { items: Vec::new(), most: MAX_MAPS, refusal: TOO_MANY_MAPS })
}

pub fn limited_params<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<RecordedParams>, D::Error> {
    input.deserialize_seq(LimitedList { items: Vec::new(), most: MAX_PARAMS, refusal: TOO_MANY_PARAMS })
}

/// Stops reading at the limit, for items that take far more memory than their shortest text.
struct LimitedList<T> {
    items: Vec<T>,
    most: usize,
    refusal: &'static str,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for LimitedList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<T>, A::Error> {
        while let Some(item) = list.next_element()? {
            if self.items.len() == self.most {
                return Err(A::Error::custom(self.refusal));
            }
            self.items.push(item);
        }
        Ok(self.items)
    }
}

fn is_past_limit<'a>(maps: impl ExactSizeIterator<Item = &'a Map>) -> bool {
    maps.len() > MAX_MAPS || maps.map(Map::vertices).sum::<usize>() > MAX_VERTICES
}
