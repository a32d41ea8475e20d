//! Links: one moment of one game, in the fragment of a web address. `docs/sharing.md` lists the keys.
//!
//! A link comes from anywhere, so it holds only data. Its only names are those of the bundled maps and presets.

mod moment;
mod packed;
mod read;
mod write;

#[cfg(test)]
mod tests;

pub use moment::{Link, fingerprint};
pub use read::is_link;

/// Where the README's command serves the page.
pub const USUAL_PAGE: &str = "http://localhost:8000/";
