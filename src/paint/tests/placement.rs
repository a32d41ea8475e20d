//! Names, the HUD and reduced motion.

use super::*;

#[test]
fn names_in_a_crowd_do_not_overlap() {
    let run = Run::new(&setup("skeld", 1, |rules| {
        rules.game.players = 15;
        rules.game.impostors = 3;
    }))
    .unwrap();
    let game = StagedGame {
        run,
        impostor: PlayerId(0),
        crew: Vec::new(),
    };
    for scale in [10.0, 20.0, 60.0] {
        let ctx = context();
        let mut names = Vec::<(String, Rect)>::new();
        Rasterizer::capture_once(&ctx, [1, 1], 1, |ui| {
            let view = View {
                rect: Rect::from_min_size(pos2(0.0, 0.0), vec2(900.0, 700.0)),
                centre: SKELD.play_area.hub,
                scale,
            };
            for shape in game.paint(
                ui.ctx(),
                &mut Renderer::default(),
                &PaintOptions::default(),
                view,
                HudParts::NONE,
            ) {
                if let Shape::Text(text) = shape
                    && PlayerId::parse(text.galley.text()).is_some()
                {
                    names.retain(|(name, _)| name != text.galley.text());
                    names.push((text.galley.text().to_owned(), text.visual_bounding_rect()));
                }
            }
        });
        assert_eq!(names.len(), 15);
        assert!(
            names
                .iter()
                .all(|a| names.iter().all(|b| a.0 == b.0 || !a.1.intersects(b.1))),
            "at {scale}"
        );
    }
}

#[test]
fn names_keep_from_under_the_task_bar() {
    let run = Run::new(&setup("skeld", 1, |_| {})).unwrap();
    let game = StagedGame {
        run,
        impostor: PlayerId(0),
        crew: Vec::new(),
    };
    let rect = Rect::from_min_size(pos2(0.0, 0.0), vec2(900.0, 700.0));
    let parts = HudParts {
        task_bar: true,
        ..HudParts::NONE
    };
    let task_bar = hud::HudLayout::new(rect, parts, 8).covered()[0];
    // The players stand just below the bar.
    let view = View {
        rect,
        centre: SKELD.play_area.hub + pt(0.0, 27.0),
        scale: 10.0,
    };
    let mut names = Vec::new();
    Rasterizer::capture_once(&context(), [1, 1], 1, |ui| {
        for shape in game.paint(
            ui.ctx(),
            &mut Renderer::default(),
            &PaintOptions::default(),
            view,
            parts,
        ) {
            if let Shape::Text(text) = shape
                && PlayerId::parse(text.galley.text()).is_some()
            {
                names.push(text.visual_bounding_rect());
            }
        }
    });
    assert!(
        names.len() >= 8 && names.iter().all(|name| !name.intersects(task_bar)),
        "{names:?}"
    );
}

#[test]
fn no_part_of_the_hud_covers_another_at_any_size() {
    for (width, height) in (0..60_u16)
        .flat_map(|w| (0..40_u16).map(move |h| (f32::from(w) * 33.0, f32::from(h) * 28.0)))
    {
        let canvas = Rect::from_min_size(pos2(5.0, 9.0), vec2(width, height));
        let parts = hud::HudLayout::new(canvas, HudParts::default(), 15).covered();
        assert!(
            parts
                .iter()
                .all(|a| canvas.contains_rect(*a)
                    && parts.iter().all(|b| a == b || !a.intersects(*b))),
            "{canvas:?}"
        );
    }
}

#[test]
fn reduced_motion_stops_the_shake_and_the_flashing() {
    let game = StagedGame::new().then(&[Intervention::Sabotage(SabotageKind::Reactor)], 200);
    let motion = |reduced_motion| {
        let options = PaintOptions {
            reduced_motion,
            ..PaintOptions::default()
        };
        let looks = Params::default();
        [100, 131]
            .map(|tick| Scene {
                moment: game.run.history().at(Tick(tick)),
                looks: &looks,
                options: &options,
                lead: 0.0,
            })
            .map(|scene| (layers::sabotage::shake(&scene), scene.pulse(1.0)))
    };
    assert!(motion(true)[0] == motion(true)[1] && motion(false)[0] != motion(false)[1]);
}

#[test]
fn a_card_takes_the_place_it_wants_or_the_nearest_free_one() {
    let canvas = Rect::from_min_size(pos2(0.0, 0.0), vec2(900.0, 700.0));
    let wanted = Rect::from_min_size(pos2(300.0, 200.0), vec2(150.0, 170.0));
    let mut space = crate::paint::free_space::FreeSpace::default();
    assert_eq!(space.place_near(canvas, wanted, None), wanted);
    let second = space.place_near(canvas, wanted, None);
    assert!(!second.intersects(wanted) && second.min.distance(wanted.min) < 160.0);
}

#[test]
fn a_subtitle_wraps_to_stay_off_the_table_of_a_low_canvas() {
    let words =
        "I was in Electrical for most of the round, and saw Red come out of the vent beside me";
    let lines = [("Blue", Color32::BLUE), (words, Color32::WHITE)]
        .map(|(text, ink)| (text.to_owned(), ink));
    for width in [560.0, 700.0, 900.0, 1300.0] {
        let rect = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, 240.0));
        let table = Rect::from_center_size(rect.center(), vec2(200.0, 200.0));
        Rasterizer::capture_once(&context(), [1, 1], 1, |ui| {
            let view = View {
                rect,
                centre: Point::ZERO,
                scale: 10.0,
            };
            let mut textures = Textures::default();
            let mut pen = Pen::new(ui.ctx(), view, &mut textures);
            let card = hud::notice(&mut pen, egui::Align2::CENTER_TOP, &lines, Some(table));
            assert!(
                rect.contains_rect(card) && !card.intersects(table),
                "{card:?} in {rect:?}"
            );
        });
    }
}
