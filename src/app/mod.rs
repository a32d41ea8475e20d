//! The window. Panels read the [`State`] and queue [`Command`]s, which are carried out after the frame.

#![allow(clippy::disallowed_methods, reason = "the window has a wall clock, which never reaches a game")]

mod bars;
mod canvas;
mod clipboard;
mod command;
mod dialogs;
mod dock;
mod documents;
mod execute;
mod home;
mod job;
mod keys;
mod notices;
mod panels;
mod recovery;
mod safekeeping;
mod session;
mod sound;
mod state;
mod switch;
mod tips;
mod travel;
mod undo;
mod watch;
mod widgets;

#[cfg(test)]
mod tests;

use std::time::Instant;

use canvas::Canvas;
use command::Command;
use dialogs::Dialog;
use egui::{CentralPanel, Context, Frame, Ui, ViewportCommand};
pub use home::Home;
use panels::{Panels, Stage};
#[cfg(feature = "bench")]
pub use session::Motion;
use session::News;
pub use session::Session;
use state::{Cx, Hints, State};

use crate::files::{Layout, Tab};
use crate::game::Gesture;
use crate::paint::{PaintOptions, Renderer, theme};

pub struct App {
    state: State,
    dock: dock::Dock,
    canvas: Canvas,
    panels: Panels,
    renderer: Renderer,
    dialog: Option<Dialog>,
    notices: notices::Notices,
    home: Home,
    recovery: recovery::Recovery,
    /// Work from a crashed window that is on offer.
    rescue: Option<recovery::Rescue>,
    /// On the map's file and on the preset's.
    watches: [watch::Watch; 2],
    speaker: sound::Speaker,
    /// Moves on whenever no mouse button is down, so all that one drag does shares it.
    gesture: Gesture,
    title: String,
    /// The user has agreed to lose unsaved work.
    may_close: bool,
}

impl App {
    /// Without a `layout`, the last one returns.
    pub fn new(
        ctx: &Context,
        session: Session,
        options: PaintOptions,
        layout: Option<Layout>,
        mut home: Home,
    ) -> Self {
        theme::install(ctx);
        let (settings, last_layout, notices) = home.load();
        let speaker = if home.is_real() { sound::Speaker::open() } else { sound::Speaker::mute() };
        let mut app = Self {
            state: State::new(session, options, settings, speaker.why_silent()),
            dock: dock::Dock::new(&layout.or(last_layout).unwrap_or_else(dock::usual_layout)),
            canvas: Canvas::default(),
            panels: Panels::default(),
            renderer: Renderer::default(),
            dialog: None,
            notices: Default::default(),
            recovery: recovery::Recovery::new(home.recovery_folder()),
            rescue: None,
            watches: Default::default(),
            home,
            speaker,
            gesture: Gesture(0),
            title: String::new(),
            may_close: false,
        };
        notices.into_iter().for_each(|notice| app.notices.complain(notice));
        app.offer_rescue();
        app
    }

    /// Sets up a picture of the window. With a `zoom`, the camera starts on the selected player.
    pub fn pose(&mut self, light: bool, zoom: Option<f64>) {
        self.state.settings.light = light;
        self.canvas.camera.pose(zoom);
    }

    #[cfg(feature = "bench")]
    pub fn cost(&self) -> canvas::Cost {
        self.canvas.cost
    }

    #[cfg(feature = "bench")]
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.state.session
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        ctx.set_theme(if self.state.settings.light { egui::Theme::Light } else { egui::Theme::Dark });
        let started = Instant::now();
        self.advance(&ctx);
        let simulated = Instant::now();

        let (mut commands, mut hints) = (Vec::new(), Hints::default());
        if self.dialog.is_none() {
            commands.extend(keys::pressed(&ctx));
        }
        commands.extend(ctx.input(|input| {
            input.raw.dropped_files.first().map(|file| Command::Open(file.path().to_owned()))
        }));
        let mut cx = Cx {
            state: &self.state,
            renderer: &mut self.renderer,
            commands: &mut commands,
            hints: &mut hints,
        };
        bars::show(ui, &mut cx, self.canvas.camera.mode());
        tips::show(ui, &mut cx);
        self.canvas.cost = Default::default();
        CentralPanel::default()
            .frame(Frame::NONE)
            .show(ui, |ui| self.dock.show(ui, &mut self.canvas, &mut self.panels, &mut cx));
        self.dialog.take_if(|dialog| !dialog.show(&ctx, &mut cx));
        self.notices.show(&ctx);

        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && (self.state.session.has_unsaved_work() || self.state.session.is_preset_unsaved())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::Quit);
        }
        if self.dock.is_visible(Tab::Performance) {
            let cost = self.canvas.cost;
            let stages = [
                (Stage::Simulation, simulated - started),
                (Stage::Vision, cost.vision),
                (Stage::Painting, cost.painting.saturating_sub(cost.vision)),
                (Stage::Interface, simulated.elapsed().saturating_sub(cost.painting)),
            ];
            self.panels.performance.record(&ctx, stages, cost.particles);
        }
        self.finish_frame(&ctx, commands, hints);
    }

    fn advance(&mut self, ctx: &Context) {
        match self.state.session.poll() {
            Ok(level_shapes) => {
                level_shapes.into_iter().for_each(|level_shapes| self.renderer.adopt(level_shapes))
            }
            Err(error) => self.notices.complain(error),
        }
        let session = &mut self.state.session;
        let before = session.cursor();
        if session.advance(ctx.input(|input| input.stable_dt).into()) {
            ctx.request_repaint();
        }
        let is_audible = session.motion != session::Motion::RunUntil;
        self.read_news(ctx);
        if let Some(scene) = self.state.scene().filter(|scene| scene.moment.tick > before && is_audible) {
            sound::cues(&scene, before)
                .into_iter()
                .for_each(|cue| self.speaker.play(cue, self.state.settings.volume));
        }
    }

    fn read_news(&mut self, ctx: &Context) {
        for news in std::mem::take(&mut self.state.session.news) {
            match news {
                News::Remark(text) => self.notices.remark(&text),
                News::Complaint(text) => self.notices.complain(text),
                News::Break(text, player) => {
                    self.notices.remark(&text);
                    let options = &mut self.state.options;
                    options.selected = player
                        .filter(|_| options.viewpoint == crate::paint::Viewpoint::Spectator)
                        .or(options.selected);
                }
                News::Failed(failure) => self.dialog = Some(Dialog::AgentFailed(failure)),
            }
            ctx.request_repaint();
        }
    }

    fn finish_frame(&mut self, ctx: &Context, commands: Vec<Command>, hints: Hints) {
        if !commands.is_empty() || hints != self.state.hints {
            ctx.request_repaint();
        }
        self.state.hints = hints;
        for command in commands {
            if let Err(error) = self.execute(ctx, command) {
                self.notices.complain(error);
            }
        }
        self.read_news(ctx);
        self.state.refresh();
        if !ctx.input(|input| input.pointer.any_down()) {
            self.gesture.0 += 1;
            self.state.session.release();
            for error in [self.safeguard(ctx), self.home.store(&self.state.settings, self.dock.layout())]
                .into_iter()
                .filter_map(Result::err)
            {
                self.notices.complain(error);
            }
        }
        let title = self.state.session.title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
