//! What one player has to say in meetings, and what it has heard there.

use std::cmp::Reverse;
use std::mem::take;

use crate::agent::belief::inquiry::Inquiry;
use crate::sim::{Charge, Claim, PlayerId, PlayerSet, SeenBody, Tick};

/// What the meetings so far have shown an impostor of the crew that it faces.
#[derive(Clone, Copy, Default)]
pub(in crate::agent) struct CrewWays {
    /// Nobody tells where they were, so votes go by accusations alone.
    pub is_a_mob: bool,
    /// It presses the button with nothing to tell, which starts the kill cooldown again.
    pub wastes_the_button: bool,
}

/// One player's notes on the current meeting, with the three things that outlast it.
#[derive(Clone, Default)]
pub(in crate::agent) struct MeetingNotes {
    /// Things to bring up at the next turn to speak. They are gathered during the round too.
    news: Vec<Claim>,
    /// The charges and task vouchings of all meetings so far, so that hearing one again changes nothing.
    counted: Vec<(PlayerId, Claim)>,
    crew_ways: CrewWays,
    since: Tick,
    caller: PlayerId,
    body: Option<SeenBody>,
    inquiries: Vec<Inquiry>,
    heard: Vec<(PlayerId, Claim)>,
    /// All that has been said in words, a turn each.
    speeches: Vec<String>,
    turns_taken: u32,
    /// Those to whom a question has been put.
    questioned: PlayerSet,
    /// Who is waiting for this player's answer.
    asked_by: Option<PlayerId>,
    has_defended: bool,
    /// The speakers whom this player has caught in a lie.
    caught: PlayerSet,
}

impl MeetingNotes {
    /// Forgets the last meeting, and any news that was not told in it.
    pub fn begin_round(&mut self) {
        *self = Self {
            counted: take(&mut self.counted),
            crew_ways: self.crew_ways,
            ..Self::default()
        };
    }

    /// Starts the notes on a meeting. There is no `body` if the button was pressed.
    pub fn begin_meeting(&mut self, since: Tick, caller: PlayerId, body: Option<SeenBody>) {
        *self = Self {
            news: take(&mut self.news),
            counted: take(&mut self.counted),
            crew_ways: self.crew_ways,
            since,
            caller,
            body,
            ..Self::default()
        };
    }

    /// When the meeting began.
    pub fn since(&self) -> Tick {
        self.since
    }

    pub fn caller(&self) -> PlayerId {
        self.caller
    }

    /// The body that was reported, if one was.
    pub fn body(&self) -> Option<SeenBody> {
        self.body
    }

    /// Queues a claim for this player's next turn.
    pub fn add_news(&mut self, claim: Claim) {
        self.news.push(claim);
    }

    /// Queues a claim to be made before all other news.
    pub fn add_urgent_news(&mut self, claim: Claim) {
        self.news.insert(0, claim);
    }

    pub fn take_news(&mut self) -> Vec<Claim> {
        take(&mut self.news)
    }

    /// Whether any news that is still untold accuses someone.
    pub fn has_accusation_to_make(&self) -> bool {
        self.news.iter().any(|claim| claim.accused().is_some())
    }

    /// How many turns to speak this player has had in this meeting.
    pub fn turns_taken(&self) -> u32 {
        self.turns_taken
    }

    pub fn end_turn(&mut self) {
        self.turns_taken += 1;
    }

    /// One for each murder that the meeting is about.
    pub fn inquiries(&self) -> &[Inquiry] {
        &self.inquiries
    }

    pub fn add_inquiry(&mut self, inquiry: Inquiry) {
        self.inquiries.push(inquiry);
    }

    pub fn inquiry_mut(&mut self, index: usize) -> &mut Inquiry {
        &mut self.inquiries[index]
    }

    /// Each claim of this meeting with its speaker, in order.
    pub fn heard(&self) -> &[(PlayerId, Claim)] {
        &self.heard
    }

    /// Whether the speaker has said this before, in this meeting or in substance in an earlier one.
    pub fn is_repeated(&self, speaker: PlayerId, claim: Claim) -> bool {
        self.counted
            .iter()
            .any(|&(own, said)| own == speaker && same_story(said, claim))
            || self.heard.contains(&(speaker, claim))
    }

    /// Notes a claim that was made in this meeting, also by this player.
    pub fn note_claim(&mut self, speaker: PlayerId, claim: Claim) {
        if matches!(claim, Claim::Accuses { .. } | Claim::VouchesTask { .. })
            && !self.is_repeated(speaker, claim)
        {
            self.counted.push((speaker, claim));
        }
        self.heard.push((speaker, claim));
    }

