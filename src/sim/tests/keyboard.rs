//! A player who is steered from the keyboard.

#[cfg(feature = "app")]
use rand::{RngExt, SeedableRng};
#[cfg(feature = "app")]
use rand_pcg::Pcg64Mcg;

use super::*;
#[cfg(feature = "app")]
use crate::geom::Segment;
#[cfg(feature = "app")]
use crate::map::PLAYER_RADIUS;

const RIGHT: Heading = Heading { right: 1, down: 0 };
const DOWN: Heading = Heading { right: 0, down: 1 };

impl World {
    #[track_caller]
    fn press(&mut self, input: KeyboardInput) {
        self.edit(&Edit::Keyboard(input)).unwrap();
    }

    fn try_to(&mut self, goal: Goal) -> Result<(), EditError> {
        self.edit(&Edit::Keyboard(KeyboardInput::Act(goal)))
    }
}

fn seated(player: PlayerId, at: Point) -> World {
    let mut world = usual();
    world.put(&[(player, at)]);
    world.press(KeyboardInput::TakeOver(player));
    world
}

#[test]
fn steering_shows_on_the_next_tick_and_is_no_faster_on_a_diagonal() {
    for heading in [RIGHT, Heading { right: 1, down: 1 }] {
        let mut world = seated(GREEN, FLOOR);
        world.press(KeyboardInput::Steer(heading));
        world.step();
        let stride = world.rules.game.walk_speed / TICKS_PER_SECOND;
        assert!((world.at(GREEN).distance(FLOOR) - stride).abs() < 1e-9);
    }
}

#[test]
fn a_walker_who_is_off_centre_slips_into_a_doorway_and_a_closed_door_stops_it() {
    // The Cafeteria's south door leaves a walker's centre 0.35 units to either side of x = 34.
    for x in [33.2, 33.6, 34.0, 34.4, 34.8] {
        let mut world = seated(GREEN, pt(x, 11.5));
        world.press(KeyboardInput::Steer(DOWN));
        world.wait(1.5);
        assert!(
            world.at(GREEN).y > 15.0,
            "from {x}, it got to {:?}",
            world.at(GREEN)
        );
    }
    let mut world = seated(GREEN, pt(34.0, 11.5));
    world.order(RED, Goal::Lock(room("cafeteria")));
    world.press(KeyboardInput::Steer(DOWN));
    world.wait(1.5);
    assert!(
        (12.7..12.86).contains(&world.at(GREEN).y),
        "{:?}",
        world.at(GREEN)
    );
}

#[test]
fn a_walker_slides_along_a_wall_with_the_part_of_its_step_that_is_free() {
    let map = crate::map::tests::square(Vec::new());
    let router = Level::compile(map).unwrap().router;
    let to = router.slide(pt(5.0, 9.6), pt(0.05, 0.05), &Default::default());
    assert!(to.distance(pt(5.05, 9.6)) < 1e-6, "{to:?}");
}

