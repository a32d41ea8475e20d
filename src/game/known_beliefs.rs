//! Tells the beliefs that are known from those that nobody reported.
//!
//! A history has a suspicion for every seat at every tick: zeros for an outside agent that has reported
//! none, and the built-in agent's for a person. Neither is what that player believed.

use super::{Input, Run};
use crate::agent::Suspicion;
use crate::sim::{Edit, KeyboardInput, MAX_PLAYERS, PlayerId, Tick};

/// The beliefs of a run's players, with `None` for each that was never reported.
pub struct KnownBeliefs<'a> {
    run: &'a Run,
    /// The tick of the first report from each seat's outside agent.
    first_report: [Option<Tick>; MAX_PLAYERS],
    /// Who is played by a person, from each tick at which that changed.
    people: Vec<(Tick, Option<PlayerId>)>,
}

impl<'a> KnownBeliefs<'a> {
    pub fn of(run: &'a Run) -> Self {
        let mut known = Self {
            run,
            first_report: [None; MAX_PLAYERS],
            people: Vec::new(),
        };
        for (tick, input) in run.log() {
            match input {
                Input::Answer(player, answer) if answer.suspicion.is_some() => {
                    known.first_report[player.index()].get_or_insert(*tick);
                }
                Input::Edit(
                    Edit::Keyboard(KeyboardInput::TakeOver(_) | KeyboardInput::HandBack),
                    _,
                ) => {
                    known.people.push((*tick, run.keyboard_player(*tick)));
                }
                _ => {}
            }
        }
        known
    }

    pub fn at(&self, player: PlayerId, tick: Tick) -> Option<&'a Suspicion> {
        let moment = self.run.history().at(tick);
        let belief = moment.suspicion(player);
        let person = self
            .people
            .iter()
            .rfind(|(since, _)| *since <= tick)
            .and_then(|(_, person)| *person);
        // After a turn that it left to the built-in agent, an outside seat has that one's belief.
        let is_known = !moment.outside_seats().contains(player)
            || *belief != Suspicion::default()
            || self.first_report[player.index()].is_some_and(|first| first <= tick);
        (is_known && person != Some(player)).then_some(belief)
    }

    /// A player's belief at the start, and at each tick at which it changed.
    pub fn changes(&self, player: PlayerId) -> Vec<(Tick, Option<&'a Suspicion>)> {
        let recorded = self
            .run
            .history()
            .at(Tick::NEVER)
            .suspicions(player)
            .iter()
            .map(|(tick, _)| *tick);
        let handovers = self.people.iter().map(|(tick, _)| *tick);
        let mut ticks: Vec<Tick> = recorded
            .chain(handovers)
            .chain(self.first_report[player.index()])
            .collect();
        ticks.sort();
        let mut changes: Vec<_> = ticks
            .into_iter()
            .map(|tick| (tick, self.at(player, tick)))
            .collect();
        changes.dedup_by_key(|(_, belief)| *belief);
        changes
    }
}
