//! What misled a crew that voted for an innocent, and how it would have voted without that.
//!
//! Each crewmate's belief is worked out again without the misleading evidence, and it votes again.
//! The rest of the talk, and the votes of all who do not go by a recorded belief, stay as they were.

use serde::Serialize;

use super::votes::{Basis, CastVote};
use super::{HeldMeeting, Line, Tone};
use crate::agent::{Choice, CrewVoter, Evidence, Fact, Suspicion};
use crate::game::{Moment, Truthfulness};
use crate::params::CrewMind;
use crate::sim::{Ballot, Claim, MAX_PLAYERS, PlayerId, PlayerSet, Role, Vote, plurality};

/// The vote is worked out again without each of this many pieces of true evidence.
const MOST_TRIED: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// The crewmate who was ejected or, if nobody was, who got the most votes from the crew.
    pub innocent: PlayerId,
    /// The crewmates who voted for that one.
    pub misled: PlayerSet,
    /// Of all that raised their suspicion, what the vote depends on most.
    pub cause: Line,
    /// The cause in a few words.
    #[serde(skip)]
    pub(super) gist: String,
    /// Who votes differently without the cause.
    pub changed: PlayerSet,
    pub ejected_without: Option<PlayerId>,
    /// Whether that is another verdict.
    pub flips: bool,
    pub without: Line,
}

/// Evidence that stands or falls together.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// All that one player said that is false.
    FalseWords(PlayerId),
    Fact(Fact),
}

impl Source {
    fn of(item: &Evidence, moment: &Moment) -> Self {
        match item.fact.testimony() {
            Some((speaker, claim)) if moment.truthfulness(speaker, claim) != Truthfulness::True => {
                Self::FalseWords(speaker)
            }
            _ => Self::Fact(item.fact),
        }
    }
}

/// A source, and how far it raised the suspicion of the innocent.
struct Influence<'a> {
    source: Source,
    total: f64,
    /// Its item that did so most, and by how much.
    item: &'a Evidence,
    most: f64,
}

/// How a meeting would have gone.
struct Outcome {
    /// Who votes otherwise than they did.
    changed: PlayerSet,
    ejected: Option<PlayerId>,
}

/// Who has left the game, and as what, narrows the suspects but misleads nobody.
fn can_mislead(fact: Fact) -> bool {
    !matches!(fact, Fact::Murdered(_) | Fact::Revealed(..) | Fact::GameGoesOn | Fact::Body(_))
}

impl<'a> HeldMeeting<'a> {
    /// `None` unless evidence led a crewmate to vote for another, and no impostor was ejected.
    pub(super) fn mistake(&self) -> Option<Mistake> {
        let votes = self.cast_votes();
        let voters_for = |target| {
            votes
                .iter()
                .filter(move |vote| vote.basis == Basis::Belief && vote.ballot == Ballot::Eject(target))
        };
        let crew = self.present() - self.moment.game_state.impostors();
        let most_voted_for = || crew.iter().max_by_key(|&player| voters_for(player).count());
        let innocent = self.ejected().or_else(most_voted_for).filter(|&player| crew.contains(player))?;
        let misled: PlayerSet = voters_for(innocent).map(|vote| vote.voter).collect();
        // Of all that pointed at the innocent, the cause is what the vote depends on most.
        let outcomes = self.influences(voters_for(innocent), innocent).into_iter().map(|influence| {
            let outcome = self.outcome_without(&votes, influence.source);
            (influence, outcome)
        });
        let (Influence { source, item, .. }, Outcome { changed, ejected: ejected_without }) = outcomes
            .max_by_key(|(influence, outcome)| {
                let is_false = matches!(influence.source, Source::FalseWords(_));
                let flips = outcome.ejected != self.ejected();
                (flips, (outcome.changed & misled).len(), is_false, influence.total.to_bits())
            })?;
        let flips = ejected_without != self.ejected();

        let words = item.describe(self.moment.back_at(item.tick).level);
        let (gist, details, tone) = match source {
            Source::FalseWords(speaker) if self.role_of(speaker) == Role::Impostor => (
                format!("{speaker}'s lie"),
                format!("{speaker}'s lies. This one weighed most. {words}"),
                Tone::Wrong,
            ),
            Source::FalseWords(speaker) => (
                format!("{speaker}'s mistake"),
                format!("{speaker}'s mistakes. This one weighed most. {words}"),
                Tone::Doubtful,
            ),
            Source::Fact(_) => {
                ("bad luck with the evidence".to_owned(), format!("true evidence. {words}"), Tone::Doubtful)
            }
        };
        let cause = format!("{misled} voted for {innocent}, who is innocent, misled by {details}");
        let outcome = ejected_without.map_or("nobody", PlayerId::name);
        let without = match (flips, changed.is_empty()) {
            (true, _) => format!(
                "Without that the vote flips: {changed} would vote otherwise, and {outcome} is ejected"
            ),
            (false, false) => {
                format!("Without that {changed} would vote otherwise, but still {outcome} is ejected")
            }
            (false, true) => "Without that, everyone would still vote the same".to_owned(),
        };
        Some(Mistake {
            innocent,
            misled,
            cause: Line { tone, ..Line::new(cause, item.about, item.at, Some(innocent)) },
            gist,
            changed,
            ejected_without,
            flips,
            without: Line::new(without, self.verdict.tick, None, ejected_without),
        })
    }

