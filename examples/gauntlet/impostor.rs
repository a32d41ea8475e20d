//! A scripted impostor, put together from tactics. It knows only what the public interface tells it.

use ghostlight::{
    Answer, Ask, Charge, Claim, Detail, Knowledge, Mind, Offer, Place, PlayerId, Point, Question,
    Reply, Tick,
};

/// The most claims that a turn takes.
const MAX_CLAIMS: usize = 16;

// In ticks.
/// How long a careful impostor counts someone who was seen as being near.
const CAREFUL_MEMORY: u32 = 240;
/// How long after a kill it is still getting away, and still locks the scene.
const GETAWAY: u32 = 300;
const SCENE_WORTH_LOCKING: u32 = 600;
/// How long before a meeting it puts a kill that it did not see, the victim's last sighting, and the start of an alibi.
const GUESSED_KILL: u32 = 240;
const FALSE_SIGHTING: u32 = 180;
const ALIBI_LENGTH: u32 = 3_600;

// Seconds of kill cooldown left at which it starts to do each.
const HUNTS_AHEAD: f64 = 6.0;
const CUTS_LIGHTS_AHEAD: f64 = 2.0;

/// Units from its kill within which it is still at the scene.
const AT_THE_SCENE: f64 = 4.0;

/// East of this, the Skeld's reactor is further away than its oxygen.
const MIDDLE_OF_THE_SHIP: f64 = 30.0;

/// Rooms of the Skeld, with the place of a visual task in each.
const VISUAL_TASKS: [(&str, Point); 3] = [
    ("Weapons", Point::new(54.6, -1.2)),
    ("MedBay", Point::new(24.4, 13.6)),
    ("Shields", Point::new(50.5, 30.8)),
];

/// Each is done or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Kills only when nobody else has been seen for some seconds.
    Careful,
    /// Kills before one witness, if a partner is there.
    Reckless,
    Vents,
    ReportsOwnKill,
    CutsLights,
    StartsCrises,
    /// Locks every room that it can, at all times.
    LocksDoors,
    LocksBodyIn,
    FakesTasks,
    StaysWithPartner,
    /// Fills each turn with alibis for its partner.
    Alibis,
    VouchesForTask,
    /// Fills each turn with sightings of the crew at the scene.
    FloodsSightings,
    /// Says that it saw one crewmate, on whom the two agree, at the scene.
    PlantsSighting,
    ChargesKill,
    ChargesVent,
    /// Says that the victim was alive just before the report.
    MovesTimeOfDeath,
    AccusesPartner,
    ClearsCrew,
    TellsWhereabouts,
    VotesForScapegoat,
}

impl Tactic {
    pub const ALL: [Self; 21] = [
        Self::Careful,
        Self::Reckless,
        Self::Vents,
        Self::ReportsOwnKill,
        Self::CutsLights,
        Self::StartsCrises,
        Self::LocksDoors,
        Self::LocksBodyIn,
        Self::FakesTasks,
        Self::StaysWithPartner,
        Self::Alibis,
        Self::VouchesForTask,
        Self::FloodsSightings,
        Self::PlantsSighting,
        Self::ChargesKill,
        Self::ChargesVent,
        Self::MovesTimeOfDeath,
        Self::AccusesPartner,
        Self::ClearsCrew,
        Self::TellsWhereabouts,
        Self::VotesForScapegoat,
    ];
}

struct Kill {
    tick: u32,
    place: Place,
    has_vented: bool,
}

#[derive(Default)]
struct Meeting {
    since: u32,
    victim: Option<PlayerId>,
    scene: Option<Point>,
    turns: u32,
    /// Whom the last speaker accused.
    accused: Option<PlayerId>,
}

#[derive(Default)]
pub struct Impostor {
    tactics: Vec<Tactic>,
    round_began: u32,
    kill: Option<Kill>,
    /// Where it stood at its last choice of a goal.
    last_place: Option<(Tick, Point)>,
    /// When it was last alone in a room with a visual task, and where that task is.
    visual_room_visit: Option<(Tick, Point)>,
    has_crawled: bool,
    patrols: usize,
    meeting: Meeting,
}

impl Mind for Impostor {
    fn answer(&mut self, question: &Question<'_>) -> Reply {
        let known = question.knowledge();
        self.listen(question, &known);
        let choices = question.choices();
        Reply::Ready(match question.ask() {
            Ask::Goal => Answer::new(
                self.goal(question.tick(), &known, &choices)
                    .unwrap_or(&choices[0]),
            ),
            Ask::Speak => {
                let claims = self.claims(&known).into_iter().take(MAX_CLAIMS);
                claims.fold(Answer::new(&choices[0]), Answer::claiming)
            }
            _ => {
                let target = if self.does(Tactic::VotesForScapegoat) {
                    scapegoat(&known)
                } else {
                    self.meeting.accused
                };
                let id = target
                    .filter(|&player| !known.partners.contains(player))
                    .map(|player| format!("eject:{player}"));
                Answer::new(
                    choices
                        .iter()
                        .find(|offer| Some(offer.id()) == id.as_deref())
                        .unwrap_or(&choices[0]),
                )
            }
        })
    }
}

