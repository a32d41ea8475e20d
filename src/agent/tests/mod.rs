//! The built-in agent: one mind fed by hand, and what holds for all minds in whole games.

mod lobby;
mod opponents;
mod testimony;

use super::*;
use crate::game::Game;
use crate::game::tests::{played, setup};
use crate::geom::{Point, pt};
use crate::params::CrewMind;
use crate::sim::tests::{BLUE, FLOOR, GREEN, ORANGE, PINK, RED, SKELD};
use crate::sim::{
    Action, Charge, Claim, Doing, EventKind, Observation, PlayerId, PlayerSet, Role, Sighting,
    Tick, World,
};

/// Green's mind, fed by hand.
struct Crewmate {
    world: World,
    mind: Agent,
}

impl Crewmate {
    fn new(crew_mind: CrewMind) -> Self {
        let world = crate::sim::tests::world(|rules| rules.agents.crew = crew_mind);
        let mut green = Self {
            mind: Agent::new(1, &world.situation(GREEN)),
            world,
        };
        green.tell(
            0.0,
            Observation::RoundBegan {
                living: PlayerSet::first(8),
            },
        );
        green
    }

    fn tell(&mut self, seconds: f64, observation: Observation) {
        let common = CommonKnowledge {
            tick: Tick(0).after(seconds),
            level: &SKELD,
            rules: &self.world.rules,
            is_task_bar_live: true,
            is_sabotaged: false,
        };
        self.mind.observe(&common, &observation);
    }

    fn watch(&mut self, player: PlayerId, at: Point, from: f64, to: f64) {
        for tenth in (from * 10.0) as u32..=(to * 10.0) as u32 {
            let sighting = Sighting {
                tick: Tick(tenth * 6),
                at,
                doing: Doing::Standing,
            };
            self.tell(f64::from(tenth) / 10.0, Observation::Saw(player, sighting));
        }
    }

    /// White reports Orange's body in the Cafeteria after 30 seconds.
    fn report(&mut self) {
        let living = PlayerSet::first(8).without(ORANGE);
        let murdered = PlayerSet::only(ORANGE);
        self.tell(
            30.0,
            Observation::MeetingBegan {
                caller: PlayerId(7),
                body: Some(crate::sim::SeenBody {
                    victim: ORANGE,
                    at: FLOOR,
                }),
                living,
                murdered,
            },
        );
    }

    /// Lets Green make a choice with no task left.
    fn finish_tasks(&mut self) {
        let prompt = crate::sim::Prompt::Choose(crate::sim::Occasion::GoalEnded);
        let mut question = Question::new(&self.world, GREEN, prompt, None);
        question.here.tasks = &[];
        let decision = self.mind.decide(&question);
        self.mind.commit(&question.here, &decision);
    }

    fn hear(&mut self, speaker: PlayerId, claim: Claim) {
        self.tell(31.0, Observation::Heard(speaker, claim));
    }

    fn speak(&mut self) -> (Vec<Claim>, String) {
        let Action::Say { claims, speech } = self.mind.speak(&self.world.situation(GREEN)) else {
            panic!("it speaks")
        };
        (claims, speech)
    }

    fn chance_of(&self, a: PlayerId, b: PlayerId) -> f64 {
        let posterior = self.mind.belief().posterior();
        posterior
            .into_iter()
            .find(|(set, _)| set.contains(a) && set.contains(b))
            .unwrap()
            .1
    }

    fn suspects(&self, player: PlayerId) -> f64 {
        self.mind.belief().suspicion().of(player)
    }
}

const FAR: Point = pt(69.0, 11.5);

fn accusation(player: PlayerId) -> Claim {
    Claim::Accuses {
        player,
        charge: Charge::Vent,
        at: FLOOR,
        tick: Tick(900),
    }
}

#[test]
fn a_crewmate_starts_with_21_equal_sets() {
    let green = Crewmate::new(CrewMind::Bayes);
    assert_eq!(green.mind.belief().posterior().len(), 21);
    assert!((green.suspects(RED) - 2.0 / 7.0).abs() < 1e-12 && green.suspects(GREEN) == 0.0);
    assert_eq!(
        Belief::uniform(PlayerSet::first(14), 3).posterior().len(),
        364
    );
}

#[test]
fn a_seen_kill_settles_killer_and_victim() {
    for crew_mind in [CrewMind::Bayes, CrewMind::Witness] {
        let mut green = Crewmate::new(crew_mind);
        green.tell(
            20.0,
            Observation::SawKill {
                killer: RED,
                victim: ORANGE,
                at: FLOOR,
            },
        );
        assert_eq!(
            [RED, ORANGE, BLUE].map(|player| green.suspects(player)),
            [1.0, 0.0, 0.2]
        );
    }
}

