//! The summary of a sweep. It is made from the rows alone, so a merged table gives the same one.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands use some of this")
)]

use std::collections::BTreeMap;
use std::fmt;

use super::{PairedGain, Tally};
use crate::game::Summary;
use crate::params::Value;
use crate::sim::{Cause, Winner};

const SEEDS_PER_WORD: u64 = u64::BITS as u64;

struct SettingResults {
    title: String,
    tally: Tally,
    /// This setting's crew wins less the first setting's, paired by seed.
    gain: PairedGain,
}

/// The figures of each setting of a sweep. It displays as the summary that `sweep` prints.
#[derive(Default)]
pub struct SweepReport {
    groups: Vec<SettingResults>,
    /// Which seeds the first setting played and won, for the others to be compared with. They are
    /// sets of bits, under the key `seed / SEEDS_PER_WORD`.
    baseline: BTreeMap<u64, SeedBits>,
}

/// One bit for each of 64 seeds, since a sweep may have very many.
#[derive(Default)]
struct SeedBits {
    played: u64,
    crew_won: u64,
}

impl SweepReport {
    /// Names a setting: "key=value" for each varied tunable, or "all games" if there is none.
    pub fn title(keys: &[&str], setting: &[Value]) -> String {
        let values: Vec<String> = keys
            .iter()
            .zip(setting)
            .map(|(key, value)| format!("{key}={value}"))
            .collect();
        if values.is_empty() {
            "all games".to_owned()
        } else {
            values.join(" ")
        }
    }

    /// Adds a game. Games must come setting by setting.
    pub fn add(&mut self, keys: &[&str], setting: &[Value], game: &Summary) {
        let title = Self::title(keys, setting);
        if self.groups.last().is_none_or(|group| group.title != title) {
            self.groups.push(SettingResults {
                title,
                tally: Tally::default(),
                gain: PairedGain::default(),
            });
        }
        let index = self.groups.len() - 1;
        self.groups[index].tally.add(game);

        let crew_won = game.winner == Winner::Crew;
        let word = game.seed / SEEDS_PER_WORD;
        let bit = 1 << (game.seed % SEEDS_PER_WORD);
        if index == 0 {
            let bits = self.baseline.entry(word).or_default();
            bits.played |= bit;
            if crew_won {
                bits.crew_won |= bit;
            }
        } else if let Some(bits) = self.baseline.get(&word)
            && bits.played & bit != 0
        {
            self.groups[index]
                .gain
                .add(crew_won, bits.crew_won & bit != 0);
        }
    }
}

impl fmt::Display for SweepReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for SettingResults { title, tally, gain } in &self.groups {
            writeln!(
                f,
                "{title}: {} {}",
                tally.games,
                if tally.games == 1 { "game" } else { "games" }
            )?;
            let share = |cause: Cause| {
                format!(
                    "{} {:.1}%",
                    cause.name(),
                    100.0 * tally.causes[cause as usize] as f64 / tally.games as f64
                )
            };
            let accuracy = tally.accuracy().map_or(String::new(), |share| {
                format!(", {} of them impostors", share.percent().text("%"))
            });
            let mut line = |name: &str, text: String| writeln!(f, "  {name:<10} {text}");
            if let Some(rate) = tally.win_rate() {
                line(
                    "crew wins",
                    tally.built_in_turns.beside(rate.percent().text("%")),
                )?;
            }
            if let Some(gain) = gain.estimate() {
                line(
                    "paired",
                    format!("{} against {}", gain.points(), self.groups[0].title),
                )?;
            }
            if let Some(length) = tally.length() {
                line("length", length.text(" s"))?;
            }
            line("endings", Cause::ALL.map(share).join(", "))?;
            line(
                "ejections",
                format!("{:.2} a game{accuracy}", tally.ejections()),
            )?;
        }
        writeln!(f, "Ranges in brackets are 95% intervals.")
    }
}
