//! A game that Python steps.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;

use super::error::refusal;
use super::games::{Changes, setup};
use super::map::PyMap;
use crate::agent::Answer;
use crate::files::recording::StoredLog;
use crate::files::save_recording;
use crate::game::Run;
use crate::learning::{Episode, SeatChoice};
use crate::paint::offscreen::{CaptureSettings, Framing, OffscreenCamera};
use crate::paint::{PaintOptions, Viewpoint};
use crate::remote::{Message, parse_answer};
use crate::sim::{PlayerId, Role};

#[pyclass(name = "Episode", module = "ghostlight._core")]
pub struct PyEpisode {
    episode: Episode,
    /// The same game with its history, as far as it was last drawn.
    drawn: Mutex<Option<Run>>,
}

impl From<Episode> for PyEpisode {
    fn from(episode: Episode) -> Self {
        Self {
            episode,
            drawn: Mutex::new(None),
        }
    }
}

impl PyEpisode {
    /// One of the seats that Python answers for. No other's knowledge is kept.
    fn seat(&self, name: &str) -> PyResult<PlayerId> {
        let seats = self.episode.log.outside_seats;
        let player = PlayerId::parse(name).filter(|&player| seats.contains(player));
        player.ok_or_else(|| {
            refusal(format_args!(
                "`{name}` is not one of your seats, which are {seats}"
            ))
        })
    }

    fn apply(&mut self, py: Python, answer: Answer) -> PyResult<()> {
        let choice = answer.choice().to_owned();
        py.detach(|| self.episode.apply(answer))
            .map_err(|cause| refusal(format_args!("`{choice}`: {cause}")))
    }
}

fn lower_case(player: PlayerId) -> String {
    player.name().to_lowercase()
}

#[pymethods]
impl PyEpisode {
    #[new]
    fn new(
        py: Python,
        map: &PyMap,
        changes: Changes,
        seed: u64,
        seats: Vec<String>,
    ) -> PyResult<Self> {
        let seats = seats
            .iter()
            .map(|seat| seat.parse())
            .collect::<Result<Vec<SeatChoice>, _>>()
            .map_err(refusal)?;
        let setup = setup(map, &changes, seed)?;
        py.detach(|| Episode::new(setup, &seats))
            .map(Self::from)
            .map_err(refusal)
    }

    #[staticmethod]
    fn from_log(py: Python, map: &PyMap, changes: Changes, seed: u64, log: &str) -> PyResult<Self> {
        let setup = setup(map, &changes, seed)?;
        let stored = serde_json::from_str::<StoredLog>(log);
        let log = stored.map_err(refusal)?.load(&setup).map_err(refusal)?;
        py.detach(|| Episode::from_log(setup, &log))
            .map(Self::from)
            .map_err(refusal)
    }

    fn log(&self) -> String {
        json!(StoredLog::store(&self.episode.log, &self.episode.setup)).to_string()
    }

    fn copy(&self) -> Self {
        self.episode.clone().into()
    }

    fn players(&self) -> Vec<String> {
        self.episode
            .game
            .world
            .game_state
            .everyone()
            .iter()
            .map(lower_case)
            .collect()
    }

    fn seats(&self) -> Vec<String> {
        self.episode
            .log
            .outside_seats
            .iter()
            .map(lower_case)
            .collect()
    }

    fn is_impostor(&self, seat: &str) -> PyResult<bool> {
        Ok(self
            .episode
            .game
            .world
            .game_state
            .player(self.seat(seat)?)
            .role
            == Role::Impostor)
    }

    fn turn(&self) -> Option<String> {
        self.episode.game.awaited().map(lower_case)
    }

    fn tick(&self) -> u32 {
        self.episode.game.tick()
    }

    fn result(&self) -> Option<String> {
        self.episode
            .game
            .summary()
            .map(|summary| json!(summary).to_string())
    }

    fn question(&self) -> Option<String> {
        let question = self.episode.game.question()?;
        Some(Message::question(self.episode.question_id(), &question, None, None).line())
    }

    fn answer(&mut self, py: Python, line: &str) -> PyResult<()> {
        let id = self.episode.question_id();
        let answer =
            parse_answer(line, id, &self.episode.question().map_err(refusal)?).map_err(refusal)?;
        self.apply(py, answer)
    }

    fn act(&mut self, py: Python, number: usize) -> PyResult<()> {
        self.apply(py, self.episode.answer_numbered(number).map_err(refusal)?)
    }

    /// The protocol's answer that a number stands for.
    fn spell_out(&self, number: usize) -> PyResult<String> {
        let answer = self.episode.answer_numbered(number).map_err(refusal)?;
        let choice = if answer.claims().is_empty() {
            answer.choice()
        } else {
            "pass"
        };
        Ok(json!({ "choice": choice, "claims": answer.claims() }).to_string())
    }

    /// The observation as `float32`, and the mask as `int8`.
    fn observe<'py>(&self, py: Python<'py>, seat: &str) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let player = self.seat(seat)?;
        let values: Vec<[u8; 4]> = self
            .episode
            .observation(player)
            .into_iter()
            .map(f32::to_ne_bytes)
            .collect();
        Ok([
            PyByteArray::new(py, values.as_flattened()),
            PyByteArray::new(py, &self.episode.mask(player)),
        ])
    }

    fn action_names(&self) -> Vec<String> {
        self.episode.action_names()
    }

    fn observation_names(&self) -> Vec<String> {
        self.episode.observation_names()
    }

    /// Tasks, kills, deaths and ejections.
    fn progress(&self, seat: &str) -> PyResult<[usize; 4]> {
        let progress = self.episode.progress(self.seat(seat)?);
        Ok([
            progress.task,
            progress.kill,
            progress.death,
            progress.ejection,
        ])
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| {
            let run = self.episode.to_run().map_err(refusal)?;
            save_recording(&path, &run, "", &[], &self.episode.setup.params).map_err(refusal)
        })
    }

    /// Rows of red, green and blue bytes. With a `seat`, it shows only what that player sees.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        size: [usize; 2],
        seat: Option<&str>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        if !size
            .iter()
            .all(|side| (1..=crate::files::MAX_IMAGE_SIDE as usize).contains(side))
        {
            return Err(refusal("a side of a picture is from 1 to 8,192 pixels"));
        }
        let viewer = seat.map(|seat| self.seat(seat)).transpose()?;
        let Episode {
            setup, game, log, ..
        } = &self.episode;
        let settings = CaptureSettings {
            size,
            light: false,
            framing: viewer.map_or(Framing::WholeMap, |_| Framing::CloseUp(1.0)),
            options: PaintOptions {
                viewpoint: viewer.map_or(Viewpoint::Spectator, Viewpoint::Player),
                selected: viewer,
                ..PaintOptions::default()
            },
            looks: (*setup.params).clone(),
        };
        let pixels = py.detach(|| {
            let mut drawn = self.drawn.lock().map_err(refusal)?;
            let mut run = drawn
                .take()
                .map_or_else(|| self.episode.to_run(), Ok)
                .map_err(refusal)?;
            run.follow(&log.inputs[run.log().len()..], game.world.tick);
            let moment = drawn.insert(run).history().at(game.world.tick);
            let image = OffscreenCamera::new(&settings).take(moment.level, Some((moment, 0.0)));
            PyResult::Ok(
                image
                    .pixels
                    .iter()
                    .flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()])
                    .collect::<Vec<u8>>(),
            )
        })?;
        Ok(PyByteArray::new(py, &pixels))
    }
}
