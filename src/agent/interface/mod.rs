//! All that agents from outside get and give. Its public names are those of the Rust API and the protocol.

pub(super) mod account;
pub(super) mod answer;
pub(super) mod encoding;
pub(super) mod knowledge;
pub(super) mod mind;
pub(super) mod offer;
pub(super) mod perceived;
pub(super) mod perceived_log;
pub(super) mod question;
