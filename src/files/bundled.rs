//! The maps, presets and layouts that are compiled in.

use std::path::Path;

pub struct BundledFile {
    pub name: &'static str,
    pub title: &'static str,
    pub(super) text: &'static str,
}

/// The files of a folder, each given as `"name" "Title"`.
macro_rules! bundle {
    ($folder:literal: $($name:literal $title:literal),* $(,)?) => {
        &[$(BundledFile { name: $name, title: $title, text: include_str!(concat!("../../", $folder, "/", $name, ".ron")) }),*]
    };
}

/// The first of each list is the default.
pub const MAPS: &[BundledFile] = bundle!("maps": "skeld" "The Skeld", "vision-lab" "Vision Lab");

pub const PRESETS: &[BundledFile] = bundle!("presets":
    "default" "Default",
    "faint-ghosts" "Faint, slow ghosts",
    "poltergeist" "Poltergeist",
    "short-sighted" "Short-sighted crew",
    "sampled-rays" "Sampled rays",
    "real-lobby" "Real lobby",
    "full-lobby" "Full lobby",
);

pub const LAYOUTS: &[BundledFile] = bundle!("layouts": "inspect" "Inspect", "tune" "Tune", "edit" "Edit", "watch" "Watch", "rewind" "Rewind", "study" "Study");

pub fn find<'a>(files: &'a [BundledFile], name: &Path) -> Option<&'a BundledFile> {
    files
        .iter()
        .find(|file| name.as_os_str().eq_ignore_ascii_case(file.name))
}

/// "skeld, vision-lab".
pub(super) fn names(files: &[BundledFile]) -> String {
    files
        .iter()
        .map(|file| file.name)
        .collect::<Vec<_>>()
        .join(", ")
}
