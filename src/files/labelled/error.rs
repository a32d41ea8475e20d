//! Why a level editor's map cannot be imported, whichever editor saved it.

use crate::files::error::ContentError;
use crate::geom::PointError;
use crate::map::{MapError, NotAColor};

/// A reason to refuse a map that does not depend on its format.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("the layers are past the limit of 16,777,216 cells in all")]
    TooManyCells,
    #[error("the map is past the size limit of 64 MiB once unfolded")]
    TooLarge,
    #[error("the property {name} is `{text}`, which is not a usable number")]
    NotANumber { name: String, text: String },
    /// The map has no objects and no tiles. The reader's `notes` may say why.
    #[error("the map has no usable object or tile{}", appended(notes))]
    Empty { notes: Vec<String> },
    /// The map has only objects whose `labels` name no kind.
    #[error(
        "the map has no usable object: say what these are: {labels}{}",
        appended(notes)
    )]
    OnlyUnknownLabels { labels: String, notes: Vec<String> },
    #[error(transparent)]
    Color(#[from] NotAColor),
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Map(#[from] MapError),
}

fn appended(notes: &[String]) -> String {
    notes.iter().flat_map(|note| ["; ", note]).collect()
}

impl From<ImportError> for ContentError {
    fn from(error: ImportError) -> Self {
        Self::new(error)
    }
}
