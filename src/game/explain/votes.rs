//! The evidence behind each vote.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use serde::Serialize;

use super::line::percent;
use super::source::{Blame, Source, can_mislead};
use super::{HeldMeeting, Line, Tone};
use crate::agent::{Choice, Consideration, Decision, Evidence};
use crate::game::{Moment, Truthfulness};
use crate::sim::{Ballot, EventKind, PlayerId, Prompt, Role};

/// A vote lists at most this many items. Each moved the suspicion by at least this much, unless the card blames it.
const MAX_ITEMS: usize = 3;
const MIN_MOVE: f64 = 0.005;

/// A vote, with the suspicion and the evidence behind it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExplainedVote {
    pub voter: PlayerId,
    pub role: Role,
    pub target: Ballot,
    pub basis: Basis,
    /// Whom the voter voted for or, if it skipped, suspected most.
    pub suspect: Option<PlayerId>,
    /// The chance that the voter gave that player of being an impostor.
    pub suspicion: Option<f64>,
    /// The score that a suspect had to pass to get this vote: the score of skipping.
    pub threshold: Option<f64>,
    /// What raised that chance most, the strongest first. What the card blames is among them, if it raised the chance at all.
    pub evidence: Vec<DecidingItem>,
    #[serde(flatten)]
    pub line: Line,
}

/// What a vote was decided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Belief,
    /// An impostor goes by what it thinks that the crew believes.
    Pretence,
    Chance,
    OutsideAgent,
    Person,
}

/// An item of evidence that decided a vote, with the suspicion before and after it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DecidingItem {
    /// The suspicion before the item was learnt, and after.
    pub from: f64,
    pub to: f64,
    #[serde(flatten)]
    pub line: Line,
}

/// A vote as the history has it, before it is explained.
pub(super) struct CastVote<'a> {
    /// The game when the vote was cast.
    pub then: Moment<'a>,
    pub voter: PlayerId,
    pub ballot: Ballot,
    pub basis: Basis,
    pub decision: Option<&'a Decision>,
}

/// An item of a voter's evidence, and how it moved the suspicion of one player.
pub(super) struct Move<'a> {
    pub item: &'a Evidence,
    pub from: f64,
    pub to: f64,
}

impl Move<'_> {
    pub fn rise(&self) -> f64 {
        self.to - self.from
    }
}

impl<'a> HeldMeeting<'a> {
    /// The meeting's votes, each with the moment and the decision behind it.
    pub(super) fn cast_votes(&self) -> Vec<CastVote<'a>> {
        let mut votes = Vec::new();
        for event in self.talk {
            let EventKind::Vote {
                player: voter,
                target: ballot,
            } = event.kind
            else {
                continue;
            };
            let then = self.moment.back_at(event.tick);
            let decision = then
                .decisions(voter)
                .last()
                .filter(|decision| decision.prompt == Prompt::Vote && decision.tick == event.tick);
            let is_by_chance = |own: &Decision| {
                own.winner()
                    .parts
                    .iter()
                    .any(|&(kind, _)| kind == Consideration::Chance)
            };
            let basis = match decision {
                _ if then.outside_seats().contains(voter) && decision.is_some() => {
                    Basis::OutsideAgent
                }
                None => Basis::Person,
                Some(decision) if is_by_chance(decision) => Basis::Chance,
                Some(_) if self.role_of(voter) == Role::Impostor => Basis::Pretence,
                Some(_) => Basis::Belief,
            };
            votes.push(CastVote {
                then,
                voter,
                ballot,
                basis,
                decision,
            });
        }
        votes
    }
}

