//! `ghostlight render`: draws a picture or a film of a game or of the window.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::error::ErrorKind;
use egui::{ColorImage, Context};

use super::art::ArtFlags;
use super::setup::{SETUP_FLAG_IDS, SetupFlags};
use super::values::{ValueError, parse_number_in, parse_player};
use super::{Outcome, Outputs, status, tell, traces};
use crate::app::{App, Session, SessionMessage, UserConfig};
use crate::files::link::Link;
use crate::files::workspace::KeptCamera;
use crate::files::{self, Endings};
use crate::geom::{Bounds, pt};
use crate::host::paths::is_stream;
use crate::paint::export::PictureFormat;
use crate::paint::film::Film;
use crate::paint::font_fallback::FontFallback;
use crate::paint::offscreen::{CaptureSettings, Framing, OffscreenCamera};
use crate::paint::raster::Rasterizer;
use crate::paint::{Heat, Overlay, POINTS_PER_UNIT, PaintOptions, Viewpoint};
use crate::sim::{PlayerId, Tick};
use crate::trace::{self, Trace};

/// The interface needs a few frames to find its sizes.
const SETTLING_FRAMES: u32 = 4;

const MAX_ZOOM: f64 = 3.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    art: ArtFlags,
    /// The tick to draw, at 60 to a second; past the end of the game, its last
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: u32,
    /// Film from --tick up to this one: a GIF if the output ends in .gif, and otherwise numbered pictures
    #[arg(long, value_name = "N", conflicts_with = "ui")]
    until: Option<u32>,
    /// Frames per second of a film
    #[arg(long, value_name = "1..50", default_value_t = 20, requires = "until", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: u32,
    /// Seconds of game per second of film
    #[arg(long, value_name = "0.05..100", default_value_t = 1.0, requires = "until", value_parser = parse_speed)]
    speed: f64,
    /// Draw from a recording or a trace instead of playing a game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "set", "seed"])]
    recording: Option<PathBuf>,
    /// Draw the moment of a link, as the link shows it
    #[arg(long, conflicts_with_all = SETUP_FLAG_IDS, conflicts_with_all = ["tick", "recording", "view", "select", "overlay", "heat", "zoom"])]
    link: Option<String>,
    /// Whose eyes to see with: a colour, a seat from 1, or a trace's id or name
    #[arg(long, value_name = "spectator|PLAYER", default_value = "spectator")]
    view: String,
    /// The player whose tasks and thoughts are shown
    #[arg(long, value_name = "PLAYER")]
    select: Option<String>,
    /// Overlays to draw
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    overlay: Vec<Overlay>,
    /// A heat map to draw on the floor
    #[arg(long, ignore_case = true)]
    heat: Option<Heat>,
    /// Centre on the viewing or selected player at this zoom, rather than fit the whole map
    #[arg(long, value_name = "0.5..3", value_parser = parse_zoom)]
    zoom: Option<f64>,
    /// Draw the whole window, panels included
    #[arg(long)]
    ui: bool,
    /// The window's layout
    #[arg(long, value_name = "NAME|FILE", requires = "ui")]
    layout: Option<PathBuf>,
    /// Use the light theme
    #[arg(long)]
    light: bool,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: [usize; 2],
    /// Where to write the picture: .png, .jpg or, for a film, .gif
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

/// Refuses a flag as clap would have, where that takes the file to know.
fn refuse_usage(kind: ErrorKind, message: String) -> clap::Error {
    clap::Error::raw(kind, message + "\n")
}

/// The player whom a flag names in the game on screen.
fn find_player(flag: &str, text: &str, session: &Session) -> anyhow::Result<PlayerId> {
    if let Some(history) = session.trace().map(Trace::history) {
        let named = history
            .seats()
            .iter()
            .find(|&seat| history.roster.name(seat).eq_ignore_ascii_case(text.trim()));
        let numbered = history
            .seats()
            .iter()
            .find(|seat| text.trim().parse() == Ok(seat.index() + 1));
        let found = history.roster.find(text).or(named).or(numbered);
        return found.with_context(|| {
            format!(
                "the trace has no player `{text}`, only {}",
                history.roster.names(history.seats())
            )
        });
    }
    let player = parse_player(text).map_err(|error| {
        refuse_usage(
            ErrorKind::ValueValidation,
            format!("invalid value '{text}' for '{flag}': {error}"),
        )
    })?;
    let players = session.params().game.players;
    ensure!(
        player.index() < players as usize,
        "{player} is not in a game of {players} players"
    );
    Ok(player)
}

