//! Which games the levers play.
//!
//! A lever needs two games on each seed: one at its low value and one at its high value. After the first
//! seeds, several levers share those two games. Each is high in the one or in the other, at random, so the
//! effects of its companions cancel out over the seeds, and what is left is its own effect among them.

use std::ops::Range;
use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::levers::Lever;
use crate::game::{PlayError, Setup, Summary};

/// On so many seeds each lever plays alone, which finds games that it alone turns.
const SEEDS_ALONE: u64 = 8;

/// The most levers that share two games.
const GROUP_SIZE: usize = 8;

/// Two games on one seed.
pub(super) struct GamePair {
    /// The number of its seed among the levers' seeds, from 0.
    pub round: u64,
    /// Each of its levers by index, with whether that is high in the second game.
    levers: Vec<(usize, bool)>,
}

impl GamePair {
    /// The pairs of these `rounds`, for the levers that have not stopped.
    pub fn plan(levers: &[Lever], rounds: Range<u64>) -> Vec<Self> {
        let mut pairs = Vec::new();
        for round in rounds {
            let mut random = Pcg64Mcg::seed_from_u64(round);
            let open = (0..levers.len()).filter(|&index| !levers[index].is_clear());
            let (alone, mut others): (Vec<usize>, Vec<usize>) =
                open.partition(|&index| round < SEEDS_ALONE || levers[index].plays_alone());
            others.shuffle(&mut random);
            let groups = others.len().div_ceil(GROUP_SIZE).max(1);
            for group in alone
                .chunks(1)
                .chain(others.chunks(others.len().div_ceil(groups).max(1)))
            {
                let levers = group
                    .iter()
                    .map(|&index| (index, random.random()))
                    .collect();
                pairs.push(Self { round, levers });
            }
        }
        pairs
    }

    pub fn play(
        &self,
        levers: &[Lever],
        base: &Setup,
        first_seed: u64,
    ) -> Result<[Summary; 2], PlayError> {
        let play = |is_second: bool| {
            let mut params = (*base.params).clone();
            for &(index, is_high_in_second) in &self.levers {
                let lever = &levers[index];
                params = if is_second == is_high_in_second {
                    lever.high
                } else {
                    lever.low
                }
                .applied(&params);
            }
            Setup {
                params: Arc::new(params),
                seed: first_seed + self.round,
                ..base.clone()
            }
            .play(|_, _| {})
        };
        Ok([play(false)?, play(true)?])
    }

    /// Adds its two `games` to each of its levers.
    pub fn add_to(&self, levers: &mut [Lever], games: &[Summary; 2]) {
        for &(index, is_high_in_second) in &self.levers {
            let high = usize::from(is_high_in_second);
            levers[index].add(&games[1 - high], &games[high], self.levers.len() == 1);
        }
    }
}