impl<'a> CastVote<'a> {
    pub fn moves(&self, suspect: PlayerId) -> Vec<Move<'a>> {
        let log = self.then.evidence(self.voter);
        let reasoning = self.then.reasoning(self.voter);
        let suspicions = reasoning.map_or(Vec::new(), |own| own.prior.suspicions_through(log));
        log.iter()
            .zip(suspicions.array_windows())
            .map(|(item, [before, after])| Move {
                item,
                from: before.of(suspect),
                to: after.of(suspect),
            })
            .collect()
    }

    fn suspect(&self) -> Option<PlayerId> {
        let suspicion = self.then.suspicion(self.voter);
        let has_beliefs = match self.basis {
            Basis::Belief | Basis::Pretence => true,
            Basis::OutsideAgent => *suspicion != Default::default(),
            Basis::Chance | Basis::Person => false,
        };
        match self.ballot {
            _ if !has_beliefs => None,
            Ballot::Eject(target) => Some(target),
            Ballot::Skip => suspicion.top(self.then.game_state.living().without(self.voter)),
        }
    }

    /// The few items that raised the suspicion of `suspect` most, with the blamed one in place of the weakest.
    fn deciding_moves(&self, suspect: PlayerId, blame: Option<Blame>) -> Vec<Move<'a>> {
        let mut moves = self.moves(suspect);
        moves.retain(|step| step.rise() > 0.0 && can_mislead(step.item.fact));
        moves.sort_by(|a, b| b.rise().total_cmp(&a.rise()));
        let blamed = blame
            .filter(|blame| blame.innocent == suspect)
            .and_then(|blame| {
                // A voter whom the quoted lie did not move may have fallen for another of the same speaker.
                let quoted = moves.iter().position(|step| step.item.fact == blame.fact);
                quoted.or_else(|| {
                    moves
                        .iter()
                        .position(|step| Source::of(step.item, &self.then) == blame.source)
                })
            });
        let listed = moves
            .iter()
            .take(MAX_ITEMS)
            .take_while(|step| step.rise() >= MIN_MOVE)
            .count();
        let left_out = blamed
            .filter(|&rank| rank >= listed)
            .map(|rank| moves.remove(rank));
        moves.truncate(listed);
        if let Some(blamed) = left_out {
            moves.truncate(MAX_ITEMS - 1);
            moves.push(blamed);
        }
        moves
    }

    /// Explains the vote by its voter's suspicion and the evidence that decided it.
    pub fn explain(&self, blame: Option<Blame>) -> ExplainedVote {
        let Self {
            then,
            voter,
            ballot,
            basis,
            ..
        } = *self;
        let suspect = self.suspect();
        let suspicion = suspect.map(|suspect| then.suspicion(voter).of(suspect));
        let moves = match (basis, suspect) {
            (Basis::Belief | Basis::Pretence, Some(suspect)) => self.deciding_moves(suspect, blame),
            _ => Vec::new(),
        };

        let deed = EventKind::Vote {
            player: voter,
            target: ballot,
        }
        .describe(then.level, then.roster());
        let belief = suspect
            .zip(suspicion)
            .map(|(suspect, chance)| format!("{suspect} {}", percent(chance)));
        let score_of = |ballot| Some(f64::from(self.decision?.score_of(Choice::Ballot(ballot))?));
        let threshold =
            score_of(Ballot::Skip).filter(|_| matches!(basis, Basis::Belief | Basis::Pretence));
        let backing = suspect
            .and_then(|suspect| Some(score_of(Ballot::Eject(suspect))? - suspicion?))
            .filter(|&points| points >= MIN_MOVE)
            .map(|points| format!(", with {:.0} more for the accusations", points * 100.0));
        let needed = threshold.map(|score| format!(", where it needs {}", percent(score)));
        let against = backing.unwrap_or_default() + &needed.unwrap_or_default();
        let reason = match (basis, belief) {
            (Basis::Belief, Some(belief)) if ballot == Ballot::Skip => {
                format!("is not sure enough, and gives {belief}{against}")
            }
            (Basis::Belief, Some(belief)) => format!("gives {belief}{against}"),
            (Basis::Pretence, Some(belief)) => {
                format!("is an impostor, and thinks that the crew gives {belief}")
            }
            (Basis::OutsideAgent, Some(belief)) => {
                format!("is an outside agent, and says that it gives {belief}")
            }
            (Basis::OutsideAgent, None) => {
                "is an outside agent, and reported no beliefs".to_owned()
            }
            (Basis::Chance, _) => "votes at random".to_owned(),
            (Basis::Person, _) => "is played by a person".to_owned(),
            (Basis::Belief | Basis::Pretence, None) => "has nobody to suspect".to_owned(),
        };
        ExplainedVote {
            voter,
            role: then.game_state.player(voter).role,
            target: ballot,
            basis,
            suspect,
            suspicion,
            threshold,
            evidence: moves.iter().map(|step| self.deciding_item(step)).collect(),
            line: Line::new(
                format!("{deed}. {voter} {reason}"),
                then.tick,
                None,
                Some(voter),
            ),
        }
    }

    fn deciding_item(&self, &Move { item, from, to }: &Move) -> DecidingItem {
        let truthfulness = item
            .fact
            .testimony()
            .map(|(speaker, claim)| self.then.truthfulness(speaker, claim));
        let (mark, tone) = match truthfulness {
            Some(Truthfulness::Lie) => (" (a lie)", Tone::Wrong),
            Some(Truthfulness::Mistake) => (" (a mistake)", Tone::Doubtful),
            Some(Truthfulness::True | Truthfulness::Unverifiable) | None => ("", Tone::Plain),
        };
        let words = item.describe(self.then.back_at(item.tick).level);
        let text = format!("{} to {}: {words}{mark}", percent(from), percent(to));
        DecidingItem {
            from,
            to,
            line: Line {
                tone,
                ..Line::new(text, item.about, item.at, Some(self.voter))
            },
        }
    }
}
