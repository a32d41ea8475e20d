//! Shadows by the classic method: each wall that faces the eye is projected to the radius, with a fan at each corner.

use super::fog::PlayerVision;
use crate::geom::{Point, Segment, Vision, ring_edges};
use crate::paint::{Pen, Scene, color};

/// The most shadow quads in a frame.
const MAX_QUADS: usize = 50;

/// A wall that faces an eye, with the eye as its origin.
struct FacingWall<'a> {
    vision: &'a Vision,
    wall: Segment,
    distance: f64,
}

pub fn draw(pen: &mut Pen, scene: &Scene, visions: &[PlayerVision]) {
    let chosen = visions
        .iter()
        .filter(|eye| scene.subject().is_none_or(|subject| subject == eye.player));
    let mut walls = Vec::new();
    for PlayerVision { vision, .. } in chosen {
        let blocked = vision
            .wedges
            .iter()
            .filter(|wedge| wedge.ends_on.is_some())
            .map(|wedge| Segment::new(wedge.right, wedge.left));
        let in_range = blocked.filter_map(|wall| clip_to_circle(wall, vision.radius));
        walls.extend(in_range.map(|wall| FacingWall {
            vision,
            wall,
            distance: wall.distance(Point::ZERO),
        }));
    }
    walls.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let mut mesh = egui::Mesh::default();
    let mut sides = Vec::new();
    for FacingWall {
        vision,
        wall,
        distance,
    } in walls.into_iter().take(MAX_QUADS)
    {
        let rim = |p: Point| p.unit() * vision.radius;
        let corners = [wall.a, rim(wall.a), rim(wall.b), wall.b].map(|corner| vision.eye + corner);
        let near = color::black(0.6 * (1.0 - distance / vision.radius));
        let far = color::black(0.1);
        let first = mesh.vertices.len() as u32;
        for (corner, shade) in corners.into_iter().zip([near, far, far, near]) {
            mesh.colored_vertex(pen.at(corner), shade);
        }
        for (corner, side) in [(wall.a, -1.0), (wall.b, 1.0)] {
            let spoke = |turn: f64| {
                corner + corner.unit().rotated(turn * side) * (vision.radius - corner.length())
            };
            for (offset, strength) in [(corner, 0.5), (spoke(0.0), 0.25), (spoke(0.16), 0.0)] {
                mesh.colored_vertex(
                    pen.at(vision.eye + offset),
                    color::fade(color::WARNING, strength),
                );
            }
        }
        // The quad, and then the fan at each corner.
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3, 4, 5, 6, 7, 8, 9].map(|corner| first + corner));
        sides.extend(ring_edges(&corners));
    }
    pen.mesh(mesh);
    pen.hairlines(sides, color::fade(color::WARNING, 0.6));
}

/// The part of a segment within `radius` of the origin.
fn clip_to_circle(wall: Segment, radius: f64) -> Option<Segment> {
    let along = wall.direction();
    let foot = -wall.a.dot(along);
    let off = wall.a.cross(along);
    let half = (radius * radius - off * off).max(0.0).sqrt();
    let from = (foot - half).max(0.0);
    let to = (foot + half).min(wall.length());
    (to - from > 0.05).then(|| Segment::new(wall.a + along * from, wall.a + along * to))
}
