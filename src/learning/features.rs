//! What one player knows, as a fixed list of named numbers from -1 to 1.
//!
//! It is given only that player's [`Situation`] and [`Notes`], and so can tell nothing that is hidden.

use std::fmt::Arguments;

use super::actions::ActionTable;
use super::notes::{Notes, TimedPlace};
use crate::agent::goal_id;
use crate::geom::{DoorId, Point};
use crate::map::Item;
use crate::sim::{
    Activity, Doing, Goal, PlayerId, PlayerSet, Prompt, Role, SabotageKind, Situation, Tick,
};

/// A time counts as 1 from this many seconds on, and a number of meetings from this many.
const MINUTE: f64 = 60.0;
const MANY_MEETINGS: f64 = 10.0;

/// Takes each number with its name. A name costs nothing unless it is printed.
pub struct Features<'a>(pub &'a mut dyn FnMut(Arguments, f32));

impl Features<'_> {
    fn number(&mut self, name: Arguments, value: f64) {
        self.0(name, value.clamp(-1.0, 1.0) as f32);
    }

    fn flag(&mut self, name: Arguments, is_set: bool) {
        self.0(name, is_set.into());
    }

    /// Writes all of one player's numbers, always in the same order. `prompt` is `None` while the
    /// turn is another's.
    pub fn write(
        &mut self,
        here: &Situation,
        prompt: Option<Prompt>,
        notes: &Notes,
        actions: &ActionTable,
    ) {
        self.of_self(here, prompt, notes);
        for player in PlayerSet::first(here.rules.game.players as usize).iter() {
            self.of_player(player, here, notes);
        }
        self.of_ship(here, notes);
        self.of_goals(here, actions);
        self.of_talk(here, notes);
    }

    /// Where the body lay, where players are said to have been, and where this player has been itself.
    fn of_talk(&mut self, here: &Situation, notes: &Notes) {
        let ago = |claimed: Option<TimedPlace>| {
            claimed.map_or(-1.0, |own| here.tick.since(own.tick) / MINUTE)
        };
        self.flag(format_args!("scene.known"), notes.scene.is_some());
        self.place(format_args!("scene"), notes.scene, here);
        for player in PlayerSet::first(here.rules.game.players as usize).iter() {
            let own = notes.of(player);
            for (name, claimed) in [("was_at", own.said_at), ("seen_at", own.said_seen_at)] {
                let at = claimed.map(|claimed| claimed.at);
                self.place(format_args!("{player}.{name}"), at, here);
                self.number(format_args!("{player}.{name}.ago"), ago(claimed));
                let walk = notes
                    .scene
                    .zip(at)
                    .map(|(scene, at)| here.level.walking_distance(scene, at));
                self.number(
                    format_args!("{player}.{name}.from_scene"),
                    walk.map_or(-1.0, |walk| walk / (2.0 * map_length(here))),
                );
            }
        }
        for (area, floor) in here
            .level
            .map
            .areas()
            .zip(&here.level.floors)
            .filter(|(_, floor)| floor.is_room)
        {
            self.number(
                format_args!("room:{}.entered_ago", area.id),
                ago(notes.visits.get(&floor.name).copied()),
            );
        }
    }

    /// A place as `x` and `y` are given for the player itself. With none, both are 0.
    fn place(&mut self, name: Arguments, at: Option<Point>, here: &Situation) {
        let from_middle = at.map_or(Point::ZERO, |at| {
            (at - here.level.bounds.center()) * 2.0 / map_length(here)
        });
        self.number(format_args!("{name}.x"), from_middle.x);
        self.number(format_args!("{name}.y"), from_middle.y);
    }

    fn of_self(&mut self, here: &Situation, prompt: Option<Prompt>, notes: &Notes) {
        self.flag(
            format_args!("ask.goal"),
            matches!(prompt, Some(Prompt::Choose(_))),
        );
        self.flag(format_args!("ask.speak"), prompt == Some(Prompt::Speak));
        self.flag(format_args!("ask.vote"), prompt == Some(Prompt::Vote));
        let is_impostor = here.role == Role::Impostor;
        self.flag(format_args!("impostor"), is_impostor);
        self.flag(format_args!("alive"), here.alive);
        self.flag(format_args!("in_vent"), here.activity.is_hidden());
        self.flag(format_args!("walking"), here.activity == Activity::Walking);
        self.flag(
            format_args!("working"),
            matches!(here.activity, Activity::Working { .. }),
        );
        self.flag(format_args!("on_camera"), here.on_camera);
        let from_middle = (here.at - here.level.bounds.center()) * 2.0 / map_length(here);
        self.number(format_args!("x"), from_middle.x);
        self.number(format_args!("y"), from_middle.y);
        self.number(
            format_args!("time"),
            here.tick.since(Tick(0)) / here.rules.game.time_limit,
        );
        self.number(
            format_args!("meetings"),
            f64::from(notes.meetings) / MANY_MEETINGS,
        );
        self.number(format_args!("task_bar"), here.task_bar.unwrap_or(-1.0));
        self.number(
            format_args!("crew_radius"),
            here.crew_radius / here.rules.vision.crew_radius,
        );
        let cooldown = if is_impostor && here.alive {
            here.kill_ready.since(here.tick).max(0.0)
        } else {
            0.0
        };
        self.number(format_args!("kill_cooldown"), cooldown / MINUTE);
        let tasks = &here.rules.tasks;
        for slot in 0..(tasks.common + tasks.long + tasks.short) as usize {
            let task = here.tasks.get(slot).filter(|_| here.comms_work);
            let done = task.map_or(-1.0, |task| {
                task.stages_done as f64 / task.stages.len().max(1) as f64
            });
            self.number(format_args!("task:{slot}.done"), done);
            self.flag(
                format_args!("task:{slot}.visual"),
                task.is_some_and(|task| task.visual && tasks.visual),
            );
        }
    }

    fn of_player(&mut self, player: PlayerId, here: &Situation, notes: &Notes) {
        let own = notes.of(player);
        let share = |count: usize| count as f64 / f64::from(here.rules.game.players);
        let sighting = here.last_seen[player.index()].filter(|_| here.others.contains(player));
        let offset = sighting
            .map(|seen| (seen.at - here.at) / map_length(here))
            .unwrap_or_default();
        self.flag(format_args!("{player}.is_me"), player == here.me);
        self.flag(
            format_args!("{player}.partner"),
            here.team.contains(player) && player != here.me,
        );
        self.flag(
            format_args!("{player}.in_play"),
            here.others.contains(player),
        );
        self.flag(format_args!("{player}.in_view"), here.sees.contains(player));
        self.number(
            format_args!("{player}.unseen_for"),
            sighting.map_or(-1.0, |seen| here.tick.since(seen.tick) / MINUTE),
        );
        self.number(format_args!("{player}.dx"), offset.x);
        self.number(format_args!("{player}.dy"), offset.y);
        self.flag(
            format_args!("{player}.walking"),
            sighting.is_some_and(|seen| seen.doing == Doing::Walking),
        );
        self.flag(
            format_args!("{player}.at_console"),
            sighting.is_some_and(|seen| matches!(seen.doing, Doing::Using(_))),
        );
        self.flag(
            format_args!("{player}.body_found"),
            here.bodies.iter().any(|body| body.victim == player),
        );
        self.flag(format_args!("{player}.seen_to_kill"), own.kill.is_some());
        self.flag(format_args!("{player}.seen_to_vent"), own.vent.is_some());
        self.flag(
            format_args!("{player}.seen_at_visual_task"),
            own.visual_task.is_some(),
        );
        self.flag(format_args!("{player}.called_meeting"), own.called_meeting);
        self.number(format_args!("{player}.accusers"), share(own.accusers.len()));
        self.number(
            format_args!("{player}.eyewitnesses"),
            share(own.eyewitnesses.len()),
        );
        self.number(format_args!("{player}.vouchers"), share(own.vouchers.len()));
        self.flag(
            format_args!("{player}.accused_me"),
            notes.of(here.me).accusers.contains(player),
        );
        self.number(format_args!("{player}.votes"), share(own.votes as usize));
        self.flag(
            format_args!("{player}.voted_for_me"),
            own.voted_for == Some(here.me),
        );
        let revealed = own
            .revealed_role
            .map_or(0.0, |role| if role == Role::Impostor { 1.0 } else { -1.0 });
        self.number(format_args!("{player}.revealed_impostor"), revealed);
    }

    fn of_ship(&mut self, here: &Situation, notes: &Notes) {
        for kind in SabotageKind::ALL {
            self.flag(
                format_args!("sabotage.{}", kind.name()),
                here.sabotage.is_some_and(|own| own.kind == kind),
            );
        }
        let critical = here.sabotage.filter(|sabotage| sabotage.kind.is_critical());
        self.number(
            format_args!("sabotage.time_left"),
            critical.map_or(-1.0, |own| own.deadline.since(here.tick) / MINUTE),
        );
        let level = here.level;
        let own_area = level.area_at(here.at);
        for (index, (area, floor)) in level.map.areas().zip(&level.floors).enumerate() {
            if !floor.is_room {
                continue;
            }
            let heads = notes
                .head_counts
                .iter()
                .find(|(name, _)| *name == *floor.name)
                .map_or(0, |(_, heads)| *heads);
            self.flag(
                format_args!("room:{}.here", area.id),
                own_area.is_some_and(|own| own.index() == index),
            );
            self.number(
                format_args!("room:{}.heads", area.id),
                f64::from(heads) / f64::from(here.rules.game.players),
            );
        }
        for index in 0..level.map.doors.len() {
            let is_closed = here.closed_doors.contains(DoorId(index as _));
            self.flag(
                format_args!("door:{}.closed", level.map.id(Item::Door(index))),
                is_closed,
            );
        }
    }

    fn of_goals(&mut self, here: &Situation, actions: &ActionTable) {
        for &goal in &actions.goals {
            let id = std::fmt::from_fn(|f| f.write_str(&goal_id(goal, here.level)));
            let is_unreadable =
                matches!(goal, Goal::Task(_) | Goal::FakeTask(_)) && !here.comms_work;
            let place = here.destination(goal).filter(|_| !is_unreadable);
            let distance = place.map_or(-1.0, |at| {
                here.level.walking_distance(here.at, at) / (2.0 * map_length(here))
            });
            self.number(format_args!("{id}.distance"), distance);
            let standing = if here.cut_off.contains(&goal) {
                -1.0
            } else {
                f64::from(here.goal == Some(goal))
            };
            self.number(format_args!("{id}.current"), standing);
        }
    }
}

/// The longer side of the map.
fn map_length(here: &Situation) -> f64 {
    let size = here.level.bounds.size();
    size.x.max(size.y)
}
