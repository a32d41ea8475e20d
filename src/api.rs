//! The public face of maps and games.

use std::path::Path;
use std::sync::Arc;

use crate::files;
use crate::game::{Game, PlayError, Run, Seat, SeatError, Setup, Unscripted};
use crate::geom::{DoorSet, Point};
use crate::map::{Level, PLAYER_RADIUS};
use crate::sim::{GameState, Tick};
use crate::study::{Calibration, play_scored};
use crate::{Answer, Lineup, Mind, ParamError, Params, Summary};

/// Why a call failed. Each message is fit to show to a user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{0}")]
    File(String),
    /// A tunable is unknown, out of range or in conflict with another.
    #[error(transparent)]
    Params(#[from] ParamError),
    /// A query has an eye off the floor, an unknown door or a negative radius.
    #[error("{0}")]
    Query(String),
    /// There is no way between two points.
    #[error("{0}")]
    NoPath(String),
    /// The map cannot host a game.
    #[error("{0}")]
    Unplayable(String),
    /// A seat is unknown, or its mind failed or gave an answer that is not legal.
    #[error("{0}")]
    Agent(String),
}

impl From<SeatError> for Error {
    fn from(error: SeatError) -> Self {
        Self::Agent(error.to_string())
    }
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Setup(error) => Self::Unplayable(error.to_string()),
            PlayError::Agent(failure) => Self::Agent(failure.to_string()),
        }
    }
}

fn bad_query(cause: impl ToString) -> Error {
    Error::Query(cause.to_string())
}

fn checked_radius(radius: f64) -> Result<f64, Error> {
    if radius >= 0.0 {
        Ok(radius)
    } else {
        Err(bad_query("a radius cannot be negative"))
    }
}

/// A compiled map. Clones share it, also between threads.
///
/// In each query, `closed` lists the ids of the doors that are closed.
#[derive(Clone)]
pub struct Map(pub(crate) Arc<Level>);

/// What an eye sees.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vision {
    /// In square units, with true arcs.
    pub area: f64,
    /// The outline, with a vertex for every degree of an arc.
    pub polygon: Vec<Point>,
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Map").field(&self.0.map.name).finish()
    }
}

impl Map {
    /// A bundled map by name (such as `skeld`), or a map file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        files::load_map(name_or_path.as_ref())
            .map(|level| Self(level.into()))
            .map_err(|error| Error::File(error.to_string()))
    }

    fn doors(&self, ids: &[&str]) -> Result<DoorSet, Error> {
        self.0.doors_named(ids.iter().copied()).map_err(bad_query)
    }

    /// Whether nothing blocks the line from an eye to a point. A line that grazes a wall is clear.
    pub fn sees(&self, eye: Point, target: Point, closed: &[&str]) -> Result<bool, Error> {
        let closed = self.doors(closed)?;
        let target = Point::try_from([target.x, target.y]).map_err(bad_query)?;
        let eye = self.0.sight.locate(eye).map_err(bad_query)?;
        Ok(self.0.sight.sees_from(&eye, target, &closed))
    }

    /// All that an eye sees within `radius`, which may be infinite.
    pub fn vision(&self, eye: Point, radius: f64, closed: &[&str]) -> Result<Vision, Error> {
        let closed = self.doors(closed)?;
        let vision = self
            .0
            .sight
            .vision(eye, checked_radius(radius)?, &closed)
            .map_err(bad_query)?;
        Ok(Vision {
            area: vision.area(),
            polygon: vision.outline(1_f64.to_radians()),
        })
    }

    /// The shortest way that keeps `radius` from every wall, with both ends. Any radius but a
    /// player's 0.4 builds its own graph on each call.
    pub fn path(
        &self,
        from: Point,
        to: Point,
        radius: f64,
        closed: &[&str],
    ) -> Result<Vec<Point>, Error> {
        let level = &self.0;
        let closed = self.doors(closed)?;
        let path = if checked_radius(radius)? == PLAYER_RADIUS {
            level.router.path(from, to, &closed)
        } else {
            level
                .router_for(radius)
                .map_err(bad_query)?
                .path(from, to, &closed)
        };
        path.map(|path| path.points)
            .map_err(|reason| Error::NoPath(level.explain(reason, radius)))
    }
}

impl Params {
    /// A bundled preset by name, or a preset file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        files::load_preset(name_or_path.as_ref()).map_err(|error| Error::File(error.to_string()))
    }
}

