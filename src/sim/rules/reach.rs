//! What a player can reach from where it stands, and why it cannot do something. Agents and the
//! keyboard go by the same rules.

use crate::geom::Point;
use crate::map::{AreaId, Level, Station};
use crate::params::Params;
use crate::sim::{GameState, SabotageKind, Tick};

/// Units past the nearest place to stand from which the button can still be pressed.
const BUTTON_SLACK: f64 = 0.3;

/// The judge of what is within reach and what is ready. It borrows only what decides that, which a
/// history also has for any tick.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub tick: Tick,
    pub level: &'a Level,
    pub rules: &'a Params,
    pub game_state: &'a GameState,
}

impl Reach<'_> {
    /// The one rule of reach: the target is near enough, and no wall, closed door or glass is in the way.
    fn can_reach(&self, from: Point, target: Point, range: f64) -> bool {
        from.within(range, target)
            && self.level.sight.sees(from, target, &self.game_state.closed)
            && !self.level.glass.separates(from, target)
    }

    /// Whether a console, a vent or the button is within reach.
    pub fn can_use(&self, from: Point, station: Station, range: f64) -> bool {
        // The range counts to the station itself, which may lie deeper in a wall than its face.
        from == station.stand
            || from.within(range, station.at) && self.can_reach(from, station.face, f64::INFINITY)
    }

    /// Whether a body is within reach of a player who sees as far as `vision_radius`.
    pub fn can_report(&self, from: Point, body: Point, vision_radius: f64) -> bool {
        self.can_reach(
            from,
            body,
            self.rules.meeting.report_range.min(vision_radius),
        )
    }

    /// Whether the emergency button can be pressed from there.
    pub(in crate::sim) fn is_at_button(&self, from: Point) -> bool {
        self.level.play_area.button.is_some_and(|button| {
            let range =
                (button.stand.distance(button.at) + BUTTON_SLACK).max(self.rules.tasks.reach);
            let face = if self.level.sight.contains(button.at) {
                button.at
            } else {
                button.stand
            };
            self.can_use(from, Station { face, ..button }, range)
        })
    }

    /// Whether a victim is within reach of a kill. The cooldown is not checked.
    pub(in crate::sim) fn can_kill(&self, from: Point, victim: Point) -> bool {
        self.can_reach(from, victim, self.rules.kill.range)
    }

    /// Checks that a cooldown which ends at `ready` is over.
    pub(in crate::sim) fn check_ready(&self, ready: Tick) -> Result<(), Unavailable> {
        if self.tick < ready {
            Err(Unavailable::Cooldown {
                seconds: ready.since(self.tick),
            })
        } else {
            Ok(())
        }
    }

    /// Checks that an impostor may start this sabotage now. Where it stands does not matter.
    pub(in crate::sim) fn check_sabotage(&self, kind: SabotageKind) -> Result<(), Unavailable> {
        if self.game_state.sabotage.is_some() {
            return Err(Unavailable::Sabotaged);
        }
        self.check_ready(self.game_state.sabotage_ready)?;
        if !self.rules.sabotage.with_locked_doors && !self.game_state.closed.is_empty() {
            return Err(Unavailable::Locked);
        }
        if kind.panels(self.level).is_empty() {
            Err(Unavailable::NoEquipment)
        } else {
            Ok(())
        }
    }

    /// Checks that an impostor may lock this room now, from anywhere. The room must have doors.
    pub(in crate::sim) fn check_lock(&self, room: AreaId) -> Result<(), Unavailable> {
        match self.game_state.locks.iter().find(|lock| lock.room == room) {
            Some(lock) => Err(Unavailable::Cooldown {
                seconds: lock.ready.since(self.tick),
            }),
            None if self.game_state.sabotage.is_some()
                && !self.rules.sabotage.with_locked_doors =>
            {
                Err(Unavailable::Sabotaged)
            }
            None => Ok(()),
        }
    }
}

/// Why a player cannot do something now. It tells nothing that the player does not know.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unavailable {
    #[error("Ready in {} s", .seconds.ceil())]
    Cooldown { seconds: f64 },
    #[error("The game is over")]
    GameOver,
    #[error("Not during a meeting")]
    InMeeting,
    #[error("Ghosts cannot do that")]
    Ghost,
    #[error("Only impostors can do that")]
    NotImpostor,
    #[error("Not from inside a vent")]
    InVent,
    #[error("Not during a sabotage")]
    Sabotaged,
    #[error("Not while a room is locked")]
    Locked,
    #[error("Communications are down")]
    CommsDown,
    #[error("The map lacks the equipment")]
    NoEquipment,
    #[error("Nothing to use within reach")]
    NoConsole,
    #[error("No body within reach")]
    NoBody,
    #[error("No crewmate within reach")]
    NoVictim,
    #[error("No vent within reach")]
    NoVent,
    #[error("The button is out of reach")]
    NotAtButton,
    #[error("You have no emergency meeting left")]
    ButtonUsed,
}
