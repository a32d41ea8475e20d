//! Everything that the user can ask for. Menus, shortcuts, the palette and the help screen all read from here.

use std::path::PathBuf;

use egui::KeyboardShortcut;
use strum::VariantArray;

use super::clipboard::Clip;
use super::documents::Errand;
use super::session::Work;
use super::state::State;
pub use super::switch::Switch;
use super::travel::Travel;
use super::undo::Direction;
use crate::files::{Tab, bundled};
use crate::geom::Point;
use crate::map::{Item, Map};
use crate::paint::{Heat, Overlay, Viewpoint};
use crate::params::Params;
use crate::sim::{Intervention, PlayerId, PlayerSet, Tick};

pub const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0];

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    PlayPause,
    Step(i64),
    Seek(Tick),
    /// Seeks and looks at a place, and remembers the way back.
    Visit(Tick, Option<Point>),
    Return,
    Speed(f64),
    Faster,
    Slower,
    Restart,
    NextSeed,
    Seed(u64),
    Travel(Travel),
    /// Restarts with other rules and another seed, and goes to a tick.
    OpenGame(Box<Params>, u64, Tick),
    /// Who plays from outside. It restarts the game.
    Seat(crate::remote::AgentCommands),
    /// After an outside agent failed: a fresh process, or else the built-in agent in that player's seat.
    Resume(Option<PlayerId>),
    Film,

    Select(PlayerId),
    Deselect,
    /// Selects and follows.
    Focus(PlayerId),
    LookAt(Point),
    Follow,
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

    /// With a label for undo.
    Tune(Box<Params>, String),
    /// Sets the sliders to the rules of the tick on screen, with the label of the change that follows.
    RewindRules(String),
    ResetParams,
    EditMap(Box<Map>, String),
    Pick(Vec<Item>),
    /// Only while the map editor is in view.
    Clipboard(Clip),
    /// With no kind of work, the one that was changed last.
    Retrace(Direction, Option<Work>),
    Intervene(Intervention),

    NewMap,
    Open(PathBuf),
    BundledMap(usize),
    BundledPreset(usize),
    BundledLayout(usize),
    ResetLayout,
    SaveMap,
    SavePreset,
    /// Asks for a path, and then comes back as [`Self::Carry`].
    Ask(Errand),
    Carry(Errand, PathBuf),
    /// A command that would lose unsaved work, after the user has agreed.
    Discarding(Box<Command>),
    SaveThen(Box<Command>),
    ImportTiled(Box<super::dialogs::TiledImport>),
    Reload(Work),
    /// Whether to take the work that a crashed window left.
    Recover(bool),
    /// Stops at the first that fails.
    Sequence(Vec<Command>),

    Show(Tab),
    Palette,
    Help,
    Settings,
    Quit,
    /// Quits with no more questions.
    Close,
}

impl Command {
    /// All that the palette offers, by group.
    pub fn catalogue(state: &State) -> Vec<(&'static str, Vec<Self>)> {
        use Command::*;
        let players = PlayerSet::first(state.session.params().game.players as usize).iter();
        let errands = [
            Errand::Open,
            Errand::Import,
            Errand::SaveMap,
            Errand::ExportMap,
            Errand::SavePreset,
            Errand::ExportPreset,
            Errand::SaveLayout,
            Errand::SaveRecording,
            Errand::ExportEvents,
            Errand::ExportSuspicion,
        ];
        let steps = [Step(1), Step(-1), Step(300), Step(-300), Seek(Tick(0)), Seek(Tick::NEVER), Return];
        vec![
            (
                "Playback",
                [PlayPause]
                    .into_iter()
                    .chain(steps)
                    .chain([Faster, Slower, Restart, NextSeed])
                    .chain(SPEEDS.map(Speed))
                    .collect(),
            ),
            ("Time travel", super::travel::Travel::LISTED.map(|(travel, _)| Travel(travel)).to_vec()),
            (
                "Camera",
                [ResetView, Follow, ZoomIn, ZoomOut, Deselect]
                    .into_iter()
                    .chain(players.clone().map(Focus))
                    .collect(),
            ),
            (
                "Viewpoint",
                [SwitchViewpoint, View(Viewpoint::Spectator)]
                    .into_iter()
                    .chain(players.map(Viewpoint::Player).map(View))
                    .collect(),
            ),
            (
                "Overlay",
                [DebugOverlay]
                    .into_iter()
                    .chain(crate::paint::Overlay::VARIANTS.iter().copied().map(Overlay))
                    .collect(),
            ),
            ("Heat map", crate::paint::Heat::VARIANTS.iter().copied().map(Heat).collect()),
            ("Switch", Switch::ALL.map(Toggle).to_vec()),
            ("Edit", vec![Retrace(Direction::Undo, None), Retrace(Direction::Redo, None), ResetParams]),
            ("Map editor", Clip::LISTED.map(Clipboard).to_vec()),
            ("File", [NewMap, SaveMap, SavePreset, Film].into_iter().chain(errands.map(Ask)).collect()),
            ("Map", (0..bundled::MAPS.len()).map(BundledMap).collect()),
            ("Preset", (0..bundled::PRESETS.len()).map(BundledPreset).collect()),
            ("Layout", (0..bundled::LAYOUTS.len()).map(BundledLayout).chain([ResetLayout]).collect()),
            ("Tab", Tab::ALL.map(Show).to_vec()),
            ("Window", vec![Palette, Settings, Help, Quit]),
        ]
    }

