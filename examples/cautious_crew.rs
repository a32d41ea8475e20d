//! A crew of your own: it reports bodies, repairs, does its tasks, and votes only for someone it saw kill or vent.
//!
//! `cargo run --release --example cautious_crew -- game.glr` also records a game, to open in the window.

use ghostlight::{Answer, Detail, Lineup, Map, Mind, Offer, Params, Question, Reply, Winner};

#[derive(Default)]
struct Cautious {
    culprit: Option<&'static str>,
    goal: String,
}

impl Cautious {
    fn take_notes(&mut self, question: &Question<'_>) {
        for item in question.perceived() {
            if let Detail::SawKill {
                killer: culprit, ..
            }
            | Detail::SawVent {
                player: culprit, ..
            } = item.detail
            {
                self.culprit = Some(culprit.name());
            }
        }
    }
}

impl Mind for Cautious {
    fn recall(&mut self, question: &Question<'_>, _: &Answer) {
        self.take_notes(question);
    }

    fn answer(&mut self, question: &Question<'_>) -> Reply {
        self.take_notes(question);
        let is_culprit = |offer: &Offer| offer.id().split(':').nth(1) == self.culprit;
        let score = |offer: &Offer| {
            let worth = match offer.kind() {
                "accuse" | "eject" if is_culprit(offer) => 5.0,
                "report" => 4.0,
                "repair" => 3.0,
                "task" => 2.0,
                "wait" | "pass" | "skip" => 1.0,
                _ => return 0.0,
            };
            if offer.id() == self.goal {
                worth + 0.5
            } else {
                worth
            }
        };
        let choices = question.choices();
        let best = choices
            .iter()
            .max_by(|a, b| f64::total_cmp(&score(a), &score(b)))
            .unwrap_or(&choices[0]);
        let answer = choices.iter().fold(Answer::new(best), |answer, offer| {
            answer.scoring(offer, score(offer))
        });
        self.goal = best.id().to_owned();
        Reply::Ready(answer.because("the most pressing thing on my list"))
    }
}

fn main() -> Result<(), ghostlight::Error> {
    let map = Map::load("skeld")?;
    let params = Params::default();
    let mut cautious = Lineup::default();
    cautious.seat("crew", Cautious::default)?;
    if let Some(path) = std::env::args_os().nth(1) {
        ghostlight::record_with(&map, &params, 1, &cautious, path)?;
    }
    for (name, lineup) in [("built-in", Lineup::default()), ("cautious", cautious)] {
        let mut wins = 0;
        for seed in 0..100 {
            wins += u32::from(
                ghostlight::play_with(&map, &params, seed, &lineup)?.winner == Winner::Crew,
            );
        }
        println!("the {name} crew won {wins} of 100 games");
    }
    Ok(())
}
