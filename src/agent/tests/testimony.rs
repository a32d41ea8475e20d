//! What words can and cannot do to a belief.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::sim::tests::room;

fn at_a_meeting() -> Crewmate {
    let mut green = Crewmate::new(CrewMind::Bayes);
    green.report();
    green
}

fn alibi(player: PlayerId, shift: u32) -> Claim {
    Claim::VouchesAlibi {
        player,
        from: Tick(shift),
        to: Tick(1_799 - shift),
    }
}

#[test]
fn two_who_vouch_for_each_other_become_the_likeliest_pair_however_often_they_do() {
    let mut green = at_a_meeting();
    let before = green.suspects(RED);
    let mut chances = Vec::new();
    for shift in 0..40 {
        green.hear(RED, alibi(BLUE, shift));
        green.hear(BLUE, alibi(RED, shift));
        chances.push(green.chance_of(RED, BLUE));
    }
    let posterior = green.mind.belief().posterior();
    assert!(
        posterior
            .iter()
            .all(|(_, chance)| *chance <= chances[0] + 1e-6)
            && green.suspects(RED) >= before * 0.9
    );
    assert!((chances[39] - chances[0]).abs() < 1e-6, "{chances:?}");
}

#[test]
fn two_who_bring_one_charge_are_suspected_more_than_its_target() {
    let mut green = at_a_meeting();
    for speaker in [RED, BLUE] {
        green.hear(
            speaker,
            Claim::Accuses {
                player: PINK,
                charge: Charge::Kill,
                at: FLOOR,
                tick: Tick(1_700),
            },
        );
    }
    assert!(
        green.chance_of(RED, BLUE) > green.chance_of(RED, PINK) * 4.0
            && green.suspects(PINK) < 0.75
    );
}

#[test]
fn nothing_that_two_impostors_say_can_make_the_truth_unlikely() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut least: f64 = 1.0;
    for _ in 0..60 {
        let mut green = at_a_meeting();
        let before = green.chance_of(RED, BLUE);
        let kinds = [0; 2].map(|_| random.random_range(0..5));
        for _ in 0..random.random_range(1..100) {
            let speaker = PlayerId(random.random_range(0..2));
            let player = PlayerId((speaker.0 + random.random_range(1..8)) % 8);
            let tick = Tick(random.random_range(600..1_800));
            let charges = [
                Charge::Kill,
                Charge::Vent,
                Charge::Speed,
                Charge::Lie,
                Charge::Suspicion,
            ];
            let claim = match kinds[random.random_range(0..2)] {
                0 => Claim::WasAt { at: FLOOR, tick },
                1 => Claim::Saw {
                    player,
                    at: FLOOR,
                    tick,
                },
                2 => Claim::VouchesAlibi {
                    player,
                    from: Tick(0),
                    to: tick,
                },
                3 => Claim::VouchesTask {
                    player,
                    at: FLOOR,
                    tick,
                },
                _ => Claim::Accuses {
                    player,
                    charge: charges[random.random_range(0..5)],
                    at: FLOOR,
                    tick,
                },
            };
            green.hear(speaker, claim);
        }
        least = least.min(green.chance_of(RED, BLUE) / before);
        // Only Green itself and the victim are ruled out.
        assert_eq!(
            green
                .mind
                .belief()
                .posterior()
                .iter()
                .filter(|(_, chance)| *chance > 0.0)
                .count(),
            15
        );
    }
    assert!(least > 0.1, "the truth fell to {least} of its chance");
}

#[test]
fn a_speaker_who_would_have_had_to_be_in_two_places_is_caught() {
    let mut green = at_a_meeting();
    green.hear(
        RED,
        Claim::WasAt {
            at: pt(3.0, 13.0),
            tick: Tick(1_500),
        },
    );
    green.hear(
        RED,
        Claim::Saw {
            player: PINK,
            at: FAR,
            tick: Tick(1_510),
        },
    );
    assert!(green.suspects(RED) > 0.95);
}

#[test]
fn with_visual_tasks_off_to_vouch_for_one_is_a_lie() {
    let mut green = at_a_meeting();
    std::sync::Arc::make_mut(&mut green.world.rules)
        .tasks
        .visual = false;
    green.hear(
        RED,
        Claim::VouchesTask {
            player: BLUE,
            at: FLOOR,
            tick: Tick(900),
        },
    );
    assert!(green.suspects(RED) > 0.95);
}

