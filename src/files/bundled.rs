//! The maps, presets and layouts that are compiled in.

use std::path::Path;

pub struct BundledFile {
    pub name: &'static str,
    pub title: &'static str,
    pub(super) text: &'static str,
}

macro_rules! shelf {
    ($folder:literal: $($name:literal $title:literal),* $(,)?) => {
        &[$(BundledFile { name: $name, title: $title, text: include_str!(concat!("../../", $folder, "/", $name, ".ron")) }),*]
    };
}

/// The first of each shelf is the default.
pub const MAPS: &[BundledFile] = shelf!("maps": "skeld" "The Skeld", "vision-lab" "Vision Lab");

pub const PRESETS: &[BundledFile] = shelf!("presets":
    "default" "Default",
    "faint-ghosts" "Faint, slow ghosts",
    "poltergeist" "Poltergeist",
    "short-sighted" "Short-sighted crew",
    "sampled-rays" "Sampled rays",
    "full-lobby" "Full lobby",
);

pub const LAYOUTS: &[BundledFile] = shelf!("layouts": "inspect" "Inspect", "tune" "Tune", "edit" "Edit", "watch" "Watch", "rewind" "Rewind", "study" "Study");

pub fn find<'a>(shelf: &'a [BundledFile], name: &Path) -> Option<&'a BundledFile> {
    shelf.iter().find(|item| name.as_os_str().eq_ignore_ascii_case(item.name))
}
