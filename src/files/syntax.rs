//! What all of Ghostlight's files share: RON or JSON text with a kind and a version.

use std::fmt;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::ContentError;
use super::kind::FileKind;
use super::{FileError, disk, has_extension};
use crate::params::did_you_mean;

/// A value takes far more time and memory than its text, so their number has a limit of its own.
const MOST_VALUES: usize = 1_000_000;

const TOO_MANY_VALUES: &str =
    "the file is past the limit of 1,000,000 values, which is ample for the limit of 50,000 vertices";

/// How deep each parser lets values nest.
const JSON_DEPTH_LIMIT: u32 = 127;
const RON_DEPTH_LIMIT: u32 = 64;

/// Refuses a text with too many values before it is parsed. It counts `marks`: bytes of which each
/// value brings one, such as the comma after it.
pub fn limit_values(text: &str, marks: &[u8]) -> Result<(), ContentError> {
    limit_values_besides(text, marks, 0)
}

/// As [`limit_values`], with a number of marks that do not count.
pub fn limit_values_besides(text: &str, marks: &[u8], uncounted: usize) -> Result<(), ContentError> {
    let mut found = text.bytes().filter(|byte| marks.contains(byte));
    if found.nth(MOST_VALUES + uncounted).is_some() {
        return Err(TOO_MANY_VALUES.into());
    }
    Ok(())
}

/// Parses JSON. Where the parser only says that it expected a value, this names what stood there.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, ContentError> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let found =
            line.get(error.column().saturating_sub(1)..).filter(|_| error.is_syntax()).unwrap_or_default();
        let mut refusal = ContentError::from(error);
        if found.starts_with('/') {
            refusal.cause = "JSON allows no comments".to_owned();
        } else if found.starts_with("NaN") || found.starts_with("Infinity") {
            refusal.cause = "NaN and infinity are not usable numbers".to_owned();
        } else if refusal.cause.starts_with("recursion limit") {
            refusal.cause = too_deep(JSON_DEPTH_LIMIT);
        } else if refusal.cause == "expected value" && !found.is_empty() {
            refusal.cause = format!("expected a value, but found `{found:.20}`");
        }
        refusal
    })
}

fn too_deep(levels: u32) -> String {
    format!("values are nested past the limit of {levels} levels")
}

impl From<serde_json::Error> for ContentError {
    fn from(error: serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let mut cause = error.to_string().replace(&place, "");
        if let Some(quoted) = cause.strip_prefix("unknown field `") {
            // The message quotes the unknown name, and then each known one.
            let mut names = quoted.split('`').step_by(2);
            let found = names.next().unwrap_or_default();
            cause = format!("unknown key `{found}`{}", did_you_mean(found, names));
        }
        for (types, words) in
            [(&["f32", "f64"][..], "a number"), (&["u32", "u64", "usize", "i32", "i64"], "a whole number")]
        {
            if let Some(start) = types.iter().find_map(|name| cause.strip_suffix(&format!("expected {name}")))
            {
                cause = format!("{start}expected {words}");
            }
        }
        Self { line: Some(error.line().max(1)), cause }
    }
}

impl From<ron::error::SpannedError> for ContentError {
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
            ron::Error::ExceededRecursionLimit => too_deep(RON_DEPTH_LIMIT),
            other => format!("{other}"),
        };
        Self { line: Some(error.span.end.line), cause }
    }
}

/// The text of one of Ghostlight's own files.
pub struct SourceText {
    text: String,
    is_json: bool,
}

impl SourceText {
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
        if disk::is_gzip(bytes) {
            return Err(FileError::new(
                path,
                "this is a recording or another compressed file, where text is needed",
            ));
        }
        Ok(Self { text: disk::decode(path, bytes)?, is_json: has_extension(path, "json") })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        limit_values(&self.text, b",")?;
        if self.is_json { from_json(&self.text) } else { Ok(options().from_str(&self.text)?) }
    }

    /// The kind that the file declares, if this release can read its version.
    pub fn kind(&self) -> Result<FileKind, ContentError> {
        #[derive(Deserialize)]
        #[serde(rename = "")]
        struct KindAndVersion {
            kind: Option<FileKind>,
            version: Option<f64>,
        }
        if self.text.trim().is_empty() {
            return Err("the file is empty".into());
        }
        let KindAndVersion { kind, version } = self.parse()?;
        let Some(kind) = kind else {
            return Err(if self.is_json {
                self.error_at(
                    "",
                    "this is not a Ghostlight file; a traced map needs `ghostlight import` first",
                )
            } else {
                self.error_at("(", "the key `kind` is missing: add kind: \"map\", \"preset\" or \"layout\"")
            });
        };
        let Some(version) = version else {
            return Err(self.error_at("kind", "the key `version` is missing: add version: 1"));
        };
        let newest = kind.newest_version();
        if version > f64::from(newest) {
            let cause =
                format!("version {version} is newer than this release reads ({newest}); update Ghostlight");
            return Err(self.error_at("version", cause));
        }
        if !(1..=newest).any(|known| f64::from(known) == version) {
            return Err(self.error_at("version", format!("there is no version {version}")));
        }
        Ok(kind)
    }

    pub fn expect(&self, wanted: FileKind) -> Result<(), ContentError> {
        match self.kind()? {
            kind if kind == wanted => Ok(()),
            kind => Err(self.error_at("kind", format!("this is a {kind}, where a {wanted} is needed"))),
        }
    }

    /// An error at the first line that has `word` outside a comment.
    pub fn error_at(&self, word: &str, cause: impl fmt::Display) -> ContentError {
        let mut code = self.text.lines().map(|line| line.split("//").next().unwrap_or(line));
        ContentError {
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
