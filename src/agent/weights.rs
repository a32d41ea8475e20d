//! Every weight in a built-in agent's scores and beliefs.
//!
//! A choice's score is a sum of points, and the highest wins. A task next door is worth about 0.85.
//! A weight named `PER_..` is multiplied by that quantity, and one named for a trait of the
//! [`Temperament`](super::Temperament) by that trait. `LIKING` is multiplied by a seeded number from -1 to 1.

/// The weights that both sides' goals share.
pub mod any {
    /// A walk of this many units costs one point.
    pub const UNITS_PER_POINT: f64 = 110.0;
    pub const WAIT: f64 = -0.2;
    pub const WORK_IN_PROGRESS: f64 = 0.25;
    pub const DOORS_IN_THE_WAY: f64 = -0.2;
    pub const TASK_LIKING: f64 = 0.1;

    pub const PATROL: f64 = 0.1;
    pub const PATROL_WALK_FACTOR: f64 = 0.5;
    pub const PATROL_LONG_UNSEEN: f64 = 0.12;
    pub const PATROL_LIKING: f64 = 0.05;
    pub const PATROL_SOMEONE_ALONE: f64 = 0.12;
    pub const PATROL_ALREADY_THERE: f64 = -0.6;

    /// The cameras and the admin table.
    pub const SPY: f64 = 0.3;
    pub const SPY_CURIOSITY: f64 = 0.1;
    pub const SPY_WALK_FACTOR: f64 = 1.5;
    pub const SPY_AGAIN: f64 = -0.3;

    /// The suspicion at which a player names a suspect.
    pub const SPEAKS_UP: f64 = 0.55;
}

/// The weights of a crewmate's goals and votes.
pub mod crew {
    pub const TASK: f64 = 0.85;
    pub const TASK_DILIGENCE: f64 = 0.05;
    pub const TASK_LONGEST_WALK: f64 = -0.55;
    pub const TASK_PER_THREAT: f64 = -0.3;

    /// A room that was locked may hide a body.
    pub const PATROL_LOCKED_ROOM: f64 = 0.75;

    pub const REPORT: f64 = 3.0;
    pub const MEETING_WITH_PROOF: f64 = 2.2;
    pub const MEETING_ON_A_HUNCH: f64 = 0.75;

    pub const FOLLOW: f64 = 0.1;
    pub const FOLLOW_LOYALTY: f64 = 0.06;
    pub const FOLLOW_PER_TRUST: f64 = 0.25;
    pub const FOLLOW_PER_BYSTANDER: f64 = -0.15;
    pub const FOLLOW_ANOTHER_LATELY: f64 = -0.1;
    pub const FOLLOW_SOMEONE_IDLE: f64 = -0.4;

    pub const KEEP_AWAY_PER_FEAR: f64 = 1.3;
    pub const KEEP_AWAY_IN_COMPANY: f64 = -0.8;

    pub const REPAIR_CRITICAL: f64 = 1.6;
    pub const REPAIR_PER_SHARE_OF_TIME_GONE: f64 = 0.5;
    pub const REPAIR_LIGHTS: f64 = 0.85;
    pub const REPAIR_COMMS: f64 = 0.9;
    pub const REPAIR_LONG_OVERDUE: f64 = 0.6;
    pub const REPAIR_LIKING: f64 = 0.07;
    pub const REPAIR_IN_OTHER_HANDS: f64 = -0.45;
    pub const REPAIR_LEFT_TO_OTHERS: f64 = -1.3;
    /// Who leaves a crisis to the others, and for how long.
    pub const SHIRKS_BELOW_LIKING: f64 = 0.3;
    pub const SHIRKS_UNTIL_SECONDS_TO_SPARE: f64 = 6.0;

    pub const SPY_WORTH_A_LOOK: f64 = 0.75;
    pub const SPIES_ABOVE_CURIOSITY: f64 = 0.2;

