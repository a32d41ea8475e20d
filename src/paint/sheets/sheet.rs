//! Frames of one size in rows, and the JSON that describes them. `docs/exporting.md` lists its fields.

use std::ops::Range;
use std::path::Path;

use anyhow::ensure;
use egui::{Color32, ColorImage};
use serde_json::{Map, Value, json};

use crate::files;
use crate::paint::export::{PictureFormat, png};
use crate::paint::sprites::ghost::GhostFrame;
use crate::params::{Params, TUNABLES};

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

pub struct Sheet {
    pub image: ColorImage,
    frame: GhostFrame,
    columns: usize,
    /// Pixels between two frames.
    gap: usize,
    rate: u32,
    /// Of each frame so far, from the start of its animation.
    times: Vec<f64>,
    tags: Vec<FrameTag>,
    ghost_seconds: f64,
    ghost_values: Map<String, Value>,
}

/// A name for a run of frames.
struct FrameTag {
    name: String,
    frames: Range<usize>,
}

pub struct Arrangement {
    columns: usize,
    /// In pixels.
    pub size: [usize; 2],
}

/// Lays frames out on a sheet that is about square.
pub fn arrange([width, height]: [usize; 2], frames: usize, gap: usize) -> Arrangement {
    let columns =
        ((frames * (height + gap)) as f64 / (width + gap) as f64).sqrt().ceil().min(frames as f64) as usize;
    let rows = frames.div_ceil(columns);
    Arrangement { columns, size: [columns * (width + gap) - gap, rows * (height + gap) - gap] }
}

impl Sheet {
    /// Empty, with room for `frames`, which is above 0.
    pub(super) fn new(frame: GhostFrame, frames: usize, gap: usize, rate: u32) -> anyhow::Result<Self> {
        let Arrangement { columns, size } = arrange(frame.size, frames, gap);
        ensure!(
            size[0].max(size[1]) <= files::MAX_IMAGE_SIDE as usize,
            "the sheet would be past the limit of 8,192 pixels per side; use fewer or smaller frames"
        );
        Ok(Self {
            image: ColorImage::filled(size, Color32::TRANSPARENT),
            frame,
            columns,
            gap,
            rate,
            times: Vec::new(),
            tags: Vec::new(),
            ghost_seconds: 0.0,
            ghost_values: Map::new(),
        })
    }

    fn corner(&self, index: usize) -> [usize; 2] {
        let [width, height] = self.frame.size;
        [index % self.columns * (width + self.gap), index / self.columns * (height + self.gap)]
    }

    pub(super) fn add(&mut self, name: String, images: impl Iterator<Item = ColorImage>) {
        let first = self.times.len();
        for (step, image) in images.enumerate() {
            let [x, y] = self.corner(first + step);
            for (row, pixels) in image.pixels.chunks(image.width()).enumerate() {
                let start = (y + row) * self.image.width() + x;
                self.image.pixels[start..][..pixels.len()].copy_from_slice(pixels);
            }
            self.times.push(step as f64 / f64::from(self.rate));
        }
        self.tags.push(FrameTag { name, frames: first..self.times.len() });
    }

    /// Gives the animation that was added last another name as well.
    pub(super) fn add_alias(&mut self, name: &str) {
        if let Some(last) = self.tags.last() {
            self.tags.push(FrameTag { name: name.to_owned(), frames: last.frames.clone() });
        }
    }

    pub(super) fn describe_ghost(&mut self, seconds: f64, used: &Params) {
        let tunables = TUNABLES.iter().filter(|tunable| tunable.key.starts_with("ghost."));
        self.ghost_values =
            tunables.map(|tunable| (tunable.key.to_owned(), json!(tunable.get(used)))).collect();
        self.ghost_seconds = seconds;
    }

    fn frame_json(&self, index: usize) -> Value {
        let [x, y] = self.corner(index);
        let [width, height] = self.frame.size;
        let origin = self.frame.origin;
        let anchor =
            json!({ "x": f64::from(origin.x) / width as f64, "y": f64::from(origin.y) / height as f64 });
        json!({
            "x": x, "y": y, "width": width, "height": height, "time": self.times[index],
            "filename": index.to_string(),
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "anchor": anchor,
            "duration": (1000.0 / f64::from(self.rate)).round() as u32,
        })
    }

    pub fn description(&self, file_name: &str) -> Value {
        let keys = |frames: &Range<usize>| frames.clone().map(|index| index.to_string()).collect::<Value>();
        let tags = self.tags.iter().map(|FrameTag { name, frames }| { json!({ "name": name, "from": frames.start, "to": frames.end - 1, "direction": "forward" })
        });
        json!({
            "kind": "sprite_sheet",
            "version": 1,
            "image": file_name,
            "seconds": self.ghost_seconds,
            "frame_rate": self.rate,
            "columns": self.columns,
            "origin": [self.frame.origin.x, self.frame.origin.y],
            "pixels_per_size": self.frame.scale as u32,
            "values": self.ghost_values,
            "meta": {
                "app": "Ghostlight",
                "version": env!("CARGO_PKG_VERSION"),
                "image": file_name,
                "format": "RGBA8888",
                "size": { "w": self.image.width(), "h": self.image.height() },
                "scale": "1",
                "frameTags": tags.collect::<Value>(),
            },
            "animations": self.tags.iter().map(|tag| (tag.name.clone(), keys(&tag.frames))).collect::<Map<_, _>>(),
            "frames": (0..self.times.len()).map(|index| self.frame_json(index)).collect::<Value>(),
        })
    }

    /// Writes the PNG, and beside it the JSON of the same name. Neither is written unless both can be.
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        let side_file = path.with_extension("json");
        ensure!(
            PictureFormat::of(path)? == PictureFormat::Png,
            "{}: a sprite sheet is a PNG",
            path.display()
        );
        files::check_side_file(&side_file, "a sprite sheet's description", |old| {
            serde_json::from_slice::<Value>(old).is_ok_and(|old| old["kind"] == "sprite_sheet")
        })?;
        // This only finds out whether it can be written.
        drop(files::PendingFile::create(&side_file)?);
        files::write(path, png(&self.image)?)?;
        let description = self.description(&path.file_name().unwrap_or_default().to_string_lossy());
        Ok(files::write(&side_file, format!("{description:#}\n"))?)
    }
}
