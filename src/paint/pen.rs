//! Collects shapes. Places are in world units unless they are a `Pos2`; widths of strokes are in points.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{
    Align2, Color32, ColorImage, Context, FontId, Galley, Mesh, Pos2, Rect, Shape, Stroke,
    StrokeKind, TextureId, Vec2, pos2, vec2,
};
use egui_material_icons::MaterialIcon;

use super::free_space::FreeSpace;
use super::{Textures, View, color, theme};
use crate::geom::{Bounds, Point, Segment};

/// Turns lines, fills and text in the world into egui's shapes on the screen.
pub struct Pen<'a> {
    pub ctx: &'a Context,
    pub view: View,
    pub textures: &'a mut Textures,
    pub shapes: Vec<Shape>,
    /// How many particles have been drawn so far.
    pub particles: usize,
    /// Physical pixels to a point.
    pub density: f32,
    /// What the cards and captions cover so far.
    pub space: FreeSpace,
    /// Where the pointer is, if marks are to explain themselves.
    pub pointer: Option<Point>,
    /// What the topmost mark under the pointer means.
    pub hint: Option<String>,
}

/// Points past the edge of the screen from which a label can still reach onto it.
const LABEL_MARGIN: f32 = 40.0;

pub const WHOLE_IMAGE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// An image of 16 by 16 texels: white in the middle, and clear at the rim.
fn soft_disc() -> ColorImage {
    let texels = (0..16 * 16_u16).map(|texel| {
        let from_middle =
            (vec2((texel % 16).into(), (texel / 16).into()) / 7.5 - Vec2::splat(1.0)).length();
        color::white(((1.0 - from_middle) * 2.0).into())
    });
    ColorImage::new([16, 16], texels.collect())
}

impl<'a> Pen<'a> {
    pub fn new(ctx: &'a Context, view: View, textures: &'a mut Textures) -> Self {
        Self {
            ctx,
            view,
            textures,
            shapes: Vec::new(),
            particles: 0,
            density: ctx.pixels_per_point(),
            space: FreeSpace::default(),
            pointer: None,
            hint: None,
        }
    }

    pub fn finish(self) -> Vec<Shape> {
        self.shapes
    }

    /// Leaves out a ring that has shrunk to under three points, which egui would smear.
    pub fn add(&mut self, shape: impl Into<Shape>) {
        match shape.into() {
            Shape::Path(ring) if ring.closed && ring.points.len() < 3 => {}
            shape => self.shapes.push(shape),
        }
    }

    /// Takes a free place for a card. See [`FreeSpace::place`].
    pub fn place_card(&mut self, side: Align2, size: Vec2, subject: Option<Rect>) -> Rect {
        self.space.place(self.view.rect, side, size, subject)
    }

    /// Says what a mark means, if the pointer is on it. The mark is one place, or a line through several.
    pub fn explain(&mut self, mark: &[Point], words: impl FnOnce() -> String) {
        const REACH_IN_POINTS: f64 = 7.0;
        let Some(pointer) = self.pointer else { return };
        let reach = REACH_IN_POINTS / self.view.scale;
        let is_on_it = match mark {
            [place] => place.within(reach, pointer),
            line => line
                .array_windows()
                .any(|&[a, b]| Segment::new(a, b).distance(pointer) < reach),
        };
        if is_on_it {
            self.hint = Some(words());
        }
    }

    pub fn mesh(&mut self, mesh: Mesh) {
        if !mesh.is_empty() {
            self.add(Shape::mesh(mesh));
        }
    }

    /// Where a place in the world is on the screen.
    pub fn at(&self, p: Point) -> Pos2 {
        self.view.screen_from_world(p)
    }

    /// A length in the world as one on the screen.
    pub fn points(&self, units: f64) -> f32 {
        (units * self.view.scale) as f32
    }

    /// Whether anything within `reach` units of `p` is on the screen.
    pub fn is_near(&self, p: Point, reach: f64) -> bool {
        self.view
            .rect
            .expand(self.points(reach) + LABEL_MARGIN)
            .contains(self.at(p))
    }

    pub fn disc(&mut self, p: Point, radius: f64, color: Color32) {
        self.add(Shape::circle_filled(self.at(p), self.points(radius), color));
    }

    pub fn ring(&mut self, p: Point, radius: f64, stroke: impl Into<Stroke>) {
        self.add(Shape::circle_stroke(
            self.at(p),
            self.points(radius),
            stroke,
        ));
    }

    pub fn line(&mut self, a: Point, b: Point, stroke: impl Into<Stroke>) {
        self.add(Shape::line_segment([self.at(a), self.at(b)], stroke));
    }

