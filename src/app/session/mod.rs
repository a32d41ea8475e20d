//! The open work, and the game that follows it.
//!
//! A [`Session`] coordinates parts that each keep their own rules:
//!
//! | Part | What it holds |
//! |---|---|
//! | [`Documents`] | The map and the parameters, with their undo steps and their files |
//! | [`LevelCompiler`] | The level that is compiled from the map |
//! | [`Branches`] | The games played on that map |
//! | [`TimeControl`] | The tick on screen, and how it moves |
//! | [`Breakpoints`] | The conditions that pause play |
//! | [`Messages`] | What the user has yet to be told |
//!
//! The documents hold what the user last set, and no game ever changes them. The game on screen may have
//! another map and other rules: at an earlier tick, in another branch, or as an experiment's example.
//! Once it is edited, it goes on with those of the documents.

mod branching;
mod breakpoints;
mod compiler;
mod documents;
mod editing;
mod job;
mod keyboard;
mod links;
mod messages;
mod playing;
mod restoring;
mod state;
mod time_control;
mod undo;
mod work;

use std::path::Path;
use std::sync::Arc;

pub use breakpoints::{Breakpoint, Breakpoints};
use compiler::LevelCompiler;
pub use documents::{DocumentKind, Documents, Preset};
pub use job::{Job, Worker};
pub use keyboard::PlayedRole;
use messages::Messages;
pub use messages::SessionMessage;
pub use state::{AppState, Hovered};
pub use time_control::{Motion, SPEEDS, ThinkingAgent, TickRange, TimeControl};
pub use undo::UndoDirection;
pub use work::{Attachment, Piece, Storable, Work};

use crate::files::{self, FileError, bundled};
use crate::game::{Branches, Moment, Run, Setup};
use crate::map::{Level, Map, Unplayable};
use crate::params::Params;
use crate::remote::AgentCommands;
use crate::sim::{Edit, KeyboardInput, Tick};

pub struct Session {
    documents: Documents,
    compiler: LevelCompiler,
    /// `None` until the map can host a game.
    branches: Option<Branches>,
    time: TimeControl,
    breakpoints: Breakpoints,
    messages: Messages,
    seed: u64,
    agent_commands: AgentCommands,
    /// A restart has had to wait for a map that can host a game.
    is_restart_due: bool,
}

impl Session {
    /// The parameters must not conflict.
    pub fn new(setup: Setup) -> Self {
        Self {
            documents: Documents::new(setup.level.map.clone(), Params::clone(&setup.params)),
            branches: Run::new(&setup).ok().map(Branches::new),
            compiler: LevelCompiler::new(setup.level),
            time: TimeControl::default(),
            breakpoints: Breakpoints::default(),
            messages: Messages::default(),
            seed: setup.seed,
            agent_commands: AgentCommands::default(),
            is_restart_due: false,
        }
    }

    /// What a first start shows: the first bundled map, with the default parameters.
    pub fn first() -> Result<Self, FileError> {
        let level = files::load_map(Path::new(bundled::MAPS[0].name))?;
        Ok(Self::new(Setup::new(level, Params::default(), 1)))
    }

    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// For saying where the documents are saved. Their contents change through the session, so that the game follows.
    pub fn documents_mut(&mut self) -> &mut Documents {
        &mut self.documents
    }

    pub fn time(&self) -> &TimeControl {
        &self.time
    }

    /// For the speed, the direction and the range. The cursor moves through [`Self::seek`], so that the game follows.
    pub fn time_mut(&mut self) -> &mut TimeControl {
        &mut self.time
    }

    pub fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    pub fn breakpoints_mut(&mut self) -> &mut Breakpoints {
        &mut self.breakpoints
    }

    /// All that has come up since the last call, oldest first.
    pub fn take_messages(&mut self) -> Vec<SessionMessage> {
        self.messages.take()
    }

    /// The commands that start outside agents, and the seats that those play.
    pub fn agent_commands(&self) -> &AgentCommands {
        &self.agent_commands
    }

    /// They take their seats at the next restart.
    pub fn set_agent_commands(&mut self, agent_commands: AgentCommands) {
        self.agent_commands = agent_commands;
    }

    pub fn params(&self) -> &Params {
        self.documents.params()
    }

    pub fn map(&self) -> &Arc<Map> {
        self.documents.map()
    }

    /// The level of the newest map that has compiled.
    pub fn level(&self) -> &Arc<Level> {
        self.compiler.level()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The tick on screen.
    pub fn cursor(&self) -> Tick {
        self.time.cursor()
    }

    /// Why the map cannot host a game, if it cannot. The game waits meanwhile.
    pub fn why_waiting(&self) -> Option<Unplayable> {
        // A recording may be on a map that only the rules of its time could host.
        let is_recorded_here = || {
            let run = self
                .branches
                .as_ref()
                .map(|branches| &branches.current().run);
            run.is_some_and(|run| Arc::ptr_eq(run.history().at(Tick::NEVER).level, self.level()))
        };
        self.level()
            .play_area
            .check_playable()
            .err()
            .filter(|_| !is_recorded_here())
    }

    /// `None` while the map cannot host a game.
    pub fn branches(&self) -> Option<&Branches> {
        self.branches
            .as_ref()
            .filter(|_| self.why_waiting().is_none())
    }

    pub fn branches_mut(&mut self) -> Option<&mut Branches> {
        let is_playable = self.why_waiting().is_none();
        self.branches.as_mut().filter(|_| is_playable)
    }

    /// The game of the current branch.
    pub fn run(&self) -> Option<&Run> {
        self.branches().map(|branches| &branches.current().run)
    }

    /// The game at the cursor.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.run().map(|run| run.history().at(self.cursor()))
    }

    /// Whether the game is over at the cursor.
    pub fn is_at_end(&self) -> bool {
        self.moment()
            .is_some_and(|moment| moment.game_state.ended.is_some())
    }

    /// The map and parameters as last set, with built-in agents in every seat.
    pub fn setup(&self) -> Setup {
        Setup::new(self.level().clone(), self.params().clone(), self.seed)
    }

    /// `None` if the map cannot host a game.
    fn fresh_run(&self) -> Option<Run> {
        Run::new(&Setup {
            lineup: self.agent_commands.lineup(),
            ..self.setup()
        })
        .ok()
    }

    /// Starts a new game on the map and parameters as last set. A person at the keyboard keeps their colour.
    pub fn restart(&mut self, seed: u64) {
        let seated = self.keyboard_player();
        self.start_game(seed);
        if let Some(player) =
            seated.filter(|player| player.index() < self.params().game.players as usize)
        {
            self.edit_game(Edit::Keyboard(KeyboardInput::TakeOver(player)), None);
        }
    }

    /// The same with agents in every seat.
    fn start_game(&mut self, seed: u64) {
        self.seed = seed;
        match self.fresh_run() {
            Some(run) => self.begin_run(run),
            None => {
                self.is_restart_due = true;
                self.time.rewind();
            }
        }
    }

    /// Shows the start of a run, as a new branch.
    fn begin_run(&mut self, run: Run) {
        self.seed = run.setup().seed;
        self.is_restart_due = false;
        self.time.rewind();
        match &mut self.branches {
            Some(branches) => branches.restart(run),
            None => self.branches = Some(Branches::new(run)),
        }
    }
}
