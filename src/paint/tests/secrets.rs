//! What a player's view may and may not show.

use super::*;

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
        let apart = [
            (me, pt(30.0, 3.0)),
            (other, pt(4.5, 13.0)),
            (impostor, pt(4.5, 14.0)),
        ]
        .map(|(player, to)| Intervention::Move(player, to));
        let game = StagedGame::new()
            .then(&apart, 0)
            .then(&[Intervention::Order(impostor, Goal::Wait)], 12)
            .then(secret, 1);
        // A killer who reported the body would make it public.
        let is_murder = secret.contains(&Intervention::Order(impostor, Goal::Kill(other)));
        let hush: &[Intervention] = if is_murder {
            &[Intervention::Order(impostor, Goal::Wait)]
        } else {
            &[]
        };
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
        let image = Rasterizer::capture_once(&ctx, [640, 400], 1, |ui| {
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
        assert!(
            shapes(secret, Viewpoint::Player(me)) == own,
            "{secret:?} shows"
        );
        assert!(
            shapes(secret, Viewpoint::Spectator).1 != spectated.1,
            "{secret:?} changes nothing"
        );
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
        game.then(
            &[Intervention::Move(victim, at), Intervention::Kill(victim)],
            5,
        )
    }
}

#[test]
fn a_body_that_was_seen_stays_known_out_of_sight() {
    let game = StagedGame::with_a_body(FLOOR);
    let me = game.crew[0];
    let victim = game.crew[1];
    let other = game.crew[2];
    assert_eq!(game.known_dead_since(me, victim), None);

    let near = [
        Intervention::Move(me, FLOOR + pt(3.5, 0.0)),
        Intervention::Order(me, Goal::Wait),
    ];
    let away = [
        Intervention::Move(me, pt(69.0, 11.5)),
        Intervention::Order(me, Goal::Wait),
    ];
    let game = game.then(&near, 2).then(&away, 20);
    assert!(
        game.run
            .history()
            .at(Tick::NEVER)
            .game_state
            .meeting
            .is_none()
    );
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
    let away = [
        Intervention::Move(me, FLOOR),
        Intervention::Order(me, Goal::Wait),
    ];
    assert_eq!(game.known_dead_since(me, victim), None);
    let game = game.then(&watch, 30).then(&away, 5);
    assert!(
        game.run
            .history()
            .at(Tick::NEVER)
            .game_state
            .meeting
            .is_none()
    );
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
    assert_eq!(
        game.then(&[Intervention::Kill(me)], 3)
            .known_dead_since(me, victim),
        Some(Tick(5))
    );
}
