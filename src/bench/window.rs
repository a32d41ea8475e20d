//! The whole window without a display, for the benchmark of a frame.

use std::path::Path;
use std::time::Duration;

use egui::{Context, RawInput, Rect, vec2};
use strum::VariantArray;

use super::skeld;
use crate::app::{App, Session, UserConfig};
use crate::files;
use crate::game::{Gesture, Setup};
use crate::map::Map;
use crate::paint::{Heat, Overlay, PaintOptions};
use crate::params::Params;
use crate::sim::{Intervention, PlayerId, SabotageKind, Tick};

/// What one frame took, besides its time.
pub struct FrameCost {
    pub vision: Duration,
    pub draw_calls: usize,
    pub particles: usize,
    pub texture_bytes: usize,
}

/// The window at 1920x1080 with 15 players and every overlay, playing while a meltdown runs.
pub struct BenchWindow {
    ctx: Context,
    app: App,
    frames: u32,
}

impl BenchWindow {
    /// Builds the window at a tick of a game. `None` if that game is in a meeting or over at `tick`.
    pub fn new(seed: u64, tick: u32) -> Option<Self> {
        let params = files::load_preset(Path::new("full-lobby")).expect("it is bundled");
        let mut session = Session::new(Setup::new(skeld(), params, seed));
        session.seek(Tick(tick));
        _ = session.intervene(Intervention::Repair);
        session
            .intervene(Intervention::Sabotage(SabotageKind::Reactor))
            .ok()?;
        session.time_mut().play();
        let overlays = Overlay::VARIANTS.iter().copied().collect();
        let options = PaintOptions {
            overlays,
            heat: Some(Heat::Traffic),
            selected: Some(PlayerId(0)),
            ..PaintOptions::default()
        };
        let ctx = Context::default();
        Some(Self {
            app: App::new(&ctx, session, options, None, UserConfig::default()),
            ctx,
            frames: 0,
        })
    }

    /// The Edit layout on a map, ten seconds into a game.
    pub fn editing(map: &Path) -> Self {
        let level = files::load_map(map).expect("the map is valid");
        let mut session = Session::new(Setup::new(level, Params::default(), 1));
        let ctx = Context::default();
        session.seek(Tick(600));
        let layout = files::load_layout(Path::new("edit")).ok();
        Self {
            app: App::new(
                &ctx,
                session,
                PaintOptions::default(),
                layout,
                UserConfig::default(),
            ),
            ctx,
            frames: 0,
        }
    }

    /// Moves a vertex a little, as one frame of a drag does.
    pub fn drag(&mut self) {
        let session = self.app.session_mut();
        let mut map = Map::clone(session.map());
        map.rooms[0].outline[0].x += 0.001;
        session
            .set_map(map, "drag", Gesture(u64::MAX))
            .expect("the edit is sound");
    }

    /// Simulates, lays out, paints and tessellates one frame. `None` unless a sabotage runs.
    pub fn frame(&mut self) -> Option<FrameCost> {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            screen_rect,
            time: Some(f64::from(self.frames) / 60.0),
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        let draw_calls = self
            .ctx
            .tessellate(std::mem::take(&mut output.shapes), 1.0)
            .len();
        let texture_bytes = self
            .ctx
            .tex_manager()
            .read()
            .allocated()
            .map(|(_, texture)| texture.bytes_used())
            .sum();
        let cost = self.app.cost();
        self.app
            .session_mut()
            .moment()?
            .game_state
            .sabotage
            .as_ref()?;
        Some(FrameCost {
            vision: cost.vision,
            draw_calls,
            particles: cost.particles,
            texture_bytes,
        })
    }
}