#[test]
fn an_alibi_clears_the_kill_but_not_the_player() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    // So that standing about is no sign in itself.
    green.finish_tasks();
    green.watch(PINK, FAR, 5.0, 30.0);
    green.report();
    // Of the 15 sets, the 5 with Pink have one possible killer and the rest have two.
    assert!(
        (green.suspects(PINK) - 5.0 / 25.0).abs() < 0.005,
        "{}",
        green.suspects(PINK)
    );
}

#[test]
fn being_near_the_scene_is_suspicious_to_bayes_alone() {
    let suspicion = |crew_mind| {
        let mut green = Crewmate::new(crew_mind);
        green.watch(RED, FLOOR + pt(0.0, 7.0), 24.0, 24.5);
        green.report();
        green.suspects(RED)
    };
    assert!(suspicion(CrewMind::Bayes) > 0.45);
    assert!((suspicion(CrewMind::Witness) - 1.0 / 3.0).abs() < 1e-12);
}

#[test]
fn travelling_too_fast_counts_unless_the_game_was_edited_between() {
    for edited in [false, true] {
        let mut green = Crewmate::new(CrewMind::Bayes);
        green.watch(RED, FAR, 10.0, 10.0);
        if edited {
            green.tell(11.0, Observation::Disturbed);
        }
        green.watch(RED, FLOOR, 12.0, 12.0);
        assert_eq!(green.suspects(RED) > 0.95, !edited);
    }
}

#[test]
fn hearsay_counts_once_and_a_known_impostors_word_no_longer() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    green.report();
    green.tell(31.0, Observation::Heard(PINK, accusation(RED)));
    let once = green.suspects(RED);
    green.tell(32.0, Observation::Heard(PINK, accusation(RED)));
    assert!(once > 0.55 && green.suspects(RED) == once);
    green.tell(
        33.0,
        Observation::SawVent {
            player: PINK,
            at: FLOOR,
        },
    );
    // Against 1 for each of the other four, an impostor accuses its partner with a likelihood of 0.4.
    assert!(
        (green.suspects(RED) - 0.4 / 4.4).abs() < 1e-3,
        "{}",
        green.suspects(RED)
    );
}

#[test]
fn a_false_alibi_is_caught_and_called_out() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    green.watch(RED, FLOOR, 20.0, 21.0);
    green.report();
    green.tell(
        31.0,
        Observation::Heard(
            RED,
            Claim::WasAt {
                at: FAR,
                tick: Tick(0).after(22.0),
            },
        ),
    );
    assert!(green.suspects(RED) > 0.98);
    let (said, speech) = green.speak();
    assert!(speech.contains("Red"), "{speech}");
    assert!(
        matches!(
            said[0],
            Claim::Accuses {
                player: RED,
                charge: Charge::Lie,
                ..
            }
        ),
        "{said:?}"
    );
}

#[test]
fn evidence_that_rules_out_everyone_drops_the_oldest_item_at_fault() {
    let mut green = Crewmate::new(CrewMind::Bayes);
    green.tell(
        1.0,
        Observation::SawBody {
            victim: ORANGE,
            at: FLOOR,
            murdered: true,
        },
    );
    for player in [RED, BLUE, PINK] {
        green.tell(2.0, Observation::SawVent { player, at: FLOOR });
    }
    assert_eq!(green.mind.evidence().last().unwrap().fact, Fact::Dropped(1));
    assert_eq!(
        [RED, BLUE, PINK].map(|player| green.suspects(player)),
        [0.0, 1.0, 1.0]
    );
}

