//! The command that opens the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{anyhow, ensure};

use super::setup::{AgentFlags, SetupFlags};
use super::{Outcome, status, traces};
use crate::app::{App, Preset, Session, Start, UserConfig};
use crate::files::link::{self, Link};
use crate::files::{self, Document, bundled};
use crate::paint::PaintOptions;
use crate::sim::{PlayerId, Tick};
use crate::trace::{self, DEFAULT_PORT};

const WITHOUT_A_DISPLAY: &str = "These commands work without one: run, render, probe, listen, audit, import, export, check, params, replay, sweep, merge, explain, balance, sprites, dataset";

/// The window's size in points. With its frame and a task bar, it fits a screen of 1600 by 900.
const WINDOW_SIZE: [f32; 2] = [1440.0, 790.0];

/// The side of the window's icon, in pixels.
const ICON_SIDE: u32 = 128;

#[derive(clap::Args)]
pub struct Args {
    /// A map, preset, layout, recording, trace or link to open, or a map to import
    #[arg(value_name = "FILE|LINK")]
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    agents: AgentFlags,
    /// A bundled layout (inspect, tune, edit, watch, rewind, study, attach) or a layout file [default: the last one used]
    #[arg(long, value_name = "NAME|FILE")]
    layout: Option<PathBuf>,
    /// Wait for your own game on this port of 127.0.0.1 [default: 7373]
    #[arg(long, value_name = "PORT", num_args = 0..=1)]
    listen: Option<Option<u16>>,
    /// With --listen, also take a web page from this origin; local ones are always taken
    #[arg(long, value_name = "ORIGIN", requires = "listen")]
    allow_origin: Vec<String>,
    /// Do not bring back the last work; it stays under File, Earlier work
    #[arg(long)]
    fresh: bool,
}

impl Args {
    /// Uses a map, a preset or a layout as if `--map`, `--preset` or `--layout` gave it. A recording is returned instead.
    fn apply_file(&mut self, file: &Path) -> anyhow::Result<Option<files::Recording>> {
        let (slot, flag) = match files::open(file)? {
            Document::Map(_) => (&mut self.setup.map.map, "--map"),
            Document::Preset(_) => (&mut self.setup.tuning.preset, "--preset"),
            Document::Layout(_) => (&mut self.layout, "--layout"),
            Document::Recording(recording) => {
                ensure!(
                    self.setup.is_unused(),
                    "{} is a recording, which has its own map, parameters and seed",
                    file.display()
                );
                return Ok(Some(*recording));
            }
        };
        ensure!(
            slot.is_none(),
            "{} and {flag} both say what to open",
            file.display()
        );
        // The leading dot keeps a file from being taken for a bundled name.
        *slot = Some(Path::new(".").join(file));
        Ok(None)
    }

