//! What misled a crew that voted for an innocent, and how it would have voted without that.

use serde::Serialize;

use super::recount::Recount;
use super::source::{Blame, Source, can_mislead};
use super::votes::{Basis, CastVote};
use super::{HeldMeeting, Line, Tone};
use crate::agent::{Evidence, Fact};
use crate::game::Truthfulness;
use crate::sim::{Ballot, PlayerId, PlayerSet};

/// The vote is worked out again without each of this many pieces of true evidence.
const MAX_ITEMS_TRIED: usize = 4;

/// Why crewmates voted for an innocent player, and what the vote would have been without that
/// cause.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// The crewmate who was ejected or, if nobody was, who got the most votes from the crew.
    pub innocent: PlayerId,
    /// The crewmates who voted for that one.
    pub misled: PlayerSet,
    /// The evidence that the vote depends on most, of all that raised their suspicion. Its tick is
    /// that of the last of their votes.
    pub cause: Line,
    /// The cause in a few words.
    #[serde(skip)]
    pub(super) gist: String,
    #[serde(skip)]
    pub(super) blame: Blame,
    /// Who votes differently without the cause.
    pub changed: PlayerSet,
    pub ejected_without: Option<PlayerId>,
    /// Whether that is another verdict.
    pub flips: bool,
    pub without: Line,
}

/// A source, and how far it raised the suspicion of the innocent.
struct Influence<'a> {
    source: Source,
    total: f64,
    /// The item of evidence from this source that raised suspicion most, and by how much.
    item: &'a Evidence,
    most: f64,
}

impl<'a> HeldMeeting<'a> {
    /// Finds what misled the crew. `None` unless evidence led a crewmate to vote for another, and
    /// no impostor was ejected.
    pub(super) fn mistake(&self) -> Option<Mistake> {
        let votes = self.cast_votes();
        let voters_for = |target| {
            votes.iter().filter(move |vote| {
                vote.basis == Basis::Belief && vote.ballot == Ballot::Eject(target)
            })
        };
        let crew = self.present() - self.moment.game_state.impostors();
        let most_voted_for = || crew.iter().max_by_key(|&player| voters_for(player).count());
        let innocent = self
            .ejected()
            .or_else(most_voted_for)
            .filter(|&player| crew.contains(player))?;
        let misled: PlayerSet = voters_for(innocent).map(|vote| vote.voter).collect();
        // Of all that pointed at the innocent, the cause is what the vote depends on most.
        let trials = self
            .influences(voters_for(innocent), innocent)
            .into_iter()
            .map(|influence| {
                let recount = self.recount_without(&votes, influence.source);
                (influence, recount)
            });
        let (influence, recount) = trials.max_by_key(|(influence, recount)| {
            let is_false = matches!(influence.source, Source::FalseWords(_));
            let flips = recount.ejected != self.ejected();
            // The totals are positive, so their bits are in the same order as they are.
            (
                flips,
                (recount.changed & misled).len(),
                is_false,
                influence.total.to_bits(),
            )
        })?;
        let Influence { source, item, .. } = influence;
        let Recount {
            changed,
            ejected: ejected_without,
        } = recount;
        let flips = ejected_without != self.ejected();

        let mut words = item.describe(self.moment.back_at(item.tick).level);
        if let Some(cleared) = item.fact.speaks_for().filter(|&player| player != innocent) {
            words += &format!(" (that spoke for {cleared}, which left {innocent} more suspect)");
        }
        let is_lie =
            |(speaker, claim)| self.moment.truthfulness(speaker, claim) == Truthfulness::Lie;
        let (gist, details, tone) = match source {
            Source::FalseWords(speaker) if item.fact.testimony().is_some_and(is_lie) => (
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
                let gist = match item.fact {
                    Fact::Silent(player) => format!("{player}'s silence"),
                    _ => "bad luck with the evidence".to_owned(),
                };
                (gist, format!("true evidence. {words}"), Tone::Doubtful)
            }
        };
        let cause = format!("{misled} voted for {innocent}, who is innocent, misled by {details}");
        let voted_at = voters_for(innocent).map(|vote| vote.then.tick).max()?;
        let outcome = ejected_without.map_or("nobody", PlayerId::name);
        let without = match (flips, changed.is_empty()) {
            (true, _) => format!(
                "Without that the vote flips: {changed} would vote otherwise, and {outcome} is ejected"
            ),
            (false, false) => {
                format!(
                    "Without that {changed} would vote otherwise, but still {outcome} is ejected"
                )
            }
            (false, true) => "Without that, everyone would still vote the same".to_owned(),
        };
        Some(Mistake {
            innocent,
            misled,
            cause: Line {
                tone,
                ..Line::new(cause, voted_at, None, Some(innocent))
            },
            gist,
            blame: Blame {
                innocent,
                source,
                fact: item.fact,
            },
            changed,
            ejected_without,
            flips,
            without: Line::new(without, self.verdict.tick, None, ejected_without),
        })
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
        for step in votes
            .flat_map(|vote| vote.moves(innocent))
            .filter(|step| can_mislead(step.item.fact))
        {
            let source = Source::of(step.item, &self.moment);
            let rise = step.rise();
            let Some(known) = influences.iter_mut().find(|own| own.source == source) else {
                influences.push(Influence {
                    source,
                    total: rise,
                    item: step.item,
                    most: rise,
                });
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
        // Each source that is kept costs a recount, so only the strongest are. False words are
        // always worth trying.
        let ranked = influences.into_iter().enumerate();
        ranked
            .filter(|(rank, own)| {
                *rank < MAX_ITEMS_TRIED || matches!(own.source, Source::FalseWords(_))
            })
            .map(|(_, own)| own)
            .collect()
    }
}
