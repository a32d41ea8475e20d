//! The shell lays out the bars, the dock and the dialogs, and executes the commands that they send.
//!
//! [`App`] is built here, runs a frame in `frame.rs` and dispatches commands in `execute.rs`. The jobs
//! belong to its parts, each of which is handed only the other parts that it needs:
//!
//! | Part | Its job |
//! |---|---|
//! | [`Workbench`] | The open work, with the canvas, the panels and the dock that show it |
//! | [`Feedback`] | The open dialog and the notices |
//! | [`Keeper`] | Keeping the work on disk, restoring it, and listing earlier work |
//! | [`Layouts`] | Switching layouts, and remembering how the user arranged each |
//! | [`DocumentWatcher`] | Reloading the map or the preset when its file changes |
//! | [`Clipboard`] | Cut, copy and paste in the map editor |
//! | [`CanvasPicture`] | Taking a screenshot of the canvas |
//! | [`Seat`] | Turning keys into the inputs of the player at the keyboard |
//!
//! A command that would replace unsaved work goes through `replacing.rs`, and one that writes a file
//! through `saving.rs`.

mod bars;
mod canvas_picture;
mod click_timing;
mod clipboard;
pub(super) mod dock;
mod execute;
mod feedback;
mod file_watcher;
mod frame;
mod importing;
mod keeping;
mod layouts;
mod map_files;
mod notices;
mod replacing;
mod saving;
mod seat;
pub(super) mod sound;
mod time_travel;
mod user_config;
mod workbench;
mod your_game;

use std::sync::Arc;

use canvas_picture::CanvasPicture;
use clipboard::Clipboard;
use egui::Context;
use feedback::Feedback;
use file_watcher::DocumentWatcher;
use keeping::Keeper;
pub use keeping::Start;
use layouts::Layouts;
use seat::Seat;
use sound::Speaker;
pub use user_config::UserConfig;
use workbench::Workbench;

use super::command::{Command, FileAction};
use super::session::{AppState, ListenOptions, Session};
use crate::files::link::Link;
use crate::files::{ForeignMap, Layout};
use crate::host;
use crate::paint::font_fallback::FontFallback;
use crate::paint::{PaintOptions, Renderer, theme};
use crate::trace::{OpenedGames, View};

/// One window of Ghostlight.
pub struct App {
    pub(super) workbench: Workbench,
    pub(super) feedback: Feedback,
    pub(super) keeper: Keeper,
    layouts: Layouts,
    watcher: DocumentWatcher,
    clipboard: Clipboard,
    canvas_picture: CanvasPicture,
    seat: Seat,
    speaker: Speaker,
    renderer: Renderer,
    config: UserConfig,
    /// The system's fonts, for characters that the bundled ones lack. It is `None` in tests and pictures,
    /// which must not depend on a machine, and in a browser, which draws such characters itself.
    fonts: Option<Arc<FontFallback>>,
    /// Commands that wait a frame, so that the field being typed in can hand over its value first.
    after_typing: Vec<Command>,
    /// What the files are for that a page's picker is asking for.
    picking_for: FileAction,
    /// The window's title, as last sent to the system.
    pub(super) title: String,
    /// Whether a request to close goes through, because the work is kept or the user has agreed to lose it.
    pub(super) may_close: bool,
}

impl App {
    /// Builds a window on `session`, with the user's settings. It opens in `layout`, or else in the
    /// layout that the user last had.
    pub fn new(
        ctx: &Context,
        session: Session,
        options: PaintOptions,
        layout: Option<Layout>,
        config: UserConfig,
    ) -> Self {
        theme::install(ctx);
        ctx.add_plugin(click_timing::ClickTiming::default());
        let loaded = config.load();
        let speaker = if config.is_real_user() {
            Speaker::open()
        } else {
            Speaker::mute()
        };
        let why_silent = speaker.why_silent().map(ToString::to_string);
        let mut workbench =
            Workbench::new(AppState::new(session, options, loaded.settings, why_silent));
        let mut feedback = Feedback::default();
        for error in loaded.errors {
            feedback.error(error);
        }
        let mut layouts = Layouts::new(config.folder());
        layouts.choose_first(layout, loaded.layout, &mut workbench, &mut feedback);
        Self {
            workbench,
            feedback,
            keeper: Keeper::new(config.workspaces_folder()),
            layouts,
            watcher: DocumentWatcher::default(),
            clipboard: Clipboard::default(),
            canvas_picture: CanvasPicture::default(),
            seat: Seat::default(),
            speaker,
            renderer: Renderer::default(),
            fonts: (config.is_real_user() && host::CAN.read_system_fonts)
                .then(|| FontFallback::install(ctx)),
            config,
            after_typing: Vec::new(),
            picking_for: FileAction::Open,
            title: String::new(),
            may_close: false,
        }
    }

    /// Restores the last work or leaves it alone, as `start` says. Call it once, before the first frame.
    pub fn start(&mut self, start: Start) {
        if let Some(folder) = self.config.recovery_folder() {
            self.keeper
                .migrate_recovery_files(&folder, &mut self.feedback);
        }
        self.keeper
            .start(start, &mut self.workbench, &mut self.feedback);
    }

    /// Opens the moment that a link describes. What was open stays among the earlier work.
    pub fn open_link(&mut self, link: &Link) -> anyhow::Result<()> {
        self.keeper
            .open_link(link, &mut self.workbench, &mut self.feedback)
    }

    /// Takes the viewpoint and the camera of a link whose game is already open.
    pub fn show_as_in(&mut self, link: &Link, options: PaintOptions) {
        self.workbench.show_as_in(link, options);
    }

    /// Opens a Tiled or LDtk map in the import dialog. A traced map replaces the open one at once.
    pub fn open_foreign_map(&mut self, source: ForeignMap) -> anyhow::Result<()> {
        importing::open_foreign_map(source, &mut self.workbench, &mut self.feedback)
    }

    /// Lays the picture that the open map's file names, if any, under the map editor.
    #[cfg(feature = "cli")]
    pub fn open_picture_of(&mut self, map: &std::path::Path) {
        let result =
            map_files::open_picture(map, &crate::files::Companions::of(map), &mut self.workbench);
        self.feedback.report(result);
    }

    /// Shows the games of a trace, beside whatever is open.
    pub fn open_trace(&mut self, games: OpenedGames) {
        your_game::open_trace(games, &mut self.workbench);
    }

    /// Waits for the user's own game on a port. Pages of the `origins` may connect besides local ones.
    pub fn listen(
        &mut self,
        ctx: &Context,
        port: u16,
        origins: Vec<String>,
        view: View,
    ) -> anyhow::Result<()> {
        self.workbench
            .state
            .session
            .set_listen_options(ListenOptions {
                port: None,
                origins,
                given_view: view.clone(),
                view,
            });
        your_game::listen(ctx, port, &mut self.workbench)
    }

    /// Sets up a picture of the window. With a `zoom`, the camera starts on the selected player.
    pub fn pose(&mut self, light: bool, zoom: Option<f64>) {
        self.workbench.state.settings.light = light;
        if let Some(zoom) = zoom {
            self.workbench.canvas.camera.start_following(zoom);
        }
    }

    #[cfg(feature = "bench")]
    pub fn cost(&self) -> super::canvas::PaintCost {
        self.workbench.canvas.cost
    }

    #[cfg(feature = "bench")]
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.workbench.state.session
    }
}

impl Drop for App {
    /// Writes the work once more, since the end may come with no warning, even by a panic in mid-drag.
    fn drop(&mut self) {
        _ = self.keeper.keep_now(&self.workbench);
    }
}