    /// Whether `accuser` has brought more than an opinion against `accused`.
    pub fn has_charged(&self, accuser: PlayerId, accused: PlayerId) -> bool {
        self.counted.iter().any(|&(own, claim)| {
            let is_charge = !matches!(
                claim,
                Claim::Accuses {
                    charge: Charge::Suspicion,
                    ..
                }
            );
            own == accuser && claim.accused() == Some(accused) && is_charge
        })
    }

    /// Whether this player has caught the speaker in a lie in this meeting.
    pub fn has_caught(&self, speaker: PlayerId) -> bool {
        self.caught.contains(speaker)
    }

    pub fn note_liar(&mut self, speaker: PlayerId) {
        self.caught = self.caught.with(speaker);
    }

    /// Whether nobody has said this sentence in this meeting.
    pub fn is_unsaid(&self, sentence: &str) -> bool {
        !self.speeches.iter().any(|speech| speech.contains(sentence))
    }

    /// Those to whom a question has been put.
    pub fn questioned(&self) -> PlayerSet {
        self.questioned
    }

    /// Whether someone is waiting for this player's answer.
    pub fn owes_an_answer(&self) -> bool {
        self.asked_by.is_some()
    }

    /// Who is waiting for this player's answer. The question then counts as answered.
    pub fn take_asker(&mut self) -> Option<PlayerId> {
        self.asked_by.take()
    }

    /// The first accuser of this player, `me`. It is given once a meeting, since one defence is enough.
    pub fn take_accuser(&mut self, me: PlayerId) -> Option<PlayerId> {
        let accuser = self.accusers_of(me).next().filter(|_| !self.has_defended)?;
        self.has_defended = true;
        Some(accuser)
    }

    /// Notes free speech. A question in it is put to whomever it names, also by an outside agent.
    pub fn note_speech(&mut self, me: PlayerId, speaker: PlayerId, speech: &str) {
        for question in speech
            .split_inclusive(['.', '!', '?'])
            .filter(|sentence| sentence.ends_with('?'))
        {
            let words = question.split(|letter: char| !letter.is_alphabetic());
            let named: PlayerSet = words.filter_map(PlayerId::parse).collect();
            self.questioned = self.questioned | named;
            if named.contains(me) && speaker != me {
                self.asked_by = Some(speaker);
            }
        }
        self.speeches.push(speech.to_owned());
    }

    /// The inquiry into the reported body or, if there is none, the last one.
    pub fn main_inquiry(&self) -> Option<&Inquiry> {
        self.inquiries.iter().max_by_key(|inquiry| inquiry.reporter)
    }

    /// The claims that one speaker has made in this meeting.
    pub fn claims_of(&self, speaker: PlayerId) -> impl DoubleEndedIterator<Item = Claim> {
        self.heard
            .iter()
            .filter(move |(own, _)| *own == speaker)
            .map(|(_, claim)| *claim)
    }

    /// Whom of the `crew` the impostors accuse and vote for, if none of that crew has said where it was:
    /// such a crew follows accusations, and does not weigh them. It is the one who is most accused already.
    pub fn mob_victim(&self, crew: PlayerSet) -> Option<PlayerId> {
        let tells_story = |&(speaker, claim): &(PlayerId, Claim)| {
            crew.contains(speaker) && claim.accused().is_none()
        };
        let has_had_its_say = self.turns_taken > 0 || self.crew_ways.is_a_mob;
        let victim = crew
            .iter()
            .min_by_key(|&player| Reverse(self.accusers_of(player).count()));
        victim.filter(|_| has_had_its_say && !self.heard.iter().any(tells_story))
    }

    pub fn crew_ways(&self) -> CrewWays {
        self.crew_ways
    }

    /// Notes at the verdict what the meeting showed of the `crew`'s ways.
    pub fn judge_crew(&mut self, crew: PlayerSet) {
        self.crew_ways.is_a_mob = self.mob_victim(crew).is_some();
        let has_accused = self
            .claims_of(self.caller)
            .any(|claim| claim.accused().is_some());
        self.crew_ways.wastes_the_button |=
            self.body.is_none() && crew.contains(self.caller) && !has_accused;
    }

    /// Those who have accused a player of anything, in the order in which they did.
    pub fn accusers_of(&self, accused: PlayerId) -> impl Iterator<Item = PlayerId> {
        self.heard
            .iter()
            .filter(move |(_, claim)| claim.accused() == Some(accused))
            .map(|(speaker, _)| *speaker)
    }
}

/// Whether the second claim adds nothing to the first, from the same speaker.
fn same_story(first: Claim, second: Claim) -> bool {
    match (first, second) {
        (Claim::VouchesTask { player: a, .. }, Claim::VouchesTask { player: b, .. }) => a == b,
        (
            Claim::Accuses {
                player: a,
                charge: was,
                ..
            },
            Claim::Accuses {
                player: b,
                charge: is,
                ..
            },
        ) => a == b && was == is,
        _ => false,
    }
}
