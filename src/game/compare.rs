//! Where two histories part.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use super::History;
use crate::agent::{Choice, Decision};
use crate::sim::{Event, EventKind, PlayerId, Tick};

/// The first thing that is not the same in two histories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub tick: Tick,
    /// Follows the words "they differ in".
    pub what: &'static str,
}

/// The first time that a player has settled on different things in two histories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub tick: Tick,
    pub player: PlayerId,
}

/// The tick of the first item that one list has and the other has not.
fn mismatch<T: PartialEq>(a: &[T], b: &[T], tick: impl Fn(&T) -> Tick) -> Option<Tick> {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    a.get(same).into_iter().chain(b.get(same)).map(tick).min()
}

/// The choice that is in force at the end of `tick`.
fn standing_choice(decisions: &[Decision], tick: Tick) -> Option<Choice> {
    let so_far = &decisions[..decisions.partition_point(|decision| decision.tick <= tick)];
    Some(so_far.last()?.winner().choice)
}

/// The sabotages chosen on `tick`. They take no time, so none is the last choice of its tick.
fn instant_choices(decisions: &[Decision], tick: Tick) -> Vec<Choice> {
    let later = &decisions[decisions.partition_point(|decision| decision.tick < tick)..];
    let same_tick = later.iter().take_while(|decision| decision.tick == tick);
    same_tick
        .map(|decision| decision.winner().choice)
        .filter(|choice| choice.is_instant())
        .collect()
}

fn first_other_choice(a: &[Decision], b: &[Decision]) -> Option<Tick> {
    let differs = |&tick: &Tick| {
        standing_choice(a, tick) != standing_choice(b, tick)
            || instant_choices(a, tick) != instant_choices(b, tick)
    };
    [a, b]
        .iter()
        .filter_map(|list| list.iter().map(|decision| decision.tick).find(differs))
        .min()
}

impl History {
    /// The first difference between two histories, in what happened or in what any player believed.
    #[cfg(test)]
    pub fn first_difference(&self, other: &Self) -> Option<Difference> {
        let ours = self.at(Tick::NEVER);
        let theirs = other.at(Tick::NEVER);
        let mut found = Vec::from_iter(self.first_difference_in_play(other));
        for player in ours.game_state.everyone().iter() {
            let evidence = mismatch(ours.evidence(player), theirs.evidence(player), |item| {
                item.tick
            });
            // An agent that took a recorded game over has older evidence, which counts only from then on.
            let taken_over =
                [self, other].map(|own| own.mind(player)?.reasonings.last().map(|last| last.since));
            let evidence = evidence.and_then(|tick| {
                let is_shown = self.at(tick).evidence(player) != other.at(tick).evidence(player);
                if is_shown {
                    Some(tick)
                } else {
                    taken_over.into_iter().max().flatten()
                }
            });
            let suspicion = mismatch(
                ours.suspicions(player),
                theirs.suspicions(player),
                |change| change.0,
            );
            for tick in [evidence, suspicion].into_iter().flatten() {
                found.push(Difference {
                    tick,
                    what: "a player's beliefs",
                });
            }
        }
        found.into_iter().min_by_key(|difference| difference.tick)
    }

    /// The first difference in what happened. Beliefs are left out, since today's agents may read
    /// an old game differently.
    pub fn first_difference_in_play(&self, other: &Self) -> Option<Difference> {
        // Each part of the history gives its own first mismatch. The earliest is the cause, and the
        // later ones follow from it.
        let mut found = vec![
            (
                mismatch(&self.events, &other.events, |event| event.tick),
                "the events",
            ),
            (
                mismatch(
                    self.game_states.changes(),
                    other.game_states.changes(),
                    |change| change.0,
                ),
                "the state of the game",
            ),
        ];
        let [ours, theirs] = [self, other].map(|history| history.at(Tick::NEVER));
        for (player, (a, b)) in self
            .seats()
            .iter()
            .zip(self.players.iter().zip(&other.players))
        {
            let moved = a.places.iter().zip(&b.places).position(|(a, b)| a != b);
            found.extend([
                (
                    mismatch(
                        ours.decisions(player),
                        theirs.decisions(player),
                        |decision| decision.tick,
                    ),
                    "a decision",
                ),
                (
                    mismatch(a.routes.changes(), b.routes.changes(), |change| change.0),
                    "a route",
                ),
                (moved.map(|tick| Tick(tick as u32)), "a position"),
                (
                    mismatch(a.statuses.changes(), b.statuses.changes(), |change| {
                        change.0
                    }),
                    "what a player does or sees",
                ),
            ]);
        }
        found.push((
            (self.last != other.last).then(|| self.last.min(other.last).plus(1)),
            "their length",
        ));
        found
            .into_iter()
            .filter_map(|(tick, what)| Some(Difference { tick: tick?, what }))
            .min_by_key(|difference| difference.tick)
    }

    /// The first turn to speak that went differently, as each history has it.
    pub fn first_other_statement<'a>(&'a self, other: &'a Self) -> Option<[&'a Event; 2]> {
        let is_statement = |event: &&Event| matches!(event.kind, EventKind::Statement { .. });
        let [ours, theirs] =
            [self, other].map(|history| history.events.iter().filter(is_statement));
        ours.zip(theirs)
            .find(|(ours, theirs)| ours.kind != theirs.kind)
            .map(Into::into)
    }

    /// Where two histories first part, within the ticks that both have played. Thinking again, to
    /// the same end, is no divergence.
    pub fn first_divergence(&self, other: &Self) -> Option<Divergence> {
        let until = self.last.min(other.last);
        let ours = self.at(until);
        let theirs = other.at(until);
        let divergence_of = |player| {
            let tick = first_other_choice(ours.decisions(player), theirs.decisions(player))?;
            Some(Divergence { tick, player })
        };
        let players = ours.game_state.everyone() & theirs.game_state.everyone();
        players
            .iter()
            .filter_map(divergence_of)
            .min_by_key(|divergence| divergence.tick)
    }
}

impl Divergence {
    /// The player's decision in one of the two histories: a sabotage on that tick, or else the one in force.
    pub fn decision(self, history: &History) -> Option<&Decision> {
        let decisions = history.at(self.tick).decisions(self.player);
        let mut same_tick = decisions
            .iter()
            .rev()
            .take_while(|decision| decision.tick == self.tick);
        same_tick
            .find(|decision| decision.winner().choice.is_instant())
            .or(decisions.last())
    }
}
