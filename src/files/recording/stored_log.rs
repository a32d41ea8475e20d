//! A run's log without its history. It is small enough for a link, but today's agents must play the game again.

use serde::{Deserialize, Serialize};

use super::error::RecordingError;
use super::named_players::{NamedPlayers, named_in};
use super::resources::{Resources, limited_maps, limited_params};
use super::stored_run::StoredInput;
use crate::files::map::MapFile;
use crate::files::preset::RecordedParams;
use crate::game::{Input, InputLog, Setup};
use crate::sim::{PlayerSet, Tick};

/// The stored form of an input log, with the maps and parameters that its edits bring.
#[derive(Serialize, Deserialize)]
pub struct StoredLog {
    /// The versions of the map after the setup's own.
    #[serde(deserialize_with = "limited_maps")]
    maps: Vec<MapFile>,
    #[serde(deserialize_with = "limited_params")]
    params: Vec<RecordedParams>,
    outside_seats: PlayerSet,
    inputs: Vec<(Tick, StoredInput)>,
}

impl StoredLog {
    pub fn store(log: &InputLog, setup: &Setup) -> Self {
        let mut resources = Resources::starting_with(setup);
        let inputs = log
            .inputs
            .iter()
            .map(|(tick, input)| (*tick, StoredInput::store(input, &mut resources)))
            .collect();
        Self {
            maps: resources.stored_maps(1),
            params: resources.stored_params(1),
            outside_seats: log.outside_seats,
            inputs,
        }
    }

    pub fn load(self, setup: &Setup) -> Result<InputLog, RecordingError> {
        if !self.inputs.is_sorted_by_key(|(tick, _)| *tick) {
            return Err(RecordingError::OutOfOrder);
        }
        named_in!(&self.outside_seats, &self.inputs).check_players(setup.params.game.players)?;
        let mut resources = Resources::starting_with(setup);
        resources.add_stored(self.maps, self.params, setup.params.game.players as usize)?;
        let mut inputs = Vec::new();
        for (tick, input) in self.inputs {
            let input = input.load(&resources)?;
            if matches!(&input, Input::Answer(_, answer) if !answer.could_be_given()) {
                return Err(RecordingError::ImpossibleAnswer);
            }
            inputs.push((tick, input));
        }
        Ok(InputLog {
            outside_seats: self.outside_seats,
            inputs,
        })
    }
}
