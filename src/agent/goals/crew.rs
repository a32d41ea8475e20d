use super::{C, Outlook, Scored};
use crate::geom::Point;
use crate::map::ConsoleId;
use crate::sim::{Activity, Doing, Goal, PlayerId, Sabotage, SabotageKind};

impl Outlook<'_> {
    /// `None` for a goal that is not worth a thought.
    pub(super) fn crew(&self, goal: Goal, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        match goal {
            Goal::Wait => scored.add(C::Duty, -0.2),
            Goal::Task(slot) => {
                let (console, _) = here.tasks.get(usize::from(slot))?.next_stage()?;
                let place = self.console(console)?;
                scored
                    .add(C::Duty, 0.85 + 0.05 * self.temperament.diligence)
                    .add(C::Distance, self.cost(place).max(-0.55))
                    .add(C::Habit, 0.1 * self.habits.liking(slot.into()))
                    .add(C::Danger, -0.3 * self.threat_near(place))
            }
            Goal::Repair(panel) => return self.repair(here.sabotage?, panel, scored),
            Goal::Report(_) => scored.add(C::Duty, 3.0),
            Goal::CallMeeting => {
                let top = self.suspicion.top(here.others).map_or(0.0, |player| self.suspicion.of(player));
                // After a meeting that got nowhere, another is only worth it with something new to say.
                let hunch = top > 0.8 && here.tick.since(self.memory.round_began) > 22.0;
                scored
                    .add(C::Proof, if self.has_proof { 2.2 } else { Some(0.75).filter(|_| hunch)? })
                    .add(C::Distance, self.cost(here.level.play_area.button?.stand))
            }
            Goal::Follow(player) => {
                let lately = self.habits.since(here.tick, |goal| matches!(goal, Goal::Follow(_)));
                let idle = here.last_seen[player.index()]?.doing == Doing::Standing;
                scored
                    .add(C::Duty, 0.1 + 0.06 * self.temperament.loyalty)
                    .add(C::Trust, 0.25 * (1.0 - 2.0 * self.suspicion.of(player)))
                    .add(C::Crowd, -0.15 * here.sees.without(player).len() as f64)
                    .add_if(lately < 30.0 && self.since(goal) > lately, C::Boredom, -0.1)
                    .add_if(idle, C::Boredom, -0.4)
            }
            Goal::KeepAway(player) => {
                let alone = here.sees.without(player).is_empty();
                let fear = (self.suspicion.of(player) - 0.55) / 0.45;
                scored.add(C::Danger, Some(fear * 1.3).filter(|_| fear > 0.0)?).add_if(!alone, C::Crowd, -0.8)
            }
            Goal::WatchCameras(console) | Goal::CheckAdmin(console) => {
                return self.spy(goal, console, scored);
            }
            Goal::Patrol(area) => return self.patrol(area, 0.1, scored),
            _ => return None,
        };
        Some(())
    }

    /// How far past even odds the worst suspect lately seen near `place` is.
    fn threat_near(&self, place: Point) -> f64 {
        let near = self.memory.seen_near(self.here.tick, self.here.others, 6.0, place, 6.0);
        let worst = self.suspicion.top(near).filter(|_| self.here.alive);
        worst.map_or(0.0, |player| (self.suspicion.of(player) * 2.0 - 1.0).max(0.0))
    }

    fn repair(&self, sabotage: &Sabotage, panel: ConsoleId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let place = self.console(panel)?;
        let elapsed = here.tick.since(sabotage.since);
        scored
            .add(C::Distance, self.cost(place))
            .add(C::Habit, 0.07 * self.habits.liking(0x2_0000 + u64::from(panel.0)));
        if sabotage.kind.is_critical() {
            let share_gone = elapsed / sabotage.deadline.since(sabotage.since);
            scored.add(C::Duty, 1.6).add(C::Urgency, 0.5 * share_gone);
        } else {
            let duty = if sabotage.kind == SabotageKind::Lights { 0.85 } else { 0.9 };
            scored.add(C::Duty, duty).add(C::Urgency, (elapsed / 60.0).min(0.6));
        }
        scored.add_if(
            here.others.iter().any(|other| self.covers(other, sabotage, panel, place)),
            C::Covered,
            -0.45,
        );
        Some(())
    }

    /// Whether `other` has this panel in hand. Of two at one panel, the lower seat keeps it.
    fn covers(&self, other: PlayerId, sabotage: &Sabotage, panel: ConsoleId, place: Point) -> bool {
        let here = self.here;
        let Some(seen) = here.last_seen[other.index()].filter(|seen| seen.tick > sabotage.since) else {
            return false;
        };
        let at_work = matches!(here.activity, Activity::Working { console, .. } if console == panel);
        if seen.doing == Doing::Using(panel) {
            return (!at_work || other < here.me) && here.tick.since(seen.tick) < 8.0;
        }
        // Someone just ahead on the way to the reactor will take the nearer panel.
        let mine = self.walk_to(place);
        let theirs = here.level.walking_distance(seen.at, place);
        let nearest =
            |own: &ConsoleId| self.console(*own).map(|at| here.level.walking_distance(seen.at, at).to_bits());
        sabotage.kind == SabotageKind::Reactor
            && !at_work
            && here.sees.contains(other)
            && theirs < 9.0
            && (theirs, other) < (mine, here.me)
            && sabotage.panels.iter().copied().min_by_key(nearest) == Some(panel)
    }
}
