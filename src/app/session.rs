//! The open work, and the run that follows it.
//!
//! The map and the parameters here are what the user last set. The run may show an earlier tick,
//! with the map and rules of that time; the next edit brings it up to date from the tick on screen.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use super::undo::{Direction, Undoable};
use crate::game::{Gesture, Moment, Run, Setup};
use crate::map::{Level, Map, MapError, Unplayable};
use crate::params::{Class, Params};
use crate::sim::{Edit, Intervention, Refusal, TICKS_PER_SECOND, Tick};

/// Seconds for which the last animations of a finished game play on.
pub const OVERTIME: f64 = 3.0;

/// A map with more vertices than this compiles on another thread.
const COMPILED_AT_ONCE: usize = 1_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Map,
    Params,
}

type Compiled = (Arc<Map>, Result<Level, MapError>);

pub struct Session {
    params: Undoable<Params>,
    map: Undoable<Arc<Map>>,
    /// Of the newest map that has compiled.
    level: Arc<Level>,
    compiling: Option<(JoinHandle<Compiled>, Gesture)>,
    /// The map as it is on disk or in the program; `None` if it is in neither.
    pub saved_map: Option<Arc<Map>>,
    /// The parameters as the preset's file has them.
    pub saved_params: Params,
    pub map_path: Option<PathBuf>,
    pub preset_path: Option<PathBuf>,
    seed: u64,
    /// `None` until the map can host a game.
    run: Option<Run>,
    cursor: Tick,
    /// Seconds by which the clock is ahead of the cursor.
    lead: f64,
    pub playing: bool,
    pub speed: f64,
    /// A drag is editing the tick on screen, so time stands still.
    held: bool,
    /// Where the cursor was before it jumped to look at something.
    pub came_from: Option<Tick>,
}

impl Session {
    /// The parameters must not conflict.
    pub fn new(setup: Setup) -> Self {
        Self {
            params: Undoable::new((*setup.params).clone()),
            map: Undoable::new(setup.level.map.clone()),
            saved_map: Some(setup.level.map.clone()),
            saved_params: (*setup.params).clone(),
            run: Run::new(&setup).ok(),
            level: setup.level,
            compiling: None,
            map_path: None,
            preset_path: None,
            seed: setup.seed,
            cursor: Tick(0),
            lead: 0.0,
            playing: true,
            speed: 1.0,
            held: false,
            came_from: None,
        }
    }

    pub fn params(&self) -> &Params {
        self.params.get()
    }

    pub fn map(&self) -> &Arc<Map> {
        self.map.get()
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn cursor(&self) -> Tick {
        self.cursor
    }

    pub fn lead(&self) -> f64 {
        self.lead
    }

    /// `None` while the map cannot host a game. The run waits meanwhile.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref().filter(|_| self.why_waiting().is_none())
    }

    pub fn why_waiting(&self) -> Option<Unplayable> {
        self.level.venue.can_host().err()
    }

