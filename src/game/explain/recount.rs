//! How a meeting would have voted without some of its evidence.
//!
//! Each crewmate's belief is worked out again without that evidence, and it votes again.
//! The rest of the talk, and the votes of all who do not go by a recorded belief, stay as they were.

use super::HeldMeeting;
use super::source::Source;
use super::statements::SpokenClaim;
use super::votes::{Basis, CastVote};
use crate::agent::{Choice, CrewVoter, Suspicion};
use crate::params::CrewMind;
use crate::sim::{Ballot, Claim, MAX_PLAYERS, PlayerId, PlayerSet, Vote, plurality};

/// The outcome of a vote without some evidence: whose ballots change, and who is ejected.
pub(super) struct Recount {
    /// Who votes otherwise than they did.
    pub changed: PlayerSet,
    pub ejected: Option<PlayerId>,
}

impl HeldMeeting<'_> {
    pub(super) fn recount_without(&self, votes: &[CastVote], source: Source) -> Recount {
        let recast: Vec<Vote> = votes
            .iter()
            .map(|vote| Vote {
                voter: vote.voter,
                ballot: self.ballot_without(vote, source),
            })
            .collect();
        let changed = votes
            .iter()
            .zip(&recast)
            .filter(|(old, new)| old.ballot != new.ballot);
        Recount {
            changed: changed.map(|(old, _)| old.voter).collect(),
            ejected: plurality(&recast),
        }
    }

    /// The ballot that a voter would have cast without the evidence from `source`.
    fn ballot_without(&self, vote: &CastVote, source: Source) -> Ballot {
        let CastVote { then, voter, .. } = *vote;
        let Some(decision) = vote.decision.filter(|_| vote.basis == Basis::Belief) else {
            return vote.ballot;
        };
        let Some(reasoning) = then.reasoning(voter) else {
            return vote.ballot;
        };
        let log = then.evidence(voter);
        let belief = reasoning
            .prior
            .replayed_with(log, |index| Source::of(&log[index], &self.moment) != source);
        let suspicion = belief.suspicion();
        let as_it_was = self.crew_voter(vote, None);
        let without = self.crew_voter(vote, Some(source));
        let score_of = |voter: &CrewVoter, ballot, suspicion: &Suspicion| {
            voter.score(ballot, suspicion).score()
        };
        // The change is added to the recorded score, which an older agent may have reached in another way.
        let score = |ballot: Ballot| {
            let old = score_of(&as_it_was, ballot, then.suspicion(voter));
            let recorded = decision.score_of(Choice::Ballot(ballot));
            recorded.unwrap_or(old) + (score_of(&without, ballot, &suspicion) - old)
        };
        let better = |best: Ballot, next: Ballot| {
            if score(next) > score(best) {
                next
            } else {
                best
            }
        };
        without.ballots().fold(vote.ballot, better)
    }

    /// The voter as it was, but that it has not heard the accusations that belong to `unheard`.
    fn crew_voter(&self, vote: &CastVote, unheard: Option<Source>) -> CrewVoter {
        let mut accusers = [PlayerSet::NONE; MAX_PLAYERS];
        for SpokenClaim { speaker, claim, .. } in self.claims() {
            let is_unheard = match unheard {
                Some(Source::FalseWords(own)) => {
                    own == speaker && self.moment.truthfulness(speaker, claim).is_false()
                }
                Some(Source::Fact(fact)) => fact.testimony() == Some((speaker, claim)),
                None => false,
            };
            if let Claim::Accuses { player, .. } = claim
                && !is_unheard
            {
                accusers[player.index()] = accusers[player.index()].with(speaker);
            }
        }
        CrewVoter {
            me: vote.voter,
            living: self.present(),
            deduces: vote.then.rules.agents.crew == CrewMind::Bayes,
            vote_threshold: vote.then.rules.agents.vote_threshold,
            boldness: vote
                .then
                .reasoning(vote.voter)
                .map_or(0.0, |own| own.temperament.boldness),
            accusers,
        }
    }
}