    pub fn run(mut self) -> Outcome {
        let link = self
            .file
            .take_if(|file| file.to_str().is_some_and(link::is_link) && !file.exists());
        let link = link
            .map(|text| Link::parse(&text.to_string_lossy()))
            .transpose()?;
        if let Some(link) = &link {
            ensure!(
                self.setup.is_unused() && self.agents.is_unused(),
                "a link has its own map, parameters, seed and players"
            );
            PaintOptions::of_link(link)?;
        }
        let trace_file = self.file.take_if(|file| trace::is_trace(file));
        let is_about_a_trace = trace_file.is_some() || self.listen.is_some();
        let view = traces::view_on(self.setup.map.map.as_deref().filter(|_| is_about_a_trace))?;
        let games = trace_file
            .as_deref()
            .map(|path| trace::load_games(path, &view))
            .transpose()?;
        // Only what cannot be opened as it is gets imported.
        let foreign_file = self
            .file
            .take_if(|file| files::is_foreign(file) && files::open(file).is_err());
        if let Some(path) = &foreign_file {
            ensure!(
                self.setup.map.map.is_none(),
                "{} and --map both say what to open",
                path.display()
            );
        }
        let foreign_map = foreign_file
            .as_deref()
            .map(files::read_foreign)
            .transpose()?;
        let recording = match self.file.take() {
            Some(file) => self.apply_file(&file)?,
            None => None,
        };
        let layout = self
            .layout
            .as_deref()
            .or(is_about_a_trace.then_some(Path::new("attach")));
        let layout = layout.map(files::load_layout).transpose()?;
        let has_file =
            link.is_some() || recording.is_some() || foreign_map.is_some() || games.is_some();
        let says_what_to_open = has_file || !self.setup.is_unused() || !self.agents.is_unused();
        let start = match (self.fresh, says_what_to_open) {
            (true, _) => Start::Afresh,
            (false, true) => Start::AsGiven,
            (false, false) => Start::Resume,
        };
        self.setup.map.may_be_draft = true;
        let mut setup = self.setup.load()?;
        if let Some(recording) = &recording {
            setup.params = recording.run.history().at(Tick(0)).rules.clone().into();
        }
        let preset = self.setup.preset()?;
        let map_file = self
            .setup
            .map
            .map
            .take()
            .filter(|name| bundled::find(bundled::MAPS, name).is_none());
        let mut session = Session::new(self.agents.seat(setup)?);
        session.set_agent_commands(self.agents.agent_commands());
        if let Some(path) = map_file.clone() {
            let map = session.map().clone();
            session.documents_mut().set_map_file(path, map);
        }
        if let Some(name) = &preset {
            session.documents_mut().set_preset(Preset::load(name)?);
        }

        if let Some(recording) = recording {
            session.open_recording(recording, None);
        }

        let viewport = egui::ViewportBuilder::default()
            .with_app_id("ghostlight")
            .with_inner_size(WINDOW_SIZE)
            .with_icon(Arc::new(icon()));
        let options = PaintOptions::at_start();
        let create = |eframe: &eframe::CreationContext| {
            let mut app = App::new(
                &eframe.egui_ctx,
                session,
                options,
                layout,
                UserConfig::of_user(),
            );
            app.start(start);
            if let Some(map) = &map_file {
                app.open_picture_of(map);
            }
            if let Some(link) = &link {
                app.open_link(link)?;
            }
            if let Some(source) = foreign_map {
                app.open_foreign_map(source)?;
            }
            if let Some(games) = games {
                app.open_trace(games);
            }
            if let Some(port) = self.listen {
                app.listen(
                    &eframe.egui_ctx,
                    port.unwrap_or(DEFAULT_PORT),
                    self.allow_origin,
                    view,
                )?;
            }
            Ok(Box::new(app) as _)
        };
        match eframe::run_native(
            "Ghostlight",
            eframe::NativeOptions {
                viewport,
                system_font_fallback: false,
                ..Default::default()
            },
            Box::new(create),
        ) {
            Ok(()) => Ok(status(true)),
            Err(eframe::Error::WinitEventLoop(_)) => Err(anyhow!(
                "there is no display to open the window on. {WITHOUT_A_DISPLAY}"
            )),
            Err(eframe::Error::AppCreation(error)) => Err(anyhow!(error)),
            Err(error) => Err(anyhow!(
                "the display could not show the window ({error}). {WITHOUT_A_DISPLAY}"
            )),
        }
    }
}

/// The first player's ghost, opaque.
fn icon() -> egui::IconData {
    use crate::paint::sprites::ghost::{GhostFrame, render};
    use crate::paint::sprites::{Figure, Tail};
    let ghost = crate::params::GhostParams {
        base_alpha: 1.0,
        ..crate::params::Params::default().ghost
    };
    let frame = GhostFrame {
        size: [ICON_SIDE as usize; 2],
        origin: egui::pos2(70.0, 64.0),
        scale: 66.0,
        rim_factor: 1.5,
    };
    let image = render(
        &ghost,
        &Tail::new(0, PlayerId(0)),
        Figure::Suit(crate::paint::color::player(PlayerId(0))),
        0.0,
        frame,
    );
    egui::IconData {
        rgba: image
            .pixels
            .iter()
            .flat_map(egui::Color32::to_srgba_unmultiplied)
            .collect(),
        width: ICON_SIDE,
        height: ICON_SIDE,
    }
}
