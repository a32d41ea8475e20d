//! A page cannot listen for connections, so it never has a listener.

use std::io;
use std::time::Duration;

use crate::host::SocketEvent;

/// A listening port, of which there is none.
pub enum Listener {}

impl Listener {
    pub fn start(_: u16, _: usize, _: Vec<String>, _: impl Fn()) -> io::Result<Self> {
        Err(io::Error::other(
            "a web page cannot listen; use the desktop program",
        ))
    }

    pub fn port(&self) -> u16 {
        match *self {}
    }

    pub fn next_event(&self, _: Duration) -> Option<SocketEvent> {
        match *self {}
    }

    pub fn send(&self, _: String) {
        match *self {}
    }

    pub fn hang_up(&self) {
        match *self {}
    }

    pub fn allow(&self, _: String) {
        match *self {}
    }
}
