//! Floors, walls, furniture and room names.

use egui::{Color32, ColorImage, Mesh, Rect, vec2};

use crate::geom::{Point, pt, ring_edges};
use crate::map::{AreaId, Blocks, WallShape};
use crate::paint::level_shapes::{Fitting, LevelShapes, Patch};
use crate::paint::{Pen, color, theme};
use crate::params::Params;

/// At fewer points to a unit than this, the grid would only grey the floor.
const LEAST_GRID_SCALE: f64 = 5.0;

/// A room name that would be smaller than this font size is left out.
const LEAST_NAME_SIZE: f32 = 6.0;

/// `darkness` is how far out the lights are.
pub fn draw(pen: &mut Pen, level_shapes: &LevelShapes, looks: &Params, darkness: f64) {
    let lit = |color| color::darken(color::desaturate(color, 0.6 * darkness as f32), 0.75 * darkness as f32);
    pen.fill(&level_shapes.hull.triangles, lit(color::WALL));
    let shade = pen.textures.keep(pen.ctx, "floor", vignette);
    for (patch, floor) in level_shapes.floors.iter().zip(&level_shapes.level.floors).rev() {
        // Corridors are evenly lit, so that they join without a seam.
        let span = if floor.is_room { patch.bounds } else { patch.bounds.grown(1e5) };
        pen.fill_from(&patch.triangles, shade, span, lit(patch.color));
    }
    grid(pen, level_shapes, color::white(looks.look.grid_alpha * (1.0 - 0.75 * darkness)));

    shadows(pen, level_shapes);
    let start = pen.shapes.len();
    for Fitting { patch, wall } in &level_shapes.fittings {
        let opacity = match (wall.blocks, wall.shape) {
            (Blocks::Walking, WallShape::Line) => 0.45,
            (Blocks::Sight, _) => 0.75,
            _ => 1.0,
        };

        solid(pen, patch, color::fade(lit(patch.color), opacity), lit(color::lighten(patch.color, 0.25)));
    }
    // Fills first and rims after, so that each kind shares a draw call.
    pen.shapes[start..].sort_by_key(|shape| shape.texture_id() != egui::TextureId::default());
    solid(pen, &level_shapes.structure, lit(color::WALL), color::lighten(color::WALL, 0.16));
}

/// White that darkens toward the corners, to shade each room with.
fn vignette() -> ColorImage {
    let pixels = (0..64 * 64_u16).map(|index| {
        let from_middle =
            (vec2((index % 64).into(), (index / 64).into()) / 31.5 - vec2(1.0, 1.0)).length_sq();
        Color32::from_gray((255.0 * (1.0 - 0.11 * from_middle)) as u8)
    });
    ColorImage::new([64, 64], pixels.collect())
}

fn grid(pen: &mut Pen, level_shapes: &LevelShapes, color: Color32) {
    if pen.view.scale <= LEAST_GRID_SCALE {
        return;
    }
    let mut mesh = Mesh::default();
    let pixel = 1.0 / pen.density;
    for line in &level_shapes.grid {
        let rect = Rect::from_two_pos(pen.at(line.a), pen.at(line.b)).expand(pixel / 2.0);
        mesh.add_colored_rect(rect, color);
    }
    pen.mesh(mesh);
}

fn solid(pen: &mut Pen, patch: &Patch, fill: Color32, rim: Color32) {
    if patch.bounds.overlaps(pen.view.bounds()) {
        pen.fill(&patch.triangles, fill);
        pen.hairlines(patch.rings.iter().flat_map(|ring| ring_edges(ring)), rim);
    }
}

fn shadows(pen: &mut Pen, level_shapes: &LevelShapes) {
    let mut mesh = Mesh::default();
    for ring in &level_shapes.shadows {
        let first = mesh.vertices.len() as u32;
        let count = ring.len() as u32;
        for (index, reach) in (0..).zip(ring) {
            mesh.colored_vertex(pen.at(reach.a), color::black(0.38));
            mesh.colored_vertex(pen.at(reach.b), Color32::TRANSPARENT);
            let own = first + 2 * index;
            let next = first + 2 * ((index + 1) % count);
            mesh.indices.extend([own, own + 1, next, next, own + 1, next + 1]);
        }
    }
    pen.mesh(mesh);
}

/// Names are their full size from a zoom of 1, unless that would not fit the room.
/// They fade as one of `figures` comes under them.
pub fn draw_names(
    pen: &mut Pen,
    level_shapes: &LevelShapes,
    looks: &Params,
    opacity: f64,
    figures: &[Point],
) {
    let level = &level_shapes.level;
    let size = looks.look.room_label_size as f32;
    for (id, floor) in
        AreaId::each(&level.floors).filter(|(_, floor)| floor.is_room && !floor.region.is_empty())
    {
        let middle = floor.bounds.center();
        let middle =
            if floor.contains(middle) { middle } else { level.play_area.middle(id).unwrap_or(middle) };
        let on_button = level.map.button.is_some_and(|button| button.within(2.0, middle));
        let at = middle - pt(0.0, if on_button { (floor.bounds.size().y * 0.41).min(8.0) } else { 0.0 });
        if !pen.is_near(at, 8.0) {
            continue;
        }
        let wanted = size * pen.view.zoom().sqrt().min(1.0) as f32;
        let width = pen.layout(&floor.name, theme::bold(wanted), f32::INFINITY).size().x;
        let size = wanted * (pen.points(floor.bounds.size().x + 0.4) / width.max(1.0)).min(1.0);
        if size >= LEAST_NAME_SIZE {
            let galley = pen.layout(&floor.name, theme::bold(size), f32::INFINITY);
            let corner = pen.at(at) - galley.size() / 2.0;
            let text = Rect::from_min_size(corner, galley.size());
            let gaps = figures.iter().map(|&figure| text.distance_to_pos(pen.at(figure)) / pen.points(0.8));
            let opacity = opacity * (0.25 + 0.75 * f64::from(gaps.fold(1.0, f32::min)));
            pen.add(egui::Shape::galley(
                corner + vec2(1.0, 1.0),
                galley.clone(),
                color::black(0.7 * opacity),
            ));
            pen.add(egui::Shape::galley(corner, galley, color::white(opacity)));
        }
    }
}
