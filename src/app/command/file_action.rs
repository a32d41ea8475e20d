//! All that can be done with a path: opening, saving and exporting.

use std::path::Path;
use std::sync::Arc;

use egui::ColorImage;

use super::ghost_background::GhostBackground;
use crate::app::session::Piece;
use crate::files;
use crate::files::workspace::AttachmentKind;
use crate::game::BranchId;
use crate::paint::film::Film;
use crate::paint::offscreen::CaptureSettings;
use crate::paint::sheets::{Atlas, GhostLoop};

/// A name that ends in one of these promises a format, so nothing else is written under it.
const KNOWN_EXTENSIONS: [&str; 21] = [
    "ron", "json", "jsonl", "csv", "tsv", "xlsx", "glr", "png", "jpg", "jpeg", "gif", "webp",
    "bmp", "svg", "pdf", "mp4", "webm", "tmx", "tmj", "ldtk", "html",
];

#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    Open,
    Import,
    SaveMap,
    ExportMap,
    SavePreset,
    ExportPreset,
    SaveLayout,
    /// A picture to trace over in the map editor.
    OpenReferencePicture,
    SaveCanvasPicture(Arc<ColorImage>),
    ExportSpriteSheet(GhostLoop),
    ExportAtlas(Atlas),
    ExportGhostGif {
        ghost: GhostLoop,
        background: GhostBackground,
    },
    SaveRecording,
    /// The recording of a branch that need not be on screen.
    SaveBranch(BranchId),
    ExportEvents,
    ExportSuspicion,
    ExportFilm {
        film: Film,
        capture: Box<CaptureSettings>,
        format: FilmFormat,
    },
    ExportSweep,
    ExportBalance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmFormat {
    Gif,
    PngFrames,
}

impl FileAction {
    /// The action that puts a piece of work into a file of the user's, if there is one.
    pub fn saving(piece: Piece) -> Option<Self> {
        match piece {
            Piece::Map => Some(Self::SaveMap),
            Piece::Tuning => Some(Self::SavePreset),
            Piece::Game(id) => Some(Self::SaveBranch(id)),
            Piece::Attachment(AttachmentKind::BalanceReport) => Some(Self::ExportBalance),
            Piece::Attachment(AttachmentKind::Sweep) => Some(Self::ExportSweep),
            Piece::Attachment(_) => None,
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a map, preset, layout or recording",
            Self::Import => "Import a map",
            Self::SaveMap => "Save map as",
            Self::ExportMap => "Export map as JSON, Tiled or SVG",
            Self::SavePreset => "Save preset as",
            Self::ExportPreset => "Export preset as JSON",
            Self::SaveLayout => "Save layout as",
            Self::OpenReferencePicture => "Trace over a picture",
            Self::ExportSpriteSheet(_) => "Export a sprite sheet",
            Self::ExportAtlas(_) => "Export an atlas",
            Self::SaveCanvasPicture(_) => "Save a picture of the canvas",
            Self::ExportGhostGif { .. } => "Export a GIF",
            Self::SaveRecording | Self::SaveBranch(_) => "Save recording as",
            Self::ExportEvents => "Export events",
            Self::ExportSuspicion => "Export suspicion",
            Self::ExportFilm { .. } => "Export a film",
            Self::ExportSweep => "Export the sweep",
            Self::ExportBalance => "Save the balance report",
        }
    }

    /// What it writes, for the notice that says so.
    pub fn product(&self) -> &'static str {
        match self {
            Self::SaveMap | Self::ExportMap => "the map",
            Self::SavePreset | Self::ExportPreset => "the tuning",
            Self::SaveLayout => "the layout",
            Self::SaveRecording | Self::SaveBranch(_) => "the game",
            Self::ExportSpriteSheet(_) => "the sheet and its JSON",
            Self::ExportAtlas(_) => "the atlas and its JSON",
            Self::SaveCanvasPicture(_) => "the picture",
            Self::ExportBalance => "the report",
            _ => "the export",
        }
    }

    /// Refuses to write under a name that says another format.
    pub fn check_extension(&self, path: &Path) -> anyhow::Result<()> {
        let offered = self.extensions();
        let says = |extension: &&str| files::has_extension(path, extension);
        anyhow::ensure!(
            !self.writes() || offered.iter().any(says) || !KNOWN_EXTENSIONS.iter().any(says),
            "{}: that format is not offered here; end the name in .{}",
            path.display(),
            offered.join(" or .")
        );
        Ok(())
    }

    /// The name to suggest for a file to write; `None` for one to read.
    pub fn suggested_name(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Import | Self::OpenReferencePicture => None,
            Self::SaveMap => Some("map.ron"),
            Self::ExportMap => Some("map.json"),
            Self::SavePreset => Some("preset.ron"),
            Self::ExportPreset => Some("preset.json"),
            Self::SaveLayout => Some("layout.ron"),
            Self::ExportSpriteSheet(_) => Some("ghost.png"),
            Self::ExportAtlas(_) => Some("sprites.png"),
            Self::SaveCanvasPicture(_) => Some("canvas.png"),
            Self::ExportGhostGif { .. } => Some("ghost.gif"),
            Self::SaveRecording | Self::SaveBranch(_) => Some("game.glr"),
            Self::ExportEvents => Some("events.csv"),
            Self::ExportSuspicion => Some("suspicion.csv"),
            Self::ExportFilm {
                format: FilmFormat::Gif,
                ..
            } => Some("film.gif"),
            Self::ExportFilm {
                format: FilmFormat::PngFrames,
                ..
            } => Some("frame.png"),
            Self::ExportSweep => Some("sweep.csv"),
            Self::ExportBalance => Some("balance.html"),
        }
    }

    pub fn writes(&self) -> bool {
        self.suggested_name().is_some()
    }

    /// Whether it writes rows, as CSV or as JSON Lines.
    pub fn writes_log(&self) -> bool {
        matches!(self, Self::ExportEvents | Self::ExportSuspicion)
    }

    /// Whether its file is listed under "Open recent" afterwards.
    pub fn is_remembered(&self) -> bool {
        matches!(
            self,
            Self::Open
                | Self::Import
                | Self::SaveMap
                | Self::SavePreset
                | Self::ExportPreset
                | Self::SaveLayout
                | Self::SaveRecording
                | Self::SaveBranch(_)
        )
    }

    /// Never empty. The usual one comes first.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Open => &[
                "ron",
                "json",
                files::recording::EXTENSION,
                "tmx",
                "tmj",
                "ldtk",
            ],
            Self::Import => &["json", "tmx", "tmj", "ldtk"],
            Self::SaveMap | Self::SavePreset | Self::SaveLayout => &["ron", "json"],
            Self::SaveRecording | Self::SaveBranch(_) => &[files::recording::EXTENSION],
            Self::ExportMap => &["json", "tmx", "tmj", "svg"],
            Self::ExportPreset => &["json", "ron"],
            Self::ExportEvents | Self::ExportSuspicion => &["csv", "jsonl"],
            Self::ExportSweep => &["csv"],
            Self::ExportBalance => &["html"],
            Self::ExportSpriteSheet(_) | Self::ExportAtlas(_) => &["png"],
            Self::ExportGhostGif { .. }
            | Self::ExportFilm {
                format: FilmFormat::Gif,
                ..
            } => &["gif"],
            Self::OpenReferencePicture
            | Self::SaveCanvasPicture(_)
            | Self::ExportFilm {
                format: FilmFormat::PngFrames,
                ..
            } => &["png", "jpg", "jpeg"],
        }
    }
}
