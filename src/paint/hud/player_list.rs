//! The player list.

use egui::{Align2, Rect, vec2};
use egui_material_icons::icons::ICON_SKULL;

use super::layout::{LIST_PADDING, list_row_height, player_list_overflow};
use crate::paint::sprites::Figure;
use crate::paint::sprites::badge;
use crate::paint::sprites::ghost::GhostSprite;
use crate::paint::{ClickTarget, Pen, Scene, color, theme};
use crate::params::Params;
use crate::sim::PlayerId;

/// Seconds in which a row fades when its player dies, and again in which it returns among the dead.
const FADE: f64 = 0.5;

/// The opacity of a dead player's row.
const DEAD_OPACITY: f64 = 0.65;

/// A row of the player list.
#[derive(Clone, Copy)]
struct ListedPlayer {
    player: PlayerId,
    /// Seconds since the viewer learnt of the player's death.
    dead_for: Option<f64>,
}

pub(super) fn draw(pen: &mut Pen, scene: &Scene, rect: Rect) -> Vec<(Rect, ClickTarget)> {
    let knowledge = scene.knowledge();
    let everyone = scene.moment.game_state.everyone();
    let listed = |player| ListedPlayer {
        player,
        dead_for: knowledge
            .known_dead_since(player)
            .map(|tick| scene.age(tick)),
    };
    let mut players: Vec<ListedPlayer> = everyone.iter().map(listed).collect();
    players.sort_by_key(|listed| listed.dead_for.is_some_and(|age| age >= FADE));
    let height = list_row_height(rect.width());
    let overflow = player_list_overflow(rect, players.len());
    let scroll = scene.options.list_scroll.clamp(0.0, overflow);
    pen.rect(rect, 6.0, color::black(0.7));
    if overflow > 0.0 {
        // The scroll bar.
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
    for (index, listed) in players.into_iter().enumerate() {
        let top = LIST_PADDING + index as f32 * height - scroll;
        let row = Rect::from_min_size(
            rect.min + vec2(LIST_PADDING, top),
            vec2(rect.width() - 2.0 * LIST_PADDING, height),
        );
        // A row that slides past the edge fades out before its text gets there.
        let inside = ((rect.bottom() - row.center().y).min(row.center().y - rect.top())
            / (height * 0.5)
            - 0.1)
            .min(1.0);
        if inside > 0.0 {
            let opacity = listed.dead_for.map_or(1.0, |age| {
                if age < FADE {
                    1.0 - age / FADE
                } else {
                    (age / FADE - 1.0).min(1.0) * DEAD_OPACITY
                }
            });
            draw_row(pen, scene, row, listed, opacity * f64::from(inside));
            targets.push((row.intersect(rect), ClickTarget::Listed(listed.player)));
        }
    }
    targets
}

fn draw_row(pen: &mut Pen, scene: &Scene, row: Rect, listed: ListedPlayer, opacity: f64) {
    let player = listed.player;
    let options = scene.options;
    let size = row.height() * 0.6;
    if options.selected == Some(player) || options.highlighted == Some(player) {
        pen.rect(
            row,
            4.0,
            color::white(if options.selected == Some(player) {
                0.2
            } else {
                0.1
            }),
        );
        pen.rect(row.with_max_x(row.left() + 2.5), 1.0, scene.ink(player));
    }
    badge(
        pen,
        scene,
        row.left_center() + vec2(13.0, 0.0),
        size * 0.52,
        player,
        opacity,
    );
    let name = pen.text(
        row.left_center() + vec2(26.0, 0.0),
        Align2::LEFT_CENTER,
        scene.name(player),
        theme::regular(size),
        color::white(opacity),
    );

    if scene.knowledge().is_known_impostor(player) {
        pen.border(
            row.shrink(0.5),
            4.0,
            (1.0, color::fade(color::ALERT, opacity)),
        );
        let role = if row.width() > 160.0 {
            "impostor"
        } else {
            "imp"
        };
        pen.text(
            name.right_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            role,
            theme::regular(10.0),
            color::fade(color::hex(0xFF7070), opacity),
        );
    }
    if listed.dead_for.is_none() {
        return;
    }
    let status = row.right_center() - vec2(13.0, 0.0);
    let unreported = scene
        .moment
        .game_state
        .bodies
        .iter()
        .any(|body| body.victim == player);
    if unreported || scene.knowledge().living_viewer().is_some() {
        pen.icon(
            status,
            ICON_SKULL,
            size * 1.15,
            color::fade(color::MUTED, opacity * 1.5),
        );
    } else {
        let ghost = Params::default().ghost;
        let icon = GhostSprite {
            ghost: &ghost,
            seed: scene.moment.history.seed,
            player,
            figure: Figure::Suit(scene.suit(player)),
            time: 0.0,
            faces_left: false,
        };
        icon.draw(
            pen,
            "listed ghost",
            status + vec2(0.0, 1.0),
            size * 0.8,
            opacity * 1.5,
        );
    }
}
