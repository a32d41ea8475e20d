//! The whole ship in a corner, with a frame around what the canvas shows.

#[cfg(feature = "app")]
use egui::Pos2;
use egui::{Color32, Rect, Shape, vec2};

#[cfg(feature = "app")]
use crate::map::Level;
use crate::paint::level_shapes::LevelShapes;
use crate::paint::sprites::symbol;
use crate::paint::{Pen, Scene, View, color, theme};
use crate::sim::Tick;

/// The dots move ten times in a second of the game.
const REFRESH_TICKS: u32 = 6;

const OPACITY: f64 = 0.8;

/// The name of the area under `pos` on a minimap.
#[cfg(feature = "app")]
pub fn room_at<'a>(level: &'a Level, minimap: &View, pos: Pos2) -> Option<&'a str> {
    level
        .area_at(minimap.world_from_screen(pos))
        .map(|area| level.area_name(area))
}

/// Gives the minimap's own view.
pub(super) fn draw(pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes, rect: Rect) -> View {
    let canvas_view = pen.view;
    let minimap_view = View::fit(rect.shrink(9.0), level_shapes.level.bounds);
    pen.view = minimap_view;
    pen.rect(rect, 4.0, color::fade(color::BACKGROUND, OPACITY));
    pen.fill(&level_shapes.deck.triangles, color::white(0.12));
    let rooms = level_shapes
        .floors
        .iter()
        .zip(&level_shapes.level.floors)
        .filter(|(_, floor)| floor.is_room);
    pen.hairlines(
        rooms
            .flat_map(|(patch, _)| &patch.rings)
            .flat_map(|ring| crate::geom::ring_edges(ring)),
        color::white(OPACITY),
    );

    let then = scene.moment.back_at(Tick(
        scene.moment.tick.0 - scene.moment.tick.0 % REFRESH_TICKS,
    ));
    let earlier = Scene {
        moment: then,
        lead: 0.0,
        ..*scene
    };
    for body in then
        .game_state
        .bodies
        .iter()
        .filter(|body| earlier.sees(body.at))
    {
        // A cross.
        for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
            pen.add(Shape::line_segment(
                [pen.at(body.at) - arm, pen.at(body.at) + arm],
                (2.0, color::MUTED),
            ));
        }
    }
    for player in (earlier.shown() & then.game_state.living()).iter() {
        let at = pen.at(then.place(player));
        let ink = scene.ink(player);
        if scene.options.symbols {
            pen.icon(at, symbol(player), 10.0, ink);
        } else {
            pen.add(Shape::circle_filled(at, 3.3, Color32::BLACK));
            pen.add(Shape::circle_filled(at, 2.5, ink));
        }
    }
    let seen = minimap_view
        .screen_rect(canvas_view.bounds())
        .intersect(rect.shrink(4.0));
    if seen.is_positive() {
        pen.border(seen, 0.0, (1.0, Color32::WHITE));
    }
    pen.tag(
        rect.right_bottom() - vec2(21.0, 13.0),
        format!("{:.1}×", canvas_view.zoom()),
        theme::bold(10.0),
        Color32::WHITE,
    );
    pen.border(rect, 4.0, (2.0, Color32::WHITE));
    pen.view = canvas_view;
    minimap_view
}
