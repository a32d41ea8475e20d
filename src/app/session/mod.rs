//! The open work, and the game that follows it.
//!
//! A [`Session`] coordinates parts that each keep their own rules:
//!
//! | Part | What it holds |
//! |---|---|
//! | [`Documents`] | The map and the parameters, with their undo steps and their files |
//! | [`LevelCompiler`] | The level that is compiled from the map |
//! | [`Branches`] | The games played on that map, and the traces of other games |
//! | [`TimeControl`] | The tick on screen, and how it moves |
//! | [`Breakpoints`] | The conditions that pause play |
//! | [`Connection`] | The port on which the user's own game is waited for |
//! | [`Messages`] | What the user has yet to be told |
//!
//! The documents hold what the user last set, and no game ever changes them. The game on screen may have
//! another map and other rules: at an earlier tick, in another branch, or as an experiment's example.
//! Once it is edited, it goes on with those of the documents.

mod branch;
mod branches;
mod branching;
mod breakpoints;
mod comparing;
mod compiler;
mod connection;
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
mod trace_view;
mod traces;
mod undo;
mod work;

use std::path::Path;
use std::sync::Arc;

pub use branch::{Branch, Source};
pub use branches::{Branches, MAX_BRANCHES};
pub use breakpoints::{Breakpoint, Breakpoints};
pub use comparing::{Comparing, Side};
use compiler::LevelCompiler;
use connection::SharedEdits;
pub use connection::{Connection, ListenOptions};
pub use documents::{Baseline, DocumentKind, Documents, Preset};
pub use job::{Job, Worker};
pub use keyboard::PlayedRole;
use messages::Messages;
pub use messages::SessionMessage;
pub use state::{AppState, Hovered};
pub use time_control::{Motion, SPEEDS, ThinkingAgent, TickRange, TimeControl};
pub use undo::UndoDirection;
pub use work::{Attachment, Piece, Storable, Work};

use crate::files::{self, FileError, bundled};
use crate::game::{BranchId, History, Moment, Run, Setup};

use crate::map::{Level, Map, Unplayable};
use crate::params::Params;
use crate::remote::AgentCommands;
use crate::sim::{Edit, KeyboardInput, Tick};
use crate::trace::{Rereading, View};

/// The open work: the documents, the games that are played from them, and the tick on screen.
pub struct Session {
    documents: Documents,
    compiler: LevelCompiler,
    /// The open games. `None` until the map can host a game.
    branches: Option<Branches>,
    time: TimeControl,
    breakpoints: Breakpoints,
    messages: Messages,
    seed: u64,
    agent_commands: AgentCommands,
    /// A restart has had to wait for a map that can host a game.
    is_restart_due: bool,
    /// The link to the user's own game. `None` unless the user has asked to listen.
    connection: Option<Connection>,
    listen_options: ListenOptions,
    shared_edits: SharedEdits,
    /// How the trace on screen is to be read once the drag that changes that has ended.
    next_view: Option<View>,
    /// The trace that is being read in that way.
    rereading: Option<(BranchId, Rereading)>,
    /// The map is being edited under the trace on screen, which gets it once the drag has ended.
    is_map_due_to_trace: bool,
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
            connection: None,
            listen_options: ListenOptions::default(),
            shared_edits: SharedEdits::default(),
            next_view: None,
            rereading: None,
            is_map_due_to_trace: false,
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

    /// The documents, for saying where they are saved. Their contents change through the session,
    /// so that the game follows.
    pub fn documents_mut(&mut self) -> &mut Documents {
        &mut self.documents
    }

    pub fn time(&self) -> &TimeControl {
        &self.time
    }

    /// The time control, for setting the speed, the direction and the range. The cursor moves
    /// through [`Self::seek`], so that the game follows.
    pub fn time_mut(&mut self) -> &mut TimeControl {
        &mut self.time
    }

    pub fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    pub fn breakpoints_mut(&mut self) -> &mut Breakpoints {
        &mut self.breakpoints
    }

    /// Takes the messages that have come up since the last call, oldest first.
    pub fn take_messages(&mut self) -> Vec<SessionMessage> {
        self.messages.take()
    }

    /// The commands that start outside agents, and the seats that those play.
    pub fn agent_commands(&self) -> &AgentCommands {
        &self.agent_commands
    }

    /// Sets the commands of the outside agents, which take their seats at the next restart.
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
        // A trace needs no map of the user's at all.
        let is_recorded_here = || {
            self.branches
                .as_ref()
                .map(Branches::current)
                .is_some_and(|branch| {
                    branch.trace().is_some()
                        || Arc::ptr_eq(branch.history().at(Tick::NEVER).level, self.level())
                })
        };
        self.level()
            .play_area
            .check_playable()
            .err()
            .filter(|_| !is_recorded_here())
    }

    /// Whether one of our own games is on screen, or could be started beside the trace that is.
    pub fn can_simulate(&self) -> bool {
        self.run().is_some()
            || self.trace().is_some() && self.level().play_area.check_playable().is_ok()
    }

    /// The open games. `None` while the map cannot host a game.
    pub fn branches(&self) -> Option<&Branches> {
        self.branches
            .as_ref()
            .filter(|_| self.why_waiting().is_none())
    }

    pub fn branches_mut(&mut self) -> Option<&mut Branches> {
        let is_playable = self.why_waiting().is_none();
        self.branches.as_mut().filter(|_| is_playable)
    }

    /// The history of the current branch.
    pub fn history(&self) -> Option<&History> {
        Some(self.branches()?.current().history())
    }

    /// The run of the current branch, if that is one of our own games.
    pub fn run(&self) -> Option<&Run> {
        self.branches()?.current().run()
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        self.branches_mut()?.current_mut().run_mut()
    }

    /// The game at the cursor.
    pub fn moment(&self) -> Option<Moment<'_>> {
        Some(self.history()?.at(self.cursor()))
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

    /// Starts a new run from the open documents. `None` if the map cannot host a game.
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
            None if self.trace().is_some() => {
                if let Err(reason) = self.level().play_area.check_playable() {
                    self.messages.error(format!(
                        "None of our own games can be played on this map: {reason}"
                    ));
                }
            }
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
