//! A player's view tells nothing that the player cannot know, in any tab.

use egui::Shape;
use egui_material_icons::icons::{ICON_AIR, ICON_BOLT, ICON_SWORDS};

use super::*;

use crate::game::Truthfulness;
use crate::paint::Viewpoint;
use crate::sim::{Event as GameEvent, EventKind, Intervention, PlayerSet};

/// The tabs that tell of the game.
const TABS: [Tab; 13] = [
    Tab::Agent,
    Tab::Suspicion,
    Tab::Meeting,
    Tab::Events,
    Tab::Paths,
    Tab::Sight,
    Tab::VisionLab,
    Tab::Intervene,
    Tab::Security,
    Tab::Admin,
    Tab::Timeline,
    Tab::Breakpoints,
    Tab::Branches,
];

fn collect_text(shape: &Shape, lines: &mut Vec<String>) {
    match shape {
        Shape::Text(text) => lines.push(text.galley.text().to_owned()),
        Shape::Vec(shapes) => {
            for shape in shapes {
                collect_text(shape, lines);
            }
        }
        _ => {}
    }
}

impl User {
    /// In a window so large that no panel has to scroll.
    fn at_a_large_window() -> Self {
        let mut user = Self::paused("inspect");
        user.harness.set_size(vec2(1920.0, 2400.0));
        user
    }

    fn order(&mut self, command: Command) {
        self.execute(command);
        self.wait(3);
    }

    fn look_as(&mut self, player: PlayerId) {
        self.order(Command::View(Viewpoint::Player(player)));
    }

    /// All that is written in the window with that tab on top, icons included.
    fn read(&mut self, tab: Tab) -> String {
        self.order(Command::ShowTab(tab));
        let mut lines = Vec::new();
        for clipped in &self.harness.output().shapes {
            collect_text(&clipped.shape, &mut lines);
        }
        lines.join("\n")
    }

    /// Plays the game to its end, and gives the first event that is wanted.
    pub(super) fn first_event(&mut self, is_wanted: impl Fn(&EventKind) -> bool) -> GameEvent {
        self.order(Command::Seek(Tick::NEVER));
        self.moment()
            .events()
            .iter()
            .find(|event| is_wanted(&event.kind))
            .unwrap()
            .clone()
    }

    fn impostor(&self) -> PlayerId {
        self.moment().game_state.impostors().iter().next().unwrap()
    }

    fn living_crew(&self) -> PlayerSet {
        let game_state = self.moment().game_state;
        game_state.living() - game_state.impostors()
    }

    /// Goes to the first event that is wanted, and gives a living crewmate who did not see the first kill.
    fn go_to_first(&mut self, is_wanted: impl Fn(&EventKind) -> bool) -> PlayerId {
        let kill = self.first_event(is_kill);
        let EventKind::Kill { witnesses, .. } = kill.kind else {
            unreachable!()
        };
        let tick = self.first_event(is_wanted).tick;
        self.order(Command::Seek(tick));
        (self.living_crew() - witnesses).iter().last().unwrap()
    }
}

fn is_kill(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Kill { .. })
}

fn is_verdict(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Verdict { .. })
}

#[test]
fn selecting_an_impostor_in_a_crewmates_view_shows_only_the_way_back() {
    let mut user = User::at_a_large_window();
    user.order(Command::Seek(Tick(300)));
    let impostor = user.impostor();
    let me = user.living_crew().iter().next().unwrap();
    user.look_as(me);
    assert!(user.read(Tab::Agent).contains("Past decisions"));

    user.click(&format!("Select {impostor}"));
    assert_eq!(user.state().options.viewpoint, Viewpoint::Player(me));
    for tab in [Tab::Agent, Tab::Sight, Tab::Paths, Tab::Intervene] {
        let text = user.read(tab);
        assert!(
            text.contains(&format!("Hidden in {me}'s view: what {impostor} is")),
            "{tab:?}"
        );
        for secret in [
            "\nimpostor",
            "Past decisions",
            "rays,",
            "corners expanded",
            "Order a goal",
        ] {
            assert!(!text.contains(secret), "{tab:?} shows {secret}");
        }
    }

    user.order(Command::ShowTab(Tab::Agent));
    user.click("Back to spectator");
    assert_eq!(user.state().options.viewpoint, Viewpoint::Spectator);
    let text = user.read(Tab::Agent);
    assert!(text.contains("\nimpostor") && !text.contains("Hidden in"));
}

