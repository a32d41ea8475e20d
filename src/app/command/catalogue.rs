//! The commands that the palette and the help screen list.

use strum::VariantArray;

use super::{
    ClipboardAction, Command, FIVE_SECONDS, FileAction, GameCommand, SeatCommand, Switch,
    TimeTravel,
};
use crate::app::session::{AppState, SPEEDS};
use crate::files::{Tab, bundled};
use crate::host;
use crate::kit::Engine;
use crate::map::Arrangement;
use crate::paint::{Heat, Overlay, Viewpoint};
use crate::sim::{PlayerSet, Tick};

/// The commands that move the cursor by a fixed amount or to a fixed place.
pub const SEEK_COMMANDS: [Command; 7] = [
    Command::Step(1),
    Command::Step(-1),
    Command::Step(FIVE_SECONDS),
    Command::Step(-FIVE_SECONDS),
    Command::Seek(Tick(0)),
    Command::Seek(Tick::NEVER),
    Command::JumpBack,
];

/// The commands that write the game for other programs.
pub const GAME_EXPORTS: [Command; 3] = [
    Command::ExportFilm,
    Command::AskForPath(FileAction::ExportEvents),
    Command::AskForPath(FileAction::ExportSuspicion),
];

const FILE_ACTIONS: [FileAction; 13] = [
    FileAction::Open,
    FileAction::Import,
    FileAction::SaveMap,
    FileAction::SaveMapWithCompanions,
    FileAction::ExportMap,
    FileAction::ExportProject(Engine::Godot),
    FileAction::ExportProject(Engine::Web),
    FileAction::SavePreset,
    FileAction::ExportPreset,
    FileAction::SaveLayout,
    FileAction::SaveRecording,
    FileAction::ExportEvents,
    FileAction::ExportSuspicion,
];

/// Commands that are listed under one heading.
pub struct CommandGroup {
    pub title: &'static str,
    pub commands: Vec<Command>,
}

impl CommandGroup {
    fn new(title: &'static str, commands: impl IntoIterator<Item = Command>) -> Self {
        Self {
            title,
            commands: commands.into_iter().collect(),
        }
    }

    fn and(mut self, commands: impl IntoIterator<Item = Command>) -> Self {
        self.commands.extend(commands);
        self
    }

    /// The groups of all the commands that the palette offers.
    pub fn all(state: &AppState) -> Vec<Self> {
        let players = PlayerSet::first(state.player_count());
        let seats = if state.session.trace().is_some() {
            PlayerSet::NONE
        } else {
            players
        };
        let camera = [
            Command::ResetView,
            Command::ToggleFollow,
            Command::ZoomIn,
            Command::ZoomOut,
            Command::Deselect,
        ];
        let seat = [
            SeatCommand::HandBack,
            SeatCommand::ToggleSpoilers,
            SeatCommand::ToggleWaiting,
            SeatCommand::ShowWhatTheyThought,
        ];
        vec![
            Self::new("Playback", [Command::PlayPause])
                .and(SEEK_COMMANDS)
                .and([
                    Command::Faster,
                    Command::Slower,
                    Command::Restart,
                    Command::NextSeed,
                    Command::GoToFirstGhost,
                ])
                .and(SPEEDS.map(Command::Speed)),
            Self::new("Your game", GameCommand::LISTED.map(Command::Game)),
            Self::new("Time travel", TimeTravel::LISTED.map(Command::TimeTravel)),
            Self::new("Play", SeatCommand::PLAY_AS.map(Command::Seat))
                .and(seats.iter().map(SeatCommand::TakeOver).map(Command::Seat))
                .and(seat.map(Command::Seat)),
            Self::new("Camera", camera).and(players.iter().map(Command::SelectAndFollow)),
            Self::new(
                "Viewpoint",
                [
                    Command::SwitchViewpoint,
                    Command::View(Viewpoint::Spectator),
                ],
            )
            .and(players.iter().map(Viewpoint::Player).map(Command::View)),
            Self::new("Overlay", [Command::DebugOverlay])
                .and(Overlay::VARIANTS.iter().copied().map(Command::Overlay)),
            Self::new(
                "Heat map",
                Heat::VARIANTS.iter().copied().map(Command::Heat),
            ),
            Self::new("Switch", Switch::ALL.map(Command::Toggle)),
            Self::new(
                "Edit",
                [
                    Command::Undo(None),
                    Command::Redo(None),
                    Command::ResetParams,
                ],
            ),
            Self::new(
                "Baseline",
                [
                    Command::PinTuning,
                    Command::Unpin,
                    Command::ToggleSideBySide,
                    Command::AskForPath(FileAction::PinPreset),
                ],
            )
            .and((0..bundled::PRESETS.len()).map(Command::PinBundledPreset)),
            Self::new(
                "Ghost",
                [Command::AskForPath(FileAction::OpenArt), Command::RemoveArt],
            ),
            Self::new("Experiments", [Command::CheckBalance, Command::RunSweep])
                .and([FileAction::ExportBalance, FileAction::ExportSweep].map(Command::AskForPath)),
            Self::new(
                "Map editor",
                ClipboardAction::LISTED.map(Command::Clipboard),
            )
            .and(Arrangement::VARIANTS.iter().copied().map(Command::Arrange))
            .and([Command::MakePlayable]),
            Self::new(
                "File",
                [
                    Command::NewMap,
                    Command::Save,
                    Command::SaveMap,
                    Command::SavePreset,
                    Command::ExportFilm,
                ],
            )
            .and(FILE_ACTIONS.map(Command::AskForPath))
            .and([
                Command::CopyLink,
                Command::SaveCanvasPicture,
                Command::CopyCanvasPicture,
                Command::StartAfresh,
                Command::EarlierWork,
            ]),
            Self::new("Map", (0..bundled::MAPS.len()).map(Command::BundledMap)),
            Self::new(
                "Preset",
                (0..bundled::PRESETS.len()).map(Command::BundledPreset),
            ),
            Self::new(
                "Layout",
                (0..bundled::LAYOUTS.len()).map(Command::BundledLayout),
            )
            .and([Command::ResetLayout]),
            Self::new("Tab", Tab::ALL.map(Command::ShowTab)),
            Self::new(
                "Window",
                [Command::Palette, Command::Settings, Command::Help],
            )
            .and(Command::quit()),
        ]
    }
}

impl Command {
    /// The command to quit. `None` in a browser, whose tab is closed like any other.
    pub fn quit() -> Option<Self> {
        host::CAN.own_its_window.then_some(Self::Quit)
    }
}
