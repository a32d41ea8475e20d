//! What lies over the canvas while a person plays a seat.

mod action_bar;
mod composer;
mod meeting;
mod pointers;
mod screens;
mod task_list;

use egui::{Align2, Context, Rect, Ui, pos2, vec2};
pub use pointers::paint_pointers;

use super::camera::Camera;
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::paint::color;
use crate::paint::hud::{ACTION_BAR_HEIGHT, HudLayout};
use crate::sim::{PlayerId, Unavailable};

/// Points between the controls and the canvas's edge.
const MARGIN: f32 = 8.0;

/// Points between the player and the sabotage map.
const PLAYER_CLEARANCE: f32 = 50.0;

/// Seconds for which the reason for a refused key stays.
const REFUSAL_TIME: f64 = 2.0;

/// The camera starts so that this many units past the widest vision are in view.
const VIEW_MARGIN: f64 = 1.5;

/// A notice of why an action was refused, shown for a moment.
struct Refusal {
    reason: Unavailable,
    /// When the notice goes away, by the window's clock.
    until: f64,
}

/// The state of the controls over the canvas while a person plays a seat.
#[derive(Default)]
pub struct SeatControls {
    /// The player whom the camera has been put on.
    aimed_at: Option<PlayerId>,
    refusal: Option<Refusal>,
    is_sabotage_map_open: bool,
    meeting: meeting::MeetingControls,
}

impl SeatControls {
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    pub fn tell_refusal(&mut self, ctx: &Context, reason: Unavailable) {
        self.refusal = Some(Refusal {
            reason,
            until: ctx.input(|input| input.time) + REFUSAL_TIME,
        });
    }

    pub fn toggle_sabotage_map(&mut self) {
        self.is_sabotage_map_open = !self.is_sabotage_map_open;
    }

    /// Moves in on a player who has just been taken over.
    pub fn aim_camera(&mut self, state: &AppState, camera: &mut Camera, canvas: Rect) {
        let player = state.options.keyboard_player;
        if std::mem::replace(&mut self.aimed_at, player) != player
            && state.spoiler_free_player().is_some()
        {
            let vision = &state.session.params().vision;
            let radius = vision.crew_radius.max(vision.impostor_radius) + VIEW_MARGIN;
            camera.follow_at(f64::from(canvas.size().min_elem()) / (2.0 * radius));
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        canvas: Rect,
        hud: &HudLayout,
        is_editing: bool,
    ) {
        let Some((player, moment)) = cx.state.seat() else {
            return;
        };
        let inner = canvas.shrink(MARGIN).with_min_y(hud.free_top);
        if let Some(meeting) = &moment.game_state.meeting {
            self.is_sabotage_map_open = false;
            if meeting.verdict.is_none() {
                ui.painter().rect_filled(canvas, 0.0, color::black(0.6));
                self.meeting.show(ui, cx, inner, moment, meeting, player);
            }
            return;
        }

        if !is_editing {
            task_list::show(ui, cx, inner, moment, player);
        }
        let controls = moment.controls(player);
        let bar = Rect::from_x_y_ranges(
            hud.free_bottom,
            inner.bottom() - ACTION_BAR_HEIGHT..=inner.bottom(),
        );
        let bar = action_bar::show(ui, cx, bar, canvas.center().x, &controls);
        let caption = pos2(bar.center().x, bar.top() - 16.0);
        let above = inner.with_max_y(
            hud.controls
                .map_or(caption.y, |own| own.top().min(caption.y))
                - 18.0,
        );
        screens::show_watched(ui, cx, above, moment, player);
        screens::show_vent_links(ui, cx, canvas, &controls);
        self.is_sabotage_map_open &= moment.game_state.impostors().contains(player);
        if self.is_sabotage_map_open {
            // Beside the player, who is in the middle.
            let width = (above.width() / 2.0 - PLAYER_CLEARANCE).clamp(300.0, 480.0);
            let rect = Align2::LEFT_BOTTOM.anchor_size(
                above.left_bottom(),
                vec2(width, width * 0.6).min(above.size()),
            );
            self.is_sabotage_map_open = screens::show_sabotage_map(ui, cx, rect, &controls);
        }

        let now = ui.input(|input| input.time);
        self.refusal.take_if(|refusal| refusal.until < now);
        if self.refusal.is_some() {
            ui.ctx().request_repaint_after_secs(REFUSAL_TIME as f32);
        }
        action_bar::show_caption(
            ui,
            cx,
            caption,
            &controls,
            self.refusal.as_ref().map(|own| own.reason),
        );
    }
}
