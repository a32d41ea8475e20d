//! The JavaScript example against our own drawing. `.ci/run` checks that `drawn.rgba` is what the example draws today.

use super::*;
use crate::files::load_preset;

const SIZE: [usize; 2] = [56, 80];
const ORIGIN: egui::Pos2 = pos2(28.0, 34.0);

#[test]
fn the_javascript_example_draws_the_same_ghost_and_fade() {
    let drawn = std::fs::read("tests/example/drawn.rgba").unwrap();
    let mut theirs = drawn
        .chunks(4 * SIZE[0] * SIZE[1])
        .map(|bytes| ColorImage::from_rgba_unmultiplied(SIZE, bytes));
    let mut compare = |ours: ColorImage, what: &str| {
        let theirs = theirs.next().unwrap();
        let worst = ours
            .as_raw()
            .iter()
            .zip(theirs.as_raw())
            .map(|(a, b)| a.abs_diff(*b))
            .max()
            .unwrap();
        assert!(
            worst <= 3 && ours.pixels.iter().any(|pixel| pixel.a() > 60),
            "{what} differs by {worst} of 255"
        );
    };
    for name in ["tests/example/usual.json", "tests/example/tuned.json"] {
        let params = load_preset(Path::new(name)).unwrap();
        for time in [0.3, 1.7] {
            let frame = GhostFrame {
                size: SIZE,
                origin: ORIGIN,
                scale: 24.0,
                rim_factor: 1.0,
            };
            compare(
                ghost::render(
                    &params.ghost,
                    &Tail::even(),
                    color::player(PlayerId(0)),
                    time,
                    frame,
                ),
                name,
            );
        }
        let vision = &params.vision;
        let fog = (0..SIZE[0] * SIZE[1]).map(|index| {
            let middle = pos2(
                (index % SIZE[0]) as f32 + 0.5,
                (index / SIZE[0]) as f32 + 0.5,
            );
            let share = f64::from(middle.distance(ORIGIN)) / 5.0 / vision.crew_radius;
            color::black(vision.player_fog * (1.0 - brightness(vision, share)))
        });
        compare(ColorImage::new(SIZE, fog.collect()), name);
    }
}
