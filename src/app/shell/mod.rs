//! The shell lays out the bars, the dock and the dialogs, and executes the commands that they send.

mod canvas_picture;
mod click_timing;
mod clipboard;
pub(super) mod dock;
mod execute;
mod file_actions;
mod file_watcher;
mod frame;
mod importing;
mod keeping;
mod layouts;
mod links;
mod menu_bar;
mod notices;
mod pending_picture;
mod playback_bar;
mod recovery_files;
mod reload;
mod replacing;
mod seat;
mod seat_keys;
pub(super) mod sound;
mod time_travel;
mod tips;
mod user_config;
mod workspaces;

use std::sync::Arc;

use dock::Dock;
use egui::Context;
use file_watcher::FileWatcher;
pub use keeping::Start;
use notices::Notices;
use pending_picture::PendingPicture;
use seat_keys::SeatKeys;
use sound::Speaker;
pub use user_config::UserConfig;
use workspaces::WorkspaceKeeper;

use super::canvas::Canvas;
use super::command::Command;
use super::dialogs::Dialog;
use super::panels::Panels;
use super::session::{AppState, Session};
use crate::files::Layout;
use crate::game::Gesture;
use crate::host;
use crate::paint::font_fallback::FontFallback;
use crate::paint::{PaintOptions, Renderer, theme};

pub struct App {
    pub(super) state: AppState,
    pub(super) dock: Dock,
    pub(super) canvas: Canvas,
    pub(super) panels: Panels,
    pub(super) dialog: Option<Dialog>,
    pub(super) notices: Notices,
    /// The window's title, as last sent to the system.
    pub(super) title: String,
    /// The user has agreed to lose unsaved work.
    pub(super) may_close: bool,
    renderer: Renderer,
    config: UserConfig,
    keeper: WorkspaceKeeper,
    /// Keeping fails, and the user has been offered files for that.
    has_offered_files: bool,
    /// As of the last look at whether there are too many.
    branch_count: usize,
    /// What the map editor copied last, for a page that may not use the clipboard.
    copied: Option<String>,
    /// Commands that wait a frame, so that the field being typed in can hand over its value first.
    after_typing: Vec<Command>,
    /// `None` in tests and pictures, which must not depend on the fonts of a machine, and in a browser, which
    /// draws the missing characters itself.
    fonts: Option<Arc<FontFallback>>,
    map_watcher: FileWatcher,
    preset_watcher: FileWatcher,
    pending_picture: Option<PendingPicture>,
    speaker: Speaker,
    seat_keys: SeatKeys,
    /// Counts up whenever no mouse button is down, so all that one drag does shares one value.
    gesture: Gesture,
}

impl App {
    /// Without a `layout`, the last one returns.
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
        let mut app = Self {
            state: AppState::new(session, options, loaded.settings, speaker.why_silent()),
            dock: Dock::new(&dock::default_layout()),
            canvas: Canvas::default(),
            panels: Panels::default(),
            dialog: None,
            notices: Notices::default(),
            title: String::new(),
            may_close: false,
            renderer: Renderer::default(),
            keeper: WorkspaceKeeper::new(config.workspaces_folder()),
            after_typing: Vec::new(),
            fonts: (config.is_real_user() && host::CAN.read_system_fonts)
                .then(|| FontFallback::install(ctx)),
            config,
            has_offered_files: false,
            branch_count: 0,
            copied: None,
            map_watcher: FileWatcher::default(),
            preset_watcher: FileWatcher::default(),
            pending_picture: None,
            speaker,
            seat_keys: SeatKeys::default(),
            gesture: Gesture(0),
        };
        for error in loaded.errors {
            app.notices.error(error);
        }
        app.choose_first_layout(layout, loaded.layout);
        app
    }

    /// Sets up a picture of the window. With a `zoom`, the camera starts on the selected player.
    pub fn pose(&mut self, light: bool, zoom: Option<f64>) {
        self.state.settings.light = light;
        if let Some(zoom) = zoom {
            self.canvas.camera.start_following(zoom);
        }
    }

    #[cfg(feature = "bench")]
    pub fn cost(&self) -> super::canvas::PaintCost {
        self.canvas.cost
    }

    #[cfg(feature = "bench")]
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.state.session
    }
}
