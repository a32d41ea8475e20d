//! How a command appears in a menu: its title, its check mark, and whether it is greyed out.

use super::{ClipboardAction, Command, TimeTravel};
use crate::app::session::{AppState, DocumentKind, UndoDirection};
use crate::files::bundled;
use crate::paint::Viewpoint;
use crate::params::Params;
use crate::sim::Tick;

impl Command {
    /// The command's text in menus and the palette. Empty for a command that no menu lists.
    pub fn title(&self, state: &AppState) -> String {
        let title = match self {
            Self::PlayPause if state.session.time().is_playing() => "Pause",
            Self::PlayPause => "Play",
            Self::Step(1) => "Step forward",
            Self::Step(-1) => "Step back",
            Self::Step(2..) => "Five seconds forward",
            Self::Step(_) => "Five seconds back",
            Self::Seek(Tick(0)) => "Go to the start",
            Self::Seek(_) => "Play to the end",
            Self::JumpBack => "Go back to before the jump",
            Self::GoToFirstGhost => "Go to the first ghost",
            Self::Speed(speed) => return format!("{speed}× speed"),
            Self::Faster => "Faster",
            Self::Slower => "Slower",
            Self::Restart => "Restart the game",
            Self::NextSeed => "New game with the next seed",
            Self::TimeTravel(command) => command.title(),
            Self::Seat(command) => return command.title(),
            Self::Game(command) => command.title(),
            Self::ExportFilm => "Export a film…",
            Self::SaveCanvasPicture => "Save a picture of the canvas…",
            Self::CopyCanvasPicture => "Copy a picture of the canvas",
            Self::CopyLink => "Copy link",
            Self::MakePlayable => "Make playable",
            Self::CheckBalance => "Is it fair? Check the balance",
            Self::RunSweep => "Run the sweep",
            Self::UseMapOfGame => "Use this game's map",
            Self::Deselect => "Select nobody",
            Self::SelectAndFollow(player) => return format!("Follow {}", state.name(*player)),
            Self::ToggleFollow => "Follow the selected player",
            Self::ResetView => "Show the whole map",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::View(Viewpoint::Spectator) => "Spectator",
            Self::View(Viewpoint::Player(player)) => {
                return format!("{}'s view", state.name(*player));
            }
            Self::SwitchViewpoint => "See as the selected player, or stop",
            Self::DebugOverlay => "Debug overlay",
            Self::Overlay(overlay) => overlay.title(),
            Self::Heat(heat) => heat.title(),
            Self::Toggle(switch) => switch.title(),
            Self::ResetParams => "Reset all tunables",
            Self::PinTuning => "Pin the tuning as the baseline",
            Self::PinBundledPreset(index) => {
                return format!("Compare with {}", bundled::PRESETS[*index].title);
            }
            Self::Unpin => "Unpin the baseline",
            Self::ToggleSideBySide => "Side by side",
            Self::RemoveArt => "Remove your character",
            Self::Undo(kind) => {
                return step_title("Undo", step_label(state, *kind, UndoDirection::Undo));
            }
            Self::Redo(kind) => {
                return step_title("Redo", step_label(state, *kind, UndoDirection::Redo));
            }
            Self::Clipboard(action) => action.title(),
            Self::Arrange(arrangement) => arrangement.title(),
            Self::NewMap => "New map",
            Self::Open(path) => return path.display().to_string(),
            Self::BundledMap(index) => bundled::MAPS[*index].title,
            Self::BundledPreset(index) => bundled::PRESETS[*index].title,
            Self::BundledLayout(index) => bundled::LAYOUTS[*index].title,
            Self::ResetLayout => "Reset the layout",
            Self::StartAfresh => "Start afresh",
            Self::EarlierWork => "Earlier work…",
            Self::Save => "Save",
            Self::SaveMap => "Save map",
            Self::SavePreset => "Save preset",
            Self::AskForPath(action) => {
                return format!("{}…", action.clone().suited_to(&state.session).title());
            }
            Self::ShowTab(tab) => tab.title(),
            Self::Palette => "Command palette",
            Self::Help => "Shortcuts and help",
            Self::Settings => "Settings",
            Self::Quit => "Quit",
            _ => "",
        };
        title.to_owned()
    }

    /// The command's check mark: whether what it switches is on. `None` if it switches nothing.
    pub fn is_on(&self, state: &AppState) -> Option<bool> {
        let options = &state.options;
        Some(match self {
            Self::Overlay(overlay) => options.overlays.has(*overlay),
            Self::DebugOverlay => options.overlays.iter().next().is_some(),
            Self::Heat(heat) => options.heat == Some(*heat),
            Self::ToggleSideBySide => !state.comparing.is_one_at_a_time,
            Self::TimeTravel(TimeTravel::Loop) => state.session.time().is_looping(),
            Self::Seat(command) => command.is_on(state)?,
            Self::Toggle(switch) => switch.is_on(options, &state.settings),
            _ => return None,
        })
    }

    pub fn is_enabled(&self, state: &AppState) -> bool {
        use ClipboardAction::{Copy, Cut, Delete, Duplicate};
        let session = &state.session;
        match self {
            Self::Undo(kind) => step_label(state, *kind, UndoDirection::Undo).is_some(),
            Self::Redo(kind) => step_label(state, *kind, UndoDirection::Redo).is_some(),
            Self::Clipboard(Cut | Copy | Duplicate | Delete) => !state.picked.is_empty(),
            Self::Arrange(arrangement) => arrangement.applies_to(session.map(), &state.picked),
            Self::Unpin => session.documents().pinned().is_some(),
            Self::RemoveArt => state.options.art.is_some(),
            Self::JumpBack => session.time().jumped_from().is_some(),
            Self::TimeTravel(command) => command.is_enabled(session),
            Self::Seat(command) => command.is_enabled(state),
            Self::Game(command) => command.is_enabled(session),
            Self::ExportFilm => session.history().is_some(),
            Self::CheckBalance | Self::RunSweep => session.can_simulate(),
            Self::MakePlayable => session.level().has_floor(),
            Self::ResetParams => *session.params() != Params::default(),
            _ => true,
        }
    }
}

/// The label of the step that undo or redo would take, if there is one.
fn step_label(
    state: &AppState,
    kind: Option<DocumentKind>,
    direction: UndoDirection,
) -> Option<&str> {
    let documents = state.session.documents();
    let kind = kind.or(documents.last_changed(direction))?;
    Some(&documents.next_step(kind, direction)?.label)
}

fn step_title(verb: &str, label: Option<&str>) -> String {
    format!("{verb} {}", label.unwrap_or_default())
        .trim_end()
        .to_owned()
}