/// Plays one game to its end. The same arguments give the same game on any machine.
pub fn play(map: &Map, params: &Params, seed: u64) -> Result<Summary, Error> {
    play_with(map, params, seed, &Lineup::default())
}

/// Plays one game in which some seats go to minds of your own.
///
/// ```
/// use ghostlight::{Answer, Lineup, Map, Mind, Params, Question, Reply, Winner};
///
/// struct Idler;
///
/// impl Mind for Idler {
///     fn answer(&mut self, question: &Question<'_>) -> Reply {
///         Reply::Ready(Answer::new(&question.choices()[0]).because("doing nothing is always legal"))
///     }
/// }
///
/// let mut lineup = Lineup::default();
/// lineup.seat("impostors", || Idler)?;
/// let game = ghostlight::play_with(&Map::load("skeld")?, &Params::default(), 1, &lineup)?;
/// assert_eq!((game.winner, game.kills), (Winner::Crew, 0));
/// # Ok::<(), ghostlight::Error>(())
/// ```
pub fn play_with(map: &Map, params: &Params, seed: u64, lineup: &Lineup) -> Result<Summary, Error> {
    Ok(setup(map, params, seed, lineup)?.play(|_, _| {})?)
}

/// Like [`play_with`], and measures how well the crew's beliefs matched the truth.
pub fn play_calibrated(
    map: &Map,
    params: &Params,
    seed: u64,
    lineup: &Lineup,
) -> Result<(Summary, Calibration), Error> {
    Ok(play_scored(&setup(map, params, seed, lineup)?)?)
}

/// Like [`play_with`], and writes a recording. The window opens it, and its panels then show your
/// minds' choices, reasoning, scores and suspicions. If a mind fails, the file holds the game up to there.
pub fn record_with(
    map: &Map,
    params: &Params,
    seed: u64,
    lineup: &Lineup,
    path: impl AsRef<Path>,
) -> Result<Summary, Error> {
    let mut run = Run::new(&setup(map, params, seed, lineup)?)
        .map_err(|error| Error::Unplayable(error.to_string()))?;
    let played = run.wait_for(Tick::NEVER);
    files::save_recording(path.as_ref(), &run, "", &[], params)
        .map_err(|error| Error::File(error.to_string()))?;
    played.map_err(|error| Error::Agent(error.to_string()))?;
    run.game()
        .and_then(Game::summary)
        .ok_or(Error::Agent("the game did not end".to_owned()))
}

fn setup(map: &Map, params: &Params, seed: u64, lineup: &Lineup) -> Result<Setup, Error> {
    params.check()?;
    lineup.check(params.game.players)?;
    Ok(Setup {
        lineup: lineup.clone(),
        ..Setup::new(map.0.clone(), params.clone(), seed)
    })
}

impl Game {
    /// Starts a game in which you answer for `seats`. A seat is `crew`, `impostors`, a player's colour
    /// or a number from 1.
    pub fn new(map: &Map, params: &Params, seed: u64, seats: &[&str]) -> Result<Self, Error> {
        let setup = setup(map, params, seed, &Lineup::default())?;
        let mut taken = Vec::new();
        for name in seats {
            let seat: Seat = name.parse()?;
            seat.check(params.game.players)?;
            taken.push(seat);
        }
        let outside_seats = |game_state: &GameState| {
            taken
                .iter()
                .flat_map(|seat| seat.players(game_state).iter())
                .collect()
        };
        Self::start_with(&setup, outside_seats, &Unscripted)
            .map_err(|error| Error::Unplayable(error.to_string()))
    }

    /// Answers the open [question](Self::question). An answer that is not legal changes nothing.
    pub fn apply(&mut self, answer: &Answer) -> Result<(), Error> {
        self.check_answer(answer)
            .map_err(|why| Error::Agent(why.to_string()))?;
        self.carry_out(answer, &Unscripted);
        Ok(())
    }
}

impl Lineup {
    /// Gives a seat to the minds that `make` builds, one for each player and game. A seat is `crew`,
    /// `impostors`, a player's colour or a number from 1. A player's own seat goes before its side's.
    pub fn seat<M: Mind + 'static>(
        &mut self,
        seat: &str,
        make: impl Fn() -> M + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.add(seat.parse()?, make);
        Ok(())
    }
}
