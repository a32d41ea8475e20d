//! The port on which the user's own game is waited for, and the state of the game that is attached to it.

use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

use web_time::Instant;

use crate::host::{Listener, SocketEvent};
use crate::trace::{DEFAULT_PORT, MAX_MESSAGE_BYTES, Order, View};

/// Which games are let in, and how they are read. This outlasts a change of port.
#[derive(Clone, Default)]
pub struct ListenOptions {
    /// The port that was last listened on.
    pub port: Option<u16>,
    /// Of the pages that may connect, besides local ones.
    pub origins: Vec<String>,
    /// What the command line gave.
    pub given_view: View,
    /// The same, with what the user has chosen for the games since listening began.
    pub view: View,
}

impl ListenOptions {
    /// The port to listen on unless the user names another.
    pub fn next_port(&self) -> u16 {
        self.port.unwrap_or(DEFAULT_PORT)
    }
}

/// Which games get the open map, with its edits, when they start again.
#[derive(Default)]
pub(super) struct SharedEdits {
    /// The `own_map` of each game that takes maps, and has been put on it.
    pub own_maps: BTreeSet<Option<u64>>,
    /// The map that the user chose for every game is an earlier state of the open one.
    pub has_chosen_map: bool,
    /// When the attached game is due to be sent the edits that it has started without.
    pub send_at: Option<Instant>,
}

/// A listening port, with what is known of its peer.
pub struct Connection {
    listener: Listener,
    is_connected: bool,
    /// The peer has sent something, so it has been given a branch.
    has_game: bool,
    /// The game has been told to pause, and not yet to resume.
    is_game_paused: bool,
    /// The last web page that was turned away.
    refused_origin: Option<String>,
}

impl Connection {
    /// Starts to listen. `wake` is called from another thread whenever something has come.
    pub fn open(
        port: u16,
        origins: Vec<String>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        Ok(Self {
            listener: Listener::start(port, MAX_MESSAGE_BYTES, origins, wake)?,
            is_connected: false,
            has_game: false,
            is_game_paused: false,
            refused_origin: None,
        })
    }

    pub fn port(&self) -> u16 {
        self.listener.port()
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn is_game_paused(&self) -> bool {
        self.is_game_paused
    }

    pub fn refused_origin(&self) -> Option<&str> {
        self.refused_origin.as_deref()
    }

    /// Lets in the page that was last turned away, for as long as this port is open.
    pub fn allow(&mut self, origin: String) {
        self.refused_origin = None;
        self.listener.allow(origin);
    }

    /// The next thing that has come, without waiting.
    pub(super) fn next_event(&mut self) -> Option<SocketEvent> {
        let event = self.listener.next_event(Duration::ZERO)?;
        match &event {
            SocketEvent::Connected => self.is_connected = true,
            SocketEvent::Closed { .. } => {
                (self.is_connected, self.has_game, self.is_game_paused) = (false, false, false)
            }
            SocketEvent::Refused { origin } => self.refused_origin = Some(origin.clone()),
            SocketEvent::Message(_) => {}
        }
        Some(event)
    }

    /// Says whether the peer may be given a branch. One whose branch has been closed is hung up on instead,
    /// since its frames mean nothing without its `hello`, which it sends again when it reconnects.
    pub(super) fn may_begin_game(&mut self) -> bool {
        if self.has_game {
            self.listener.hang_up();
        }
        !std::mem::replace(&mut self.has_game, true)
    }

    /// Sends an order to the game, and gives its line.
    pub(super) fn send(&mut self, order: Order) -> String {
        match order {
            Order::Pause | Order::Step => self.is_game_paused = true,
            Order::Resume => self.is_game_paused = false,
            Order::Set(_) | Order::Map(..) => {}
        }
        let line = order.line();
        self.listener.send(line.clone());
        line
    }
}