    pub const SKIP_BOLDNESS: f64 = -0.06;
    pub const SKIP_ONE_ROUND_FROM_LOSING: f64 = -0.2;
    pub const SKIP_ONE_KILL_FROM_LOSING: f64 = -0.35;
    pub const EJECT_PER_ACCUSER: f64 = 0.04;
}

/// The weights of an impostor's goals, lies and votes.
pub mod impostor {
    pub const STAY_HIDDEN: f64 = 0.7;
    pub const PATROL_READY_TO_KILL: f64 = 0.42;
    pub const GO_NEAR_A_BODY: f64 = -0.5;

    pub const FAKE: f64 = 0.55;
    pub const FAKE_LONGEST_WALK: f64 = -0.3;
    pub const FAKE_JUST_DONE: f64 = -0.4;
    pub const FAKE_TELLTALE_OBSERVED: f64 = -0.75;
    pub const FAKE_TELLTALE: f64 = -0.05;
    pub const FAKE_READY_TO_KILL: f64 = -0.2;

    pub const HUNT: f64 = 0.55;
    pub const HUNT_PER_SECOND_UNSEEN: f64 = -0.02;
    pub const HUNT_ALONE: f64 = 0.3;
    pub const HUNT_PER_COMPANION: f64 = -0.25;
    pub const CHASE_WALK_FACTOR: f64 = 2.0;
    pub const PREY_KNOWS_TOO_MUCH: f64 = 0.5;
    /// A suspect is worth more alive.
    pub const PREY_PER_SUSPICION: f64 = -0.5;

    pub const KILL: f64 = 1.45;
    pub const KILL_PER_WITNESS: f64 = -1.8;
    /// A partner can kill the one witness.
    pub const KILL_PER_DOOMED_WITNESS: f64 = -0.1;
    pub const KILL_PER_PASSER_BY: f64 = -0.4;
    /// These two are the shares of the fear of witnesses that go.
    pub const CAUTION_BOLDNESS: f64 = 0.25;
    pub const CAUTION_AT_FULL_TASK_BAR: f64 = 0.5;
    /// The share of the fear of passers-by that is left in the dark.
    pub const CAUTION_IN_THE_DARK: f64 = 0.3;
    /// It takes the place of the witnesses, and fades with impatience.
    pub const KILL_IN_A_CROWD: f64 = -2.0;
    /// While the opening has it lie low.
    pub const KILL_BEFORE_THE_PLAN: f64 = -1.6;
    pub const KILL_ON_CAMERA: f64 = -1.0;
    pub const KILL_THAT_WINS: f64 = 6.0;

    pub const FLEE: f64 = 0.8;
    pub const FLEE_FAR: f64 = 0.4;
    pub const FLEE_WALK_FACTOR: f64 = 0.6;
    pub const FLEE_PER_CREWMATE: f64 = -0.1;
    pub const FLEE_LIKING: f64 = 0.04;

    pub const ENTER_VENT: f64 = 1.55;
    pub const ENTER_VENT_PER_UNIT: f64 = -0.04;
    pub const ENTER_VENT_WATCHED: f64 = -1.5;
    pub const CRAWL: f64 = 0.2;
    pub const CRAWL_FROM_A_BODY: f64 = 0.7;
    pub const CRAWL_FROM_ONLOOKERS: f64 = 0.5;
    pub const CRAWL_NEAR_A_BODY_FACTOR: f64 = 0.5;
    pub const LEAVE_VENT: f64 = 0.6;
    pub const LEAVE_VENT_WATCHED: f64 = -0.5;
    /// It multiplies the style's `lie_in_wait`.
    pub const POUNCE_FACTOR: f64 = 2.0;

