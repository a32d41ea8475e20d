//! A range of ticks as a GIF or as numbered pictures.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use super::export::{GifWriter, PictureFormat, is_picture};
use super::offscreen::{CaptureSettings, OffscreenCamera};
use crate::files::{self, Output};
use crate::game::History;
use crate::host::task::make_way;
use crate::sim::{TICKS_PER_SECOND, Tick};

const MAX_FRAMES: usize = 10_000;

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
            self.frames() <= MAX_FRAMES,
            "the film is past the limit of 10,000 frames; shorten it or raise its speed"
        );
        Ok(())
    }

    /// Writes the film with [`Self::write_to`], over any old film of that name.
    pub async fn write(
        &self,
        path: &Path,
        history: &History,
        settings: &CaptureSettings,
        go_on: impl FnMut(usize) -> bool,
    ) -> anyhow::Result<Option<String>> {
        self.write_to(&Output::replacing(path)?, history, settings, go_on)
            .await
    }

    /// A GIF if the name ends that way; otherwise `name-0001.png` or `.jpg`, and so on. `go_on` is asked
    /// before each frame; a film that it stops is not written. Gives a warning if a name could not be drawn.
    pub async fn write_to(
        &self,
        output: &Output,
        history: &History,
        settings: &CaptureSettings,
        mut go_on: impl FnMut(usize) -> bool,
    ) -> anyhow::Result<Option<String>> {
        let path = output.path();
        self.check()?;
        let format = PictureFormat::of(path)?;
        if format != PictureFormat::Gif {
            for number in 1..=self.frames() {
                files::check_side_file(&frame_path(path, number), "a frame of a film", is_picture)?;
            }
        }
        let mut camera = OffscreenCamera::new(settings);
        let fonts = camera.fonts.clone();
        let mut take = |frame: usize| {
            let exact = frame as f64 * self.ticks_per_frame();
            let moment = history.at(self.from.plus(exact.ceil() as i64));
            camera.take(
                moment.level,
                Some((moment, (exact - exact.ceil()) / TICKS_PER_SECOND)),
            )
        };
        if format == PictureFormat::Gif {
            let failure = || format!("{}: cannot be written", path.display());
            let file = BufWriter::new(output);
            let mut gif =
                GifWriter::new(file, settings.size, self.rate.into()).with_context(failure)?;
            for frame in 0..self.frames() {
                if !go_on(frame) {
                    return Ok(None);
                }
                gif.add(take(frame)).with_context(failure)?;
                make_way().await;
            }
            let file = gif.finish().with_context(failure)?;
            file.into_inner()
                .map_err(|error| error.into_error())
                .with_context(failure)?
                .finish()?;
        } else {
            for frame in 0..self.frames() {
                if !go_on(frame) {
                    return Ok(None);
                }
                output.add_file(&frame_path(path, frame + 1), &format.encode(&take(frame))?)?;
                make_way().await;
            }
            let path_of = |number| frame_path(path, number);
            output.finish_and_remove(&files::rest_of_sequence(
                self.frames() + 1,
                path_of,
                is_picture,
            ))?;
        }
        Ok(fonts.take_warning())
    }
}

/// The file of one frame: `name-0001.png` for the first frame of `name.png`.
pub fn frame_path(film: &Path, number: usize) -> PathBuf {
    let mut name = film.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:04}."));
    name.push(film.extension().unwrap_or("png".as_ref()));
    film.with_file_name(name)
}
