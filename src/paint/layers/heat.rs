//! Heat maps on the floor, over the game up to the tick on screen.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::LazyLock;

use egui::Color32;

use crate::geom::{Bounds, Point};
use crate::map::Level;
use crate::paint::field::ScalarField;
use crate::paint::level_shapes::LevelShapes;
use crate::paint::{Heat, Pen, Scene, color};
use crate::sim::{EventKind, Tick};

/// About how many ticks of a game are sampled, however long it is.
const SAMPLES: u32 = 500;

const CELLS_ACROSS: f64 = 110.0;

/// How many cells around it a kill, a sighting and a sample from a study count toward.
const KILL_REACH: i32 = 4;
const SIGHTING_REACH: i32 = 1;
const SAMPLE_REACH: i32 = 3;

/// A sighting of someone who is not suspected at all still shows, faintly.
const MIN_SUSPICION: f64 = 0.02;

/// A study's mean is drawn only where its samples weigh this much. One or two would make the extremes of the scale.
const MIN_WEIGHT: f64 = 2.0;

/// The texture of the game's own heat map, and that of a study's, which can be drawn in the same frame.
const GAME_TEXTURE: usize = 0;
const STUDY_TEXTURE: usize = 1;

pub fn draw(pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
    let Some(heat) = shown(scene) else { return };
    let mut grid = HeatGrid::over(level_shapes.hull.bounds);
    let moment = &scene.moment;
    let stride = (moment.tick.0 / SAMPLES + 1).next_power_of_two() as usize;
    let moments = (0..=moment.tick.0)
        .step_by(stride)
        .map(|tick| moment.back_at(Tick(tick)));
    let in_play = moments.filter(|then| then.game_state.meeting.is_none());
    match (heat, scene.subject()) {
        (Heat::Traffic, _) => {
            for then in in_play {
                for player in then.game_state.living().iter() {
                    grid.add_sample(then.place(player), 0, |sum, _| sum + 1.0);
                }
            }
        }
        (Heat::Kills, _) => {
            let kills = moment
                .events()
                .iter()
                .filter(|event| matches!(event.kind, EventKind::Kill { .. }));
            for at in kills.filter_map(|event| event.kind.place()) {
                grid.add_sample(at, KILL_REACH, |sum, nearness| sum + nearness);
            }
        }
        (Heat::Suspicion, Some(observer)) => {
            for then in in_play.filter(|then| then.game_state.is_alive(observer)) {
                for other in then.status(observer).sees.iter() {
                    let suspicion = moment.suspicion(observer).of(other).max(MIN_SUSPICION);
                    grid.add_sample(then.place(other), SIGHTING_REACH, |most, _| {
                        most.max(suspicion)
                    });
                }
            }
        }
        (Heat::Suspicion, None) | (Heat::Exposure, _) => return,
    }

    let most = grid.most().max(1.0);
    // Standing at a console would drown out every route on a linear scale.
    let log_of_most = most.ln_1p();
    let scaled = |value: f64| {
        if heat == Heat::Traffic {
            (value.ln_1p() / log_of_most * 1.6).min(1.0)
        } else {
            value / most
        }
    };
    paint(
        pen,
        &level_shapes.deck.triangles,
        &grid.field(scaled),
        GAME_TEXTURE,
    );
}

fn paint(pen: &mut Pen, floor: &[[Point; 3]], field: &ScalarField, slot: usize) {
    static COLORS: LazyLock<[Color32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|value| {
            color::fade(
                color::heat(value as f64 / 255.0),
                (value as f64 / 30.0).min(0.8),
            )
        })
    });
    let image = field.image(|value| COLORS[usize::from(value)]);
    let texture = pen.textures.put(pen.ctx, ("heat", slot), image);
    pen.fill_from(floor, texture, field.span, color::white(1.0));
}

/// Sums up samples by where they fall.
struct HeatGrid {
    origin: Point,
    cell: f64,
    size: [usize; 2],
    cells: Vec<f64>,
}

impl HeatGrid {
    fn over(bounds: Bounds) -> Self {
        let span = bounds.grown(2.0);
        let cell = span.size().x.max(span.size().y) / CELLS_ACROSS;
        let size = <[f64; 2]>::from(span.size() / cell).map(|side| side as usize + 1);
        Self {
            origin: span.min,
            cell,
            size,
            cells: vec![0.0; size[0] * size[1]],
        }
    }

    /// Adds a sample. `add` gets the value of each cell within `reach` cells, and its nearness from 0 to 1.
    fn add_sample(&mut self, at: Point, reach: i32, add: impl Fn(f64, f64) -> f64) {
        let middle = (at - self.origin) / self.cell;
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            let x = (middle.x as i32 + dx) as usize;
            let y = (middle.y as i32 + dy) as usize;
            let nearness = 1.0 - f64::from(dx * dx + dy * dy) / f64::from(reach * reach + 1);
            if x < self.size[0] && y < self.size[1] && nearness > 0.0 {
                let cell = &mut self.cells[y * self.size[0] + x];
                *cell = add(*cell, nearness);
            }
        }
    }

    fn most(&self) -> f64 {
        self.cells.iter().copied().fold(0.0, f64::max)
    }

    /// Turns the grid into a field to draw. `scaled` takes a value to its place on the scale from 0
    /// to 1.
    fn field(&self, scaled: impl Fn(f64) -> f64) -> ScalarField {
        let values = self.cells.iter().map(|&value| {
            if value > 0.0 {
                (scaled(value) * 255.0) as u8
            } else {
                0
            }
        });
        let mut field = ScalarField::new(self.origin, self.cell, self.size, values.collect());
        field.blur();
        field
    }
}

/// A heat map of samples from many games.
pub struct SampledHeatMap {
    floor: Vec<[Point; 3]>,
    field: ScalarField,
    /// The value at the top of the scale.
    pub most: f64,
}

impl SampledHeatMap {
    /// How dense the places are, or with `values` the mean of those near each spot.
    pub fn new(level: &Level, places: &[Point], values: Option<&[f64]>) -> Self {
        let mut grid = HeatGrid::over(level.bounds);
        let mut sums = HeatGrid::over(level.bounds);
        for &at in places.iter() {
            grid.add_sample(at, SAMPLE_REACH, |sum, nearness| sum + nearness);
        }
        if let Some(values) = values {
            for (&at, value) in places.iter().zip(values) {
                sums.add_sample(at, SAMPLE_REACH, |sum, nearness| sum + nearness * value);
            }
            for (weight, sum) in grid.cells.iter_mut().zip(sums.cells) {
                *weight = if *weight >= MIN_WEIGHT {
                    sum / *weight
                } else {
                    0.0
                };
            }
        }
        let most = grid.most();
        let field = grid.field(|value| {
            if values.is_some() {
                value / most
            } else {
                (value / most).sqrt()
            }
        });
        Self {
            floor: level
                .sight
                .triangles()
                .map(|(corners, _)| corners)
                .collect(),
            field,
            most,
        }
    }

    pub fn draw(&self, pen: &mut Pen) {
        paint(pen, &self.floor, &self.field, STUDY_TEXTURE);
    }
}

/// A player's view maps nothing of what the others did.
pub fn shown(scene: &Scene) -> Option<Heat> {
    scene.options.heat.filter(|&heat| {
        scene.viewer().is_none() || matches!(heat, Heat::Suspicion | Heat::Exposure)
    })
}
