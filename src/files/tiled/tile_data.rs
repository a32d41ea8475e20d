//! The numbers of a tile layer, in each of the ways that Tiled stores them.

use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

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

    /// Exactly `count` numbers. No more than these are ever unpacked.
    pub fn decode(&self, compression: &str, count: usize) -> Result<Vec<u32>, String> {
        let numbers = match self {
            Self::Numbers(numbers) => numbers.clone(),
            Self::Base64(text) => {
                let packed = STANDARD_PAD_INDIFFERENT
                    .decode(text.split_whitespace().collect::<String>())
                    .map_err(|error| format!("its tiles are not base64: {error}"))?;
                let mut bytes = Vec::new();
                unpacker(compression, &packed)?
                    .take(4 * (count as u64 + 1))
                    .read_to_end(&mut bytes)
                    .map_err(|error| format!("its {compression} data is damaged: {error}"))?;
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&number| u32::from_le_bytes(number))
                    .collect()
            }
        };
        match numbers.len() {
            found if found < count => {
                Err(format!("it has {found} tiles, where its size says {count}"))
            }
            found if found > count => Err(format!(
                "it has more tiles than the {count} that its size says"
            )),
            _ => Ok(numbers),
        }
    }
}

fn unpacker<'a>(compression: &str, packed: &'a [u8]) -> Result<Box<dyn Read + 'a>, String> {
    Ok(match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed)
                .map_err(|error| format!("its zstd data is damaged: {error}"))?,
        ),
        other => {
            return Err(format!(
                "`{other}` is not one of Tiled's compressions: gzip, zlib or zstd"
            ));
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
