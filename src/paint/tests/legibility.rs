//! Can the user see what they came to see? Measured on rendered pixels and on the shapes of whole frames.

use egui::Vec2;
use strum::VariantArray;

use super::super::furnishing::RoomKind;
use super::*;
use crate::params::{GhostParams, TUNABLES};
use crate::sim::{EventKind, MAX_PLAYERS, PlayerSet};

/// WCAG's ratio, worked out apart from the painter's own.
fn contrast(a: Color32, b: Color32) -> f64 {
    let linear = |byte: u8| match f64::from(byte) / 255.0 {
        value @ ..0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b]
        .map(|c| 0.2126 * linear(c.r()) + 0.7152 * linear(c.g()) + 0.0722 * linear(c.b()) + 0.05);
    a.max(b) / a.min(b)
}

/// A ghost in the middle of a picture of one colour.
fn ghost_on(
    ctx: &Context,
    ground: Color32,
    sprite: &GhostSprite,
    size: f32,
    rasterizer: &mut Rasterizer,
) -> ColorImage {
    let mut textures = Textures::default();
    let side = (size * 4.0) as usize;
    rasterizer.capture(ctx, [side, side], 1, |ui| {
        let mut pen = Pen::new(
            ui.ctx(),
            View::fit(ui.max_rect(), SKELD.bounds),
            &mut textures,
        );
        pen.rect(ui.max_rect(), 0.0, ground);
        sprite.draw(
            &mut pen,
            "test",
            ui.max_rect().center() + vec2(0.3, 0.4),
            size,
            1.0,
        );
        ui.painter().extend(pen.finish());
    })
}

#[test]
fn every_ghost_has_an_outline_of_three_to_one_on_every_ground() {
    let ghost = Params::default().ghost;
    let faintest = 0.75 / ghost.alpha_frequency;
    assert!((ghost::alpha(&ghost, faintest) - 0.45).abs() < 1e-9);
    let floors = RoomKind::VARIANTS
        .iter()
        .map(|kind| kind.floor_color())
        .chain([color::hex(0x666D77), color::WALL]);
    // In sight, in fog, and with the lights out; then space in both themes.
    let lit = floors.flat_map(|floor| [0.0, 0.5, 0.8].map(|fog| color::darken(floor, fog)));
    let grounds: Vec<Color32> = lit
        .chain([color::BACKGROUND, color::hex(0xDCE2EA)])
        .collect();
    let ctx = context();
    let mut rasterizer = Rasterizer::default();

    for player in PlayerSet::first(MAX_PLAYERS).iter() {
        let sprite = GhostSprite {
            ghost: &ghost,
            seed: 1,
            player,
            figure: Figure::Suit(color::player(player)),
            time: faintest,
            faces_left: false,
        };
        for &ground in &grounds {
            // The smallest that the canvas draws it.
            let size = 15.8;
            let image = ghost_on(&ctx, ground, &sprite, size, &mut rasterizer);
            let lift = ghost::hover(&ghost, faintest) as f32;
            let middle = Vec2::splat(image.width() as f32 / 2.0) - vec2(0.0, (0.1 + lift) * size);
            // Rays from the middle out through both sides and the head.
            for ray in 0..=12_u8 {
                let way =
                    Vec2::angled(std::f32::consts::PI * (0.92 + 1.16 * f32::from(ray) / 12.0));
                let pixels = (12..36_u8).map(|step| middle + way * size * f32::from(step) / 30.0);
                let best = pixels
                    .map(|at| contrast(image[(at.x as usize, at.y as usize)], ground))
                    .fold(0.0, f64::max);
                assert!(best >= 3.0, "{player} on {ground:?}, ray {ray}: {best}");
            }
        }
    }
}

#[test]
fn every_look_of_the_ghost_changes_its_pixels_even_at_its_smallest() {
    let ctx = context();
    let mut rasterizer = Rasterizer::default();
    let view = View {
        rect: Rect::EVERYTHING,
        centre: Point::ZERO,
        scale: 10.0,
    };
    let mut picture = |ghost: &GhostParams| {
        let sprite = GhostSprite {
            ghost,
            seed: 1,
            player: PlayerId(0),
            figure: Figure::Suit(color::player(PlayerId(0))),
            time: 10.1,
            faces_left: false,
        };
        let size = figures::figure_size(ghost.size, &view);
        ghost_on(&ctx, color::BACKGROUND, &sprite, size, &mut rasterizer)
    };
    for tunable in TUNABLES
        .iter()
        .filter(|own| own.shapes_ghosts() && !["ghost.speed", "ghost.trail"].contains(&own.key))
    {
        let mut params = Params::default();
        // A tint shows only once it has some strength.
        params.ghost.tint_strength = f64::from(tunable.key == "ghost.tint");
        let usual = picture(&params.ghost);
        let range = tunable.domain.range();
        let step = (range.max - range.min) * 0.37;
        let value = tunable.raw(&params)
            + if tunable.raw(&params) == range.max {
                -step
            } else {
                step
            };
        tunable.set_nearest(&mut params, value);
        let changed = picture(&params.ghost);
        let differs = |(a, b): &(&Color32, &Color32)| {
            (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12)
        };
        assert!(
            changed
                .pixels
                .iter()
                .zip(&usual.pixels)
                .filter(differs)
                .count()
                >= 8,
            "{}",
            tunable.key
        );
    }
}

