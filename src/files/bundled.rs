//! The maps, presets and layouts that are compiled in.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::path::Path;

/// A map, preset or layout that is compiled into the program.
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

/// The bundled maps. Here and in the lists below, the first is the default.
pub const MAPS: &[BundledFile] = bundle!("maps":
    "skeld" "The Skeld",
    "long-haul" "Long Haul",
    "outpost" "Outpost",
    "vision-lab" "Vision Lab",
);

pub const PRESETS: &[BundledFile] = bundle!("presets":
    "default" "Default",
    "faint-ghosts" "Faint, slow ghosts",
    "poltergeist" "Poltergeist",
    "short-sighted" "Short-sighted crew",
    "sampled-rays" "Sampled rays",
    "real-lobby" "Real lobby",
    "full-lobby" "Full lobby",
    "long-haul" "For the Long Haul",
    "outpost" "For the Outpost",
);

pub const LAYOUTS: &[BundledFile] = bundle!("layouts": "inspect" "Inspect", "tune" "Tune", "edit" "Edit", "watch" "Watch", "rewind" "Rewind", "study" "Study", "attach" "Attach");

/// Finds a bundled file by its name, in any letter case.
pub fn find<'a>(files: &'a [BundledFile], name: &Path) -> Option<&'a BundledFile> {
    files
        .iter()
        .find(|file| name.as_os_str().eq_ignore_ascii_case(file.name))
}

/// Lists the files' names for a message: "skeld, outpost".
pub(super) fn names(files: &[BundledFile]) -> String {
    files
        .iter()
        .map(|file| file.name)
        .collect::<Vec<_>>()
        .join(", ")
}
