//! The open work, and the run that follows it.
//!
//! The map and the parameters here are what the user last set. The run may show an earlier tick,
//! with the map and rules of that time. An edit there goes on from those rules, but with the latest map.

mod branching;
mod compiling;
mod playback;

use std::path::PathBuf;
use std::sync::Arc;

pub use playback::{Breakpoint, Motion, OVERTIME};

use super::undo::{Direction, Undoable};
use crate::game::{AgentFailure, Branches, Gesture, Moment, Run, Setup};
use crate::map::{Level, Map, MapError, Unplayable};
use crate::params::{Class, Params};
use crate::remote::AgentCommands;
use crate::sim::{Edit, EditError, Intervention, PlayerId, Tick};

const EARLIER_RULES: &str = "return to earlier rules";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Map,
    Params,
}

/// Something that the user should be told.
pub enum News {
    Remark(String),
    Complaint(String),
    /// A breakpoint was hit, with the player to look at.
    Break(String, Option<PlayerId>),
    Failed(AgentFailure),
}

pub struct Session {
    params: Undoable<Params>,
    map: Undoable<Arc<Map>>,
    /// Of the newest map that has compiled.
    level: Arc<Level>,
    compiling: Option<compiling::Compiling>,
    /// The map as it is on disk or in the program; `None` if it is in neither.
    pub saved_map: Option<Arc<Map>>,
    /// The parameters as the preset's file has them.
    pub saved_params: Params,
    pub map_path: Option<PathBuf>,
    pub preset_path: Option<PathBuf>,
    seed: u64,
    /// `None` until the map can host a game.
    branches: Option<Branches>,
    pub agent_commands: AgentCommands,
    cursor: Tick,
    /// Seconds by which the clock is ahead of the cursor.
    lead: f64,
    pub motion: Motion,
    pub speed: f64,
    /// Both ends are included.
    pub range: Option<(Tick, Tick)>,
    pub looping: bool,
    pub breakpoints: Vec<Breakpoint>,
    /// The outside agent that time is waiting for, and since when.
    pub thinking: Option<(PlayerId, std::time::Instant)>,
    /// Since the caller last emptied this.
    pub news: Vec<News>,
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
            branches: Run::new(&setup).ok().map(Branches::new),
            agent_commands: AgentCommands::default(),
            level: setup.level,
            compiling: None,
            map_path: None,
            preset_path: None,
            seed: setup.seed,
            cursor: Tick(0),
            lead: 0.0,
            motion: Motion::Forward,
            range: None,
            looping: false,
            breakpoints: Vec::new(),
            thinking: None,
            news: Vec::new(),
            speed: 1.0,
            held: false,
            came_from: None,
        }
    }

    pub fn params(&self) -> &Params {
        self.params.get()
    }

    /// The sliders as the tick on screen has them, if a later tick of its run changed a rule.
    pub fn earlier_rules(&self) -> Option<Params> {
        let moment = self.moment()?;
        let latest = moment.history.at(Tick::NEVER).rules;
        let is_earlier = !std::ptr::eq::<Params>(moment.rules, latest)
            && moment.rules.differs_in(Class::Rule, latest)
            && !latest.differs_in(Class::Rule, self.params());
        is_earlier.then(|| moment.rules.with_looks(self.params()))
    }

    /// Sets the sliders to those, so that an edit in the past changes no rule besides.
    pub fn rewind_rules(&mut self, label: &str, gesture: Gesture) {
        self.earlier_rules().into_iter().for_each(|params| self.params.set(params, label, gesture));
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
        self.branches().map(|branches| &branches.current().run)
    }

    pub fn branches(&self) -> Option<&Branches> {
        self.branches.as_ref().filter(|_| self.why_waiting().is_none())
    }

    pub fn branches_mut(&mut self) -> Option<&mut Branches> {
        self.branches.as_mut().filter(|_| self.level.play_area.check_playable().is_ok())
    }

    /// The map and parameters as last set, with built-in agents in every seat.
    pub fn setup(&self) -> Setup {
        Setup::new(self.level.clone(), self.params().clone(), self.seed)
    }

    pub fn why_waiting(&self) -> Option<Unplayable> {
        self.level.play_area.check_playable().err()
    }

    pub fn moment(&self) -> Option<Moment<'_>> {
        self.run().map(|run| run.history().at(self.cursor))
    }

    pub fn is_at_end(&self) -> bool {
        self.moment().is_some_and(|moment| moment.game_state.ended.is_some())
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

    /// `None` if the map cannot host a game.
    fn fresh_run(&self) -> Option<Run> {
        Run::new(&Setup { lineup: self.agent_commands.lineup(), ..self.setup() }).ok()
    }

    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        if let Some(run) = self.fresh_run() {
            match &mut self.branches {
                Some(branches) => self.news.extend(branches.restart(run).map(made_room)),
                None => self.branches = Some(Branches::new(run)),
            }
        }
        self.rewind();
    }

    fn rewind(&mut self) {
        (self.cursor, self.lead, self.came_from, self.thinking) = (Tick(0), 0.0, None, None);
        (self.range, self.looping) = (None, false);
        if self.motion != Motion::Forward {
            self.motion = Motion::Paused;
        }
    }

    pub fn release(&mut self) {
        self.held = false;
    }

    /// Replaces the map, forgets its undo steps and its branches, and starts a new game.
    pub fn open_map(&mut self, level: impl Into<Arc<Level>>, path: Option<PathBuf>, is_saved: bool) {
        let level = level.into();
        self.map = Undoable::new(level.map.clone());
        self.saved_map = Some(level.map.clone()).filter(|_| is_saved);
        (self.level, self.map_path, self.compiling, self.branches) = (level, path, None, None);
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
            self.held = true;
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

    pub fn intervene(&mut self, intervention: Intervention, gesture: Gesture) -> Result<(), EditError> {
        self.level.play_area.check_playable()?;
        let earlier = self.earlier_rules();
        self.edit(Edit::Intervene(intervention), None)?;
        earlier.into_iter().for_each(|params| self.params.set(params, EARLIER_RULES, gesture));
        self.send_rules(None);
        self.send_level(None);
        Ok(())
    }

    /// With no gesture, only if the game lacks them.
    fn send_rules(&mut self, gesture: Option<Gesture>) {
        if gesture.is_some()
            || self.moment().is_some_and(|moment| moment.rules.differs_in(Class::Rule, self.params()))
        {
            self.send(Edit::Rules(Arc::new(self.params().clone())), gesture);
        }
    }

    /// While the level cannot host a game, the run waits for one that can.
    fn send_level(&mut self, gesture: Option<Gesture>) {
        if self.moment().is_some_and(|moment| !Arc::ptr_eq(moment.level, &self.level)) {
            self.send(Edit::Level(self.level.clone()), gesture);
        }
    }

    fn send(&mut self, edit: Edit, gesture: Option<Gesture>) {
        if let Err(refusal) = self.edit(edit, gesture) {
            self.news.push(News::Complaint(refusal.to_string()));
        }
    }

    fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), EditError> {
        let (cursor, Some(branches)) = (self.cursor, self.branches_mut()) else { return Ok(()) };
        let before = branches.current().id;
        let dropped = branches.edit(cursor, edit, gesture)?;
        if branches.current().id != before {
            self.news.push(News::Remark(format!("Forked at {cursor}. The old future is kept in Branches")));
        }
        self.news.extend(dropped.map(made_room));
        self.held |= gesture.is_some();
        (self.came_from, self.thinking) = (None, None);
        self.lead = if self.is_at_end() { OVERTIME } else { 0.0 };
        Ok(())
    }
}

fn made_room(title: String) -> News {
    News::Remark(format!(
        "The oldest unnamed branch, “{title}”, was dropped to make room. Name a branch to keep it"
    ))
}
