//! Between units in the world and points on the screen.

use egui::{Pos2, Rect, Vec2, vec2};

use crate::geom::{Bounds, Point, pt};
use crate::map::Level;

/// The scale at a zoom of 1.
pub const POINTS_PER_UNIT: f64 = 20.0;

/// An overview keeps no more rooms and corridors than this clear, so that a huge map costs no more.
const MAX_ROOMS: usize = 40;

/// The cost of hiding things when a view is fitted. Hiding one square unit of them is as bad as
/// losing this share of the picture's size.
const HIDING_COST: f64 = 0.5;

/// Which part of the world fills a rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub rect: Rect,
    pub centre: Point,
    /// Points to a unit. Above zero.
    pub scale: f64,
}

impl View {
    pub fn fit(rect: Rect, bounds: Bounds) -> Self {
        let size = bounds.size();
        let scale = (f64::from(rect.width()) / size.x.max(1.0))
            .min(f64::from(rect.height()) / size.y.max(1.0));
        Self {
            rect,
            centre: bounds.center(),
            scale: scale.max(1e-4),
        }
    }

    /// A view for drawing in points, with no world.
    #[cfg(feature = "app")]
    pub fn of_screen(rect: Rect) -> Self {
        Self {
            rect,
            centre: Point::ZERO,
            scale: 1.0,
        }
    }

    /// The whole level, as large as it can be with no room under any of `covered`.
    /// It tries two dozen scales, each at a grid of offsets, and takes the best.
    pub fn overview(rect: Rect, level: &Level, covered: &[Rect]) -> Self {
        let bounds = level.bounds.grown(1.2);
        let full = Self::fit(rect, bounds);
        let views = (0..24).flat_map(|step| {
            let scale = full.scale * (1.0 - 0.02 * f64::from(step));
            let spare = pt(rect.width().into(), rect.height().into()) / scale - bounds.size();
            let shares = [0.0, 0.17, -0.17, 0.34, -0.34, 0.5, -0.5];
            let offsets = shares
                .into_iter()
                .flat_map(move |x| shares.map(|y| pt(spare.x * x, spare.y * y)));
            offsets.map(move |offset| Self {
                rect,
                centre: full.centre + offset,
                scale,
            })
        });
        let rooms: Vec<Bounds> = level
            .floors
            .iter()
            .map(|floor| floor.bounds.grown(0.5))
            .take(MAX_ROOMS)
            .collect();
        let hidden = |view: &Self| {
            let overlaps = rooms.iter().flat_map(|&room| {
                covered
                    .iter()
                    .map(move |over| over.intersect(view.screen_rect(room)))
            });
            overlaps
                .filter(Rect::is_positive)
                .map(|overlap| overlap.area())
                .sum::<f32>()
                / (view.scale * view.scale) as f32
        };
        let cost = |view: &Self| {
            (HIDING_COST * f64::from(hidden(view)) + 1.0 - view.scale / full.scale)
                .abs()
                .to_bits()
        };
        views.min_by_key(cost).unwrap_or(full)
    }

    pub fn zoom(&self) -> f64 {
        self.scale / POINTS_PER_UNIT
    }

    pub fn screen_from_world(&self, p: Point) -> Pos2 {
        let offset = (p - self.centre) * self.scale;
        self.rect.center() + vec2(offset.x as f32, offset.y as f32)
    }

    pub fn world_from_screen(&self, pos: Pos2) -> Point {
        let offset = pos - self.rect.center();
        self.centre + pt(offset.x.into(), offset.y.into()) / self.scale
    }

    pub fn screen_rect(&self, bounds: Bounds) -> Rect {
        Rect::from_min_max(
            self.screen_from_world(bounds.min),
            self.screen_from_world(bounds.max),
        )
    }

    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.world_from_screen(self.rect.min),
            max: self.world_from_screen(self.rect.max),
        }
    }

    /// The view with the world moved by `by` on the screen.
    pub fn shifted(self, by: Vec2) -> Self {
        Self {
            centre: self.centre - pt(by.x.into(), by.y.into()) / self.scale,
            ..self
        }
    }
}
