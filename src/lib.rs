//! An Among Us simulation with exact vision and inspectable agents.
//!
//! The crate is mainly the `ghostlight` program. This small API plays the same games and answers
//! the same questions about sight and paths from Rust, and seats agents of your own: see [`play_with`],
//! or [`Game`] to step a game yourself.
//!
//! ```
//! use ghostlight::{Map, Params, Point};
//!
//! let map = Map::load("skeld")?;
//! assert!(map.sees(Point::new(34.0, 8.0), Point::new(34.0, 22.0), &[])?);
//! assert!(!map.sees(Point::new(34.0, 8.0), Point::new(34.0, 22.0), &["cafeteria-south"])?);
//!
//! let mut params = Params::default();
//! params.set("vision.crew_radius", 6.5)?;
//! let game = ghostlight::play(&map, &params, 7)?;
//! println!("{:?} after {} ticks", game.winner, game.ticks);
//! # Ok::<(), ghostlight::Error>(())
//! ```

#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "much of the core is there for the window and the commands"
    )
)]

mod agent;
mod api;
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "cli")]
mod cli;
mod files;
mod game;
mod geom;
mod host;
mod learning;
mod map;
#[cfg(feature = "paint")]
mod paint;
mod params;
#[cfg(feature = "python")]
mod python;
mod remote;
mod sim;
mod study;
#[cfg(all(target_arch = "wasm32", feature = "app"))]
mod web;

pub use agent::{
    Alarm, Answer, Ask, Behavior, Detail, Glance, Glimpse, Knowledge, Mind, Offer, Perceived,
    Percept, Place, Question, Reply, Seen, TaskProgress,
};
pub use api::{Error, Map, Vision, play, play_calibrated, play_with, record_with};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use game::{Game, Lineup, Summary};
pub use geom::Point;
pub use params::{ParamError, Params, Value};
pub use sim::{
    Ballot, Cause, Charge, Claim, PlayerId, PlayerSet, Role, SabotageKind, Tick, Winner,
};
pub use study::Calibration;
