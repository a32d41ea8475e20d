//! Scripted crews, to try the built-in impostors against.

use ghostlight::{Answer, Ask, Claim, Detail, Mind, Offer, PlayerId, Question, Reply, Tick};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    /// Stands at the button, and does nothing at all.
    StandStill,
    /// Stays there, but repairs, reports and votes for a killer that it saw.
    Huddle,
    /// Goes round in one group, whose leader does its tasks. Ghosts do theirs.
    Convoy,
    /// Does its tasks and repairs, and votes only for a killer that it saw.
    Rush,
    /// The same, but votes for whoever was accused first.
    Mob,
    /// Does its tasks, but presses the button in every round, and votes for whoever is most accused.
    Button,
    /// Runs to Electrical together, then to the button, and votes for whoever is most accused. Only ghosts do tasks.
    GuardLights,
    /// Stands in Electrical and does no task, but repairs, reports and votes for a killer that it saw.
    Camp,
}

pub struct Crewmate {
    plan: Plan,
    culprit: Option<PlayerId>,
    /// Whom each accusation of this meeting was against, in order.
    accused: Vec<PlayerId>,
    /// Whether it has been to Electrical in this round.
    has_been_there: bool,
    meetings: usize,
    /// Whether it says in each meeting where it was last.
    tells_whereabouts: bool,
    last_place: Option<Claim>,
}

impl Crewmate {
    pub fn new(plan: Plan, tells_whereabouts: bool) -> Self {
        Self {
            plan,
            tells_whereabouts,
            last_place: None,
            culprit: None,
            accused: Vec::new(),
            has_been_there: false,
            meetings: 0,
        }
    }
}

impl Mind for Crewmate {
    fn answer(&mut self, question: &Question<'_>) -> Reply {
        let known = question.knowledge();
        for item in question.perceived() {
            match item.detail {
                Detail::SawKill {
                    killer: culprit, ..
                }
                | Detail::SawVent {
                    player: culprit, ..
                } => self.culprit = Some(culprit),
                Detail::MeetingBegan { .. } => {
                    self.accused.clear();
                    self.has_been_there = false;
                    self.meetings += 1;
                }
                Detail::Heard {
                    claim: Claim::Accuses { player, .. },
                    ..
                } => {
                    self.accused.push(player);
                }
                _ => {}
            }
        }
        let choices = question.choices();
        let named = |id: String| choices.iter().find(|offer| offer.id() == id);
        let seat = question
            .players()
            .iter()
            .position(|player| player == known.player)
            .unwrap_or(0);
        // Each seat starts at another place in the list, so that not all run to one panel.
        let of_kind = |kind: &str| -> Option<&Offer> {
            let current = known
                .goal
                .clone()
                .filter(|goal| goal.starts_with(kind))
                .and_then(named);
            let offers: Vec<&Offer> = choices
                .iter()
                .filter(|offer| offer.kind() == kind)
                .collect();
            current.or(offers.get(seat % offers.len().max(1)).copied())
        };
        let suspect = self.culprit.filter(|&player| known.others.contains(player));
        let leader = known
            .in_view
            .iter()
            .find(|&player| player < known.player)
            .filter(|_| known.alive);
        let go_to = |id: &str, room: &str| {
            named(format!("patrol:{id}")).filter(|_| known.place.room != room)
        };
        self.has_been_there |= known.place.room == "Electrical";
        let times_accused =
            |player: &PlayerId| self.accused.iter().filter(|&own| own == player).count();
        let most_accused = self
            .accused
            .iter()
            .copied()
            .filter(|&player| player != known.player)
            .max_by_key(times_accused);
        // They take turns at the button, two at a time, since some of the others are impostors or dead.
        let is_its_turn = (seat + self.meetings).is_multiple_of(3);
        let button = named("call_meeting".to_owned());
        let tasks = choices.iter().filter(|offer| offer.kind() == "task");
        let nearest_task = tasks.min_by_key(|offer| offer.distance().map(f64::to_bits));
        let choice = match (question.ask(), self.plan) {
            (_, Plan::StandStill) => None,
            (Ask::Speak, _) => suspect.and_then(|player| named(format!("accuse:{player}"))),
            (Ask::Vote, Plan::Button | Plan::GuardLights) => suspect
                .or(most_accused)
                .and_then(|player| named(format!("eject:{player}"))),
            (Ask::Vote, Plan::Rush | Plan::Camp) => {
                suspect.and_then(|player| named(format!("eject:{player}")))
            }
            (Ask::Vote, _) => suspect
                .or(self.accused.first().copied())
                .and_then(|player| named(format!("eject:{player}"))),
            (_, plan) => of_kind("report")
                .or(of_kind("repair"))
                .or_else(|| match (plan, leader) {
                    (Plan::Huddle, _) => go_to("cafeteria", "Cafeteria"),
                    (Plan::Camp, _) => go_to("electrical", "Electrical"),
                    (Plan::GuardLights, _) if known.alive => button
                        .filter(|_| self.has_been_there)
                        .or(go_to("electrical", "Electrical")),
                    (Plan::Button, _) => button.filter(|_| is_its_turn).or(nearest_task),
                    (Plan::GuardLights, _) => nearest_task,
                    (Plan::Convoy, Some(leader)) => named(format!("follow:{leader}")),
                    _ => of_kind("task"),
                }),
        };
        let answer = Answer::new(choice.unwrap_or(&choices[0]));
        if question.ask() == Ask::Goal && self.tells_whereabouts {
            self.last_place = Some(Claim::WasAt {
                at: known.place.at,
                tick: Tick(question.tick()),
            });
        }
        let story = self.last_place.take_if(|_| question.ask() == Ask::Speak);
        Reply::Ready(story.into_iter().fold(answer, Answer::claiming))
    }
}
