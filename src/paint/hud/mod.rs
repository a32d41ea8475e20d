//! The HUD, which is drawn over the world and does not move with it: task bar, player list, minimap, alarms, and the meeting and end screens.

mod alarm;
mod ending;
mod layout;
mod legend;
mod meeting;
mod minimap;
mod notice;
mod overlay_legend;
mod player_list;
mod set_pieces;
mod task_bar;

use egui::Rect;
#[cfg(feature = "app")]
pub use ending::ending_buttons_centre;
pub use layout::HudLayout;
#[cfg(feature = "app")]
pub use layout::{ACTION_BAR_HEIGHT, CONTROLS_SIZE, TASK_LIST_WIDTH, player_list_overflow};
#[cfg(feature = "app")]
pub use legend::heat_legend;
#[cfg(feature = "app")]
pub use minimap::room_at;
pub use notice::notice;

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
    let end_screen = (!scene.options.plain)
        .then(|| ending::EndScreen::new(pen, scene, story))
        .flatten();
    let is_clear = |part: &Rect| {
        end_screen
            .as_ref()
            .is_none_or(|screen| !screen.card.intersects(*part))
    };
    let hud_layout = &HudLayout {
        task_bar: hud_layout
            .task_bar
            .filter(|bar| is_clear(bar) && scene.moment.task_share().is_some()),
        player_list: hud_layout.player_list.filter(is_clear),
        minimap: hud_layout.minimap.filter(is_clear),
        ..*hud_layout
    };
    for part in hud_layout
        .covered()
        .into_iter()
        .chain(end_screen.as_ref().map(|screen| screen.card))
    {
        pen.space.take(part);
    }
    let meeting = scene.moment.game_state.meeting.as_ref();
    let is_at_keyboard = scene.options.keyboard_player.is_some();
    if is_at_keyboard && meeting.is_none() {
        for room in hud_layout.room_for_seat(pen.view.rect) {
            pen.space.reserve(room);
        }
    }

    let mut targets = Vec::new();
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
    // The cards that stay longest take their places first, so that they do not move for a short one.
    if end_screen.is_none() {
        if let Some(heat) = heat::shown(scene) {
            legend::draw(pen, scene, heat);
        }
        overlay_legend::draw(pen, scene, hud_layout);
    }
    alarm::draw(pen, scene);
    let has_meeting_panel =
        is_at_keyboard && meeting.is_some_and(|meeting| meeting.verdict.is_none());
    if let Some(screen) = end_screen {
        targets.extend(screen.draw(pen, scene));
    } else if !scene.options.plain && !scene.options.hides_cards {
        targets.extend(set_pieces::draw_kill(pen, scene));
        if let Some(meeting) = meeting.filter(|_| !has_meeting_panel) {
            meeting::draw(pen, scene, hud_layout);
            set_pieces::draw_call(pen, scene, meeting);
            if let Some(verdict) = meeting.verdict {
                set_pieces::draw_verdict(pen, scene, meeting, verdict);
            }
        }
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