fn parse_zoom(text: &str) -> Result<f64, ValueError> {
    parse_number_in(text, 0.5..=MAX_ZOOM)
}

fn parse_speed(text: &str) -> Result<f64, ValueError> {
    parse_number_in(text, 0.05..=100.0)
}

fn parse_size(text: &str) -> Result<[usize; 2], ValueError> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    sides
        .filter(|sides| !sides.contains(&0))
        .ok_or(ValueError::NotASize)
}

impl Args {
    pub fn run(mut self) -> Outcome {
        let inputs = self
            .setup
            .inputs()
            .chain(&self.recording)
            .chain(&self.layout)
            .chain(&self.art.art);
        let output = Outputs::reading(inputs).claim_picture(&self.output, Endings::PICTURE)?;
        let format = self.check_output()?;
        let link = self.link.as_deref().map(Link::parse).transpose()?;
        let mut session = match &link {
            Some(link) => self.apply_link(link)?,
            None => Session::new(self.setup.load()?),
        };
        if let Some(path) = &self.recording {
            self.open_file(path, &mut session)?;
        }
        let options = self.paint_options(&session, link.is_some())?;

        let last = if self.recording.is_some() {
            session
                .moment()
                .map_or(Tick(0), |moment| moment.history.last())
        } else {
            Tick::NEVER
        };
        session.seek(Tick(self.tick).min(last));
        match session.why_waiting() {
            Some(reason) => tell(
                "warning",
                format_args!("drawing the map alone, since {reason}"),
            ),
            None if session.cursor().0 < self.tick => tell(
                "warning",
                format_args!(
                    "the game ends at tick {}, which is drawn instead",
                    session.cursor().0
                ),
            ),
            None => {}
        }
        let capture = self.capture_settings(&session, options, link.as_ref());
        if let Some(until) = self.until {
            ensure!(
                until >= self.tick,
                "--until {until} is before --tick {}",
                self.tick
            );
            let from = session.cursor();
            session.seek(Tick(until).min(last));
            let history = session
                .moment()
                .context("there is no game to film")?
                .history;
            let film = Film {
                from,
                to: session.cursor(),
                rate: self.fps,
                speed: self.speed,
            };
            warn(pollster::block_on(film.write_to(
                &output,
                history,
                &capture,
                |_| true,
            ))?);
            return Ok(status(true));
        }
        let image = if self.ui {
            self.window(session, capture.options, link.as_ref())?
        } else {
            let moment = session.moment();
            let mut camera = OffscreenCamera::new(&capture);
            let image = camera.take(
                moment.map_or(session.level(), |moment| moment.level),
                moment.map(|moment| (moment, session.time().lead())),
            );
            warn(camera.fonts.take_warning());
            image
        };
        output.save(
            format
                .encode(&image)
                .context("the picture could not be encoded")?,
        )?;
        Ok(status(true))
    }

    fn check_output(&self) -> anyhow::Result<PictureFormat> {
        ensure!(
            self.size
                .iter()
                .all(|&side| side <= files::MAX_IMAGE_SIDE as usize),
            "the image is past the limit of 8,192 pixels per side"
        );
        let format = PictureFormat::of(&self.output)?;
        ensure!(
            self.until.is_some() || format != PictureFormat::Gif,
            "a GIF needs a range of ticks: add --until"
        );
        ensure!(
            self.until.is_none() || format == PictureFormat::Gif || !is_stream(&self.output),
            "numbered pictures cannot go to a pipe or a device"
        );
        Ok(format)
    }

