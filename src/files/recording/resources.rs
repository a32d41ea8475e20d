//! The versions of the map and of the parameters that a stored game refers to.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::error::RecordingError;
use crate::files::map::MapFile;
use crate::files::preset::{RecordedParams, StoredParams};
use crate::game::Setup;
use crate::map::{Level, Map, Unplayable};
use crate::params::{Class, Params};

/// The most versions of the map in one game. Each is compiled on opening, so their number and their
/// vertices together are limited.
const MAX_MAPS: usize = 1_000;
const MAX_VERTICES: usize = 500_000;

/// The most versions of the parameters in one game: more than fit into the size limit when written
/// in full.
const MAX_PARAMS: usize = 100_000;

/// The maps and parameters of a stored game, which refers to them by position. The first of each
/// started the game.
#[derive(Default)]
pub struct Resources {
    pub levels: Vec<Arc<Level>>,
    pub params: Vec<Arc<Params>>,
}

impl Resources {
    pub fn starting_with(setup: &Setup) -> Self {
        Self {
            levels: vec![setup.level.clone()],
            params: vec![setup.params.clone()],
        }
    }

    pub fn is_past_limit(&self) -> bool {
        is_past_limit(self.levels.iter().map(|level| &*level.map))
    }

    pub fn stored_maps(&self, from: usize) -> Vec<MapFile> {
        self.levels[from..]
            .iter()
            .map(|level| Map::clone(&level.map).into())
            .collect()
    }

    pub fn stored_params(&self, from: usize) -> Vec<RecordedParams> {
        self.params[from..]
            .iter()
            .map(|params| RecordedParams(StoredParams(Params::clone(params))))
            .collect()
    }

    /// Refuses any that could not be those of one game with that many players.
    pub fn add_stored(
        &mut self,
        maps: Vec<MapFile>,
        params: Vec<RecordedParams>,
        players: usize,
    ) -> Result<(), RecordingError> {
        let maps: Vec<Map> = maps.into_iter().map(Map::from).collect();
        if is_past_limit(maps.iter()) {
            return Err(RecordingError::TooManyMaps);
        }
        if params.len() > MAX_PARAMS {
            return Err(RecordingError::TooManyParams);
        }
        for RecordedParams(StoredParams(params)) in params {
            params.check()?;
            let is_other_game = self
                .params
                .first()
                .is_some_and(|first| first.differs_in(Class::Setup, &params));
            if params.game.players as usize != players || is_other_game {
                return Err(RecordingError::WrongPlayerCount);
            }
            self.params.push(Arc::new(params));
        }
        for map in maps {
            let level = Level::compile(map)?;
            // Its tasks may all be out of reach by today's rules, and the stored game can be watched even so.
            if let Err(reason @ Unplayable::NoFloor) = level.play_area.check_playable() {
                return Err(reason.into());
            }
            self.levels.push(Arc::new(level));
        }
        Ok(())
    }
}

pub fn limited_maps<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<MapFile>, D::Error> {
    input.deserialize_seq(LimitedList {
        items: Vec::new(),
        most: MAX_MAPS,
    })
}

pub fn limited_params<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<RecordedParams>, D::Error> {
    input.deserialize_seq(LimitedList {
        items: Vec::new(),
        most: MAX_PARAMS,
    })
}

/// Keeps one item more than the limit, by which the list is then refused, and skips the rest.
/// It is for items that take far more memory than their shortest text.
struct LimitedList<T> {
    items: Vec<T>,
    most: usize,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for LimitedList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<T>, A::Error> {
        while let Some(item) = list.next_element()? {
            self.items.push(item);
            if self.items.len() > self.most {
                while list.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(self.items)
    }
}

fn is_past_limit<'a>(maps: impl ExactSizeIterator<Item = &'a Map>) -> bool {
    maps.len() > MAX_MAPS || maps.map(Map::vertex_count).sum::<usize>() > MAX_VERTICES
}