#[test]
fn an_unseen_death_or_lock_changes_no_word_in_any_tab() {
    let mut user = User::at_a_large_window();
    user.order(Command::Seek(Tick(600)));
    let moment = user.moment();
    let me = user.living_crew().iter().next().unwrap();
    let distance = |&other: &PlayerId| moment.place(other).distance(moment.place(me)).to_bits();
    let victim = user.living_crew().iter().max_by_key(distance).unwrap();
    let room = crate::sim::tests::room("security");
    user.look_as(me);
    user.order(Command::ShowTab(Tab::Sight));
    user.click(&format!("Look for {victim}"));
    user.harness.event(Event::PointerGone);
    user.wait(30);
    let read_all = |user: &mut User| {
        // Puts the same tabs on top before each reading.
        for tab in TABS {
            user.order(Command::ShowTab(tab));
        }
        // The Vision lab's figures come from other games, and change as those are played.
        TABS.map(|tab| {
            if tab == Tab::VisionLab {
                String::new()
            } else {
                user.read(tab)
            }
        })
    };
    let before = read_all(&mut user);
    user.order(Command::Intervene(Intervention::Kill(victim)));
    user.order(Command::Intervene(Intervention::Lock(room)));
    assert!(!user.moment().game_state.is_alive(victim));
    for (before, after) in before.iter().zip(read_all(&mut user)) {
        assert_eq!(*before, after);
    }
}

#[test]
fn the_secrets_of_a_round_and_its_meeting_are_only_the_spectators() {
    let mut user = User::at_a_large_window();
    let me = user.go_to_first(is_verdict);
    let impostor = user.impostor();
    let secrets = [
        (Tab::Suspicion, format!("{impostor} is an impostor")),
        (Tab::Suspicion, format!("{impostor}'s suspicion over time")),
        (Tab::Timeline, ICON_SWORDS.codepoint.to_owned()),
        (Tab::Branches, "Seed 1".to_owned()),
    ];
    for (viewpoint, is_told) in [(Viewpoint::Spectator, true), (Viewpoint::Player(me), false)] {
        user.order(Command::View(viewpoint));
        user.order(Command::Select(impostor));
        for (tab, secret) in &secrets {
            assert_eq!(
                user.read(*tab).contains(secret),
                is_told,
                "{secret} in {tab:?} for {viewpoint:?}"
            );
        }
        user.order(Command::ShowTab(Tab::Suspicion));
        assert_eq!(user.sees(&format!("{impostor} suspects")), is_told);
        assert!(user.sees(&format!("{me} suspects")));
    }
    user.order(Command::ShowTab(Tab::Meeting));
    user.scroll_and_click("Votes");
    assert_eq!(
        user.read(Tab::Meeting).matches("” beat “").count(),
        1,
        "only the viewer's own reason"
    );
}

#[test]
fn the_log_has_no_roles_unseen_kills_or_tasks_of_others() {
    let mut user = User::at_a_large_window();
    let me = user.go_to_first(is_verdict);
    let moment = user.moment();
    let is_anothers_task =
        |event: &&GameEvent| matches!(event.kind, EventKind::Task { player, .. } if player != me);
    let task = moment
        .events()
        .iter()
        .find(is_anothers_task)
        .unwrap()
        .kind
        .describe(moment.level, moment.roster());
    user.order(Command::ShowTab(Tab::Events));
    for search in ["starts impostors", "kills", &task] {
        user.order(Command::View(Viewpoint::Spectator));
        user.fill("Search events", search);
        assert!(!user.sees("No event matches"), "{search}");
        user.look_as(me);
        assert!(user.sees("No event matches"), "{search}");
    }
}

#[test]
fn a_sabotage_is_known_but_not_who_did_it() {
    let mut user = User::at_a_large_window();
    let me = user.go_to_first(|kind| matches!(kind, EventKind::Sabotage { .. }));
    let saboteur = user.first_event(|kind| matches!(kind, EventKind::Sabotage { .. }));
    let EventKind::Sabotage {
        player: Some(impostor),
        ..
    } = saboteur.kind
    else {
        unreachable!()
    };
    user.order(Command::Seek(saboteur.tick));
    user.look_as(impostor);
    assert!(
        user.read(Tab::Events)
            .contains(&format!("{impostor} sabotages"))
    );
    assert!(user.read(Tab::Timeline).contains(ICON_BOLT.codepoint));

    user.look_as(me);
    let timeline = user.read(Tab::Timeline);
    assert!(!timeline.contains(ICON_BOLT.codepoint) && !timeline.contains(ICON_AIR.codepoint));
    assert!(
        !user
            .read(Tab::Events)
            .contains(&format!("{impostor} sabotages"))
    );
    user.click("Someone sabotages");
    assert_eq!(user.state().options.selected, Some(me));
}

