//! Dispatches each command to the part of the window that carries it out.

use std::path::Path;

use anyhow::Context as _;
use egui::{Context, ViewportCommand};

use super::canvas_picture::PictureUse;
use super::replacing::{IfUnkept, Replacement};
use super::{App, clipboard, importing, saving, time_travel, your_game};
use crate::app::command::{Command, FileAction};
use crate::app::dialogs::{Dialog, FilmSetup, ImportDialog};
use crate::app::session::{DocumentKind, Piece, UndoDirection};
use crate::files::workspace::Workspace;
use crate::files::{Tab, bundled};
use crate::host;
use crate::map::Map;
use crate::paint::{Overlays, POINTS_PER_UNIT, Viewpoint};
use crate::sim::Tick;
use crate::trace::Trace;

/// What one press of the plus key multiplies the scale by.
const ZOOM_STEP: f64 = 1.25;

/// The zoom at which the first ghost is shown.
const GHOST_ZOOM: f64 = 3.0;

impl App {
    /// Executes one command. A person who plays without spoilers is refused those that leave their view.
    pub(in crate::app) fn execute(
        &mut self,
        ctx: &Context,
        command: Command,
    ) -> anyhow::Result<()> {
        let (workbench, feedback) = (&mut self.workbench, &mut self.feedback);
        if let Some(player) = workbench
            .state
            .spoiler_free_player()
            .filter(|&own| command.leaves_view_of(own))
        {
            feedback.info(format!(
                "You play {player}. Switch on Spoilers to see more than {player} does"
            ));
            return Ok(());
        }
        if command == Command::Undo(None) && workbench.take_back_corner() {
            return Ok(());
        }
        let session = &mut workbench.state.session;
        let options = &mut workbench.state.options;
        let camera = &mut workbench.canvas.camera;
        match command {
            Command::PlayPause => session.play_or_pause(),
            Command::Step(ticks) => session.step(ticks),
            Command::Seek(Tick::NEVER) if session.trace().is_some_and(Trace::is_live) => {
                session.go_live()
            }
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
                    camera.follow_at(GHOST_ZOOM * POINTS_PER_UNIT);
                }
                None if session.trace().is_some() => {
                    feedback.info("Nobody is a ghost in this trace")
                }
                None => feedback.info("Nobody has died in this game. Kill a player in Intervene"),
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
            Command::TimeTravel(command) => {
                time_travel::execute(command, &mut workbench.state, feedback)?
            }
            Command::Game(command) => {
                your_game::execute(ctx, command, workbench, &mut self.layouts, feedback)?
            }
            Command::Seat(command) => self.seat.execute(ctx, command, workbench)?,
            Command::OpenGame { params, seed, tick } => {
                session.open_game(&params, seed)?;
                session.seek(tick);
                workbench.dock.reveal(Tab::Canvas);
            }
            Command::OpenPlayedGame(game) => {
                session.open_played_game(&game.params, game.seed, &game.log)?;
                camera.reset();
                workbench.dock.reveal(Tab::Canvas);
            }
            Command::SeatAgents(agent_commands) => {
                session.set_agent_commands(agent_commands);
                session.restart(session.seed());
            }
            Command::RetryAgents => session.retry_agents(),
            Command::DismissAgent(player) => session.dismiss_agent(player)?,
            Command::ExportFilm => {
                match FilmSetup::new(&workbench.state, workbench.canvas.framing()) {
                    Some(setup) => feedback.open(Dialog::FilmSetup(setup)),
                    None => feedback.close_dialog(),
                }
            }
            Command::SaveCanvasPicture => {
                self.canvas_picture
                    .request(PictureUse::Save, &mut workbench.dock, feedback)
            }
            Command::CopyCanvasPicture => {
                self.canvas_picture
                    .request(PictureUse::Copy, &mut workbench.dock, feedback)
            }
            Command::CopyLink => clipboard::copy_link(ctx, workbench, feedback),
            Command::PageAddress(address) => workbench.state.settings.page_address = address,

            Command::Select(player) => _ = workbench.select(player),
            // In a player's view the camera follows the viewer, so the view moves to that player.
            Command::SelectAndFollow(player) if options.viewpoint != Viewpoint::Spectator => {
                workbench.set_viewpoint(Viewpoint::Player(player));
            }
            Command::SelectAndFollow(player) => {
                if workbench.select(player) {
                    workbench.canvas.camera.follow();
                }
            }
            Command::View(viewpoint) => workbench.set_viewpoint(viewpoint),
            Command::Deselect => {
                options.selected = None;
                options.viewpoint = Viewpoint::Spectator;
            }
            Command::SwitchViewpoint => {
                let other = match options.viewpoint {
                    Viewpoint::Spectator => Viewpoint::Player(options.selected.unwrap_or_default()),
                    Viewpoint::Player(_) => Viewpoint::Spectator,
                };
                workbench.set_viewpoint(other);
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
                options.overlays = workbench.state.stashed_overlays;
                // One player's overlays can be read; everyone's cannot.
                options.selected = Some(options.selected.unwrap_or_default());
            }
            Command::DebugOverlay => {
                workbench.state.stashed_overlays = std::mem::take(&mut options.overlays)
            }
            Command::Overlay(overlay) => options.overlays.toggle(overlay),
            Command::Heat(heat) if options.heat == Some(heat) => options.heat = None,
            Command::Heat(heat) => options.heat = Some(heat),
            Command::Toggle(switch) => switch.toggle(options, &mut workbench.state.settings),
            Command::Volume(volume) => workbench.state.settings.volume = volume,

            Command::SetParams { params, label } => workbench.set_params(*params, &label),
            Command::ToggleSideBySide => workbench.state.comparing.is_one_at_a_time ^= true,
            Command::MarkArt(marks) => {
                options.art = options.art.as_ref().map(|art| art.with_marks(marks).into())
            }
            Command::SetMap { map, label } => workbench.set_map(*map, &label)?,
            Command::MakePlayable => importing::make_playable(workbench, feedback)?,
            Command::Arrange(arrangement) => {
                let mut map = Map::clone(session.map());
                let picked = map.arrange(&workbench.state.picked, arrangement);
                workbench.set_map(map, &arrangement.title().to_lowercase())?;
                workbench.state.picked = picked;
            }
            Command::Pick(items) => workbench.state.picked = items,
            Command::Clipboard(action) => {
                self.clipboard.execute(ctx, action, workbench, feedback)?
            }
            Command::Undo(kind) => workbench.undo_or_redo(kind, UndoDirection::Undo)?,
            Command::Redo(kind) => workbench.undo_or_redo(kind, UndoDirection::Redo)?,
            Command::Intervene(intervention) => session.intervene(intervention)?,

            Command::BundledLayout(index) => {
                self.layouts
                    .switch(bundled::LAYOUTS[index].name, workbench, feedback)
            }
            Command::ResetLayout => self.layouts.reset(workbench, feedback),
            Command::Save => self.save_changes(ctx)?,
            Command::SaveMap => self.save(ctx, Piece::Map, None)?,
            Command::SavePreset => self.save(ctx, Piece::Tuning, None)?,
            Command::SaveThen(piece, next) => self.save(ctx, piece, Some(*next))?,
            Command::AskForPath(action) => self.ask_for_path(ctx, action, None),
            Command::RunFileAction { action, path } if action.writes() => {
                saving::write(&action, &path, workbench, feedback)?
            }
            Command::ResumeImport(import) => {
                let dialog = ImportDialog::new(import.source.clone(), Some(import.answers.clone()));
                feedback.open(Dialog::Import(dialog.into()));
            }
            Command::EarlierWork => feedback.open(Dialog::EarlierWork(self.keeper.earlier_work())),
            Command::AddEarlierGames(folder) => {
                session.add_games(&Workspace::load(&folder)?, &folder)?;
                workbench.dock.reveal(Tab::Branches);
            }
            Command::DeleteEarlierWork(folder) => {
                self.keeper.delete_workspace(&folder);
                // There may be room now for what could not be kept.
                _ = self.keeper.keep_now(workbench);
                feedback.open(Dialog::EarlierWork(self.keeper.earlier_work()));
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
            | Command::PinTuning
            | Command::PinBundledPreset(_)
            | Command::Unpin
            | Command::RemoveArt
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

            Command::ShowTab(tab) => workbench.dock.reveal(tab),
            Command::Palette => feedback.open(Dialog::Palette(Default::default())),
            Command::Help => feedback.open(Dialog::Help),
            Command::Settings => feedback.open(Dialog::Settings),
            Command::QuitNow => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    /// Executes a command that replaces work or quits, by the rule of [`Replacement`].
    fn replace_work(
        &mut self,
        ctx: &Context,
        command: Command,
        if_unkept: IfUnkept,
    ) -> anyhow::Result<()> {
        let mut replacement = Replacement {
            command: &command,
            if_unkept,
            workbench: &mut self.workbench,
            keeper: &mut self.keeper,
            layouts: &mut self.layouts,
            feedback: &mut self.feedback,
        };
        match command {
            Command::Quit if replacement.keep_all() => self.execute(ctx, Command::QuitNow),
            Command::Quit => Ok(()),
            _ => replacement.run(),
        }
    }

    /// Saves each document that has changed, so that "Saved" never stands beside a value that is in no file.
    /// The values of the user's game are saved if they are in view.
    /// With nothing changed, it is the tuning that is saved if that is in view and the map editor is not.
    fn save_changes(&mut self, ctx: &Context) -> anyhow::Result<()> {
        let (session, dock) = (&self.workbench.state.session, &self.workbench.dock);
        let documents = session.documents();
        let is_tuning = dock.is_visible(Tab::Tuning) && !dock.is_visible(Tab::MapEditor);
        let shows_game_values =
            dock.is_visible(Tab::Tuning) && self.workbench.panels.tuning.shows_game_values(session);
        let last = shows_game_values.then_some(Command::AskForPath(FileAction::SaveGamePreset));
        match (
            documents.is_map_unsaved(),
            documents.is_tuning_unsaved(),
            last,
        ) {
            (true, true, None) => self.save(ctx, Piece::Map, Some(Command::SavePreset)),
            (true, true, Some(last)) => self.save(
                ctx,
                Piece::Map,
                Some(Command::SaveThen(Piece::Tuning, last.into())),
            ),
            (true, false, last) => self.save(ctx, Piece::Map, last),
            (false, true, last) => self.save(ctx, Piece::Tuning, last),
            (false, false, Some(last)) => self.execute(ctx, last),
            (false, false, None) if is_tuning => self.save(ctx, Piece::Tuning, None),
            (false, false, None) => self.save(ctx, Piece::Map, None),
        }
    }

    /// Saves a piece of work to its file, or asks for one. `then` follows once it is saved.
    fn save(&mut self, ctx: &Context, piece: Piece, then: Option<Command>) -> anyhow::Result<()> {
        let action = FileAction::saving(piece).context("that has no file of its own")?;
        let documents = self.workbench.state.session.documents();
        let own_file = match piece {
            Piece::Map => documents.path(DocumentKind::Map),
            Piece::Tuning => documents.path(DocumentKind::Preset),
            Piece::Game(_) | Piece::Attachment(_) => None,
        };
        let Some(path) = own_file.map(Path::to_owned) else {
            self.ask_for_path(ctx, action, then);
            return Ok(());
        };
        self.execute(ctx, Command::RunFileAction { action, path })?;
        match then {
            Some(next) => self.execute(ctx, next),
            None => Ok(()),
        }
    }

    /// Asks for the path of `action`. `then` follows once the action has been done.
    pub(super) fn ask_for_path(
        &mut self,
        ctx: &Context,
        action: FileAction,
        then: Option<Command>,
    ) {
        if !host::CAN.use_paths && !action.writes() {
            self.picking_for = action;
            return host::page::pick_files();
        }
        let action = action.suited_to(&self.workbench.state.session);
        let settings = &self.workbench.state.settings;
        let use_system_dialog = self.config.is_real_user();
        saving::ask_for_path(
            ctx,
            action,
            then,
            settings,
            use_system_dialog,
            &mut self.feedback,
        );
    }
}
