//! Suggestions for mistyped words.

/// Only this much of a word is compared, since the cost grows with its length.
const MAX_WORD_LENGTH: usize = 64;

/// Suggests the known word nearest to a mistyped one, as "; did you mean `x`?". Empty if none is
/// known.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(MAX_WORD_LENGTH).collect();
    // A word that ends in what was typed comes first: `crew_radius` means `vision.crew_radius`.
    let distance = |word: &&str| {
        (
            !word.ends_with(&typed),
            strsim::damerau_levenshtein(&typed, word),
        )
    };
    match known.into_iter().min_by_key(distance) {
        Some(word) => format!("; did you mean `{word}`?"),
        None => String::new(),
    }
}
