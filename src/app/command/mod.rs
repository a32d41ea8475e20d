//! Everything that the user can ask for, as plain data. Menus, shortcuts, the palette and the help screen all read from here.

mod catalogue;
mod clipboard;
mod describe;
mod file_action;
mod ghost_background;
mod seat;
mod shortcuts;
mod switch;
mod tabs;
mod time_travel;
mod your_game;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

pub use catalogue::{CommandGroup, GAME_EXPORTS, SEEK_COMMANDS};
pub use clipboard::ClipboardAction;
pub use file_action::{FileAction, FilmFormat};
pub use ghost_background::GhostBackground;
pub use seat::{STEERING_KEYS, SeatAction, SeatCommand};
#[cfg(test)]
pub use shortcuts::shortcuts;
pub use shortcuts::{FLIP_KEY, pressed_commands};
pub use switch::Switch;
pub use time_travel::TimeTravel;
pub use your_game::GameCommand;

use super::session::{DocumentKind, Piece};
use crate::files::{ImportAnswers, LabelledMap, MapArt, Tab};
use crate::game::{BranchId, InputLog};
use crate::geom::Point;
use crate::map::{Arrangement, Item, Level, Map};
use crate::paint::sprites::art::ArtMarks;
use crate::paint::{Heat, Overlay, Viewpoint};
use crate::params::Params;
use crate::remote::AgentCommands;
use crate::sim::{Intervention, KeyboardInput, PlayerId, Tick};

/// The long step of Page Up and Page Down, in ticks.
const FIVE_SECONDS: i64 = 300;

/// Something that the user asks for. Panels queue commands, and the shell executes them after the
/// frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    PlayPause,
    /// Moves the cursor by this many ticks, which is backwards if negative.
    Step(i64),
    Seek(Tick),
    /// Seeks, looks at the place, and remembers the way back.
    JumpTo {
        tick: Tick,
        place: Option<Point>,
    },
    JumpBack,
    GoToFirstGhost,
    Speed(f64),
    Faster,
    Slower,
    Restart,
    NextSeed,
    Seed(u64),
    TimeTravel(TimeTravel),
    /// Deletes a branch. One that the user has named, forked or played goes to Earlier work.
    DeleteBranch(BranchId),
    Seat(SeatCommand),
    Game(GameCommand),
    /// Shows a tick of a game with other rules and another seed. The tuning stays as it is.
    OpenGame {
        params: Box<Params>,
        seed: u64,
        tick: Tick,
    },
    /// Shows the end of a game that outside agents played in the background.
    OpenPlayedGame(PlayedGame),
    /// Says who plays from outside, and restarts the game.
    SeatAgents(AgentCommands),
    /// Plays on with a fresh process, after an outside agent failed.
    RetryAgents,
    /// Plays on with the built-in agent in that player's seat, after an outside agent failed.
    DismissAgent(PlayerId),
    ExportFilm,
    /// A picture of the canvas as it is, to a file or to the clipboard.
    SaveCanvasPicture,
    CopyCanvasPicture,
    /// A link to the moment on screen.
    CopyLink,
    OpenLink(String),
    /// Where the links that the desktop app copies lead to.
    PageAddress(String),
    /// Starts the balance report. This and the next two run an experiment on the open map and
    /// rules.
    CheckBalance,
    RunSweep,
    RunTrial,

    Select(PlayerId),
    Deselect,
    SelectAndFollow(PlayerId),
    LookAt(Point),
    ToggleFollow,
    ResetView,
    ZoomIn,
    ZoomOut,
    View(Viewpoint),
    SwitchViewpoint,
    DebugOverlay,
    Overlay(Overlay),
    Heat(Heat),
    Toggle(Switch),
    Volume(f32),

    /// The `label` names the change in the undo menu.
    SetParams {
        params: Box<Params>,
        label: String,
    },
    /// Sets many values at once, and keeps the tuning that they replace. The `label` says whose they are.
    ReplaceTuning {
        params: Box<Params>,
        label: String,
    },
    ResetParams,
    /// Makes the tuning as it is now the baseline.
    PinTuning,
    /// Makes a bundled preset the baseline, by its index.
    PinBundledPreset(usize),
    /// Goes back to comparing with the preset that was last opened or saved.
    Unpin,
    /// Shows the baseline beside the tuning, or stops.
    ToggleSideBySide,
    MarkArt(ArtMarks),
    RemoveArt,
    SetMap {
        map: Box<Map>,
        label: String,
    },
    /// Makes the map of the game on screen the one that is edited.
    UseMapOfGame,
    /// Takes the reference picture away.
    RemovePicture,
    /// Adds what the map lacks for a good game.
    MakePlayable,
    /// Makes these the items that are picked in the map editor.
    Pick(Vec<Item>),
    /// Flips, turns, aligns or joins the picked items.
    Arrange(Arrangement),
    /// Works only while the map editor is in view.
    Clipboard(ClipboardAction),
    /// Undoes a step in one document, or with `None` in the one that was changed last.
    Undo(Option<DocumentKind>),
    Redo(Option<DocumentKind>),
    Intervene(Intervention),

    NewMap,
    Open(PathBuf),
    /// Opens a bundled map. This and the next two hold an index into the lists of `files::bundled`.
    BundledMap(usize),
    BundledPreset(usize),
    BundledLayout(usize),
    ResetLayout,
    /// Saves whichever of the map and the tuning has changed.
    Save,
    SaveMap,
    SavePreset,
    /// Comes back as [`Self::RunFileAction`] once the user has named a path.
    AskForPath(FileAction),
    RunFileAction {
        action: FileAction,
        path: PathBuf,
    },
    /// A command that replaces work which cannot be kept, after the user has agreed to lose it.
    DiscardThen(Box<Command>),
    SaveThen(Piece, Box<Command>),
    ImportLabelled(Arc<Import>),
    /// Brings the import dialog back, with these answers.
    ResumeImport(Arc<Import>),
    /// Moves the branches that are past the limit to Earlier work.
    MakeRoomForBranches,
    /// Tries again to keep the work, and offers the files of whatever cannot be kept.
    KeepWork,
    Reload(DocumentKind),
    /// The default map and tuning. The work so far is kept as earlier work.
    StartAfresh,
    EarlierWork,
    /// Takes the tuning of earlier work. This and the next three hold the folder of a workspace.
    UseEarlierTuning(PathBuf),
    AddEarlierGames(PathBuf),
    OpenEarlierWork(PathBuf),
    DeleteEarlierWork(PathBuf),
    /// Stops at the first that fails.
    Sequence(Vec<Command>),

    ShowTab(Tab),
    Palette,
    Help,
    Settings,
    Quit,
    /// Quits with no more questions.
    QuitNow,
}

