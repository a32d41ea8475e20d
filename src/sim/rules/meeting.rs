//! Reports, discussion, votes and ejection.

use crate::sim::rules::doors::update_closed_doors;
use crate::sim::rules::kill::become_ghost;
use crate::sim::rules::round::{begin_round, gather_at_button};
use crate::sim::rules::sabotage::clear_sabotage;
use crate::sim::rules::victory::end_if_won;
use crate::sim::state::world_state::WorldState;
use crate::sim::{
    Ballot, Body, Claim, EventKind, Life, MAX_PLAYERS, Meeting, Observation, PlayerId, PlayerSet,
    Prompt, SeenBody, SpeakingTurn, Tick, Verdict, Vote,
};

/// Each living player gets this many turns to speak, spread over the discussion.
const TURNS_PER_PLAYER: usize = 3;

/// Seconds between one player being asked for their vote and the next.
const VOTE_PACE: f64 = 0.4;

/// Calls an emergency meeting. The player waits out a cooldown, and gives up during a sabotage.
pub(in crate::sim) fn press_button(world: &mut WorldState, player: PlayerId) {
    if world.game_state.sabotage.is_some() {
        world.finish_goal(player);
    } else if world.tick >= world.game_state.button_ready {
        world.game_state.players[player.index()].button_presses += 1;
        begin_meeting(world, player, None);
    } else {
        world.actor_mut(player).halt();
    }
}

/// Starts a meeting: ends a critical sabotage, clears the bodies, opens the doors and gathers everyone.
/// There is no `body` if the button was pressed.
pub(in crate::sim) fn begin_meeting(world: &mut WorldState, caller: PlayerId, body: Option<Body>) {
    world.emit(match body {
        Some(Body { victim, at, .. }) => EventKind::Report {
            player: caller,
            victim,
            at,
        },
        None => EventKind::Emergency { player: caller },
    });
    if world
        .game_state
        .sabotage
        .as_ref()
        .is_some_and(|sabotage| sabotage.kind.is_critical())
    {
        clear_sabotage(world);
    }
    let since = world.tick;
    let living = world.game_state.living();
    let victims = world.game_state.bodies.iter().map(|body| body.victim);
    let murdered: PlayerSet = victims
        .filter(|&victim| world.game_state.was_murdered(victim))
        .collect();
    world.game_state.bodies.clear();
    for lock in &mut world.game_state.locks {
        lock.until = lock.until.min(since);
    }
    update_closed_doors(world);
    gather_at_button(world);

    let rules = &world.rules.meeting;
    let voting_from = since.after(rules.discussion);
    let turns = speaking_turns(living, caller, since, rules.discussion);
    let voting_until = voting_from.after(rules.voting);
    world.game_state.meeting = Some(Meeting {
        caller,
        body,
        since,
        voting_from,
        voting_until,
        turns,
        votes: Vec::new(),
        verdict: None,
    });
    world.game_state.meetings += 1;
    world.task_bar_at_meeting = world.game_state.task_share();
    let body = body.map(|body| SeenBody {
        victim: body.victim,
        at: body.at,
    });
    world.outbox.tell(
        living,
        &Observation::MeetingBegan {
            caller,
            body,
            living,
            murdered,
        },
    );
}

/// Advances a meeting by one tick: the turns to speak, then the votes, then the verdict.
pub(in crate::sim) fn step_meeting(world: &mut WorldState) {
    let tick = world.tick;
    let verdict_time = world.rules.meeting.verdict;
    let Some(meeting) = &mut world.game_state.meeting else {
        return;
    };
    if let Some(verdict) = meeting.verdict {
        if tick.since(verdict.tick) >= verdict_time {
            end_meeting(world);
        }
    } else if let Some(turn) = meeting.turns.pop_if(|turn| turn.tick <= tick) {
        world.ask(turn.speaker, Prompt::Speak);
    } else if tick >= meeting.voting_from && meeting.turns.is_empty() {
        let voted: PlayerSet = meeting.votes.iter().map(|vote| vote.voter).collect();
        let from = meeting.voting_from;
        let until = meeting.voting_until;
        let living = world.game_state.living();
        // In a short vote the pace quickens, so that everyone is asked before time is up.
        let pace = VOTE_PACE.min(until.since(from) / (living.len() + 1) as f64);
        // A person votes when they like, and the agents do not wait for that.
        let next = (living - voted)
            .iter()
            .find(|&voter| Some(voter) != world.keyboard_player());
        if living == voted || tick >= until {
            count_votes(world);
        } else if let Some(voter) = next
            && tick >= from.after(pace * (voted.len() + 1) as f64)
        {
            world.ask(voter, Prompt::Vote);
        }
    }
}