#[test]
fn floor_in_sight_has_twice_the_contrast_of_floor_out_of_sight_in_every_room_and_in_the_dark() {
    let spots = [
        (31.5, 6.0),
        (52.5, 1.0),
        (48.0, 7.6),
        (68.5, 12.5),
        (54.0, 26.5),
        (44.5, 31.0),
        (31.0, 23.5),
        (43.5, 20.7),
        (23.5, 24.0),
        (11.5, 22.8),
        (15.0, 14.5),
        (5.0, 13.5),
        (11.5, 4.7),
        (21.8, 12.5),
        (51.0, 11.5),
    ];
    for is_dark in [false, true] {
        let mut game = StagedGame::new();
        let eye = game.crew[0];
        for player in PlayerSet::first(8).iter() {
            game = game.then(
                &[
                    Intervention::Move(player, pt(18.0, 29.5)),
                    Intervention::Order(player, Goal::Wait),
                ],
                0,
            );
        }
        if is_dark {
            game = game.then(&[Intervention::Sabotage(SabotageKind::Lights)], 30);
        }
        // Steady light, and the figure at its smallest.
        let options = PaintOptions {
            reduced_motion: true,
            ..PaintOptions::default()
        };
        for (x, y) in spots {
            let floor = pt(x + 0.4, y + 0.45);
            let pixel =
                |game: &StagedGame| game.picture(&options, floor, 60.0, HudParts::NONE)[(240, 150)];
            let unseen = pixel(&game);
            game = game.then(&[Intervention::Move(eye, floor - pt(0.83, 0.0))], 0);
            let seen = pixel(&game);
            assert!(
                contrast(seen, unseen) >= 2.0,
                "at {x}, {y}, dark: {is_dark}: {seen:?} against {unseen:?}"
            );
            game = game.then(&[Intervention::Move(eye, pt(18.0, 29.5))], 0);
        }
    }
}

#[test]
fn in_a_players_view_space_is_no_lighter_than_the_unseen_ship() {
    let game = StagedGame::new();
    let options = PaintOptions {
        viewpoint: Viewpoint::Player(game.crew[0]),
        ..PaintOptions::default()
    };
    let [space, ship] = [pt(60.0, -3.0), pt(31.5, 6.4)]
        .map(|at| game.picture(&options, at, 30.0, HudParts::NONE)[(240, 150)]);
    assert!(
        space.intensity() <= ship.intensity(),
        "{space:?} against {ship:?}"
    );
}

#[test]
fn each_player_has_a_colour_of_its_own_that_reads_in_both_themes() {
    for (is_dark, panel) in [(true, color::PANEL), (false, color::hex(0xF5F6F8))] {
        let inks: Vec<Color32> = PlayerSet::first(MAX_PLAYERS)
            .iter()
            .map(|own| color::player_on(crate::sim::Roster::COLORS, own, is_dark))
            .collect();
        for (index, &ink) in inks.iter().enumerate() {
            assert!(
                contrast(ink, panel) >= 4.5,
                "{ink:?}: {}",
                contrast(ink, panel)
            );
            for other in &inks[..index] {
                assert!(
                    (0..3).any(|channel| ink[channel].abs_diff(other[channel]) >= 24),
                    "{ink:?} and {other:?}"
                );
            }
        }
    }
}

/// The rectangle of each text that has a part in the frame, with its words. An outlined text counts once.
fn texts(shapes: &[Shape]) -> Vec<(String, Rect)> {
    let mut texts: Vec<(String, Rect)> = Vec::new();
    for shape in shapes {
        if let Shape::Text(text) = shape {
            let rect = text.visual_bounding_rect();
            texts.pop_if(|(words, last)| words == text.galley.text() && last.intersects(rect));
            texts.push((text.galley.text().to_owned(), rect));
        }
    }
    texts
}

