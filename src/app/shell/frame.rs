//! One frame: time passes, everything is laid out, and then the commands are executed.

use egui::{CentralPanel, Context, Frame, Theme, Ui, ViewportCommand};
use web_time::{Duration, Instant};

use super::{App, menu_bar, playback_bar, sound, tips};
use crate::app::canvas::PaintCost;
use crate::app::command::{Command, pressed_commands};
use crate::app::dialogs::Dialog;
use crate::app::logging::take_warnings;
use crate::app::panel::PanelContext;
use crate::app::panels::Stage;
use crate::app::session::{DocumentKind, Documents, Hovered, Motion, SessionMessage};
use crate::app::widgets::take_refusal;
use crate::files::{self, Tab};
use crate::host::{Arrival, page};
use crate::paint::Viewpoint;

/// A frame that takes longer than this is logged.
const SLOW_FRAME: Duration = Duration::from_millis(33);

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// On macOS, Cmd+Q ends the program with no close request, and drops nothing.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        _ = self.keep_work_now();
    }
}

impl App {
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        ctx.set_theme(if self.state.settings.light {
            Theme::Light
        } else {
            Theme::Dark
        });
        let started = Instant::now();
        self.advance(&ctx);
        let simulated = Instant::now();

        // A field hands over its value in the frame in which it loses the focus.
        let after_typing = std::mem::take(&mut self.after_typing);
        if !after_typing.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        let was_typing = ctx.text_edit_focused() && self.dialog.is_none();
        let mut commands = if self.dialog.is_none() {
            pressed_commands(&ctx)
        } else {
            Vec::new()
        };
        commands.extend(command_to_open(&ctx));
        let hovered = self.lay_out(ui, &mut commands);
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::Quit);
        }
        if self.dock.is_visible(Tab::Performance) {
            self.record_performance(&ctx, simulated - started, simulated.elapsed());
        }
        if was_typing {
            self.after_typing = commands
                .extract_if(.., |command| command.takes_typed_values())
                .collect();
            if !self.after_typing.is_empty() {
                ctx.request_repaint();
            }
        }
        commands.extend(after_typing);
        let laid_out = Instant::now();
        let command_count = commands.len();
        self.finish_frame(&ctx, commands, hovered);
        if started.elapsed() > SLOW_FRAME {
            log::debug!(
                "slow frame: {:.1?} playing, {:.1?} laying out with {:.1?} on the canvas, {:.1?} for {command_count} commands and keeping work",
                simulated - started,
                laid_out - simulated,
                self.canvas.cost.painting,
                laid_out.elapsed(),
            );
        }
    }

    fn advance(&mut self, ctx: &Context) {
        if let Err(error) = self.read_seat_keys(ctx) {
            self.notices.error(error);
        }
        self.panels
            .seats
            .trial
            .keep_to(self.state.session.agent_commands());
        // Nobody is to be killed while they read the help.
        let is_held_by_dialog = self.dialog.is_some() && self.state.seat().is_some();
        let session = &mut self.state.session;
        match session.poll_compiler() {
            Ok(Some(level_shapes)) => self.renderer.adopt(level_shapes),
            Ok(None) => {}
            Err(error) => self.notices.error(error),
        }
        let before = session.cursor();
        if !is_held_by_dialog && session.advance(ctx.input(|input| input.stable_dt).into()) {
            ctx.request_repaint();
        }
        let is_audible = session.time().motion() != Motion::RunUntil;
        self.show_messages(ctx);
        self.state.refresh();
        if let Some(scene) = self
            .state
            .scene()
            .filter(|scene| is_audible && scene.moment.tick > before)
        {
            for effect in sound::heard_since(&scene, before) {
                self.speaker.play(effect, self.state.settings.volume);
            }
        }
    }

    /// Shows everything, adds to `commands`, and gives what the pointer is over.
    fn lay_out(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> Hovered {
        let mut hovered = Hovered::default();
        let mut cx = PanelContext::new(&self.state, &mut self.renderer, &mut hovered, commands);
        egui::Panel::top("bars").show(ui, |ui| {
            menu_bar::show(ui, &mut cx);
            ui.horizontal(|ui| playback_bar::show(ui, &mut cx, self.canvas.camera.mode()));
            ui.add_space(1.0);
        });
        tips::show(ui, &mut cx);
        self.canvas.cost = PaintCost::default();
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            self.dock
                .show(ui, &mut self.canvas, &mut self.panels, &mut cx)
        });
        if let Some(dialog) = &mut self.dialog {
            let stays_open = dialog.show(ui.ctx(), &mut cx);
            if !stays_open {
                self.dialog = None;
            }
        }
        // A notice would be in the picture.
        if self.pending_picture.is_none() {
            self.notices.show(ui.ctx());
        }
        hovered
    }

    fn record_performance(&mut self, ctx: &Context, simulation: Duration, layout: Duration) {
        let cost = self.canvas.cost;
        let stages = [
            (Stage::Simulation, simulation),
            (Stage::Vision, cost.vision),
            (Stage::Painting, cost.painting.saturating_sub(cost.vision)),
            (Stage::Interface, layout.saturating_sub(cost.painting)),
        ];
        self.panels.performance.record(ctx, stages, cost.particles);
    }

    fn show_messages(&mut self, ctx: &Context) {
        for message in self.state.session.take_messages() {
            match message {
                SessionMessage::Info(text) => self.notices.info(text),
                SessionMessage::Error(text) => self.notices.error(text),
                SessionMessage::BreakpointHit { text, player } => {
                    self.notices.info(text);
                    let options = &mut self.state.options;
                    if player.is_some() && options.viewpoint == Viewpoint::Spectator {
                        options.selected = player;
                    }
                }
                // The Seats tab has the failure too, so a dialog that is being answered can stay.
                SessionMessage::AgentFailed(failure) if self.dialog.is_some() => {
                    self.notices.error(failure)
                }
                SessionMessage::AgentFailed(failure) => {
                    self.dialog = Some(Dialog::AgentFailed(failure))
                }
            }
            ctx.request_repaint();
        }
    }

    fn finish_frame(&mut self, ctx: &Context, commands: Vec<Command>, hovered: Hovered) {
        if !commands.is_empty() || hovered != self.state.hovered {
            ctx.request_repaint();
        }
        self.state.hovered = hovered;
        for warning in take_warnings() {
            self.notices.error(warning);
        }
        if let Some(reason) = take_refusal(ctx) {
            self.notices.error(reason);
            ctx.request_repaint();
        }
        self.execute_all(ctx, commands);
        self.take_canvas_picture(ctx);
        self.show_messages(ctx);
        self.state.refresh();
        if !ctx.input(|input| input.pointer.any_down()) {
            self.finish_gesture(ctx);
        }
        let title = window_title(self.state.session.documents());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn execute_all(&mut self, ctx: &Context, commands: Vec<Command>) {
        for command in commands {
            if let Err(error) = self.execute(ctx, command) {
                self.notices.error(error);
            }
        }
    }

    /// Does what can wait until a drag is over.
    fn finish_gesture(&mut self, ctx: &Context) {
        self.gesture.0 += 1;
        self.state.session.time_mut().release();
        let commands = self.keep_work(ctx);
        if !commands.is_empty() {
            self.execute_all(ctx, commands);
            ctx.request_repaint();
        }
        if let Some(warning) = self.fonts.as_ref().and_then(|fonts| fonts.take_warning()) {
            self.notices.error(warning);
        }
        if let Err(error) = self.reload_changed_files(ctx) {
            self.notices.error(error);
        }
        if let Err(error) = self.config.store(&self.state.settings, self.dock.layout()) {
            self.notices.error(error);
        }
    }
}

/// For the files that were dropped or picked, a link that the page was sent to, or the text that it asked the clipboard for.
fn command_to_open(ctx: &Context) -> Option<Command> {
    let paths = match page::next_arrival() {
        Some(Arrival::Link(text)) => return Some(Command::OpenLink(text)),
        Some(Arrival::Paste(text)) => return Some(Command::paste(text)),
        Some(Arrival::Files(paths)) => paths,
        None => ctx.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .collect()
        }),
    };
    files::main_file(&paths).cloned().map(Command::Open)
}

fn window_title(documents: &Documents) -> String {
    let name = match documents
        .path(DocumentKind::Map)
        .and_then(|path| path.file_name())
    {
        Some(file_name) => file_name.display().to_string(),
        None => documents.map().name.clone(),
    };
    let unsaved_mark = if documents.is_map_unsaved() { "*" } else { "" };
    format!("{name}{unsaved_mark} - Ghostlight")
}
