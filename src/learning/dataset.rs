//! A game as JSON Lines: all that each player knew, chose, believed and said. `docs/dataset.md` lists the fields.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context as _;
use serde_json::{Value, json};

use crate::agent::{Answer, Mind, Offer, Perceived, Question, Reply, Suspicion};
use crate::game::{Game, History, KnownBeliefs, Run, Setup, Truthfulness};
use crate::remote::{QuestionFields, rule_values};
use crate::sim::{EventKind, MAX_PLAYERS, PlayerId, Prompt, Tick};

const DATASET_VERSION: u32 = 2;

/// Beliefs are rounded to four decimals.
const BELIEF_STEPS: f64 = 1e4;

/// One question, as it was put.
struct Turn {
    player: PlayerId,
    tick: Tick,
    prompt: Prompt,
    question: Value,
    choices: Vec<Offer>,
    answer: Answer,
    is_outside_seat: bool,
}

/// Sits in a seat and notes its turns, which it leaves to the seat's own mind or else to the built-in agent.
struct TurnRecorder {
    mind: Option<Box<dyn Mind>>,
    keeps_glances: bool,
    turns: Arc<Mutex<Vec<Turn>>>,
}

impl Mind for TurnRecorder {
    fn answer(&mut self, question: &Question<'_>) -> Reply {
        let reply = match &mut self.mind {
            Some(mind) => mind.answer(question),
            None => Reply::Ready(Answer::built_in(question)),
        };
        if let Reply::Ready(answer) = &reply {
            let fields = QuestionFields::of(question);
            let fields = if self.keeps_glances {
                fields
            } else {
                fields.without_glances()
            };
            self.turns
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(Turn {
                    player: question.here.me,
                    tick: question.here.tick,
                    prompt: question.prompt,
                    question: json!(fields),
                    choices: question.choices(),
                    answer: answer.clone(),
                    is_outside_seat: self.mind.is_some(),
                });
        }
        reply
    }

    fn on_game_over(&mut self, perceived: &[Perceived]) {
        if let Some(mind) = &mut self.mind {
            mind.on_game_over(perceived);
        }
    }
}

/// Plays a game, and gives its lines: the game, then each decision in order, then each statement.
pub fn game_lines(setup: &Setup, keeps_glances: bool) -> anyhow::Result<Vec<Value>> {
    let turns = Arc::new(Mutex::new(Vec::new()));
    let shared = turns.clone();
    let lineup = setup.lineup.wrapped(move |mind| TurnRecorder {
        mind,
        keeps_glances,
        turns: shared.clone(),
    });
    let mut run = Run::new(&Setup {
        lineup,
        ..setup.clone()
    })?;
    run.wait_for(Tick::NEVER)?;
    let turns = std::mem::take(&mut *turns.lock().unwrap_or_else(PoisonError::into_inner));

    let mut lines = vec![game_line(&run, &turns)?];
    let mut decisions_made = [0; MAX_PLAYERS];
    let beliefs = KnownBeliefs::of(&run);
    for turn in turns {
        let made = &mut decisions_made[turn.player.index()];
        let is_speech = turn.prompt == Prompt::Speak;
        let belief = beliefs.at(turn.player, turn.tick);
        lines.push(decision_line(turn, *made, belief, run.history()));
        *made += usize::from(!is_speech);
    }
    lines.extend(statement_lines(run.history()));
    Ok(lines)
}

/// Makes a line of this type from an object of `fields`.
fn line(kind: &str, seed: u64, fields: Value) -> Value {
    let mut line = json!({ "type": kind, "seed": seed });
    extend(&mut line, fields);
    line
}

fn extend(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}

