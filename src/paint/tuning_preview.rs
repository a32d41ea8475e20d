//! What the canvas adds while a vision or ghost slider is pointed at or dragged.

use egui::{Align2, Color32, Rect, Shape, Vec2, vec2};

use super::layers::players::ghost_sprite;
use super::sprites::ghost::GhostFrame;
use super::{Figures, Pen, Scene, color};
use crate::geom::{Point, ring_edges};
use crate::params::{Params, Tunable};
use crate::sim::{PlayerId, PlayerSet, Role, SabotageKind};

const NEW_VALUE: Color32 = color::hex(0x52E0FF);
const OLD_VALUE: Color32 = color::hex(0xFFB347);

/// Radians between the corners of an outline's arcs.
const ARC_STEP: f64 = 0.08;

const LOUPE_SIZE: Vec2 = vec2(150.0, 170.0);

/// The radius of the ring around a ghost, as a share of its size.
const GHOST_RING: f32 = 1.9;

/// A ghost of this size, in points, is plain to see, and gets no ring and no magnified view.
const MIN_PLAIN_SIZE: f32 = 36.0;

/// The slider under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TuningFocus {
    pub key: &'static str,
    /// The tunable's raw value when the pointer came to it.
    pub before: f64,
}

impl TuningFocus {
    /// Whether the slider has outlines or rings to show.
    pub fn marks_the_map(self) -> bool {
        Tunable::find(self.key)
            .is_ok_and(|tunable| tunable.shapes_vision() || tunable.shapes_ghosts())
    }
}

/// The cards that tell of a slider. They go over the HUD, and its marks on the map go under it.
pub struct Cards {
    caption: Vec<(String, Color32)>,
    /// The ghost to show magnified.
    magnified: Option<PlayerId>,
}

/// Draws a slider's outlines or rings on the map. `None` for a slider that has none.
pub fn draw_marks(
    pen: &mut Pen,
    scene: &Scene,
    figures: &Figures,
    focus: TuningFocus,
) -> Option<Cards> {
    let tunable = Tunable::find(focus.key).ok()?;
    let now = scene.moment.rules.with_looks(scene.looks);
    let mut before = now.clone();
    tunable.set_nearest(&mut before, focus.before);
    let (note, magnified) = if tunable.shapes_vision() {
        (draw_vision(pen, scene, focus.key, &now, &before), None)
    } else if tunable.shapes_ghosts() {
        let ghosts = figures.shown - scene.moment.game_state.living();
        let subject = scene.subject().filter(|&player| ghosts.contains(player));
        if ghosts.is_empty() {
            (Some("There is no ghost in view".to_owned()), None)
        } else if focus.key == "ghost.speed" {
            draw_drift_rings(pen, figures, ghosts, &now, &before);
            (
                Some("The ring is as far as a ghost drifts in one second".to_owned()),
                None,
            )
        } else {
            ring_small_ghosts(pen, figures, ghosts);
            (None, subject.or(ghosts.iter().next()))
        }
    } else {
        return None;
    };
    let mut caption = vec![(
        format!("{}: {}", tunable.label, tunable.text(&now)),
        NEW_VALUE,
    )];
    if before != now {
        caption.push((format!("Before: {}", tunable.text(&before)), OLD_VALUE));
    }
    caption.extend(note.map(|note| (note, Color32::WHITE)));
    Some(Cards { caption, magnified })
}

impl Cards {
    /// A canvas that `is_split` with the baseline gets no magnified view, which would cover one of the two.
    pub fn draw(&self, pen: &mut Pen, scene: &Scene, figures: &Figures, is_split: bool) {
        if let Some(ghost) = self.magnified.filter(|_| !is_split) {
            draw_loupe(pen, scene, figures, ghost);
        }
        let subject = self
            .magnified
            .or(scene.subject())
            .filter(|&player| figures.shown.contains(player))
            .map(|player| figures.rect(scene, &pen.view, player).expand(20.0));
        super::hud::notice(pen, Align2::CENTER_TOP, &self.caption, subject);
    }
}

/// Gives what the caption has to add.
fn draw_vision(
    pen: &mut Pen,
    scene: &Scene,
    key: &str,
    now: &Params,
    before: &Params,
) -> Option<String> {
    let governed = match key {
        "vision.crew_radius" | "vision.lights_factor" => Some(Role::Crew),
        "vision.impostor_radius" => Some(Role::Impostor),
        _ => None,
    };
    let knowledge = scene.knowledge();
    let game_state = scene.moment.game_state;
    let open = knowledge.open_minds() & game_state.living();
    let is_governed =
        |&player: &PlayerId| governed.is_none_or(|role| knowledge.role(player) == Some(role));
    let mut eyes: Vec<(Point, Role)> = open
        .iter()
        .filter(is_governed)
        .map(|player| (scene.place(player), game_state.player(player).role))
        .collect();
    // With nobody of that role to show, it is tried out where the subject stands, or at the button.
    if eyes.is_empty() {
        let standing = scene
            .subject()
            .filter(|&player| game_state.is_alive(player));
        let at = standing.map_or(scene.moment.level.play_area.hub, |player| {
            scene.place(player)
        });
        eyes.push((at, governed.unwrap_or(Role::Crew)));
    }
    let is_dark = game_state.is_sabotaged(SabotageKind::Lights);
    for (eye, role) in eyes {
        let outline =
            |params: &Params, is_dark: bool| governed_area(scene, key, params, eye, role, is_dark);
        if is_dark && key == "vision.crew_radius" {
            pen.hairlines(
                ring_edges(&outline(now, false)),
                color::fade(NEW_VALUE, 0.6),
            );
        }
        let area = outline(now, is_dark);
        let fan: Vec<[Point; 3]> = ring_edges(&area)
            .map(|side| [eye, side.a, side.b])
            .collect();
        if governed.is_some() {
            pen.fill(&fan, color::fade(NEW_VALUE, 0.1));
        }
        pen.outline(&area, (4.0, color::black(0.5)));
        pen.outline(&area, (2.0, NEW_VALUE));
        let mut old = outline(before, is_dark);
        if old != area {
            old.extend(old.first().copied());
            pen.dotted(&old, 1.7, OLD_VALUE);
        }
    }
    let dark_radius = (now.vision.crew_radius * now.vision.lights_factor) as f32;
    match (key, is_dark) {
        ("vision.lights_factor", false) => Some(format!(
            "With the lights out, the crew would see {dark_radius} units"
        )),
        ("vision.impostor_radius", _) | (_, false) => None,
        (_, true) => Some(format!(
            "The lights are sabotaged, so the crew sees only {dark_radius} units"
        )),
    }
}

