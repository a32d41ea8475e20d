//! Small drawings of flat shapes, made once in world units.

use egui::{Color32, Shape, Stroke};

use crate::geom::{Bounds, Point};
use crate::paint::Pen;

/// A mark that would be narrower than this many points is left out.
const MIN_POINTS: f32 = 0.7;

/// The geometry of one mark in a drawing.
enum MarkShape {
    /// A convex polygon.
    Polygon(Vec<Point>),
    Disc(Point),
    Ring {
        centre: Point,
        radius: f64,
    },
    Line(Vec<Point>),
}

/// One shape of a drawing.
struct Mark {
    shape: MarkShape,
    /// The width across its narrow side, or of its stroke.
    width: f64,
    color: Color32,
}

/// Shapes over a frame that may be turned. Within the frame, `x` and `y` each go from -1 to 1,
/// and widths and radii are shares of half its shorter side.
pub struct Drawing {
    centre: Point,
    /// The drawing's axes: the vectors from the centre to the middle of the side where `x` is 1,
    /// and of that where `y` is 1.
    x_axis: Point,
    y_axis: Point,
    marks: Vec<Mark>,
}

impl Drawing {
    pub fn new(centre: Point, x_axis: Point, y_axis: Point) -> Self {
        Self {
            centre,
            x_axis,
            y_axis,
            marks: Vec::new(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| self.place(corner)),
        )
    }

    /// How many times as long as it is wide the frame is, along `x`.
    pub(super) fn aspect(&self) -> f64 {
        self.x_axis.length() / self.y_axis.length().max(1e-9)
    }

    fn place(&self, [x, y]: [f64; 2]) -> Point {
        self.centre + self.x_axis * x + self.y_axis * y
    }

    fn units(&self, share: f64) -> f64 {
        share * self.x_axis.length().min(self.y_axis.length())
    }

    pub(super) fn polygon(&mut self, corners: &[[f64; 2]], color: Color32) {
        let mut corners: Vec<Point> = corners.iter().map(|&corner| self.place(corner)).collect();
        // egui smooths the edge of a polygon that winds clockwise.
        if let [a, b, c, ..] = corners[..]
            && (b - a).cross(c - b) < 0.0
        {
            corners.reverse();
        }
        let size = Bounds::of(corners.iter().copied()).size();
        self.marks.push(Mark {
            shape: MarkShape::Polygon(corners),
            width: size.x.min(size.y),
            color,
        });
    }

    pub(super) fn rect(
        &mut self,
        [left, top]: [f64; 2],
        [right, bottom]: [f64; 2],
        color: Color32,
    ) {
        self.polygon(
            &[[left, top], [right, top], [right, bottom], [left, bottom]],
            color,
        );
    }

    pub(super) fn disc(&mut self, centre: [f64; 2], radius: f64, color: Color32) {
        self.marks.push(Mark {
            shape: MarkShape::Disc(self.place(centre)),
            width: self.units(2.0 * radius),
            color,
        });
    }

    pub(super) fn ring(&mut self, centre: [f64; 2], radius: f64, width: f64, color: Color32) {
        let shape = MarkShape::Ring {
            centre: self.place(centre),
            radius: self.units(radius),
        };
        self.marks.push(Mark {
            shape,
            width: self.units(width),
            color,
        });
    }

    pub(super) fn line(&mut self, points: &[[f64; 2]], width: f64, color: Color32) {
        let shape = MarkShape::Line(points.iter().map(|&point| self.place(point)).collect());
        self.marks.push(Mark {
            shape,
            width: self.units(width),
            color,
        });
    }

    pub fn draw(&self, pen: &mut Pen) {
        if !self.bounds().overlaps(pen.view.bounds()) {
            return;
        }
        for Mark {
            shape,
            width,
            color,
        } in &self.marks
        {
            let width = pen.points(*width);
            if width < MIN_POINTS {
                continue;
            }
            let on_screen = |points: &[Point]| points.iter().map(|&point| pen.at(point)).collect();
            pen.add(match shape {
                MarkShape::Polygon(corners) => {
                    Shape::convex_polygon(on_screen(corners), *color, Stroke::NONE)
                }
                MarkShape::Disc(centre) => {
                    Shape::circle_filled(pen.at(*centre), width / 2.0, *color)
                }
                MarkShape::Ring { centre, radius } => Shape::circle_stroke(
                    pen.at(*centre),
                    pen.points(*radius) - width / 2.0,
                    (width, *color),
                ),
                MarkShape::Line(points) => Shape::line(on_screen(points), (width, *color)),
            });
        }
    }
}

/// A point at `radius` from the middle of a frame, `turns` of a full turn clockwise from the right.
pub(super) fn polar(radius: f64, turns: f64) -> [f64; 2] {
    (Point::from_angle(turns * std::f64::consts::TAU) * radius).into()
}
