//! Why a Tiled map is refused, or a file that it names is skipped.

use std::path::PathBuf;

use crate::files::FileError;
use crate::files::error::ContentError;
use crate::files::labelled::{ImportError, property};

/// Why a Tiled map that parses cannot be imported.
#[derive(Debug, thiserror::Error)]
pub enum TiledError {
    #[error("this is not a Tiled map: it has no orientation")]
    NoOrientation,
    #[error("the map is isometric (staggered); only orthogonal maps can be imported")]
    Staggered,
    #[error("the map is {0}; only orthogonal maps can be imported")]
    NotOrthogonal(String),
    #[error("the map's tilewidth and tileheight must be above 0")]
    NoTileSize,
    #[error("{key} {0} is newer than this release reads; update Ghostlight", key = property::VERSION)]
    NewerExport(f64),
    #[error("in the map's property {key}: {0}", key = property::TASKS)]
    Tasks(ContentError),
    #[error("layer {name}: {cause}")]
    Layer { name: String, cause: LayerError },
    #[error(transparent)]
    Import(#[from] ImportError),
}

/// Why the tiles of one layer cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LayerError {
    #[error("its tiles are not base64: {0}")]
    NotBase64(base64::DecodeError),
    #[error("`{0}` is not one of Tiled's compressions: gzip, zlib or zstd")]
    UnknownCompression(String),
    #[error("its {compression} data is damaged: {cause}")]
    Damaged {
        compression: String,
        cause: std::io::Error,
    },
    #[error("it has {found} tiles, where its size says {expected}")]
    TooFewTiles { found: usize, expected: usize },
    #[error("it has more tiles than the {expected} that its size says")]
    TooManyTiles { expected: usize },
    #[error(transparent)]
    Import(#[from] ImportError),
}

/// Why a tileset or a template could not be read. The import goes on, and a note ends with this.
#[derive(Debug, thiserror::Error)]
pub enum LinkedFileError {
    #[error("{}", .0.display())]
    Missing(PathBuf),
    #[error(transparent)]
    Unreadable(#[from] FileError),
}
