//! The end screen.

use std::sync::Arc;

use egui::{Align2, Galley, Pos2, Rect, Shape, vec2};

use crate::game::explain::{Line, Tone};
use crate::paint::animation::ease_out;
use crate::paint::layers::players::ghost_sprite;
use crate::paint::sprites::crewmate::CrewmateSprite;
use crate::paint::sprites::ghost::GhostSprite;
use crate::paint::{ClickTarget, Pen, Scene, color, theme};
use crate::sim::{Cause, Life, PlayerSet, Winner};

/// Seconds after the end at which the screen starts to fade in, and for how long it does.
const DELAY: f64 = 0.5;
const FADE_IN: f64 = 0.5;

/// The height of the card above the story.
const RESULT_HEIGHT: f32 = 196.0;

/// The window's buttons are in a strip of this height that ends the card.
const BUTTONS_HEIGHT: f32 = 48.0;
/// The story's distance from the card's sides, and the width of its column of times.
const STORY_MARGIN: f32 = 18.0;
const CLOCK_WIDTH: f32 = 46.0;

/// Where the middle of the window's buttons is, on the end screen of a canvas.
pub fn ending_buttons_centre(canvas: Rect) -> Pos2 {
    canvas.center()
        + vec2(
            0.0,
            (canvas.height() / 2.0 - BUTTONS_HEIGHT / 2.0 - 4.0).min(140.0),
        )
}

/// The end screen, laid out.
pub(super) struct EndScreen<'a> {
    pub card: Rect,
    cause: Cause,
    opacity: f64,
    /// The lines of the story that fit, each with its distance from the card's top.
    rows: Vec<(&'a Line, Arc<Galley>, f32)>,
}

impl<'a> EndScreen<'a> {
    /// `None` until the game is over and its last kill has played out.
    pub fn new(pen: &Pen, scene: &Scene, story: &'a [Line]) -> Option<Self> {
        let cause = scene.moment.game_state.ended?;
        let opacity =
            Some(ease_out((scene.lead - DELAY) / FADE_IN)).filter(|&opacity| opacity >= 0.01)?;
        let canvas = pen.view.rect;
        let width = (canvas.width() - 16.0).min(460.0);
        let bottom = ending_buttons_centre(canvas) + vec2(0.0, BUTTONS_HEIGHT / 2.0);
        let mut height = RESULT_HEIGHT;
        let mut rows = Vec::new();
        for line in story {
            let galley = pen.layout(
                &line.text,
                theme::regular(12.0),
                width - 2.0 * STORY_MARGIN - CLOCK_WIDTH,
            );
            let row_height = galley.size().y + 5.0;
            if height + row_height + BUTTONS_HEIGHT > bottom.y - canvas.top() {
                break;
            }
            rows.push((line, galley, height));
            height += row_height;
        }
        let card = Align2::CENTER_BOTTOM.anchor_size(bottom, vec2(width, height + BUTTONS_HEIGHT));
        Some(Self {
            card,
            cause,
            opacity,
            rows,
        })
    }

    /// Draws the result, with the winners in a row, and the story of the game.
    pub fn draw(self, pen: &mut Pen, scene: &Scene) -> Vec<(Rect, ClickTarget)> {
        let Self {
            card,
            cause,
            opacity,
            rows,
        } = self;
        let game_state = scene.moment.game_state;
        let canvas = pen.view.rect;
        let (title, tint, winners) = match cause.winner() {
            Winner::Crew => (
                "CREW WINS",
                color::hex(0x6FD8FF),
                game_state.everyone() - game_state.impostors(),
            ),
            Winner::Impostors => (
                "IMPOSTORS WIN",
                color::hex(0xFF4040),
                game_state.impostors(),
            ),
            Winner::None => ("TIME RAN OUT", color::MUTED, PlayerSet::NONE),
        };
        let line = |down: f32| card.center_top() + vec2(0.0, down);
        pen.rect(canvas, 0.0, color::black(0.35 * opacity));
        pen.rect(
            card,
            10.0,
            color::fade(color::hex(0x0D0F13), 0.95 * opacity),
        );
        pen.border(card, 10.0, (1.5, color::fade(tint, 0.6 * opacity)));
        pen.glow(
            line(108.0),
            vec2(card.width() * 0.46, 44.0),
            0.0,
            color::fade(tint, 0.35 * opacity),
        );
        pen.text(
            line(30.0),
            Align2::CENTER_CENTER,
            title,
            theme::bold((card.width() / 9.5).min(30.0)),
            color::fade(tint, opacity),
        );
        let reason = cause
            .describe()
            .split_once(": ")
            .map_or("", |(_, reason)| reason);
        pen.text(
            line(59.0),
            Align2::CENTER_CENTER,
            reason,
            theme::regular(13.0),
            color::white(opacity),
        );
        let pitch = ((card.width() - 40.0) / winners.len().max(1) as f32).min(56.0);
        for (index, player) in winners.iter().enumerate() {
            let at = line(108.0)
                + vec2(
                    (index as f32 - (winners.len() - 1) as f32 / 2.0) * pitch,
                    0.0,
                );
            if game_state.is_alive(player) {
                CrewmateSprite {
                    opacity,
                    ..CrewmateSprite::new(at, pitch * 0.62, scene.suit(player))
                }
                .draw(pen);
            } else {
                GhostSprite {
                    faces_left: false,
                    ..ghost_sprite(scene, player)
                }
                .draw(pen, "winner", at, pitch * 0.55, opacity);
            }
        }
        let tasks = match game_state.task_bar() {
            (_, 0) => String::new(),
            (done, total) => format!("  ·  tasks {done}/{total}"),
        };
        let kills = game_state
            .select(|player| matches!(player.life, Life::Killed { .. }))
            .len();
        let facts = format!(
            "{}{tasks}  ·  kills {kills}  ·  meetings {}",
            scene.moment.tick, game_state.meetings
        );
        pen.text(
            line(156.0),
            Align2::CENTER_CENTER,
            format!(
                "Impostors: {}",
                scene.moment.roster().names(game_state.impostors())
            ),
            theme::bold(12.0),
            color::white(opacity),
        );
        pen.text(
            line(176.0),
            Align2::CENTER_CENTER,
            facts,
            theme::regular(12.0),
            color::fade(color::MUTED, opacity),
        );
        let mut targets = Vec::new();
        for (line, galley, down) in rows {
            let corner = card.min + vec2(STORY_MARGIN, down);
            let row = Rect::from_min_size(corner, vec2(CLOCK_WIDTH, 0.0) + galley.size());
            let muted = color::fade(color::MUTED, opacity);
            pen.text(
                corner,
                Align2::LEFT_TOP,
                line.tick.to_string(),
                theme::regular(12.0),
                muted,
            );
            let ink = if line.tone == Tone::Plain {
                color::white(1.0)
            } else {
                color::hex(0xFFB060)
            };
            pen.add(Shape::galley(
                corner + vec2(CLOCK_WIDTH, 0.0),
                galley,
                color::fade(ink, opacity),
            ));
            targets.push((
                row,
                ClickTarget::Moment {
                    tick: line.tick,
                    place: line.at,
                },
            ));
        }
        targets
    }
}
