//! Reports, discussion, votes and ejection.

use crate::sim::{
    Ballot, Body, Claim, EventKind, Life, MAX_PLAYERS, Meeting, Observation, PlayerId, PlayerSet,
    Prompt, SeenBody, SpeakingTurn, Tick, Verdict, Vote, World,
};

/// Each living player gets this many turns to speak, spread over the discussion.
const ROUNDS: usize = 3;

/// Seconds between one player being asked for their vote and the next.
const VOTE_PACE: f64 = 0.4;

impl World {
    pub(in crate::sim) fn begin_meeting(&mut self, caller: PlayerId, body: Option<Body>) {
        self.emit(match body {
            Some(Body { victim, at, .. }) => EventKind::Report {
                player: caller,
                victim,
                at,
            },
            None => EventKind::Emergency { player: caller },
        });
        if self
            .game_state
            .sabotage
            .as_ref()
            .is_some_and(|sabotage| sabotage.kind.is_critical())
        {
            self.clear_sabotage();
        }
        let since = self.tick;
        let living = self.game_state.living();
        let victims = self.game_state.bodies.iter().map(|body| body.victim);
        let murdered: PlayerSet = victims
            .filter(|&victim| self.game_state.was_murdered(victim))
            .collect();
        self.game_state.bodies.clear();
        for lock in &mut self.game_state.locks {
            lock.until = lock.until.min(since);
        }
        self.update_closed();
        self.gather();

        let rules = &self.rules.meeting;
        let voting_from = since.after(rules.discussion);
        let turns = speaking_turns(living, caller, since, rules.discussion);
        let voting_until = voting_from.after(rules.voting);
        self.game_state.meeting = Some(Meeting {
            caller,
            body,
            since,
            voting_from,
            voting_until,
            turns,
            votes: Vec::new(),
            verdict: None,
        });
        self.game_state.meetings += 1;
        self.task_bar_at_meeting = self.game_state.task_share();
        let body = body.map(|body| SeenBody {
            victim: body.victim,
            at: body.at,
        });
        self.tell(
            living,
            &Observation::MeetingBegan {
                caller,
                body,
                living,
                murdered,
            },
        );
    }

    pub(in crate::sim) fn step_meeting(&mut self) {
        let tick = self.tick;
        let verdict_time = self.rules.meeting.verdict;
        let Some(meeting) = &mut self.game_state.meeting else {
            return;
        };
        if let Some(verdict) = meeting.verdict {
            if tick.since(verdict.tick) >= verdict_time {
                self.end_meeting();
            }
        } else if let Some(turn) = meeting.turns.pop_if(|turn| turn.tick <= tick) {
            self.ask(turn.speaker, Prompt::Speak);
        } else if tick >= meeting.voting_from && meeting.turns.is_empty() {
            let voted: PlayerSet = meeting.votes.iter().map(|vote| vote.voter).collect();
            let from = meeting.voting_from;
            let until = meeting.voting_until;
            let living = self.game_state.living();
            let pace = VOTE_PACE.min(until.since(from) / (living.len() + 1) as f64);
            // A person votes when they like, and the agents do not wait for that.
            let next = (living - voted)
                .iter()
                .find(|&voter| Some(voter) != self.keyboard_player());
            if living == voted || tick >= until {
                self.count_votes();
            } else if let Some(voter) = next
                && tick >= from.after(pace * (voted.len() + 1) as f64)
            {
                self.ask(voter, Prompt::Vote);
            }
        }
    }

    pub(in crate::sim) fn say(&mut self, player: PlayerId, claims: Vec<Claim>, speech: String) {
        for &claim in &claims {
            self.tell(self.game_state.living(), &Observation::Heard(player, claim));
        }
        if !speech.is_empty() {
            self.tell(
                self.game_state.living(),
                &Observation::HeardSpeech(player, speech.clone()),
            );
        }
        if !claims.is_empty() || !speech.is_empty() {
            self.emit(EventKind::Statement {
                player,
                claims,
                speech,
            });
        }
    }

    /// Votes stay secret until they are counted.
    pub(in crate::sim) fn vote(&mut self, player: PlayerId, target: Ballot) {
        if let Some(meeting) = &mut self.game_state.meeting {
            meeting.votes.push(Vote {
                voter: player,
                ballot: target,
            });
            self.emit(EventKind::Vote { player, target });
        }
    }

    fn count_votes(&mut self) {
        let Some(meeting) = &mut self.game_state.meeting else {
            return;
        };
        let votes = meeting.votes.clone();
        let ejected = plurality(&meeting.votes);
        meeting.verdict = Some(Verdict {
            tick: self.tick,
            ejected,
        });
        let role = ejected.map(|player| self.game_state.player(player).role);
        if let Some(player) = ejected {
            self.game_state.players[player.index()].life = Life::Ejected { tick: self.tick };
            self.become_ghost(player);
            for actor in &mut self.actors {
                actor.known_dead = actor.known_dead.with(player);
            }
        }
        self.emit(EventKind::Verdict { ejected, role });
        let role = role.filter(|_| self.rules.meeting.reveal_roles);
        let ballots = self
            .game_state
            .everyone()
            .iter()
            .map(Ballot::Eject)
            .chain([Ballot::Skip]);
        let counts = ballots
            .map(|ballot| (ballot, votes_for(ballot, &votes)))
            .filter(|&(_, count)| count > 0)
            .collect();
        let votes = if self.rules.meeting.anonymous_votes {
            Vec::new()
        } else {
            votes
        };
        self.tell(
            self.game_state.living(),
            &Observation::Verdict {
                votes,
                counts,
                ejected,
                role,
            },
        );
    }

    fn end_meeting(&mut self) {
        let Some(meeting) = self.game_state.meeting.take() else {
            return;
        };
        let length = i64::from(self.tick.0 - meeting.since.0);
        self.game_state.sabotage_ready = self.game_state.sabotage_ready.plus(length);
        let kill_ready = self.tick.after(self.rules.kill.cooldown);
        for player in &mut self.game_state.players {
            player.kill_ready = kill_ready;
        }
        self.end_if_won();
        if self.game_state.ended.is_none() {
            self.begin_round();
        }
    }
}

/// Spread over a discussion of that many seconds, in order of seat from the caller on. The last turn comes first.
fn speaking_turns(
    living: PlayerSet,
    caller: PlayerId,
    since: Tick,
    discussion: f64,
) -> Vec<SpeakingTurn> {
    let count = if discussion > 0.0 {
        living.len() * ROUNDS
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