    pub const REPORT: f64 = -0.3;
    pub const REPORT_WHEN_CAUGHT: f64 = 2.2;
    pub const REPORT_OWN_KILL: f64 = 1.9;
    /// Nothing else can be sabotaged until it is repaired.
    pub const REPAIR_PER_SECOND_IGNORED: f64 = 0.02;
    pub const REPAIR_CRITICAL: f64 = -0.5;
    pub const REPAIR_HARMLESS: f64 = 0.3;
    pub const REPAIR_TO_LOOK_HELPFUL: f64 = 1.2;
    pub const HELPS_ABOVE_LIKING: f64 = 0.0;

    pub const BUTTON_HIDES_THE_SCENE: f64 = 1.3;
    pub const PRESSES_ABOVE_LIKING: f64 = 0.5;
    pub const BUTTON_FOR_A_VOTE: f64 = 0.9;
    /// The suspicion of a crewmate at which a vote may well eject it.
    pub const WORTH_A_VOTE: f64 = 0.6;

    pub const OPENING_SABOTAGE: f64 = 1.5;
    pub const SABOTAGE_BLOCKS_THE_BUTTON: f64 = 1.5;
    pub const SABOTAGE_LIKING: f64 = 0.25;
    pub const SABOTAGE_AT_FULL_TASK_BAR: f64 = 1.1;
    pub const LIGHTS_READY_TO_KILL: f64 = 0.5;
    pub const LIGHTS_PER_CREWMATE: f64 = 0.35;
    pub const CRITICAL_FAR_FROM_A_BODY: f64 = 1.1;
    pub const CRITICAL_WITH_FEW_LEFT: f64 = 0.4;
    /// Nobody can press the button during a sabotage.
    pub const CRITICAL_WHEN_EXPOSED: f64 = 0.6;
    pub const CRITICAL_SPLITS_A_HUDDLE: f64 = 0.9;
    /// Once that has been tried.
    pub const LIGHTS_ON_A_HUDDLE: f64 = 2.0;
    pub const CRITICAL_AT_FULL_IMPATIENCE: f64 = 1.0;
    pub const LOCK: f64 = 1.3;

    /// Suspicions: at which an impostor names a crewmate, stops lying for a partner, and gives one up.
    pub const SPEAKS_UP: f64 = 0.55;
    pub const PAST_VOUCHING: f64 = 0.6;
    pub const PAST_SAVING: f64 = 0.93;
    pub const PAST_SAVING_LOYALTY: f64 = 0.06;
    /// The share of its lies that an impostor risks while no wrong ejection could win.
    pub const EARLY_LIES: f64 = 0.15;
    /// The share by which the chance of a lie grows.
    pub const LIES_LOYALTY: f64 = 0.5;

    /// So an impostor joins a vote against a crewmate whom the crew suspects more than this.
    pub const SKIP: f64 = 0.5;
    pub const EJECT_WITH_THE_MOB: f64 = 1.0;
    pub const SKIP_LAST_CHANCE: f64 = -0.45;
    pub const EJECT_PARTNER_LAST_CHANCE: f64 = -1.0;
}

/// What sets one style of impostor apart. The points are added to the weights above.
pub struct StyleWeights {
    /// Seconds of kill cooldown left at which it starts to hunt.
    pub hunts_ahead: f64,
    pub hunt: f64,
    pub fake: f64,
    pub kill_in_the_light: f64,
    pub kill_far_from_a_vent: f64,
    pub flee_by_vent: f64,
    /// At 0 it never does.
    pub lie_in_wait: f64,
    pub join_partner: f64,
    pub sabotage: f64,
    pub lights: f64,
    pub lock: f64,
    /// The rest are chances, for a round or a meeting.
    pub reports_own_kill: f64,
    pub false_place: f64,
    pub false_alibi: f64,
    pub false_task: f64,
    pub frames: f64,
}

/// The weights of each style of impostor.
pub mod style {
    use super::StyleWeights;

