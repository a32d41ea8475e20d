//! Reads and stores pictures, such as one to trace a map over.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::{FileError, MAX_IMAGE_SIDE, disk};

/// A decoded picture.
pub struct Picture {
    pub pixels: RgbaImage,
    /// The file that it was read from, which for a photograph is far smaller than a PNG would be.
    encoded: Option<Vec<u8>>,
}

impl From<RgbaImage> for Picture {
    fn from(pixels: RgbaImage) -> Self {
        Self {
            pixels,
            encoded: None,
        }
    }
}

impl Picture {
    /// Decodes a PNG or JPEG that came from `path`.
    pub(super) fn decode(path: &Path, encoded: Vec<u8>) -> Result<Self, FileError> {
        let pixels = decode(&encoded).map_err(|error| match error {
            ImageError::Limits(_) => {
                FileError::new(path, "the image is past the limit of 8,192 pixels per side")
            }
            other => FileError::new(path, format!("not a readable PNG or JPEG: {other}")),
        })?;
        Ok(Self {
            pixels,
            encoded: Some(encoded),
        })
    }

    /// The file that it was read from, or else a PNG.
    pub fn encoded(&self) -> Result<Cow<'_, [u8]>, ImageError> {
        if let Some(encoded) = &self.encoded {
            return Ok(encoded.into());
        }
        let mut png = Cursor::new(Vec::new());
        self.pixels.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner().into())
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        disk::write(
            path,
            self.encoded()
                .map_err(|error| FileError::new(path, error))?,
        )
    }
}

/// Reads a PNG or JPEG, whatever its name.
pub fn load_picture(path: &Path) -> Result<Picture, FileError> {
    Picture::decode(path, disk::read_bytes(path)?)
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_IMAGE_SIDE);
    limits.max_image_height = Some(MAX_IMAGE_SIDE);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}
