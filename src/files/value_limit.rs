//! The limit on the values in a text file, which is checked before the text is parsed.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use super::error::ContentError;

/// The most values in a file. A value takes far more time and memory than its text, so their number
/// has a limit of its own.
pub const MAX_VALUES: usize = 1_000_000;

const TOO_MANY_VALUES: &str = "the file is past the limit of 1,000,000 values, which is ample for the limit of 50,000 vertices";

/// Refuses a text with too many values before it is parsed. It counts `marks`: bytes of which each
/// value brings one, such as the comma after it.
pub fn limit_values(text: &str, marks: &[u8]) -> Result<(), ContentError> {
    limit_values_besides(text, marks, 0)
}

/// As [`limit_values`], with a number of marks that do not count.
pub fn limit_values_besides(
    text: &str,
    marks: &[u8],
    uncounted: usize,
) -> Result<(), ContentError> {
    let mut found = text.bytes().filter(|byte| marks.contains(byte));
    if found.nth(MAX_VALUES + uncounted).is_some() {
        return Err(TOO_MANY_VALUES.into());
    }
    Ok(())
}

/// Under these keys Tiled and LDtk keep users' own values, which may have keys of any name.
const USER_VALUE_KEYS: [&str; 2] = ["properties", "__value"];

/// What a list or an object is part of.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Structure,
    Tiles,
    UserValue,
}

struct OpenBracket {
    is_list: bool,
    part: Part,
}

/// Refuses JSON whose lists have too many items. Lists under the `tile_keys` do not count, since a map's cells
/// have a limit of their own.
pub fn limit_list_items(json: &str, tile_keys: &[&str]) -> Result<(), ContentError> {
    let mut open_brackets: Vec<OpenBracket> = Vec::new();
    let mut last_string = "";
    let mut items = 0;
    let mut bytes = json.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        let around = open_brackets.last();
        let is_in_list = around.is_some_and(|around| around.is_list);
        let part = around.map_or(Part::Structure, |around| around.part);
        match byte {
            b'"' => last_string = &json[index + 1..closing_quote(&mut bytes).unwrap_or(json.len())],
            b'[' | b'{' => {
                let key = if is_in_list { "" } else { last_string };
                let part = match part {
                    _ if USER_VALUE_KEYS.contains(&key) => Part::UserValue,
                    Part::Structure if tile_keys.contains(&key) => Part::Tiles,
                    _ => part,
                };
                open_brackets.push(OpenBracket {
                    is_list: byte == b'[',
                    part,
                });
            }
            b']' | b'}' => _ = open_brackets.pop(),
            b',' if is_in_list && part != Part::Tiles => items += 1,
            _ => {}
        }
    }
    if items >= MAX_VALUES {
        Err(TOO_MANY_VALUES.into())
    } else {
        Ok(())
    }
}

/// Takes the rest of a string from `bytes`, and gives the index of its end.
fn closing_quote(bytes: &mut impl Iterator<Item = (usize, u8)>) -> Option<usize> {
    loop {
        match bytes.next()? {
            (index, b'"') => return Some(index),
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}