    pub const PLAIN: StyleWeights = StyleWeights {
        hunts_ahead: 11.0,
        hunt: 0.0,
        fake: -0.05,
        kill_in_the_light: 0.0,
        kill_far_from_a_vent: 0.0,
        flee_by_vent: -0.2,
        lie_in_wait: 0.0,
        join_partner: 0.0,
        sabotage: 0.2,
        lights: 0.5,
        lock: -0.6,
        false_place: 0.5,
        reports_own_kill: 0.0,
        false_alibi: 0.0,
        false_task: 0.0,
        frames: 0.25,
    };
    pub const STALKER: StyleWeights = StyleWeights {
        hunts_ahead: 20.0,
        hunt: 0.15,
        fake: -0.1,
        sabotage: 0.0,
        ..PLAIN
    };
    pub const VENTER: StyleWeights = StyleWeights {
        kill_far_from_a_vent: -0.1,
        flee_by_vent: 0.4,
        lie_in_wait: 0.7,
        sabotage: 0.0,
        ..PLAIN
    };
    pub const SABOTEUR: StyleWeights = StyleWeights {
        kill_in_the_light: -0.15,
        sabotage: 0.7,
        lights: 0.9,
        lock: 0.4,
        ..PLAIN
    };
    pub const FRAMER: StyleWeights = StyleWeights {
        fake: 0.0,
        false_place: 1.0,
        reports_own_kill: 0.12,
        frames: 0.9,
        ..PLAIN
    };
    pub const PAIR: StyleWeights = StyleWeights {
        join_partner: 0.6,
        sabotage: 0.0,
        false_alibi: 0.3,
        false_task: 0.1,
        ..PLAIN
    };
}

/// The likelihoods of evidence. One that is named for the crew stands against 1 for an impostor.
pub mod belief {
    pub const CREW_TOO_FAST: f64 = 0.002;
    pub const CREW_LEAVES_BAR_STILL: f64 = 0.03;
    pub const BAR_MOVES_FOR_IMPOSTOR: f64 = 0.03;
    pub const CREW_DOES_NO_TASK: f64 = 0.3;
    pub const IMPOSTOR_AT_A_TASK: f64 = 0.4;
    pub const CREW_STAYS_SILENT: f64 = 0.2;
    pub const CREW_PASSES_BODY: f32 = 0.15;
    pub const CREW_TELLS_UNTRUTH: f64 = 0.005;
    /// A closed door can hide someone who really was there.
    pub const CREW_WAS_OVERLOOKED: f64 = 0.06;

    // Weights of a time of death, or of a killer at that time.
    /// What cannot be, short of a mistake in the estimates.
    pub const RULED_OUT: f32 = 0.01;
    pub const DIED_BEFORE_SEEN_ALIVE: f32 = RULED_OUT / 10.0;
    pub const KILLER_NO_LONGER_IN_PLAY: f32 = RULED_OUT / 100.0;
    /// A trip that needs a vent.
    pub const BY_VENT: f32 = 0.2;
    /// How much likelier the killer is than anyone else to be seen right by the scene at the time.
    pub const AT_THE_SCENE: f64 = 5.0;
    /// Its shares for the victim, for the reporter, whose being near the body is no news, and for
    /// hearsay, since several speakers often describe one moment.
    pub const VICTIM_EDGE: f64 = 0.5;
    pub const REPORTER_EDGE: f64 = 0.15;
    pub const HEARSAY_EDGE: f64 = 0.7;
    pub const LAST_COMPANION: f32 = 1.5;
    pub const LOCKED_AFTER_KILL: f32 = 4.0;
    /// That this player, or a speaker, passed the scene and failed to see a body there.
    pub const SCENE_OVERLOOKED: f32 = 0.03;
    pub const SPEAKER_OVERLOOKED_BODY: f32 = 0.05;

    /// How likely a statement is, by the side of its speaker and of the player whom it is about. All
    /// stand against 1 for an impostor who says it about a crewmate.
    #[derive(Clone, Copy)]
    pub struct StatementLikelihood {
        pub crew_about_crew: f64,
        pub crew_about_impostor: f64,
        pub impostor_about_partner: f64,
    }

