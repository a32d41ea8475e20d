//! Names and reasoning bubbles, moved apart so that a crowd stays legible.

use egui::{Pos2, Rect, Shape, Vec2, vec2};

use super::debug::{suspicion_color, suspicion_of};
use crate::agent::Choice;
use crate::game::Moment;
use crate::geom::{Point, pt};
use crate::paint::sprites::badge;
use crate::paint::{Figures, Overlay, Pen, Scene, color, theme};
use crate::sim::{Goal, PlayerId};

/// Finds places for labels where they cover nothing.
struct LabelPlacer {
    taken: Vec<Rect>,
}

impl LabelPlacer {
    /// The free place nearest to `wanted`, within `rings` steps of it.
    fn claim(&mut self, wanted: Pos2, size: Vec2, rings: i8) -> Option<Rect> {
        let step = vec2(size.x * 0.5 + 3.0, size.y.min(22.0) * 0.6);
        let offsets = (-2 * rings..=2 * rings)
            .flat_map(|y| (-rings..=rings).map(move |x| vec2(x.into(), y.into()) * step));
        let mut best = None;
        let mut least_cost = f32::INFINITY;
        for offset in std::iter::once(Vec2::ZERO).chain(offsets) {
            // Of two places as near, the upper one wins.
            let cost = offset.length_sq() + offset.y;
            let rect = Rect::from_center_size(wanted + offset, size);
            if cost < least_cost && !self.taken.iter().any(|taken| taken.intersects(rect)) {
                best = Some(rect);
                least_cost = cost;
            }
        }
        let rect = best?;
        self.taken.push(rect.expand(0.5));
        Some(rect)
    }
}

/// Places and draws the names and bubbles.
///
/// `taken` is kept clear. Bubbles also keep within the canvas.
/// Gives all that is taken afterwards, with the figures.
pub fn draw(pen: &mut Pen, scene: &Scene, figures: &Figures, taken: Vec<Rect>) -> Vec<Rect> {
    let moment = &scene.moment;
    let in_the_open = |&player: &PlayerId| {
        !moment.is_hidden(player) || scene.knowledge().is_known_impostor(player)
    };
    let mut players: Vec<PlayerId> = figures
        .shown
        .iter()
        .filter(in_the_open)
        .filter(|&p| pen.is_near(figures.spot(p), 0.0))
        .collect();
    players.sort_by_key(|&player| {
        (
            Some(player) != scene.subject(),
            !moment.game_state.is_alive(player),
        )
    });
    let figure_rects = players
        .iter()
        .map(|&player| figures.rect(scene, &pen.view, player));
    let mut placer = LabelPlacer {
        taken: figure_rects.chain(taken).collect(),
    };

    let start = pen.shapes.len();
    let mut named = Vec::new();
    players.retain(|&player| !scene.is_viewer_in_the_dark(player));
    for &player in &players {
        if let Some(rect) = draw_name(pen, scene, figures, player, &mut placer) {
            named.push((player, rect));
        }
    }
    let names = pen.shapes.split_off(start);
    let mut bubbles = Vec::new();
    let Rect { min, max } = pen.view.rect;
    let edges = placer.taken.len()..placer.taken.len() + 4;
    placer.taken.extend([
        Rect::everything_above(min.y),
        Rect::everything_below(max.y),
        Rect::everything_left_of(min.x),
        Rect::everything_right_of(max.x),
    ]);
    for &(player, rect) in &named {
        let figure = figures.rect(scene, &pen.view, player);
        // A name that had to move is tied to its player.
        let near_end = figure.clamp(rect.center());
        if rect.distance_to_pos(near_end) > 7.0 {
            let tie = [rect.clamp(figure.center()), near_end];
            pen.add(Shape::line_segment(tie, (3.0, color::black(0.5))));
            pen.add(Shape::line_segment(tie, (1.2, scene.ink(player))));
        }
        if scene.options.overlays.has(Overlay::Reasoning)
            && scene.knowledge().open_minds().contains(player)
            && moment.game_state.meeting.is_none()
            && let Some(shapes) = bubble(pen, scene, player, rect, &mut placer)
        {
            bubbles.extend(shapes);
        }
    }
    pen.shapes.extend(bubbles.into_iter().chain(names));
    placer.taken.drain(edges);
    placer.taken
}

/// The way from a player to its name: up, or in a meeting away from the table.
fn outward(scene: &Scene, player: PlayerId) -> Point {
    let away = scene.place(player) - scene.moment.level.play_area.hub;
    if scene.moment.game_state.meeting.is_some() && away.length() > 0.1 {
        away.unit()
    } else {
        pt(0.0, -1.0)
    }
}

