//! All that can be done with a path: opening, saving and exporting.

use std::path::Path;
use std::sync::Arc;

use egui::ColorImage;

use super::ghost_background::GhostBackground;
use crate::app::session::{Piece, Session};
use crate::files;
use crate::files::workspace::AttachmentKind;
use crate::game::BranchId;
use crate::kit::Engine;
use crate::paint::film::Film;
use crate::paint::offscreen::CaptureSettings;
use crate::paint::sheets::{Atlas, GhostLoop};

/// A name that ends in one of these promises a format, so nothing else is written under it.
const KNOWN_EXTENSIONS: [&str; 21] = [
    "ron", "json", "jsonl", "csv", "tsv", "xlsx", "glr", "png", "jpg", "jpeg", "gif", "webp",
    "bmp", "svg", "pdf", "mp4", "webm", "tmx", "tmj", "ldtk", "html",
];

/// What to do with a file once the user has chosen its path.
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    Open,
    Import,
    SaveMap,
    /// The map, with the tuning and the reference picture in files that it names.
    SaveMapWithCompanions,
    ExportMap,
    /// A project, whose path is a folder.
    ExportProject(Engine),
    SavePreset,
    ExportPreset,
    SaveLayout,
    /// A picture to trace over in the map editor.
    OpenReferencePicture,
    /// A picture of a character to make ghosts from.
    OpenArt,
    /// A preset to make the baseline.
    PinPreset,
    /// The pinned baseline, as a preset.
    SaveBaseline,
    SaveCanvasPicture(Arc<ColorImage>),
    ExportAtlas(Atlas),
    ExportGhostGif {
        ghost: GhostLoop,
        background: GhostBackground,
    },
    SaveRecording,
    /// The recording of a branch that need not be on screen.
    SaveBranch(BranchId),
    SaveTrace(BranchId),
    /// The values of the trace on screen, as a preset.
    SaveGamePreset,
    /// A preset to send to the attached game.
    SendPreset,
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

