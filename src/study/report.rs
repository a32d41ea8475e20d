//! The summary of a sweep. It is made from the rows alone, so a merged table gives the same one.

use std::collections::BTreeMap;
use std::fmt;

use super::{Mean, Tally};
use crate::game::Summary;
use crate::params::Value;
use crate::sim::{Cause, Winner};

struct Group {
    title: String,
    tally: Tally,
    /// By seed: this setting's crew win less the first setting's.
    gain: Mean,
}

#[derive(Default)]
pub struct SweepReport {
    groups: Vec<Group>,
    /// For each 64 seeds, a bit for those that the first setting played, and one for those that its crew won.
    first: BTreeMap<u64, [u64; 2]>,
}

impl SweepReport {
    pub fn title(keys: &[&str], setting: &[Value]) -> String {
        let values: Vec<String> =
            keys.iter().zip(setting).map(|(key, value)| format!("{key}={value}")).collect();
        if values.is_empty() { "all games".to_owned() } else { values.join(" ") }
    }

    /// Rows come setting by setting.
    pub fn add(&mut self, keys: &[&str], setting: &[Value], game: &Summary) {
        let title = Self::title(keys, setting);
        if self.groups.last().is_none_or(|group| group.title != title) {
            self.groups.push(Group { title, tally: Tally::default(), gain: Mean::default() });
        }
        let (word, bit, won, index) =
            (game.seed / 64, game.seed % 64, u64::from(game.winner == Winner::Crew), self.groups.len() - 1);
        self.groups[index].tally.add(game);
        if index == 0 {
            let bits = self.first.entry(word).or_default();
            *bits = [bits[0] | 1 << bit, bits[1] | won << bit];
        } else if let Some([_, wins]) = self.first.get(&word).filter(|[played, _]| played >> bit & 1 == 1) {
            self.groups[index].gain.add(won as f64 - (wins >> bit & 1) as f64);
        }
    }
}

impl fmt::Display for SweepReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Group { title, tally, gain } in &self.groups {
            writeln!(f, "{title}: {} {}", tally.games, if tally.games == 1 { "game" } else { "games" })?;
            let share = |cause: Cause| {
                format!(
                    "{} {:.1}%",
                    cause.name(),
                    100.0 * tally.causes[cause as usize] as f64 / tally.games as f64
                )
            };
            let accuracy = tally
                .accuracy()
                .map_or(String::new(), |share| format!(", {} of them impostors", share.percent().text("%")));
            let lines = [
                ("crew wins", tally.win_rate().map(|rate| rate.percent().text("%"))),
                (
                    "paired",
                    gain.estimate().map(|gain| format!("{} against {}", gain.points(), self.groups[0].title)),
                ),
                ("length", tally.length().map(|length| length.text(" s"))),
                ("endings", Some(Cause::ALL.map(share).join(", "))),
                ("ejections", Some(format!("{:.2} a game{accuracy}", tally.ejections()))),
            ];
            lines
                .into_iter()
                .filter_map(|(name, text)| Some((name, text?)))
                .try_for_each(|(name, text)| writeln!(f, "  {name:<10} {text}"))?;
        }
        writeln!(f, "Ranges in brackets are 95% intervals.")
    }
}
