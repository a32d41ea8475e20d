//! The window, driven by clicks and keys.

mod answers;
mod canvas;
mod comparing;
mod earlier_work;
mod editing;
mod exchanging;
mod experimenting;
mod importing;
mod inspecting;
mod keeping;
mod keyboard_seat;
mod labs;
mod layouts;
mod legible_text;
mod map_files;
mod monkey;
mod notices;
mod playback;
mod remembering;
mod reshaping;
mod reviewing;
#[cfg(unix)]
mod seating;
mod sequences;
mod sharing;
mod shortcuts_and_menus;
mod sound;
mod spoilers;
mod trace_files;
mod travelling;
mod tuning;
mod typing;
mod walk_through;
mod your_game;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{ColorImage, Event, Key, Modifiers, PointerButton, Pos2, TexturesDelta, Ui, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, TestRenderer};

use super::canvas::Canvas;
use super::command::{Command, CommandGroup, shortcuts};
use super::dialogs::Dialog;
use super::session::AppState;
use super::shell::dock;
use super::{App, Session, Start, UserConfig};
use crate::files::Tab;
use crate::game::{Gesture, Moment, Summary};
use crate::geom::Point;
use crate::map::Map;
use crate::paint::PaintOptions;
use crate::paint::raster::Rasterizer;
use crate::sim::{PlayerId, Tick};

struct SharedRasterizer(Rc<RefCell<Rasterizer>>);

impl TestRenderer for SharedRasterizer {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.0.borrow_mut().update(delta);
    }
}

/// Someone at the window.
struct User {
    harness: Harness<'static, Option<App>>,
    rasterizer: Rc<RefCell<Rasterizer>>,
    folder: tempfile::TempDir,
}

impl User {
    fn new(layout: &str) -> Self {
        Self::with_config(Some(layout), UserConfig::default())
    }

    /// Paused at the start of the game.
    fn paused(layout: &str) -> Self {
        let mut user = Self::new(layout);
        user.press(Key::Home);
        user
    }

    /// Paused, in a window that keeps its work in `home`.
    fn at_home(home: &Path, layout: &str) -> Self {
        let mut user = Self::with_config(Some(layout), UserConfig::at(home));
        user.state_mut().settings.tips = false;
        user.execute(Command::Step(0));
        user.wait(2);
        user
    }

    /// Closes the window, and opens another.
    fn restart(self, home: &Path, layout: &str) -> Self {
        drop(self);
        Self::at_home(home, layout)
    }

    fn with_config(layout: Option<&str>, config: UserConfig) -> Self {
        Self::starting(Start::Resume, layout, config)
    }

    fn starting(start: Start, layout: Option<&str>, config: UserConfig) -> Self {
        let rasterizer = Rc::<RefCell<Rasterizer>>::default();
        let builder = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_accessibility_check(true)
            .with_step_dt(1.0 / 60.0)
            .renderer(SharedRasterizer(rasterizer.clone()));
        let show = |ui: &mut Ui, app: &mut Option<App>| {
            if let Some(app) = app {
                app.show(ui);
            }
        };
        let mut harness = builder.build_ui_state(show, None);
        let session = Session::new(crate::game::tests::setup("skeld", 1, |_| {}));
        let layout = layout.map(|name| crate::files::load_layout(Path::new(name)).unwrap());
        let options = PaintOptions::at_start();
        let mut app = App::new(&harness.ctx.clone(), session, options, layout, config);
        app.start(start);
        *harness.state_mut() = Some(app);
        let mut user = Self {
            harness,
            rasterizer,
            folder: tempfile::tempdir().unwrap(),
        };
        user.wait(4);
        user
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn state(&self) -> &AppState {
        &self.app().workbench.state
    }

    fn state_mut(&mut self) -> &mut AppState {
        &mut self.app_mut().workbench.state
    }

    fn canvas(&self) -> &Canvas {
        &self.app().workbench.canvas
    }

    fn dock(&self) -> &dock::Dock {
        &self.app().workbench.dock
    }

    fn dialog(&self) -> Option<&Dialog> {
        self.app().feedback.dialog()
    }

    fn session(&self) -> &Session {
        &self.state().session
    }

    fn map(&self) -> &Map {
        self.session().map()
    }

    fn moment(&self) -> Moment<'_> {
        self.session().moment().unwrap()
    }

