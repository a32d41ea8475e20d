//! Where the parts of the HUD go.

use egui::{Align2, Rangef, Rect, Vec2, pos2, vec2};

use crate::files::HudParts;

/// Points between the parts, and around them.
pub(super) const MARGIN: f32 = 8.0;

/// The smallest canvas with a full-size HUD. In a smaller one, the minimap and the player list
/// shrink, down to the share `MIN_SCALE`.
const FULL_CANVAS: Vec2 = vec2(1250.0, 680.0);
const MIN_SCALE: f32 = 0.6;

/// The height of the row of action buttons. While a person plays, there are buttons along the
/// bottom edge, a caption over them, and tasks at the top left.
pub const ACTION_BAR_HEIGHT: f32 = 58.0;
const CAPTION_HEIGHT: f32 = 34.0;
pub const TASK_LIST_WIDTH: f32 = 215.0;

const TASK_BAR_HEIGHT: f32 = 30.0;
pub const CONTROLS_SIZE: Vec2 = vec2(300.0, 150.0);
const FOLDED_CONTROLS_SIZE: Vec2 = vec2(30.0, 24.0);

/// The height of a usual map as a share of its width. The control panel folds unless it has room below one.
const MAP_ASPECT: f32 = 0.56;

/// The width that the canvas must exceed for the control panel to stay open. In a narrower canvas,
/// the open control panel would cover the captions and the legend in the middle.
const WIDTH_FOR_CONTROLS: f32 = 1000.0;

/// In a narrower canvas, the player list and the minimap would cover whoever is followed.
const WIDTH_FOR_SIDE_PARTS: f32 = 460.0;
const MINIMAP_SIZE: Vec2 = vec2(250.0, 175.0);
const LIST_WIDTH: f32 = 200.0;
pub(super) const LIST_PADDING: f32 = 4.0;

/// The most rows that the player list shows. More players make it scroll.
const LIST_ROWS: usize = 8;

/// Where the parts go. None covers another: in a small canvas they shrink or fold, and then drop out.
#[derive(Clone, Copy, Debug)]
pub struct HudLayout {
    pub task_bar: Option<Rect>,
    pub player_list: Option<Rect>,
    pub minimap: Option<Rect>,
    /// Where the control panel goes. Smaller than [`CONTROLS_SIZE`] when it is folded to a button.
    pub controls: Option<Rect>,
    /// The top of what the task bar leaves free.
    pub free_top: f32,
    /// What the control panel and the minimap leave free of the bottom edge.
    pub free_bottom: Rangef,
}

impl HudLayout {
    pub fn new(canvas: Rect, parts: HudParts, players: usize) -> Self {
        let inner = canvas.shrink(MARGIN);
        let scale = (canvas.width() / FULL_CANVAS.x)
            .min(canvas.height() / FULL_CANVAS.y)
            .clamp(MIN_SCALE, 1.0);
        let corner = |anchor: Align2, size: Vec2| {
            Some(anchor.align_size_within_rect(size, inner))
                .filter(|rect| inner.contains_rect(*rect))
        };
        let task_bar = corner(
            Align2::CENTER_TOP,
            vec2(
                canvas.width() * 0.8,
                (TASK_BAR_HEIGHT * scale).round().max(20.0),
            ),
        )
        .filter(|_| parts.task_bar && canvas.width() > 160.0);
        let free_top = task_bar.map_or(inner.top(), |bar| bar.bottom() + MARGIN);
        let fits = |rect: &Rect| rect.top() >= free_top;
        let has_room = canvas.height() - canvas.width() * MAP_ASPECT > CONTROLS_SIZE.y
            && canvas.width() > WIDTH_FOR_CONTROLS;
        let controls = corner(
            Align2::LEFT_BOTTOM,
            if has_room {
                CONTROLS_SIZE
            } else {
                FOLDED_CONTROLS_SIZE
            },
        )
        .filter(|rect| parts.controls && fits(rect));
        let has_room_at_side = canvas.width() >= WIDTH_FOR_SIDE_PARTS;
        let clear_of =
            |other: Option<Rect>, rect: &Rect| other.is_none_or(|other| !other.intersects(*rect));
        let minimap = corner(Align2::RIGHT_BOTTOM, MINIMAP_SIZE * scale).filter(|rect| {
            parts.minimap && has_room_at_side && fits(rect) && clear_of(controls, rect)
        });

        let left = inner.right() - LIST_WIDTH * scale;
        let below = [minimap, controls]
            .into_iter()
            .flatten()
            .filter(|rect| rect.right() > left - 1.0);
        let bottom = below.fold(inner.bottom(), |bottom, rect| {
            bottom.min(rect.top() - MARGIN)
        });
        let list = Rect::from_min_max(
            pos2(left, free_top),
            pos2(
                inner.right(),
                bottom.min(free_top + list_height(players, LIST_WIDTH * scale)),
            ),
        );
        let player_list =
            Some(list).filter(|list| parts.player_list && list.height() > 50.0 && has_room_at_side);
        let free_bottom = Rangef::new(
            controls.map_or(inner.left(), |controls| controls.right() + MARGIN),
            minimap.map_or(inner.right(), |minimap| minimap.left() - MARGIN),
        );
        Self {
            task_bar,
            player_list,
            minimap,
            controls,
            free_top,
            free_bottom,
        }
    }

    /// Where the task list and the action bar of a person who plays may go.
    pub(super) fn room_for_seat(&self, canvas: Rect) -> [Rect; 2] {
        let corner = pos2(canvas.left() + MARGIN, self.free_top);
        let tasks =
            Rect::from_min_size(corner, vec2(TASK_LIST_WIDTH, canvas.height() / 2.0 + 40.0));
        let top = canvas.bottom() - MARGIN - ACTION_BAR_HEIGHT - CAPTION_HEIGHT;
        [tasks, canvas.with_min_y(top)]
    }

    /// The rectangles of all parts that are shown.
    pub fn covered(&self) -> Vec<Rect> {
        [self.task_bar, self.player_list, self.minimap, self.controls]
            .into_iter()
            .flatten()
            .collect()
    }
}

pub(super) fn list_row_height(width: f32) -> f32 {
    if width < 170.0 { 18.0 } else { 23.0 }
}

fn list_height(players: usize, width: f32) -> f32 {
    // Half a row peeks out to show that there is more.
    let rows = if players > LIST_ROWS {
        LIST_ROWS as f32 + 0.5
    } else {
        players as f32
    };
    rows * list_row_height(width) + 2.0 * LIST_PADDING
}

/// How far a list in `rect` can be scrolled.
pub fn player_list_overflow(rect: Rect, players: usize) -> f32 {
    (players as f32 * list_row_height(rect.width()) + 2.0 * LIST_PADDING - rect.height()).max(0.0)
}
