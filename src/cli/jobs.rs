//! The flag that says how many games are played at a time.

use std::num::NonZeroU16;

use crate::study;

#[derive(clap::Args)]
pub struct JobsFlag {
    /// Games played at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
}

impl JobsFlag {
    pub fn threads(&self) -> usize {
        self.jobs
            .map_or_else(study::cores, |jobs| jobs.get().into())
    }
}
