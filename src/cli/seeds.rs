//! The flag that says which games a sweep or a dataset plays.

use std::ops::Range;

use anyhow::Context as _;

use super::values::parse_seeds;

#[derive(clap::Args)]
pub struct SeedsFlag {
    /// The seeds to play, without TO. --seed plays a single one
    #[arg(long, value_name = "FROM..TO", value_parser = parse_seeds, conflicts_with = "seed", required_unless_present = "seed")]
    seeds: Option<Range<u64>>,
}

impl SeedsFlag {
    /// The seeds to play. `seed` is the value of `--seed`.
    pub fn range(&self, seed: Option<u64>) -> anyhow::Result<Range<u64>> {
        let single = || Some(seed?..seed?.checked_add(1)?);
        self.seeds
            .clone()
            .or_else(single)
            .context("that seed is past the end of every range of seeds")
    }
}
