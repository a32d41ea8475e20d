use std::collections::{BTreeMap, BTreeSet};

/// Hands out ids for an imported map, each once.
#[derive(Default)]
pub struct Ids {
    taken: BTreeSet<String>,
    /// The last number that each stem was given.
    numbers: BTreeMap<String, u32>,
}

impl Ids {
    /// Says whether `id` was still free.
    pub fn take(&mut self, id: &str) -> bool {
        self.taken.insert(id.to_owned())
    }

    /// `name` in lower case with hyphens, and with a number if that is taken.
    pub fn fresh(&mut self, name: &str) -> String {
        let words: Vec<&str> = name
            .split(|c: char| c.is_whitespace() || c == '-')
            .filter(|word| !word.is_empty())
            .collect();
        let stem = if words.is_empty() {
            "item".to_owned()
        } else {
            words.join("-").to_lowercase()
        };
        let mut id = stem.clone();
        while !self.take(&id) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            id = format!("{stem}-{number}");
        }
        id
    }
}
