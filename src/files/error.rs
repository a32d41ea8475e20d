//! Why a file is refused.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            cause: cause.to_string(),
        }
    }

    /// The same error, about one line of the file.
    #[cfg(feature = "app")]
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

/// What is wrong with a text, before it is known which file held it. It displays as its cause.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ContentError {
    pub line: Option<usize>,
    pub cause: String,
}

impl ContentError {
    /// An error that belongs to no one line.
    pub fn new(cause: impl fmt::Display) -> Self {
        cause.to_string().into()
    }

    #[cfg(feature = "app")]
    pub fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            cause: cause.to_string(),
        }
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            line: self.line,
            cause: self.cause,
        }
    }
}

impl From<String> for ContentError {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

impl From<&str> for ContentError {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}