    /// The outcome of the game on screen, which must be over.
    #[track_caller]
    fn summary(&self) -> Summary {
        let game = self.session().run().unwrap().game().unwrap();
        game.summary().unwrap()
    }

    fn titles(&self) -> Vec<String> {
        self.session()
            .all_branches()
            .iter()
            .map(|branch| branch.title())
            .collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn wait(&mut self, frames: usize) {
        self.harness.run_steps(frames);
    }

    /// For work on other threads. The limit only keeps a broken test from hanging.
    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if done(self) {
                return self.wait(2);
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.wait(1);
        }
        panic!("it never came");
    }

    fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn sees(&self, words: &str) -> bool {
        self.harness
            .query_all_by_label_contains(words)
            .next()
            .is_some()
    }

    /// Where these words are painted. [`Self::sees`] misses those that name no widget, as in a notice.
    fn painted_text(&self, words: &str) -> Option<egui::Rect> {
        self.harness
            .output()
            .shapes
            .iter()
            .find_map(|clipped| match &clipped.shape {
                egui::Shape::Text(text) if text.galley.text().contains(words) => {
                    Some(text.visual_bounding_rect())
                }
                _ => None,
            })
    }

    fn reads(&self, words: &str) -> bool {
        self.painted_text(words).is_some()
    }

    /// With no click and no frame.
    fn execute(&mut self, command: Command) {
        let ctx = self.harness.ctx.clone();
        self.app_mut().execute(&ctx, command).unwrap();
    }

    /// The last thing with that name, which is the one on top.
    #[track_caller]
    fn find(&self, label: &str) -> egui::Rect {
        let exact = self.harness.query_all_by_label(label).last();
        exact
            .or_else(|| self.harness.query_all_by_label_contains(label).last())
            .unwrap_or_else(|| panic!("there is no {label}"))
            .rect()
    }

    fn hover(&mut self, pos: Pos2) {
        self.harness.event(Event::PointerMoved(pos));
        self.wait(2);
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.wait(1);
    }

    fn click_with(&mut self, button: PointerButton, pos: Pos2) {
        self.hover(pos);
        self.button(pos, button, true);
        self.button(pos, button, false);
        self.wait(3);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.click_with(PointerButton::Primary, self.find(label).center());
    }

    /// Scrolls to something that may be out of view, and clicks it.
    #[track_caller]
    fn scroll_and_click(&mut self, label: &str) {
        let found = self.harness.query_all_by_label_contains(label).last();
        found
            .unwrap_or_else(|| panic!("there is no {label}"))
            .scroll_to_me();
        self.wait(40);
        self.click(label);
        self.wait(20);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hover(from);
        self.button(from, PointerButton::Primary, true);
        for step in 1..=3_u8 {
            self.hover(from.lerp(to, f32::from(step) / 3.0));
        }
        self.button(to, PointerButton::Primary, false);
        self.wait(2);
    }

    fn on_canvas(&self, at: Point) -> Pos2 {
        self.canvas().view.unwrap().screen_from_world(at)
    }

    fn click_at(&mut self, at: Point) {
        self.click_with(PointerButton::Primary, self.on_canvas(at));
    }

    fn drag_between(&mut self, from: Point, to: Point) {
        self.drag(self.on_canvas(from), self.on_canvas(to));
    }

    fn press(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.wait(4);
    }

    /// Replaces the text of the field that has the focus, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.chord(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.wait(2);
        self.press(Key::Enter);
    }

    /// Leaves the field with the focus.
    fn type_into(&mut self, label: &str, text: &str) {
        self.click(label);
        self.chord(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.wait(2);
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.enter(text);
    }

    fn command(&mut self, words: &str) {
        self.chord(Modifiers::COMMAND, Key::K);
        self.enter(words);
    }

    /// Runs a command that asks for a path, and types it.
    fn with_file(&mut self, words: &str, path: &Path) {
        self.command(words);
        self.enter(path.to_str().unwrap());
    }

    fn go_to(&mut self, tick: Tick) {
        self.fill("Tick", &tick.0.to_string());
    }

    fn screenshot(&self) -> ColorImage {
        self.rasterizer.borrow().draw(
            &self.harness.ctx,
            self.harness.output().shapes.clone(),
            [1280, 720],
        )
    }
}
