//! Carries out commands.

use std::path::Path;

use egui::{Context, ViewportCommand};

use super::App;
use super::command::{Command, SPEEDS};
use super::dialogs::Dialog;
use super::dock::{Dock, usual_layout};
use super::documents::Errand;
use super::session::Motion;
use crate::files::{self, bundled};
use crate::map::{Level, Map};
use crate::paint::{Overlays, Viewpoint};
use crate::params::Params;
use crate::sim::{PlayerId, Tick};

impl App {
    pub(super) fn execute(&mut self, ctx: &Context, command: Command) -> anyhow::Result<()> {
        let (session, options, camera) =
            (&mut self.state.session, &mut self.state.options, &mut self.canvas.camera);
        let in_game = |player: PlayerId| player.index() < session.params().game.players as usize;
        match command {
            Command::PlayPause if session.is_playing() => session.seek(session.cursor()),
            Command::PlayPause => {
                if session.is_at_end() {
                    session.seek(Tick(0));
                }
                session.motion = Motion::Forward;
            }
            Command::Step(ticks) => session.seek(session.cursor().plus(ticks)),
            Command::Seek(tick) => session.seek(tick),
            Command::Visit(tick, place) => {
                session.came_from = Some(session.came_from.unwrap_or_default().max(session.cursor()))
                    .filter(|&from| from != tick);
                session.seek(tick);
                place.into_iter().for_each(|place| camera.visit(place));
            }
            Command::Return => session.came_from.take().into_iter().for_each(|tick| session.seek(tick)),
            Command::Speed(speed) => session.speed = speed,
            Command::Faster => {
                session.speed =
                    SPEEDS.into_iter().find(|&speed| speed > session.speed).unwrap_or(session.speed)
            }
            Command::Slower => {
                session.speed =
                    SPEEDS.into_iter().rfind(|&speed| speed < session.speed).unwrap_or(session.speed)
            }
            Command::Restart => session.restart(session.seed()),
            Command::NextSeed => {
                session.restart(session.seed().wrapping_add(1));
                session.motion = Motion::Forward;
            }
            Command::Seed(seed) => session.restart(seed),
            Command::Travel(travel) => self.travel(travel)?,
            Command::OpenGame(params, seed, tick) => {
                session.open_game(&params, seed, self.gesture);
                session.seek(tick);
                self.dock.reveal(files::Tab::Canvas);
            }
            Command::Seat(agent_commands) => {
                session.agent_commands = agent_commands;
                session.restart(session.seed());
            }
            Command::Resume(dismissed) => {
                let lineup = session.agent_commands.lineup();
                match (session.branches_mut().map(|branches| &mut branches.current_mut().run), dismissed) {
                    (Some(run), Some(player)) => run.dismiss(player)?,
                    (Some(run), None) => run.set_lineup(lineup),
                    (None, _) => {}
                }
                session.motion = Motion::Forward;
            }
            Command::Film => self.dialog = super::dialogs::FilmSetup::new(&self.state).map(Dialog::Film),

            Command::Select(player) | Command::Focus(player) | Command::View(Viewpoint::Player(player))
                if in_game(player) =>
            {
                options.selected = Some(player);
                if matches!(command, Command::View(_)) || options.viewpoint != Viewpoint::Spectator {
                    options.viewpoint = Viewpoint::Player(player);
                }
                if !matches!(command, Command::Select(_)) {
                    camera.follow();
                }
            }
            Command::Select(_) | Command::Focus(_) | Command::View(Viewpoint::Player(_)) => {}
            Command::View(Viewpoint::Spectator) => options.viewpoint = Viewpoint::Spectator,
            Command::Deselect => (options.selected, options.viewpoint) = (None, Viewpoint::Spectator),
            Command::SwitchViewpoint => {
                let own = Viewpoint::Player(options.selected.unwrap_or_default());
                let other =
                    if options.viewpoint == Viewpoint::Spectator { own } else { Viewpoint::Spectator };
                self.execute(ctx, Command::View(other))?;
            }
            Command::LookAt(place) => camera.visit(place),
            Command::Follow => {
                options.selected.get_or_insert_default();
                camera.toggle_follow();
            }
            Command::ResetView => camera.reset(),
            Command::ZoomIn => camera.zoom_by(1.25, None),
            Command::ZoomOut => camera.zoom_by(0.8, None),
            Command::DebugOverlay if options.overlays == Overlays::default() => {
                options.overlays = self.state.stashed_overlays
            }
            Command::DebugOverlay => self.state.stashed_overlays = std::mem::take(&mut options.overlays),
            Command::Overlay(overlay) => options.overlays.toggle(overlay),
            Command::Heat(heat) => options.heat = Some(heat).filter(|_| options.heat != Some(heat)),
            Command::Toggle(switch) => *switch.slot(options, &mut self.state.settings) ^= true,
            Command::Volume(volume) => self.state.settings.volume = volume,

            Command::Tune(params, label) => self.tune(*params, &label),
            Command::RewindRules(label) => session.rewind_rules(&label, self.gesture),
            Command::ResetParams => self.tune(Params::default(), "reset"),
            Command::EditMap(map, label) => session.set_map(*map, &label, self.gesture)?,
            Command::Pick(items) => self.state.picked = items,
            Command::Clipboard(clip) => self.clip(ctx, clip)?,
            Command::Retrace(direction, work) => {
                if let Some(work) = work.or(session.latest_work(direction)) {
                    let restarted = session.step_back_or_forth(work, direction, self.gesture)?;
                    self.note_restart(restarted);
                }
            }
            Command::Intervene(intervention) => session.intervene(intervention, self.gesture)?,

            Command::BundledPreset(index) => {
                let preset = &bundled::PRESETS[index];
                let params = files::load_preset(Path::new(preset.name))?;
                (session.preset_path, session.saved_params) = (None, params.clone());
                self.tune(params, &format!("preset {}", preset.title));
            }
            Command::BundledLayout(index) => {
                self.dock = Dock::new(&files::load_layout(Path::new(bundled::LAYOUTS[index].name))?)
            }
            Command::ResetLayout => self.dock = Dock::new(&usual_layout()),
            Command::SaveMap => {
                return self.save(ctx, Errand::SaveMap, self.state.session.map_path.clone(), None);
            }
            Command::SavePreset => {
                return self.save(ctx, Errand::SavePreset, self.state.session.preset_path.clone(), None);
            }
            Command::SaveThen(next) => {
                return self.save(ctx, Errand::SaveMap, self.state.session.map_path.clone(), Some(next));
            }
            Command::Ask(errand) => self.ask(ctx, errand, None),
            Command::Carry(errand, path) => self.carry(errand, path, false)?,
            Command::Open(path) => self.carry(Errand::Open, path, false)?,
            Command::NewMap | Command::BundledMap(_) | Command::ImportTiled(_) | Command::Quit
                if session.has_unsaved_work() =>
            {
                self.dialog = Some(Dialog::Unsaved(command))
            }
            Command::NewMap | Command::BundledMap(_) | Command::ImportTiled(_) | Command::Quit => {
                self.discarding(ctx, command)?
            }
            Command::Reload(work) => self.reload(work, true)?,
            Command::Recover(wanted) => self.recover(wanted)?,
            Command::Discarding(command) => self.discarding(ctx, *command)?,

            Command::Sequence(commands) => {
                commands.into_iter().try_for_each(|command| self.execute(ctx, command))?
            }
            Command::Show(tab) => self.dock.reveal(tab),
            Command::Palette => self.dialog = Some(Dialog::Palette(Default::default())),
            Command::Close => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Settings => self.dialog = Some(Dialog::Settings),
        }
        Ok(())
    }

