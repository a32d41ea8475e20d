//! Frames of one size on pages, and the JSON that describes them. `docs/exporting.md` lists its fields.

use std::ops::Range;
use std::path::{Path, PathBuf};

use egui::{Color32, ColorImage};
use serde_json::{Map, Value, json};

use crate::files::{self, Endings, Output};
use crate::paint::export::{is_picture, png};
use crate::paint::sprites::ghost::GhostFrame;
use crate::params::{Params, TUNABLES};

/// The longest side of a page, in pixels. Unity shrinks a larger texture, unless told not to.
pub const MAX_PAGE_SIDE: usize = 2048;

const SHEET_VERSION: u32 = 3;

/// The pixels between two frames, which keep an engine's filtering from mixing them.
const GAP: usize = 2;

/// The animations that a sprite sheet can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Animation {
    Ghost,
    Idle,
    Walk,
    Body,
}

impl Animation {
    pub const ALL: [Self; 4] = [Self::Ghost, Self::Idle, Self::Walk, Self::Body];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ghost => "ghost",
            Self::Idle => "idle",
            Self::Walk => "walk",
            Self::Body => "body",
        }
    }
}

/// The error that a frame of this size does not fit on a page.
#[derive(Debug, thiserror::Error)]
#[error("one frame would be {} x {} pixels, past a page's 2,048; use fewer pixels", .0[0], .0[1])]
pub struct FrameTooLarge([usize; 2]);

/// Animations, frame after frame, over as many pages as they take.
pub struct Sheet {
    frame: GhostFrame,
    grid: Grid,
    rate: u32,
    /// The finished pages as PNG, since the pixels of many pages would not fit in memory.
    full_pages: Vec<Vec<u8>>,
    open_page: Option<ColorImage>,
    /// The position of each frame so far in its animation.
    steps: Vec<usize>,
    tags: Vec<FrameTag>,
    ghost_seconds: f64,
    ghost_values: Map<String, Value>,
}

/// A name for a run of frames.
struct FrameTag {
    name: String,
    frames: Range<usize>,
}

/// Where each frame goes.
struct Grid {
    frames: usize,
    /// The distance from one frame to the next, in pixels.
    pitch: [usize; 2],
    columns: usize,
    frames_per_page: usize,
}

impl Grid {
    /// Lays out the frames as near to a square as the limit on a page allows.
    fn new(size: [usize; 2], frames: usize) -> Result<Self, FrameTooLarge> {
        let pitch = size.map(|side| side + GAP);
        let [max_columns, max_rows] = pitch.map(|side| (MAX_PAGE_SIDE + GAP) / side);
        if max_columns == 0 || max_rows == 0 {
            return Err(FrameTooLarge(size));
        }
        let square = ((frames * pitch[1]) as f64 / pitch[0] as f64).sqrt().ceil() as usize;
        let columns = square
            .max(frames.div_ceil(max_rows))
            .min(max_columns)
            .min(frames);
        Ok(Self {
            frames,
            pitch,
            columns,
            frames_per_page: columns * max_rows,
        })
    }

    fn page(&self, frame: usize) -> usize {
        frame / self.frames_per_page
    }

    fn frames_on(&self, page: usize) -> Range<usize> {
        page * self.frames_per_page..self.frames.min((page + 1) * self.frames_per_page)
    }

    fn corner(&self, frame: usize) -> [usize; 2] {
        let index = frame % self.frames_per_page;
        [
            index % self.columns * self.pitch[0],
            index / self.columns * self.pitch[1],
        ]
    }

    fn page_size(&self, page: usize) -> [usize; 2] {
        let rows = self.frames_on(page).len().div_ceil(self.columns);
        [
            self.columns * self.pitch[0] - GAP,
            rows * self.pitch[1] - GAP,
        ]
    }
}

impl Sheet {
    /// An empty sheet with room for `frames`, which is above 0. Exactly that many must be added.
    pub(super) fn new(frame: GhostFrame, frames: usize, rate: u32) -> Result<Self, FrameTooLarge> {
        Ok(Self {
            frame,
            grid: Grid::new(frame.size, frames)?,
            rate,
            full_pages: Vec::new(),
            open_page: None,
            steps: Vec::new(),
            tags: Vec::new(),
            ghost_seconds: 0.0,
            ghost_values: Map::new(),
        })
    }

    pub fn page_count(&self) -> usize {
        self.full_pages.len()
    }

    pub fn page_size(&self, page: usize) -> [usize; 2] {
        self.grid.page_size(page)
    }

    pub(super) fn add(
        &mut self,
        name: String,
        images: impl Iterator<Item = ColorImage>,
    ) -> anyhow::Result<()> {
        let first = self.steps.len();
        for (step, image) in images.enumerate() {
            let index = first + step;
            let page_index = self.grid.page(index);
            let blank =
                || ColorImage::filled(self.grid.page_size(page_index), Color32::TRANSPARENT);
            let page = self.open_page.get_or_insert_with(blank);
            let [x, y] = self.grid.corner(index);
            for (row, pixels) in image.pixels.chunks(image.width()).enumerate() {
                let start = (y + row) * page.width() + x;
                page.pixels[start..][..pixels.len()].copy_from_slice(pixels);
            }
            self.steps.push(step);
            if self.steps.len() == self.grid.frames_on(page_index).end {
                self.full_pages.push(png(page)?);
                self.open_page = None;
            }
        }
        self.tags.push(FrameTag {
            name,
            frames: first..self.steps.len(),
        });
        Ok(())
    }

    /// Gives the animation that was added last another name as well.
    pub(super) fn add_alias(&mut self, name: &str) {
        if let Some(last) = self.tags.last() {
            self.tags.push(FrameTag {
                name: name.to_owned(),
                frames: last.frames.clone(),
            });
        }
    }

