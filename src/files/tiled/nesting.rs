//! Limits how deep XML nests before it is parsed, as the parser would run out of stack on far deeper elements.

use crate::files::error::ContentError;

const MAX_DEPTH: usize = 64;

/// What follows the `<` of a part that may hold anything, even tags, and what ends that part.
const UNPARSED: [(&str, &str); 6] = [
    ("!--", "-->"),
    ("![CDATA[", "]]>"),
    ("?", "?>"),
    ("!ELEMENT", ">"),
    ("!ATTLIST", ">"),
    ("!NOTATION", ">"),
];

/// Bad syntax is left for the parser to name.
pub fn limit_depth(text: &str) -> Result<(), ContentError> {
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some((_, markup)) = rest.split_once('<') {
        if let Some((opening, closing)) = UNPARSED
            .iter()
            .find(|(opening, _)| markup.starts_with(opening))
        {
            rest = markup[opening.len()..]
                .split_once(closing)
                .map_or("", |(_, after)| after);
            continue;
        }
        let (tag, after) = markup.split_at(tag_length(markup));
        rest = after;
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with('!') && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(format!("elements are nested past the limit of {MAX_DEPTH} levels").into());
        }
    }
    Ok(())
}

/// Up to the `>` that is in no quotes, or to the first declaration inside a DOCTYPE.
fn tag_length(markup: &str) -> usize {
    let mut quote = None;
    for (index, byte) in markup.bytes().enumerate() {
        match (byte, quote) {
            (b'<' | b'>', None) => return index,
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            _ => {}
        }
    }
    markup.len()
}