#[test]
fn only_the_spectator_is_told_of_a_lie() {
    let mut user = User::at_a_large_window();
    let framers = crate::game::tests::setup("skeld", 0, |rules| {
        rules.set("agents.impostors", "framer").unwrap()
    });
    let first_lie = |seed| {
        let params = Box::new(crate::params::Params::clone(&framers.params));
        user.order(Command::OpenGame {
            params,
            seed,
            tick: Tick::NEVER,
        });
        let end = user.moment();
        let is_lie = |event: &&GameEvent| {
            let EventKind::Statement { player, claims, .. } = &event.kind else {
                return false;
            };
            claims.iter().any(|&claim| {
                end.back_at(event.tick).truthfulness(*player, claim) == Truthfulness::Lie
            })
        };
        Some(end.events().iter().find(is_lie)?.tick)
    };
    let tick = (0..10).find_map(first_lie).unwrap();
    user.order(Command::Seek(tick));
    user.order(Command::ShowTab(Tab::Meeting));
    assert!(user.sees("(lie)"));
    user.look_as(user.living_crew().iter().next().unwrap());
    assert!(user.sees("Transcript") && !user.sees("(lie)") && !user.sees("(mistake)"));
}

#[test]
fn ballots_are_secret_until_the_count() {
    let mut user = User::at_a_large_window();
    let me = user.go_to_first(is_verdict);
    user.look_as(me);
    let ballots = |text: String| {
        text.lines()
            .filter(|&line| line == "votes for" || line == "skips")
            .count()
    };
    user.order(Command::ShowTab(Tab::Meeting));
    user.scroll_and_click("Votes");
    assert!(ballots(user.read(Tab::Meeting)) > 3);
    user.order(Command::Step(-1));
    assert!(ballots(user.read(Tab::Meeting)) <= 1);
}

#[test]
fn play_does_not_stop_at_a_kill_that_the_viewer_misses() {
    let mut user = User::at_a_large_window();
    let me = user.go_to_first(is_kill);
    let kill = user.session().cursor();
    user.order(Command::ShowTab(Tab::Breakpoints));
    user.click("Add breakpoint");
    for (viewpoint, stops) in [(Viewpoint::Spectator, true), (Viewpoint::Player(me), false)] {
        user.order(Command::View(viewpoint));
        user.order(Command::Seek(kill.plus(-1)));
        user.press(Key::K);
        assert_eq!(
            user.session().cursor() == kill,
            stops,
            "the next event for {viewpoint:?}"
        );
        user.order(Command::Seek(kill.plus(-1)));
        user.press(Key::P);
        user.wait(5);
        assert_eq!(
            user.session().cursor() == kill,
            stops,
            "a breakpoint for {viewpoint:?}"
        );
    }
}

#[test]
fn a_players_view_knows_of_a_closed_door_when_its_agent_would() {
    let mut user = User::paused("watch");
    let level = user.session().level().clone();
    let game_state = user.moment().game_state;
    let viewer = (game_state.everyone() - game_state.impostors())
        .iter()
        .next()
        .unwrap();
    let lock = level.play_area.locks[0];
    let door = lock.doors.iter().next().unwrap();
    let line = level.doors[door.index()];
    let along = line.direction();
    let eye = line.a.lerp(line.b, 0.25) + crate::geom::pt(-along.y, along.x) * 0.6;
    user.execute(Command::Intervene(crate::sim::Intervention::Lock(
        lock.room,
    )));
    user.execute(Command::Intervene(crate::sim::Intervention::Move(
        viewer, eye,
    )));
    user.execute(Command::View(crate::paint::Viewpoint::Player(viewer)));

    // The middle is the one point that counts, for the agent as for the picture.
    let eye = user.moment().place(viewer);
    for (margin, is_known) in [(-0.01, false), (0.01, true)] {
        let mut params = user.session().params().clone();
        params.vision.crew_radius = eye.distance(line.middle()) + margin;
        user.execute(Command::SetParams {
            params: params.into(),
            label: "radius".to_owned(),
        });
        assert!(user.moment().sees(viewer, line.a.lerp(line.b, 0.1)));
        assert_eq!(user.state().closed_doors().contains(door), is_known);
    }
}
