//! Every weight in a built-in agent's scores.
//!
//! A choice's score is a sum of points, and the highest wins. A task next door is worth about 0.85.
//! A weight named `PER_..` is multiplied by that quantity, and one named for a trait of the
//! [`Temperament`](super::Temperament) by that trait. `LIKING` is multiplied by a seeded number from -1 to 1.

/// For either side.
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
}

pub mod crew {
    pub const TASK: f64 = 0.85;
    pub const TASK_DILIGENCE: f64 = 0.05;
    pub const TASK_LONGEST_WALK: f64 = -0.55;
    pub const TASK_PER_THREAT: f64 = -0.3;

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

    pub const SKIP_BOLDNESS: f64 = -0.06;
    pub const SKIP_LAST_CHANCE: f64 = -0.08;
}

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

    pub const KILL: f64 = 1.3;
    pub const KILL_PER_WITNESS: f64 = -1.8;
    /// A partner can kill the one witness.
    pub const KILL_PER_DOOMED_WITNESS: f64 = -0.1;
    pub const KILL_PER_PASSER_BY: f64 = -0.75;
    /// These two are the shares of the fear of witnesses that go.
    pub const CAUTION_BOLDNESS: f64 = 0.25;
    pub const CAUTION_AT_FULL_TASK_BAR: f64 = 0.5;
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

    pub const REPORT: f64 = -0.3;
    pub const REPORT_WHEN_CAUGHT: f64 = 2.2;
    pub const REPORT_OWN_KILL: f64 = 1.9;
    pub const REPAIR_CRITICAL: f64 = -0.5;
    pub const REPAIR_HARMLESS: f64 = 0.3;

    pub const SABOTAGE_LIKING: f64 = 0.25;
    pub const SABOTAGE_AT_FULL_TASK_BAR: f64 = 1.1;
    pub const LIGHTS_READY_TO_KILL: f64 = 0.5;
    pub const LIGHTS_PER_CREWMATE: f64 = 0.35;
    pub const CRITICAL_FAR_FROM_A_BODY: f64 = 1.1;
    pub const CRITICAL_WITH_FEW_LEFT: f64 = 0.4;
    /// Nobody can press the button during a sabotage.
    pub const CRITICAL_WHEN_EXPOSED: f64 = 0.6;
    pub const LOCK: f64 = 1.3;

    /// So an impostor joins a vote against a crewmate whom the crew suspects more than this.
    pub const SKIP: f64 = 0.3;
    pub const SKIP_LAST_CHANCE: f64 = -0.2;
    pub const EJECT_PARTNER_LAST_CHANCE: f64 = -0.3;
}
