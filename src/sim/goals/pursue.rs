//! Carries out goals: where each leads, when it has been reached, and what happens then.

use crate::geom::Point;
use crate::map::{AreaId, ConsoleId, Station};
use crate::sim::{
    Activity, EventKind, Goal, Observation, Occasion, PlayerId, Role, SabotageKind, Tick, WorkKind,
    World,
};

/// Seconds that goals without an end of their own last before the mind is asked again.
const WAIT_SECONDS: f64 = 1.0;
const TRAIL_SECONDS: f64 = 4.0;
const WATCH_SECONDS: f64 = 8.0;
const COUNT_HEADS_SECONDS: f64 = 2.0;

/// How far behind a follower or a stalker stays.
const TRAILING_DISTANCE: f64 = 2.5;

/// A follower who has stopped starts again at this many times that distance, so not at every glance.
const TRAILING_SLACK: f64 = 1.4;

/// Units that someone may move before the way to them is planned again.
const REPLAN_DISTANCE: f64 = 0.8;

/// Within this many units of an area's middle, a patrol goes on to one of its consoles.
const AT_THE_MIDDLE: f64 = 3.0;

/// The best refuge is about this many units away, and each unit of head start on the threat is worth this many.
const REFUGE_DISTANCE: f64 = 12.0;
const HEAD_START_WORTH: f64 = 4.0;

/// Players stop at five different distances, so that two at one console do not stand in each other.
fn share_of_reach(player: PlayerId) -> f64 {
    const FURTHEST: f64 = 0.95;
    const STEP: f64 = 0.1;
    FURTHEST - STEP * f64::from(player.0 % 5)
}

impl World {
    pub(in crate::sim) fn adopt(&mut self, player: PlayerId, goal: Goal) {
        match goal {
            Goal::Sabotage(kind) => self.start_sabotage(Some(player), kind),
            Goal::Lock(room) => self.lock(Some(player), room),
            _ if self.actor(player).status.goal == Some(goal) => {}
            _ => {
                let patience = match goal {
                    Goal::Wait => self.tick.after(WAIT_SECONDS),
                    Goal::Follow(_) | Goal::Hunt(_) | Goal::Kill(_) => {
                        self.tick.after(TRAIL_SECONDS)
                    }
                    _ => Tick::NEVER,
                };
                let actor = self.actor(player);
                actor.stop();
                actor.status.goal = Some(goal);
                actor.patience = patience;
                self.plan(player);
            }
        }
    }

    pub(in crate::sim) fn finish(&mut self, player: PlayerId) {
        self.actor(player).stop();
        self.prompt_for_goal(player, Occasion::GoalEnded);
    }

    /// One tick of one player.
    pub(in crate::sim) fn pursue(&mut self, player: PlayerId) {
        let tick = self.tick;
        let state = self.game_state.player(player);
        if state.role == Role::Impostor
            && (tick == state.kill_ready || tick == self.game_state.sabotage_ready)
        {
            self.prompt_for_goal(player, Occasion::CooldownOver);
        }
        let actor = &self.actors[player.index()];
        match (actor.status.activity, actor.status.goal) {
            (Activity::Venting { .. }, _) => self.step_vent(player),
            (Activity::Working { until, .. }, _) if tick < until => {}
            (Activity::Working { console, .. }, Some(goal)) => self.complete(player, goal, console),
            (_, Some(goal)) if tick < actor.patience => self.approach(player, goal),
            (_, None) if self.keyboard_player() == Some(player) => {
                self.step_keyboard_player(player)
            }
            _ => self.finish(player),
        }
    }

