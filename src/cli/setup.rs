//! The flags that say which game to play.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::tell;
use super::values::{ValueError, parse_number_in};
use crate::files::{self, bundled};
use crate::game::Setup;
use crate::map::Level;
use crate::params::{Params, Tunable, Value, Values};
use crate::remote::{AgentCommand, AgentCommands, USUAL_TIMEOUT};

#[derive(clap::Args)]
pub struct MapFlag {
    /// A bundled map (skeld, long-haul, outpost, vision-lab) or a map file [default: skeld]
    #[arg(long, value_name = "NAME|FILE")]
    pub map: Option<PathBuf>,
    /// The window also takes a map that has no floor yet.
    #[arg(skip)]
    pub may_be_draft: bool,
}

impl MapFlag {
    pub fn load(&self) -> anyhow::Result<Level> {
        let load = if self.may_be_draft {
            files::load_draft
        } else {
            files::load_map
        };
        Ok(load(
            self.map
                .as_deref()
                .unwrap_or(Path::new(bundled::MAPS[0].name)),
        )?)
    }
}

const USUAL_SEED: u64 = 1;

/// The ids of these flags, for those that conflict with them.
pub const SETUP_FLAG_IDS: [&str; 4] = ["map", "preset", "set", "seed"];

#[derive(clap::Args)]
pub struct SetupFlags {
    #[command(flatten)]
    pub map: MapFlag,
    #[command(flatten)]
    pub tuning: TuningFlags,
    /// Decides roles, tasks and temperaments [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

/// The flags that give values to tunables.
#[derive(clap::Args)]
pub struct TuningFlags {
    /// A bundled preset or a preset file
    #[arg(long, value_name = "NAME|FILE")]
    pub preset: Option<PathBuf>,
    /// Change one tunable, after the preset; `ghostlight params` lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_assignment)]
    set: Vec<ParamAssignment>,
}

impl TuningFlags {
    pub fn is_unused(&self) -> bool {
        self.preset.is_none() && self.set.is_empty()
    }

    /// The values of a `preset`, or else the defaults, after each `--set`. They may conflict with each other.
    pub fn params(&self, preset: Option<&Path>) -> anyhow::Result<Params> {
        let mut params = preset
            .map(files::load_preset)
            .transpose()?
            .unwrap_or_default();
        for ParamAssignment { key, value } in &self.set {
            params.set(key, value.as_str())?;
        }
        Ok(params)
    }

    /// The keys of `--set`.
    pub fn set_keys(&self) -> impl Iterator<Item = &str> {
        self.set.iter().map(|assignment| &*assignment.key)
    }

    /// Only the values that the flags give. One for a key of ours is checked; any other key may be a game's own.
    pub fn values(&self) -> anyhow::Result<Values> {
        let preset = self.preset.as_deref().map(files::load_preset_values);
        let mut values = preset.transpose()?.unwrap_or_default();
        for ParamAssignment { key, value } in &self.set {
            let value = Value::from(value.as_str());
            let checked = Tunable::find(key)
                .ok()
                .map(|tunable| tunable.checked(&value));
            values.insert(key.clone(), checked.transpose()?.unwrap_or(value));
        }
        Ok(values)
    }
}

/// One `--set`.
#[derive(Clone)]
struct ParamAssignment {
    key: String,
    value: String,
}

fn parse_assignment(text: &str) -> Result<ParamAssignment, ValueError> {
    let (key, value) = text.split_once('=').ok_or(ValueError::NotAnAssignment)?;
    Ok(ParamAssignment {
        key: key.trim().to_owned(),
        value: value.to_owned(),
    })
}

impl SetupFlags {
    /// The values may still conflict with each other.
    pub fn unchecked(&self) -> anyhow::Result<Setup> {
        let level = self.map.load()?;
        let preset = self.preset()?;
        if let (Some(named), None) = (&preset, &self.tuning.preset) {
            tell(
                "note",
                format_args!(
                    "using {}, which the map names; --preset overrules it",
                    named.display()
                ),
            );
        }
        let params = self.tuning.params(preset.as_deref())?;
        Ok(Setup::new(level, params, self.seed.unwrap_or(USUAL_SEED)))
    }

    /// The preset of `--preset`, or else the one that the map names.
    pub fn preset(&self) -> anyhow::Result<Option<PathBuf>> {
        Ok(match (&self.tuning.preset, &self.map.map) {
            (None, Some(map)) => files::preset_named_by(map)?,
            (given, _) => given.clone(),
        })
    }

    /// Whether every flag was left out.
    pub fn is_unused(&self) -> bool {
        self.map.map.is_none() && self.tuning.is_unused() && self.seed.is_none()
    }

    /// The map and the preset, if they were named.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.map.map.iter().chain(&self.tuning.preset)
    }

    pub fn load(&self) -> anyhow::Result<Setup> {
        let setup = self.unchecked()?;
        setup.params.check()?;
        Ok(setup)
    }
}

#[derive(clap::Args)]
pub struct AgentFlags {
    /// Let a shell command play a seat: a colour, a number from 1, crew or impostors
    #[arg(long, value_name = "SEAT=COMMAND")]
    agent: Vec<AgentCommand>,
    /// How long such an agent may take over one answer [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    agent_timeout: Option<Duration>,
}

fn parse_timeout(text: &str) -> Result<Duration, ValueError> {
    parse_number_in(text, 0.01..=86_400.0).map(Duration::from_secs_f64)
}

impl AgentFlags {
    pub fn is_unused(&self) -> bool {
        self.agent.is_empty()
    }

    pub fn agent_commands(&self) -> AgentCommands {
        AgentCommands {
            seats: self.agent.clone(),
            timeout: self.agent_timeout.unwrap_or(USUAL_TIMEOUT),
        }
    }

    pub fn seat(&self, setup: Setup) -> anyhow::Result<Setup> {
        let lineup = self.agent_commands().lineup();
        lineup
            .check(setup.params.game.players)
            .map_err(anyhow::Error::msg)?;
        Ok(Setup { lineup, ..setup })
    }
}
