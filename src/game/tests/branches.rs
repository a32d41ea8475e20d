use super::*;
use crate::sim::Role;

fn rules(change: impl FnOnce(&mut Params)) -> Edit {
    Edit::Rules(setup("skeld", 0, change).params)
}

/// The original played to its end, and a fork of it.
fn forked(seed: u64, tick: Tick, edit: Edit) -> [Run; 2] {
    let mut fork = run_to(seed, u32::MAX);
    let original = fork.edit(tick, edit, None).unwrap().unwrap();
    fork.wait_for(Tick::NEVER).unwrap();
    [original, fork]
}

#[test]
fn a_fork_with_no_change_or_one_that_never_matters_has_the_originals_hash() {
    for (seed, tick) in [(1, 0), (2, 700), (3, 3_600), (4, 4_001)] {
        let same_map = Edit::Level(Arc::new(bundled("skeld")));
        for edit in [rules(|_| {}), same_map, rules(|rules| rules.game.time_limit = 1_100.0)] {
            let [original, fork] = forked(seed, Tick(tick), edit);
            assert_eq!(original.game().unwrap().summary(), fork.game().unwrap().summary(), "seed {seed}");
            assert_eq!(original.history().first_divergence(fork.history()), None);
        }
    }
}

#[test]
fn runs_part_at_the_first_decision_that_differs_and_not_before() {
    let [original, fork] = forked(1, Tick(900), radius(12.0));
    assert_eq!(original.game().unwrap().summary(), Some(finish(&setup("skeld", 1, |_| {}))));
    let divergence = original.history().first_divergence(fork.history()).unwrap();
    let [ours, theirs] =
        [&original, &fork].map(|run| divergence.decision(run.history()).unwrap().winner().choice);
    assert!(divergence.tick >= Tick(900) && ours != theirs);
    for player in PlayerSet::first(8).iter() {
        assert_eq!(
            original.history().at(divergence.tick).places(player),
            fork.history().at(divergence.tick).places(player)
        );
    }
}

#[test]
fn each_condition_hits_where_a_tick_by_tick_look_finds_it() {
    let run = run_to(1, u32::MAX);
    let history = run.history();
    let crew = history.at(Tick(0)).game_state.select(|player| player.role == Role::Crew);
    let kill = history.events().iter().find(|event| matches!(event.kind, EventKind::Kill { .. })).unwrap();
    let observer = kill.kind.actor().unwrap();
    let other = kill.kind.target().unwrap();
    let room = SKELD.place_name(kill.kind.place().unwrap()).to_owned();
    let kills = |player, room| Condition::Event { kind: EventCategory::Kill, player, room };
    let died = |was: &Moment, is: &Moment| {
        let is_killed = |player: &crate::sim::Player| matches!(player.life, crate::sim::Life::Killed { .. });
        is.game_state.select(is_killed) - was.game_state.select(is_killed)
    };
    type Oracle<'a> = &'a dyn Fn(&Moment, &Moment) -> bool;
    let cases: [(Condition, Oracle); 5] = [
        (kills(None, None), &|was, is| !died(was, is).is_empty()),
        (kills(Some(other), None), &|was, is| died(was, is).iter().any(|victim| victim == other)),
        (kills(None, Some(room.clone())), &|was, is| {
            died(was, is).iter().any(|victim| {
                SKELD.place_name(is.game_state.bodies.iter().find(|body| body.victim == victim).unwrap().at)
                    == room
            })
        }),
        (Condition::Sees { observer, other }, &|was, is| {
            is.game_state.is_alive(observer)
                && is.status(observer).sees.contains(other)
                && !was.status(observer).sees.contains(other)
        }),
        (Condition::Suspicion { observer: None, target: None, threshold: 0.6 }, &|was, is| {
            let rose = |own, other| was.suspicion(own).of(other) < 0.6 && is.suspicion(own).of(other) >= 0.6;
            (crew & is.game_state.living())
                .iter()
                .any(|own| is.game_state.everyone().iter().any(|other| rose(own, other)))
        }),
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
        assert!(!expected.is_empty(), "{condition}");
        assert_eq!(found, expected, "{condition}");
    }
}

#[test]
fn however_many_forks_and_restarts_there_are_sixteen_branches_stay_and_the_named_among_them() {
    let mut branches = Branches::new(run_to(1, 100));
    for round in 0..60 {
        if round % 2 == 0 {
            branches.restart(run_to(round, 100));
        } else {
            branches.edit(Tick(50), radius(8.0), None).unwrap();
        }
        if round % 3 == 0 {
            let named = branches.keep(branches.current().id, |branch| branch.name = format!("round {round}"));
            assert_eq!(named.is_ok(), round < 36);
        }
        assert!(branches.all().len() <= 16);
    }
    let names: Vec<String> =
        branches.all().iter().filter(|branch| branch.is_kept).map(Branch::title).collect();
    assert_eq!(names, (0..36).step_by(3).map(|round| format!("round {round}")).collect::<Vec<_>>());
}

#[test]
fn a_kill_that_only_a_partner_saw_is_not_a_witnessed_one() {
    let witnessed = Condition::Event { kind: EventCategory::WitnessedKill, player: None, room: None };
    let mut seen_by_a_partner = 0;
    for seed in 0..16 {
        let mut run =
            Run::new(&setup("skeld", seed, |rules| rules.set("agents.impostors", "pair").unwrap())).unwrap();
        run.wait_for(Tick::NEVER).unwrap();
        let history = run.history();
        let mut expected = Vec::new();
        for event in history.events() {
            let EventKind::Kill { witnesses, .. } = event.kind else { continue };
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
        assert_eq!(hits.into_iter().map(|hit| hit.tick).collect::<Vec<_>>(), expected);
    }
    assert!(seen_by_a_partner > 0);
}