/// Tells the living what a player claims and says.
pub(in crate::sim) fn make_statement(
    world: &mut WorldState,
    player: PlayerId,
    claims: Vec<Claim>,
    speech: String,
) {
    for &claim in &claims {
        world.outbox.tell(
            world.game_state.living(),
            &Observation::Heard(player, claim),
        );
    }
    if !speech.is_empty() {
        world.outbox.tell(
            world.game_state.living(),
            &Observation::HeardSpeech(player, speech.clone()),
        );
    }
    if !claims.is_empty() || !speech.is_empty() {
        world.emit(EventKind::Statement {
            player,
            claims,
            speech,
        });
    }
}

/// Records a ballot. Votes stay secret until they are counted.
pub(in crate::sim) fn cast_vote(world: &mut WorldState, player: PlayerId, target: Ballot) {
    if let Some(meeting) = &mut world.game_state.meeting {
        debug_assert!(
            meeting.votes.iter().all(|vote| vote.voter != player),
            "each player votes once"
        );
        meeting.votes.push(Vote {
            voter: player,
            ballot: target,
        });
        world.emit(EventKind::Vote { player, target });
    }
}

/// Decides the vote by [`plurality`], ejects the loser if there is one, and tells the living.
fn count_votes(world: &mut WorldState) {
    let Some(meeting) = &mut world.game_state.meeting else {
        return;
    };
    let votes = meeting.votes.clone();
    let ejected = plurality(&meeting.votes);
    meeting.verdict = Some(Verdict {
        tick: world.tick,
        ejected,
    });
    let role = ejected.map(|player| world.game_state.player(player).role);
    if let Some(player) = ejected {
        world.game_state.players[player.index()].life = Life::Ejected { tick: world.tick };
        become_ghost(world, player);
        for actor in &mut world.actors {
            actor.awareness.note_dead(PlayerSet::only(player));
        }
    }
    world.emit(EventKind::Verdict { ejected, role });
    let role = role.filter(|_| world.rules.meeting.reveal_roles);
    let ballots = world
        .game_state
        .everyone()
        .iter()
        .map(Ballot::Eject)
        .chain([Ballot::Skip]);
    let counts = ballots
        .map(|ballot| (ballot, votes_for(ballot, &votes)))
        .filter(|&(_, count)| count > 0)
        .collect();
    let votes = if world.rules.meeting.anonymous_votes {
        Vec::new()
    } else {
        votes
    };
    world.outbox.tell(
        world.game_state.living(),
        &Observation::Verdict {
            votes,
            counts,
            ejected,
            role,
        },
    );
}

/// Restarts the cooldowns, and begins the next round unless the ejection has won the game.
fn end_meeting(world: &mut WorldState) {
    let Some(meeting) = world.game_state.meeting.take() else {
        return;
    };
    // The sabotage cooldown stands still during a meeting; the kill cooldown starts again.
    let length = i64::from(world.tick.0 - meeting.since.0);
    world.game_state.sabotage_ready = world.game_state.sabotage_ready.plus(length);
    let kill_ready = world.tick.after(world.rules.kill.cooldown);
    for player in &mut world.game_state.players {
        player.kill_ready = kill_ready;
    }
    end_if_won(world);
    if world.game_state.ended.is_none() {
        begin_round(world);
    }
}

/// The turns to speak, spread over a discussion of that many seconds in order of seat from the caller
/// on. The list is reversed, so that the next turn can be popped.
fn speaking_turns(
    living: PlayerSet,
    caller: PlayerId,
    since: Tick,
    discussion: f64,
) -> Vec<SpeakingTurn> {
    let count = if discussion > 0.0 {
        living.len() * TURNS_PER_PLAYER
    } else {
        0
    };
    let speakers = living.iter().cycle().skip_while(|&player| player != caller);
    let mut turns = Vec::new();
    for (number, speaker) in (1..=count).zip(speakers) {
        let tick = since.after(discussion * number as f64 / (count + 1) as f64);
        turns.push(SpeakingTurn { tick, speaker });
    }
    turns.reverse();
    turns
}

fn votes_for(ballot: Ballot, votes: &[Vote]) -> u32 {
    votes.iter().filter(|vote| vote.ballot == ballot).count() as u32
}

/// The player with more votes than any other and than there are skips.
pub fn plurality(votes: &[Vote]) -> Option<PlayerId> {
    let count = |ballot| votes_for(ballot, votes);
    let everyone = PlayerSet::first(MAX_PLAYERS).iter();
    let leader = everyone
        .clone()
        .max_by_key(|&player| count(Ballot::Eject(player)))?;
    let mut rivals = everyone
        .filter(|&player| player != leader)
        .map(Ballot::Eject)
        .chain([Ballot::Skip]);
    rivals
        .all(|rival| count(rival) < count(Ballot::Eject(leader)))
        .then_some(leader)
}
