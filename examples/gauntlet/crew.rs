//! Scripted crews, to try the built-in impostors against.

use ghostlight::{Answer, Ask, Claim, Detail, Mind, Offer, PlayerId, Question, Reply};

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
}

pub struct Crewmate {
    plan: Plan,
    culprit: Option<PlayerId>,
    first_accused: Option<PlayerId>,
}

impl Crewmate {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            culprit: None,
            first_accused: None,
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
                Detail::MeetingBegan { .. } => self.first_accused = None,
                Detail::Heard {
                    claim: Claim::Accuses { player, .. },
                    ..
                } => {
                    self.first_accused = self.first_accused.or(Some(player));
                }
                _ => {}
            }
        }
        let choices = question.choices();
        let named = |id: String| choices.iter().find(|offer| offer.id() == id);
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
            let seat = question
                .players()
                .iter()
                .position(|player| player == known.player)?;
            current.or(offers.get(seat % offers.len().max(1)).copied())
        };
        let suspect = self.culprit.filter(|&player| known.others.contains(player));
        let leader = known
            .in_view
            .iter()
            .find(|&player| player < known.player)
            .filter(|_| known.alive);
        let choice = match (question.ask(), self.plan) {
            (_, Plan::StandStill) => None,
            (Ask::Speak, _) => suspect.and_then(|player| named(format!("accuse:{player}"))),
            (Ask::Vote, Plan::Rush) => suspect.and_then(|player| named(format!("eject:{player}"))),
            (Ask::Vote, _) => suspect
                .or(self.first_accused)
                .and_then(|player| named(format!("eject:{player}"))),
            (_, plan) => of_kind("report")
                .or(of_kind("repair"))
                .or_else(|| match (plan, leader) {
                    (Plan::Huddle, _) => named("patrol:cafeteria".to_owned())
                        .filter(|_| known.place.room != "Cafeteria"),
                    (Plan::Convoy, Some(leader)) => named(format!("follow:{leader}")),
                    _ => of_kind("task"),
                }),
        };
        Reply::Ready(Answer::new(choice.unwrap_or(&choices[0])))
    }
}
