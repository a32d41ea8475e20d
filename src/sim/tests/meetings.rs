//! Reports, the button, votes and ejections.

use super::*;

/// Holds a meeting in which the first seats cast these ballots and the rest never answer.
fn hold_vote(world: &mut World, ballots: &[Ballot]) -> Option<PlayerId> {
    begin_meeting(world, PINK, None);
    let meeting = |world: &World| world.game_state.meeting.clone().unwrap();
    assert_eq!(meeting(world).voting_from.since(world.tick), 15.0);
    while meeting(world).verdict.is_none() {
        world.step();
        if let Some((voter, Prompt::Vote)) = world.next_prompt()
            && let Some(&ballot) = ballots.get(voter.index())
        {
            world.act(voter, Action::Vote(ballot));
        }
    }
    meeting(world).verdict.unwrap().ejected
}

fn eject(target: PlayerId) -> [Ballot; 8] {
    [Ballot::Eject(target); 8]
}

#[test]
fn a_body_is_reported_from_within_range() {
    let mut world = usual();
    world.put(&[(GREEN, FLOOR)]);
    kill(&mut world, None, GREEN);
    assert!(!world.may(PINK, |goal| goal == Goal::Report(GREEN)));
    world.put(&[(PINK, FLOOR + pt(0.0, 4.5))]);
    world.order(PINK, Goal::Report(GREEN));
    let walked =
        world.wait_until(|world| world.game_state.meeting.is_some()) * world.rules.game.walk_speed;
    assert!((walked - 2.0).abs() < 0.2, "{walked}");
}

#[test]
fn the_button_works_once_after_its_cooldown_and_not_in_a_sabotage() {
    let mut world = usual();
    start_sabotage(&mut world, None, SabotageKind::Lights);
    assert!(!world.may(GREEN, |goal| goal == Goal::CallMeeting));
    end_sabotage(&mut world, None);
    lock_room(&mut world, None, room("storage"));
    world.game_state.button_ready = Tick(300);
    world.put(&[(GREEN, FLOOR)]);
    world.order(GREEN, Goal::CallMeeting);
    assert_eq!(
        world.wait_until(|world| world.game_state.meeting.is_some()),
        5.0
    );
    world.wait_until(|world| world.game_state.meeting.is_none());
    assert_eq!(
        [GREEN, PINK].map(|player| world.may(player, |goal| goal == Goal::CallMeeting)),
        [false, true]
    );
}

#[test]
fn plurality_ejects_but_not_a_tie_or_as_many_skips() {
    let red = Ballot::Eject(RED);
    let green = Ballot::Eject(GREEN);
    let skip = Ballot::Skip;
    assert_eq!(
        hold_vote(
            &mut usual(),
            &[red, red, red, red, green, green, skip, skip]
        ),
        Some(RED)
    );
    assert_eq!(
        hold_vote(
            &mut usual(),
            &[red, red, red, green, green, green, skip, skip]
        ),
        None
    );
    assert_eq!(
        hold_vote(
            &mut usual(),
            &[red, red, red, skip, skip, skip, green, green]
        ),
        None
    );
}

#[test]
fn voting_ends_when_all_have_voted_or_time_is_up() {
    let mut world = usual();
    hold_vote(&mut world, &eject(RED));
    assert!(world.tick.seconds() < 20.0);
    let mut world = usual();
    assert_eq!(hold_vote(&mut world, &[Ballot::Eject(GREEN)]), Some(GREEN));
    assert_eq!(world.tick.seconds(), 135.0);
}

#[test]
fn an_ejection_reveals_the_role_unless_switched_off() {
    for reveal in [true, false] {
        let mut world = world(|rules| rules.meeting.reveal_roles = reveal);
        hold_vote(&mut world, &eject(RED));
        let expected = reveal.then_some(Role::Impostor);
        assert!(world.perceived(
            PINK,
            |seen| matches!(seen, Observation::Verdict { role, .. } if *role == expected)
        ));
    }
}

#[test]
fn a_meeting_clears_bodies_opens_doors_gathers_everyone_and_resets_the_kill() {
    let mut world = usual();
    kill(&mut world, None, PlayerId(7));
    lock_room(&mut world, None, room("storage"));
    hold_vote(&mut world, &[Ballot::Skip; 8]);
    assert!(!world.events().iter().any(|event| matches!(
        event.kind,
        EventKind::Vote {
            player: PlayerId(7),
            ..
        }
    )));
    world.wait_until(|world| world.game_state.meeting.is_none());
    assert!(world.game_state.bodies.is_empty() && world.game_state.closed.is_empty());
    assert!(
        world
            .actors
            .iter()
            .all(|actor| actor.at.within(2.5, SKELD.play_area.hub))
    );
    assert_eq!(
        world.game_state.player(RED).kill_ready.since(world.tick),
        world.rules.kill.cooldown
    );
}

#[test]
fn the_crew_wins_by_ejecting_every_impostor() {
    let mut world = usual();
    for impostor in [RED, BLUE] {
        assert_eq!(world.game_state.ended, None);
        hold_vote(&mut world, &eject(impostor));
        world.wait_until(|world| world.game_state.meeting.is_none());
    }
    assert_eq!(world.game_state.ended, Some(Cause::Ejection));
}

#[test]
fn a_report_cancels_reactor_and_oxygen_only() {
    for kind in SabotageKind::ALL {
        let mut world = usual();
        start_sabotage(&mut world, None, kind);
        begin_meeting(
            &mut world,
            PINK,
            Some(Body {
                victim: GREEN,
                at: FLOOR,
                since: Tick(0),
            }),
        );
        assert_eq!(world.game_state.sabotage.is_none(), kind.is_critical());
    }
}