/// The outline of the floor that a tunable governs, for one eye.
fn governed_area(
    scene: &Scene,
    key: &str,
    params: &Params,
    eye: Point,
    role: Role,
    is_dark: bool,
) -> Vec<Point> {
    let vision = &params.vision;
    let radius = match role {
        Role::Impostor => vision.impostor_radius,
        Role::Crew if is_dark || key == "vision.lights_factor" => {
            vision.crew_radius * vision.lights_factor
        }
        Role::Crew => vision.crew_radius,
    };
    let share = match key {
        "vision.fade_start" => vision.fade_start,
        "vision.fade_knee" | "vision.knee_alpha" => vision.fade_knee,
        _ => 1.0,
    };
    let level = scene.moment.level;
    let closed = scene.knowledge().closed_doors();
    let outline = if matches!(key, "vision.ray_step" | "vision.corner_offset") {
        level
            .sampled_fan(eye, radius, &closed, vision)
            .map(|fan| fan.outline())
    } else {
        level
            .sight
            .vision(eye, radius * share, &closed)
            .map(|vision| vision.outline(ARC_STEP))
    };
    outline.unwrap_or_default()
}

/// Rings each ghost as far out as it drifts in a second, by the old speed and by the new.
fn draw_drift_rings(
    pen: &mut Pen,
    figures: &Figures,
    ghosts: PlayerSet,
    now: &Params,
    before: &Params,
) {
    for ghost in ghosts.iter() {
        pen.ring(figures.spot(ghost), before.ghost.speed, (1.5, OLD_VALUE));
        pen.ring(figures.spot(ghost), now.ghost.speed, (2.0, NEW_VALUE));
    }
}

fn ring_small_ghosts(pen: &mut Pen, figures: &Figures, ghosts: PlayerSet) {
    if figures.size >= MIN_PLAIN_SIZE {
        return;
    }
    for ghost in ghosts.iter() {
        pen.add(Shape::circle_stroke(
            pen.at(figures.spot(ghost)),
            figures.size * GHOST_RING,
            (1.5, NEW_VALUE),
        ));
    }
}

/// Draws a magnified view of a player's ghost.
fn draw_loupe(pen: &mut Pen, scene: &Scene, figures: &Figures, player: PlayerId) {
    let canvas = pen.view.rect;
    let spot = figures.spot(player);
    let at = pen.at(spot);
    let sprite = ghost_sprite(scene, player);
    let frame = GhostFrame::around(sprite.ghost, sprite.figure, 100.0);
    let frame_size = vec2(frame.size[0] as f32, frame.size[1] as f32 + 20.0) / 100.0;
    let size = (LOUPE_SIZE / frame_size).min_elem() * 0.92;
    let inner = canvas.shrink2(LOUPE_SIZE / 2.0 + Vec2::splat(8.0));
    if figures.size >= MIN_PLAIN_SIZE.min(0.8 * size) || !inner.is_positive() {
        return;
    }
    let side = if at.x < canvas.center().x { 1.0 } else { -1.0 };
    let centre = inner.clamp(
        at + vec2(
            side * (figures.size * GHOST_RING + 24.0 + LOUPE_SIZE.x / 2.0),
            0.0,
        ),
    );
    let ring = Rect::from_center_size(at, Vec2::splat(2.0 * figures.size * GHOST_RING));
    let wanted = Rect::from_center_size(centre, LOUPE_SIZE);
    let card = pen.space.place_near(canvas, wanted, Some(ring));
    let edge = at + (card.clamp(at) - at).normalized() * figures.size * GHOST_RING;
    pen.add(Shape::line_segment(
        [edge, card.clamp(at)],
        (1.5, NEW_VALUE),
    ));
    let level = scene.moment.level;
    let floor = level.area_at(spot).and_then(|area| {
        let index = area.index();
        Some(super::floor_color(
            level.map.areas().nth(index)?,
            level.floors[index].is_room,
            index,
        ))
    });
    pen.rect(card, 10.0, floor.unwrap_or(color::BACKGROUND));
    pen.border(card, 10.0, (2.0, NEW_VALUE));
    let image = Align2::CENTER_CENTER.anchor_size(card.center(), frame_size * size);
    let origin = image.min + frame.origin.to_vec2() / 100.0 * size;
    sprite.shadow(pen, origin, size, 1.0);
    sprite.draw(pen, "loupe", origin, size, 1.0);
}