    /// Empty for a command that no menu lists.
    pub fn title(&self, state: &State) -> String {
        let session = &state.session;
        let title = match self {
            Self::PlayPause if session.is_playing() => "Pause",
            Self::PlayPause => "Play",
            Self::Step(1) => "Step forward",
            Self::Step(-1) => "Step back",
            Self::Step(2..) => "Five seconds forward",
            Self::Step(_) => "Five seconds back",
            Self::Seek(Tick(0)) => "Go to the start",
            Self::Seek(_) => "Play to the end",
            Self::Return => "Go back to before the jump",
            Self::Speed(speed) => return format!("{speed}× speed"),
            Self::Faster => "Faster",
            Self::Slower => "Slower",
            Self::Restart => "Restart the game",
            Self::NextSeed => "New game with the next seed",
            Self::Travel(travel) => travel.title(),
            Self::Film => "Export a film…",
            Self::Deselect => "Select nobody",
            Self::Focus(player) => return format!("Follow {player}"),
            Self::Follow => "Follow the selected player",
            Self::ResetView => "Show the whole map",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::View(Viewpoint::Spectator) => "Spectator",
            Self::View(Viewpoint::Player(player)) => return format!("{player}'s view"),
            Self::SwitchViewpoint => "See as the selected player, or stop",
            Self::DebugOverlay => "Debug overlay",
            Self::Overlay(overlay) => overlay.title(),
            Self::Heat(heat) => heat.title(),
            Self::Toggle(switch) => switch.title(),
            Self::ResetParams => "Reset all tunables",
            Self::Retrace(direction, work) => {
                let step = work
                    .or(session.latest_work(*direction))
                    .and_then(|work| session.next_step(work, *direction));
                return format!("{direction:?} {}", step.map_or("", |(label, _)| label))
                    .trim_end()
                    .to_owned();
            }
            Self::Clipboard(clip) => clip.title(),
            Self::NewMap => "New map",
            Self::Open(path) => return path.display().to_string(),
            Self::BundledMap(index) => bundled::MAPS[*index].title,
            Self::BundledPreset(index) => bundled::PRESETS[*index].title,
            Self::BundledLayout(index) => bundled::LAYOUTS[*index].title,
            Self::ResetLayout => "Reset the layout",
            Self::SaveMap => "Save map",
            Self::SavePreset => "Save preset",
            Self::Ask(errand) => return format!("{}…", errand.title()),
            Self::Show(tab) => tab.title(),
            Self::Palette => "Command palette",
            Self::Help => "Shortcuts and help",
            Self::Settings => "Settings",
            Self::Quit => "Quit",
            _ => "",
        };
        title.to_owned()
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        super::keys::shortcuts()
            .into_iter()
            .find(|(_, command)| command == self)
            .map(|(shortcut, _)| shortcut)
    }

    /// For a command that switches something: whether that is on.
    pub fn is_on(&self, state: &State) -> Option<bool> {
        let options = &state.options;
        Some(match self {
            Self::Overlay(overlay) => options.overlays.has(*overlay),
            Self::DebugOverlay => options.overlays.iter().next().is_some(),
            Self::Heat(heat) => options.heat == Some(*heat),
            Self::Travel(Travel::Loop) => state.session.looping,
            Self::Toggle(switch) => *switch.slot(&mut options.clone(), &mut state.settings.clone()),
            _ => return None,
        })
    }

    pub fn is_enabled(&self, state: &State) -> bool {
        let session = &state.session;
        match self {
            Self::Retrace(direction, work) => work
                .or(session.latest_work(*direction))
                .is_some_and(|work| session.next_step(work, *direction).is_some()),
            Self::Clipboard(Clip::Cut | Clip::Copy | Clip::Duplicate | Clip::Delete) => {
                !state.picked.is_empty()
            }
            Self::Return => session.came_from.is_some(),
            Self::Travel(travel) => travel.is_enabled(state),
            Self::Film => session.run().is_some(),
            Self::ResetParams => *session.params() != Params::default(),
            _ => true,
        }
    }
}