    pub fn moment(&self) -> Option<Moment<'_>> {
        self.run().map(|run| run.history().at(self.cursor))
    }

    pub fn is_at_end(&self) -> bool {
        self.moment().is_some_and(|moment| moment.board.ended.is_some())
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_map.as_ref() != Some(self.map())
    }

    /// Whether a preset that has a file differs from it.
    pub fn is_preset_unsaved(&self) -> bool {
        self.preset_path.is_some() && self.saved_params != *self.params()
    }

    pub fn mark_saved(&mut self, path: PathBuf) {
        (self.saved_map, self.map_path) = (Some(self.map().clone()), Some(path));
    }

    pub fn title(&self) -> String {
        let file =
            self.map_path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        format!(
            "{}{} - Ghostlight",
            file.as_deref().unwrap_or(&self.map().name),
            if self.is_unsaved() { "*" } else { "" }
        )
    }

    /// Lets `seconds` of real time pass. Says whether anything is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        if !self.playing || self.held || self.run().is_none() {
            return self.compiling.is_some();
        }
        // A slow frame must not make the next one slower still.
        let seconds = seconds.min(0.1);
        if self.is_at_end() {
            self.lead = (self.lead + seconds).min(OVERTIME);
            return self.lead < OVERTIME || self.compiling.is_some();
        }
        let due = self.lead + seconds * self.speed;
        let ticks = (due * TICKS_PER_SECOND - 1e-3).ceil().max(0.0);
        self.move_cursor(self.cursor.plus(ticks as i64));
        self.lead = (due - ticks / TICKS_PER_SECOND).min(0.0);
        true
    }

    fn move_cursor(&mut self, tick: Tick) {
        if let Some(run) = self.run.as_mut().filter(|_| self.level.venue.can_host().is_ok()) {
            run.reach(tick);
            self.cursor = tick.min(run.history().last());
        }
    }

    /// Pauses at a tick, playing on to it if need be.
    pub fn seek(&mut self, tick: Tick) {
        self.move_cursor(tick);
        self.playing = false;
        self.lead = if self.is_at_end() { OVERTIME } else { 0.0 };
    }

    pub fn restart(&mut self, seed: u64) {
        self.run =
            Run::new(&Setup { level: self.level.clone(), params: Arc::new(self.params().clone()), seed })
                .ok();
        (self.seed, self.cursor, self.lead, self.came_from) = (seed, Tick(0), 0.0, None);
    }

    pub fn release(&mut self) {
        self.held = false;
    }

    /// Replaces the map, forgets its undo steps and starts a new game.
    pub fn open_map(&mut self, level: Level, path: Option<PathBuf>, is_saved: bool) {
        self.map = Undoable::new(level.map.clone());
        self.saved_map = Some(level.map.clone()).filter(|_| is_saved);
        (self.level, self.map_path, self.compiling) = (Arc::new(level), path, None);
        self.restart(self.seed);
    }

    /// Says whether the game had to restart.
    pub fn set_params(&mut self, params: Params, label: &str, gesture: Gesture) -> bool {
        let before = self.params().clone();
        self.params.set(params, label, gesture);
        self.follow_params(&before, gesture)
    }

    fn follow_params(&mut self, before: &Params, gesture: Gesture) -> bool {
        let restarts = self.params().differs_in(Class::Setup, before);
        if restarts {
            self.restart(self.seed);
        } else if self.params().differs_in(Class::Rule, before) {
            self.send_level(None);
            self.send_rules(Some(gesture));
        }
        restarts
    }

    /// A map that does not compile is refused, and changes nothing.
    pub fn set_map(&mut self, map: Map, label: &str, gesture: Gesture) -> Result<(), MapError> {
        if map != **self.map() {
            let map = Arc::new(map);
            self.follow_map(&map, gesture)?;
            self.map.set(map, label, gesture);
        }
        Ok(())
    }

    fn follow_map(&mut self, map: &Arc<Map>, gesture: Gesture) -> Result<(), MapError> {
        if map.vertices() <= COMPILED_AT_ONCE {
            self.compiling = None;
            self.adopt(Level::compile(map.clone())?, gesture);
            return Ok(());
        }
        crate::map::check_limits(map)?;
        if self.compiling.is_none() {
            let map = map.clone();
            self.compiling = Some((std::thread::spawn(move || (map.clone(), Level::compile(map))), gesture));
        }
        Ok(())
    }

    /// Takes in a level that has finished compiling, and starts on any newer map.
    pub fn poll(&mut self) -> anyhow::Result<()> {
        let Some((thread, gesture)) = self.compiling.take_if(|(thread, _)| thread.is_finished()) else {
            return Ok(());
        };
        let (map, level) = thread.join().map_err(|_| anyhow::anyhow!("the map could not be compiled"))?;
        let adopted = level.map(|level| self.adopt(level, gesture));
        if map != *self.map() {
            self.follow_map(&self.map().clone(), gesture)?;
        }
        Ok(adopted?)
    }

    fn adopt(&mut self, level: Level, gesture: Gesture) {
        self.level = Arc::new(level);
        if self.run.is_none() {
            self.restart(self.seed);
        } else {
            self.send_rules(None);
            self.send_level(Some(gesture));
        }
    }

    /// The label of the step that undo or redo would take in one kind of work.
    pub fn next_step(&self, work: Work, direction: Direction) -> Option<(&str, Gesture)> {
        if work == Work::Map { self.map.next(direction) } else { self.params.next(direction) }
    }

    /// The work that was changed last, or for redo the one that was undone last.
    pub fn latest_work(&self, direction: Direction) -> Option<Work> {
        let steps = [Work::Map, Work::Params]
            .into_iter()
            .filter_map(|work| Some((self.next_step(work, direction)?.1.0, work)));
        let step = if direction == Direction::Undo {
            steps.max_by_key(|step| step.0)
        } else {
            steps.min_by_key(|step| step.0)
        };
        step.map(|(_, work)| work)
    }

    /// Says whether the game had to restart.
    pub fn step_back_or_forth(
        &mut self,
        work: Work,
        direction: Direction,
        gesture: Gesture,
    ) -> Result<bool, MapError> {
        if work == Work::Map {
            self.map.step(direction);
            return self.follow_map(&self.map().clone(), gesture).map(|()| false);
        }
        let before = self.params().clone();
        self.params.step(direction);
        Ok(self.follow_params(&before, gesture))
    }

    pub fn intervene(&mut self, intervention: Intervention) -> Result<(), Refusal> {
        self.level.venue.can_host()?;
        self.edit(Edit::Intervene(intervention), None)?;
        self.send_rules(None);
        self.send_level(None);
        Ok(())
    }

    /// With no gesture, only if the game lacks them.
    fn send_rules(&mut self, gesture: Option<Gesture>) {
        let stale = self
            .run
            .as_ref()
            .is_some_and(|run| run.history().at(self.cursor).rules.differs_in(Class::Rule, self.params()));
        if stale || gesture.is_some() {
            // Rules are never refused.
            _ = self.edit(Edit::Rules(Arc::new(self.params().clone())), gesture);
        }
    }

    fn send_level(&mut self, gesture: Option<Gesture>) {
        if self.run.as_ref().is_some_and(|run| !Arc::ptr_eq(run.history().at(self.cursor).level, &self.level))
        {
            // A level that cannot host a game is refused, and the run waits for one that can.
            _ = self.edit(Edit::Level(self.level.clone()), gesture);
        }
    }

    fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), Refusal> {
        let Some(run) = &mut self.run else { return Ok(()) };
        run.edit(self.cursor, edit, gesture)?;
        self.held |= gesture.is_some();
        self.came_from = None;
        self.lead = if self.is_at_end() { OVERTIME } else { 0.0 };
        Ok(())
    }
}
