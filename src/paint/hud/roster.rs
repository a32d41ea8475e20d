//! The player list.

use egui::{Align2, Rect, vec2};
use egui_material_icons::icons::ICON_SKULL;

use crate::paint::sprites::badge;
use crate::paint::sprites::ghost::GhostSprite;
use crate::paint::{ClickTarget, Pen, Scene, color, theme};
use crate::sim::{Life, PlayerId};

const PADDING: f32 = 4.0;

/// More players than this make the list scroll.
const ROWS: usize = 8;

/// Seconds in which a row fades when its player dies, and again in which it returns among the dead.
const FADE: f64 = 0.5;

fn row_height(width: f32) -> f32 {
    if width < 170.0 { 18.0 } else { 23.0 }
}

pub(super) fn height(players: usize, width: f32) -> f32 {
    // Half a row peeks out to show that there is more.
    let rows = if players > ROWS { ROWS as f32 + 0.5 } else { players as f32 };
    rows * row_height(width) + 2.0 * PADDING
}

/// How far a list in `rect` can be scrolled.
pub fn overflow(rect: Rect, players: usize) -> f32 {
    (players as f32 * row_height(rect.width()) + 2.0 * PADDING - rect.height()).max(0.0)
}

pub(super) fn draw(pen: &mut Pen, scene: &Scene, rect: Rect) -> Vec<(Rect, ClickTarget)> {
    let dead_for = |player| match scene.known_life(player) {
        Life::Alive => None,
        Life::Killed { tick, .. } | Life::Ejected { tick } => Some(scene.age(tick)),
    };
    let mut players: Vec<PlayerId> = scene.moment.game_state.everyone().iter().collect();
    players.sort_by_key(|&player| dead_for(player).is_some_and(|age| age >= FADE));
    let (height, overflow) = (row_height(rect.width()), overflow(rect, players.len()));
    let scroll = scene.options.list_scroll.clamp(0.0, overflow);
    pen.rect(rect, 6.0, color::black(0.7));
    if overflow > 0.0 {
        let share = rect.height() / (rect.height() + overflow);
        pen.rect(
            Rect::from_min_size(
                rect.right_top() + vec2(-4.0, scroll * share),
                vec2(3.0, rect.height() * share),
            ),
            2.0,
            color::white(0.4),
        );
    }
    let mut targets = Vec::new();
    for (index, player) in players.into_iter().enumerate() {
        let top = PADDING + index as f32 * height - scroll;
        let row =
            Rect::from_min_size(rect.min + vec2(PADDING, top), vec2(rect.width() - 2.0 * PADDING, height));
        // A row that slides past the edge fades out before its text gets there.
        let inside = ((rect.bottom() - row.center().y).min(row.center().y - rect.top()) / (height * 0.5)
            - 0.1)
            .min(1.0);
        if inside > 0.0 {
            let life = dead_for(player).map_or(1.0, |age| {
                if age < FADE { 1.0 - age / FADE } else { (age / FADE - 1.0).min(1.0) * 0.65 }
            });
            entry(pen, scene, row, player, life * f64::from(inside));
            targets.push((row.intersect(rect), ClickTarget::Listed(player)));
        }
    }
    targets
}

fn entry(pen: &mut Pen, scene: &Scene, row: Rect, player: PlayerId, opacity: f64) {
    let (options, size) = (scene.options, row.height() * 0.6);
    if options.selected == Some(player) || options.highlighted == Some(player) {
        pen.rect(row, 4.0, color::white(if options.selected == Some(player) { 0.2 } else { 0.1 }));
        pen.rect(row.with_max_x(row.left() + 2.5), 1.0, color::player_on(player, true));
    }
    badge(pen, row.left_center() + vec2(13.0, 0.0), size * 0.52, player, options.symbols, opacity);
    let name = pen.text(
        row.left_center() + vec2(26.0, 0.0),
        Align2::LEFT_CENTER,
        player.name(),
        theme::regular(size),
        color::white(opacity),
    );
    let life = scene.known_life(player);
    if scene.marks_as_impostor(player) {
        pen.border(row.shrink(0.5), 4.0, (1.0, color::fade(color::ALERT, opacity)));
        let role = if row.width() > 160.0 { "impostor" } else { "imp" };
        pen.text(
            name.right_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            role,
            theme::regular(10.0),
            color::fade(color::hex(0xFF7070), opacity),
        );
    }
    let status = row.right_center() - vec2(13.0, 0.0);
    let unreported = scene.moment.game_state.bodies.iter().any(|body| body.victim == player);
    if life != Life::Alive && (unreported || scene.mortal().is_some()) {
        pen.icon(status, ICON_SKULL, size * 1.15, color::fade(color::MUTED, opacity * 1.5));
    } else if life != Life::Alive {
        let ghost = crate::params::Params::default().ghost;
        let icon = GhostSprite {
            ghost: &ghost,
            seed: scene.moment.history.seed,
            player,
            time: 0.0,
            faces_left: false,
        };
        icon.draw(pen, "listed ghost", status + vec2(0.0, 1.0), size * 0.8, opacity * 1.5);
    }
}
