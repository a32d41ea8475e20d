//! What a player at the keyboard can do on the spot, and the reason for what it cannot.

use smallvec::SmallVec;

use crate::geom::Point;
use crate::map::{AreaId, ConsoleId, ConsoleKind, VentId};
use crate::sim::{
    Activity, Goal, MAX_PLAYERS, Player, PlayerId, Reach, Role, SabotageKind, Unavailable,
    VentPhase,
};

/// The goal that a control would carry out now, or why it is not lit.
pub type Control = Result<Goal, Unavailable>;

/// What one player can do on the spot. The window lights its buttons from this, and the world checks
/// each press against it.
pub struct Controls<'a> {
    pub reach: Reach<'a>,
    pub player: PlayerId,
    pub activity: Activity,
    /// By player.
    pub places: SmallVec<[Point; MAX_PLAYERS]>,
}

impl Controls<'_> {
    /// Whether one of the controls stands for this goal.
    pub fn allow(&self, goal: Goal) -> bool {
        match goal {
            Goal::Report(_) => self.report() == Ok(goal),
            Goal::CallMeeting => self.emergency().is_ok(),
            Goal::Kill(_) => self.kill() == Ok(goal),
            Goal::Vent(vent) if self.linked_vents().contains(&vent) => true,
            Goal::Vent(_) | Goal::LeaveVent => self.vent() == Ok(goal),
            Goal::Sabotage(kind) => self.sabotage(kind).is_ok(),
            Goal::Lock(room) => self.lock(room).is_ok(),
            _ => self.use_console() == Ok(goal),
        }
    }

    /// The Use control. A repair comes before a task, and a task before the cameras or the admin table.
    pub fn use_console(&self) -> Control {
        self.check_on_foot()?;
        let Reach {
            level, game_state, ..
        } = self.reach;
        let is_alive = game_state.is_alive(self.player);
        let panels = game_state
            .sabotage
            .iter()
            .flat_map(|sabotage| &sabotage.panels)
            .filter(|_| is_alive);
        if let Some(repair) =
            self.nearest_console(panels.map(|&panel| (panel, Goal::Repair(panel))))
        {
            return Ok(repair);
        }

        let is_impostor = self.state().role == Role::Impostor;
        let listed = (0..)
            .zip(self.state().tasks.iter())
            .filter(|_| is_alive || !is_impostor);
        let tasks = listed.filter_map(|(slot, task)| {
            let goal = if is_impostor {
                Goal::FakeTask(slot)
            } else {
                Goal::Task(slot)
            };
            Some((task.next_stage()?.console, goal))
        });
        let desks = level
            .play_area
            .equipment(ConsoleKind::Security)
            .filter(|_| !level.map.cameras.is_empty());
        let desks = desks.map(|desk| (desk, Goal::WatchCameras(desk)));
        let tables = level
            .play_area
            .equipment(ConsoleKind::Admin)
            .map(|table| (table, Goal::CheckAdmin(table)));
        let screens = desks.chain(tables).filter(|_| is_alive);
        let goal = self
            .nearest_console(tasks)
            .or(self.nearest_console(screens))
            .ok_or(Unavailable::NoConsole)?;
        if game_state.is_sabotaged(SabotageKind::Comms) {
            Err(Unavailable::CommsDown)
        } else {
            Ok(goal)
        }
    }

    /// The Report control, for the nearest body within reach.
    pub fn report(&self) -> Control {
        self.check_living_on_foot()?;
        let bodies = self
            .reach
            .game_state
            .bodies
            .iter()
            .filter(|body| self.reach.can_report(self.at(), body.at, self.radius()));
        self.nearest(bodies.map(|body| (body.at, Goal::Report(body.victim))))
            .ok_or(Unavailable::NoBody)
    }

    /// The control that presses the emergency button.
    pub fn emergency(&self) -> Control {
        self.check_living_on_foot()?;
        let Reach {
            level,
            rules,
            game_state,
            ..
        } = self.reach;
        if level.play_area.button.is_none() {
            return Err(Unavailable::NoEquipment);
        }
        if self.state().button_presses >= rules.meeting.button_uses {
            return Err(Unavailable::ButtonUsed);
        }
        if game_state.sabotage.is_some() {
            return Err(Unavailable::Sabotaged);
        }
        self.reach.check_ready(game_state.button_ready)?;
        if self.reach.is_at_button(self.at()) {
            Ok(Goal::CallMeeting)
        } else {
            Err(Unavailable::NotAtButton)
        }
    }

    /// The Kill control, for the nearest crewmate within reach.
    pub fn kill(&self) -> Control {
        self.check_impostor()?;
        self.check_living_on_foot()?;
        self.reach.check_ready(self.state().kill_ready)?;
        let game_state = self.reach.game_state;
        let crew = (game_state.living() - game_state.impostors()).iter();
        let victims = crew.map(|victim| (self.places[victim.index()], Goal::Kill(victim)));
        let in_reach = victims.filter(|&(at, _)| {
            at.within(self.radius(), self.at()) && self.reach.can_kill(self.at(), at)
        });
        self.nearest(in_reach).ok_or(Unavailable::NoVictim)
    }

    /// The Vent control, which climbs in or out.
    pub fn vent(&self) -> Control {
        self.check_impostor()?;
        if self.occupied_vent().is_some() {
            return Ok(Goal::LeaveVent);
        }
        self.check_living_on_foot()?;
        let vents = self.reach.level.play_area.vents();
        let in_reach = vents.filter(|&(_, vent)| {
            self.reach
                .can_use(self.at(), vent, self.reach.rules.tasks.reach)
        });
        self.nearest(in_reach.map(|(id, vent)| (vent.at, Goal::Vent(id))))
            .ok_or(Unavailable::NoVent)
    }

    /// Where the player can crawl to. Empty unless it is inside a vent.
    pub fn linked_vents(&self) -> &[VentId] {
        self.occupied_vent()
            .map_or(&[], |vent| self.reach.level.play_area.vent_links(vent))
    }

    /// The control that starts one kind of sabotage.
    pub fn sabotage(&self, kind: SabotageKind) -> Control {
        self.check_impostor()?;
        self.reach
            .check_sabotage(kind)
            .map(|()| Goal::Sabotage(kind))
    }

    /// The control that locks one room.
    pub fn lock(&self, room: AreaId) -> Control {
        self.check_impostor()?;
        self.reach
            .level
            .play_area
            .doors_of(room)
            .ok_or(Unavailable::NoEquipment)?;
        self.reach.check_lock(room).map(|()| Goal::Lock(room))
    }

    pub fn at(&self) -> Point {
        self.places[self.player.index()]
    }

    fn state(&self) -> &Player {
        self.reach.game_state.player(self.player)
    }

    fn radius(&self) -> f64 {
        self.reach
            .game_state
            .vision_radius(self.player, self.reach.rules)
    }

    /// The vent that the player is in, once it has got there.
    fn occupied_vent(&self) -> Option<VentId> {
        match self.activity {
            Activity::Venting {
                phase: VentPhase::Inside,
                vent,
                until,
                ..
            } if until <= self.reach.tick => Some(vent),
            _ => None,
        }
    }

    fn nearest(&self, goals: impl Iterator<Item = (Point, Goal)>) -> Option<Goal> {
        let nearest =
            goals.min_by(|(a, _), (b, _)| a.distance(self.at()).total_cmp(&b.distance(self.at())));
        nearest.map(|(_, goal)| goal)
    }

    /// The goal of the nearest console that is within reach.
    fn nearest_console(&self, goals: impl Iterator<Item = (ConsoleId, Goal)>) -> Option<Goal> {
        self.nearest(goals.filter_map(|(console, goal)| {
            let station = self.reach.level.play_area.console(console)?;
            self.reach
                .can_use(self.at(), station, self.reach.rules.tasks.reach)
                .then_some((station.at, goal))
        }))
    }

    fn check_in_round(&self) -> Result<(), Unavailable> {
        let game_state = self.reach.game_state;
        if game_state.ended.is_some() {
            Err(Unavailable::GameOver)
        } else if game_state.meeting.is_some() {
            Err(Unavailable::InMeeting)
        } else {
            Ok(())
        }
    }

    fn check_impostor(&self) -> Result<(), Unavailable> {
        self.check_in_round()?;
        if self.state().role == Role::Impostor {
            Ok(())
        } else {
            Err(Unavailable::NotImpostor)
        }
    }

    fn check_on_foot(&self) -> Result<(), Unavailable> {
        self.check_in_round()?;
        if self.activity.is_venting() {
            Err(Unavailable::InVent)
        } else {
            Ok(())
        }
    }

    fn check_living_on_foot(&self) -> Result<(), Unavailable> {
        self.check_on_foot()?;
        if self.reach.game_state.is_alive(self.player) {
            Ok(())
        } else {
            Err(Unavailable::Ghost)
        }
    }
}
