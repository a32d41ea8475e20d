//! One frame: time passes, everything is laid out, and then the commands are executed.

use egui::{CentralPanel, Context, Frame, Theme, Ui, ViewportCommand};
use web_time::{Duration, Instant};

use super::bars::{menu_bar, playback_bar, small_window, tips};
use super::workbench::Workbench;
use super::{App, sound};
use crate::app::canvas::PaintCost;
use crate::app::command::{Command, FLIP_KEY, FileAction, pressed_commands};
use crate::app::logging::take_warnings;
use crate::app::panel::PanelContext;
use crate::app::panels::Stage;
use crate::app::session::{DocumentKind, Documents, Hovered, Motion};
use crate::app::widgets::take_refusal;
use crate::files::{self, Tab};
use crate::host::{Arrival, page};

/// A frame that takes longer than this is logged.
const SLOW_FRAME: Duration = Duration::from_millis(33);

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Writes the work once more: on macOS, Cmd+Q ends the program with no close request, and drops nothing.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        _ = self.keeper.keep_now(&self.workbench);
    }
}

impl App {
    /// Runs one frame in `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        ctx.set_theme(if self.workbench.state.settings.light {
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
        let was_typing = ctx.text_edit_focused() && !self.feedback.has_dialog();
        let mut commands = if self.feedback.has_dialog() {
            Vec::new()
        } else {
            pressed_commands(&ctx)
        };
        let is_key_free = !ctx.text_edit_focused()
            && !self.feedback.has_dialog()
            && self.workbench.state.seat().is_none();
        self.workbench.state.comparing.is_flipped =
            is_key_free && ctx.input(|input| input.key_down(FLIP_KEY));
        commands.extend(command_to_open(&ctx, &self.picking_for));
        let hovered = self.lay_out(ui, &mut commands);
        // Closing goes through Quit, which keeps the work first and may have to ask.
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::Quit);
        }
        if self.workbench.dock.is_visible(Tab::Performance) {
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
                self.workbench.canvas.cost.painting,
                laid_out.elapsed(),
            );
        }
    }

    /// Reads the seat's keys, plays the game on by one frame's time, and makes its sounds.
    fn advance(&mut self, ctx: &Context) {
        let keys = self
            .seat
            .read_keys(ctx, &mut self.workbench, self.feedback.has_dialog());
        self.feedback.report(keys);
        let Workbench { state, panels, .. } = &mut self.workbench;
        panels.seats.trial.keep_to(state.session.agent_commands());
        // Nobody is to be killed while they read the help.
        let is_held_by_dialog = self.feedback.has_dialog() && state.seat().is_some();
        let session = &mut state.session;
        match session.poll_compiler() {
            Ok(Some(level_shapes)) => self.renderer.adopt(level_shapes),
            Ok(None) => {}
            Err(error) => self.feedback.error(error),
        }
        let before = session.cursor();
        if !is_held_by_dialog && session.advance(ctx.input(|input| input.stable_dt).into()) {
            ctx.request_repaint();
        }
        let is_audible = session.time().motion() != Motion::RunUntil;
        self.feedback.take_messages(ctx, state);
        state.refresh();
        if let Some(scene) = state
            .scene()
            .filter(|scene| is_audible && scene.moment.tick > before)
        {
            for effect in sound::heard_since(&scene, before) {
                self.speaker.play(effect, state.settings.volume);
            }
        }
    }

    /// Shows everything, adds to `commands`, and gives what the pointer is over.
    fn lay_out(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> Hovered {
        let mut hovered = Hovered::default();
        let Workbench {
            state,
            canvas,
            panels,
            dock,
            ..
        } = &mut self.workbench;
        let mut cx = PanelContext::new(state, &mut self.renderer, &mut hovered, commands);
        canvas.cost = PaintCost::default();
        if small_window::is_too_small(ui) {
            small_window::show_bars(ui, &mut cx);
            CentralPanel::default()
                .frame(Frame::NONE)
                .show(ui, |ui| canvas.show(ui, &mut cx, panels, &[Tab::Canvas]));
        } else {
            egui::Panel::top("bars").show(ui, |ui| {
                menu_bar::show(ui, &mut cx);
                ui.horizontal(|ui| playback_bar::show(ui, &mut cx, canvas.camera.mode()));
                ui.add_space(1.0);
            });
            tips::show(ui, &mut cx);
            CentralPanel::default()
                .frame(Frame::NONE)
                .show(ui, |ui| dock.show(ui, canvas, panels, &mut cx));
        }
        self.feedback.show_dialog(ui.ctx(), &mut cx);
        // A notice would be in the picture.
        if !self.canvas_picture.is_pending() {
            self.feedback.show_notices(ui.ctx());
        }
        hovered
    }

    /// Hands this frame's timings to the Performance tab.
    fn record_performance(&mut self, ctx: &Context, simulation: Duration, layout: Duration) {
        let cost = self.workbench.canvas.cost;
        let stages = [
            (Stage::Simulation, simulation),
            (Stage::Vision, cost.vision),
            (Stage::Painting, cost.painting.saturating_sub(cost.vision)),
            (Stage::Interface, layout.saturating_sub(cost.painting)),
        ];
        self.workbench
            .panels
            .performance
            .record(ctx, stages, cost.particles);
    }

    /// Executes the frame's commands, and brings the notices, the state and the title up to date.
    fn finish_frame(&mut self, ctx: &Context, commands: Vec<Command>, hovered: Hovered) {
        if !commands.is_empty() || hovered != self.workbench.state.hovered {
            ctx.request_repaint();
        }
        self.workbench.state.hovered = hovered;
        for warning in take_warnings() {
            self.feedback.error(warning);
        }
        if let Some(reason) = take_refusal(ctx) {
            self.feedback.error(reason);
            ctx.request_repaint();
        }
        self.execute_all(ctx, commands);
        if let Some(picture) =
            self.canvas_picture
                .poll(ctx, &self.workbench.canvas, &mut self.feedback)
        {
            self.ask_for_path(ctx, FileAction::SaveCanvasPicture(picture.into()), None);
        }
        self.feedback.take_messages(ctx, &mut self.workbench.state);
        self.workbench.state.refresh();
        if !ctx.input(|input| input.pointer.any_down()) {
            self.finish_gesture(ctx);
        }
        let title = window_title(self.workbench.state.session.documents());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            page::set_title(&title);
            self.title = title;
        }
    }

    fn execute_all(&mut self, ctx: &Context, commands: Vec<Command>) {
        for command in commands {
            if let Err(error) = self.execute(ctx, command) {
                self.feedback.error(error);
            }
        }
    }

    /// Does what can wait until a drag is over: keeps the work, reloads changed files and stores the settings.
    fn finish_gesture(&mut self, ctx: &Context) {
        self.workbench.end_gesture();
        if self.workbench.state.session.is_rereading() {
            ctx.request_repaint();
        }
        // A finished experiment is kept even while its tab is hidden.
        self.workbench.panels.experiments.watch_jobs(ctx);
        self.workbench.panels.seats.trial.watch_job(ctx);
        let commands = self.keeper.keep(ctx, &self.workbench, &mut self.feedback);
        if !commands.is_empty() {
            self.execute_all(ctx, commands);
            ctx.request_repaint();
        }
        if let Some(warning) = self.fonts.as_ref().and_then(|fonts| fonts.take_warning()) {
            self.feedback.error(warning);
        }
        let reloaded = self
            .watcher
            .reload_changed(ctx, &mut self.workbench, &mut self.feedback);
        self.feedback.report(reloaded);
        let stored = self
            .config
            .store(&self.workbench.state.settings, self.workbench.dock.layout());
        self.feedback.report(stored);
    }
}

/// The command for what has arrived from outside: dropped or picked files, a link, or pasted text.
fn command_to_open(ctx: &Context, picking_for: &FileAction) -> Option<Command> {
    let paths = match page::next_arrival() {
        Some(Arrival::Link(text)) => return Some(Command::OpenLink(text)),
        Some(Arrival::Paste(text)) => return Some(Command::paste(text)),
        Some(Arrival::Picked(paths)) => {
            let path = files::main_file(&paths)?.clone();
            return Some(Command::RunFileAction {
                action: picking_for.clone(),
                path,
            });
        }
        Some(Arrival::Dropped(paths)) => paths,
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