/// The file format of an exported film.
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
            Piece::Attachment(AttachmentKind::Baseline) => Some(Self::SaveBaseline),
            Piece::Attachment(AttachmentKind::ReferencePicture) => {
                Some(Self::SaveMapWithCompanions)
            }
            Piece::Attachment(_) => None,
        }
    }

    /// The same action, but that a branch which is a trace is saved as one.
    pub fn suited_to(self, session: &Session) -> Self {
        let id = match self {
            Self::SaveRecording => session.current_branch_id(),
            Self::SaveBranch(id) => Some(id),
            _ => None,
        };
        let branch = id
            .and_then(|id| session.branch(id))
            .filter(|branch| branch.trace().is_some());
        branch.map_or(self, |branch| Self::SaveTrace(branch.id))
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a map, preset, layout, recording or trace",
            Self::Import => "Import a map",
            Self::SaveMap => "Save map as",
            Self::SaveMapWithCompanions => "Save the map with its preset and picture",
            Self::OpenArt => "Use your own character",
            Self::PinPreset => "Compare with a preset file",
            Self::SaveBaseline => "Save the baseline",
            Self::ExportMap => "Export map as JSON, Tiled or SVG",
            Self::ExportProject(Engine::Godot) => "Export for Godot",
            Self::ExportProject(Engine::Web) => "Export for the web",
            Self::SavePreset => "Save preset as",
            Self::ExportPreset => "Export preset as JSON",
            Self::SaveLayout => "Save layout as",
            Self::OpenReferencePicture => "Trace over a picture",
            Self::ExportAtlas(_) => "Export an atlas",
            Self::SaveCanvasPicture(_) => "Save a picture of the canvas",
            Self::ExportGhostGif { .. } => "Export a GIF",
            Self::SaveRecording | Self::SaveBranch(_) => "Save recording as",
            Self::SaveTrace(_) => "Save trace as",
            Self::SaveGamePreset => "Save the game's values as a preset",
            Self::SendPreset => "Send a preset to the game",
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
            Self::SaveBaseline => "the baseline",
            Self::SaveMapWithCompanions => "the map, and beside it the files that it names",
            Self::SaveRecording | Self::SaveBranch(_) | Self::SaveTrace(_) => "the game",
            Self::SaveGamePreset => "the game's values",
            Self::ExportAtlas(_) => "the atlas and its JSON",
            Self::SaveCanvasPicture(_) => "the picture",
            Self::ExportBalance => "the report",
            _ => "the export",
        }
    }

    /// Whether a name ends in letters that could be a format's. The ending of "ghost v1.5" is part of the name.
    pub fn names_a_format(path: &Path) -> bool {
        let ending = path
            .extension()
            .and_then(|ending| ending.to_str())
            .unwrap_or_default();
        ending.starts_with(|first: char| first.is_ascii_alphabetic())
            && ending.chars().all(|letter| letter.is_ascii_alphanumeric())
    }

    /// Refuses to write under a name that says another format.
    pub fn check_extension(&self, path: &Path) -> anyhow::Result<()> {
        let offered = self.extensions();
        let says = |extension: &&str| files::has_extension(path, extension);
        anyhow::ensure!(
            !self.writes()
                || offered.is_empty()
                || offered.iter().any(says)
                || !KNOWN_EXTENSIONS.iter().any(says),
            "{}: that format is not offered here; end the name in .{}",
            path.display(),
            offered.join(" or .")
        );
        Ok(())
    }

    /// The name to suggest for a file to write; `None` for one to read.
    pub fn suggested_name(&self) -> Option<&'static str> {
        match self {
            Self::Open
            | Self::Import
            | Self::OpenReferencePicture
            | Self::SendPreset
            | Self::OpenArt
            | Self::PinPreset => None,
            Self::SaveBaseline => Some("baseline.ron"),
            Self::SaveTrace(_) => Some("game.jsonl.gz"),
            Self::SaveGamePreset => Some("game-preset.json"),
            Self::SaveMap | Self::SaveMapWithCompanions => Some("map.ron"),
            Self::ExportMap => Some("map.json"),
            Self::ExportProject(Engine::Godot) => Some("godot-ship"),
            Self::ExportProject(Engine::Web) => Some("web-ship"),
            Self::SavePreset => Some("preset.ron"),
            Self::ExportPreset => Some("preset.json"),
            Self::SaveLayout => Some("layout.ron"),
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
                | Self::SaveMapWithCompanions
                | Self::SavePreset
                | Self::ExportPreset
                | Self::SaveLayout
                | Self::SaveRecording
                | Self::SaveBranch(_)
                | Self::SaveTrace(_)
        )
    }

    /// The file extensions that suit this action, the usual one first. Only a folder has none.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Open => &[
                "ron",
                "json",
                files::recording::EXTENSION,
                "jsonl",
                "gz",
                "tmx",
                "tmj",
                "ldtk",
                "dd2vtt",
                "uvtt",
                "df2vtt",
            ],
            Self::Import => &["json", "tmx", "tmj", "ldtk", "dd2vtt", "uvtt", "df2vtt"],
            Self::SaveMap
            | Self::SavePreset
            | Self::SaveLayout
            | Self::SaveMapWithCompanions
            | Self::PinPreset
            | Self::SaveBaseline => &["ron", "json"],
            Self::SaveRecording | Self::SaveBranch(_) => &[files::recording::EXTENSION],
            Self::ExportMap => &["json", "tmx", "tmj", "svg"],
            Self::ExportPreset | Self::SaveGamePreset | Self::SendPreset => &["json", "ron"],
            Self::SaveTrace(_) => &["gz", "jsonl"],
            Self::ExportEvents | Self::ExportSuspicion => &["csv", "jsonl"],
            Self::ExportSweep => &["csv"],
            Self::ExportProject(_) => &[],
            Self::ExportBalance => &["html"],
            Self::ExportAtlas(_) | Self::OpenArt => &["png"],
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
