//! Pictures as files: PNG, JPEG and GIF.

use std::path::Path;

use egui::{Color32, ColorImage};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use super::gif_palette;
use crate::files::{Endings, PICTURE_MARK};

const JPEG_QUALITY: u8 = 92;
const JFIF_END: usize = 20;

/// What a picture's file is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    Gif,
}

impl PictureFormat {
    /// The format that a file's name asks for. A name with no extension, such as a pipe's, gets a
    /// PNG.
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        Endings::PICTURE.check(path)?;
        let extension = path
            .extension()
            .map(|own| own.to_string_lossy().to_lowercase());
        Ok(match extension.as_deref() {
            Some("jpg" | "jpeg") => Self::Jpeg,
            Some("gif") => Self::Gif,
            _ => Self::Png,
        })
    }

    /// Encodes one opaque picture.
    pub fn encode(self, image: &ColorImage) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Png => png(image),
            Self::Gif => gif(std::iter::once(image.clone()), 1.0),
            Self::Jpeg => {
                let mut bytes = Vec::new();
                let pixels: Vec<u8> = image
                    .pixels
                    .iter()
                    .flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()])
                    .collect();
                let [width, height] = image.size.map(|side| side as u32);
                JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode(
                    &pixels,
                    width,
                    height,
                    ExtendedColorType::Rgb8,
                )?;
                // A comment segment, after the start marker and the JFIF header.
                let length = 2 + PICTURE_MARK.len() as u8;
                bytes.splice(
                    JFIF_END..JFIF_END,
                    [0xFF, 0xFE, 0, length]
                        .into_iter()
                        .chain(PICTURE_MARK.bytes()),
                );
                Ok(bytes)
            }
        }
    }
}

/// Whether the bytes start as a picture's file does.
pub fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// Encodes with straight alpha, as PNG wants it.
pub fn png(image: &ColorImage) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Software".into(), PICTURE_MARK.into())?;
    let pixels: Vec<u8> = image
        .pixels
        .iter()
        .flat_map(Color32::to_srgba_unmultiplied)
        .collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// A GIF that repeats for ever. Its frames are opaque and of one size.
pub struct GifWriter<W: std::io::Write> {
    encoder: gif::Encoder<W>,
    /// Frames per second.
    rate: f64,
    frames: u32,
    last_frame: Vec<Color32>,
}

impl<W: std::io::Write> GifWriter<W> {
    pub fn new(output: W, size: [usize; 2], rate: f64) -> anyhow::Result<Self> {
        let mut encoder = gif::Encoder::new(output, size[0] as u16, size[1] as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[PICTURE_MARK.as_bytes()])?;
        Ok(Self {
            encoder,
            rate,
            frames: 0,
            last_frame: Vec::new(),
        })
    }

    pub fn add(&mut self, image: ColorImage) -> anyhow::Result<()> {
        // A GIF counts hundredths of a second, so delays vary to keep the whole length right.
        let hundredths = |frames: u32| (f64::from(frames) * 100.0 / self.rate).round();
        let mut frame = gif_palette::frame(&image, &self.last_frame);
        frame.delay = (hundredths(self.frames + 1) - hundredths(self.frames)) as u16;
        self.encoder.write_frame(&frame)?;
        self.frames += 1;
        self.last_frame = image.pixels;
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The bytes of a GIF with these frames.
pub fn gif(frames: impl Iterator<Item = ColorImage>, rate: f64) -> anyhow::Result<Vec<u8>> {
    let mut frames = frames.peekable();
    let mut writer = GifWriter::new(
        Vec::new(),
        frames.peek().map_or([1, 1], |frame| frame.size),
        rate,
    )?;
    for frame in frames {
        writer.add(frame)?;
    }
    writer.finish()
}