#[test]
fn a_player_who_is_watched_for_long_and_does_no_task_is_suspected() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    green.watch(RED, FLOOR, 7.0, 22.0);
    assert!(
        green.suspects(RED) > 0.4
            && green
                .mind
                .evidence()
                .iter()
                .any(|item| item.fact == Fact::NoTasks(RED))
    );
}

#[test]
fn a_lock_on_the_scene_dates_the_death() {
    let suspicion = |is_lock_seen: bool| {
        let mut green = Crewmate::new(CrewMind::Bayes);
        // Red has an alibi for the late part of the round alone.
        if is_lock_seen {
            green.tell(18.0, Observation::SawLockedRoom(room("cafeteria")));
        }
        green.watch(RED, pt(34.0, 22.0), 22.0, 29.9);
        green.report();
        green.suspects(RED)
    };
    assert!(suspicion(true) > suspicion(false) + 0.02);
}

#[test]
fn a_question_by_name_gets_an_answer_and_a_charge_a_defence() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    for second in 0..30 {
        green.tell(
            second.into(),
            Observation::Looked {
                from: FAR,
                radius: 5.0,
            },
        );
    }
    green.report();
    green.speak();
    green.tell(
        32.0,
        Observation::HeardSpeech(PINK, "Hm. And where were you, green?".to_owned()),
    );
    green.hear(
        BLUE,
        Claim::Accuses {
            player: GREEN,
            charge: Charge::Suspicion,
            at: FLOOR,
            tick: Tick(1_800),
        },
    );
    let (claims, speech) = green.speak();
    assert!(
        matches!(claims[0], Claim::WasAt { at: FAR, .. }),
        "{claims:?}"
    );
    assert!(
        speech.contains("Pink") && speech.contains("Blue"),
        "{speech}"
    );
}

#[test]
fn an_eyewitness_is_believed_though_the_killer_was_seen_far_off_a_moment_later() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    green.watch(RED, FAR, 29.0, 29.5);
    green.report();
    green.hear(
        PINK,
        Claim::Accuses {
            player: RED,
            charge: Charge::Kill,
            at: FLOOR,
            tick: Tick(1_650),
        },
    );
    assert!(
        green
            .speak()
            .0
            .iter()
            .all(|claim| !matches!(claim, Claim::Accuses { .. }))
    );
    assert!(green.suspects(RED) > 0.4, "{}", green.suspects(RED));
}

#[test]
fn a_visual_task_in_a_place_or_at_a_time_that_has_none_is_a_lie() {
    let scanner = crate::agent::meeting::refute::visual_consoles(&SKELD)
        .max_by_key(|own| own.at.x as i32)
        .unwrap()
        .stand;
    let suspicion = |at, tick| {
        let mut green = at_a_meeting();
        green.hear(
            RED,
            Claim::VouchesTask {
                player: BLUE,
                at,
                tick: Tick(tick),
            },
        );
        green.suspects(RED)
    };
    assert!(
        suspicion(FAR, 1_200) > 0.95
            && suspicion(scanner, 10) > 0.95
            && suspicion(scanner, 1_200) < 0.5
    );
}

#[test]
fn an_alibi_in_pieces_weighs_like_the_whole() {
    let [mut whole, mut pieces] = [at_a_meeting(), at_a_meeting()];
    whole.hear(
        RED,
        Claim::VouchesAlibi {
            player: BLUE,
            from: Tick(600),
            to: Tick(1_800),
        },
    );
    for from in (600..1_800).step_by(120) {
        pieces.hear(
            RED,
            Claim::VouchesAlibi {
                player: BLUE,
                from: Tick(from),
                to: Tick(from + 120),
            },
        );
    }
    assert!((whole.chance_of(RED, BLUE) - pieces.chance_of(RED, BLUE)).abs() < 1e-4);
}

#[test]
fn a_true_sighting_stays_true_when_the_vision_radius_is_turned_down() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    for radius in [30.0, 2.0] {
        std::sync::Arc::make_mut(&mut green.world.rules)
            .vision
            .crew_radius = radius;
        green.tell(1.0, Observation::Looked { from: FAR, radius });
    }
    green.report();
    green.hear(
        RED,
        Claim::WasAt {
            at: pt(34.0, -5.0),
            tick: Tick(1_500),
        },
    );
    green.hear(
        RED,
        Claim::Saw {
            player: PINK,
            at: pt(34.0, 22.0),
            tick: Tick(1_500),
        },
    );
    assert!(green.suspects(RED) < 0.5);
}
