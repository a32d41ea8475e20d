//! The lines that an agent reads. The names of these variants and fields are public.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands use some of this")
)]

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::agent::{Answer, Ask, Glance, Knowledge, Offer, Perceived, Question};
use crate::files;
use crate::map::Map;
use crate::params::{Class, Params, TUNABLES, Value};
use crate::sim::{Claim, PlayerId, PlayerSet, Role, Tick};

/// The protocol's version. It goes up only for a change that could break an agent. New fields,
/// kinds and choices do not count.
const PROTOCOL: u32 = 1;

/// One line that is sent to an agent.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<'a> {
    /// The first line of a game. It leaves out the seed, from which the roles could be worked out.
    Start {
        protocol: u32,
        player: PlayerId,
        role: Role,
        partners: PlayerSet,
        players: PlayerSet,
        map: &'a str,
        #[serde(flatten)]
        rooms_and_rules: &'a RoomsAndRules,
    },
    Question(Box<QuestionMessage<'a>>),
    Past(Box<QuestionMessage<'a>>),
    End {
        protocol: u32,
        tick: Tick,
        perceived: &'a [Perceived],
    },
}

/// What the user may change in the middle of a game.
#[derive(Serialize)]
pub struct RoomsAndRules {
    #[serde(skip)]
    params: Params,
    #[serde(skip)]
    map: Arc<Map>,
    rooms: Vec<String>,
    layout: serde_json::Value,
    rules: BTreeMap<&'static str, Value>,
}

/// The value of every tunable that can change a game, by key.
pub fn rule_values(params: &Params) -> BTreeMap<&'static str, Value> {
    let rules = TUNABLES
        .iter()
        .filter(|tunable| tunable.class != Class::Look);
    rules
        .map(|tunable| (tunable.key, tunable.get(params)))
        .collect()
}

impl RoomsAndRules {
    pub fn of(question: &Question) -> Self {
        Self {
            params: question.rules().clone(),
            map: question.here.level.map.clone(),
            layout: files::map_json(&question.here.level.map),
            rooms: question.rooms().map(str::to_owned).collect(),
            rules: rule_values(question.rules()),
        }
    }

    /// Whether a question is asked on this same map and under these same rules.
    pub fn are_those_of(&self, question: &Question) -> bool {
        self.params == *question.rules() && Arc::ptr_eq(&self.map, &question.here.level.map)
    }
}

/// A question with its number, and the rooms and rules if they have changed.
#[derive(Serialize)]
pub struct QuestionMessage<'a> {
    protocol: u32,
    id: u64,
    #[serde(flatten)]
    fields: QuestionFields<'a>,
    #[serde(flatten)]
    changed: Option<&'a RoomsAndRules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<PastAnswer<'a>>,
}

/// The question itself, which a dataset holds too.
#[derive(Serialize)]
pub struct QuestionFields<'a> {
    tick: u32,
    ask: Ask,
    reason: &'static str,
    perceived: &'a [Perceived],
    #[serde(skip_serializing_if = "Option::is_none")]
    glances: Option<&'a [Glance]>,
    state: Knowledge,
    account: String,
    choices: Vec<Offer>,
}

impl<'a> QuestionFields<'a> {
    pub fn of(question: &'a Question) -> Self {
        Self {
            tick: question.tick(),
            ask: question.ask(),
            reason: question.reason(),
            perceived: question.perceived(),
            glances: Some(question.glances()),
            state: question.knowledge(),
            account: question.account(),
            choices: question.choices(),
        }
    }

    pub fn without_glances(self) -> Self {
        Self {
            glances: None,
            ..self
        }
    }
}

#[derive(Serialize)]
struct PastAnswer<'a> {
    choice: &'a str,
    reasoning: &'a str,
    speech: &'a str,
    claims: &'a [Claim],
}

impl<'a> Message<'a> {
    pub fn start(question: &'a Question, rooms_and_rules: &'a RoomsAndRules) -> Self {
        let Knowledge {
            player,
            role,
            partners,
            ..
        } = question.knowledge();
        Self::Start {
            protocol: PROTOCOL,
            player,
            role,
            partners,
            players: question.players(),
            map: question.map_name(),
            rooms_and_rules,
        }
    }

    /// The message for a question. With an `answer`, it tells of one from the past.
    pub fn question(
        id: u64,
        question: &'a Question,
        changed: Option<&'a RoomsAndRules>,
        answer: Option<&'a Answer>,
    ) -> Self {
        let message = Box::new(QuestionMessage {
            protocol: PROTOCOL,
            id,
            fields: QuestionFields::of(question),
            changed,
            answer: answer.map(|answer| PastAnswer {
                choice: answer.choice(),
                reasoning: answer.reasoning(),
                speech: answer.speech(),
                claims: answer.claims(),
            }),
        });
        if answer.is_some() {
            Self::Past(message)
        } else {
            Self::Question(message)
        }
    }

    /// The last message of a game. The last of what was `perceived` is its end.
    pub fn end(perceived: &'a [Perceived]) -> Self {
        let tick = perceived.last().map(|item| item.tick).unwrap_or_default();
        Self::End {
            protocol: PROTOCOL,
            tick,
            perceived,
        }
    }

    /// The message as JSON on one line.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("our own types always serialize")
    }
}
