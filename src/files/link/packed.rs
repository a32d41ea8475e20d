//! The large values of a link: JSON, compressed by zlib, in the Base64 for addresses.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::Serialize;

const MAX_BYTES: u64 = 4 << 20;

/// Encodes a value as text that an address can hold.
pub fn pack(value: &impl Serialize) -> anyhow::Result<String> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&serde_json::to_vec(value)?)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(packer.finish()?))
}

/// Decodes what [`pack`] made, and gives the JSON.
pub fn unpack(text: &str) -> Result<String, UnpackError> {
    let bytes = BASE64_URL_SAFE_NO_PAD
        .decode(text)
        .map_err(|_| UnpackError::Damaged)?;
    let mut json = Vec::new();
    ZlibDecoder::new(&*bytes)
        .take(MAX_BYTES + 1)
        .read_to_end(&mut json)
        .map_err(|_| UnpackError::Damaged)?;
    if json.len() as u64 > MAX_BYTES {
        return Err(UnpackError::TooLarge);
    }
    String::from_utf8(json).map_err(|_| UnpackError::Damaged)
}

/// Why a packed value cannot be decoded.
#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("it is cut off or damaged")]
    Damaged,
    #[error("it is past the limit of 4 MiB once decompressed")]
    TooLarge,
}