    pub(super) fn describe_ghost(&mut self, seconds: f64, used: &Params) {
        let tunables = TUNABLES.iter().filter(|tunable| tunable.shapes_ghosts());
        self.ghost_values = tunables
            .map(|tunable| (tunable.key.to_owned(), json!(tunable.get(used))))
            .collect();
        self.ghost_seconds = seconds;
    }

    /// The scale, which is a whole number unless pixel art needs another.
    fn pixels_per_size(&self) -> Value {
        match self.frame.scale {
            scale if scale.fract() == 0.0 => json!(scale as u32),
            scale => json!(scale),
        }
    }

    fn frame_json(&self, index: usize) -> Value {
        let [x, y] = self.grid.corner(index);
        let [width, height] = self.frame.size;
        let origin = self.frame.origin;
        let anchor = json!({ "x": f64::from(origin.x) / width as f64, "y": f64::from(origin.y) / height as f64 });
        let step = self.steps[index];
        let time = |step: usize| step as f64 / f64::from(self.rate);
        // Each frame's start is rounded, and not its length, so the durations add up to the loop.
        let milliseconds = |step| (1000.0 * time(step)).round() as u32;
        json!({
            "page": self.grid.page(index),
            "filename": index.to_string(),
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "anchor": anchor,
            "duration": milliseconds(step + 1) - milliseconds(step),
        })
    }

    /// The JSON that engines load. `path` is that of the first page.
    ///
    /// Each list is there for a loader: `textures` for Phaser's multiatlas, `frames` and `frameTags` for
    /// its Aseprite loader, and `frames` and `animations` for Pixi.
    pub fn description(&self, path: &Path) -> Value {
        let frames_json = |frames: Range<usize>| {
            frames
                .map(|index| self.frame_json(index))
                .collect::<Value>()
        };
        let textures = (0..self.page_count()).map(|page| {
            let [width, height] = self.page_size(page);
            json!({
                "image": page_path(path, page).file_name().unwrap_or_default().to_string_lossy(),
                "format": "RGBA8888",
                "size": { "w": width, "h": height },
                "scale": 1,
                "frames": frames_json(self.grid.frames_on(page)),
            })
        });
        // Phaser has one set of animation names for a whole game, so these start with the atlas's own name.
        let atlas_name = path.file_stem().unwrap_or_default().to_string_lossy();
        let tags = self.tags.iter().map(|FrameTag { name, frames }| {
            let name = format!("{atlas_name}-{name}");
            json!({ "name": name, "from": frames.start, "to": frames.end - 1, "direction": "forward" })
        });
        let keys = |frames: &Range<usize>| {
            frames
                .clone()
                .map(|index| index.to_string())
                .collect::<Value>()
        };
        let mut whole = json!({
            "kind": "sprite_sheet",
            "version": SHEET_VERSION,
            "seconds": self.ghost_seconds,
            "frame_rate": self.rate,
            "columns": self.grid.columns,
            "origin": [self.frame.origin.x, self.frame.origin.y],
            "pixels_per_size": self.pixels_per_size(),
            "values": self.ghost_values,
            "meta": {
                "app": "Ghostlight",
                "version": env!("CARGO_PKG_VERSION"),
                "format": "RGBA8888",
                "scale": "1",
                "frameTags": tags.collect::<Value>(),
            },
            "animations": self.tags.iter().map(|tag| (tag.name.clone(), keys(&tag.frames))).collect::<Map<_, _>>(),
            "frames": frames_json(0..self.steps.len()),
            "textures": textures.collect::<Value>(),
        });
        // With several pages, a loader that knows of only one should fail, and not cut all frames from the first.
        if self.page_count() == 1 {
            whole["meta"]["image"] = whole["textures"][0]["image"].clone();
            whole["meta"]["size"] = whole["textures"][0]["size"].clone();
        }
        whole
    }

    /// Each page's file and its PNG. `first` is the file of the first.
    pub fn pages(&self, first: &Path) -> impl Iterator<Item = (PathBuf, &[u8])> {
        self.full_pages
            .iter()
            .enumerate()
            .map(move |(page, bytes)| (page_path(first, page), &bytes[..]))
    }

    /// Writes the sheet with [`Self::write_to`], over any old sheet of that name.
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        Endings::SPRITE_SHEET.check(path)?;
        self.write_to(&Output::replacing(path)?)
    }

    /// Writes the pages, and beside them the JSON. None is written unless all can be.
    pub fn write_to(&self, output: &Output) -> anyhow::Result<()> {
        debug_assert!(
            self.open_page.is_none(),
            "fewer frames were added than planned"
        );
        let path = output.path();
        let side_file = path.with_extension("json");
        files::check_side_file(&side_file, "a sprite sheet's description", |old| {
            serde_json::from_slice::<Value>(old).is_ok_and(|old| old["kind"] == "sprite_sheet")
        })?;
        for (page, bytes) in self.pages(path) {
            files::check_side_file(&page, "a picture", is_picture)?;
            output.add_file(&page, bytes)?;
        }
        output.add_file(
            &side_file,
            format!("{:#}\n", self.description(path)).as_bytes(),
        )?;
        let leftovers =
            files::rest_of_sequence(self.page_count(), |page| page_path(path, page), is_picture);
        Ok(output.finish_and_remove(&leftovers)?)
    }
}

/// The file of one page: `crew.png` for page 0, `crew.page2.png` for page 1, and so on.
fn page_path(first: &Path, page: usize) -> PathBuf {
    if page == 0 {
        first.to_owned()
    } else {
        first.with_extension(format!("page{}.png", page + 1))
    }
}
