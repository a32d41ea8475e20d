//! The numbers of a tile layer, in each of the ways that Tiled stores them.

use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::error::LayerError;

/// A layer's tile numbers as the file has them.
pub enum TileData {
    Numbers(Vec<u32>),
    Base64(String),
}

impl Default for TileData {
    fn default() -> Self {
        Self::Numbers(Vec::new())
    }
}

impl TileData {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Numbers(numbers) => numbers.is_empty(),
            Self::Base64(text) => text.trim().is_empty(),
        }
    }

    /// Decodes exactly `count` numbers. No more than these are ever unpacked.
    pub fn decode(&self, compression: &str, count: usize) -> Result<Vec<u32>, LayerError> {
        let numbers = match self {
            Self::Numbers(numbers) => numbers.clone(),
            Self::Base64(text) => {
                let packed = STANDARD_PAD_INDIFFERENT
                    .decode(text.split_whitespace().collect::<String>())
                    .map_err(LayerError::NotBase64)?;
                let mut bytes = Vec::new();
                unpacker(compression, &packed)?
                    .take(4 * (count as u64 + 1))
                    .read_to_end(&mut bytes)
                    .map_err(|cause| LayerError::Damaged {
                        compression: compression.to_owned(),
                        cause,
                    })?;
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&number| u32::from_le_bytes(number))
                    .collect()
            }
        };
        match numbers.len() {
            found if found < count => Err(LayerError::TooFewTiles {
                found,
                expected: count,
            }),
            found if found > count => Err(LayerError::TooManyTiles { expected: count }),
            _ => Ok(numbers),
        }
    }
}

fn unpacker<'a>(compression: &str, packed: &'a [u8]) -> Result<Box<dyn Read + 'a>, LayerError> {
    Ok(match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| {
                LayerError::Damaged {
                    compression: compression.to_owned(),
                    cause: std::io::Error::other(cause),
                }
            })?,
        ),
        other => {
            return Err(LayerError::UnknownCompression(other.to_owned()));
        }
    })
}

// An untagged enum would first copy each number into a value of eight times its size.
impl<'de> Deserialize<'de> for TileData {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(TileDataReader)
    }
}

struct TileDataReader;

impl<'de> Visitor<'de> for TileDataReader {
    type Value = TileData;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile numbers, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<TileData, E> {
        Ok(TileData::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<TileData, A::Error> {
        let numbers = std::iter::from_fn(|| list.next_element().transpose());
        numbers.collect::<Result<_, _>>().map(TileData::Numbers)
    }
}
