//! Names and reasoning bubbles, moved apart so that a crowd stays legible.

use egui::{Pos2, Rect, Shape, Vec2, vec2};

use super::debug::suspicion_of;
use crate::agent::Choice;
use crate::geom::{Point, pt};
use crate::paint::sprites::badge;
use crate::paint::{Overlay, Pen, Scene, color, theme};
use crate::sim::PlayerId;

/// Units from a player's centre up to the name.
const NAME_HEIGHT: f64 = 1.5;

/// The rectangles that are spoken for.
struct Room(Vec<Rect>);

impl Room {
    /// The free place nearest to `wanted`, within `rings` steps of it.
    fn claim(&mut self, wanted: Pos2, size: Vec2, rings: i8) -> Option<Rect> {
        let step = vec2(size.x * 0.5 + 3.0, size.y.min(22.0) * 0.6);
        let offsets = (-2 * rings..=2 * rings)
            .flat_map(|y| (-rings..=rings).map(move |x| vec2(x.into(), y.into()) * step));
        let mut best: Option<(f32, Rect)> = None;
        for offset in std::iter::once(Vec2::ZERO).chain(offsets) {
            let (cost, rect) = (offset.length_sq() + offset.y, Rect::from_center_size(wanted + offset, size));
            if best.is_none_or(|(least, _)| cost < least)
                && !self.0.iter().any(|taken| taken.intersects(rect))
            {
                best = Some((cost, rect));
            }
        }
        self.0.extend(best.map(|(_, rect)| rect.expand(0.5)));
        best.map(|(_, rect)| rect)
    }
}

/// `taken` is kept clear. Bubbles also keep from under the `hud` and within the canvas.
pub fn draw(pen: &mut Pen, scene: &Scene, taken: Vec<Rect>, hud: Vec<Rect>) {
    let moment = &scene.moment;
    let in_the_open =
        |&player: &PlayerId| !moment.status(player).activity.is_hidden() || scene.marks_as_impostor(player);
    let mut players: Vec<PlayerId> =
        scene.shown().iter().filter(in_the_open).filter(|&p| pen.is_near(scene.place(p), 0.0)).collect();
    players.sort_by_key(|&player| (Some(player) != scene.subject(), !moment.game_state.is_alive(player)));
    let figure = |&player: &PlayerId| {
        Rect::from_center_size(
            pen.at(scene.place(player)),
            Vec2::splat(pen.points(scene.looks.ghost.size * 1.3)),
        )
    };
    let mut room = Room(players.iter().map(figure).chain(taken).collect());

    let start = pen.shapes.len();
    let named: Vec<(PlayerId, Rect)> =
        players.iter().filter_map(|&player| Some((player, name(pen, scene, player, &mut room)?))).collect();
    let names = pen.shapes.split_off(start);
    let (mut bubbles, Rect { min, max }) = (Vec::new(), pen.view.rect);
    room.0.extend(hud);
    room.0.extend([
        Rect::everything_above(min.y),
        Rect::everything_below(max.y),
        Rect::everything_left_of(min.x),
        Rect::everything_right_of(max.x),
    ]);
    for &(player, rect) in &named {
        let head = pen.at(scene.place(player));
        if rect.distance_to_pos(pen.at(scene.place(player) + outward(scene, player) * NAME_HEIGHT)) > 6.0 {
            let edge =
                head + (rect.clamp(head) - head).normalized() * pen.points(scene.looks.ghost.size * 0.7);
            pen.add(Shape::line_segment(
                [rect.clamp(head), edge],
                (1.0, color::fade(color::player_on(player, true), 0.8)),
            ));
        }
        if scene.options.overlays.has(Overlay::Reasoning)
            && scene.open_minds().contains(player)
            && moment.game_state.meeting.is_none()
        {
            bubbles.extend(bubble(pen, scene, player, rect, &mut room).into_iter().flatten());
        }
    }
    pen.shapes.extend(bubbles.into_iter().chain(names));
}

/// The way from a player to its name: up, or in a meeting away from the table.
fn outward(scene: &Scene, player: PlayerId) -> Point {
    let away = scene.place(player) - scene.moment.level.play_area.hub;
    if scene.moment.game_state.meeting.is_some() && away.length() > 0.1 { away.unit() } else { pt(0.0, -1.0) }
}

