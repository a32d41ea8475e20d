//! The Rust API, as another crate uses it.

use std::sync::{Arc, Mutex};

use ghostlight::{
    Answer, Ask, Cause, Charge, Claim, Detail, Error, Game, Lineup, Map, Mind, Offer, ParamError,
    Params, Perceived, Point, Question, Reply, Role, Summary, Tick, Value, Vision, Winner,
};

fn short_game() -> (Map, Params) {
    let mut params = Params::default();
    params.set("game.time_limit", 120).unwrap();
    (Map::load("skeld").unwrap(), params)
}

fn first_task_or_nothing(question: &Question<'_>) -> Answer {
    let choices = question.choices();
    Answer::new(
        choices
            .iter()
            .find(|offer| offer.kind() == "task")
            .unwrap_or(&choices[0]),
    )
}

fn finish(mut game: Game) -> Summary {
    while let Some(question) = game.next_question() {
        let answer = first_task_or_nothing(&question);
        game.apply(&answer).unwrap();
    }
    game.summary().unwrap()
}

/// Counts the deaths that it is told of, and holds each question against that.
struct Mortal {
    is_dead: bool,
    deaths: Arc<Mutex<u32>>,
}

impl Mortal {
    fn take_in(&mut self, perceived: &[Perceived]) {
        for item in perceived {
            if let Detail::Died { .. } = item.detail {
                self.is_dead = true;
                *self.deaths.lock().unwrap() += 1;
            }
        }
    }
}

impl Mind for Mortal {
    fn on_game_over(&mut self, perceived: &[Perceived]) {
        self.take_in(perceived);
    }

    fn answer(&mut self, question: &Question<'_>) -> Reply {
        self.take_in(question.perceived());
        assert_eq!(question.knowledge().alive, !self.is_dead);
        Reply::Ready(first_task_or_nothing(question))
    }
}

#[test]
fn a_mind_is_told_of_its_death_and_plays_the_game_that_stepping_gives() {
    let (map, params) = short_game();
    let deaths = Arc::new(Mutex::new(0));
    let counter = deaths.clone();
    let mut lineup = Lineup::default();
    lineup
        .seat("crew", move || Mortal {
            is_dead: false,
            deaths: counter.clone(),
        })
        .unwrap();
    let played = ghostlight::play_with(&map, &params, 1, &lineup).unwrap();
    assert!(played.kills > 0);
    assert_eq!(*deaths.lock().unwrap(), played.kills + played.ejected_crew);
    assert_eq!(
        finish(Game::new(&map, &params, 1, &["crew"]).unwrap()),
        played
    );
}

#[test]
fn a_clone_goes_its_own_way_and_an_illegal_answer_changes_nothing() {
    let (map, params) = short_game();
    let mut game = Game::new(&map, &params, 2, &["crew"]).unwrap();
    let untouched = finish(game.clone());
    let mut clone = game.clone();
    while let Some(question) = clone.next_question() {
        let answer = Answer::new(&question.choices()[0]);
        if question.ask() == Ask::Vote {
            assert!(matches!(game.apply(&answer), Err(Error::Agent(_))));
        }
        clone.apply(&answer).unwrap();
    }
    assert_ne!(clone.summary().unwrap(), untouched);
    assert_eq!(finish(game), untouched);
    assert!(Game::new(&map, &params, 2, &["coral"]).is_err());
}

#[test]
fn a_claim_reaches_the_listeners_as_typed_data_and_an_ejected_player_is_told() {
    let (map, params) = short_game();
    let mut game = Game::new(&map, &params, 1, &["crew", "impostors"]).unwrap();
    let scapegoat = game.question().unwrap().knowledge().player;
    let claim = Claim::Accuses {
        player: scapegoat,
        charge: Charge::Vent,
        at: Point::new(34.0, 8.0),
        tick: Tick(5),
    };
    let wanted = ["call_meeting".to_owned(), format!("eject:{scapegoat}")];
    let mut times_heard = 0;
    loop {
        let question = game.next_question().unwrap();
        let details = || question.perceived().iter().map(|item| &item.detail);
        times_heard += details()
            .filter(|own| matches!(own, Detail::Heard { claim: heard, .. } if *heard == claim))
            .count();
        if details().any(|detail| matches!(detail, Detail::Died { ejected: true, .. })) {
            assert_eq!(question.knowledge().player, scapegoat);
            break;
        }
        let choices = question.choices();
        let choice = choices
            .iter()
            .find(|offer| wanted.iter().any(|id| id == offer.id()));
        let mut answer = Answer::new(choice.unwrap_or(&choices[0]));
        if question.knowledge().player != scapegoat {
            answer = answer.claiming(claim);
        }
        game.apply(&answer).unwrap();
    }
    // Seven players say it in each of three turns, to eight listeners.
    assert_eq!(times_heard, 7 * 3 * 8);
}

/// Uses each item of the first release as that release declared it, or as the changelog says to upgrade it.
#[test]
fn a_program_written_against_the_first_release_still_works() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(
        Map,
        Params,
        Lineup,
        Summary,
        Answer,
        Offer,
        Reply,
        Error,
        Question,
        Perceived,
        Vision,
    )>();

    struct Idler;
    impl Mind for Idler {
        fn answer(&mut self, question: &Question<'_>) -> Reply {
            for item in question.perceived() {
                let data = serde_json::json!(item);
                assert!(data["tick"] == item.tick.0 && data["text"] == item.text);
            }
            let _: (u32, std::time::Duration) = (question.tick(), question.patience());
            let known = question.knowledge();
            let _: (&'static str, Point) = (known.player.name(), known.place.at);
            assert!(known.role == Role::Impostor && known.partners.len() == 1);
            let offer: &Offer = &question.choices()[0];
            let answer = Answer::new(offer)
                .because(offer.text())
                .saying(offer.kind());
            assert_eq!(answer.choice(), offer.id());
            Reply::Ready(answer.scoring(offer, 1.0).suspecting("red", 0.5))
        }

        fn recall(&mut self, _: &Question<'_>, _: &Answer) {}
    }

    let (map, mut params) = short_game();
    let _: ParamError = params.set("no.such_key", Value::from(1.0)).unwrap_err();
    let eye = Point::new(34.0, 8.0);
    assert!(map.vision(eye, 2.0, &[]).unwrap().area > 0.0);
    assert_eq!(
        map.path(eye, Point::new(34.0, 22.0), 0.4, &[])
            .unwrap()
            .len(),
        2
    );
    let mut lineup = Lineup::default();
    lineup.seat("impostors", || Idler).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let game =
        ghostlight::record_with(&map, &params, 1, &lineup, folder.path().join("game.glr")).unwrap();
    assert!(game.kills == 0 && game.winner != Winner::Impostors && game.cause != Cause::Parity);
}
