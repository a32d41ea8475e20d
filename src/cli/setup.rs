//! The flags that say which game to play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{self, bundled};
use crate::game::Setup;
use crate::map::Level;
use crate::params::Params;

#[derive(clap::Args)]
pub struct MapFlag {
    /// A bundled map (skeld, vision-lab) or a map file [default: skeld]
    #[arg(long, value_name = "NAME|FILE")]
    pub map: Option<PathBuf>,
    /// The window also takes a map that has no floor yet.
    #[arg(skip)]
    pub may_be_draft: bool,
}

impl MapFlag {
    pub fn load(&self) -> anyhow::Result<Level> {
        let load = if self.may_be_draft { files::load_draft } else { files::load_map };
        Ok(load(self.map.as_deref().unwrap_or(Path::new(bundled::MAPS[0].name)))?)
    }
}

#[derive(clap::Args)]
pub struct SetupFlags {
    #[command(flatten)]
    pub map: MapFlag,
    /// A bundled preset or a preset file
    #[arg(long, value_name = "NAME|FILE")]
    pub preset: Option<PathBuf>,
    /// Change one tunable, after the preset; `ghostlight params` lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Decides roles, tasks and temperaments
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, like vision.crew_radius=6")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

impl SetupFlags {
    /// The values may still conflict with each other.
    pub fn unchecked(&self) -> anyhow::Result<Setup> {
        let mut params = self.preset.as_deref().map_or_else(|| Ok(Params::default()), files::load_preset)?;
        for (key, value) in &self.set {
            params.set(key, value.as_str())?;
        }
        Ok(Setup { level: Arc::new(self.map.load()?), params: Arc::new(params), seed: self.seed })
    }

    pub fn protect_from(&self, output: &Path) -> anyhow::Result<()> {
        [&self.map.map, &self.preset]
            .into_iter()
            .try_for_each(|input| super::refuse_to_overwrite(input.as_deref(), output))
    }

    pub fn load(&self) -> anyhow::Result<Setup> {
        let setup = self.unchecked()?;
        setup.params.check()?;
        Ok(setup)
    }
}