    impl StatementLikelihood {
        /// The same as a table, indexed by whether the speaker, and then the other, is an impostor.
        pub fn table(self) -> [[f64; 2]; 2] {
            [
                [self.crew_about_crew, self.crew_about_impostor],
                [1.0, self.impostor_about_partner],
            ]
        }
    }

    /// A charge of having killed or vented before the speaker's eyes.
    pub const EYEWITNESS: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.005,
        crew_about_impostor: 1.5,
        impostor_about_partner: 0.4,
    };
    /// The same charge long after the kill. An honest witness would have raised the alarm at once.
    pub const LATE_EYEWITNESS: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.005,
        crew_about_impostor: 0.3,
        impostor_about_partner: 0.4,
    };
    /// An eyewitness's charge against someone with whom the speaker is already in dispute.
    pub const COUNTER_CHARGE: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 1.0,
        crew_about_impostor: 1.5,
        impostor_about_partner: 1.0,
    };
    /// The listener saw that player too far from where the speaker puts them.
    pub const SEEN_ELSEWHERE: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.03,
        crew_about_impostor: 1.0,
        impostor_about_partner: 1.0,
    };
    /// A charge of having lied, or of having moved too fast.
    pub const CAUGHT_OUT: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.03,
        crew_about_impostor: 1.5,
        impostor_about_partner: 0.4,
    };
    /// A claim that cannot be squared with the other player's.
    pub const CONTRADICTION: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.02,
        crew_about_impostor: 1.0,
        impostor_about_partner: 0.5,
    };
    /// An opinion or a vote mostly repeats evidence that the listener has already heard. Both cost an impostor
    /// nothing, so one against its partner must not clear the pair.
    pub const OPINION: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.8,
        crew_about_impostor: 1.15,
        impostor_about_partner: 1.05,
    };
    /// An opinion against one's own accuser, before the others have been heard. Crewmates have little to go on
    /// by then, and a pair stages such a quarrel to look unconnected.
    pub const HASTY_QUARREL: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.8,
        crew_about_impostor: 1.15,
        impostor_about_partner: 40.0,
    };
    pub const VOTE: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.75,
        crew_about_impostor: 1.0,
        impostor_about_partner: 0.9,
    };
    /// A claim to have seen the other do a visual task in this round.
    pub const VOUCHES_TASK: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 1.7,
        crew_about_impostor: 0.005,
        impostor_about_partner: 2.4,
    };
    /// The same about an earlier round.
    pub const VOUCHES_TOO_LATE: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 0.5,
        crew_about_impostor: 0.1,
        impostor_about_partner: 2.4,
    };
    /// An alibi. This and the next are what a pair of impostors would do for each other.
    pub const VOUCHES_ALIBI: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 1.4,
        crew_about_impostor: 1.0,
        impostor_about_partner: 2.8,
    };
    /// Being in dispute with the same player as the other is.
    pub const BACKS_A_CHARGE: StatementLikelihood = StatementLikelihood {
        crew_about_crew: 1.0,
        crew_about_impostor: 1.0,
        impostor_about_partner: 4.0,
    };

    // The bounds on all that one speaker says.
    /// The least likelihood for a set that the speaker is in, and for one that it is not in.
    pub const MIN_LIKELIHOOD_IF_IMPOSTOR: f32 = 0.4;
    pub const MIN_LIKELIHOOD_IF_CREW: f32 = 0.002;
    /// The most that it can raise one time of death, and one killer at a time.
    pub const MAX_WEIGHT_OF_A_TIME: f32 = 2.5;
    pub const MAX_WEIGHT_OF_A_KILLER: f32 = 2.3;
    /// The share of an honest speaker's word that counts.
    pub const TRUST_IN_THE_HONEST: f32 = 0.97;
}
