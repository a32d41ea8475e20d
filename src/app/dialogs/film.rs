//! The dialogs that export a range of ticks as a film: its setup, and its progress.

use std::path::PathBuf;

use egui::{Grid, Ui};

use super::buttons::button_row;
use crate::app::command::{Command, FileAction, FilmFormat};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Job, TickRange};
use crate::app::widgets::{NumberField, hint, progress_bar};
use crate::files::MAX_IMAGE_SIDE;
use crate::game::History;
use crate::paint::PaintOptions;
use crate::paint::film::Film;
use crate::paint::offscreen::{CaptureSettings, Framing};
use crate::sim::Tick;

/// With no range marked, a film starts out as this many seconds up to the tick on screen.
const DEFAULT_SECONDS: f64 = 5.0;
const CLOSE_UP_ZOOM: f64 = 2.0;

/// The dialog that asks for a film's ticks, pace, size, camera and format.
pub struct FilmSetup {
    film: Film,
    /// The last tick that has been played.
    last: Tick,
    size: [usize; 2],
    framing: Framing,
    /// What the canvas showed when the dialog opened.
    canvas: Option<Framing>,
    format: FilmFormat,
}

impl FilmSetup {
    /// A setup for the marked range, or else for the last few seconds. `None` while there is no
    /// game.
    pub fn new(state: &AppState, canvas: Option<Framing>) -> Option<Self> {
        let moment = state.moment()?;
        let recent = TickRange {
            from: moment.tick.after(-DEFAULT_SECONDS),
            to: moment.tick,
        };
        let range = state.session.time().range().unwrap_or(recent);
        let last = moment.history.last();
        Some(Self {
            film: Film {
                from: range.from.min(last),
                to: range.to.min(last),
                rate: 20,
                speed: 1.0,
            },
            last,
            size: [960, 540],
            framing: canvas.unwrap_or(Framing::WholeMap),
            canvas,
            format: FilmFormat::Gif,
        })
    }

    /// Draws the dialog, and says whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.heading("Export a film");
        Grid::new("film").show(ui, |ui| self.fields(ui));
        ui.horizontal_wrapped(|ui| {
            ui.label("Camera");
            ui.selectable_value(&mut self.framing, Framing::WholeMap, "Whole map");
            if let Some(canvas) = self.canvas {
                ui.selectable_value(&mut self.framing, canvas, "As on the canvas");
            }
            if let Some(player) = cx.state.options.selected {
                ui.selectable_value(
                    &mut self.framing,
                    Framing::CloseUp(CLOSE_UP_ZOOM),
                    format!("Follow {} closely", cx.state.name(player)),
                );
            }
        });
        if let Err(error) = self.film.check() {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            return button_row(ui, &["Cancel"]).is_none();
        }
        hint(
            ui,
            &format!(
                "{} frames, with the viewpoint and overlays that are on now.",
                self.film.frames()
            ),
        );
        let clicked = button_row(ui, &["Export", "Cancel"]);
        if clicked == Some("Export") {
            cx.send(Command::AskForPath(self.export_action(cx.state)));
        }
        clicked.is_none()
    }

    fn fields(&mut self, ui: &mut Ui) {
        let Film {
            from,
            to,
            rate,
            speed,
        } = &mut self.film;
        ui.label("Ticks");
        ui.add(NumberField::new("First tick", &mut from.0, 0..=self.last.0));
        ui.add(NumberField::new("Last tick", &mut to.0, 0..=self.last.0));
        ui.weak(format!("{from} to {to}"));
        ui.end_row();
        ui.label("Pace");
        ui.add(NumberField::new("Frame rate", rate, 1..=50).unit("frames/s"));
        ui.add(
            NumberField::new("Film speed", speed, 0.05..=100.0)
                .speed(0.05)
                .unit("×"),
        );
        ui.end_row();
        ui.label("Pixels");
        for (side, name) in self.size.iter_mut().zip(["Width", "Height"]) {
            ui.add(NumberField::new(name, side, 16..=MAX_IMAGE_SIDE as usize));
        }
        ui.end_row();
        ui.label("Format");
        ui.selectable_value(&mut self.format, FilmFormat::Gif, "Animated GIF");
        ui.selectable_value(&mut self.format, FilmFormat::PngFrames, "PNG frames");
    }

    /// The action that writes this film, with the look that the window has now.
    fn export_action(&self, state: &AppState) -> FileAction {
        let capture = CaptureSettings {
            size: self.size,
            light: state.settings.light,
            framing: self.framing,
            options: PaintOptions {
                highlighted: None,
                ..state.options.clone()
            },
            looks: state.looks.clone(),
        };
        FileAction::ExportFilm {
            film: self.film.clone(),
            capture: capture.into(),
            format: self.format,
        }
    }
}

/// A film that is being written. Closing the dialog stops that.
pub struct FilmProgress {
    job: Job<FilmStatus>,
    frames: usize,
    path: PathBuf,
}

/// How far the background job has got.
enum FilmStatus {
    Drawing {
        frame: usize,
    },
    /// The outcome, which on success may hold a warning.
    Finished(anyhow::Result<Option<String>>),
}

impl FilmProgress {
    /// Starts to write the film to `path` in the background.
    pub fn start(film: Film, capture: CaptureSettings, history: History, path: PathBuf) -> Self {
        let frames = film.frames();
        let path_for_job = path.clone();
        let job = Job::start(FilmStatus::Drawing { frame: 0 }, async move |worker| {
            let should_go_on = |frame| {
                *worker.state() = FilmStatus::Drawing { frame };
                !worker.is_stopped()
            };
            let written = film
                .write(&path_for_job, &history, &capture, should_go_on)
                .await;
            *worker.state() = FilmStatus::Finished(written);
        });
        Self { job, frames, path }
    }

    /// Draws the progress or the outcome, and says whether the dialog stays open.
    pub fn show(&self, ui: &mut Ui) -> bool {
        ui.heading("Export a film");
        let is_running = self.job.is_running(ui.ctx());
        match &*self.job.state() {
            FilmStatus::Drawing { frame } => {
                progress_bar(ui, *frame as u64, self.frames as u64, self.job.elapsed())
            }
            FilmStatus::Finished(Ok(warning)) => {
                if let Some(warning) = warning {
                    ui.colored_label(ui.visuals().warn_fg_color, warning);
                }
                ui.label(format!(
                    "Saved {} frames: {}",
                    self.frames,
                    self.path.display()
                ));
            }
            FilmStatus::Finished(Err(error)) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("{error:#}"));
            }
        }
        button_row(ui, &[if is_running { "Cancel" } else { "Close" }]).is_none()
    }
}