fn name(pen: &mut Pen, scene: &Scene, player: PlayerId, room: &mut Room) -> Option<Rect> {
    let size = scene.looks.look.name_size as f32 * (0.3 + 0.8 * pen.view.zoom()).clamp(0.75, 1.0) as f32;
    let (alive, symbols) = (scene.moment.game_state.is_alive(player), scene.options.symbols);
    let galley = pen.layout(player.name(), theme::bold(size), f32::INFINITY);
    let suspicion =
        suspicion_of(scene, player).filter(|_| alive && scene.options.overlays.has(Overlay::Suspicion));
    let figure = suspicion
        .map(|level| pen.layout(format!("{:.0}%", level * 100.0), theme::bold(size * 0.8), f32::INFINITY));
    let (lead, trail) =
        (if symbols { size + 2.0 } else { 0.0 }, figure.as_ref().map_or(0.0, |figure| figure.size().x + 4.0));
    let outer = galley.size() + vec2(12.0 + lead + trail, 2.0);
    let lift = pen.points(NAME_HEIGHT).max(pen.points(scene.looks.ghost.size * 0.66) + outer.y / 2.0 + 1.0);
    let out = outward(scene, player);
    let offset = vec2(out.x as f32 * (lift + (outer.x - outer.y) / 2.0), out.y as f32 * lift);
    let rect = room.claim(pen.at(scene.place(player)) + offset, outer, 4)?;

    let (suit, opacity) = (color::player(player), if alive { 1.0 } else { 0.65 });
    pen.rect(rect, outer.y / 2.0, color::black(0.62 * opacity));
    if scene.marks_as_impostor(player) {
        pen.border(rect, outer.y / 2.0, (1.5, color::fade(color::ALERT, opacity)));
    }
    if symbols {
        badge(pen, rect.left_center() + vec2(size * 0.5 + 4.0, 0.0), size * 0.48, player, true, opacity);
    }
    // A white outline would swallow a pale colour.
    let outline = if suit.intensity() > 0.5 { color::black(opacity) } else { color::white(opacity) };
    pen.outlined(rect.min + vec2(6.0 + lead, 1.0), galley, suit, outline);
    if let (Some(figure), Some(level)) = (figure, suspicion) {
        pen.add(Shape::galley(
            rect.right_center() - vec2(trail + 1.0, figure.size().y / 2.0),
            figure,
            color::lighten(color::heat(0.25 + 0.75 * level), 0.3),
        ));
    }
    Some(rect)
}

/// Draws the stem, and gives the bubble to go over all stems. One that finds no room is left out.
fn bubble(pen: &mut Pen, scene: &Scene, player: PlayerId, name: Rect, room: &mut Room) -> Option<[Shape; 4]> {
    let moment = &scene.moment;
    let goal = moment.status(player).goal?;
    let decision =
        moment.decisions(player).last().filter(|decision| decision.winner().choice == Choice::Goal(goal));
    let reason = decision.map_or("ordered".to_owned(), |decision| match decision.edge() {
        _ if moment.outside_seats().contains(player) => "from an outside agent".to_owned(),
        Some((rival, on, _)) => {
            format!("{:.2} to {:.2}, on {}", decision.winner().score(), rival.score(), on.name())
        }
        None => "the only choice".to_owned(),
    });
    let title = pen.layout(
        goal.describe(moment.level, &moment.game_state.player(player).tasks),
        theme::bold(11.0),
        150.0,
    );
    let reason = pen.layout(reason, theme::regular(9.0), 150.0);
    let size = vec2(title.size().x.max(reason.size().x) + 12.0, title.size().y + reason.size().y + 6.0);
    let rect = room.claim(name.center_top() - vec2(0.0, size.y / 2.0 + 4.0), size, 2)?;
    let ink = color::player_on(player, true);
    pen.add(Shape::line_segment([rect.clamp(name.center()), name.clamp(rect.center())], (2.0, ink)));
    Some([
        Shape::rect_filled(rect, 5.0, color::fade(color::BACKGROUND, 0.94)),
        Shape::rect_stroke(rect, 5.0, (1.0, ink), egui::StrokeKind::Inside),
        Shape::galley(rect.min + vec2(6.0, 3.0 + title.size().y), reason, color::MUTED),
        Shape::galley(rect.min + vec2(6.0, 3.0), title, color::white(1.0)),
    ])
}
