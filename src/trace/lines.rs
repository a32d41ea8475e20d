//! The lines of a game as they came, from which it is saved and read again.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

/// Lines are packed once there are this many bytes, which takes a fraction of a frame.
const PIECE_BYTES: usize = 48 << 10;

/// One gzip member. Several in a row are a gzip file too.
pub(super) fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    // Writing to memory does not fail.
    _ = packer.write_all(bytes);
    packer.finish().unwrap_or_default()
}

/// Lines, held compressed. A copy shares all but the newest of them.
#[derive(Clone, Default)]
pub(super) struct Lines {
    pieces: Vec<Arc<[u8]>>,
    newest: Vec<u8>,
}

impl Lines {
    pub fn push(&mut self, line: &[u8]) {
        self.newest.extend_from_slice(line);
        self.newest.push(b'\n');
        if self.newest.len() >= PIECE_BYTES {
            self.pieces
                .push(packed(&std::mem::take(&mut self.newest)).into());
        }
    }

    /// The text of one piece, which is whole lines, and whether it is the last so far.
    pub fn piece(&self, index: usize) -> (Vec<u8>, bool) {
        let Some(piece) = self.pieces.get(index) else {
            return (self.newest.clone(), true);
        };
        let mut text = Vec::new();
        // It was packed here, and so unpacks.
        _ = MultiGzDecoder::new(&**piece).read_to_end(&mut text);
        (text, false)
    }

    /// All of them as a gzip file.
    pub fn write_packed(&self, file: &mut impl Write) -> io::Result<()> {
        for piece in &self.pieces {
            file.write_all(piece)?;
        }
        file.write_all(&packed(&self.newest))
    }

    /// All of them as text.
    pub fn reader(&self) -> impl BufRead + use<> {
        let mut file = Vec::new();
        _ = self.write_packed(&mut file);
        BufReader::new(MultiGzDecoder::new(io::Cursor::new(file)))
    }
}

/// Reads the next line into `line`, without its line break, and says whether there was one.
/// Of a line that is longer than `limit`, one byte more than that is kept.
pub(super) fn read_line(
    text: &mut impl BufRead,
    line: &mut Vec<u8>,
    limit: usize,
) -> io::Result<bool> {
    line.clear();
    if text
        .by_ref()
        .take(limit as u64 + 1)
        .read_until(b'\n', line)?
        == 0
    {
        return Ok(false);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > limit {
        text.skip_until(b'\n')?;
    }
    Ok(true)
}