#[test]
#[cfg(feature = "app")]
fn random_steering_never_leaves_the_floor_or_crosses_anything_solid() {
    let traced = crate::files::read_foreign("tests/formats/traced.json".as_ref()).unwrap();
    let traced = traced.convert(Some(10.0), &Default::default());
    let traced = Arc::new(traced.unwrap().level);
    let levels = [
        SKELD.clone(),
        Arc::new(crate::map::tests::bundled("vision-lab")),
        traced,
    ];
    for (seed, level) in (0..).zip(levels.iter().cycle().take(9)) {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut rules = Params::default();
        rules.game.walk_speed = [4.0, 7.0, 10.0][seed as usize / 3];
        let mut world = World::new(level.clone(), Arc::new(rules), seed).unwrap();
        world.press(KeyboardInput::TakeOver(GREEN));
        let mut walked = 0.0;
        for _ in 0..6_000 {
            if random.random_bool(0.03) {
                let heading = Heading {
                    right: random.random_range(-1..=1),
                    down: random.random_range(-1..=1),
                };
                world.press(KeyboardInput::Steer(heading));
            }
            if random.random_bool(0.002) {
                world.press(KeyboardInput::Steer(Heading::NONE));
                world.press(KeyboardInput::WalkTo(pt(
                    random.random_range(-20.0..90.0),
                    random.random_range(-20.0..50.0),
                )));
            }
            if random.random_bool(0.005)
                && let Some(room) = level.area_at(world.at(GREEN))
            {
                _ = world.edit(&Edit::Intervene(Intervention::Lock(room)));
            }
            let from = world.at(GREEN);
            world.step();
            world.clear_observations();
            let step = Segment::new(from, world.at(GREEN));
            walked += step.length();
            // A walk to a click may turn a corner within a tick, so its chord is allowed a little nearer.
            let doors = world
                .game_state
                .closed
                .iter()
                .map(|door| level.doors[door.index()]);
            for solid in level.walk.walls().map(|(wall, _)| wall).chain(doors) {
                assert!(
                    solid.distance(step.b) > PLAYER_RADIUS - 1e-6,
                    "seed {seed}: {step:?}"
                );
                assert!(
                    solid.gap(step) > PLAYER_RADIUS * 0.9,
                    "seed {seed}: {step:?}"
                );
            }
            assert!(
                level.walk.contains(step.b)
                    && step.length() < world.rules.game.walk_speed / 60.0 + 1e-9
            );
        }
        assert!(walked > 100.0, "seed {seed}: it walked {walked} units");
    }
}

#[test]
fn a_task_is_done_only_while_it_is_held() {
    let mut world = seated(GREEN, FLOOR);
    let id = SKELD.map.consoles[0].id.clone();
    world.assign(GREEN, false, &[&id]);
    assert_eq!(world.try_to(Goal::Task(0)), Err(EditError::Illegal(GREEN)));
    world.put(&[(GREEN, beside(&id))]);
    world.try_to(Goal::Task(0)).unwrap();
    world.wait(0.5);
    world.press(KeyboardInput::Release);
    world.wait(2.0);
    assert!(!world.game_state.player(GREEN).tasks[0].is_done());
    world.try_to(Goal::Task(0)).unwrap();
    world.wait_until(|world| world.game_state.player(GREEN).tasks[0].is_done());
}

#[test]
fn a_kill_that_was_in_reach_on_screen_lands_though_the_victim_walks_on() {
    let mut world = seated(BLUE, FLOOR);
    world.put(&[(GREEN, FLOOR + pt(0.0, world.rules.kill.range - 0.01))]);
    world.order(GREEN, Goal::Patrol(room("storage")));
    world.try_to(Goal::Kill(GREEN)).unwrap();
    world.step();
    assert!(!world.game_state.is_alive(GREEN));
    world.put(&[(PINK, FLOOR)]);
    assert!(world.try_to(Goal::Kill(PINK)).is_err());
}

#[test]
fn the_mind_is_asked_nothing_until_its_player_is_handed_back() {
    let mut world = seated(GREEN, FLOOR);
    let is_asked =
        |world: &mut World| std::iter::from_fn(|| world.next_prompt()).any(|(own, _)| own == GREEN);
    world.order(RED, Goal::Sabotage(SabotageKind::Lights));
    world.wait(1.0);
    assert!(!is_asked(&mut world));
    world.press(KeyboardInput::HandBack);
    assert!(is_asked(&mut world));
}

#[test]
fn a_steered_ghost_passes_through_walls_and_stays_near_the_ship() {
    let mut world = seated(GREEN, FLOOR);
    world
        .edit(&Edit::Intervene(Intervention::Kill(GREEN)))
        .unwrap();
    world.press(KeyboardInput::Steer(DOWN));
    world.wait(30.0);
    assert_eq!(world.at(GREEN), pt(FLOOR.x, SKELD.bounds.max.y + 3.0));
}
