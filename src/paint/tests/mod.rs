mod example;
mod legibility;

use std::path::Path;

use egui::{Color32, ColorImage, Context, Rect, Shape, pos2, vec2};

use super::layers::exposure::exposure;
use super::layers::fog::brightness;
use super::raster::Rasterizer;
use super::sprites::crewmate::CrewmateSprite;
use super::sprites::ghost::{self, GhostFrame, GhostSprite, Tail};
use super::*;
use crate::files::HudParts;
use crate::game::Run;
use crate::game::tests::setup;
use crate::geom::{Point, pt};
use crate::params::Params;
use crate::sim::tests::{FLOOR, SKELD, console, room};
use crate::sim::{Edit, Goal, Intervention, PlayerId, SabotageKind, Tick};

/// Compares a picture with the one in `tests/snapshots`. `UPDATE_SNAPSHOTS=1` writes it instead.
#[track_caller]
pub fn assert_snapshot(name: &str, image: &ColorImage) {
    let path = Path::new("tests/snapshots").join(name).with_extension("png");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(path, export::png(image).unwrap()).unwrap();
        return;
    }
    let stored = image::open(&path).unwrap().into_rgba8();
    assert_eq!([stored.width() as usize, stored.height() as usize], image.size);
    // Platforms round sines differently, which moves a few edges by a shade.
    let differs = |(ours, stored): &(&Color32, &image::Rgba<u8>)| {
        (0..3).any(|channel| ours[channel].abs_diff(stored[channel]) > 12)
    };
    let changed = image.pixels.iter().zip(stored.pixels()).filter(differs).count();
    assert!(
        changed <= 20,
        "{changed} pixels differ from {}; if that is meant, run with UPDATE_SNAPSHOTS=1 and look",
        path.display()
    );
}

/// A path whose points pile up or double back gets vertices that are not numbers, and a GPU may draw anything for those.
pub fn assert_finite(ctx: &Context, shapes: &[egui::epaint::ClippedShape]) {
    for shape in shapes.iter().filter(|clipped| matches!(clipped.shape, egui::Shape::Path(_))) {
        for clipped in ctx.tessellate(vec![shape.clone()], ctx.pixels_per_point()) {
            let egui::epaint::Primitive::Mesh(mesh) = clipped.primitive else { continue };
            assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()), "{shape:?}");
        }
    }
}

fn context() -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx
}

/// A game in which interventions put everything in place. Only the roles are as they were dealt.
struct StagedGame {
    run: Run,
    impostor: PlayerId,
    crew: Vec<PlayerId>,
}

impl StagedGame {
    /// Everyone is out of the way in Navigation, and all but stands still.
    fn new() -> Self {
        let setup = setup("skeld", 1, |rules| {
            rules.kill.first_cooldown = 0.0;
            rules.sabotage.first_cooldown = 300.0;
            rules.game.walk_speed = 0.5;
        });
        let mut run = Run::new(&setup).unwrap();
        let game_state = run.game().unwrap().world.game_state.clone();
        for player in game_state.everyone().iter() {
            run.edit(Tick(0), Edit::Intervene(Intervention::Move(player, pt(69.0, 11.5))), None).unwrap();
        }
        Self {
            run,
            impostor: game_state.impostors().iter().next().unwrap(),
            crew: (game_state.everyone() - game_state.impostors()).iter().collect(),
        }
    }

    fn then(mut self, interventions: &[Intervention], ticks: i64) -> Self {
        let now = self.run.history().last();
        for &intervention in interventions.iter() {
            self.run.edit(now, Edit::Intervene(intervention), None).unwrap();
        }
        self.run.wait_for(now.plus(ticks)).unwrap();
        self
    }

    fn paint(
        &self,
        ctx: &Context,
        renderer: &mut Renderer,
        options: &PaintOptions,
        view: View,
        parts: HudParts,
    ) -> Vec<Shape> {
        let scene = Scene {
            moment: self.run.history().at(Tick::NEVER),
            looks: &Params::default(),
            options,
            lead: 0.0,
        };
        let picture = renderer.paint(ctx, &scene, view, &hud::HudLayout::new(view.rect, parts, 8));
        [picture.world, picture.hud].concat()
    }

