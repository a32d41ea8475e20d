//! What one player sees or hears.

use crate::geom::Point;
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Ballot, Claim, PlayerId, PlayerSet, Role, Tick, Vote};

/// Something that one player perceived. Minds learn of the world in no other way.
#[derive(Clone, Debug, PartialEq)]
pub enum Observation {
    /// Play starts, or goes on after a meeting, with these players around the button.
    RoundBegan {
        living: PlayerSet,
    },
    Saw(PlayerId, Sighting),
    /// Ends each glance: where the observer stood, and how far it could see.
    Looked {
        from: Point,
        radius: f64,
    },
    /// `murdered` is false for the victim of an intervention.
    SawBody {
        victim: PlayerId,
        at: Point,
        murdered: bool,
    },
    /// A killer gets this too.
    SawKill {
        killer: PlayerId,
        victim: PlayerId,
        at: Point,
    },
    /// The killer is one of the `suspects`, who all stood within reach of the victim.
    SawKillInCrowd {
        suspects: PlayerSet,
        victim: PlayerId,
        at: Point,
    },
    SawVent {
        player: PlayerId,
        at: Point,
    },
    /// A closed door of this room came into view.
    SawLockedRoom(AreaId),
    TaskBarMoved,
    /// Heads and bodies in each room that has any.
    HeadCount(Vec<(AreaId, u32)>),
    /// A report names the victim and the place, but nobody is told when the kill was.
    MeetingBegan {
        caller: PlayerId,
        body: Option<SeenBody>,
        living: PlayerSet,
        murdered: PlayerSet,
    },
    Heard(PlayerId, Claim),
    HeardSpeech(PlayerId, String),
    /// The role is there if ejections reveal it, and the votes unless they are anonymous.
    Verdict {
        votes: Vec<Vote>,
        counts: Vec<(Ballot, u32)>,
        ejected: Option<PlayerId>,
        role: Option<Role>,
    },
    /// The player itself was killed or ejected, and is now a ghost.
    Died {
        ejected: bool,
    },
    /// The game was edited, so anyone may now be anywhere.
    Disturbed,
    GameOver {
        cause: crate::sim::Cause,
        impostors: PlayerSet,
    },
}

/// A body, without the time of death, which looking does not tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenBody {
    pub victim: PlayerId,
    pub at: Point,
}

/// When and where a player was seen, and what it was doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub tick: Tick,
    pub at: Point,
    pub doing: Doing,
}

/// What an onlooker can tell of an activity. A pretence looks like any other work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Standing,
    Walking,
    Using(ConsoleId),
    VisualTask,
}