fn game_line(run: &Run, turns: &[Turn]) -> anyhow::Result<Value> {
    let mut summary = run
        .game()
        .and_then(Game::summary)
        .context("the game did not end")?;
    let fell_back = |turn: &&Turn| turn.is_outside_seat && turn.answer.choice() == Answer::BUILT_IN;
    // The game took every seat for an outside one, since each has a recorder.
    summary.outside_turns = turns.iter().filter(|turn| turn.is_outside_seat).count() as u32;
    summary.built_in_turns = turns.iter().filter(fell_back).count() as u32;
    let start = run.history().at(Tick(0));
    let roles = start
        .game_state
        .everyone()
        .iter()
        .map(|player| (player, start.game_state.player(player).role));
    let mut fields = json!({
        "version": DATASET_VERSION,
        "map": start.level.map.name,
        "roles": roles.collect::<BTreeMap<_, _>>(),
        "rules": rule_values(start.rules),
    });
    extend(&mut fields, json!(summary));
    Ok(line("game", summary.seed, fields))
}

/// The line for one turn. `index` counts the player's goals and votes before this turn.
fn decision_line(turn: Turn, index: usize, belief: Option<&Suspicion>, history: &History) -> Value {
    let moment = history.at(turn.tick);
    let player = turn.player;
    let id_of = |action| {
        turn.choices
            .iter()
            .find(|offer| offer.action == action)
            .map(Offer::id)
    };
    let decision = moment
        .decisions(player)
        .get(index)
        .filter(|_| turn.prompt != Prompt::Speak);
    let is_built_in = turn.answer.choice() == Answer::BUILT_IN;
    let has_scores =
        is_built_in || !matches!(&turn.answer.ranked[..], [only] if only.parts.is_empty());
    let ranked = decision
        .iter()
        .filter(|_| has_scores)
        .flat_map(|decision| decision.ranked.iter());
    let scores: BTreeMap<&str, f32> = ranked
        .filter_map(|scored| Some((id_of(scored.choice.action())?, scored.score())))
        .collect();
    let said = history
        .statement_at(player, turn.tick)
        .filter(|_| turn.prompt == Prompt::Speak);
    let others = moment.game_state.everyone().without(player).iter();
    let rounded_belief = |other| Some((belief?.of(other) * BELIEF_STEPS).round() / BELIEF_STEPS);
    let beliefs: BTreeMap<PlayerId, Option<f64>> =
        others.map(|other| (other, rounded_belief(other))).collect();
    let mut fields = json!({
        "player": player,
        "role": moment.game_state.player(player).role,
        "decided_by": if is_built_in { "built_in" } else { "outside" },
        "choice": decision.and_then(|decision| id_of(decision.action())),
        "scores": scores,
        "claims": said.map(|said| said.claims),
        "speech": said.map(|said| said.speech),
        "reasoning": turn.answer.reasoning(),
        "beliefs": beliefs,
    });
    extend(&mut fields, turn.question);
    line("decision", history.seed, fields)
}

/// The lines for what was said: one for each claim, and one for words that come with no claim.
fn statement_lines(history: &History) -> Vec<Value> {
    let mut lines = Vec::new();
    for event in history.events() {
        let EventKind::Statement {
            player,
            claims,
            speech,
        } = &event.kind
        else {
            continue;
        };
        let moment = history.at(event.tick);
        let checked = claims.iter().map(|&claim| {
            (
                Some(claim),
                claim.spoken(event.tick, moment.level, moment.roster()),
                moment.truthfulness(*player, claim),
            )
        });
        let words = claims
            .is_empty()
            .then(|| (None, speech.clone(), Truthfulness::Unverifiable));
        for (claim, text, truthfulness) in checked.chain(words) {
            let truth = match truthfulness {
                Truthfulness::True => "true",
                Truthfulness::Lie | Truthfulness::Mistake => "false",
                Truthfulness::Unverifiable => "unverifiable",
            };
            let fields = json!({
                "tick": event.tick,
                "meeting": moment.game_state.meetings,
                "player": player,
                "role": moment.game_state.player(*player).role,
                "claim": claim,
                "text": text,
                "speech": speech,
                "truth": truth,
                "knew_better": truthfulness == Truthfulness::Lie,
            });
            lines.push(line("statement", history.seed, fields));
        }
    }
    lines
}