/// Draws a player's name tag beside its figure. Gives its rectangle, or `None` if there is no room.
fn draw_name(
    pen: &mut Pen,
    scene: &Scene,
    figures: &Figures,
    player: PlayerId,
    placer: &mut LabelPlacer,
) -> Option<Rect> {
    let size =
        scene.looks.look.name_size as f32 * (0.3 + 0.8 * pen.view.zoom()).clamp(0.75, 1.0) as f32;
    let alive = scene.moment.game_state.is_alive(player);
    let symbols = scene.options.symbols;
    let font = if alive {
        theme::bold(size)
    } else {
        theme::regular(size)
    };
    let galley = pen.layout(scene.name(player), font, f32::INFINITY);
    let shows_suspicion = alive && scene.options.overlays.has(Overlay::Suspicion);
    let suspicion = if shows_suspicion {
        suspicion_of(scene, player)
    } else {
        None
    };
    let percent = suspicion.map(|level| {
        pen.layout(
            format!("{:.0}%", level * 100.0),
            theme::bold(size * 0.8),
            f32::INFINITY,
        )
    });
    let badge_width = if symbols { size + 2.0 } else { 0.0 };
    let percent_width = percent
        .as_ref()
        .map_or(0.0, |percent| percent.size().x + 4.0);
    let outer = galley.size() + vec2(12.0 + badge_width + percent_width, 2.0);
    let figure = figures.rect(scene, &pen.view, player);
    let reach = (figure.size() + outer) / 2.0 + Vec2::splat(2.5);
    let out = outward(scene, player);
    let out = vec2(out.x as f32, out.y as f32);
    let rect = placer.claim(
        figure.center() + out / out.abs().max_elem() * reach,
        outer,
        4,
    )?;

    let opacity = if alive { 1.0 } else { 0.8 };
    pen.rect(
        rect,
        outer.y / 2.0,
        color::fade(color::hex(0x101216), 0.88 * opacity),
    );
    if scene.knowledge().is_known_impostor(player) {
        pen.border(
            rect,
            outer.y / 2.0,
            (1.5, color::fade(color::ALERT, opacity)),
        );
    }
    if symbols {
        badge(
            pen,
            scene,
            rect.left_center() + vec2(size * 0.5 + 4.0, 0.0),
            size * 0.48,
            player,
            opacity,
        );
    }
    pen.add(Shape::galley(
        rect.min + vec2(6.0 + badge_width, 1.0),
        galley,
        scene.ink(player),
    ));
    if let Some(percent) = percent
        && let Some(level) = suspicion
    {
        pen.add(Shape::galley(
            rect.right_center() - vec2(percent_width + 1.0, percent.size().y / 2.0),
            percent,
            color::lighten(suspicion_color(level), 0.3),
        ));
    }
    Some(rect)
}

/// Draws the stem, and gives the bubble to go over all stems. One that finds no room is left out.
fn bubble(
    pen: &mut Pen,
    scene: &Scene,
    player: PlayerId,
    name: Rect,
    placer: &mut LabelPlacer,
) -> Option<Vec<Shape>> {
    let moment = &scene.moment;
    let goal = moment.status(player).goal;
    let words = match goal {
        Some(goal) => goal.describe(moment.level, &moment.game_state.player(player).tasks),
        None => shortened(moment.report(player).thought.as_ref()?),
    };
    if !scene.is_in_focus(player) {
        return faint_bubble(pen, words, name, placer);
    }
    let reason = goal.map_or("its thought".to_owned(), |goal| {
        reason_for(moment, player, goal)
    });
    let title = pen.layout(words, theme::bold(11.0), 150.0);
    let reason = pen.layout(reason, theme::regular(9.0), 150.0);
    let size = vec2(
        title.size().x.max(reason.size().x) + 12.0,
        title.size().y + reason.size().y + 6.0,
    );
    let rect = placer.claim(name.center_top() - vec2(0.0, size.y / 2.0 + 4.0), size, 2)?;
    let ink = scene.ink(player);
    pen.add(Shape::line_segment(
        [rect.clamp(name.center()), name.clamp(rect.center())],
        (2.0, ink),
    ));
    Some(vec![
        Shape::rect_filled(rect, 5.0, color::fade(color::BACKGROUND, 0.94)),
        Shape::rect_stroke(rect, 5.0, (1.0, ink), egui::StrokeKind::Inside),
        Shape::galley(
            rect.min + vec2(6.0, 3.0 + title.size().y),
            reason,
            color::MUTED,
        ),
        Shape::galley(rect.min + vec2(6.0, 3.0), title, color::white(1.0)),
    ])
}

/// A thought, cut to what a bubble holds. The Agent tab has all of it.
fn shortened(thought: &str) -> String {
    const MAX_CHARS: usize = 60;
    match thought.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &thought[..end]),
        None => thought.to_owned(),
    }
}

/// Why a player has its goal, in a few words.
fn reason_for(moment: &Moment, player: PlayerId, goal: Goal) -> String {
    let decision = moment
        .decisions(player)
        .last()
        .filter(|decision| decision.winner().choice == Choice::Goal(goal));
    decision.map_or("ordered".to_owned(), |decision| match decision.edge() {
        _ if moment.outside_seats().contains(player) => "from an outside agent".to_owned(),
        Some((rival, on, _)) => format!(
            "{:.2} to {:.2}, on {}",
            decision.winner().score(),
            rival.score(),
            on.name()
        ),
        None => "the only choice".to_owned(),
    })
}

/// The goal alone, and only right beside the name.
fn faint_bubble(
    pen: &Pen,
    words: String,
    name: Rect,
    placer: &mut LabelPlacer,
) -> Option<Vec<Shape>> {
    let galley = pen.layout(words, theme::regular(9.0), f32::INFINITY);
    let size = galley.size() + vec2(6.0, 0.0);
    let rect = placer.claim(name.center_top() - vec2(0.0, size.y / 2.0 + 1.0), size, 0)?;
    Some(vec![
        Shape::rect_filled(rect, 3.0, color::black(0.45)),
        Shape::galley(rect.min + vec2(3.0, 0.0), galley, color::white(0.7)),
    ])
}
