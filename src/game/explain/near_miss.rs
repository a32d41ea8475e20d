//! How nearly each player saw a kill.

use crate::game::Moment;
use crate::geom::{Blocker, Point, Sight};
use crate::map::{Item, Level};
use crate::sim::{Event, EventKind, PlayerId, Tick};

/// Seconds before and after a kill in which a look at its place counts as a near miss.
const NEAR_SECONDS: f64 = 10.0;
/// Ticks between those looks, which gives the seconds to a tenth.
const LOOK_INTERVAL: i64 = 6;

/// What kept one player from seeing a kill, if anything did.
pub struct NearMiss {
    pub player: PlayerId,
    pub eye: Point,
    pub is_witness: bool,
    /// Where its line to the kill meets a wall or a door.
    pub blocked_at: Option<Point>,
    pub radius: f64,
    /// How many units the kill was past its radius.
    pub past_radius: Option<f64>,
    /// When it was nearest in time to seeing the place, in seconds after the kill.
    pub missed_by: Option<f64>,
    /// All of this in words, without the player's name.
    pub words: String,
}

/// A kill, with every other living player by how nearly they saw it.
pub struct WatchedKill {
    /// Where the killer stood. Whoever sees that is a witness.
    pub place: Point,
    pub players: Vec<NearMiss>,
}

impl WatchedKill {
    /// `None` unless the event is a kill by a player. It looks at later ticks too, as far as they have been played.
    pub fn of(moment: &Moment, event: &Event) -> Option<Self> {
        let EventKind::Kill {
            killer: Some(killer),
            victim,
            witnesses,
            ..
        } = event.kind
        else {
            return None;
        };
        let mut then = moment.history.at(event.tick);
        // A kill and its report on one tick leave everyone at the table.
        if then.game_state.meeting.is_some() {
            then = then.back_at(event.tick.plus(-1));
        }
        let place = then.place(killer);
        let others = then.game_state.living().without(killer).without(victim);
        let mut players: Vec<NearMiss> = others
            .iter()
            .map(|player| NearMiss::new(&then, player, place, victim, witnesses.contains(player)))
            .collect();
        // Distances and times are compared as the time that it takes to walk the distance.
        let seconds_away = |miss: &NearMiss| {
            let distance = match miss.blocked_at {
                Some(_) => miss.eye.distance(place),
                None => miss.past_radius.unwrap_or(0.0),
            };
            let walk = distance / then.rules.game.walk_speed;
            miss.missed_by
                .map_or(walk, |seconds| walk.min(seconds.abs()))
        };
        players.sort_by(|a, b| {
            (b.is_witness.cmp(&a.is_witness)).then(seconds_away(a).total_cmp(&seconds_away(b)))
        });
        Some(Self { place, players })
    }
}

impl NearMiss {
    fn new(
        then: &Moment,
        player: PlayerId,
        place: Point,
        victim: PlayerId,
        is_witness: bool,
    ) -> Self {
        let eye = then.place(player);
        let radius = then.vision_radius(player);
        let distance = eye.distance(place);
        let wall = match then.level.sight.sight(eye, place, &then.game_state.closed) {
            Ok(Sight::Blocked(hit)) => Some(hit),
            Ok(Sight::Clear) | Err(_) => None,
        };
        let past_radius = (distance > radius).then_some(distance - radius);
        let is_hindered = wall.is_some() || past_radius.is_some();
        let missed_by = (is_hindered && !is_witness)
            .then(|| nearest_look(then, player, place))
            .flatten();

        let words = match (is_witness, is_hindered) {
            (true, false) => format!("saw it from {distance:.1} units"),
            (true, true) if then.has_minds() => "saw it on the cameras".to_owned(),
            (true, true) if then.sees(player, then.place(victim)) => {
                "saw the victim fall, but not the killer".to_owned()
            }
            (true, true) => "saw it, says your game, though exact sight does not reach".to_owned(),
            (false, false)
                if then.has_minds() && then.rules.kill.crowd > 0 && !then.is_hidden(player) =>
            {
                "saw it, but could not tell in the crowd who struck".to_owned()
            }
            (false, false) => "did not see it, though nothing was in the way".to_owned(),
            (false, true) => {
                let reasons = [
                    missed_by.map(|seconds| {
                        let when = if seconds < 0.0 { "early" } else { "late" };
                        format!("{:.1} s too {when}", seconds.abs())
                    }),
                    wall.map(|hit| format!("behind {}", obstacle(then.level, hit.by))),
                    past_radius.map(|units| format!("{:.1} units past its radius", units.max(0.1))),
                ];
                let reasons: Vec<String> = reasons.into_iter().flatten().collect();
                format!("was {}", reasons.join(", "))
            }
        };
        Self {
            player,
            eye,
            is_witness,
            blocked_at: wall.map(|hit| hit.at),
            radius,
            past_radius,
            missed_by,
            words,
        }
    }
}

/// The seconds from `then` to the nearest tick of the same round on which a player sees `place`.
fn nearest_look(then: &Moment, player: PlayerId, place: Point) -> Option<f64> {
    let history = then.history;
    let first_look = |direction: i64| {
        let ticks =
            (1..).map(move |step| i64::from(then.tick.0) + direction * step * LOOK_INTERVAL);
        ticks
            .map_while(|tick| u32::try_from(tick).ok().map(Tick))
            .take_while(|&tick| tick <= history.last())
            .map(|tick| (history.at(tick), tick.seconds() - then.tick.seconds()))
            .take_while(|(moment, seconds)| {
                seconds.abs() <= NEAR_SECONDS
                    && moment.game_state.meeting.is_none()
                    && moment.game_state.is_alive(player)
            })
            .find(|(moment, _)| moment.sees(player, place))
            .map(|(_, seconds)| seconds)
    };
    [-1, 1]
        .into_iter()
        .filter_map(first_look)
        .min_by(|a, b| a.abs().total_cmp(&b.abs()))
}

/// Names what is in the way: "a wall of Storage", or "the door storage-west".
fn obstacle(level: &Level, blocker: Blocker) -> String {
    match level.item_of(blocker) {
        item @ (Item::Room(_) | Item::Corridor(_)) => format!("a wall of {}", level.map.name(item)),
        item => format!("the {}", level.map.describe(item)),
    }
}
