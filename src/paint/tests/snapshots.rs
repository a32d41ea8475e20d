//! Sprites and effects, against `tests/snapshots`.

use super::*;

#[test]
fn sprites_look_as_they_did() {
    let ctx = context();
    let mut textures = Textures::default();
    let ghost = Params::default().ghost;
    let image = Rasterizer::capture_once(&ctx, [640, 300], 1, |ui| {
        let mut pen = Pen::new(
            ui.ctx(),
            View::fit(ui.max_rect(), SKELD.bounds),
            &mut textures,
        );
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
            CrewmateSprite {
                at: pos2(x, 130.0),
                tilt: 1.57 * seat / 5.0,
                size: 40.0,
                ..figure
            }
            .draw_body(&mut pen, seat / 5.0);
            GhostSprite {
                ghost: &ghost,
                seed: 1,
                player,
                figure: Figure::Suit(color::player(player)),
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
    let hud = HudParts {
        controls: false,
        ..HudParts::default()
    };
    let moves = |at: Point| {
        [
            Intervention::Move(impostor, at),
            Intervention::Move(victim, at + pt(1.5, 0.0)),
        ]
    };
    let mut shots = Vec::new();
    let game = game
        .then(&moves(FLOOR), 0)
        .then(&[Intervention::Order(impostor, Goal::Kill(victim))], 1);
    let game = game.then(&[Intervention::Order(impostor, Goal::Wait)], 11);
    shots.push(game.picture(&plain, FLOOR, 55.0, HudParts::NONE));
    let game = game
        .then(
            &[
                Intervention::Order(impostor, Goal::Wait),
                Intervention::Lock(room("cafeteria")),
            ],
            50,
        )
        .then(&[Intervention::Move(witness, FLOOR + pt(3.2, 0.5))], 0);
    shots.push(game.picture(
        &PaintOptions {
            symbols: true,
            ..plain.clone()
        },
        FLOOR + pt(1.0, 1.5),
        40.0,
        HudParts::NONE,
    ));
    let own = PaintOptions {
        viewpoint: Viewpoint::Player(witness),
        overlays: Overlays::DEBUG,
        ..plain.clone()
    };
    shots.push(game.picture(&own, FLOOR + pt(3.0, 0.0), 24.0, HudParts::NONE));
    let game = StagedGame::new().then(
        &[
            Intervention::Move(victim, pt(10.0, 8.0)),
            Intervention::Move(impostor, pt(13.0, -2.0)),
        ],
        0,
    );
    let game = game.then(
        &[Intervention::Order(
            impostor,
            Goal::Vent(crate::map::VentId(6)),
        )],
        10,
    );
    shots.push(game.picture(
        &PaintOptions {
            selected: Some(impostor),
            ..plain.clone()
        },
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
    for (kind, centre) in SabotageKind::ALL.into_iter().zip([
        pt(6.0, 11.0),
        pt(48.0, 10.0),
        pt(24.0, 19.0),
        pt(46.0, 28.0),
    ]) {
        let game = StagedGame::new()
            .then(&moves(centre + pt(0.0, 1.5))[1..], 0)
            .then(&[Intervention::Sabotage(kind)], 80);
        shots.push(game.picture(
            &plain,
            centre,
            15.0,
            if kind == SabotageKind::Comms {
                hud
            } else {
                HudParts::NONE
            },
        ));
    }
    assert_snapshot("effects", &side_by_side(&shots, 3));
}
