//! From an edited map to the level that the game runs on, without holding up the window.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::Session;
use crate::game::{Gesture, Run};
use crate::map::{Level, Map, MapError, check_limits};
use crate::paint::LevelShapes;
use crate::params::Class;
use crate::sim::Tick;

/// A map with more vertices than this compiles on another thread.
const COMPILED_AT_ONCE: usize = 1_500;

pub struct Compiling {
    map: Arc<Map>,
    gesture: Gesture,
    thread: JoinHandle<Result<LevelShapes, MapError>>,
}

/// The level, with all that its first frame and its agents' first choices would otherwise have to work out.
fn prepare(map: Arc<Map>, hull_thickness: f64) -> Result<LevelShapes, MapError> {
    let level = Level::compile(map)?;
    level.walking_distance(level.play_area.hub, level.play_area.hub);
    Ok(LevelShapes::new(level.into(), hull_thickness))
}

impl Session {
    pub(super) fn follow_map(&mut self, map: &Arc<Map>, gesture: Gesture) -> Result<(), MapError> {
        if map.vertices() <= COMPILED_AT_ONCE {
            self.compiling = None;
            self.adopt(Level::compile(map.clone())?.into(), gesture);
            return Ok(());
        }
        check_limits(map)?;
        if self.compiling.is_none() {
            let (own, hull_thickness) = (map.clone(), self.params().look.hull_thickness);
            let thread = std::thread::spawn(move || prepare(own, hull_thickness));
            self.compiling = Some(Compiling { map: map.clone(), gesture, thread });
        }
        Ok(())
    }

    /// Takes in a level that has finished compiling, gives its shapes, and starts on any newer map.
    pub fn poll(&mut self) -> anyhow::Result<Option<LevelShapes>> {
        let Some(Compiling { map, gesture, thread }) = self.compiling.take_if(|own| own.thread.is_finished())
        else {
            return Ok(None);
        };
        let level_shapes = thread.join().map_err(|_| anyhow::anyhow!("the map could not be compiled"))?;
        level_shapes.iter().for_each(|level_shapes| self.adopt(level_shapes.level.clone(), gesture));
        if map != *self.map() {
            self.follow_map(&self.map().clone(), gesture)?;
        }
        Ok(Some(level_shapes?))
    }

    /// A game in which nothing has happened yet starts afresh, with the map's new button and tasks. Says whether it did.
    fn deal_again(&mut self) -> bool {
        let is_unplayed = self.run().is_some_and(|run| run.history().last() == Tick(0) && !run.is_edited());
        let fresh = is_unplayed.then(|| self.fresh_run()).flatten();
        let (Some(fresh), Some(branches)) = (fresh, self.branches_mut()) else { return false };
        branches.current_mut().run = fresh;
        true
    }

    fn adopt(&mut self, level: Arc<Level>, gesture: Gesture) {
        self.level = level;
        // A restart that had to wait for a playable map is due now.
        let is_stale = |run: &Run| {
            run.history().seed != self.seed
                || run.history().at(Tick(0)).rules.differs_in(Class::Setup, self.params())
        };
        if self.branches.as_ref().is_none_or(|branches| is_stale(&branches.current().run)) {
            self.restart(self.seed);
        } else if !self.deal_again() {
            if self.moment().is_some_and(|moment| !Arc::ptr_eq(moment.level, &self.level)) {
                self.rewind_rules(super::EARLIER_RULES, gesture);
            }
            self.send_rules(None);
            self.send_level(Some(gesture));
        }
    }
}
