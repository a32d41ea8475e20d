//! The ghost's motion and shape.

use super::*;

#[test]
fn the_ghost_moves_as_specified() {
    let ghost = Params::default().ghost;
    let range = |value: &dyn Fn(f64) -> f64| {
        let values = (0..10_000).map(|step| value(f64::from(step) / 1000.0));
        values.fold((1.0, -1.0), |(low, high): (f64, f64), v| {
            (low.min(v), high.max(v))
        })
    };
    let near = |(low, high): (f64, f64), expected: (f64, f64)| {
        (low - expected.0).abs() + (high - expected.1).abs() < 1e-4
    };
    let tail = Tail::new(1, PlayerId(0));
    assert!(near(
        range(&|time| ghost::hover(&ghost, time)),
        (0.07, 0.23)
    ));
    assert!(near(
        range(&|time| ghost::alpha(&ghost, time)),
        (0.45, 0.55)
    ));
    assert!(near(
        range(&|time| tail.sway(&ghost, 2, 1.0, time)),
        (-0.12, 0.12)
    ));
    assert!(near(
        range(&|time| tail.sway(&ghost, 2, 0.5, time)),
        (-0.03, 0.03)
    ));
}

#[test]
fn the_ghost_is_one_silhouette_that_fades_to_its_tips_and_fits_its_frame() {
    for preset in ["default", "poltergeist"] {
        let mut ghost = crate::files::load_preset(Path::new(preset)).unwrap().ghost;
        ghost.rim_width = 0.0;
        ghost.glow_alpha = 0.0;
        for time in [0.0, 0.2, 0.37, 0.63] {
            let image = ghost::render(
                &ghost,
                &Tail::new(1, PlayerId(0)),
                Figure::Suit(Color32::RED),
                time,
                GhostFrame::around(&ghost, Figure::Suit(Color32::RED), 100.0),
            );
            let opacity =
                |row: &[Color32]| f64::from(row.iter().map(Color32::a).max().unwrap()) / 255.0;
            let rows: Vec<f64> = image.pixels.chunks(image.width()).map(opacity).collect();
            let alpha = ghost::alpha(&ghost, time);
            let tip = rows.iter().rposition(|&row| row > 0.0).unwrap();
            assert!(
                (opacity(&image.pixels) - alpha).abs() < 0.004,
                "no part may be darker than the body"
            );
            // The last five rows are the soft edge.
            let at_tip = rows[tip - 5] / alpha;
            assert!((at_tip - 0.3).abs() < 0.05, "{at_tip}");
            assert!(
                rows[0] + rows[rows.len() - 1] == 0.0
                    && image
                        .pixels
                        .chunks(image.width())
                        .all(|row| row[0].a() == 0)
            );
        }
    }
}
