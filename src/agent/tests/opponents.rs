//! Whole games: the impostors' styles, their talk, and a crew that will not move.

use std::collections::BTreeSet;

use super::*;
use crate::game::Run;
use crate::sim::{Goal, Winner};

fn games(seeds: std::ops::Range<u64>, key: &str, value: &str) -> Vec<Run> {
    seeds
        .map(|seed| {
            played(&setup("skeld", seed, |rules| {
                rules.set(key, value).unwrap()
            }))
        })
        .collect()
}

#[test]
fn each_style_does_its_own_thing_more_than_any_other_style_does() {
    let styles = ["stalker", "venter", "saboteur", "framer", "pair"];
    // Each style has a count of its own habit, at its place in that list.
    let [stalker, venter, saboteur, framer, pair] = [0, 1, 2, 3, 4];
    let counts = styles.map(|style| {
        let mut counts = [0_usize; 5];
        for run in games(0..24, "agents.impostors", style) {
            let end = run.history().at(Tick::NEVER);
            let impostors = end.game_state.impostors();
            for player in impostors.iter() {
                for tick in (0..end.tick.0).step_by(60) {
                    let goal = end.back_at(Tick(tick)).status(player).goal;
                    counts[stalker] += usize::from(matches!(goal, Some(Goal::Hunt(_))));
                    counts[pair] += usize::from(matches!(goal, Some(Goal::Follow(_))));
                }
            }
            let mut is_first_charge = true;
            for event in end.events() {
                match event.kind {
                    EventKind::VentEnter { .. } => counts[venter] += 1,
                    EventKind::Lock { .. } => counts[saboteur] += 1,
                    EventKind::Report { .. } | EventKind::Emergency { .. } => {
                        is_first_charge = true
                    }
                    // A later charge only answers the first.
                    EventKind::Statement {
                        player, ref claims, ..
                    } if claims.iter().any(|claim| {
                        matches!(
                            claim,
                            Claim::Accuses {
                                charge: Charge::Kill,
                                ..
                            }
                        )
                    }) =>
                    {
                        counts[framer] += usize::from(
                            std::mem::take(&mut is_first_charge) && impostors.contains(player),
                        );
                    }
                    _ => {}
                }
            }
        }
        counts
    });
    for own in 0..styles.len() {
        assert!(
            (0..styles.len()).all(|other| other == own || counts[own][own] > counts[other][own]),
            "{counts:?}"
        );
    }
}

#[test]
fn a_meeting_opens_with_its_report_has_questions_and_repeats_nothing() {
    let mut questions = 0;
    for run in games(0..8, "agents.impostors", "mixed") {
        let mut heard = BTreeSet::new();
        let mut caller = None;
        for event in run.history().events() {
            match &event.kind {
                EventKind::Report { player, .. } | EventKind::Emergency { player } => {
                    heard.clear();
                    caller = Some(*player);
                }
                EventKind::Statement {
                    player,
                    claims,
                    speech,
                } => {
                    if caller.take() == Some(*player) {
                        assert!(
                            ["body", "dead", "Someone got", "button"]
                                .iter()
                                .any(|word| speech.contains(word)),
                            "{speech}"
                        );
                    }
                    questions += usize::from(speech.contains("where did you go"));
                    assert!(
                        speech.is_empty() || heard.insert(speech.clone()),
                        "{speech}"
                    );
                    for claim in claims {
                        assert!(
                            heard.insert(format!("{player} {claim:?}")),
                            "{player} repeats {claim:?}"
                        );
                    }
                }
                _ => {}
            }
        }
    }
    assert!(questions > 8);
}

#[test]
fn the_true_impostors_stay_possible_under_each_rule_of_the_lobby() {
    let rules = [
        (
            "meeting.anonymous_votes",
            "true",
            (|fact| matches!(fact, Fact::Voted { .. })) as fn(Fact) -> bool,
        ),
        ("tasks.visual", "false", |fact| {
            matches!(fact, Fact::SawVisualTask(_))
        }),
        ("tasks.bar_updates", "meetings", |fact| {
            matches!(fact, Fact::BarMoved(_) | Fact::BarStill(_))
        }),
        ("tasks.bar_updates", "never", |fact| {
            matches!(fact, Fact::BarMoved(_) | Fact::BarStill(_))
        }),
    ];
    for (key, value, is_unknowable) in rules {
        for run in games(0..4, key, value) {
            let end = run.history().at(Tick::NEVER);
            let impostors = end.game_state.impostors();
            for player in (end.game_state.everyone() - impostors).iter() {
                assert!(
                    !end.evidence(player)
                        .iter()
                        .any(|item| is_unknowable(item.fact)),
                    "{key}"
                );
                assert!(
                    impostors
                        .iter()
                        .all(|impostor| end.suspicion(player).of(impostor) > 0.0),
                    "{key}"
                );
            }
        }
    }
}

#[test]
fn a_crew_that_stands_still_together_loses() {
    struct Statue;

    impl Mind for Statue {
        fn answer(&mut self, question: &Question<'_>) -> Reply {
            Reply::Ready(Answer::new(&question.choices()[0]))
        }
    }
    for seed in 0..8 {
        let mut setup = setup("skeld", seed, |_| {});
        setup.lineup.seat("crew", || Statue).unwrap();
        assert_eq!(
            setup.play(|_, _| {}).unwrap().winner,
            Winner::Impostors,
            "seed {seed}"
        );
    }
}