    fn picture(&self, options: &PaintOptions, centre: Point, scale: f64, parts: HudParts) -> ColorImage {
        let ctx = context();
        let mut renderer = Renderer::default();
        Rasterizer::shoot(&ctx, [480, 300], 1, |ui| {
            ui.painter().extend(self.paint(
                ui.ctx(),
                &mut renderer,
                options,
                View { rect: ui.max_rect(), centre, scale },
                parts,
            ));
        })
    }
}

fn side_by_side(images: &[ColorImage], columns: usize) -> ColorImage {
    let [width, height] = images[0].size;
    let size = [width * columns, height * images.len().div_ceil(columns)];
    let pixel = |x: usize, y: usize| {
        images
            .get(y / height * columns + x / width)
            .map_or(Color32::BLACK, |image| image[(x % width, y % height)])
    };
    ColorImage::new(
        size,
        (0..size[0] * size[1]).map(|index| pixel(index % size[0], index / size[0])).collect(),
    )
}

fn all_overlays() -> Overlays {
    <Overlay as strum::VariantArray>::VARIANTS.iter().copied().collect()
}

#[test]
fn the_ghost_moves_as_specified() {
    let ghost = Params::default().ghost;
    let range = |value: &dyn Fn(f64) -> f64| {
        let values = (0..10_000).map(|step| value(f64::from(step) / 1000.0));
        values.fold((1.0, -1.0), |(low, high): (f64, f64), v| (low.min(v), high.max(v)))
    };
    let near = |(low, high): (f64, f64), expected: (f64, f64)| {
        (low - expected.0).abs() + (high - expected.1).abs() < 1e-4
    };
    let tail = Tail::new(1, PlayerId(0));
    assert!(near(range(&|time| ghost::hover(&ghost, time)), (0.07, 0.23)));
    assert!(near(range(&|time| ghost::alpha(&ghost, time)), (0.45, 0.55)));
    assert!(near(range(&|time| tail.sway(&ghost, 2, 1.0, time)), (-0.12, 0.12)));
    assert!(near(range(&|time| tail.sway(&ghost, 2, 0.5, time)), (-0.03, 0.03)));
}

#[test]
fn the_ghost_is_one_silhouette_that_fades_to_its_tips_and_fits_its_frame() {
    for preset in ["default", "poltergeist"] {
        let mut ghost = crate::files::load_preset(Path::new(preset)).unwrap().ghost;
        ghost.rim_width = 0.0;
        for time in [0.0, 0.2, 0.37, 0.63] {
            let image = ghost::render(
                &ghost,
                &Tail::new(1, PlayerId(0)),
                Color32::RED,
                time,
                GhostFrame::around(&ghost, 100.0),
            );
            let opacity = |row: &[Color32]| f64::from(row.iter().map(Color32::a).max().unwrap()) / 255.0;
            let rows: Vec<f64> = image.pixels.chunks(image.width()).map(opacity).collect();
            let alpha = ghost::alpha(&ghost, time);
            let tip = rows.iter().rposition(|&row| row > 0.0).unwrap();
            assert!((opacity(&image.pixels) - alpha).abs() < 0.004, "no part may be darker than the body");
            assert!((rows[tip - 2] / alpha - 0.3).abs() < 0.03, "{}", rows[tip - 2] / alpha);
            assert!(
                rows[0] + rows[rows.len() - 1] == 0.0
                    && image.pixels.chunks(image.width()).all(|row| row[0].a() == 0)
            );
        }
    }
}

#[test]
fn vision_fades_as_specified() {
    let curve = [0.0, 0.7, 0.8, 0.9, 0.95, 1.0, 1.5]
        .map(|share| (brightness(&Params::default().vision, share) * 100.0).round());
    assert_eq!(curve, [100.0, 100.0, 75.0, 50.0, 25.0, 0.0, 0.0]);
}

