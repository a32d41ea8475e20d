//! Groups evidence by where it came from, so that a mistake can be blamed on one source.

use crate::agent::{Evidence, Fact};
use crate::game::Moment;
use crate::sim::PlayerId;

/// Evidence that stands or falls together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// The false statements of one player, taken together.
    FalseWords(PlayerId),
    Fact(Fact),
}

impl Source {
    pub fn of(item: &Evidence, moment: &Moment) -> Self {
        match item.fact.testimony() {
            Some((speaker, claim)) if moment.truthfulness(speaker, claim).is_false() => {
                Self::FalseWords(speaker)
            }
            _ => Self::Fact(item.fact),
        }
    }
}

/// The evidence on which a card blames the votes for an innocent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Blame {
    pub innocent: PlayerId,
    pub source: Source,
    /// The item of that source which the card quotes.
    pub fact: Fact,
}

/// Who has left the game, and as what, narrows the suspects but misleads nobody.
pub(super) fn can_mislead(fact: Fact) -> bool {
    !matches!(
        fact,
        Fact::Murdered(_) | Fact::Revealed(..) | Fact::GameGoesOn | Fact::Body(_)
    )
}
