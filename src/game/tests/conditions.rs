//! Tests of the conditions for breakpoints and searches.

use super::*;
use crate::sim::Role;

#[test]
fn each_condition_hits_where_a_tick_by_tick_look_finds_it() {
    let run = run_to(1, u32::MAX);
    let history = run.history();
    let crew = history
        .at(Tick(0))
        .game_state
        .select(|player| player.role == Role::Crew);
    let kill = history
        .events()
        .iter()
        .find(|event| matches!(event.kind, EventKind::Kill { .. }))
        .unwrap();
    let observer = kill.kind.actor().unwrap();
    let other = kill.kind.target().unwrap();
    let room = SKELD.place_name(kill.kind.place().unwrap()).to_owned();
    let kills = |player, room| Condition::Event {
        kind: EventCategory::Kill,
        player,
        room,
    };
    let died = |was: &Moment, is: &Moment| {
        let is_killed =
            |player: &crate::sim::Player| matches!(player.life, crate::sim::Life::Killed { .. });
        is.game_state.select(is_killed) - was.game_state.select(is_killed)
    };
    type Oracle<'a> = &'a dyn Fn(&Moment, &Moment) -> bool;
    let cases: [(Condition, Oracle); 5] = [
        (kills(None, None), &|was, is| !died(was, is).is_empty()),
        (kills(Some(other), None), &|was, is| {
            died(was, is).iter().any(|victim| victim == other)
        }),
        (kills(None, Some(room.clone())), &|was, is| {
            died(was, is).iter().any(|victim| {
                SKELD.place_name(
                    is.game_state
                        .bodies
                        .iter()
                        .find(|body| body.victim == victim)
                        .unwrap()
                        .at,
                ) == room
            })
        }),
        (Condition::Sees { observer, other }, &|was, is| {
            is.game_state.is_alive(observer)
                && is.status(observer).sees.contains(other)
                && !was.status(observer).sees.contains(other)
        }),
        (
            Condition::Suspicion {
                observer: None,
                target: None,
                threshold: 0.6,
            },
            &|was, is| {
                let rose = |own, other| {
                    was.suspicion(own).of(other) < 0.6 && is.suspicion(own).of(other) >= 0.6
                };
                (crew & is.game_state.living()).iter().any(|own| {
                    is.game_state
                        .everyone()
                        .iter()
                        .any(|other| rose(own, other))
                })
            },
        ),
    ];
    for (condition, oracle) in cases {
        let expected: Vec<Tick> = (1..=history.last().0)
            .map(Tick)
            .filter(|&tick| oracle(&history.at(tick.plus(-1)), &history.at(tick)))
            .collect();
        let stretches = (0..history.last().0)
            .step_by(37)
            .flat_map(|from| condition.hits(history, Tick(from), Tick(from + 37)));
        let mut found: Vec<Tick> = stretches.map(|hit| hit.tick).collect();
        found.dedup();
        assert!(!expected.is_empty(), "{condition:?}");
        assert_eq!(found, expected, "{condition:?}");
    }
}

#[test]
fn a_kill_that_only_a_partner_saw_is_not_a_witnessed_one() {
    let witnessed = Condition::Event {
        kind: EventCategory::WitnessedKill,
        player: None,
        room: None,
    };
    let mut seen_by_a_partner = 0;
    for seed in 0..16 {
        let run = played(&setup("skeld", seed, |rules| {
            rules.set("agents.impostors", "pair").unwrap()
        }));
        let history = run.history();
        let mut expected = Vec::new();
        for event in history.events() {
            let EventKind::Kill { witnesses, .. } = event.kind else {
                continue;
            };
            if witnesses
                .iter()
                .any(|player| history.at(event.tick).game_state.player(player).role == Role::Crew)
            {
                expected.push(event.tick);
            } else if !witnesses.is_empty() {
                seen_by_a_partner += 1;
            }
        }
        let hits = witnessed.hits(history, Tick(0), Tick::NEVER);
        assert_eq!(
            hits.into_iter().map(|hit| hit.tick).collect::<Vec<_>>(),
            expected
        );
    }
    assert!(seen_by_a_partner > 0);
}