#[test]
fn a_corner_is_less_exposed_than_open_floor_and_a_camera_adds_to_it() {
    let [open, corner, on_camera, beside_it] =
        [pt(34.0, 0.0), pt(20.2, 20.4), pt(62.0, 11.5), pt(44.0, 11.5)]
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

#[test]
fn a_players_view_gives_nothing_away() {
    let base = StagedGame::new();
    let me = base.crew[0];
    let other = base.crew[1];
    let impostor = base.impostor;
    let secrets = [
        vec![Intervention::Move(other, pt(31.5, 15.0))],
        vec![Intervention::Kill(other)],
        vec![Intervention::Lock(room("medbay"))],
        vec![
            Intervention::Move(impostor, pt(19.2, 11.6)),
            Intervention::Order(impostor, Goal::Vent(crate::map::VentId(3))),
        ],
        vec![Intervention::Order(impostor, Goal::Kill(other))],
        vec![
            Intervention::Move(other, pt(15.1, 10.5)),
            Intervention::Order(other, Goal::WatchCameras(console("cameras"))),
        ],
    ];
    let shapes = |secret: &[Intervention], viewpoint| {
        let apart = [(me, pt(30.0, 3.0)), (other, pt(4.5, 13.0)), (impostor, pt(4.5, 14.0))]
            .map(|(player, to)| Intervention::Move(player, to));
        let game = StagedGame::new()
            .then(&apart, 0)
            .then(&[Intervention::Order(impostor, Goal::Wait)], 12)
            .then(secret, 1);
        // A killer who reported the body would make it public.
        let is_murder = secret.contains(&Intervention::Order(impostor, Goal::Kill(other)));
        let hush: &[Intervention] =
            if is_murder { &[Intervention::Order(impostor, Goal::Wait)] } else { &[] };
        let game = game.then(hush, 13);
        let options = PaintOptions {
            viewpoint,
            overlays: all_overlays(),
            heat: Some(Heat::Traffic),
            selected: Some(me),
            ..PaintOptions::default()
        };
        let ctx = context();
        let mut renderer = Renderer::default();
        let mut shapes = Vec::new();
        let image = Rasterizer::shoot(&ctx, [640, 400], 1, |ui| {
            shapes = game.paint(
                ui.ctx(),
                &mut renderer,
                &options,
                View::fit(ui.max_rect(), SKELD.bounds),
                HudParts::default(),
            );
            ui.painter().extend(shapes.clone());
        });
        (shapes, image)
    };
    let own = shapes(&[], Viewpoint::Player(me));
    let spectated = shapes(&[], Viewpoint::Spectator);
    for secret in &secrets {
        assert!(shapes(secret, Viewpoint::Player(me)) == own, "{secret:?} shows");
        assert!(shapes(secret, Viewpoint::Spectator).1 != spectated.1, "{secret:?} changes nothing");
    }
}

impl StagedGame {
    /// When `viewer` learnt of the death of `victim`, as of the last tick.
    fn known_dead_since(&self, viewer: PlayerId, victim: PlayerId) -> Option<Tick> {
        let moment = self.run.history().at(Tick::NEVER);
        ViewerKnowledge::new(moment, Viewpoint::Player(viewer), true).known_dead_since(victim)
    }

    /// Five ticks after the second crewmate was struck down at `at`, out of everyone's sight.
    fn with_a_body(at: Point) -> Self {
        let game = Self::new();
        let victim = game.crew[1];
        game.then(&[Intervention::Move(victim, at), Intervention::Kill(victim)], 5)
    }
}

#[test]
fn a_body_that_was_seen_stays_known_out_of_sight() {
    let game = StagedGame::with_a_body(FLOOR);
    let me = game.crew[0];
    let victim = game.crew[1];
    let other = game.crew[2];
    assert_eq!(game.known_dead_since(me, victim), None);

    let near = [Intervention::Move(me, FLOOR + pt(3.5, 0.0)), Intervention::Order(me, Goal::Wait)];
    let away = [Intervention::Move(me, pt(69.0, 11.5)), Intervention::Order(me, Goal::Wait)];
    let game = game.then(&near, 2).then(&away, 20);
    assert!(game.run.history().at(Tick::NEVER).game_state.meeting.is_none());
    assert_eq!(game.known_dead_since(me, victim), Some(Tick(5)));
    assert_eq!(game.known_dead_since(other, victim), None);

    let game = game.then(&[Intervention::CallMeeting(me)], 3);
    assert_eq!(game.known_dead_since(me, victim), Some(Tick(5)));
    assert_eq!(game.known_dead_since(other, victim), Some(Tick(27)));
}

#[test]
fn a_body_that_was_seen_on_a_camera_stays_known() {
    let game = StagedGame::with_a_body(pt(62.0, 11.5));
    let me = game.crew[0];
    let victim = game.crew[1];
    let watch = [
        Intervention::Move(me, pt(15.1, 10.5)),
        Intervention::Order(me, Goal::WatchCameras(console("cameras"))),
    ];
    let away = [Intervention::Move(me, FLOOR), Intervention::Order(me, Goal::Wait)];
    assert_eq!(game.known_dead_since(me, victim), None);
    let game = game.then(&watch, 30).then(&away, 5);
    assert!(game.run.history().at(Tick::NEVER).game_state.meeting.is_none());
    assert!(game.known_dead_since(me, victim).is_some());
}

#[test]
fn a_witness_who_saw_the_killer_but_not_the_body_knows_of_the_death() {
    let game = StagedGame::new();
    let impostor = game.impostor;
    let me = game.crew[0];
    let victim = game.crew[1];
    let radius = game.run.history().at(Tick(0)).vision_radius(me);
    let between_tables = pt(31.0, 6.0);
    let in_a_row = [
        Intervention::Move(me, between_tables + pt(radius - 0.3, 0.0)),
        Intervention::Move(impostor, between_tables),
        Intervention::Move(victim, between_tables - pt(0.9, 0.0)),
        Intervention::Order(impostor, Goal::Kill(victim)),
    ];
    let game = game.then(&in_a_row, 1);
    let moment = game.run.history().at(Tick::NEVER);
    let body = moment.game_state.bodies[0];
    assert!(!ViewerKnowledge::new(moment, Viewpoint::Player(me), true).sees(body.at));
    assert_eq!(game.known_dead_since(me, victim), Some(body.since));
}

#[test]
fn a_ghost_knows_of_earlier_deaths_from_its_own_on() {
    let game = StagedGame::with_a_body(FLOOR);
    let me = game.crew[0];
    let victim = game.crew[1];
    assert_eq!(game.then(&[Intervention::Kill(me)], 3).known_dead_since(me, victim), Some(Tick(5)));
}

#[test]
fn names_in_a_crowd_do_not_overlap() {
    let run = Run::new(&setup("skeld", 1, |rules| {
        rules.game.players = 15;
        rules.game.impostors = 3;
    }))
    .unwrap();
    let game = StagedGame { run, impostor: PlayerId(0), crew: Vec::new() };
    for scale in [10.0, 20.0, 60.0] {
        let ctx = context();
        let mut names = Vec::<(String, Rect)>::new();
        Rasterizer::shoot(&ctx, [1, 1], 1, |ui| {
            let view = View {
                rect: Rect::from_min_size(pos2(0.0, 0.0), vec2(900.0, 700.0)),
                centre: SKELD.play_area.hub,
                scale,
            };
            for shape in
                game.paint(ui.ctx(), &mut Renderer::default(), &PaintOptions::default(), view, HudParts::NONE)
            {
                if let Shape::Text(text) = shape
                    && PlayerId::parse(text.galley.text()).is_some()
                {
                    names.retain(|(name, _)| name != text.galley.text());
                    names.push((text.galley.text().to_owned(), text.visual_bounding_rect()));
                }
            }
        });
        assert_eq!(names.len(), 15);
        assert!(names.iter().all(|a| names.iter().all(|b| a.0 == b.0 || !a.1.intersects(b.1))), "at {scale}");
    }
}

#[test]
fn no_part_of_the_hud_covers_another_at_any_size() {
    for (width, height) in
        (0..60_u16).flat_map(|w| (0..40_u16).map(move |h| (f32::from(w) * 33.0, f32::from(h) * 28.0)))
    {
        let canvas = Rect::from_min_size(pos2(5.0, 9.0), vec2(width, height));
        let parts = hud::HudLayout::new(canvas, HudParts::default(), 15).covered();
        assert!(
            parts
                .iter()
                .all(|a| canvas.contains_rect(*a) && parts.iter().all(|b| a == b || !a.intersects(*b))),
            "{canvas:?}"
        );
    }
}

#[test]
fn reduced_motion_stops_the_shake_and_the_flashing() {
    let game = StagedGame::new().then(&[Intervention::Sabotage(SabotageKind::Reactor)], 200);
    let motion = |reduced_motion| {
        let options = PaintOptions { reduced_motion, ..PaintOptions::default() };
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
fn sprites_look_as_they_did() {
    let ctx = context();
    let mut textures = Textures::default();
    let ghost = Params::default().ghost;
    let image = Rasterizer::shoot(&ctx, [640, 300], 1, |ui| {
        let mut pen = Pen::new(ui.ctx(), View::fit(ui.max_rect(), SKELD.bounds), &mut textures);
        pen.rect(ui.max_rect(), 0.0, color::hex(0x7D8FA3));
        for player in (0..6).map(PlayerId) {
            let x = 60.0 + 104.0 * f32::from(player.0);
            let seat = f32::from(player.0);
            let figure = CrewmateSprite {
                facing: egui::Vec2::angled(seat),
                stride: (seat - 2.0) / 3.0,
                ..CrewmateSprite::new(pos2(x, 50.0), 52.0, color::player(player))
            };
            figure.shadow(&mut pen);
            figure.draw(&mut pen);
            CrewmateSprite { at: pos2(x, 130.0), tilt: 1.57 * seat / 5.0, size: 40.0, ..figure }
                .draw_body(&mut pen, seat / 5.0);
            GhostSprite {
                ghost: &ghost,
                seed: 1,
                player,
                time: f64::from(seat) * 0.13,
                faces_left: player.0 == 5,
            }
            .draw(&mut pen, "test", pos2(x, 230.0), 56.0, 1.0);
        }
        ui.painter().extend(pen.finish());
    });
    assert_snapshot("sprites", &image);
}

#[test]
fn effects_look_as_they_did() {
    let game = StagedGame::new();
    let impostor = game.impostor;
    let [victim, witness] = [game.crew[0], game.crew[1]];
    let plain = PaintOptions::default();
    let hud = HudParts { controls: false, ..HudParts::default() };
    let moves = |at: Point| [Intervention::Move(impostor, at), Intervention::Move(victim, at + pt(1.5, 0.0))];
    let mut shots = Vec::new();
    let game = game.then(&moves(FLOOR), 0).then(&[Intervention::Order(impostor, Goal::Kill(victim))], 1);
    let game = game.then(&[Intervention::Order(impostor, Goal::Wait)], 11);
    shots.push(game.picture(&plain, FLOOR, 55.0, HudParts::NONE));
    let game = game
        .then(&[Intervention::Order(impostor, Goal::Wait), Intervention::Lock(room("cafeteria"))], 50)
        .then(&[Intervention::Move(witness, FLOOR + pt(3.2, 0.5))], 0);
    shots.push(game.picture(
        &PaintOptions { symbols: true, ..plain.clone() },
        FLOOR + pt(1.0, 1.5),
        40.0,
        HudParts::NONE,
    ));
    let own =
        PaintOptions { viewpoint: Viewpoint::Player(witness), overlays: Overlays::DEBUG, ..plain.clone() };
    shots.push(game.picture(&own, FLOOR + pt(3.0, 0.0), 24.0, HudParts::NONE));
    let game = StagedGame::new()
        .then(&[Intervention::Move(victim, pt(10.0, 8.0)), Intervention::Move(impostor, pt(13.0, -2.0))], 0);
    let game = game.then(&[Intervention::Order(impostor, Goal::Vent(crate::map::VentId(6)))], 10);
    shots.push(game.picture(
        &PaintOptions { selected: Some(impostor), ..plain.clone() },
        pt(11.0, 3.5),
        20.0,
        HudParts::NONE,
    ));
    let game = StagedGame::new().then(&[Intervention::Move(victim, pt(31.0, 26.0))], 0);
    shots.push(game.picture(
        &PaintOptions {
            selected: Some(victim),
            overlays: [Overlay::Shadows].into_iter().collect(),
            ..plain.clone()
        },
        pt(32.0, 26.0),
        28.0,
        HudParts::NONE,
    ));
    for (kind, centre) in
        SabotageKind::ALL.into_iter().zip([pt(6.0, 11.0), pt(48.0, 10.0), pt(24.0, 19.0), pt(46.0, 28.0)])
    {
        let game = StagedGame::new()
            .then(&moves(centre + pt(0.0, 1.5))[1..], 0)
            .then(&[Intervention::Sabotage(kind)], 80);
        shots.push(game.picture(
            &plain,
            centre,
            15.0,
            if kind == SabotageKind::Comms { hud } else { HudParts::NONE },
        ));
    }
    assert_snapshot("effects", &side_by_side(&shots, 3));
}
