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
#[cfg(feature = "app")]
mod kit;
#[cfg(any(feature = "cli", feature = "python"))]
mod learning;
mod map;
#[cfg(feature = "paint")]
mod paint;
mod params;
#[cfg(feature = "python")]
mod python;
#[cfg(any(feature = "app", feature = "python"))]
mod remote;
mod sim;
mod study;
#[cfg(feature = "app")]
mod trace;
#[cfg(all(target_arch = "wasm32", feature = "app"))]
mod web;

pub use agent::{
    Alarm, Answer, Ask, Behavior, Detail, Glance, Glimpse, Knowledge, Mind, Offer, Perceived,
    Place, Question, Reply, Seen, TaskProgress,
};
pub use api::{Error, Map, Vision, play, play_calibrated, play_with, record_with};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use game::{Game, Lineup, Summary};
pub use geom::{Point, PointError};
pub use params::{ParamError, Params, Value};
pub use sim::{
    Ballot, Cause, Charge, Claim, PlayerId, PlayerSet, Role, SabotageKind, Tick, Winner,
};
pub use study::Calibration;

// Two builds have no caller for their top layer. Naming its entry points keeps the dead-code lint
// useful there: it then reports only what those do not reach.
#[cfg(all(feature = "paint", not(feature = "app"), not(feature = "python")))]
const _: () = {
    use paint::offscreen::OffscreenCamera;
    _ = (OffscreenCamera::new, OffscreenCamera::take);
};
#[cfg(all(feature = "app", not(feature = "cli"), not(target_arch = "wasm32")))]
const _: () = {
    use app::{App, Session, Start, UserConfig};
    _ = (app::start_logging, paint::PaintOptions::at_start);
    _ = (Session::first, UserConfig::of_user, App::new, App::start);
    _ = (Start::AsGiven, Start::Resume);
};

// The entry points of the window and of traces that only the commands call.
#[cfg(all(feature = "app", not(feature = "cli")))]
const _: () = {
    use app::App;
    _ = (
        App::open_link,
        App::open_foreign_map,
        App::open_trace,
        App::listen,
    );
    _ = (App::show_as_in, App::pose, app::Start::Afresh);
    _ = (
        trace::compressed,
        trace::Received::is_json,
        trace::Units::to_game,
    );
    _ = |history| trace::trace_of(history, |_| String::new());
    _ = |path, view| trace::read_games(path, view, false, drop);
};