    /// Opens the recording, or the last game of the trace.
    fn open_file(&self, path: &Path, session: &mut Session) -> anyhow::Result<()> {
        let map = self.setup.map.map.as_deref();
        if trace::is_trace(path) {
            let games = trace::load_games(path, &traces::view_on(map)?)?;
            for game in &games.last {
                traces::report_notes(path, &game.trace);
            }
            if games.last.len() > 1 {
                tell(
                    "note",
                    "the trace has several games, of which the last is drawn",
                );
            }
            session.open_trace(games);
        } else if map.is_some() {
            let message =
                "'--recording' cannot be used with '--map', unless it is a trace".to_owned();
            return Err(refuse_usage(ErrorKind::ArgumentConflict, message).into());
        } else {
            session.open_recording(files::load_recording(path)?, None);
        }
        Ok(())
    }

    fn paint_options(&self, session: &Session, is_link: bool) -> anyhow::Result<PaintOptions> {
        let viewer = Some(&self.view).filter(|view| !view.eq_ignore_ascii_case("spectator"));
        let viewer = viewer
            .map(|text| find_player("--view", text, session))
            .transpose()?;
        let selected = self
            .select
            .as_ref()
            .map(|text| find_player("--select", text, session))
            .transpose()?;
        let selected = if is_link {
            selected
        } else {
            viewer.or(selected)
        };
        Ok(PaintOptions {
            viewpoint: viewer.map_or(Viewpoint::Spectator, Viewpoint::Player),
            // The panels and a zoom both need a player to show.
            selected: selected.or((self.ui || self.zoom.is_some()).then_some(PlayerId(0))),
            overlays: self.overlay.iter().copied().collect(),
            heat: self.heat,
            art: self.art.load()?.map(Into::into),
            ..PaintOptions::default()
        })
    }

    fn capture_settings(
        &self,
        session: &Session,
        options: PaintOptions,
        link: Option<&Link>,
    ) -> CaptureSettings {
        CaptureSettings {
            size: self.size,
            light: self.light,
            framing: match link.and_then(|link| link.view.camera) {
                Some(camera) if !camera.is_following => self.framing_of(camera),
                _ => self.zoom.map_or(Framing::WholeMap, Framing::CloseUp),
            },
            options,
            looks: session.looks(),
        }
    }

    /// Takes the link's values for those of the flags.
    fn apply_link(&mut self, link: &Link) -> anyhow::Result<Session> {
        let options = PaintOptions::of_link(link)?;
        self.tick = link.tick.0;
        if let Viewpoint::Player(viewer) = options.viewpoint {
            self.view = viewer.to_string();
        }
        self.select = options.selected.map(|player| player.to_string());
        self.overlay = options.overlays.iter().collect();
        self.heat = options.heat;
        self.zoom = link
            .view
            .camera
            .filter(|camera| camera.is_following)
            .map(|camera| camera.zoom.min(MAX_ZOOM));
        let mut session = Session::from_link(link);
        for message in session.take_messages() {
            if let SessionMessage::Error(text) = message {
                tell("warning", text);
            }
        }
        Ok(session)
    }

    fn framing_of(&self, camera: KeptCamera) -> Framing {
        let half = pt(self.size[0] as f64, self.size[1] as f64)
            / (2.0 * camera.zoom.min(MAX_ZOOM) * POINTS_PER_UNIT);
        Framing::Part {
            seen: Bounds {
                min: camera.centre - half,
                max: camera.centre + half,
            },
            follows: false,
        }
    }

    fn window(
        &self,
        session: Session,
        options: PaintOptions,
        link: Option<&Link>,
    ) -> anyhow::Result<ColorImage> {
        let ctx = Context::default();
        let fonts = FontFallback::install(&ctx);
        let layout = self.layout.as_deref().map(files::load_layout).transpose()?;
        let mut app = App::new(
            &ctx,
            session,
            options.clone(),
            layout,
            UserConfig::default(),
        );
        app.pose(self.light, self.zoom);
        if let Some(link) = link {
            app.show_as_in(link, options);
        }
        let image = Rasterizer::capture_once(&ctx, self.size, SETTLING_FRAMES, |ui| app.show(ui));
        warn(fonts.take_warning());
        Ok(image)
    }
}

fn warn(warning: Option<String>) {
    if let Some(warning) = warning {
        tell("warning", warning);
    }
}
