//! Everything that the user can ask for. Menus, shortcuts, the palette and the help screen all read from here.

use std::path::PathBuf;

use clap::ValueEnum;
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::clipboard::Clip;
use super::documents::Errand;
use super::session::Work;
use super::state::State;
use super::undo::Direction;
use crate::files::{Settings, Tab, bundled};
use crate::geom::Point;
use crate::map::{Item, Map};
use crate::paint::{Heat, Overlay, Viewpoint};
use crate::params::Params;
use crate::sim::{Intervention, PlayerId, PlayerSet, Tick};

pub const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Fog,
    Roles,
    TaskBar,
    PlayerList,
    Minimap,
    Controls,
    LightTheme,
    ReducedMotion,
    Symbols,
    CentreOnMeetings,
}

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

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn control_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A shortcut also matches with Shift held, so those that need Shift come first.
pub fn shortcuts() -> Vec<(KeyboardShortcut, Command)> {
    use Command::*;
    let mut all = vec![
        (control_shift(Key::Z), Retrace(Direction::Redo, None)),
        (control_shift(Key::S), Ask(Errand::SaveMap)),
        (control(Key::Z), Retrace(Direction::Undo, None)),
        (control(Key::Y), Retrace(Direction::Redo, None)),
        (control(Key::N), NewMap),
        (control(Key::O), Ask(Errand::Open)),
        (control(Key::S), SaveMap),
        (control(Key::E), SavePreset),
        (control(Key::A), Clipboard(Clip::All)),
        (control(Key::X), Clipboard(Clip::Cut)),
        (control(Key::C), Clipboard(Clip::Copy)),
        (control(Key::V), Clipboard(Clip::AskToPaste)),
        (control(Key::D), Clipboard(Clip::Duplicate)),
        (plain(Key::Delete), Clipboard(Clip::Delete)),
        (plain(Key::Backspace), Clipboard(Clip::Delete)),
        (control(Key::K), Palette),
        (control(Key::Comma), Settings),
        (control(Key::Q), Quit),
        (plain(Key::F1), Help),
        (plain(Key::P), PlayPause),
        (plain(Key::Period), Step(1)),
        (plain(Key::Comma), Step(-1)),
        (plain(Key::PageDown), Step(300)),
        (plain(Key::PageUp), Step(-300)),
        (plain(Key::Home), Seek(Tick(0))),
        (plain(Key::End), Seek(Tick::NEVER)),
        (plain(Key::B), Return),
        (plain(Key::CloseBracket), Faster),
        (plain(Key::OpenBracket), Slower),
        (control(Key::R), Restart),
        (plain(Key::N), NextSeed),
        (plain(Key::V), DebugOverlay),
        (plain(Key::E), SwitchViewpoint),
        (plain(Key::F), Follow),
        (plain(Key::Space), ResetView),
        (plain(Key::Plus), ZoomIn),
        (plain(Key::Equals), ZoomIn),
        (plain(Key::Minus), ZoomOut),
        (plain(Key::Num0), Deselect),
    ];
    let digits =
        [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
    all.extend((0..).zip(digits).map(|(seat, key)| (plain(key), Focus(PlayerId(seat)))));
    all
}

/// The commands whose keys were pressed in this frame. None while the user types.
pub fn pressed(ctx: &Context) -> Vec<Command> {
    if ctx.text_edit_focused() || ctx.input(|input| input.events.is_empty()) {
        return Vec::new();
    }
    // Space presses a button that has the focus.
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let free =
        shortcuts().into_iter().filter(|(shortcut, _)| !has_focus || shortcut.logical_key != Key::Space);
    let keys = free.flat_map(|(shortcut, command)| {
        vec![
            command;
            ctx.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key))
        ]
    });
    // The window system reports the clipboard's keys as events of their own.
    let clip = |event: &Event| match event {
        Event::Cut => Some(Clip::Cut),
        Event::Copy => Some(Clip::Copy),
        Event::Paste(text) => Some(Clip::Paste(text.clone())),
        _ => None,
    };
    let clips: Vec<Clip> = ctx.input(|input| input.events.iter().filter_map(clip).collect());
    keys.chain(clips.into_iter().map(Command::Clipboard)).collect()
}

impl Switch {
    pub const ALL: [Self; 10] = [
        Self::Fog,
        Self::Roles,
        Self::TaskBar,
        Self::PlayerList,
        Self::Minimap,
        Self::Controls,
        Self::LightTheme,
        Self::ReducedMotion,
        Self::Symbols,
        Self::CentreOnMeetings,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Fog => "Fog of war",
            Self::Roles => "Reveal impostors",
            Self::TaskBar => "Task bar",
            Self::PlayerList => "Player list",
            Self::Minimap => "Minimap",
            Self::Controls => "Control panel",
            Self::LightTheme => "Light theme",
            Self::ReducedMotion => "Reduced motion",
            Self::Symbols => "Symbols on player colours",
            Self::CentreOnMeetings => "Centre the view on meetings",
        }
    }

    pub fn slot<'a>(
        self,
        options: &'a mut crate::paint::Options,
        settings: &'a mut Settings,
    ) -> &'a mut bool {
        match self {
            Self::Fog => &mut options.fog,
            Self::Roles => &mut options.reveal_roles,
            Self::TaskBar => &mut settings.parts.task_bar,
            Self::PlayerList => &mut settings.parts.player_list,
            Self::Minimap => &mut settings.parts.minimap,
            Self::Controls => &mut settings.parts.controls,
            Self::LightTheme => &mut settings.light,
            Self::ReducedMotion => &mut settings.reduced_motion,
            Self::Symbols => &mut settings.symbols,
            Self::CentreOnMeetings => &mut settings.centre_on_meetings,
        }
    }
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
                    .chain(crate::paint::Overlay::value_variants().iter().copied().map(Overlay))
                    .collect(),
            ),
            ("Heat map", crate::paint::Heat::value_variants().iter().copied().map(Heat).collect()),
            ("Switch", Switch::ALL.map(Toggle).to_vec()),
            ("Edit", vec![Retrace(Direction::Undo, None), Retrace(Direction::Redo, None), ResetParams]),
            ("Map editor", Clip::LISTED.map(Clipboard).to_vec()),
            ("File", [NewMap, SaveMap, SavePreset].into_iter().chain(errands.map(Ask)).collect()),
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
            Self::PlayPause if session.playing => "Pause",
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
        shortcuts().into_iter().find(|(_, command)| command == self).map(|(shortcut, _)| shortcut)
    }

    /// For a command that switches something: whether that is on.
    pub fn is_on(&self, state: &State) -> Option<bool> {
        let options = &state.options;
        Some(match self {
            Self::Overlay(overlay) => options.overlays.has(*overlay),
            Self::DebugOverlay => options.overlays.iter().next().is_some(),
            Self::Heat(heat) => options.heat == Some(*heat),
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
            Self::ResetParams => *session.params() != Params::default(),
            _ => true,
        }
    }
}
