//! Reads pictures, such as one to trace a map over.

use std::io::Cursor;
use std::path::Path;

use image::{ImageError, ImageReader, Limits, RgbaImage};

use super::{FileError, MAX_IMAGE_SIDE, disk};

/// A PNG or JPEG.
pub fn load_picture(path: &Path) -> Result<RgbaImage, FileError> {
    decode(disk::read_bytes(path)?).map_err(|error| match error {
        ImageError::Limits(_) => FileError::new(path, "the image is past the limit of 8,192 pixels per side"),
        other => FileError::new(path, format!("not a readable PNG or JPEG: {other}")),
    })
}

fn decode(bytes: Vec<u8>) -> Result<RgbaImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_IMAGE_SIDE);
    limits.max_image_height = Some(MAX_IMAGE_SIDE);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}
