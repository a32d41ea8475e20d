//! Floors, walls and furniture.

use egui::{Color32, ColorImage, Mesh, Rect, vec2};

use crate::geom::ring_edges;

use crate::paint::level_shapes::{Fitting, LevelShapes, Patch, wall_opacity};
use crate::paint::{Pen, color};
use crate::params::Params;

/// The least scale, in points to a unit, at which the grid is drawn. Below it, the grid would only
/// grey the floor.
const MIN_GRID_SCALE: f64 = 5.0;

/// The colour of a wall's edge: light enough to stand out from every floor that the dark of a wall
/// does not.
const WALL_EDGE: Color32 = color::hex(0xD5DCE5);

pub fn draw_floors(pen: &mut Pen, level_shapes: &LevelShapes, looks: &Params) {
    pen.fill(&level_shapes.hull.triangles, color::WALL);
    let shade = pen.textures.keep(pen.ctx, "floor", vignette);
    for (patch, floor) in level_shapes
        .floors
        .iter()
        .zip(&level_shapes.level.floors)
        .rev()
    {
        // Corridors are evenly lit, so that they join without a seam.
        let span = if floor.is_room {
            patch.bounds
        } else {
            patch.bounds.grown(1e5)
        };
        pen.fill_from(&patch.triangles, shade, span, patch.color);
    }
    for emblem in level_shapes.decor.iter().flat_map(|decor| &decor.emblem) {
        emblem.draw(pen);
    }
    grid(pen, level_shapes, color::white(looks.look.grid_alpha));
    shadows(pen, level_shapes);
}

pub fn draw_solids(pen: &mut Pen, level_shapes: &LevelShapes) {
    let start = pen.shapes.len();
    for Fitting {
        patch,
        wall,
        details,
    } in &level_shapes.fittings
    {
        if !patch.bounds.overlaps(pen.view.bounds()) {
            continue;
        }
        pen.fill(
            &patch.triangles,
            color::fade(patch.color, wall_opacity(wall)),
        );
        for drawing in details {
            drawing.draw(pen);
        }
    }
    let seen = pen.view.bounds();
    for rim in level_shapes
        .rims
        .iter()
        .filter(|rim| rim.bounds.overlaps(seen))
    {
        pen.hairlines(
            ring_edges(&rim.ring),
            rim.fill.map_or(WALL_EDGE, |fill| color::lighten(fill, 0.4)),
        );
    }
    pen.fill(&level_shapes.structure.triangles, color::WALL);
    outline(pen, &level_shapes.hull, color::lighten(color::WALL, 0.12));
    // Fills first and rims after, so that each kind shares a draw call.
    pen.shapes[start..].sort_by_key(|shape| shape.texture_id() != egui::TextureId::default());
}

/// The line where floor meets wall. It goes over the fog, so that the ship keeps its shape in the dark.
pub fn draw_wall_edges(pen: &mut Pen, level_shapes: &LevelShapes, opacity: f64) {
    outline(pen, &level_shapes.open, color::fade(WALL_EDGE, opacity));
}

fn outline(pen: &mut Pen, patch: &Patch, color: Color32) {
    pen.hairlines(patch.rings.iter().flat_map(|ring| ring_edges(ring)), color);
}

/// White that darkens toward the corners, to shade each room with.
fn vignette() -> ColorImage {
    let pixels = (0..64 * 64_u16).map(|index| {
        let from_middle =
            (vec2((index % 64).into(), (index / 64).into()) / 31.5 - vec2(1.0, 1.0)).length_sq();
        Color32::from_gray((255.0 * (1.0 - 0.07 * from_middle)) as u8)
    });
    ColorImage::new([64, 64], pixels.collect())
}

fn grid(pen: &mut Pen, level_shapes: &LevelShapes, color: Color32) {
    if pen.view.scale <= MIN_GRID_SCALE {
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
            mesh.indices
                .extend([own, own + 1, next, next, own + 1, next + 1]);
        }
    }
    pen.mesh(mesh);
}
