//! A built-in agent in a meeting: what it says, what it makes of what others say, and its [`vote`].

pub(super) mod claims;
pub(super) mod lies;
pub(super) mod notes;
pub(super) mod refute;
pub(super) mod testimony;
pub(super) mod vote;
pub(super) mod words;