fn paint_at(run: &Run, tick: Tick, scale: f64, check: impl Fn(&Scene, &View, &picture::Picture)) {
    let ctx = context();
    let options = PaintOptions::default();
    let looks = Params::default();
    let scene = Scene {
        moment: run.history().at(tick),
        looks: &looks,
        options: &options,
        lead: 0.0,
    };
    let rect = Rect::from_min_size(pos2(0.0, 0.0), vec2(80.0, 50.0) * scale as f32);
    let view = View {
        rect,
        centre: SKELD.bounds.center(),
        scale,
    };
    Rasterizer::capture_once(&ctx, [1, 1], 1, |ui| {
        let hud = hud::HudLayout::new(rect, HudParts::NONE, 8);
        check(
            &scene,
            &view,
            &Renderer::default().paint(ui.ctx(), &scene, view, &hud),
        );
    });
}

#[test]
fn figures_stand_apart_and_no_label_covers_a_figure_or_another_label() {
    for (seed, players) in [(23, 8), (1, 15)] {
        let mut run =
            Run::new(&setup("skeld", seed, |rules| rules.game.players = players)).unwrap();
        run.wait_for(Tick(4000)).unwrap();
        for (tick, scale) in (0..=4000)
            .step_by(250)
            .zip([11.0, 18.0, 45.0].into_iter().cycle())
        {
            paint_at(&run, Tick(tick), scale, |scene, view, picture| {
                let place = format!("seed {seed}, tick {tick}");
                let figures = &picture.figures;
                let is_hidden = |player| scene.moment.status(player).activity.is_hidden();
                let shown: Vec<PlayerId> = figures
                    .shown
                    .iter()
                    .filter(|&player| !is_hidden(player))
                    .collect();
                let is_label = |words: &str| {
                    PlayerId::parse(words).is_some()
                        || SKELD.floors.iter().any(|floor| floor.name == words)
                };
                let labels: Vec<_> = texts(&picture.world)
                    .into_iter()
                    .filter(|(words, _)| is_label(words))
                    .collect();
                for (index, &player) in shown.iter().enumerate() {
                    let figure = figures.rect(scene, view, player);
                    assert!(figures.size * 1.3 >= 18.0);
                    assert!(
                        labels.iter().all(|(_, label)| !label.intersects(figure)),
                        "{place}: {player}"
                    );
                    assert!(
                        labels.iter().any(|(words, _)| words == player.name()),
                        "{place}: {player}"
                    );
                    for &other in &shown[..index] {
                        let gap = figures.spot(player).distance(figures.spot(other));
                        assert!(gap >= 0.8, "{place}: {player} is {gap} from {other}");
                    }
                    let is_alive = scene.moment.game_state.is_alive(player);
                    assert!(
                        !is_alive || SKELD.sight.contains(figures.spot(player)),
                        "{place}: {player}"
                    );
                }
                for (index, (words, label)) in labels.iter().enumerate() {
                    assert!(
                        labels[..index]
                            .iter()
                            .all(|(_, other)| !other.intersects(*label)),
                        "{place}: {words}"
                    );
                }
            });
        }
    }
}

#[test]
fn a_kill_a_report_and_an_ejection_are_each_told_in_words_on_the_canvas() {
    let mut run = Run::new(&setup("skeld", 1, |_| {})).unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    let mut told = 0;
    for event in run.history().events() {
        let words = match event.kind {
            EventKind::Kill {
                killer: Some(killer),
                victim,
                ..
            } => format!("{killer} killed {victim}"),
            EventKind::Report { player, victim, .. } => format!("{player} found {victim}"),
            EventKind::Verdict {
                ejected: Some(player),
                ..
            } => format!("{player} was ejected"),
            _ => continue,
        };
        paint_at(&run, event.tick, 11.0, |scene, _, picture| {
            let is_overtaken =
                words.contains("killed") && scene.moment.game_state.meeting.is_some();
            assert!(
                is_overtaken
                    || texts(&picture.hud)
                        .iter()
                        .any(|(own, _)| own.starts_with(&words)),
                "{words}"
            );
            assert!(
                texts(&picture.hud)
                    .iter()
                    .all(|(_, rect)| rect.left() >= 0.0),
                "{words}"
            );
        });
        told += 1;
    }
    assert!(told >= 3);
}

#[test]
fn rooms_and_furniture_are_known_by_their_names_alone() {
    let mut map = crate::map::Map::clone(&SKELD.map);
    for (index, wall) in map.walls.iter_mut().enumerate() {
        wall.id = format!("piece-{index}");
    }
    let shapes = LevelShapes::new(crate::map::Level::compile(map).unwrap().into(), 0.5);
    assert!(
        shapes.decor[..14]
            .iter()
            .all(|decor| decor.emblem.is_some())
    );
    let bare: Vec<_> = shapes
        .fittings
        .iter()
        .filter(|fitting| fitting.details.is_empty())
        .map(|own| &own.wall.id)
        .collect();
    assert!(bare.is_empty(), "{bare:?}");
}