impl Command {
    /// Whether it would leave the view of that player.
    pub fn leaves_view_of(&self, player: PlayerId) -> bool {
        match *self {
            Self::View(viewpoint) => viewpoint != Viewpoint::Player(player),
            Self::SelectAndFollow(other) => other != player,
            Self::SwitchViewpoint | Self::Deselect | Self::GoToFirstGhost => true,
            _ => false,
        }
    }

    /// Whether it reads or ends the user's work, and so must see a value that is still being typed.
    pub fn takes_typed_values(&self) -> bool {
        matches!(
            self,
            Self::Save
                | Self::SaveMap
                | Self::SavePreset
                | Self::PinTuning
                | Self::AskForPath(_)
                | Self::ExportFilm
                | Self::CheckBalance
                | Self::RunSweep
                | Self::RunTrial
                | Self::MakePlayable
                | Self::Undo(_)
                | Self::Redo(_)
                | Self::NewMap
                | Self::Open(_)
                | Self::StartAfresh
                | Self::Palette
                | Self::Quit
        )
    }
}

impl From<KeyboardInput> for Command {
    fn from(input: KeyboardInput) -> Self {
        Self::Seat(SeatCommand::Input(input))
    }
}

/// A game to open again: all that is needed to bring it back on the open map.
#[derive(Clone)]
pub struct PlayedGame {
    pub params: Arc<Params>,
    pub seed: u64,
    pub log: Arc<InputLog>,
}

impl fmt::Debug for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}", self.seed)
    }
}

impl PartialEq for PlayedGame {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.log, &other.log)
    }
}

/// Another program's map, converted with the import dialog's answers.
pub struct Import {
    pub source: Arc<LabelledMap>,
    pub answers: ImportAnswers,
    pub pixels_per_unit: f64,
    pub level: Arc<Level>,
    /// The map once it is made playable, if it was to be and could be, and what that added.
    pub completed: Option<(Arc<Map>, String)>,
    pub art: Option<Arc<MapArt>>,
}

impl fmt::Debug for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answers.fmt(f)
    }
}

impl PartialEq for Import {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level)
    }
}
