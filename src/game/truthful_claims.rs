//! What a player at the keyboard can truthfully say in a meeting.

use super::Moment;
use crate::sim::{Charge, Claim, EventKind, PlayerId, Tick, WorkKind, any_camera_sees};

/// Seconds that two players must have been together for an alibi to be worth offering.
const MIN_ALIBI_SECONDS: f64 = 4.0;

/// Ticks between the looks at where a player was.
const STAY_SAMPLING: usize = 10;

impl Moment<'_> {
    /// The first and the last tick of the round that the running meeting ended.
    pub fn last_round(&self) -> Option<(Tick, Tick)> {
        // On a meeting's own tick, everyone is at the button already.
        let last = self.game_state.meeting.as_ref()?.since.plus(-1);
        let states = self.back_at(last).game_states();
        let round = states
            .iter()
            .rev()
            .take_while(|(_, game_state)| game_state.meeting.is_none());
        Some((round.last().map_or(last, |(tick, _)| *tick), last))
    }

    /// What a player really saw in that round, the most telling first.
    pub fn truthful_claims(&self, speaker: PlayerId) -> Vec<Claim> {
        let Some((first, last)) = self.last_round() else {
            return Vec::new();
        };
        let then = self.back_at(last);
        let living = self.game_state.living().without(speaker);
        let mut claims = self.crimes_seen(speaker, first);
        claims.extend(
            living
                .iter()
                .filter_map(|other| then.visual_task_seen(speaker, other, first)),
        );

        let mut sightings = Vec::new();
        for player in self
            .back_at(first)
            .game_state
            .living()
            .without(speaker)
            .iter()
        {
            if let Some((tick, at)) = then
                .last_seen(speaker, player)
                .filter(|(tick, _)| *tick >= first)
            {
                sightings.push(Claim::Saw { player, at, tick });
            }
        }
        sightings.sort_by_key(|claim| std::cmp::Reverse(claim.about().tick));
        claims.extend(sightings);
        claims.extend(then.stays(speaker, first));
        claims.extend(
            living
                .iter()
                .filter_map(|other| then.longest_company(speaker, other, first)),
        );
        claims
    }

    fn crimes_seen(&self, speaker: PlayerId, since: Tick) -> Vec<Claim> {
        let events = self.history.events_between(since, self.tick).iter().rev();
        let crimes = events.filter_map(|event| {
            let tick = event.tick;
            let then = self.back_at(tick);
            let (player, charge, at) = match event.kind {
                EventKind::Kill {
                    killer: Some(killer),
                    at,
                    witnesses,
                    ..
                } if witnesses.contains(speaker) => (killer, Charge::Kill, at),
                EventKind::VentEnter { player, .. } | EventKind::VentExit { player, .. }
                    if self.saw_climb(speaker, player, tick) =>
                {
                    (player, Charge::Vent, then.place(player))
                }
                _ => return None,
            };
            let can_be_accused = player != speaker && self.game_state.is_alive(player);
            can_be_accused.then_some(Claim::Accuses {
                player,
                charge,
                at,
                tick,
            })
        });
        crimes.collect()
    }

    /// Whether the speaker saw any part of a climb into or out of a vent, also on a camera.
    fn saw_climb(&self, speaker: PlayerId, player: PlayerId, start: Tick) -> bool {
        let end = start.after(self.back_at(start).rules.ship.vent_time);
        (start.0..end.0)
            .map(|tick| self.back_at(Tick(tick)))
            .any(|then| {
                let at = then.place(player);
                let is_on_screen = then.watches_cameras(speaker)
                    && any_camera_sees(then.level, at, &then.game_state.closed);
                then.game_state.meeting.is_none() && (then.sees(speaker, at) || is_on_screen)
            })
    }

    fn visual_task_seen(&self, speaker: PlayerId, player: PlayerId, since: Tick) -> Option<Claim> {
        let mut ticks = (since.0..=self.tick.0)
            .rev()
            .step_by(STAY_SAMPLING)
            .map(Tick);
        let tick = ticks.find(|&tick| {
            let then = self.back_at(tick);
            then.status(player).activity.work() == Some(WorkKind::VisualTask)
                && then.status(speaker).sees.contains(player)
        })?;
        Some(Claim::VouchesTask {
            player,
            at: self.back_at(tick).place(player),
            tick,
        })
    }

    /// A claim for every stay of the round, the latest first. The player cannot know when a victim died,
    /// but one of these is where it was then.
    fn stays(&self, player: PlayerId, since: Tick) -> Vec<Claim> {
        let place = |tick: Tick| self.places(player)[tick.0 as usize];
        let mut ticks: Vec<Tick> = (since.0..=self.tick.0)
            .rev()
            .step_by(STAY_SAMPLING)
            .map(Tick)
            .collect();
        ticks.dedup_by_key(|tick| self.level.area_at(place(*tick)));
        ticks
            .into_iter()
            .map(|tick| Claim::WasAt {
                at: place(tick),
                tick,
            })
            .collect()
    }

    /// The longest time for which `player` never left the speaker's sight.
    fn longest_company(&self, speaker: PlayerId, player: PlayerId, since: Tick) -> Option<Claim> {
        let statuses = self.statuses(speaker);
        let round = &statuses[statuses.partition_point(|(tick, _)| *tick < since)..];
        let mut from = since;
        let mut to = since;
        let mut together_since = None;
        let changes = round
            .iter()
            .map(|(tick, status)| (*tick, status.sees.contains(player)));
        for (tick, is_in_view) in changes.chain([(self.tick.plus(1), false)]) {
            if is_in_view {
                together_since.get_or_insert(tick);
            } else if let Some(start) = together_since.take()
                && tick.since(start) > to.since(from)
            {
                from = start;
                to = tick.plus(-1);
            }
        }

        (to.since(from) >= MIN_ALIBI_SECONDS).then_some(Claim::VouchesAlibi { player, from, to })
    }
}
