//! Puts the errors of the JSON and RON parsers into a user's words.
//!
//! RON's errors are an enum. `serde_json` keeps its own enum private, and holds serde's errors only as
//! text, so its messages are the one place where the words are read. That only rewords a refusal: if
//! a release of `serde_json` changes them, users see its wording, and the tests of refusals fail.

use super::error::ContentError;
use crate::params::did_you_mean;

/// How deep each parser lets values nest.
const JSON_DEPTH_LIMIT: u32 = 127;
const RON_DEPTH_LIMIT: u32 = 64;

/// Rewords an error in parsing `text`. Where the parser only expected a value, it names what stood there.
pub fn explain_json_error(error: serde_json::Error, text: &str) -> ContentError {
    let line = text
        .lines()
        .nth(error.line().saturating_sub(1))
        .unwrap_or_default();
    let found = line
        .get(error.column().saturating_sub(1)..)
        .filter(|_| error.is_syntax())
        .unwrap_or_default();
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
}

fn too_deep(levels: u32) -> String {
    format!("values are nested past the limit of {levels} levels")
}

fn without_rust_types(cause: String) -> String {
    match cause.rsplit_once("expected ") {
        Some((start, "f32" | "f64")) => format!("{start}expected a number"),
        Some((start, "u32" | "u64" | "usize" | "i32" | "i64")) => {
            format!("{start}expected a whole number")
        }
        _ => cause,
    }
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
        Self {
            line: Some(error.line().max(1)),
            cause: without_rust_types(cause),
        }
    }
}

impl From<ron::error::SpannedError> for ContentError {
    fn from(error: ron::error::SpannedError) -> Self {
        let nearest =
            |found: &str, known: &[&'static str]| did_you_mean(found, known.iter().copied());
        let cause = match &error.code {
            ron::Error::NoSuchStructField {
                expected, found, ..
            } => {
                format!("unknown key `{found}`{}", nearest(found, expected))
            }
            ron::Error::NoSuchEnumVariant {
                expected, found, ..
            } => {
                format!("unknown name `{found}`{}", nearest(found, expected))
            }
            ron::Error::MissingStructField { field, .. } => format!("the key `{field}` is missing"),
            ron::Error::ExceededRecursionLimit => too_deep(RON_DEPTH_LIMIT),
            other => format!("{other}"),
        };
        Self {
            line: Some(error.span.end.line),
            cause,
        }
    }
}
