//! The commands and keys of a person who plays a seat.

use egui::Key;

use crate::app::session::{AppState, PlayedRole};
use crate::sim::{Control, Controls, KeyboardInput, PlayerId};

/// A command of a person who plays a seat, or who takes or leaves one.
#[derive(Clone, Debug, PartialEq)]
pub enum SeatCommand {
    PlayAs(PlayedRole),
    TakeOver(PlayerId),
    HandBack,
    ToggleSpoilers,
    ToggleWaiting,
    /// Lifts the spoilers, and opens Suspicion on the person's player.
    ShowWhatTheyThought,
    Press(SeatAction),
    /// Keeps using. It is sent in each frame in which the pointer holds the Use button down.
    HoldUse,
    Input(KeyboardInput),
}

impl SeatCommand {
    pub const PLAY_AS: [Self; 3] = [
        Self::PlayAs(PlayedRole::Crew),
        Self::PlayAs(PlayedRole::Impostor),
        Self::PlayAs(PlayedRole::Ghost),
    ];

    pub fn title(&self) -> String {
        let title = match self {
            Self::PlayAs(PlayedRole::Crew) => "Play as crew",
            Self::PlayAs(PlayedRole::Impostor) => "Play as impostor",
            Self::PlayAs(PlayedRole::Ghost) => "Play as a ghost",
            Self::TakeOver(player) => return format!("Take over {player}"),
            Self::HandBack => "Hand back",
            Self::ToggleSpoilers => "Spoilers",
            Self::ToggleWaiting => "Wait for me",
            Self::ShowWhatTheyThought => "What did they think of me?",
            Self::Press(_) | Self::HoldUse | Self::Input(_) => "",
        };
        title.to_owned()
    }

    pub fn is_on(&self, state: &AppState) -> Option<bool> {
        match self {
            Self::ToggleSpoilers => Some(state.shows_spoilers),
            Self::ToggleWaiting => Some(state.session.time().waits_in_meetings()),
            _ => None,
        }
    }

    pub fn is_enabled(&self, state: &AppState) -> bool {
        let is_playable = state.session.can_simulate();
        match self {
            Self::PlayAs(_) | Self::ToggleWaiting => is_playable,
            Self::TakeOver(player) => {
                state.session.run().is_some()
                    && !state.session.is_at_end()
                    && state.options.keyboard_player != Some(*player)
            }
            Self::ToggleSpoilers => state.options.keyboard_player.is_some(),
            Self::ShowWhatTheyThought => state.session.last_seat().is_some(),
            Self::HandBack | Self::Press(_) | Self::HoldUse | Self::Input(_) => {
                state.seat().is_some()
            }
        }
    }
}

/// A button of the action bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatAction {
    Use,
    Report,
    Emergency,
    Kill,
    Vent,
    /// Opens or closes the map from which to sabotage and lock doors.
    Sabotage,
}

/// The keys that steer left, right, up and down.
pub const STEERING_KEYS: [[Key; 2]; 4] = [
    [Key::A, Key::ArrowLeft],
    [Key::D, Key::ArrowRight],
    [Key::W, Key::ArrowUp],
    [Key::S, Key::ArrowDown],
];

impl SeatAction {
    pub const ALL: [Self; 6] = [
        Self::Use,
        Self::Report,
        Self::Emergency,
        Self::Kill,
        Self::Vent,
        Self::Sabotage,
    ];

    /// The action's key. All are near WASD, and none is a key of the tool's.
    pub fn key(self) -> Key {
        match self {
            Self::Use => Key::G,
            Self::Report => Key::T,
            Self::Emergency => Key::Y,
            Self::Kill => Key::Q,
            Self::Vent => Key::Z,
            Self::Sabotage => Key::H,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Use => "Use",
            Self::Report => "Report",
            Self::Emergency => "Emergency",
            Self::Kill => "Kill",
            Self::Vent => "Vent",
            Self::Sabotage => "Sabotage",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Use => "Hold for a task or a repair. Press for the cameras or the admin table",
            Self::Report => "Report a body",
            Self::Emergency => "Press the emergency button",
            Self::Kill => "Kill the nearest crewmate",
            Self::Vent => "Climb into or out of a vent. Inside, steer to crawl",
            Self::Sabotage => "Open the map for sabotage and doors",
        }
    }

    /// Whether the player's role, and its being alive or a ghost, allow it at all.
    pub fn is_offered(self, controls: &Controls) -> bool {
        let game_state = controls.reach.game_state;
        let is_impostor = game_state.impostors().contains(controls.player);
        let is_alive = game_state.is_alive(controls.player);
        match self {
            Self::Use => is_alive || !is_impostor,
            Self::Report | Self::Emergency => is_alive,
            Self::Kill | Self::Vent => is_alive && is_impostor,
            Self::Sabotage => is_impostor,
        }
    }

    /// The state of the action's control. `None` for the action that only opens a map.
    pub fn control(self, controls: &Controls) -> Option<Control> {
        match self {
            Self::Use => Some(controls.use_console()),
            Self::Report => Some(controls.report()),
            Self::Emergency => Some(controls.emergency()),
            Self::Kill => Some(controls.kill()),
            Self::Vent => Some(controls.vent()),
            Self::Sabotage => None,
        }
    }
}
