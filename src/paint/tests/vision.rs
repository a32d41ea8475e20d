//! The fog, and the map of exposure.

use super::*;

#[test]
fn vision_fades_as_specified() {
    let curve = [0.0, 0.7, 0.8, 0.9, 0.95, 1.0, 1.5]
        .map(|share| (brightness(&Params::default().vision, share) * 100.0).round());
    assert_eq!(curve, [100.0, 100.0, 75.0, 50.0, 25.0, 0.0, 0.0]);
}

#[test]
fn a_corner_is_less_exposed_than_open_floor_and_a_camera_adds_to_it() {
    let [open, corner, on_camera, beside_it] = [
        pt(34.0, 0.0),
        pt(20.2, 20.4),
        pt(62.0, 11.5),
        pt(44.0, 11.5),
    ]
    .map(|at| exposure(&SKELD, at, 5.0).unwrap());
    assert!(
        open > 0.999 && corner < 0.3 && on_camera > beside_it + 0.2,
        "{open} {corner} {on_camera} {beside_it}"
    );
}

#[test]
fn overlapping_vision_is_no_brighter_than_one_eye() {
    let game = StagedGame::new();
    let first = game.crew[0];
    let second = game.crew[1];
    let one = game.then(&[Intervention::Move(first, FLOOR)], 0);
    let alone = one.picture(&PaintOptions::default(), FLOOR, 30.0, HudParts::NONE);
    let together = one.then(&[Intervention::Move(second, FLOOR)], 0).picture(
        &PaintOptions::default(),
        FLOOR,
        30.0,
        HudParts::NONE,
    );
    assert!((350..420).all(|x| alone[(x, 200)] == together[(x, 200)]));
    assert!(alone[(330, 210)].r() > alone[(400, 210)].r() + 40);
}
