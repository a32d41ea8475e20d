//! Why a level of an LDtk project is refused.

use std::path::PathBuf;

use crate::files::labelled::ImportError;

/// Why one level cannot be imported.
#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    #[error("its file is missing: {}", .0.display())]
    MissingFile(PathBuf),
    #[error("layer {name}: {cause}")]
    Layer { name: String, cause: LayerError },
    #[error(transparent)]
    Import(#[from] ImportError),
}

/// Why one layer of a level cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LayerError {
    #[error("its grid size must be above 0")]
    NoGridSize,
    #[error("it has a negative value")]
    NegativeValue,
    #[error("it has {found} cells, where its size says {expected}")]
    WrongCellCount { found: usize, expected: usize },
    #[error("one of its cells lies outside it")]
    CellOutside,
    #[error(transparent)]
    Import(#[from] ImportError),
}
