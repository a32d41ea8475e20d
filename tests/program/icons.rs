//! The bundled icon font is a subset, which has to follow the source.

use std::collections::BTreeSet;
use std::path::Path;

use skrifa::{FontRef, MetadataProvider};

fn add_icon_names(folder: &Path, names: &mut BTreeSet<String>) {
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            add_icon_names(&path, names);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(path).unwrap();
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let icons = words.filter(|word| {
                word.starts_with("ICON_") && !text.contains(&format!("const {word}:"))
            });
            names.extend(
                icons
                    .filter_map(|word| word.strip_prefix("ICON_"))
                    .map(str::to_lowercase),
            );
        }
    }
}

#[test]
fn the_icon_font_has_the_icons_that_the_source_names() {
    let mut named = BTreeSet::new();
    add_icon_names(Path::new("src"), &mut named);
    let listed = std::fs::read_to_string("src/paint/fonts/Icons.txt").unwrap();
    let listed: Vec<(&str, &str)> = listed
        .lines()
        .map(|line| line.split_once(' ').unwrap())
        .collect();
    let listed_names: BTreeSet<String> =
        listed.iter().map(|(name, _)| (*name).to_owned()).collect();
    assert_eq!(named, listed_names, "run src/paint/fonts/subset-icons");

    let font = std::fs::read("src/paint/fonts/Icons.ttf").unwrap();
    let glyphs = FontRef::new(&font).unwrap().charmap();
    for (name, codepoint) in listed {
        let codepoint = u32::from_str_radix(codepoint, 16).unwrap();
        assert!(
            glyphs.map(codepoint).is_some(),
            "the font lacks {name}; run src/paint/fonts/subset-icons"
        );
    }
}