    /// Where the player's goal leads, as far as they know.
    pub(in crate::sim) fn destination(&self, player: PlayerId, goal: Goal) -> Option<Point> {
        let actor = &self.actors[player.index()];
        let play_area = &self.level.play_area;
        let last_seen =
            |other: PlayerId| actor.last_seen[other.index()].map(|sighting| sighting.at);
        match goal {
            Goal::Report(victim) => self.game_state.body_of(victim).map(|body| body.at),
            Goal::CallMeeting => play_area.button.map(|button| button.stand),
            Goal::Follow(other) | Goal::Hunt(other) | Goal::Kill(other) => last_seen(other),
            Goal::KeepAway(other) => self.refuge(actor.at, last_seen(other)?),
            Goal::Patrol(area) => self.patrol_stop(player, area),
            Goal::Flee(area) => play_area.middle(area),
            Goal::Vent(vent) => play_area.vent(vent).map(|vent| vent.stand),
            _ => play_area
                .console(self.console_of(player, goal)?)
                .map(|console| console.stand),
        }
    }

    /// The middle of an area or, for a player who is there already, one of its consoles.
    fn patrol_stop(&self, player: PlayerId, area: AreaId) -> Option<Point> {
        let actor = &self.actors[player.index()];
        let level = &self.level;
        let middle = level.play_area.middle(area)?;
        if actor.route.is_some() || !middle.within(AT_THE_MIDDLE, actor.at) {
            return Some(middle);
        }
        let stands = ConsoleId::each(&level.map.consoles)
            .filter_map(|(id, _)| Some(level.play_area.console(id)?.stand));
        let stops: Vec<Point> = stands
            .filter(|&at| at != actor.at && level.area_at(at) == Some(area))
            .collect();
        let turn = (self.tick.0 as usize + player.index()).checked_rem(stops.len());
        Some(turn.map_or(middle, |turn| stops[turn]))
    }

