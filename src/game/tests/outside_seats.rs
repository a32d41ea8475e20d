//! Tests of seats that outside minds play.

use std::sync::Mutex;

use super::*;
use crate::agent::Offer;
use crate::sim::Role;

/// Takes any legal choice, by a hash of all that it has been through. So it plays the same only if it is told the same past.
#[derive(Default)]
struct Erratic {
    past: u64,
    dithers: bool,
}

impl Erratic {
    fn stir(&mut self, text: &str) {
        self.past = text.bytes().fold(self.past, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        });
    }

    fn take_in(&mut self, question: &Question<'_>) {
        for item in question.perceived() {
            self.stir(&item.text);
        }
    }
}

impl Mind for Erratic {
    fn recall(&mut self, question: &Question<'_>, answer: &Answer) {
        self.take_in(question);
        self.stir(answer.choice());
    }

    fn answer(&mut self, question: &Question<'_>) -> Reply {
        self.dithers ^= true;
        if self.dithers {
            return Reply::Pending;
        }
        self.take_in(question);
        let choices: Vec<Offer> = question.choices();
        let choice = &choices[(self.past >> 24) as usize % choices.len()];
        self.stir(choice.id());
        Reply::Ready(
            Answer::new(choice)
                .saying("hm")
                .suspecting("red", 0.25)
                .scoring(&choices[0], 1.5),
        )
    }
}

fn erratic(seed: u64, seats: &[&str]) -> Setup {
    let mut setup = setup("skeld", seed, |rules| rules.game.time_limit = 150.0);
    for seat in seats.iter() {
        setup.lineup.seat(seat, Erratic::default).unwrap();
    }
    setup
}

#[test]
fn any_legal_choices_play_to_the_same_end_with_a_history_or_without_and_again_from_the_log() {
    for (seed, seats) in (0..9).zip(
        [&["crew"][..], &["impostors"], &["crew", "impostors"]]
            .iter()
            .cycle(),
    ) {
        let setup = erratic(seed, seats);
        let run = played(&setup);
        assert_eq!(run.game().unwrap().summary(), Some(finish(&setup)));
        assert_eq!(run.replay().unwrap().difference, None, "seed {seed}");
    }
}

#[test]
fn after_a_fork_a_fresh_mind_is_given_the_past_and_so_goes_on_alike() {
    let setup = erratic(2, &["crew"]);
    let mut fork = Run::new(&setup).unwrap();
    fork.wait_for(Tick::NEVER).unwrap();
    let original = fork
        .edit(Tick(1_500), Edit::Rules(setup.params.clone()), None)
        .unwrap()
        .unwrap();
    fork.wait_for(Tick::NEVER).unwrap();
    assert_eq!(original.history().first_difference(fork.history()), None);
}

#[test]
fn time_waits_for_an_outside_mind_and_a_built_in_agent_can_take_its_seat() {
    struct Stuck(Arc<Mutex<Reply>>);
    impl Mind for Stuck {
        fn answer(&mut self, _: &Question<'_>) -> Reply {
            self.0.lock().unwrap().clone()
        }
    }
    let mut setup = setup("skeld", 1, |_| {});
    let reply = Arc::new(Mutex::new(Reply::Pending));
    let shared = reply.clone();
    setup
        .lineup
        .seat("green", move || Stuck(shared.clone()))
        .unwrap();
    let mut run = Run::new(&setup).unwrap();
    assert_eq!(
        (run.reach(Tick(9), Duration::ZERO), run.history().last()),
        (Err(Stall::Thinking(GREEN)), Tick(0))
    );
    *reply.lock().unwrap() = Reply::Failed("no".to_owned());
    assert_eq!(
        run.wait_for(Tick(9)).unwrap_err().to_string(),
        "Green's agent failed at tick 0: no"
    );
    run.dismiss(GREEN).unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    assert_eq!(
        run.game().unwrap().summary(),
        Some(finish(&super::setup("skeld", 1, |_| {})))
    );
    assert_eq!(run.replay().unwrap().difference, None);
}

#[test]
fn an_answer_to_another_question_is_refused() {
    #[derive(Default)]
    struct Parrot(Option<Answer>);
    impl Mind for Parrot {
        fn answer(&mut self, question: &Question<'_>) -> Reply {
            Reply::Ready(
                self.0
                    .get_or_insert_with(|| Answer::new(&question.choices()[1]))
                    .clone(),
            )
        }
    }
    let mut setup = setup("skeld", 1, |_| {});
    setup.lineup.add(Seat::Side(Role::Crew), Parrot::default);
    assert!(
        setup
            .play(|_, _| {})
            .unwrap_err()
            .to_string()
            .ends_with("not one of the question's choices")
    );
}