    fn discarding(&mut self, ctx: &Context, command: Command) -> anyhow::Result<()> {
        match command {
            Command::NewMap => {
                self.open_map(
                    Level::compile(Map { name: "Untitled".to_owned(), ..Map::default() })?,
                    None,
                    true,
                );
                self.dock = Dock::new(&files::load_layout(Path::new("edit"))?);
            }
            Command::BundledMap(index) => {
                self.open_map(files::load_map(Path::new(bundled::MAPS[index].name))?, None, true)
            }
            Command::Carry(errand, path) => self.carry(errand, path, true)?,
            Command::ImportTiled(import) => match import.tiled.convert(import.scale, &import.aliases) {
                Ok(imported) => self.open_imported(imported),
                Err(error) => {
                    self.dialog = Some(Dialog::Tiled(import));
                    return Err(error.into());
                }
            },
            Command::Quit if self.state.session.is_preset_unsaved() => {
                self.dialog = Some(Dialog::UnsavedPreset)
            }
            Command::Quit => self.execute(ctx, Command::Close)?,
            other => self.execute(ctx, other)?,
        }
        Ok(())
    }

    pub(super) fn tune(&mut self, params: Params, label: &str) {
        let restarted = self.state.session.set_params(params, label, self.gesture);
        self.note_restart(restarted);
    }

    fn note_restart(&mut self, restarted: bool) {
        if restarted {
            self.notices.remark("The game restarted, since a setup value changed");
        }
    }
}