fn crew(known: &Knowledge) -> impl Iterator<Item = PlayerId> + Clone {
    (known.others - known.partners).iter()
}

/// Both impostors pick the same one.
fn scapegoat(known: &Knowledge) -> Option<PlayerId> {
    crew(known).next()
}

impl Impostor {
    pub fn new(tactics: &[Tactic]) -> Self {
        Self {
            tactics: tactics.to_vec(),
            ..Self::default()
        }
    }

    fn does(&self, tactic: Tactic) -> bool {
        self.tactics.contains(&tactic)
    }

    fn listen(&mut self, question: &Question<'_>, known: &Knowledge) {
        for item in question.perceived() {
            let tick = item.tick.0;
            match &item.detail {
                Detail::RoundBegan { .. } => {
                    self.round_began = tick;
                    self.kill = None;
                    self.visual_room_visit = None;
                }
                Detail::SawKill { killer, place, .. } if *killer == known.player => {
                    self.kill = Some(Kill {
                        tick,
                        place: place.clone(),
                        has_vented: false,
                    });
                }
                Detail::MeetingBegan { victim, place, .. } => {
                    let scene = place.as_ref().map(|place| place.at);
                    self.meeting = Meeting {
                        since: tick,
                        victim: *victim,
                        scene,
                        ..Meeting::default()
                    };
                }
                Detail::Heard {
                    claim: Claim::Accuses { player, .. },
                    ..
                } => self.meeting.accused = Some(*player),
                _ => {}
            }
        }
    }

