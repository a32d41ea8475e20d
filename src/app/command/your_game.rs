//! The commands for the user's own game, attached or from a trace.

use crate::app::session::{Motion, Session};
use crate::params::Values;
use crate::trace::{Slack, Units};

/// A command about someone else's game.
#[derive(Clone, Debug, PartialEq)]
pub enum GameCommand {
    /// Listens on the port that was used last, or else the usual one, and shows how to connect.
    Attach,
    ListenOn(u16),
    StopListening,
    GoLive,
    AllowOrigin(String),
    /// The `values` are in the game's own units. The `label` names the change in the undo menu.
    SetValues {
        values: Values,
        label: String,
    },
    /// Sends the user's own tuning, as far as the game lists its keys.
    SendTuning,
    /// Sets the units of the trace on screen; with `None`, they are its own again.
    Units(Option<Units>),
    /// Sets how far the audit lets a report be off, in time and in distance.
    Slack(Slack),
    /// Shows and audits the trace on the user's open map.
    ShowOnMyMap,
    /// Goes back to the map that the trace itself gives.
    ShowOnItsMap,
}

impl GameCommand {
    /// The commands that the Game menu and the palette list.
    pub const LISTED: [Self; 3] = [Self::Attach, Self::GoLive, Self::StopListening];

    /// What a menu or a button calls it. It is empty for one that none shows.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Attach => "Attach to your game",
            Self::StopListening => "Stop listening",
            Self::GoLive => "Go live",
            Self::SendTuning => "Send my tuning",
            Self::ShowOnMyMap => "Show it on my map",
            Self::ShowOnItsMap => "Stop showing it on my map",
            _ => "",
        }
    }

    pub fn is_enabled(&self, session: &Session) -> bool {
        match self {
            Self::StopListening => session.connection().is_some(),
            Self::GoLive => {
                session.attached().is_some() && session.time().motion() != Motion::Following
            }
            Self::SendTuning => session.attached().is_some(),
            Self::ShowOnMyMap => session.level().has_floor(),
            _ => true,
        }
    }
}
