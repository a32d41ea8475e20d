//! Pictures as files: PNG, JPEG, and the ghost as a looping sprite sheet or GIF.

use std::path::Path;

use anyhow::{bail, ensure};
use egui::{Color32, ColorImage};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use serde_json::json;

use super::sprites::ghost::{GhostFrame, Tail, render};
use super::{color, gif_palette};
use crate::files;
use crate::params::{Params, TUNABLES};
use crate::sim::PlayerId;

const JPEG_QUALITY: u8 = 92;

/// What a picture's file is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    Gif,
}

impl PictureFormat {
    /// As the name says. A name with no extension, such as a pipe's, gets a PNG.
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        let extension = path.extension().map(|own| own.to_string_lossy().to_lowercase());
        Ok(match extension.as_deref() {
            None | Some("png") => Self::Png,
            Some("jpg" | "jpeg") => Self::Jpeg,
            Some("gif") => Self::Gif,
            Some(other) => bail!(
                "{}: a picture cannot be written as .{other}; end the name in .png, .jpg or .gif",
                path.display()
            ),
        })
    }

    /// One opaque picture.
    pub fn encode(self, image: &ColorImage) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Png => png(image),
            Self::Gif => gif(Vec::new(), std::iter::once(image.clone()), 1.0),
            Self::Jpeg => {
                let mut bytes = Vec::new();
                let pixels: Vec<u8> =
                    image.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
                let [width, height] = image.size.map(|side| side as u32);
                JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode(
                    &pixels,
                    width,
                    height,
                    ExtendedColorType::Rgb8,
                )?;
                Ok(bytes)
            }
        }
    }
}

/// Encodes with straight alpha, as PNG wants it.
pub fn png(image: &ColorImage) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = image.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// A GIF that repeats for ever. The frames are opaque and of one size.
pub fn gif<W: std::io::Write>(
    output: W,
    frames: impl Iterator<Item = ColorImage>,
    rate: f64,
) -> anyhow::Result<W> {
    let mut frames = frames.peekable();
    let [width, height] = frames.peek().map_or([1, 1], |frame| frame.size).map(|side| side as u16);
    let mut encoder = gif::Encoder::new(output, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts hundredths of a second, so delays vary to keep the whole length right.
    let hundredths = |frames: usize| (frames as f64 * 100.0 / rate).round();
    let mut before: Vec<Color32> = Vec::new();
    for (index, image) in frames.enumerate() {
        let mut frame = gif_palette::frame(&image, &before);
        frame.delay = (hundredths(index + 1) - hundredths(index)) as u16;
        encoder.write_frame(&frame)?;
        before = image.pixels;
    }
    Ok(encoder.into_inner()?)
}

/// One seamless loop of a ghost.
#[derive(Clone, Debug, PartialEq)]
pub struct GhostLoop {
    pub seconds: f64,
    /// Frames per second.
    pub rate: u32,
    /// Pixels to the ghost's size.
    pub pixels: u32,
    pub player: PlayerId,
}

impl GhostLoop {
    pub fn frames(&self) -> usize {
        ((self.seconds * f64::from(self.rate)).round() as usize).max(1)
    }

    /// In seconds, once it is a whole number of frames.
    fn length(&self) -> f64 {
        self.frames() as f64 / f64::from(self.rate)
    }

    /// With each frequency moved to a whole number of cycles in the loop. What moves keeps moving.
    pub fn rounded(&self, params: &Params) -> Params {
        let mut params = params.clone();
        let ghost = &mut params.ghost;
        for frequency in [&mut ghost.hover_frequency, &mut ghost.alpha_frequency, &mut ghost.wave_frequency] {
            *frequency =
                (*frequency * self.length()).round().max(f64::from(*frequency > 0.0)) / self.length();
        }
        params
    }

    pub fn frame(&self, params: &Params) -> GhostFrame {
        GhostFrame::around(&params.ghost, self.pixels.into())
    }

    fn images(&self, params: &Params, seed: u64) -> impl Iterator<Item = ColorImage> {
        let ghost = self.rounded(params).ghost;
        let frame = self.frame(params);
        let tail = Tail::new(seed, self.player);
        (0..self.frames()).map(move |index| {
            render(&ghost, &tail, color::player(self.player), index as f64 / f64::from(self.rate), frame)
        })
    }

    /// Writes the sheet, and beside it the JSON of the same name. Neither is written unless both can be.
    pub fn write_sheet(&self, path: &Path, params: &Params, seed: u64) -> anyhow::Result<()> {
        let side_file = path.with_extension("json");
        ensure!(
            PictureFormat::of(path)? == PictureFormat::Png,
            "{}: a sprite sheet is a PNG",
            path.display()
        );
        files::check_side_file(&side_file, "a sprite sheet's description", |old| {
            serde_json::from_slice::<serde_json::Value>(old).is_ok_and(|old| old["kind"] == "sprite_sheet")
        })?;
        drop(files::PendingFile::create(&side_file)?);
        let (image, description) =
            self.sheet(params, seed, &path.file_name().unwrap_or_default().to_string_lossy())?;
        files::write(path, image)?;
        Ok(files::write(&side_file, description)?)
    }

    /// The PNG with transparency, and the JSON that describes it.
    pub fn sheet(&self, params: &Params, seed: u64, file_name: &str) -> anyhow::Result<(Vec<u8>, String)> {
        let GhostFrame { size: [width, height], origin, .. } = self.frame(params);
        let columns =
            ((self.frames() * height) as f64 / width as f64).sqrt().ceil().min(self.frames() as f64) as usize;
        let size = [columns * width, self.frames().div_ceil(columns) * height];
        ensure!(
            size[0].max(size[1]) <= files::MAX_IMAGE_SIDE as usize,
            "the sheet would be past the limit of 8,192 pixels per side; use fewer or smaller frames"
        );
        let mut sheet = ColorImage::filled(size, Color32::TRANSPARENT);
        let mut frames = Vec::new();
        for (index, image) in self.images(params, seed).enumerate() {
            let x = index % columns * width;
            let y = index / columns * height;
            for (row, pixels) in image.pixels.chunks(width).enumerate() {
                sheet.pixels[(y + row) * size[0] + x..][..width].copy_from_slice(pixels);
            }
            let time = index as f64 / f64::from(self.rate);
            frames.push(json!({ "x": x, "y": y, "width": width, "height": height, "time": time }));
        }
        let rounded = self.rounded(params);
        let tunables = TUNABLES.iter().filter(|tunable| tunable.key.starts_with("ghost."));
        let values: serde_json::Map<_, _> =
            tunables.map(|tunable| (tunable.key.to_owned(), json!(tunable.get(&rounded)))).collect();
        let description = json!({
            "kind": "sprite_sheet",
            "version": 1,
            "image": file_name,
            "seconds": self.length(),
            "frame_rate": self.rate,
            "columns": columns,
            "origin": [origin.x, origin.y],
            "pixels_per_size": self.pixels,
            "values": values,
            "frames": frames,
        });
        Ok((png(&sheet)?, format!("{description:#}\n")))
    }

    /// `background` gives the colour behind each pixel.
    pub fn gif(
        &self,
        params: &Params,
        seed: u64,
        background: impl Fn(usize, usize) -> Color32,
    ) -> anyhow::Result<Vec<u8>> {
        let frames = self.images(params, seed).map(|mut image| {
            let width = image.width();
            for (i, pixel) in image.pixels.iter_mut().enumerate() {
                *pixel = background(i % width, i / width).blend(*pixel);
            }
            image
        });
        gif(Vec::new(), frames, self.rate.into())
    }
}
