//! Exporting a range of ticks as pictures.

use std::path::PathBuf;

use egui::{DragValue, Grid, ProgressBar, Ui};

use super::buttons;
use crate::app::command::Command;
use crate::app::documents::Errand;
use crate::app::job::Job;
use crate::app::state::{Cx, State};
use crate::app::widgets::{hint, toggle};
use crate::game::History;
use crate::paint::PaintOptions;
use crate::paint::film::{CaptureSettings, Film};
use crate::sim::Tick;

pub struct FilmSetup {
    film: Film,
    last: Tick,
    size: [usize; 2],
    close_up: bool,
    gif: bool,
}

impl FilmSetup {
    /// Starts from the marked range, or else the last five seconds.
    pub fn new(state: &State) -> Option<Self> {
        let moment = state.moment()?;
        let (from, to) = state.session.range.unwrap_or((moment.tick.after(-5.0), moment.tick));
        let last = moment.history.last();
        Some(Self {
            film: Film { from: from.min(last), to: to.min(last), rate: 20, speed: 1.0 },
            last,
            size: [960, 540],
            close_up: false,
            gif: true,
        })
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        ui.heading("Export a film");
        let Film { from, to, rate, speed } = &mut self.film;
        Grid::new("film").show(ui, |ui| {
            ui.label("Ticks");
            ui.add(DragValue::new(&mut from.0).range(0..=self.last.0)).accessible_name("First tick");
            ui.add(DragValue::new(&mut to.0).range(0..=self.last.0)).accessible_name("Last tick");
            ui.weak(format!("{from} to {to}"));
            ui.end_row();
            ui.label("Pace");
            ui.add(DragValue::new(rate).range(1..=50).suffix(" frames/s")).accessible_name("Frame rate");
            ui.add(DragValue::new(speed).range(0.05..=100.0).speed(0.05).suffix("×"))
                .accessible_name("Film speed");
            ui.end_row();
            ui.label("Pixels");
            for (side, name) in self.size.iter_mut().zip(["Width", "Height"]) {
                ui.add(DragValue::new(side).range(16..=crate::files::MAX_IMAGE_SIDE as usize))
                    .accessible_name(name);
            }
            ui.end_row();
            ui.label("Format");
            ui.selectable_value(&mut self.gif, true, "Animated GIF");
            ui.selectable_value(&mut self.gif, false, "PNG frames");
        });
        let state = cx.state;
        if let Some(player) = state.options.selected {
            toggle(ui, &mut self.close_up, &format!("Follow {player} closely"));
        }
        if let Err(error) = self.film.check() {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            return buttons(ui, &["Cancel"]).is_none();
        }
        hint(ui, &format!("{} frames, with the viewpoint and overlays that are on now.", self.film.frames()));
        let answer = buttons(ui, &["Export", "Cancel"]);
        let options = PaintOptions { highlighted: None, ..state.options.clone() };
        let shot = CaptureSettings {
            size: self.size,
            light: state.settings.light,
            zoom: self.close_up.then_some(2.0),
            options,
            looks: state.session.params().clone(),
        };
        cx.send_if(
            answer == Some(0),
            Command::Ask(Errand::ExportFilm(self.film.clone(), shot.into(), self.gif)),
        );
        answer.is_none()
    }
}

/// The frames begun, and how it ended.
pub struct Filming {
    job: Job<(usize, Option<anyhow::Result<()>>)>,
    frames: usize,
    path: PathBuf,
}

impl Filming {
    pub fn start(film: Film, shot: CaptureSettings, history: History, path: PathBuf) -> Self {
        let (frames, target) = (film.frames(), path.clone());
        let job = Job::start((0, None), move |desk| {
            let go_on = |frame| {
                desk.state().0 = frame;
                !desk.is_stopped()
            };
            let written = film.write(&target, &history, &shot, go_on);
            desk.state().1 = Some(written);
        });
        Self { job, frames, path }
    }

    pub fn show(&self, ui: &mut Ui) -> bool {
        ui.heading("Export a film");
        let is_running = self.job.is_running(ui.ctx());
        match &*self.job.state() {
            (_, Some(Ok(()))) => ui.label(format!("Saved {} frames: {}", self.frames, self.path.display())),
            (_, Some(Err(error))) => ui.colored_label(ui.visuals().error_fg_color, format!("{error:#}")),
            (frame, None) => ui.add(
                ProgressBar::new(*frame as f32 / self.frames as f32)
                    .text(format!("Frame {frame} of {}", self.frames)),
            ),
        };
        buttons(ui, &[if is_running { "Cancel" } else { "Close" }]).is_none()
    }
}