    /// The nearest middle of an area that is well away, and further from the threat than from here.
    fn refuge(&self, from: Point, threat: Point) -> Option<Point> {
        let cost = |to: Point| {
            let own = self.level.walking_distance(from, to);
            let theirs = self.level.walking_distance(threat, to);
            (own - REFUGE_DISTANCE).abs() + HEAD_START_WORTH * (own - theirs)
        };
        self.level
            .play_area
            .middles
            .iter()
            .map(|middle| middle.at)
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    pub(in crate::sim) fn console_of(&self, player: PlayerId, goal: Goal) -> Option<ConsoleId> {
        goal.console(&self.game_state.player(player).tasks)
    }

    pub(in crate::sim) fn can_use(&self, player: PlayerId, station: Station, reach: f64) -> bool {
        self.reach()
            .can_use(self.actors[player.index()].at, station, reach)
    }

    /// Acts if the goal is within reach, and walks on if not.
    fn approach(&mut self, player: PlayerId, goal: Goal) {
        let at = self.actor(player).at;
        let arrived = self.actor(player).route.is_none();
        match goal {
            Goal::Wait => return,
            Goal::Report(victim) => {
                if let Some(body) = self.game_state.body_of(victim)
                    && self.reach().can_report(
                        at,
                        body.at,
                        self.game_state.vision_radius(player, &self.rules),
                    )
                {
                    return self.begin_meeting(player, Some(body));
                }
            }
            Goal::CallMeeting if self.reach().is_at_button(at) => return self.press_button(player),
            Goal::Kill(victim) if self.can_kill(player, victim) => {
                return self.kill(Some(player), victim);
            }
            Goal::Kill(other) => return self.trail(player, other, 0.0),
            Goal::Follow(other) | Goal::Hunt(other) => {
                return self.trail(player, other, TRAILING_DISTANCE);
            }
            Goal::Vent(vent)
                if self
                    .level
                    .play_area
                    .vent(vent)
                    .is_some_and(|vent| vent.stand == at) =>
            {
                return self.enter_vent(player, vent);
            }
            _ => {
                let reach = self.rules.tasks.reach * share_of_reach(player);
                if let Some(console) = self.console_of(player, goal)
                    && let Some(station) = self.level.play_area.console(console)
                    && self.can_use(player, station, reach)
                {
                    self.actor(player).face(station.at);
                    return self.begin_work(player, goal, console);
                }
            }
        }
        if arrived {
            self.finish(player)
        } else {
            self.walk(player)
        }
    }

    pub(in crate::sim) fn press_button(&mut self, player: PlayerId) {
        if self.game_state.sabotage.is_some() {
            self.finish(player);
        } else if self.tick >= self.game_state.button_ready {
            self.game_state.players[player.index()].button_presses += 1;
            self.begin_meeting(player, None);
        } else {
            self.actor(player).status.activity = Activity::Idle;
        }
    }

    /// Walks toward where `other` was last seen, as far as `distance` from them.
    fn trail(&mut self, player: PlayerId, other: PlayerId, distance: f64) {
        let actor = &self.actors[player.index()];
        let Some(seen) = actor.last_seen[other.index()] else {
            return self.finish(player);
        };
        let in_view = actor.status.sees.contains(other);

        let slack = if actor.status.activity == Activity::Walking {
            1.0
        } else {
            TRAILING_SLACK
        };
        if in_view && actor.at.within(distance * slack, seen.at) {
            self.actor(player).status.activity = Activity::Idle;
            return self.actor(player).face(seen.at);
        }
        match actor.route.as_ref().and_then(|route| route.points.last()) {
            Some(end) if end.within(REPLAN_DISTANCE, seen.at) => {}
            None if !in_view && actor.at.within(REPLAN_DISTANCE, seen.at) => {
                self.actor(player).last_seen[other.index()] = None;
                return self.finish(player);
            }
            _ => self.plan(player),
        }
        self.walk(player);
    }

    pub(in crate::sim) fn begin_work(&mut self, player: PlayerId, goal: Goal, console: ConsoleId) {
        let task = |slot: u8| &self.game_state.player(player).tasks[usize::from(slot)];
        let duration = |slot| {
            task(slot).next_stage().map_or(0.0, |stage| {
                stage.seconds * self.rules.tasks.duration_factor
            })
        };
        let (work, seconds) = match goal {
            Goal::Task(slot) if task(slot).visual && self.rules.tasks.visual => {
                (WorkKind::VisualTask, duration(slot))
            }
            Goal::Task(slot) => (WorkKind::Task, duration(slot)),
            Goal::FakeTask(slot) => (WorkKind::Pretence, duration(slot)),
            Goal::WatchCameras(_) => (WorkKind::Cameras, WATCH_SECONDS),
            Goal::CheckAdmin(_) => (WorkKind::Admin, COUNT_HEADS_SECONDS),
            // A reactor panel is held until the other one is too.
            _ if self.game_state.is_sabotaged(SabotageKind::Reactor) => {
                (WorkKind::Repair, self.rules.game.time_limit)
            }
            _ => (WorkKind::Repair, self.rules.sabotage.repair_time),
        };
        let since = self.tick;
        let until = self.tick.after(seconds);
        let actor = self.actor(player);
        actor.status.activity = Activity::Working {
            work,
            console,
            since,
            until,
        };
        actor.route = None;
    }

    fn complete(&mut self, player: PlayerId, goal: Goal, console: ConsoleId) {
        self.finish(player);
        match goal {
            Goal::Task(slot) => self.complete_stage(player, usize::from(slot), console),
            Goal::FakeTask(slot) => {
                // An impostor's list never runs out.
                let task = self.game_state.task_mut(player, slot.into());
                task.stages_done = (task.stages_done + 1) % task.stages.len();
            }
            Goal::Repair(_) => self.repair(player, console),
            Goal::CheckAdmin(_) => self.show_head_count(player),
            _ => {}
        }
    }

    fn complete_stage(&mut self, player: PlayerId, slot: usize, console: ConsoleId) {
        let task = self.game_state.task_mut(player, slot);
        task.stages_done += 1;
        let name = task.name.clone();
        let stage = task.stages_done;
        let stages = task.stages.len();
        let at = self.level.map.consoles[console.index()].at;
        self.emit(EventKind::Task {
            player,
            task: name,
            stage,
            stages,
            at,
        });
        if stage == stages && self.is_task_bar_live() {
            self.tell(self.game_state.living(), &Observation::TaskBarMoved);
        }
        self.end_if_won();
    }
}
