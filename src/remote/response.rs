//! Reads an agent's answer.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::error::ProcessError;
use crate::agent::{Answer, Question};
use crate::params::did_you_mean;
use crate::sim::{Claim, PlayerId};

/// The most characters that a message quotes of an agent's line, of the parser's error, and of a choice.
pub const QUOTE_LENGTH: usize = 200;
const ERROR_LENGTH: usize = 300;
const CHOICE_LENGTH: usize = 80;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `choice`")]
struct Response {
    choice: String,
    id: Option<u64>,
    reasoning: Option<String>,
    scores: Option<BTreeMap<String, f64>>,
    suspicions: Option<BTreeMap<PlayerId, f64>>,
    speech: Option<String>,
    claims: Option<Vec<Claim>>,
}

/// Cuts a text to a length, and replaces control characters, which a terminal would act on.
pub fn shortened(text: &str, characters: usize) -> String {
    let mut kept = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = kept.by_ref().take(characters).collect();
    if kept.next().is_some() {
        start + "…"
    } else {
        start
    }
}

/// Parses an agent's line as the answer to question `id`, and refuses one that is not legal.
pub fn parse(line: &str, id: u64, question: &Question) -> Result<Answer, ProcessError> {
    let response: Response = serde_json::from_str(line).map_err(|error| {
        let (cause, quote) = (
            shortened(&error.to_string(), ERROR_LENGTH),
            shortened(line, QUOTE_LENGTH),
        );
        if line.trim_start().starts_with('{') {
            ProcessError::Malformed { cause, quote }
        } else {
            ProcessError::NotAnObject { cause, quote }
        }
    })?;
    if let Some(answered) = response.id.filter(|&own| own != id) {
        return Err(ProcessError::WrongQuestion { answered, open: id });
    }
    if response.choice == Answer::BUILT_IN {
        return Ok(Answer::built_in(question).because(&response.reasoning.unwrap_or_default()));
    }
    let offers = question.choices();
    let find = |wanted: &str| {
        offers
            .iter()
            .find(|offer| offer.id() == wanted)
            .or_else(|| {
                offers
                    .iter()
                    .find(|offer| offer.id().eq_ignore_ascii_case(wanted.trim()))
            })
            .ok_or_else(|| ProcessError::UnknownChoice {
                choice: shortened(wanted, CHOICE_LENGTH),
                suggestion: did_you_mean(wanted, offers.iter().map(|offer| offer.id())),
            })
    };
    let mut answer = Answer::new(find(&response.choice)?)
        .because(&response.reasoning.unwrap_or_default())
        .saying(&response.speech.unwrap_or_default());
    for (choice, score) in response.scores.into_iter().flatten() {
        answer = answer.scoring(find(&choice)?, score);
    }
    answer.suspicion = response.suspicions.is_some().then(Box::default);
    for (player, chance) in response.suspicions.into_iter().flatten() {
        if !question.players().contains(player) {
            return Err(ProcessError::UnknownSuspect(player));
        }
        if !(0.0..=1.0).contains(&chance) {
            return Err(ProcessError::NotAChance { player, chance });
        }
        answer = answer.suspecting(player.name(), chance);
    }
    for claim in response.claims.into_iter().flatten() {
        answer = answer.claiming(claim);
    }
    question.check(&answer.action)?;
    Ok(answer)
}
