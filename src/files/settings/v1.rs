//! The settings as version 1 stores them, and their conversions to and from the live ones.
//!
//! Every name here is part of the format. Unknown keys are ignored and missing ones get their
//! defaults, so a setting can be added without a new version.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::preferences;
use crate::files::{Aliases, ObjectKind};

/// The whole of the settings file.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    light: bool,
    volume: f32,
    reduced_motion: bool,
    symbols: bool,
    centre_on_meetings: bool,
    tips: bool,
    parts: HudParts,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    recent: Vec<PathBuf>,
    #[serde(skip_serializing_if = "String::is_empty")]
    page_address: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    imports: Vec<ImportAnswers>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ImportAnswers {
    file: PathBuf,
    scale: Option<f64>,
    /// Labels, each with the name of its kind.
    aliases: Vec<(String, String)>,
    makes_playable: bool,
    keeps_art: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct HudParts {
    task_bar: bool,
    player_list: bool,
    minimap: bool,
    controls: bool,
}

impl Default for Settings {
    fn default() -> Self {
        preferences::Settings::default().into()
    }
}

impl Default for HudParts {
    fn default() -> Self {
        crate::files::HudParts::default().into()
    }
}

impl From<preferences::Settings> for Settings {
    fn from(live: preferences::Settings) -> Self {
        Self {
            light: live.light,
            volume: live.volume,
            reduced_motion: live.reduced_motion,
            symbols: live.symbols,
            centre_on_meetings: live.centre_on_meetings,
            tips: live.tips,
            parts: live.parts.into(),
            layout: live.layout,
            recent: live.recent,
            page_address: live.page_address,
            imports: live.imports.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<Settings> for preferences::Settings {
    fn from(stored: Settings) -> Self {
        Self {
            light: stored.light,
            // NaN fails the comparison, and so is silent.
            volume: if stored.volume >= 0.0 {
                stored.volume.min(1.0)
            } else {
                0.0
            },
            reduced_motion: stored.reduced_motion,
            symbols: stored.symbols,
            centre_on_meetings: stored.centre_on_meetings,
            tips: stored.tips,
            parts: stored.parts.into(),
            layout: stored.layout,
            recent: stored.recent,
            page_address: stored.page_address,
            imports: stored.imports.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<crate::files::HudParts> for HudParts {
    fn from(live: crate::files::HudParts) -> Self {
        Self {
            task_bar: live.task_bar,
            player_list: live.player_list,
            minimap: live.minimap,
            controls: live.controls,
        }
    }
}

impl From<HudParts> for crate::files::HudParts {
    fn from(stored: HudParts) -> Self {
        Self {
            task_bar: stored.task_bar,
            player_list: stored.player_list,
            minimap: stored.minimap,
            controls: stored.controls,
        }
    }
}

impl From<preferences::ImportAnswers> for ImportAnswers {
    fn from(live: preferences::ImportAnswers) -> Self {
        let aliases = live
            .aliases
            .0
            .into_iter()
            .map(|(label, kind)| (label, kind.name()));
        Self {
            file: live.file,
            scale: live.scale,
            aliases: aliases.collect(),
            makes_playable: live.makes_playable,
            keeps_art: live.keeps_art,
        }
    }
}

impl From<ImportAnswers> for preferences::ImportAnswers {
    fn from(stored: ImportAnswers) -> Self {
        let aliases = stored
            .aliases
            .into_iter()
            .filter_map(|(label, kind)| Some((label, ObjectKind::parse(&kind)?)));
        Self {
            file: stored.file,
            scale: stored
                .scale
                .filter(|scale| scale.is_finite() && *scale > 0.0),
            aliases: Aliases(aliases.collect()),
            makes_playable: stored.makes_playable,
            keeps_art: stored.keeps_art,
        }
    }
}