    pub fn outline(&mut self, ring: &[Point], stroke: impl Into<Stroke>) {
        let mut points: Vec<Pos2> = ring.iter().map(|&p| self.at(p)).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.25);
        self.add(Shape::closed_line(points, stroke.into()));
    }

    /// Draws an arc clockwise from the top, for `share` of a full turn.
    pub fn arc(&mut self, centre: Pos2, radius: f32, share: f64, stroke: impl Into<Stroke>) {
        const STEPS: u8 = 24;
        let turn = share.clamp(0.0, 1.0) as f32 * TAU;
        // egui smears a line whose points pile up.
        if turn * radius < 0.25 {
            return;
        }
        let points = (0..=STEPS).map(|step| {
            centre + Vec2::angled(turn * f32::from(step) / f32::from(STEPS) - TAU / 4.0) * radius
        });
        self.add(Shape::line(points.collect(), stroke.into()));
    }

    pub fn rect(&mut self, rect: Rect, rounding: f32, fill: Color32) {
        self.add(Shape::rect_filled(rect, rounding, fill));
    }

    pub fn border(&mut self, rect: Rect, rounding: f32, stroke: impl Into<Stroke>) {
        self.add(Shape::rect_stroke(
            rect,
            rounding,
            stroke,
            StrokeKind::Inside,
        ));
    }

    /// An ellipse that is `color` out to the share `core` of its radii, and fades to nothing at them.
    pub fn glow(&mut self, centre: Pos2, radii: Vec2, core: f32, color: Color32) {
        const SIDES: u32 = 20;
        let mut mesh = Mesh::default();
        for side in 0..SIDES {
            let out = Vec2::angled(TAU * side as f32 / SIDES as f32) * radii;
            let own = side * 2;
            let next = (side + 1) % SIDES * 2;
            mesh.colored_vertex(centre + out * core, color);
            mesh.colored_vertex(centre + out, Color32::TRANSPARENT);
            mesh.indices.extend([
                SIDES * 2,
                own,
                next,
                own,
                own + 1,
                next,
                next,
                own + 1,
                next + 1,
            ]);
        }
        mesh.colored_vertex(centre, color);
        self.mesh(mesh);
    }

    pub fn fill(&mut self, triangles: &[[Point; 3]], color: Color32) {
        let vertices = triangles
            .as_flattened()
            .iter()
            .map(|&p| Vertex::untextured(self.at(p), color));
        let mut mesh = Mesh {
            vertices: vertices.collect(),
            ..Mesh::default()
        };
        mesh.indices.extend(0..mesh.vertices.len() as u32);
        self.mesh(mesh);
    }

    /// Fills triangles from an image that is stretched over `span`.
    pub fn fill_from(
        &mut self,
        triangles: &[[Point; 3]],
        texture: TextureId,
        span: Bounds,
        color: Color32,
    ) {
        let mut mesh = Mesh::with_texture(texture);
        let size = span.size();
        mesh.vertices
            .extend(triangles.as_flattened().iter().map(|&p| {
                let uv = pos2(
                    ((p.x - span.min.x) / size.x) as f32,
                    ((p.y - span.min.y) / size.y) as f32,
                );
                Vertex {
                    pos: self.at(p),
                    uv,
                    color,
                }
            }));
        mesh.indices.extend(0..mesh.vertices.len() as u32);
        self.mesh(mesh);
    }

    /// An empty mesh over the image of a soft disc. Many quads of it cost far less than a shape each.
    fn disc_mesh(&mut self, count: usize) -> Mesh {
        let mut mesh = Mesh::with_texture(self.textures.keep(self.ctx, "disc", soft_disc));
        mesh.reserve_vertices(count * 4);
        mesh.reserve_triangles(count * 2);
        mesh
    }

    /// Draws many thin, smooth lines. Each is a slice through the middle of the disc, drawn out.
    pub fn hairlines(&mut self, lines: impl IntoIterator<Item = Segment>, color: Color32) {
        let lines = lines.into_iter();
        let mut mesh = self.disc_mesh(lines.size_hint().1.unwrap_or(0).min(1024));
        for line in lines {
            let along = line.direction() * 0.8;
            let first = mesh.vertices.len() as u32;
            let a = self.at(line.a);
            let b = self.at(line.b);
            let side = vec2(-along.y as f32, along.x as f32);
            let corners = [
                (a - side, 0.0),
                (a + side, 1.0),
                (b - side, 0.0),
                (b + side, 1.0),
            ];
            mesh.vertices.extend(corners.map(|(pos, across)| Vertex {
                pos,
                uv: pos2(across, 0.5),
                color,
            }));
            mesh.indices
                .extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        }
        self.mesh(mesh);
    }

    pub fn dots(&mut self, centres: impl IntoIterator<Item = Pos2>, radius: f32, color: Color32) {
        let centres = centres.into_iter();
        let seen = self.view.rect.expand(radius);
        let mut mesh = self.disc_mesh(centres.size_hint().0);
        for centre in centres.filter(|&centre| seen.contains(centre)) {
            mesh.add_rect_with_uv(
                Rect::from_center_size(centre, Vec2::splat(radius * 2.6)),
                WHOLE_IMAGE,
                color,
            );
        }
        self.mesh(mesh);
    }

    /// Sinks the dots and hairlines among the shapes from `start` on below the rest, so that they share a draw call.
    pub fn batch_from(&mut self, start: usize) {
        self.shapes[start..].sort_by_key(|shape| shape.texture_id() == TextureId::default());
    }

    /// Dots along a line, counted from its end so that they stay put while the start moves.
    pub fn dotted(&mut self, line: &[Point], radius: f32, color: Color32) {
        let gap = f64::from(radius) * 4.5 / self.view.scale;
        let seen = self.view.bounds();
        let mut centres = Vec::new();
        let mut carried = 0.0;
        for leg in line
            .windows(2)
            .rev()
            .map(|pair| Segment::new(pair[1], pair[0]))
        {
            let length = leg.length();
            let along = leg.direction();

            // Only the stretch of the leg that can be on the screen gets dots.
            let middle = (seen.center() - leg.a).dot(along);
            let reach = seen.size().length() / 2.0;
            let first = ((middle - reach - carried) / gap).floor().max(0.0);
            let steps = (0..).map(|step| carried + (first + f64::from(step)) * gap);
            centres.extend(
                steps
                    .take_while(|&far| far < length.min(middle + reach))
                    .map(|far| self.at(leg.a + along * far)),
            );
            carried = (carried - length).rem_euclid(gap);
        }
        self.dots(centres, radius, color);
    }

    pub fn arrowhead(&mut self, tip: Pos2, toward: Point, size: f32, color: Color32) {
        let back = -vec2(toward.x as f32, toward.y as f32).normalized() * size;
        self.add(Shape::convex_polygon(
            vec![
                tip,
                tip + back + back.rot90() * 0.55,
                tip + back - back.rot90() * 0.55,
            ],
            color,
            Stroke::NONE,
        ));
    }

    pub fn layout(&self, text: impl Into<String>, font: FontId, width: f32) -> Arc<Galley> {
        self.ctx
            .fonts_mut(|fonts| fonts.layout(text.into(), font, Color32::PLACEHOLDER, width))
    }

    pub fn text(
        &mut self,
        pos: Pos2,
        anchor: Align2,
        text: impl Into<String>,
        font: FontId,
        color: Color32,
    ) -> Rect {
        let galley = self.layout(text, font, f32::INFINITY);
        let rect = anchor.anchor_size(pos, galley.size());
        self.add(Shape::galley(rect.min, galley, color));
        rect
    }

    pub fn outlined(&mut self, min: Pos2, galley: Arc<Galley>, color: Color32, outline: Color32) {
        for offset in [
            vec2(1.0, 0.0),
            vec2(-1.0, 0.0),
            vec2(0.0, 1.0),
            vec2(0.0, -1.0),
        ] {
            self.add(Shape::galley(min + offset, galley.clone(), outline));
        }
        self.add(Shape::galley(min, galley, color));
    }

    /// Draws centred text on a dark pill.
    pub fn tag(
        &mut self,
        pos: Pos2,
        text: impl Into<String>,
        font: FontId,
        color: Color32,
    ) -> Rect {
        let galley = self.layout(text, font, f32::INFINITY);
        let rect = Rect::from_center_size(pos, galley.size());
        self.rect(
            rect.expand2(vec2(5.0, 1.0)),
            8.0,
            color::black(0.75 * f64::from(color.a()) / 255.0),
        );
        self.add(Shape::galley(rect.min, galley, color));
        rect
    }

    pub fn icon(&mut self, pos: Pos2, icon: MaterialIcon, size: f32, color: Color32) {
        let galley = self.layout(icon.codepoint, theme::icons(size), f32::INFINITY);
        self.add(Shape::galley(
            pos - galley.mesh_bounds.center().to_vec2(),
            galley,
            color,
        ));
    }
}
