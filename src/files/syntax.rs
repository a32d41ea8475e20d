//! What all of Ghostlight's files share: RON or JSON text with a kind and a version.

use std::fmt;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{FileError, disk, has_extension};
use crate::params::did_you_mean;

/// The newest version of each format. All are at their first.
pub const VERSION: u32 = 1;

/// A value takes far more time and memory than its text, so their number has a limit of its own.
const MOST_VALUES: usize = 1_000_000;

const TOO_MANY_VALUES: &str =
    "the file is past the limit of 1,000,000 values, which is ample for the limit of 50,000 vertices";

/// Refuses a text with too many values before it is parsed. Each has one of the `marks` to itself.
pub fn limit_values(text: &str, marks: &[u8]) -> Result<(), Fault> {
    let mut found = text.bytes().filter(|byte| marks.contains(byte));
    found.nth(MOST_VALUES).map_or(Ok(()), |_| Err(TOO_MANY_VALUES.to_owned().into()))
}

/// Parses JSON. Where the parser only says that it expected a value, this names what stood there.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let found =
            line.get(error.column().saturating_sub(1)..).filter(|_| error.is_syntax()).unwrap_or_default();
        let mut fault = Fault::from(error);
        if found.starts_with('/') {
            fault.cause = "JSON allows no comments".to_owned();
        } else if found.starts_with("NaN") || found.starts_with("Infinity") {
            fault.cause = "NaN and infinity are not usable numbers".to_owned();
        } else if fault.cause.starts_with("recursion limit") {
            fault.cause = too_deep(127);
        } else if fault.cause == "expected value" && !found.is_empty() {
            fault.cause = format!("expected a value, but found `{found:.20}`");
        }
        fault
    })
}

/// The limit is the parser's own.
fn too_deep(levels: u32) -> String {
    format!("values are nested past the limit of {levels} levels")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Kind {
    Map,
    Preset,
    Layout,
    Recording,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["map", "preset", "layout", "recording"][*self as usize])
    }
}

impl From<Kind> for String {
    fn from(kind: Kind) -> Self {
        kind.to_string()
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut kinds = [Self::Map, Self::Preset, Self::Layout, Self::Recording].into_iter();
        let found = kinds.find(|kind| kind.to_string().eq_ignore_ascii_case(&text));
        found
            .ok_or_else(|| format!("`{text}` is not a kind of file: write \"map\", \"preset\" or \"layout\""))
    }
}

/// What is wrong with a text, before it is known which file held it.
#[derive(Debug)]
pub struct Fault {
    pub line: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), line: self.line, cause: self.cause }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let mut cause = error.to_string().replace(&place, "");
        if let Some(quoted) = cause.strip_prefix("unknown field `") {
            let mut names = quoted.split('`').step_by(2);
            let found = names.next().unwrap_or_default();
            cause = format!("unknown key `{found}`{}", did_you_mean(found, names));
        }
        Self { line: Some(error.line().max(1)), cause }
    }
}

impl From<ron::error::SpannedError> for Fault {
    fn from(error: ron::error::SpannedError) -> Self {
        let nearest = |found: &str, known: &[&'static str]| did_you_mean(found, known.iter().copied());
        let cause = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => {
                format!("unknown key `{found}`{}", nearest(found, expected))
            }
            ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                format!("unknown name `{found}`{}", nearest(found, expected))
            }
            ron::Error::MissingStructField { field, .. } => format!("the key `{field}` is missing"),
            ron::Error::ExceededRecursionLimit => too_deep(64),
            other => format!("{other}"),
        };
        Self { line: Some(error.span.end.line), cause }
    }
}

pub struct Source {
    text: String,
    is_json: bool,
}

impl Source {
    pub fn ron(text: &str) -> Self {
        Self { text: text.to_owned(), is_json: false }
    }

    pub fn json(text: &str) -> Self {
        Self { text: text.to_owned(), is_json: true }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::decode(path, &disk::read_bytes(path)?)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        if super::recording::is_recording(bytes) {
            return Err(Fault::from(
                "this is a recording or another compressed file, where text is needed".to_owned(),
            )
            .in_file(path));
        }
        Ok(Self { text: disk::decode(path, bytes)?, is_json: has_extension(path, "json") })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        limit_values(&self.text, b",")?;
        if self.is_json { from_json(&self.text) } else { Ok(options().from_str(&self.text)?) }
    }

    /// The kind that the file declares, if this release can read its version.
    pub fn kind(&self) -> Result<Kind, Fault> {
        #[derive(Deserialize)]
        #[serde(rename = "")]
        struct Header {
            kind: Option<Kind>,
            version: Option<f64>,
        }
        if self.text.trim().is_empty() {
            return Err("the file is empty".to_owned().into());
        }
        match self.parse()? {
            Header { kind: None, .. } if self.is_json => {
                Err(self
                    .fault("", "this is not a Ghostlight file; a traced map needs `ghostlight import` first"))
            }
            Header { kind: None, .. } => {
                Err(self.fault("(", "the key `kind` is missing: add kind: \"map\", \"preset\" or \"layout\""))
            }
            Header { version: None, .. } => {
                Err(self.fault("kind", "the key `version` is missing: add version: 1"))
            }
            Header { kind: Some(kind), version: Some(version) } if version == f64::from(VERSION) => Ok(kind),
            Header { version: Some(version), .. } if version > f64::from(VERSION) => {
                let cause = format!(
                    "version {version} is newer than this release reads ({VERSION}); update Ghostlight"
                );
                Err(self.fault("version", cause))
            }
            Header { version: Some(version), .. } => {
                Err(self.fault("version", format!("there is no version {version}")))
            }
        }
    }

    pub fn expect(&self, wanted: Kind) -> Result<(), Fault> {
        match self.kind()? {
            kind if kind == wanted => Ok(()),
            kind => Err(self.fault("kind", format!("this is a {kind}, where a {wanted} is needed"))),
        }
    }

    /// A fault at the first line that has `word` outside a comment.
    pub fn fault(&self, word: &str, cause: impl fmt::Display) -> Fault {
        let mut code = self.text.lines().map(|line| line.split("//").next().unwrap_or(line));
        Fault {
            line: code.position(|line| line.contains(word)).map(|index| index + 1),
            cause: cause.to_string(),
        }
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// RON in which everything nested deeper than `depth` stays on one line.
pub fn to_ron(value: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options().to_string_pretty(value, style).expect("our own types always serialize") + "\n"
}
