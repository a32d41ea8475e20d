//! Heat maps on the floor, over the game up to the tick on screen.

use super::fog::Field;
use crate::geom::{Point, pt};
use crate::paint::scenery::Scenery;
use crate::paint::{Heat, Pen, Scene, color};
use crate::sim::{EventKind, Life, Tick};

/// About this many ticks of a game are sampled, however long it is.
const SAMPLES: u32 = 500;

const CELLS_ACROSS: f64 = 110.0;

pub fn draw(pen: &mut Pen, scene: &Scene, scenery: &Scenery) {
    let Some(heat) = shown(scene) else { return };
    let span = scenery.hull.bounds.grown(2.0);
    let cell = span.size().x.max(span.size().y) / CELLS_ACROSS;
    let size = <[f64; 2]>::from(span.size() / cell).map(|side| side as usize + 1);
    let mut cells = vec![0.0; size[0] * size[1]];
    let mut splat = |at: Point, reach: i32, add: &dyn Fn(f64, f64) -> f64| {
        let middle = (at - span.min) / cell;
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            let (x, y) = ((middle.x as i32 + dx) as usize, (middle.y as i32 + dy) as usize);
            let nearness = 1.0 - f64::from(dx * dx + dy * dy) / f64::from(reach * reach + 1);
            if x < size[0] && y < size[1] && nearness > 0.0 {
                cells[y * size[0] + x] = add(cells[y * size[0] + x], nearness);
            }
        }
    };

    let (moment, everyone) = (&scene.moment, scene.moment.board.everyone());
    let stride = (moment.tick.0 / SAMPLES + 1).next_power_of_two() as usize;
    let moments = (0..=moment.tick.0).step_by(stride).map(|tick| moment.back_at(Tick(tick)));
    let in_play = moments.filter(|then| then.board.meeting.is_none());
    match (heat, scene.subject()) {
        (Heat::Traffic, _) => {
            for then in in_play {
                let living = everyone.iter().filter(|&player| then.board.player(player).life == Life::Alive);
                living.for_each(|player| splat(then.place(player), 0, &|sum, _| sum + 1.0));
            }
        }
        (Heat::Kills, _) => {
            let kills = moment.events().iter().filter(|event| matches!(event.kind, EventKind::Kill { .. }));
            kills
                .filter_map(|event| event.kind.place())
                .for_each(|at| splat(at, 4, &|sum, nearness| sum + nearness));
        }
        (Heat::Suspicion, Some(observer)) => {
            for then in in_play.filter(|then| then.board.is_alive(observer)) {
                for other in then.stance(observer).sees.iter() {
                    let suspicion = moment.suspicion(observer).of(other).max(0.02);
                    splat(then.place(other), 1, &|most, _| most.max(suspicion));
                }
            }
        }
        (Heat::Suspicion, None) | (Heat::Exposure, _) => return,
    }

    let most = cells.iter().copied().fold(1.0, f64::max);
    // Standing at a console would drown out every route on a linear scale.
    let scaled = |value: f64| {
        if heat == Heat::Traffic { (value.ln_1p() / most.ln_1p() * 1.6).min(1.0) } else { value / most }
    };
    let span =
        crate::geom::Bounds { min: span.min, max: span.min + pt(size[0] as f64, size[1] as f64) * cell };
    let mut field = Field {
        span,
        size,
        values: cells.into_iter().map(|v| if v > 0.0 { (scaled(v) * 255.0) as u8 } else { 0 }).collect(),
    };
    field.blur();
    let image = field.image(|value| {
        color::fade(color::heat(f64::from(value) / 255.0), (f64::from(value) / 30.0).min(0.8))
    });
    let texture = pen.textures.put(pen.ctx, ("heat", 0), image);
    pen.fill_from(&scenery.deck.triangles, texture, span, color::white(1.0));
}

/// A player's view maps nothing of what the others did.
pub fn shown(scene: &Scene) -> Option<Heat> {
    scene
        .options
        .heat
        .filter(|&heat| scene.viewer().is_none() || matches!(heat, Heat::Suspicion | Heat::Exposure))
}
