//! The maps, presets and layouts that are compiled in.

use std::path::Path;

pub struct Item {
    pub name: &'static str,
    pub title: &'static str,
    pub(super) text: &'static str,
}

macro_rules! shelf {
    ($folder:literal: $($name:literal $title:literal),* $(,)?) => {
        &[$(Item { name: $name, title: $title, text: include_str!(concat!("../../", $folder, "/", $name, ".ron")) }),*]
    };
}

/// The first of each shelf is the default.
pub const MAPS: &[Item] = shelf!("maps": "skeld" "The Skeld", "vision-lab" "Vision Lab");

pub const PRESETS: &[Item] = shelf!("presets":
    "default" "Default",
    "faint-ghosts" "Faint, slow ghosts",
    "poltergeist" "Poltergeist",
    "short-sighted" "Short-sighted crew",
    "sampled-rays" "Sampled rays",
    "full-lobby" "Full lobby",
);

pub const LAYOUTS: &[Item] = shelf!("layouts": "inspect" "Inspect", "tune" "Tune", "edit" "Edit", "watch" "Watch", "rewind" "Rewind", "study" "Study");

pub fn find<'a>(shelf: &'a [Item], name: &Path) -> Option<&'a Item> {
    shelf.iter().find(|item| name.as_os_str().eq_ignore_ascii_case(item.name))
}