#[test]
fn hard_evidence_never_rules_out_the_true_set() {
    for seed in 0..24 {
        let mut game = Game::start(&setup("skeld", seed, |rules| {
            rules.game.players = 7 + seed as u32 % 6;
            rules.game.impostors = 1 + seed as u32 % 3;
            rules.meeting.reveal_roles = seed % 2 == 0;
        }))
        .unwrap();
        while !game.is_over() {
            game.step();
        }
        for mind in &game.agents {
            let mut sets = mind.belief().posterior().into_iter();
            assert!(
                sets.any(|(set, chance)| set == game.world.game_state.impostors() && chance > 0.0),
                "seed {seed}"
            );
            assert!(
                mind.evidence()
                    .iter()
                    .all(|item| !matches!(item.fact, Fact::Dropped(_))),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_belief_is_its_evidence_replayed() {
    let mut game = Game::start(&setup("skeld", 0, |_| {})).unwrap();
    while !game.is_over() {
        game.step();
    }
    for mind in &game.agents {
        assert_eq!(
            mind.belief().replayed(mind.evidence(), None).posterior(),
            mind.belief().posterior()
        );
    }
    assert!(game.agents.iter().any(|mind| mind.evidence().len() > 10));
}

/// Two games differ only in things hidden from one crewmate. They must stay alike to it until it perceives a difference.
#[test]
fn what_a_player_cannot_perceive_changes_neither_its_beliefs_nor_its_choices() {
    let mut compared = 0;
    for seed in 0..20 {
        let mut game = Game::start(&setup("skeld", seed, |_| {})).unwrap();
        for _ in 0..900 {
            game.step();
        }
        let game_state = game.world.game_state.clone();
        let Some(me) = (game_state.living() - game_state.impostors())
            .iter()
            .next()
            .filter(|_| game_state.meeting.is_none())
        else {
            continue;
        };
        let mut twin = game.clone();
        let here = game.world.actors[me.index()].at;
        let hidden = |other: &PlayerId| !game.world.actors[other.index()].at.within(20.0, here);
        for other in game_state.living().iter().filter(hidden) {
            let state = &mut twin.world.game_state.players[other.index()];
            state.role = if state.role == Role::Crew {
                Role::Impostor
            } else {
                Role::Crew
            };
            state.kill_ready = Tick::NEVER;
            twin.world.actors[other.index()].at = SKELD.settle(
                game.world.actors[other.index()].at + pt(1.0, 1.0),
                &game_state.closed,
            );
        }
        let mut minds = [
            game.agents[me.index()].clone(),
            twin.agents[me.index()].clone(),
        ];
        for _ in 0..120 {
            let mut views = [&mut game.world, &mut twin.world]
                .into_iter()
                .zip(&mut minds)
                .map(|(world, mind)| {
                    world.step();
                    let common = CommonKnowledge {
                        tick: world.tick,
                        level: &world.level,
                        rules: &world.rules,
                        is_task_bar_live: true,
                        is_sabotaged: false,
                    };
                    let seen: Vec<_> = world
                        .observations()
                        .iter()
                        .filter(|(own, _)| *own == me)
                        .cloned()
                        .collect();
                    for (_, observation) in seen.iter() {
                        mind.observe(&common, observation);
                    }
                    world.clear_observations();
                    let prompt = crate::sim::Prompt::Choose(crate::sim::Occasion::GoalEnded);
                    let answer = mind.decide(&Question::new(world, me, prompt, None));
                    mind.commit(&world.situation(me), &answer);
                    (seen, answer, mind.belief().posterior())
                });
            let ours = views.next().unwrap();
            let theirs = views.next().unwrap();
            if ours.0 != theirs.0 {
                break;
            }
            assert_eq!(ours, theirs, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 800, "only {compared} ticks were compared");
}

#[test]
fn impostors_lie_and_agents_keep_to_their_goals() {
    let mut lies = 0;
    let mut reversals = 0;
    let mut decisions = 0;
    for seed in 0..12 {
        let run = played(&setup("skeld", seed, |_| {}));
        let end = run.history().at(Tick::NEVER);
        for event in end.events() {
            let EventKind::Statement { player, claims, .. } = &event.kind else {
                continue;
            };
            for &claim in claims {
                let truthfulness = end.truthfulness(*player, claim);
                lies += usize::from(truthfulness == crate::game::Truthfulness::Lie);
                assert!(
                    truthfulness != crate::game::Truthfulness::Mistake || claim.is_opinion(),
                    "seed {seed}: {player} said {claim:?}"
                );
            }
        }
        for player in end.game_state.everyone().iter() {
            let mut changes: Vec<&Decision> = end.decisions(player).iter().collect();
            changes.dedup_by_key(|decision| decision.winner().choice);
            decisions += changes.len();
            let back_and_forth = |three: &&[&Decision]| {
                three[0].winner().choice == three[2].winner().choice
                    && three[2].tick.since(three[0].tick) < 0.5
                    && three[1].tick > three[0].tick
            };
            reversals += changes.windows(3).filter(back_and_forth).count();
        }
    }
    assert!(lies > 5, "{lies} lies");
    assert!(
        reversals * 100 < decisions,
        "{reversals} of {decisions} goals were dropped and taken up again at once"
    );
}

#[test]
fn temperaments_differ_by_seed_and_seat() {
    let minds = |spread| {
        Game::start(&setup("skeld", 1, |rules| {
            rules.agents.temperament = spread
        }))
        .unwrap()
        .agents
    };
    let varied = minds(1.0);
    let alike = minds(0.0);
    assert_ne!(varied[0].temperament(), varied[1].temperament());
    assert_eq!(alike[0].temperament(), alike[1].temperament());
}
