//! Executes commands.

use egui::{Context, ViewportCommand};

use super::App;
use super::pending_picture::PictureUse;
use super::replacing::IfUnkept;
use crate::app::command::Command;
use crate::app::dialogs::{Dialog, FilmSetup, ImportDialog};
use crate::app::session::{DocumentKind, Piece, UndoDirection};
use crate::files::workspace::Workspace;
use crate::files::{Tab, bundled};
use crate::map::MapError;
use crate::paint::{Overlays, Viewpoint};
use crate::sim::PlayerId;

/// What one press of the plus key multiplies the scale by.
const ZOOM_STEP: f64 = 1.25;

impl App {
    pub(in crate::app) fn execute(
        &mut self,
        ctx: &Context,
        command: Command,
    ) -> anyhow::Result<()> {
        if let Some(player) = self
            .state
            .spoiler_free_player()
            .filter(|&own| command.leaves_view_of(own))
        {
            self.notices.info(format!(
                "You play {player}. Switch on Spoilers to see more than {player} does"
            ));
            return Ok(());
        }
        if command == Command::Undo(None) && self.take_back_corner() {
            return Ok(());
        }
        let session = &mut self.state.session;
        let options = &mut self.state.options;
        let camera = &mut self.canvas.camera;
        match command {
            Command::PlayPause => session.play_or_pause(),
            Command::Step(ticks) => session.seek(session.cursor().plus(ticks)),
            Command::Seek(tick) => session.seek(tick),
            Command::JumpTo { tick, place } => {
                session.jump_to(tick);
                if let Some(place) = place {
                    camera.look_at(place);
                }
            }
            Command::JumpBack => session.jump_back(),
            Command::GoToFirstGhost => match session.jump_to_first_ghost() {
                Some(ghost) => {
                    options.viewpoint = Viewpoint::Spectator;
                    options.selected = Some(ghost);
                    camera.follow();
                }
                None => self
                    .notices
                    .info("Nobody has died in this game. Kill a player in Intervene"),
            },
            Command::Speed(speed) => session.time_mut().set_speed(speed),
            Command::Faster => session.time_mut().speed_up(),
            Command::Slower => session.time_mut().slow_down(),
            Command::Restart => session.restart(session.seed()),
            Command::NextSeed => {
                session.restart(session.seed().wrapping_add(1));
                session.time_mut().play();
            }
            Command::Seed(seed) => session.restart(seed),
            Command::TimeTravel(command) => self.time_travel(command)?,
            Command::Seat(command) => self.run_seat_command(ctx, command)?,
            Command::OpenGame { params, seed, tick } => {
                session.open_game(&params, seed)?;
                session.seek(tick);
                self.dock.reveal(Tab::Canvas);
            }
            Command::OpenPlayedGame(game) => {
                session.open_played_game(&game.params, game.seed, &game.log)?;
                camera.reset();
                self.dock.reveal(Tab::Canvas);
            }
            Command::SeatAgents(agent_commands) => {
                session.set_agent_commands(agent_commands);
                session.restart(session.seed());
            }
            Command::RetryAgents => session.retry_agents(),
            Command::DismissAgent(player) => session.dismiss_agent(player)?,
            Command::ExportFilm => {
                self.dialog =
                    FilmSetup::new(&self.state, self.canvas.framing()).map(Dialog::FilmSetup)
            }
            Command::SaveCanvasPicture => self.ask_for_canvas_picture(PictureUse::Save),
            Command::CopyCanvasPicture => self.ask_for_canvas_picture(PictureUse::Copy),
            Command::CopyLink => self.copy_link(ctx),
            Command::PageAddress(address) => self.state.settings.page_address = address,

            Command::Select(player) => _ = self.select(player),
            // In a player's view the camera follows the viewer, so the view moves to that player.
            Command::SelectAndFollow(player) if options.viewpoint != Viewpoint::Spectator => {
                self.set_viewpoint(Viewpoint::Player(player));
            }
            Command::SelectAndFollow(player) => {
                if self.select(player) {
                    self.canvas.camera.follow();
                }
            }
            Command::View(viewpoint) => self.set_viewpoint(viewpoint),
            Command::Deselect => {
                options.selected = None;
                options.viewpoint = Viewpoint::Spectator;
            }
            Command::SwitchViewpoint => {
                let other = match options.viewpoint {
                    Viewpoint::Spectator => Viewpoint::Player(options.selected.unwrap_or_default()),
                    Viewpoint::Player(_) => Viewpoint::Spectator,
                };
                self.set_viewpoint(other);
            }
            Command::LookAt(place) => camera.look_at(place),
            Command::ToggleFollow => {
                options.selected = Some(options.selected.unwrap_or_default());
                camera.toggle_follow();
            }
            Command::ResetView => camera.reset(),
            Command::ZoomIn => camera.zoom_by(ZOOM_STEP, None),
            Command::ZoomOut => camera.zoom_by(1.0 / ZOOM_STEP, None),
            Command::DebugOverlay if options.overlays == Overlays::default() => {
                options.overlays = self.state.stashed_overlays;
                // One player's overlays can be read; everyone's cannot.
                options.selected = Some(options.selected.unwrap_or_default());
            }
            Command::DebugOverlay => {
                self.state.stashed_overlays = std::mem::take(&mut options.overlays)
            }
            Command::Overlay(overlay) => options.overlays.toggle(overlay),
            Command::Heat(heat) if options.heat == Some(heat) => options.heat = None,
            Command::Heat(heat) => options.heat = Some(heat),
            Command::Toggle(switch) => switch.toggle(options, &mut self.state.settings),
            Command::Volume(volume) => self.state.settings.volume = volume,

            Command::SetParams { params, label } => {
                session.set_params(*params, &label, self.gesture)
            }
            Command::SetMap { map, label } => session.set_map(*map, &label, self.gesture)?,
            Command::MakePlayable => self.make_playable()?,
            Command::Pick(items) => self.state.picked = items,
            Command::Clipboard(action) => self.run_clipboard_action(ctx, action)?,
            Command::Undo(kind) => self.undo_or_redo(kind, UndoDirection::Undo)?,
            Command::Redo(kind) => self.undo_or_redo(kind, UndoDirection::Redo)?,
            Command::Intervene(intervention) => session.intervene(intervention)?,

            Command::BundledLayout(index) => self.switch_layout(bundled::LAYOUTS[index].name),
            Command::ResetLayout => self.reset_layout(),
            Command::Save => self.save_changes(ctx)?,
            Command::SaveMap => self.save(ctx, Piece::Map, None)?,
            Command::SavePreset => self.save(ctx, Piece::Tuning, None)?,
            Command::SaveThen(piece, next) => self.save(ctx, piece, Some(*next))?,
            Command::AskForPath(action) => self.ask_for_path(ctx, action, None),
            Command::ResumeImport(choices) => {
                self.dialog = Some(Dialog::Import(ImportDialog::resume(*choices).into()));
            }
            Command::EarlierWork => self.dialog = Some(Dialog::EarlierWork(self.earlier_work())),
            Command::AddEarlierGames(folder) => {
                session.add_games(&Workspace::load(&folder)?, &folder)?;
                self.dock.reveal(Tab::Branches);
            }
            Command::DeleteEarlierWork(folder) => {
                self.delete_workspace(&folder);
                // There may be room now for what could not be kept.
                _ = self.keep_work_now();
                self.dialog = Some(Dialog::EarlierWork(self.earlier_work()));
            }
            Command::DiscardThen(command) => self.replace_work(ctx, *command, IfUnkept::Discard)?,
            Command::NewMap
            | Command::BundledMap(_)
            | Command::ImportLabelled(_)
            | Command::UseMapOfGame
            | Command::RemovePicture
            | Command::BundledPreset(_)
            | Command::ReplaceTuning { .. }
            | Command::UseEarlierTuning(_)
            | Command::ResetParams
            | Command::Reload(_)
            | Command::RunFileAction { .. }
            | Command::Open(_)
            | Command::OpenLink(_)
            | Command::OpenEarlierWork(_)
            | Command::StartAfresh
            | Command::DeleteBranch(_)
            | Command::MakeRoomForBranches
            | Command::CheckBalance
            | Command::RunSweep
            | Command::RunTrial
            | Command::KeepWork
            | Command::Quit => self.replace_work(ctx, command, IfUnkept::Ask)?,
            Command::Sequence(commands) => {
                for command in commands {
                    self.execute(ctx, command)?;
                }
            }

            Command::ShowTab(tab) => self.dock.reveal(tab),
            Command::Palette => self.dialog = Some(Dialog::Palette(Default::default())),
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Settings => self.dialog = Some(Dialog::Settings),
            Command::QuitNow => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    /// Says whether the game has that player.
    fn select(&mut self, player: PlayerId) -> bool {
        if player.index() >= self.state.player_count() {
            return false;
        }
        self.state.options.selected = Some(player);
        true
    }

    fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        if let Viewpoint::Player(player) = viewpoint {
            if !self.select(player) {
                return;
            }
            self.canvas.camera.follow();
        }
        self.state.options.viewpoint = viewpoint;
    }

    fn undo_or_redo(
        &mut self,
        kind: Option<DocumentKind>,
        direction: UndoDirection,
    ) -> Result<(), MapError> {
        let session = &mut self.state.session;
        match kind.or(session.documents().last_changed(direction)) {
            Some(kind) => session.undo_or_redo(kind, direction, self.gesture),
            None => Ok(()),
        }
    }
}
