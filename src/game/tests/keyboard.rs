//! Tests of runs in which a person plays at the keyboard.

use super::*;
use crate::files::recording::{decode, encode};
use crate::sim::{Ballot, Charge, Claim, Heading, KeyboardInput, PlayerId};

fn press(run: &mut Run, input: KeyboardInput) -> Result<(), EditError> {
    run.edit(run.history().last(), Edit::Keyboard(input), None)
        .map(|fork| assert!(fork.is_none()))
}

/// Changes direction three times a second, uses what is in reach, says all that it saw, and votes.
fn play_at_random(run: &mut Run, player: PlayerId, until: Tick) {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    press(run, KeyboardInput::TakeOver(player)).unwrap();
    while !run.is_over() && run.history().last() < until {
        let moment = run.history().at(Tick::NEVER);
        let controls = moment.controls(player);
        let usable = [
            controls.report(),
            controls.kill(),
            controls.vent(),
            controls.use_console(),
        ];
        let input = match &moment.game_state.meeting {
            Some(_) if !run.awaits_keyboard() => None,
            Some(meeting) if meeting.turns.is_empty() => Some(KeyboardInput::Vote(Ballot::Skip)),
            Some(_) => Some(KeyboardInput::Say(
                moment
                    .truthful_claims(player)
                    .into_iter()
                    .take(16)
                    .collect(),
            )),
            None if random.random_bool(0.05) => Some(KeyboardInput::Steer(Heading {
                right: random.random_range(-1..=1),
                down: random.random_range(-1..=1),
            })),
            None if random.random_bool(0.01) => {
                usable.into_iter().flatten().next().map(KeyboardInput::Act)
            }
            None => None,
        };
        if let Some(input) = input {
            press(run, input).unwrap();
        }
        run.wait_for(run.history().last().plus(1)).unwrap();
    }
}

#[test]
fn a_played_game_replays_to_the_same_hash_from_its_recording() {
    for seed in 0..4 {
        let mut run = run_to(seed, 0);
        let impostors = run.history().at(Tick(0)).game_state.impostors();
        let side = if seed % 2 == 0 {
            impostors
        } else {
            PlayerSet::first(8) - impostors
        };
        let player = side.iter().next().unwrap();
        play_at_random(&mut run, player, Tick(9_000));
        let reopened = decode(&encode(&run, "", &[], &Params::default()).unwrap())
            .unwrap()
            .run;
        let replay = reopened.replay().unwrap();
        assert_eq!(replay.difference, None);
        assert_eq!(replay.game.world.hash(), run.game().unwrap().world.hash());

        for event in run.history().events() {
            if let EventKind::Statement {
                player: speaker,
                claims,
                ..
            } = &event.kind
                && *speaker == player
            {
                let then = run.history().at(event.tick);
                assert!(
                    claims
                        .iter()
                        .all(|&claim| then.truthfulness(player, claim) == Truthfulness::True),
                    "{claims:?}"
                );
            }
        }
    }
}

#[test]
fn ten_minutes_of_play_record_in_under_a_megabyte() {
    // Nobody can win this game, so all eight players are about for the whole time.
    let endless = setup("skeld", 1, |rules| {
        rules.kill.first_cooldown = 600.0;
        rules.kill.cooldown = 600.0;
        rules.sabotage.reactor_time = 120.0;
        rules.sabotage.oxygen_time = 120.0;
        rules.agents.crew = crate::params::CrewMind::Witness;
        rules.agents.impostors = crate::params::ImpostorMind::Stalker;
        rules.tasks.short = 8;
        rules.tasks.long = 5;
    });
    let mut run = Run::new(&endless).unwrap();
    let crew = PlayerSet::first(8) - run.history().at(Tick(0)).game_state.impostors();
    play_at_random(&mut run, crew.iter().next().unwrap(), Tick(36_000));
    assert_eq!(run.history().last(), Tick(36_000));
    let bytes = encode(&run, "", &[], &Params::default()).unwrap().len();
    println!("ten minutes: {bytes} bytes");
    assert!(bytes < 1_000_000, "{bytes}");
}

#[test]
fn agents_weigh_what_a_person_says_and_a_claim_about_the_future_is_refused() {
    let mut run = run_to(1, 300);
    let crew: Vec<PlayerId> = (PlayerSet::first(8)
        - run.history().at(Tick(0)).game_state.impostors())
    .iter()
    .collect();
    let [speaker, accused, listener, ..] = crew[..] else {
        panic!("there are six")
    };
    press(&mut run, KeyboardInput::TakeOver(speaker)).unwrap();
    run.edit(
        Tick(300),
        Edit::Intervene(Intervention::CallMeeting(speaker)),
        None,
    )
    .unwrap();
    let accusation = |tick| {
        KeyboardInput::Say(vec![Claim::Accuses {
            player: accused,
            charge: Charge::Vent,
            at: pt(67.0, 8.0),
            tick,
        }])
    };
    assert!(matches!(
        press(&mut run, accusation(Tick(900))),
        Err(EditError::BadStatement(_))
    ));
    press(&mut run, accusation(Tick(290))).unwrap();
    run.wait_for(Tick(301)).unwrap();
    let suspicion = |tick| run.history().at(Tick(tick)).suspicion(listener).of(accused);
    assert!(
        suspicion(301) > suspicion(300) + 0.1,
        "{} to {}",
        suspicion(300),
        suspicion(301)
    );
}

#[test]
fn the_belief_of_a_person_is_not_known() {
    let mut run = run_to(1, 60);
    run.edit(
        Tick(60),
        Edit::Keyboard(KeyboardInput::TakeOver(PlayerId(0))),
        None,
    )
    .unwrap();
    run.wait_for(Tick(120)).unwrap();
    run.edit(Tick(120), Edit::Keyboard(KeyboardInput::HandBack), None)
        .unwrap();
    let beliefs = crate::game::KnownBeliefs::of(&run);
    assert_eq!(
        [59, 60, 119, 120].map(|tick| beliefs.at(PlayerId(0), Tick(tick)).is_some()),
        [true, false, false, true]
    );
    assert!(beliefs.changes(PlayerId(0)).contains(&(Tick(60), None)));
}