    fn outcome_without(&self, votes: &[CastVote], source: Source) -> Outcome {
        let recast: Vec<Vote> = votes
            .iter()
            .map(|vote| Vote { voter: vote.voter, ballot: self.ballot_without(vote, source) })
            .collect();
        let changed = votes.iter().zip(&recast).filter(|(old, new)| old.ballot != new.ballot);
        Outcome { changed: changed.map(|(old, _)| old.voter).collect(), ejected: plurality(&recast) }
    }

    /// The strongest few, and all that are false.
    fn influences<'v>(
        &self,
        votes: impl Iterator<Item = &'v CastVote<'a>>,
        innocent: PlayerId,
    ) -> Vec<Influence<'a>>
    where
        'a: 'v,
    {
        let mut influences: Vec<Influence> = Vec::new();
        for step in votes.flat_map(|vote| vote.moves(innocent)).filter(|step| can_mislead(step.item.fact)) {
            let source = Source::of(step.item, &self.moment);
            let rise = step.to - step.from;
            let Some(known) = influences.iter_mut().find(|own| own.source == source) else {
                influences.push(Influence { source, total: rise, item: step.item, most: rise });
                continue;
            };
            known.total += rise;
            if rise > known.most {
                known.item = step.item;
                known.most = rise;
            }
        }
        influences.retain(|own| own.total > 0.0);
        influences.sort_by(|a, b| b.total.total_cmp(&a.total));
        let ranked = influences.into_iter().enumerate();
        ranked
            .filter(|(rank, own)| *rank < MOST_TRIED || matches!(own.source, Source::FalseWords(_)))
            .map(|(_, own)| own)
            .collect()
    }

    fn ballot_without(&self, vote: &CastVote, source: Source) -> Ballot {
        let CastVote { then, voter, .. } = *vote;
        let Some(decision) = vote.decision.filter(|_| vote.basis == Basis::Belief) else {
            return vote.ballot;
        };
        let log = then.evidence(voter);
        let belief =
            then.prior(voter).replayed_with(log, |index| Source::of(&log[index], &self.moment) != source);
        let suspicion = belief.suspicion();
        let as_it_was = self.crew_voter(vote, None);
        let without = self.crew_voter(vote, Some(source));
        let score_of =
            |voter: &CrewVoter, ballot, suspicion: &Suspicion| voter.score(ballot, suspicion).score();
        // The change is added to the recorded score, which an older agent may have reached in another way.
        let score = |ballot: Ballot| {
            let old = score_of(&as_it_was, ballot, then.suspicion(voter));
            let recorded = decision.ranked.iter().find(|scored| scored.choice == Choice::Ballot(ballot));
            recorded.map_or(old, |scored| scored.score()) + (score_of(&without, ballot, &suspicion) - old)
        };
        let better = |best: Ballot, next: Ballot| if score(next) > score(best) { next } else { best };
        without.ballots().fold(vote.ballot, better)
    }

    /// The voter as it was, but that it has not heard the accusations that belong to `unheard`.
    fn crew_voter(&self, vote: &CastVote, unheard: Option<Source>) -> CrewVoter {
        let mut accusers = [PlayerSet::NONE; MAX_PLAYERS];
        for (_, speaker, claim) in self.claims() {
            let is_unheard = match unheard {
                Some(Source::FalseWords(own)) => {
                    own == speaker && self.moment.truthfulness(speaker, claim) != Truthfulness::True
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
            boldness: vote.then.temperament(vote.voter).boldness,
            accusers,
        }
    }
}
