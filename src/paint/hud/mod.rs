//! The HUD, which is drawn over the world and does not move with it: task bar, player list, minimap, alarms, and the meeting and end screens.

mod alarm;
mod ending;
mod layout;
mod legend;
mod meeting;
mod minimap;
mod overlay_legend;
mod player_list;
mod set_pieces;
mod task_bar;

use egui::Rect;
pub use ending::ENDING_BUTTONS_BELOW;
pub use layout::{
    ACTION_BAR_HEIGHT, CONTROLS_SIZE, HudLayout, TASK_LIST_WIDTH, player_list_overflow,
};
pub use legend::heat_legend;
pub(super) use meeting::card as meeting_card;
pub use minimap::room_at;

use super::layers::heat;
use super::level_shapes::LevelShapes;
use super::{ClickTarget, Pen, Scene, interference};
use crate::game::explain::Line;
use crate::sim::SabotageKind;

/// The opacity of the grain over the HUD while communications are down.
const COMMS_INTERFERENCE: f64 = 0.3;

pub(super) fn draw(
    pen: &mut Pen,
    scene: &Scene,
    level_shapes: &LevelShapes,
    hud_layout: &HudLayout,
    story: &[Line],
) -> Vec<(Rect, ClickTarget)> {
    let mut targets = Vec::new();
    alarm::draw(pen, scene, hud_layout);
    let meeting = scene.moment.game_state.meeting.as_ref();
    let is_at_keyboard = scene.options.keyboard_player.is_some();
    let has_meeting_panel =
        is_at_keyboard && meeting.is_some_and(|meeting| meeting.verdict.is_none());
    if !scene.options.plain && !has_meeting_panel {
        meeting::draw(pen, scene, hud_layout);
    }
    if let Some(rect) = hud_layout.task_bar {
        task_bar::draw(pen, scene, rect);
    }
    if let Some(rect) = hud_layout.player_list {
        targets.extend(player_list::draw(pen, scene, rect));
    }
    if let Some(rect) = hud_layout.minimap {
        targets.push((
            rect,
            ClickTarget::Minimap(minimap::draw(pen, scene, level_shapes, rect)),
        ));
    }
    let mut bottom = layout::captions_bottom(pen.view.rect, scene.options);
    if let Some(heat) = heat::shown(scene) {
        legend::draw(pen, scene, heat);
        bottom -= legend::HEIGHT + 4.0;
    }

    bottom = overlay_legend::draw(pen, scene, hud_layout, bottom);
    if !scene.options.plain {
        set_pieces::draw_kill(pen, scene, hud_layout, bottom);
        if let Some(meeting) = meeting.filter(|_| !has_meeting_panel) {
            set_pieces::draw_call(pen, scene, meeting);
            if let Some(verdict) = meeting.verdict {
                set_pieces::draw_verdict(pen, scene, meeting, verdict);
            }
        }
        targets.extend(ending::draw(pen, scene, story));
    }
    if scene.moment.game_state.is_sabotaged(SabotageKind::Comms) {
        for rect in [
            hud_layout.task_bar,
            hud_layout.player_list,
            hud_layout.minimap,
        ]
        .into_iter()
        .flatten()
        {
            interference::draw(pen, scene, rect, COMMS_INTERFERENCE);
        }
    }
    targets
}
