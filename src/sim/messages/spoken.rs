//! Claims as people say them: with rough times, and not all in the same words.

use crate::map::Level;
use crate::sim::{Charge, Claim, Roster, Tick};

// In each wording, {who} is the other player, {where} the place, {when} the time and {span} a length of time.
const WAS_AT: [&str; 12] = [
    "I was in {where} {when}.",
    "{when} I was in {where}.",
    "Me? {where}, {when}.",
    "{where} for me, {when}.",
    "You would have found me in {where} {when}.",
    "I had got to {where} {when}.",
    "Put me down for {where}, {when}.",
    "I was over in {where} {when}.",
    "As for me, I was in {where} {when}.",
    "My way took me to {where} {when}.",
    "I know I was in {where} {when}.",
    "For the record: {where}, {when}.",
];
const SAW: [&str; 12] = [
    "I saw {who} in {where} {when}.",
    "{who} was in {where} {when}.",
    "{when} I saw {who} in {where}.",
    "I noticed {who} in {where} {when}.",
    "There was {who}, in {where} {when}.",
    "I spotted {who} in {where} {when}.",
    "In {where} I saw {who}, {when}.",
    "I came across {who} in {where} {when}.",
    "{who} turned up in {where} {when}.",
    "I caught sight of {who} in {where} {when}.",
    "{when} {who} was in {where}.",
    "I can place {who} in {where} {when}.",
];
const ALIBI: [&str; 4] = [
    "{who} was with me for {span}, until {when}.",
    "I had {who} in sight for {span}, until {when}.",
    "{who} never left my sight for {span}, until {when}.",
    "Until {when}, I was with {who} for {span}.",
];
const VISUAL_TASK: [&str; 3] = [
    "{who} did a visual task in {where}.",
    "I watched {who} do a visual task in {where}.",
    "{who} is clear: a visual task in {where}.",
];
const KILL: [&str; 2] = [
    "I saw {who} kill in {where} {when}!",
    "{who} killed in {where} {when}, right in front of me!",
];
const VENT: [&str; 2] = [
    "I saw {who} vent in {where} {when}!",
    "{who} used the vent in {where} {when}!",
];
const SUSPICION: [&str; 4] = [
    "I think it is {who}.",
    "My money is on {who}.",
    "It has to be {who}.",
    "I do not trust {who}.",
];

impl Claim {
    /// The claim as it is said at the tick `now`. [`Self::describe`] has it exactly.
    pub(crate) fn spoken(self, now: Tick, level: &Level, roster: &Roster) -> String {
        let subject = self.about();
        let wordings = self.wordings();
        let to = if let Self::VouchesAlibi { to, .. } = self {
            to
        } else {
            subject.tick
        };
        // The ticks stand in for chance, so a claim reads the same wherever it is shown.
        let pick = (now.0 ^ to.0.rotate_left(16)).wrapping_mul(0x9E37_79B9) >> 16;
        let wording = wordings[pick as usize % wordings.len()];
        // It is split first, so that braces in a name stay as they are.
        let sentence: String = wording
            .split(['{', '}'])
            .map(|part| match part {
                "who" => self.other_player().map_or("", |player| roster.name(player)),
                "where" => subject.at.map_or("", |at| level.place_name(at)),
                "when" => rough_time(to, now),
                "span" => rough_span(to.since(subject.tick)),
                words => words,
            })
            .collect();
        if wording.starts_with("{when}") {
            sentence[..1].to_uppercase() + &sentence[1..]
        } else {
            sentence
        }
    }

    fn wordings(self) -> &'static [&'static str] {
        match self {
            Self::WasAt { .. } => &WAS_AT,
            Self::Saw { .. } => &SAW,
            Self::VouchesAlibi { .. } => &ALIBI,
            Self::VouchesTask { .. } => &VISUAL_TASK,
            Self::Accuses { charge, .. } => match charge {
                Charge::Kill => &KILL,
                Charge::Vent => &VENT,
                Charge::Speed => &["{who} got to {where} too fast to have walked."],
                Charge::Lie => &["{who} is lying about {where} {when}."],
                Charge::Suspicion => &SUSPICION,
            },
        }
    }
}

/// A tick as someone would name it at the tick `now`.
pub fn rough_time(then: Tick, now: Tick) -> &'static str {
    match now.since(then) {
        _ if then.seconds() < 6.0 => "at the start",
        ..8.0 => "just now",
        ..16.0 => "a moment ago",
        ..25.0 => "some twenty seconds ago",
        ..45.0 => "half a minute ago",
        ..90.0 => "about a minute ago",
        _ => "minutes ago",
    }
}

fn rough_span(seconds: f64) -> &'static str {
    match seconds {
        ..7.0 => "a few seconds",
        ..15.0 => "about ten seconds",
        ..25.0 => "some twenty seconds",
        ..45.0 => "half a minute",
        _ => "a minute or more",
    }
}
