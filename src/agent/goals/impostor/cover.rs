//! What an impostor does to pass for a crewmate.

use super::{FEW_CREW, ONLOOKER};
use crate::agent::Consideration::{
    Boredom, Cover, Distance, Duty, Escape, Habit, Impatience, Scapegoat, Style, Tell, Urgency,
};
use crate::agent::goals::scorer::GoalScorer;
use crate::agent::habits::{ARRIVED, Preference};
use crate::agent::observing::notice::finishing_time;
use crate::agent::weights::{any, impostor};
use crate::agent::{CommonKnowledge, Scored};
use crate::map::ConsoleId;
use crate::sim::{Goal, PlayerId};

/// With this many seconds of its kill cooldown left, an impostor tires of faking tasks.
const STOP_FAKING_AHEAD: f64 = 3.0;

/// With more seconds of its kill cooldown left than this, it has time to help with a repair.
const HELP_AHEAD: f64 = 4.0;

/// A meeting costs little if this share of the kill cooldown is left anyway.
const BUTTON_COOLDOWN_SHARE: f64 = 0.4;

/// How far beyond its sight a crewmate is about to see a body.
const ABOUT_TO_SEE_BODY: f64 = 1.5;

impl GoalScorer<'_> {
    /// Scores a repair. It looks helpful while there is nobody to kill, and clears the way for the next sabotage.
    pub(super) fn score_helping(&self, panel: ConsoleId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let sabotage = here.sabotage?;
        let is_critical = sabotage.kind.is_critical();
        let ignored = here.tick.since(sabotage.since) * self.impatience();
        let has_time = self.cooldown() > HELP_AHEAD
            && self.fresh_kill().is_none()
            && self.crew().len() > FEW_CREW;
        let is_willing =
            self.habits.liking(Preference::Help(sabotage.since)) > impostor::HELPS_ABOVE_LIKING;
        scored
            .add_if(
                !is_critical,
                Impatience,
                impostor::REPAIR_PER_SECOND_IGNORED * ignored,
            )
            .add(
                Duty,
                if is_critical {
                    impostor::REPAIR_CRITICAL
                } else {
                    impostor::REPAIR_HARMLESS
                },
            )
            .add_if(
                has_time && is_willing,
                Cover,
                impostor::REPAIR_TO_LOOK_HELPFUL,
            )
            .add(Distance, self.walk_cost(self.console(panel)?));
        Some(())
    }

    /// Scores the button. A meeting clears away a body that nobody has found, and with it the scene; or it
    /// lets the crew eject an innocent whom it suspects, if that wins.
    pub(super) fn score_button(&self, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let button = here.level.play_area.button?.stand;
        let wait_on_arrival = self.cooldown() - self.walk_to(button) / here.rules.game.walk_speed;
        let hides_scene = !here.bodies.is_empty()
            && wait_on_arrival > here.rules.kill.cooldown * BUTTON_COOLDOWN_SHARE
            && self.habits.liking(Preference::PressButton) > impostor::PRESSES_ABOVE_LIKING;
        let scapegoat = self
            .suspicion
            .top(here.others)
            .filter(|&top| self.crew().contains(top));
        let could_win = self.crew().len() <= (here.others & here.team).len() + 2
            && scapegoat.is_some_and(|top| self.suspicion.of(top) > impostor::WORTH_A_VOTE);
        if !(hides_scene || could_win) || here.tick < here.button_ready {
            return None;
        }
        scored
            .add_if(hides_scene, Cover, impostor::BUTTON_HIDES_THE_SCENE)
            .add_if(could_win, Scapegoat, impostor::BUTTON_FOR_A_VOTE)
            .add(Distance, self.walk_cost(button));
        Some(())
    }

    /// Scores reporting a body, which is worth it when caught beside it, or as a framer's bluff.
    pub(super) fn score_report(&self, victim: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let body = here.bodies.iter().find(|body| body.victim == victim)?.at;
        let is_near = |player: PlayerId| {
            here.last_seen[player.index()]
                .is_some_and(|seen| seen.at.within(here.crew_radius + ABOUT_TO_SEE_BODY, body))
        };
        // Being found beside a body without reporting it is as good as a confession.
        let is_caught =
            self.crew_in_view().iter().any(is_near) && here.at.within(here.crew_radius, body);
        let dares = (self.habits.liking(Preference::ReportOwnKill) + 1.0) / 2.0
            < self.style.reports_own_kill;
        scored
            .add_if(is_caught, Cover, impostor::REPORT_WHEN_CAUGHT)
            .add_if(
                dares && self.fresh_kill().is_some(),
                Style,
                impostor::REPORT_OWN_KILL,
            )
            .add(Duty, impostor::REPORT);
        Some(())
    }

    /// Scores faking a task, which is cover unless an onlooker could tell that it is faked.
    pub(super) fn score_faking(&self, slot: u8, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let task = here.tasks.get(usize::from(slot))?;
        let console = task.next_stage()?.console;
        let place = self.console(console)?;
        // From memory, so that an onlooker at the edge of sight causes no dithering.
        let is_observed = self.count_around(self.crew(), place, ONLOOKER) > 0.0;
        let is_just_done =
            here.goal != Some(Goal::FakeTask(slot)) && here.at.within(ARRIVED, place);
        let is_telltale = task.visual && here.rules.tasks.visual
            || here.is_task_bar_live
                && finishing_time(&CommonKnowledge::within(here), console).is_some();
        let tell = if is_observed {
            impostor::FAKE_TELLTALE_OBSERVED
        } else {
            impostor::FAKE_TELLTALE
        };
        scored
            .add(Cover, impostor::FAKE)
            .add(Style, self.style.fake)
            .add(
                Distance,
                self.walk_cost(place).max(impostor::FAKE_LONGEST_WALK),
            )
            .add(
                Habit,
                any::TASK_LIKING * self.habits.liking(Preference::Task(slot)),
            )
            .add_if(is_just_done, Boredom, impostor::FAKE_JUST_DONE)
            .add_if(is_telltale, Tell, tell)
            .add_if(
                self.cooldown() < STOP_FAKING_AHEAD,
                Urgency,
                impostor::FAKE_READY_TO_KILL,
            )
            .add(Escape, self.body_cost(place));
        Some(())
    }
}
