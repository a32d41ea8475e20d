//! From a moment to a link.

use std::path::Path;

use anyhow::ensure;

use super::moment::{Link, MAX_CHARACTERS, TOO_LONG};
use super::packed::pack;
use crate::files::kind::LINK_VERSION;
use crate::files::map::MapFile;
use crate::files::recording::StoredLog;
use crate::files::{bundled, load_map};
use crate::map::Map;
use crate::params::Params;

impl Link {
    /// Writes the link's fragment, which is all that follows the `#`.
    pub fn fragment(&self) -> anyhow::Result<String> {
        let mut pairs = form_urlencoded::Serializer::new(String::new());
        let mut add =
            |key: &str, value: &dyn ToString| _ = pairs.append_pair(key, &value.to_string());
        add("v", &LINK_VERSION);
        // It comes early, so that a link which was cut off cannot pass for another moment.
        if let Some(check) = self.check {
            add("check", &format!("{check:08x}"));
        }
        add("seed", &self.setup.seed);
        add("tick", &self.tick.0);
        for tunable in self.setup.params.differences(&Params::default()) {
            add(
                "set",
                &format!("{}={}", tunable.key, tunable.get(&self.setup.params)),
            );
        }
        for (key, player) in [("view", self.view.viewer), ("select", self.view.selected)] {
            if let Some(player) = player {
                add(key, &player.name().to_lowercase());
            }
        }
        for overlay in &self.view.overlays {
            add("overlay", overlay);
        }
        if let Some(heat) = &self.heat {
            add("heat", heat);
        }
        if let Some(camera) = self.view.camera {
            add("zoom", &format!("{:.4}", camera.zoom));
            if !camera.is_following {
                add("x", &format!("{:.2}", camera.centre.x));
                add("y", &format!("{:.2}", camera.centre.y));
            }
        }
        let map = &self.setup.level.map;
        let is_this_map = |file: &&bundled::BundledFile| {
            load_map(Path::new(file.name)).is_ok_and(|own| own.map == *map)
        };
        match bundled::MAPS.iter().find(is_this_map) {
            Some(file) => add("map", &file.name),
            None => add("map_data", &pack(&MapFile::from(Map::clone(map)))?),
        }
        if !self.log.is_empty() {
            add("edits", &pack(&StoredLog::store(&self.log, &self.setup))?);
        }
        let fragment = pairs.finish();
        ensure!(fragment.len() <= MAX_CHARACTERS, TOO_LONG);
        Ok(fragment)
    }
}
