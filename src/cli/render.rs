use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use egui::{ColorImage, Context};

use super::setup::{SETUP_FLAG_IDS, SetupFlags};
use super::values::{parse_number_in, parse_player};
use super::{Outcome, Outputs, status, tell};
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

/// The interface needs a few frames to find its sizes.
const SETTLING_FRAMES: u32 = 4;

const MAX_ZOOM: f64 = 3.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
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
    /// Draw from a recording instead of playing a game
    #[arg(long, value_name = "FILE", conflicts_with_all = SETUP_FLAG_IDS)]
    recording: Option<PathBuf>,
    /// Draw the moment of a link, as the link shows it
    #[arg(long, conflicts_with_all = SETUP_FLAG_IDS, conflicts_with_all = ["tick", "recording", "view", "select", "overlay", "heat", "zoom"])]
    link: Option<String>,
    /// Whose eyes to see with: a colour, or a seat from 1
    #[arg(long, value_name = "spectator|PLAYER", default_value = "spectator", value_parser = parse_viewpoint)]
    view: Viewpoint,
    /// The player whose tasks and thoughts are shown
    #[arg(long, value_name = "PLAYER", value_parser = parse_player)]
    select: Option<PlayerId>,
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

fn parse_viewpoint(text: &str) -> Result<Viewpoint, &'static str> {
    if text.eq_ignore_ascii_case("spectator") {
        Ok(Viewpoint::Spectator)
    } else {
        parse_player(text).map(Viewpoint::Player)
    }
}

fn parse_zoom(text: &str) -> Result<f64, String> {
    parse_number_in(text, 0.5..=MAX_ZOOM)
}

fn parse_speed(text: &str) -> Result<f64, String> {
    parse_number_in(text, 0.05..=100.0)
}

fn parse_size(text: &str) -> Result<[usize; 2], &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    sides
        .filter(|sides| !sides.contains(&0))
        .ok_or("write WIDTHxHEIGHT, like 1280x720")
}

impl Args {
    pub fn run(mut self) -> Outcome {
        let inputs = self
            .setup
            .inputs()
            .chain(&self.recording)
            .chain(&self.layout);
        let output = Outputs::reading(inputs).claim_picture(&self.output, Endings::PICTURE)?;
        let format = self.check_output()?;
        let link = self.link.as_deref().map(Link::parse).transpose()?;
        let mut session = match &link {
            Some(link) => self.apply_link(link)?,
            None => Session::new(self.setup.load()?),
        };
        if let Some(path) = &self.recording {
            session.open_recording(files::load_recording(path)?, None);
        }
        self.check_players(session.params().game.players)?;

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
        let capture = self.capture_settings(&session, link.as_ref());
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

    fn viewer(&self) -> Option<PlayerId> {
        match self.view {
            Viewpoint::Player(player) => Some(player),
            Viewpoint::Spectator => None,
        }
    }

    fn check_players(&self, players: u32) -> anyhow::Result<()> {
        for player in [self.viewer(), self.select].into_iter().flatten() {
            ensure!(
                player.index() < players as usize,
                "{player} is not in a game of {players} players"
            );
        }
        Ok(())
    }

    fn capture_settings(&self, session: &Session, link: Option<&Link>) -> CaptureSettings {
        // The panels and a zoom both need a player to show.
        let selected = if link.is_some() {
            self.select
        } else {
            self.viewer().or(self.select)
        };
        let selected = selected.or((self.ui || self.zoom.is_some()).then_some(PlayerId(0)));
        let options = PaintOptions {
            viewpoint: self.view,
            selected,
            overlays: self.overlay.iter().copied().collect(),
            heat: self.heat,
            ..PaintOptions::default()
        };
        CaptureSettings {
            size: self.size,
            light: self.light,
            framing: match link.and_then(|link| link.view.camera) {
                Some(camera) if !camera.is_following => self.framing_of(camera),
                _ => self.zoom.map_or(Framing::WholeMap, Framing::CloseUp),
            },
            options,
            looks: session.params().clone(),
        }
    }

    /// Takes the link's values for those of the flags.
    fn apply_link(&mut self, link: &Link) -> anyhow::Result<Session> {
        let options = PaintOptions::of_link(link)?;
        self.tick = link.tick.0;
        self.view = options.viewpoint;
        self.select = options.selected;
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
