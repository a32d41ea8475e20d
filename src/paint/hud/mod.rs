//! What is drawn on the glass: task bar, player list, minimap, alarms, and the meeting and end screens.

mod alarm;
mod ending;
mod meeting;
mod minimap;
mod roster;
mod task_bar;

use egui::{Align2, Rect, Vec2, pos2, vec2};
pub(super) use meeting::card as meeting_card;
pub use minimap::room_at;
pub use roster::overflow as player_list_overflow;

use super::layers::heat;
use super::level_shapes::LevelShapes;
use super::{ClickTarget, Heat, Pen, Scene, color, theme};
use crate::files::HudParts;

const MARGIN: f32 = 8.0;

/// Where the parts go. None covers another: in a small canvas they shrink, and then drop out.
#[derive(Clone, Copy, Debug)]
pub struct HudLayout {
    pub task_bar: Option<Rect>,
    pub player_list: Option<Rect>,
    pub minimap: Option<Rect>,
    pub controls: Option<Rect>,
    /// The top of what the task bar leaves free.
    pub free_top: f32,
}

impl HudLayout {
    pub fn new(canvas: Rect, parts: HudParts, players: usize) -> Self {
        let inner = canvas.shrink(MARGIN);
        let roomy = (canvas.width() / 1250.0).min(canvas.height() / 680.0).clamp(0.6, 1.0);
        let corner = |anchor: Align2, size: Vec2| {
            Some(anchor.align_size_within_rect(size, inner)).filter(|rect| inner.contains_rect(*rect))
        };
        let task_bar = corner(Align2::CENTER_TOP, vec2(canvas.width() * 0.8, 30.0))
            .filter(|_| parts.task_bar && canvas.width() > 160.0);
        let free_top = task_bar.map_or(inner.top(), |bar| bar.bottom() + MARGIN);
        let fits = |rect: &Rect| rect.top() >= free_top;
        // In a low canvas it would hide the map, and the bars and menus hold all that it does.
        let controls = corner(Align2::LEFT_BOTTOM, vec2(300.0, 150.0))
            .filter(|rect| parts.controls && fits(rect) && canvas.height() > 400.0);
        let clear_of = |other: Option<Rect>, rect: &Rect| other.is_none_or(|other| !other.intersects(*rect));
        let minimap = corner(Align2::RIGHT_BOTTOM, vec2(250.0, 175.0) * roomy)
            .filter(|rect| parts.minimap && fits(rect) && clear_of(controls, rect));

        let left = inner.right() - 200.0 * roomy;
        let below = [minimap, controls].into_iter().flatten().filter(|rect| rect.right() > left - 1.0);
        let bottom = below.fold(inner.bottom(), |bottom, rect| bottom.min(rect.top() - MARGIN));
        let list = Rect::from_min_max(
            pos2(left, free_top),
            pos2(inner.right(), bottom.min(free_top + roster::height(players, 200.0 * roomy))),
        );
        let player_list =
            Some(list).filter(|list| parts.player_list && list.height() > 50.0 && canvas.width() > 320.0);
        Self { task_bar, player_list, minimap, controls, free_top }
    }

    pub fn covered(&self) -> Vec<Rect> {
        [self.task_bar, self.player_list, self.minimap, self.controls].into_iter().flatten().collect()
    }
}

pub(super) fn draw(
    pen: &mut Pen,
    scene: &Scene,
    level_shapes: &LevelShapes,
    places: &HudLayout,
) -> Vec<(Rect, ClickTarget)> {
    let mut targets = Vec::new();
    alarm::draw(pen, scene, places);
    if !scene.options.plain {
        meeting::draw(pen, scene, places);
        ending::draw(pen, scene);
    }
    if let Some(rect) = places.task_bar {
        task_bar::draw(pen, scene, rect);
    }
    if let Some(rect) = places.player_list {
        targets.extend(roster::draw(pen, scene, rect));
    }
    if let Some(rect) = places.minimap {
        targets.push((rect, ClickTarget::Minimap(minimap::draw(pen, scene, level_shapes, rect))));
    }
    if let Some(heat) = heat::shown(scene) {
        legend(pen, scene, heat);
    }
    for rect in [places.task_bar, places.player_list, places.minimap].into_iter().flatten() {
        if scene.moment.game_state.is_sabotaged(crate::sim::SabotageKind::Comms) {
            super::screens::interference(pen, scene, rect, 0.3);
        }
    }
    targets
}

fn legend(pen: &mut Pen, scene: &Scene, heat: Heat) {
    let title = match (heat, scene.subject()) {
        (Heat::Suspicion, Some(player)) => format!("{player}'s suspicion, 0 to 100%"),
        (Heat::Suspicion, None) => "Select a player to map".to_owned(),
        _ => format!("{}, least to most", heat.title()),
    };
    heat_legend(pen, title);
}

/// The colours of a heat map, under a title.
pub fn heat_legend(pen: &mut Pen, title: String) {
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(180.0, 36.0), pen.view.rect.shrink(MARGIN));
    pen.rect(card, 5.0, color::black(0.75));
    pen.text(
        card.center_top() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        title,
        theme::regular(11.0),
        color::white(1.0),
    );
    for step in 0..40_u8 {
        let swatch = Rect::from_min_size(card.min + vec2(10.0 + 4.0 * f32::from(step), 22.0), vec2(4.0, 8.0));
        pen.rect(swatch, 0.0, color::heat(f64::from(step) / 39.0));
    }
}
