//! Flips, turns and aligns several items together.

use super::{Item, Map};
use crate::geom::{Bounds, Point, pt};

/// A change to several items together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Arrangement {
    FlipAcross,
    FlipDown,
    RotateLeft,
    RotateRight,
    AlignLeft,
    AlignCentres,
    AlignRight,
    AlignTop,
    AlignMiddles,
    AlignBottom,
    JoinWalls,
}

impl Arrangement {
    pub fn title(self) -> &'static str {
        match self {
            Self::FlipAcross => "Flip left and right",
            Self::FlipDown => "Flip top and bottom",
            Self::RotateLeft => "Rotate left",
            Self::RotateRight => "Rotate right",
            Self::AlignLeft => "Align left edges",
            Self::AlignCentres => "Align centres in a column",
            Self::AlignRight => "Align right edges",
            Self::AlignTop => "Align top edges",
            Self::AlignMiddles => "Align centres in a row",
            Self::AlignBottom => "Align bottom edges",
            Self::JoinWalls => "Join walls",
        }
    }

    /// Whether there is anything for it to do to these items.
    pub fn applies_to(self, map: &Map, items: &[Item]) -> bool {
        match self {
            Self::FlipAcross | Self::FlipDown | Self::RotateLeft | Self::RotateRight => {
                !items.is_empty()
            }
            Self::JoinWalls => map.can_join(items),
            _ => items.len() > 1,
        }
    }
}

impl Map {
    /// Applies an arrangement to items, and to the contents of those that are floors. Gives what is left of the items.
    pub fn arrange(&mut self, items: &[Item], arrangement: Arrangement) -> Vec<Item> {
        let centre = self.bounds_of(items).center();
        match arrangement {
            Arrangement::FlipAcross => self.transform(items, centre, |p| pt(-p.x, p.y)),
            Arrangement::FlipDown => self.transform(items, centre, |p| pt(p.x, -p.y)),
            // A turn about a point of the half-unit grid keeps on that grid whatever was on it.
            Arrangement::RotateLeft => self.transform(items, centre.rounded(2.0), |p| -p.perp()),
            Arrangement::RotateRight => self.transform(items, centre.rounded(2.0), Point::perp),
            Arrangement::AlignLeft => self.align(items, |bounds| pt(bounds.min.x, 0.0)),
            Arrangement::AlignCentres => self.align(items, |bounds| pt(bounds.center().x, 0.0)),
            Arrangement::AlignRight => self.align(items, |bounds| pt(bounds.max.x, 0.0)),
            Arrangement::AlignTop => self.align(items, |bounds| pt(0.0, bounds.min.y)),
            Arrangement::AlignMiddles => self.align(items, |bounds| pt(0.0, bounds.center().y)),
            Arrangement::AlignBottom => self.align(items, |bounds| pt(0.0, bounds.max.y)),
            Arrangement::JoinWalls => return self.join_walls(items),
        }
        items.to_vec()
    }

    fn transform(&mut self, items: &[Item], centre: Point, turn: fn(Point) -> Point) {
        for item in self.with_contents(items) {
            for point in self.points_mut(item) {
                *point = (centre + turn(*point - centre)).on_grid();
            }
            if let Item::Camera(index) = item {
                let direction = &mut self.cameras[index].direction;
                let degrees = turn(Point::from_angle(direction.to_radians()))
                    .angle()
                    .to_degrees();
                *direction = (degrees * 1e6).round() / 1e6 + 0.0;
            }
        }
    }

    /// Moves each item until its `anchor` is that of them all.
    fn align(&mut self, items: &[Item], anchor: fn(Bounds) -> Point) {
        let common = anchor(self.bounds_of(items));
        let moves: Vec<(Vec<Item>, Point)> = items
            .iter()
            .map(|&item| {
                let mut moved = self.with_contents(&[item]);
                moved.retain(|other| *other == item || !items.contains(other));
                (moved, common - anchor(self.bounds_of(&[item])))
            })
            .collect();
        for (moved, by) in moves {
            self.translate(&moved, by);
        }
    }
}