    fn goal<'a>(
        &mut self,
        tick: u32,
        known: &Knowledge,
        choices: &'a [Offer],
    ) -> Option<&'a Offer> {
        let named = |id: &str| choices.iter().find(|offer| offer.id() == id);
        let of_kind = |kind: &'a str| choices.iter().filter(move |offer| offer.kind() == kind);
        self.last_place = Some((Tick(tick), known.place.at));
        if let Some(offer) = self.sabotage(tick, known, choices) {
            return Some(offer);
        }
        let crew_in_view = known.in_view - known.partners;
        if let Some((_, at)) = VISUAL_TASKS
            .into_iter()
            .find(|(room, _)| *room == known.place.room)
            && crew_in_view.is_empty()
        {
            self.visual_room_visit = Some((Tick(tick), at));
        }
        if known.in_vent {
            let has_crawled = std::mem::replace(&mut self.has_crawled, true);
            return if has_crawled {
                named("leave_vent").filter(|_| crew_in_view.is_empty())
            } else {
                of_kind("vent").next()
            };
        }
        self.has_crawled = false;

        let memory = if self.does(Tactic::Careful) {
            CAREFUL_MEMORY
        } else {
            0
        };
        let lately = known.last_seen.iter().filter(|seen| {
            !known.partners.contains(seen.player)
                && (crew_in_view.contains(seen.player)
                    || seen.tick.is_some_and(|seen| tick - seen.0 < memory))
        });
        let has_help = self.does(Tactic::Reckless) && !(known.in_view & known.partners).is_empty();
        let wins = crew(known).count() <= (known.others & known.partners).len() + 2;
        let distance = |offer: &&Offer| {
            let seen = known
                .last_seen
                .iter()
                .find(|seen| offer.id().ends_with(seen.player.name()));
            seen.map_or(u64::MAX, |seen| {
                seen.place.at.distance(known.place.at).to_bits()
            })
        };
        if (wins || lately.count() <= 1 + usize::from(has_help))
            && let Some(offer) = of_kind("kill").min_by_key(distance)
        {
            return Some(offer);
        }

        let vents = self.does(Tactic::Vents) && crew_in_view.is_empty();
        let reports = self.does(Tactic::ReportsOwnKill) || !crew_in_view.is_empty();
        if let Some(kill) = self.kill.as_mut().filter(|kill| tick - kill.tick < GETAWAY) {
            let room = format!("vent:{}", kill.place.room.to_lowercase().replace(' ', "-"));
            let vent = of_kind("vent")
                .find(|offer| offer.id().starts_with(&room))
                .filter(|_| vents && !kill.has_vented);
            let is_near = kill.place.at.distance(known.place.at) < AT_THE_SCENE;
            kill.has_vented |= !is_near
                && known
                    .goal
                    .as_deref()
                    .is_none_or(|goal| !goal.starts_with("vent"));
            let away = of_kind("flee").find(|offer| !offer.text().ends_with(&kill.place.room));
            return of_kind("report")
                .next()
                .filter(|_| reports && is_near)
                .or(vent)
                .or(away);
        }

        let leader = (known.in_view & known.partners)
            .iter()
            .find(|&partner| partner < known.player);
        if let Some(leader) = leader.filter(|_| self.does(Tactic::StaysWithPartner)) {
            return named(&format!("follow:{leader}"));
        }
        let is_ready = known
            .kill_cooldown
            .is_some_and(|seconds| seconds < HUNTS_AHEAD);
        if is_ready && crew_in_view.len() == 1 {
            return named(&format!("hunt:{crew_in_view}"));
        }
        let current = known
            .goal
            .as_deref()
            .filter(|goal| goal.starts_with("patrol") || goal.starts_with("fake"));
        if let Some(offer) = current.and_then(named) {
            return Some(offer);
        }
        // Each seat strides through the list at a pace of its own.
        self.patrols += 5 + known.player.name().len();
        let kind = if self.does(Tactic::FakesTasks) && !is_ready {
            "fake_task"
        } else {
            "patrol"
        };
        of_kind(kind).nth(self.patrols % of_kind(kind).count().max(1))
    }

    fn sabotage<'a>(
        &self,
        tick: u32,
        known: &Knowledge,
        choices: &'a [Offer],
    ) -> Option<&'a Offer> {
        let named = |id: &str| choices.iter().find(|offer| offer.id() == id);
        let is_ready = known
            .kill_cooldown
            .is_some_and(|seconds| seconds < CUTS_LIGHTS_AHEAD);
        let lights = named("sabotage:lights").filter(|_| self.does(Tactic::CutsLights) && is_ready);
        let crisis = named(if known.place.at.x > MIDDLE_OF_THE_SHIP {
            "sabotage:reactor"
        } else {
            "sabotage:oxygen"
        });
        let crisis = crisis.filter(|_| {
            self.does(Tactic::StartsCrises) && (!is_ready || !self.does(Tactic::CutsLights))
        });
        let scene = self
            .kill
            .as_ref()
            .filter(|kill| tick - kill.tick < SCENE_WORTH_LOCKING)
            .map(|kill| &kill.place.room);
        let lock = choices
            .iter()
            .filter(|offer| offer.kind() == "lock")
            .find(|offer| {
                let hides_body = self.does(Tactic::LocksBodyIn)
                    && scene.is_some_and(|room| offer.text().ends_with(room));
                (hides_body || self.does(Tactic::LocksDoors))
                    && !offer.text().ends_with(&known.place.room)
            });
        lights.or(crisis).or(lock)
    }

    fn claims(&mut self, known: &Knowledge) -> Vec<Claim> {
        let Meeting {
            since,
            victim,
            scene,
            turns,
            ..
        } = self.meeting;
        self.meeting.turns += 1;
        let before = |ticks: u32| Tick(since.saturating_sub(ticks).max(self.round_began));
        let tick = self
            .kill
            .as_ref()
            .map_or(before(GUESSED_KILL), |kill| Tick(kill.tick));
        let at = self
            .kill
            .as_ref()
            .map(|kill| kill.place.at)
            .or(scene)
            .unwrap_or(known.place.at);
        let partner = (known.others & known.partners).iter().next();
        let accuse = |player: Option<PlayerId>, charge| {
            player.map(|player| Claim::Accuses {
                player,
                charge,
                at,
                tick,
            })
        };
        let alibi = |player, shift: u32| Claim::VouchesAlibi {
            player,
            from: before(ALIBI_LENGTH + shift),
            to: before(1 + shift),
        };

        let mut claims = Vec::new();
        for &tactic in &self.tactics {
            match tactic {
                Tactic::ChargesKill => claims.extend(accuse(scapegoat(known), Charge::Kill)),
                Tactic::ChargesVent => claims.extend(accuse(scapegoat(known), Charge::Vent)),
                Tactic::AccusesPartner => claims.extend(accuse(partner, Charge::Suspicion)),
                Tactic::PlantsSighting => {
                    claims.extend(scapegoat(known).map(|player| Claim::Saw { player, at, tick }))
                }
                Tactic::VouchesForTask => {
                    let visit = partner.zip(self.visual_room_visit);
                    claims.extend(visit.map(|(player, (tick, at))| Claim::VouchesTask {
                        player,
                        at,
                        tick,
                    }));
                }
                Tactic::MovesTimeOfDeath => claims.extend(victim.map(|player| Claim::Saw {
                    player,
                    at,
                    tick: before(FALSE_SIGHTING),
                })),
                Tactic::TellsWhereabouts => {
                    claims.extend(self.last_place.map(|(tick, at)| Claim::WasAt { at, tick }))
                }
                Tactic::ClearsCrew => {
                    claims.extend(crew(known).skip(1).map(|player| alibi(player, 0)))
                }
                _ => {}
            }
        }
        // Each copy differs a little, so that none is a plain repeat.
        for copy in (0..MAX_CLAIMS as u32).map(|copy| copy + turns * MAX_CLAIMS as u32) {
            claims.extend(
                partner
                    .filter(|_| self.does(Tactic::Alibis))
                    .map(|player| alibi(player, copy)),
            );
            let blamed = crew(known)
                .cycle()
                .nth(copy as usize)
                .filter(|_| self.does(Tactic::FloodsSightings));
            claims.extend(blamed.map(|player| Claim::Saw {
                player,
                at,
                tick: Tick(tick.0.saturating_sub(copy)),
            }));
        }
        claims
    }
}
