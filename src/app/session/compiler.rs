//! From an edited map to the level that the game runs on, without holding up the window.

use std::sync::Arc;

use crate::game::Gesture;
use crate::host::task::Task;
use crate::map::{Level, Map, MapError, check_limits};
use crate::paint::LevelShapes;

/// A map with more vertices than this compiles on another thread.
const MAX_VERTICES_AT_ONCE: usize = 1_500;

/// Compiles edited maps into levels. There is always a level: the old one stays until a newer map
/// has compiled. One map compiles at a time.
pub struct LevelCompiler {
    level: Arc<Level>,
    /// The shapes of a small map that has just compiled.
    ready_shapes: Option<LevelShapes>,
    background: Option<BackgroundCompile>,
}

/// A map that is being compiled in the background, and the gesture that edited it.
struct BackgroundCompile {
    map: Arc<Map>,
    gesture: Gesture,
    task: Task<Result<LevelShapes, MapError>>,
}

/// What a compile on another thread came to.
pub struct Compiled {
    pub map: Arc<Map>,
    /// The gesture that made that map.
    pub gesture: Gesture,
    pub shapes: Result<LevelShapes, MapError>,
}

impl LevelCompiler {
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            level,
            ready_shapes: None,
            background: None,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn is_busy(&self) -> bool {
        self.background.is_some()
    }

    /// Says whether the level is that of `map` already. A large map comes out of [`Self::poll`] instead, or
    /// is passed over if another is still compiling.
    pub fn compile(
        &mut self,
        map: &Arc<Map>,
        gesture: Gesture,
        hull_thickness: f64,
    ) -> Result<bool, MapError> {
        if map.vertex_count() <= MAX_VERTICES_AT_ONCE {
            self.background = None;
            let shapes = LevelShapes::compile(map.clone(), hull_thickness)?;
            self.level = shapes.level.clone();
            self.ready_shapes = Some(shapes);
            return Ok(true);
        }
        check_limits(map)?;
        if self.background.is_none() {
            let map_for_task = map.clone();
            let task = Task::start(async move || compile_with_shapes(map_for_task, hull_thickness));
            self.background = Some(BackgroundCompile {
                map: map.clone(),
                gesture,
                task,
            });
        }
        Ok(false)
    }

    pub fn take_ready_shapes(&mut self) -> Option<LevelShapes> {
        self.ready_shapes.take()
    }

    /// Takes in the level from the other thread, if that has finished.
    pub fn poll(&mut self) -> anyhow::Result<Option<Compiled>> {
        let finished = self
            .background
            .take_if(|background| background.task.is_finished());
        let Some(BackgroundCompile { map, gesture, task }) = finished else {
            return Ok(None);
        };
        let shapes = task
            .join()
            .ok_or_else(|| anyhow::anyhow!("the map could not be compiled"))?;
        if let Ok(shapes) = &shapes {
            self.level = shapes.level.clone();
        }
        Ok(Some(Compiled {
            map,
            gesture,
            shapes,
        }))
    }
}

/// The level, with all that its first frame and its agents' first choices would otherwise have to work out.
fn compile_with_shapes(map: Arc<Map>, hull_thickness: f64) -> Result<LevelShapes, MapError> {
    let level = Level::compile(map)?;
    level.walking_distance(level.play_area.hub, level.play_area.hub);
    Ok(LevelShapes::new(level.into(), hull_thickness))
}
