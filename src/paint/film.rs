//! A range of ticks as a GIF or as numbered pictures.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use super::export::{GifWriter, PictureFormat};
use super::offscreen::{CaptureSettings, OffscreenCamera};
use crate::files::{self, PendingFile};
use crate::game::History;
use crate::host::storage::FileSet;
use crate::host::task::make_way;
use crate::sim::{TICKS_PER_SECOND, Tick};

const MOST_FRAMES: usize = 10_000;

/// A range of ticks, both ends included.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    pub from: Tick,
    pub to: Tick,
    /// Frames per second of film.
    pub rate: u32,
    /// Seconds of game per second of film.
    pub speed: f64,
}

impl Film {
    fn ticks_per_frame(&self) -> f64 {
        TICKS_PER_SECOND * self.speed / f64::from(self.rate)
    }

    pub fn frames(&self) -> usize {
        (f64::from(self.to.0.saturating_sub(self.from.0)) / self.ticks_per_frame()) as usize + 1
    }

    pub fn check(&self) -> anyhow::Result<()> {
        ensure!(
            self.from <= self.to,
            "the range ends at tick {}, before its start at {}",
            self.to.0,
            self.from.0
        );
        ensure!(
            self.frames() <= MOST_FRAMES,
            "the film is past the limit of 10,000 frames; shorten it or raise its speed"
        );
        Ok(())
    }

    /// A GIF if the name ends that way; otherwise `name-0001.png` or `.jpg`, and so on. `go_on` is asked
    /// before each frame; a GIF that it stops is not written. Gives a warning if a name could not be drawn.
    pub async fn write(
        &self,
        path: &Path,
        history: &History,
        settings: &CaptureSettings,
        mut go_on: impl FnMut(usize) -> bool,
    ) -> anyhow::Result<Option<String>> {
        self.check()?;
        let format = PictureFormat::of(path)?;
        if format != PictureFormat::Gif {
            for number in 1..=self.frames() {
                let is_frame = |old: &[u8]| image::guess_format(old).is_ok();
                files::check_side_file(&frame_path(path, number), "a frame of a film", is_frame)?;
            }
        }
        let mut camera = OffscreenCamera::new(settings);
        let fonts = camera.fonts.clone();
        let mut take = |frame: usize| {
            let exact = frame as f64 * self.ticks_per_frame();
            let moment = history.at(self.from.plus(exact.ceil() as i64));
            camera.take(moment.level, Some((moment, (exact - exact.ceil()) / TICKS_PER_SECOND)))
        };
        if format == PictureFormat::Gif {
            let failure = || format!("{}: cannot be written", path.display());
            let file = BufWriter::new(PendingFile::create(path)?);
            let mut gif = GifWriter::new(file, settings.size, self.rate.into()).with_context(failure)?;
            for frame in 0..self.frames() {
                if !go_on(frame) {
                    return Ok(None);
                }
                gif.add(take(frame)).with_context(failure)?;
                make_way().await;
            }
            let file = gif.finish().with_context(failure)?;
            file.into_inner().map_err(|error| error.into_error()).with_context(failure)?.finish()?;
        } else {
            let mut pictures = FileSet::new(path);
            for frame in 0..self.frames() {
                if !go_on(frame) {
                    return Ok(None);
                }
                let path = frame_path(path, frame + 1);
                let bytes = format.encode(&take(frame))?;
                pictures.add(&path, &bytes).map_err(|error| files::unwritable(&path, error))?;
                make_way().await;
            }
            pictures.finish().map_err(|error| files::unwritable(path, error))?;
        }
        Ok(fonts.take_warning())
    }
}

/// `name-0001.png` for the first frame of `name.png`.
pub fn frame_path(film: &Path, number: usize) -> PathBuf {
    let mut name = film.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:04}."));
    name.push(film.extension().unwrap_or("png".as_ref()));
    film.with_file_name(name)
}
