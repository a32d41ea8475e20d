use super::{C, Outlook, Scored};
use crate::agent::CommonKnowledge;
use crate::agent::memory::Crime;
use crate::agent::notice::finishing_time;
use crate::geom::Point;
use crate::map::{AreaId, VentId};
use crate::sim::{Activity, Goal, PlayerId, PlayerSet, SabotageKind};

/// For this many seconds after a kill, getting away comes first.
const GETAWAY: f64 = 7.0;

impl Outlook<'_> {
    /// `None` for a goal that is not worth a thought.
    pub(super) fn impostor(&self, goal: Goal, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let watched = !self.crew_in_view().is_empty() || here.on_camera;
        match goal {
            Goal::Wait => {
                scored.add(C::Duty, -0.2).add_if(here.activity.is_hidden() && watched, C::Cover, 0.7)
            }
            Goal::FakeTask(slot) => return self.fake(slot, scored),
            Goal::Patrol(area) => {
                self.patrol(area, if self.wait() < 6.0 { 0.42 } else { 0.1 }, scored)?;
                scored.add(C::Escape, self.shunning(here.level.play_area.middle(area)?))
            }
            Goal::CheckAdmin(console) if self.wait() < 12.0 => return self.spy(goal, console, scored),
            Goal::Hunt(prey) => return self.hunt(prey, scored),
            Goal::Kill(prey) => return self.kill(prey, scored),
            Goal::Flee(area) => return self.flee(area, scored),
            Goal::Vent(vent) => return self.vent(vent, watched, scored),
            Goal::LeaveVent => scored.add(C::Duty, 0.6).add_if(watched, C::Witnesses, -0.5),
            Goal::Report(victim) => {
                let (_, body) = *here.bodies.iter().find(|(own, _)| *own == victim)?;
                let near = |player: PlayerId| {
                    here.last_seen[player.index()].is_some_and(|s| s.at.within(here.crew_radius + 1.5, body))
                };
                // Being found beside a body without reporting it is as good as a confession.
                let caught = self.crew_in_view().iter().any(near) && here.at.within(here.crew_radius, body);
                let daring = self.habits.liking(0x3_0000) + 0.3 * self.temperament.boldness > 0.95;
                scored
                    .add_if(caught, C::Cover, 2.2)
                    .add_if(daring && self.fresh_kill().is_some(), C::Habit, 1.9)
                    .add(C::Duty, -0.3)
            }
            Goal::Repair(panel) => {
                let critical = here.sabotage?.kind.is_critical();
                scored
                    .add(C::Cover, if critical { -0.5 } else { 0.3 })
                    .add(C::Distance, self.cost(self.console(panel)?))
            }
            Goal::Sabotage(kind) => return self.sabotage(kind, scored),
            Goal::Lock(room) => return self.lock(room, scored),
            _ => return None,
        };
        Some(())
    }

    fn prey(&self) -> PlayerSet {
        self.here.others - self.here.team
    }

    fn crew_in_view(&self) -> PlayerSet {
        self.here.sees & self.prey()
    }

    /// Seconds until this impostor can kill.
    fn wait(&self) -> f64 {
        if self.here.alive { self.here.kill_ready.since(self.here.tick).max(0.0) } else { f64::INFINITY }
    }

    fn fresh_kill(&self) -> Option<Crime> {
        self.memory
            .crimes
            .last()
            .copied()
            .filter(|crime| self.here.alive && self.here.tick.since(crime.tick) < GETAWAY)
    }

    /// The cost of going near a body that has not been found.
    fn shunning(&self, place: Point) -> f64 {
        let near = |&(_, body): &(PlayerId, Point)| self.here.level.walking_distance(body, place) < 12.0;
        if self.here.bodies.iter().any(near) { -0.5 } else { 0.0 }
    }

    fn fake(&self, slot: u8, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let task = here.tasks.get(usize::from(slot))?;
        let (console, _) = task.next_stage()?;
        let place = self.console(console)?;
        let now = CommonKnowledge::within(here);
        // From memory, so that an onlooker at the edge of sight causes no dithering.
        let observed = !self.memory.seen_near(here.tick, self.prey(), 4.0, place, 8.0).is_empty();
        let just_done = here.goal != Some(Goal::FakeTask(slot)) && here.at.within(3.0, place);
        let gives_away = task.visual || finishing_time(&now, console).is_some();
        scored
            .add(C::Cover, 0.55)
            .add(C::Distance, self.cost(place).max(-0.3))
            .add(C::Habit, 0.1 * self.habits.liking(slot.into()))
            .add_if(just_done, C::Boredom, -0.4)
            .add_if(gives_away, C::Tell, if observed { -0.75 } else { -0.05 })
            .add_if(self.wait() < 3.0, C::Urgency, -0.2)
            .add(C::Escape, self.shunning(place));
        Some(())
    }

    fn hunt(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let seen = here.last_seen[prey.index()]?;
        let age = here.tick.since(seen.tick);
        if self.wait() > 9.0 || age > 12.0 {
            return None;
        }
        let company = self.memory.seen_near(here.tick, self.prey().without(prey), age + 2.0, seen.at, 8.0);
        scored
            .add(C::Duty, 0.55 - 0.02 * age)
            .add(C::Isolation, 0.3 - 0.25 * company.len() as f64)
            .add(C::Distance, self.cost(seen.at) * 2.0)
            .add_if(self.memory.exposed_to.contains(prey), C::Silence, 0.5)
            .add(C::Escape, self.shunning(seen.at));
        Some(())
    }

    fn kill(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let others = self.prey().without(prey);
        let at = here.last_seen[prey.index()]?.at;
        let witnesses =
            self.memory.seen_near(here.tick, others, 1.0, at, here.crew_radius + 4.0).len() as f64;
        let passers_by = self.memory.seen_near(here.tick, others, 5.0, at, 14.0).len() as f64 - witnesses;
        let team = (here.others & here.team).len() + 1;
        let partner_here = !(here.sees & here.team).is_empty();
        // A partner who has not been seen to kill in this round is as ready as this impostor is.
        let double = partner_here && witnesses == 1.0 && self.memory.crimes.is_empty();
        let nerve =
            1.0 - 0.25 * self.temperament.boldness - 0.5 * libm::pow(here.task_bar.unwrap_or(0.5), 4.0);
        scored
            .add(C::Duty, 1.3)
            .add(C::Distance, self.cost(at) * 2.0)
            .add(
                C::Witnesses,
                -(if double { 0.1 } else { 1.8 } * witnesses + 0.75 * passers_by.max(0.0)) * nerve,
            )
            .add_if(here.on_camera, C::Witnesses, -1.0)
            .add_if(self.memory.exposed_to.contains(prey), C::Silence, 0.5)
            .add_if(self.prey().len() <= team + 1, C::Victory, 6.0);
        Some(())
    }

    fn flee(&self, area: AreaId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let crime = self.fresh_kill()?;
        let middle = here.level.play_area.middle(area)?;
        let gained = here.level.walking_distance(crime.at, middle);
        let crowd = self.memory.seen_near(here.tick, self.prey(), 15.0, middle, 10.0);
        scored
            .add(C::Escape, 0.8 + 0.4 * (gained / 20.0).min(1.0))
            .add(C::Distance, self.cost(middle) * 0.6)
            .add(C::Witnesses, -0.1 * crowd.len() as f64)
            .add(C::Habit, 0.04 * self.habits.liking(0x4_0000 + u64::from(area.0)));
        Some(())
    }

    fn vent(&self, vent: VentId, watched: bool, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let place = here.level.play_area.vent(vent)?.stand;
        let by_body =
            |at: Point| here.bodies.iter().any(|&(_, body)| here.level.walking_distance(body, at) < 12.0);
        if let Activity::Venting { since, .. } = here.activity {
            let lingered = watched && here.tick.since(since) > 2.0;
            scored
                .add(C::Duty, 0.2)
                .add_if(by_body(here.at), C::Escape, 0.7)
                .add_if(lingered, C::Cover, 0.5)
                .add(C::Escape, self.shunning(place) * 0.5);
            return Some(());
        }
        let crime = self.fresh_kill()?;
        let vented = self.since(Goal::LeaveVent) <= here.tick.since(crime.tick);
        let leads_away = !vented && !here.level.play_area.vent_links(vent).is_empty() && by_body(place);
        let walk = Some(self.walk_to(place)).filter(|&walk| walk < 9.0 && leads_away)?;
        scored.add(C::Escape, 1.55).add(C::Distance, -walk * 0.04).add_if(watched, C::Witnesses, -1.5);
        Some(())
    }

    fn sabotage(&self, kind: SabotageKind, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let panels = kind.panels(here.level);
        let away_from = |place: Point| {
            let walks = panels
                .iter()
                .filter_map(|&panel| self.console(panel))
                .map(|at| here.level.walking_distance(place, at));
            walks.fold(f64::INFINITY, f64::min)
        };
        let bar = here.task_bar.unwrap_or(0.0);
        scored.add(
            C::Habit,
            0.25 * self.habits.liking(0x5_0000 + kind as u64 + u64::from(here.tick.0 / 1800) * 4),
        );
        match kind {
            SabotageKind::Lights => scored.add_if(
                self.wait() < 2.0,
                C::Cover,
                0.5 + 0.35 * self.crew_in_view().len().min(3) as f64,
            ),
            SabotageKind::Comms => scored.add(C::Delay, 1.1 * bar),
            SabotageKind::Reactor | SabotageKind::Oxygen => {
                let from_body = here.bodies.iter().map(|&(_, body)| away_from(body)).reduce(f64::min);
                scored
                    .add(C::Diversion, from_body.map_or(0.0, |walk| (walk / 30.0).min(1.1)))
                    .add(C::Delay, 1.1 * bar)
                    .add_if(self.prey().len() <= 3, C::Victory, 0.4)
                    // Nobody can press the button during a sabotage.
                    .add_if(!(self.memory.exposed_to & self.prey()).is_empty(), C::Silence, 0.6)
            }
        };
        Some(())
    }

    fn lock(&self, room: AreaId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let floor = &here.level.floors[room.index()];
        let outside = !floor.bounds.grown(1.0).contains(here.at);
        let hides_body =
            here.bodies.iter().any(|&(_, body)| floor.contains(body)) && self.fresh_kill().is_some();
        // A room near the panels is likely to be on the crew's way there.
        let bars_way = here.sabotage.is_some_and(|sabotage| {
            let near = |at: Point| floor.distance(at) < 12.0;
            sabotage.kind.is_critical()
                && here.tick.since(sabotage.since) > 4.0
                && self.habits.since(here.tick, |goal| matches!(goal, Goal::Lock(_))) > 6.0
                && sabotage.panels.iter().filter_map(|&panel| self.console(panel)).any(near)
        });
        scored.add(C::Diversion, Some(1.3).filter(|_| outside && (hides_body || bars_way))?);
        Some(())
    }
}
