//! Whole games, held against how people play and talk in a lobby.

use std::collections::BTreeMap;

use super::*;
use crate::agent::{Answer, Choice, Detail, LoopWatch};
use crate::game::Game;
use crate::params::Params;
use crate::sim::{Cause, Event, Goal, Roster, Winner};

/// The events of so many default games, with one rule changed.
fn events(games: u64, change: impl Fn(&mut Params)) -> Vec<Vec<Event>> {
    let play = |seed| {
        let mut events = Vec::new();
        setup("skeld", seed, &change)
            .play(|_, event| events.push(event.clone()))
            .unwrap();
        events
    };
    (0..games).map(play).collect()
}

#[test]
fn no_opening_is_in_over_two_games_of_five_and_impostors_repair_and_press_the_button() {
    let mut openings: BTreeMap<String, u64> = BTreeMap::new();
    let (mut repairs, mut presses) = (0, 0);
    let games = 400;
    for events in events(games, |_| {}) {
        let EventKind::Start { impostors } = events[0].kind else {
            panic!()
        };
        let opening = events.iter().find_map(|event| match event.kind {
            EventKind::Sabotage { system, .. } => Some(system.name()),
            EventKind::Kill { .. } => Some("kill"),
            _ => None,
        });
        *openings.entry(opening.unwrap().to_owned()).or_default() += 1;
        for event in events.iter().filter(|event| {
            event
                .kind
                .actor()
                .is_some_and(|actor| impostors.contains(actor))
        }) {
            repairs += u32::from(matches!(event.kind, EventKind::Repair { .. }));
            presses += u32::from(matches!(event.kind, EventKind::Emergency { .. }));
        }
    }
    assert!(
        openings.len() == 5 && openings.values().all(|&count| 100 * count <= 40 * games),
        "{openings:?}"
    );
    assert!(
        repairs > 15 && presses > 15,
        "{repairs} repairs and {presses} presses"
    );
}

#[test]
fn default_games_are_near_even_a_crisis_wins_some_and_the_crew_uses_its_screens() {
    let (mut crew_wins, mut crises, mut cameras, mut admin) = (0, 0, 0, 0);
    for seed in 0..500 {
        let count_screens = |game: &Game| {
            let impostors = game.world.game_state.impostors();
            for (_, decision) in game
                .decisions
                .iter()
                .filter(|(player, _)| !impostors.contains(*player))
            {
                match decision.winner().choice {
                    Choice::Goal(Goal::WatchCameras(_)) => cameras += 1,
                    Choice::Goal(Goal::CheckAdmin(_)) => admin += 1,
                    _ => {}
                }
            }
        };
        let summary = setup("skeld", seed, |_| {})
            .play_watching(count_screens)
            .unwrap();
        crew_wins += u32::from(summary.winner == Winner::Crew);
        crises += u32::from(matches!(summary.cause, Cause::Reactor | Cause::Oxygen));
    }
    assert!((210..=250).contains(&crew_wins), "{crew_wins} of 500");
    assert!((5..50).contains(&crises), "{crises} of 500");
    assert!(cameras > 100 && admin > 100, "{cameras} and {admin}");
}

#[test]
fn no_goal_loops() {
    for (seed, map) in (0..30).zip(["skeld", "long-haul", "outpost"].iter().cycle()) {
        let mut loops = LoopWatch::default();
        let check = |game: &Game| {
            for (player, decision) in &game.decisions {
                assert!(
                    !loops.is_looping(*player, decision),
                    "{map} {seed}: {decision:?}"
                );
            }
        };
        setup(map, seed, |_| {}).play_watching(check).unwrap();
    }
}

#[test]
fn a_longer_discussion_has_more_said_in_it() {
    let claims_a_meeting = [1.0, 15.0, 60.0].map(|seconds| {
        let events = events(10, |rules| rules.meeting.discussion = seconds).concat();
        let claims = events.iter().map(|event| {
            if let EventKind::Statement { claims, .. } = &event.kind {
                claims.len()
            } else {
                0
            }
        });
        claims.sum::<usize>()
            / events
                .iter()
                .filter(|event| event.kind.opens_meeting())
                .count()
    });
    assert!(
        claims_a_meeting.is_sorted_by(|a, b| a < b)
            && claims_a_meeting[2] > 3 * claims_a_meeting[0],
        "{claims_a_meeting:?}"
    );
}

#[test]
fn talk_has_rough_times_and_no_stock_opener_and_a_witness_tells_before_it_asks() {
    let mut openers: BTreeMap<Vec<String>, usize> = BTreeMap::new();
    for event in events(100, |_| {}).concat() {
        let EventKind::Statement { claims, speech, .. } = &event.kind else {
            continue;
        };
        let words = event.words(&crate::sim::tests::SKELD, Roster::COLORS);
        assert!(!words.contains("0:"), "{words}");
        let is_witness = claims.iter().any(|claim| {
            matches!(
                claim,
                Claim::Accuses {
                    charge: Charge::Kill,
                    ..
                }
            )
        });
        assert!(!(is_witness && speech.contains("everyone")), "{words}");
        let nameless = |word: &str| {
            let word = word.trim_matches(|letter: char| !letter.is_alphabetic());
            PlayerId::parse(word).map_or(word, |_| "someone").to_owned()
        };
        *openers
            .entry(words.split(' ').take(3).map(nameless).collect())
            .or_default() += 1;
    }
    let turns: usize = openers.values().sum();
    assert!(
        openers.values().all(|&count| 20 * count <= turns),
        "{openers:?}"
    );
}

#[test]
fn impostors_talk_a_crew_that_follows_accusations_into_ejecting_its_own() {
    let mut ejected_crew = 0;
    for seed in 0..4 {
        let map = crate::Map::load("skeld").unwrap();
        let mut game = Game::new(&map, &Params::default(), seed, &["crew"]).unwrap();
        let mut accused = None;
        while let Some(question) = game.next_question() {
            for item in question.perceived() {
                if let Detail::Heard { claim, .. } = item.detail {
                    accused = claim.accused().or(accused);
                }
            }
            let choices = question.choices();
            let vote = accused.map_or("skip".to_owned(), |player| format!("eject:{player}"));
            let wanted = ["report", "repair", "task", &vote].into_iter();
            let mut offers = wanted
                .filter_map(|start| choices.iter().find(|offer| offer.id().starts_with(start)));
            game.apply(&Answer::new(offers.next().unwrap_or(&choices[0])))
                .unwrap();
        }
        ejected_crew += game.summary().unwrap().ejected_crew;
    }
    assert!(ejected_crew >= 2, "{ejected_crew}");
}
