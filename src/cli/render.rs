use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use egui::{ColorImage, Context};

use super::setup::SetupFlags;
use super::{Outcome, status, tell};
use crate::app::{App, Home, Session};
use crate::files::{self, Parts};
use crate::paint::export;
use crate::paint::hud::Places;
use crate::paint::raster::Rasterizer;
use crate::paint::{Heat, Options, Overlay, POINTS_PER_UNIT, Scene, Studio, View, Viewpoint, theme};
use crate::sim::{PlayerId, Tick};

/// The interface needs a few frames to find its sizes.
const SETTLING_FRAMES: u32 = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    /// The tick to draw, at 60 to a second; past the end of the game, its last
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: u32,
    /// Whose eyes to see with: a colour, or a seat from 1
    #[arg(long, value_name = "spectator|PLAYER", default_value = "spectator", value_parser = viewpoint)]
    view: Viewpoint,
    /// The player whose tasks and thoughts are shown
    #[arg(long, value_name = "PLAYER", value_parser = player)]
    select: Option<PlayerId>,
    /// Overlays to draw
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    overlay: Vec<Overlay>,
    /// A heat map to draw on the floor
    #[arg(long, ignore_case = true)]
    heat: Option<Heat>,
    /// Centre on the viewing or selected player at this zoom, rather than fit the whole map
    #[arg(long, value_name = "0.5..3", value_parser = zoom)]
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
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: [usize; 2],
    /// Where to write the picture
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

fn player(text: &str) -> Result<PlayerId, &'static str> {
    PlayerId::parse(text).ok_or("write a player's colour, like red, or a seat from 1 to 15")
}

fn viewpoint(text: &str) -> Result<Viewpoint, &'static str> {
    if text.eq_ignore_ascii_case("spectator") {
        Ok(Viewpoint::Spectator)
    } else {
        player(text).map(Viewpoint::Player)
    }
}

fn zoom(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|zoom| (0.5..=3.0).contains(zoom)).ok_or("write a number from 0.5 to 3")
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    sides.filter(|sides| !sides.contains(&0)).ok_or("write WIDTHxHEIGHT, like 1280x720")
}

impl Args {
    pub fn run(self) -> Outcome {
        ensure!(
            self.size.iter().all(|&side| side <= files::MAX_IMAGE_SIDE as usize),
            "the image is past the limit of 8,192 pixels per side"
        );
        self.setup.protect_from(&self.output)?;
        let setup = self.setup.load()?;
        let viewer = if let Viewpoint::Player(player) = self.view { Some(player) } else { None };
        for player in viewer.into_iter().chain(self.select) {
            ensure!(
                player.index() < setup.params.game.players as usize,
                "{player} is not in a game of {} players",
                setup.params.game.players
            );
        }
        let mut session = Session::new(setup);
        session.seek(Tick(self.tick));
        match session.why_waiting() {
            Some(reason) => tell("warning", format_args!("drawing the map alone, since {reason}")),
            None if session.cursor().0 < self.tick => tell(
                "warning",
                format_args!("the game ended at tick {}, which is drawn instead", session.cursor().0),
            ),
            None => {}
        }
        let selected = viewer.or(self.select).or((self.ui || self.zoom.is_some()).then_some(PlayerId(0)));
        let options = Options {
            viewpoint: self.view,
            selected,
            overlays: self.overlay.iter().copied().collect(),
            heat: self.heat,
            ..Options::default()
        };
        let image = if self.ui { self.window(session, options)? } else { self.canvas(&session, &options) };
        files::write(&self.output, export::png(&image).context("the picture could not be encoded")?)?;
        Ok(status(true))
    }

    fn window(&self, session: Session, options: Options) -> anyhow::Result<ColorImage> {
        let (ctx, layout) = (Context::default(), self.layout.as_deref().map(files::load_layout).transpose()?);
        let mut app = App::new(&ctx, session, options, layout, Home::default());
        app.pose(self.light, self.zoom);
        Ok(Rasterizer::shoot(&ctx, self.size, SETTLING_FRAMES, |ui| app.show(ui)))
    }

    fn canvas(&self, session: &Session, options: &Options) -> ColorImage {
        let (ctx, mut studio, looks) = (Context::default(), Studio::default(), session.params());
        theme::install(&ctx);
        ctx.set_theme(if self.light { egui::Theme::Light } else { egui::Theme::Dark });
        Rasterizer::shoot(&ctx, self.size, 1, |ui| {
            let rect = ui.max_rect();
            let places =
                Places::new(rect, Parts { controls: false, ..Parts::default() }, looks.game.players as usize);
            let overview = View::overview(rect, session.level(), &places.covered());
            let picture = match session.moment() {
                Some(moment) => {
                    let close_up = |(zoom, player)| View {
                        rect,
                        centre: moment.place(player),
                        scale: zoom * POINTS_PER_UNIT,
                    };
                    let view = self.zoom.zip(options.selected).map_or(overview, close_up);
                    studio.paint(
                        ui.ctx(),
                        &Scene { moment, looks, options, lead: session.lead() },
                        view,
                        &places,
                    )
                }
                None => studio.paint_level(ui.ctx(), session.level(), looks, options, overview),
            };
            ui.painter().extend(picture.world.into_iter().chain(picture.hud));
        })
    }
}
