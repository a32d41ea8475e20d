//! What a radius of vision comes to: in the rooms of a map, and in games.

use super::Estimate;
use crate::game::{PlayError, Setup};
use crate::geom::{DoorSet, Point, pt};
use crate::map::{AreaFloor, Level};
use crate::sim::{EventKind, MAX_PLAYERS, Tick, World};

/// A room is sampled on a grid of this many places to a side.
const GRID: u8 = 8;

/// On a map with more rooms than this, they are sampled too.
const MAX_ROOMS: usize = 40;

/// How far apart the places of a room are that see each other, over all rooms.
pub struct RoomSight {
    /// For each room, the distances between such places, in order, and the number of all pairs of places.
    rooms: Vec<(Vec<f64>, usize)>,
}

impl RoomSight {
    pub fn of(level: &Level) -> Self {
        let rooms: Vec<&AreaFloor> = level.floors.iter().filter(|floor| floor.is_room).collect();
        let sampled = rooms.iter().step_by(rooms.len().div_ceil(MAX_ROOMS).max(1));
        let sight = sampled.map(|room| {
            let share = |step: u8| (f64::from(step) + 0.5) / f64::from(GRID);
            let size = room.bounds.size();
            let grid = (0..GRID * GRID).map(|cell| {
                room.bounds.min + pt(size.x * share(cell % GRID), size.y * share(cell / GRID))
            });
            let places: Vec<Point> = grid
                .filter(|&at| room.contains(at) && level.sight.contains(at))
                .collect();
            let pairs = places
                .iter()
                .enumerate()
                .flat_map(|(index, &a)| places[..index].iter().map(move |&b| (a, b)));
            let in_sight = pairs.filter(|&(a, b)| level.sight.sees(a, b, &DoorSet::NONE));
            // Each pair counts from both ends, and each place sees itself.
            let mut distances: Vec<f64> = in_sight
                .flat_map(|(a, b)| [a.distance(b); 2])
                .chain(places.iter().map(|_| 0.0))
                .collect();
            distances.sort_by(f64::total_cmp);
            (distances, places.len().pow(2))
        });
        Self {
            rooms: sight.filter(|&(_, pairs)| pairs > 0).collect(),
        }
    }

    /// The share of a room that is seen from a place in it, as a mean over places and then rooms. `None` with no room.
    pub fn share_seen(&self, radius: f64) -> Option<f64> {
        let share = |(distances, pairs): &(Vec<f64>, usize)| {
            distances.partition_point(|&own| own <= radius) as f64 / *pairs as f64
        };
        (!self.rooms.is_empty())
            .then(|| self.rooms.iter().map(share).sum::<f64>() / self.rooms.len() as f64)
    }
}

/// What the crew saw coming in one game.
#[derive(Default)]
pub struct SightInGame {
    /// For each time that an impostor came near enough to kill a crewmate, the seconds for which that
    /// crewmate had had it in sight.
    warnings: Vec<f64>,
    kills: u64,
    /// The kills that a crewmate saw.
    witnessed: u64,
}

/// How far an impostor has got towards a crewmate.
#[derive(Clone, Copy)]
enum Approach {
    Apart,
    InSight {
        since: Tick,
    },
    /// It has been within reach, or at a meeting, and the two have not parted since.
    Together,
}

impl SightInGame {
    pub fn play(setup: &Setup) -> Result<Self, PlayError> {
        let mut seen = Self::default();
        // Everyone starts together.
        let mut approaches = [[Approach::Together; MAX_PLAYERS]; MAX_PLAYERS];
        setup.play_watching(|game| {
            for event in game.world.events() {
                if let EventKind::Kill { witnesses, .. } = event.kind {
                    seen.kills += 1;
                    seen.witnessed +=
                        u64::from(!(witnesses - game.world.game_state.impostors()).is_empty());
                }
            }
            seen.follow(&game.world, &mut approaches);
        })?;
        Ok(seen)
    }

    /// `approaches` is by crewmate, and then by impostor.
    fn follow(&mut self, world: &World, approaches: &mut [[Approach; MAX_PLAYERS]; MAX_PLAYERS]) {
        let game_state = &world.game_state;
        let impostors = game_state.living() & game_state.impostors();
        for crewmate in (game_state.living() - impostors).iter() {
            for impostor in impostors.iter() {
                let [own, other] = [crewmate, impostor].map(|player| &world.actors[player.index()]);
                let is_seen = own.status.sees.contains(impostor);
                let is_in_reach = other.status.sees.contains(crewmate)
                    && own.at.within(world.rules.kill.range, other.at);
                let approach = &mut approaches[crewmate.index()][impostor.index()];
                *approach = match *approach {
                    _ if game_state.meeting.is_some() => Approach::Together,
                    Approach::Together if is_in_reach || is_seen => Approach::Together,
                    before if is_in_reach => {
                        self.warnings.push(match before {
                            Approach::InSight { since } => world.tick.since(since),
                            _ => 0.0,
                        });
                        Approach::Together
                    }
                    Approach::Apart if is_seen => Approach::InSight { since: world.tick },
                    before if is_seen => before,
                    _ => Approach::Apart,
                };
            }
        }
    }
}

/// The same over many games.
pub struct SightInGames {
    pub median_warning: Option<f64>,
    pub witnessed: Option<Estimate>,
}

impl SightInGames {
    pub fn of(games: &[SightInGame]) -> Self {
        let mut warnings: Vec<f64> = games
            .iter()
            .flat_map(|game| &game.warnings)
            .copied()
            .collect();
        let middle = warnings.len() / 2;
        Self {
            median_warning: (!warnings.is_empty())
                .then(|| *warnings.select_nth_unstable_by(middle, f64::total_cmp).1),
            witnessed: Estimate::of_trials(
                games.iter().map(|game| game.witnessed).sum(),
                games.iter().map(|game| game.kills).sum(),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::setup;

    #[test]
    fn a_wider_radius_shows_more_of_a_room_and_gives_more_warning_and_witnesses() {
        let figures = |radius: f64| {
            let play = |seed| {
                SightInGame::play(&setup("skeld", seed, |rules| {
                    rules.vision.crew_radius = radius
                }))
                .unwrap()
            };
            let games = SightInGames::of(&Vec::from_iter((0..12).map(play)));
            (
                games.median_warning.unwrap(),
                games.witnessed.unwrap().value,
            )
        };
        // Nobody is seen coming from within the range of a kill.
        let (blind, keen) = (figures(1.0), figures(10.0));
        assert!(
            blind.0 == 0.0 && keen.0 > 0.3 && keen.1 > blind.1,
            "{blind:?} {keen:?}"
        );
    }

    #[test]
    fn the_share_of_a_square_room_is_as_the_formula_gives_it() {
        let text = r#"{"kind": "map", "version": 1, "rooms": [{"id": "a", "outline": [[0, 0], [10, 0], [10, 10], [0, 10]]}]}"#;
        let sight = RoomSight::of(&crate::files::map_from_json(text).unwrap());
        for radius in [3.0, 5.5, 8.0] {
            // The chance that two random points of a unit square are within r of each other.
            let r: f64 = radius / 10.0;
            let exact = std::f64::consts::PI * r * r - 8.0 / 3.0 * r * r * r + r * r * r * r / 2.0;
            assert!(
                (sight.share_seen(radius).unwrap() - exact).abs() < 0.04,
                "{radius}"
            );
        }
        assert_eq!(sight.share_seen(15.0), Some(1.0));
    }
}
