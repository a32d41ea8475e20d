//! Why an action is no answer to the question that was put.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalAnswer {
    #[error("no question is open")]
    NoQuestion,
    #[error("that is not one of the question's choices")]
    NotAChoice,
    #[error("a turn is past the limit of 16 claims")]
    TooManyClaims,
    #[error("a claim is about the future")]
    ClaimAboutFuture,
    #[error("a claim's place is past the coordinate limit")]
    PlaceOutOfRange,
    #[error("an alibi must run forward, and end by now")]
    BackwardAlibi,
    #[error("only another living player can be accused or vouched for")]
    NotAnotherLivingPlayer,
    #[error("a claim is about a player who is not in this game")]
    UnknownPlayer,
}
