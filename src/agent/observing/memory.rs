//! What a player remembers of the current round.

use std::ops::RangeInclusive;

use crate::agent::CommonKnowledge;
use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Doing, MAX_PLAYERS, PlayerId, PlayerSet, Sighting, Tick};

/// Seconds between the marks of an unbroken trail.
const MARK_INTERVAL: f64 = 0.5;

/// Within this share of the vision radius, nothing is overlooked.
const PLAIN_VIEW: f64 = 0.85;

/// Units by which a closing door may push a player aside.
const DOOR_PUSH: f64 = 2.0;

/// One sighting on a trail.
#[derive(Clone, Copy, Debug)]
pub(in crate::agent) struct Mark {
    pub tick: Tick,
    pub at: Point,
    /// The player was in view at every glance since the mark before.
    pub unbroken: bool,
}

/// Where one player was seen, oldest first. Its last mark is the latest sighting.
#[derive(Clone, Default)]
pub(in crate::agent) struct Trail(Vec<Mark>);

impl Trail {
    pub fn marks(&self) -> &[Mark] {
        &self.0
    }

    /// Adds the latest sighting. While the player stays in view, it replaces the last mark until that
    /// is [`MARK_INTERVAL`] after the one before, which keeps a trail short.
    fn extend(&mut self, mark: Mark) {
        match &mut self.0[..] {
            [.., before, last]
                if mark.unbroken
                    && last.unbroken
                    && last.tick.since(before.tick) < MARK_INTERVAL =>
            {
                *last = mark;
            }
            _ => self.0.push(mark),
        }
    }

    /// The last mark up to `tick` and the first one after it.
    pub fn around(&self, tick: Tick) -> [Option<Mark>; 2] {
        let after = self.0.partition_point(|mark| mark.tick <= tick);
        [
            after.checked_sub(1).map(|index| self.0[index]),
            self.0.get(after).copied(),
        ]
    }

    /// The mark that is nearest in time to `tick`.
    pub fn nearest(&self, tick: Tick) -> Option<Mark> {
        self.around(tick)
            .into_iter()
            .flatten()
            .min_by_key(|mark| mark.tick.0.abs_diff(tick.0))
    }

    pub fn last(&self) -> Option<Mark> {
        self.0.last().copied()
    }

    /// Each stretch in which the player never left sight.
    pub fn stretches(&self) -> impl Iterator<Item = &[Mark]> {
        self.0.chunk_by(|_, next| next.unbroken)
    }
}

/// A kill that this player saw or committed.
#[derive(Clone, Copy)]
pub(in crate::agent) struct Crime {
    pub killer: PlayerId,
    pub victim: PlayerId,
    pub at: Point,
    pub tick: Tick,
}

/// A kill that this player saw without making out the killer.
#[derive(Clone, Copy)]
pub(in crate::agent) struct CrowdKill {
    pub suspects: PlayerSet,
    pub victim: PlayerId,
    pub tick: Tick,
}

/// A body that this player came across.
#[derive(Clone, Copy)]
pub(in crate::agent) struct FoundBody {
    pub victim: PlayerId,
    pub at: Point,
    pub first_seen: Tick,
}

/// A player at a console, in view all the while.
#[derive(Clone, Copy)]
pub(in crate::agent) struct ConsoleUse {
    pub console: ConsoleId,
    pub since: Tick,
}

/// A room that was found locked.
#[derive(Clone, Copy)]
pub(in crate::agent) struct SeenLock {
    pub room: AreaId,
    pub tick: Tick,
}

/// What the admin table showed.
#[derive(Clone)]
pub(in crate::agent) struct HeadCount {
    pub tick: Tick,
    pub rooms: Vec<(AreaId, u32)>,
}

/// How a sighting of a player follows on from the one before.
pub(in crate::agent) struct Continuity {
    /// The player was in view at the glance before too.
    pub unbroken: bool,
    /// The sighting before, if there was one in this round.
    pub before: Option<Mark>,
    /// The console that the player was using then.
    pub used: Option<ConsoleUse>,
}

/// What one player has seen since the last meeting. Each round starts with a new one.
#[derive(Clone, Default)]
pub(in crate::agent) struct Memory {
    round_began: Tick,
    disturbed: Option<Tick>,
    living: PlayerSet,
    /// By player; the own trail too.
    trails: [Trail; MAX_PLAYERS],
    min_radius: f64,
    max_crew_radius: f64,
    had_visual_tasks: bool,
    /// By player.
    using: [Option<ConsoleUse>; MAX_PLAYERS],
    bar_moved: Option<Tick>,
    crimes: Vec<Crime>,
    crowd_kills: Vec<CrowdKill>,
    bodies: Vec<FoundBody>,
    locks: Vec<SeenLock>,
    head_count: Option<HeadCount>,
    exposed_to: PlayerSet,
}

impl Memory {
    /// The empty memory of a round that begins at `tick`.
    pub fn begin_round(tick: Tick, living: PlayerSet) -> Self {
        Self {
            round_began: tick,
            living,
            min_radius: f64::MAX,
            ..Self::default()
        }
    }

    pub fn round_began(&self) -> Tick {
        self.round_began
    }

    /// The last edit in this round. Nothing before it says where anyone could be after it.
    pub fn disturbed(&self) -> Option<Tick> {
        self.disturbed
    }

    /// Who was alive when the round, or else its meeting, began.
    pub fn living(&self) -> PlayerSet {
        self.living
    }

    /// The shortest that this player's sight has been in this round.
    pub fn min_radius(&self) -> f64 {
        self.min_radius
    }

    /// The furthest that the rules let the crew see in this round. A change of the rules must not make a
    /// true claim false.
    pub fn max_crew_radius(&self) -> f64 {
        self.max_crew_radius
    }

    /// Whether the rules had visual tasks at any time in this round.
    pub fn had_visual_tasks(&self) -> bool {
        self.had_visual_tasks
    }

    /// When the task bar was last seen to move.
    pub fn bar_moved(&self) -> Option<Tick> {
        self.bar_moved
    }

    /// The kills that this player saw or committed, oldest first.
    pub fn crimes(&self) -> &[Crime] {
        &self.crimes
    }

    /// Whether this player saw the victim die, whether or not it could tell the killer.
    pub fn saw_death_of(&self, victim: PlayerId) -> bool {
        self.crimes.iter().any(|crime| crime.victim == victim)
            || self.crowd_kills.iter().any(|kill| kill.victim == victim)
    }

    /// Whether this player saw a kill in that time which was, or may have been, the other's.
    pub fn may_have_killed(&self, player: PlayerId, time: RangeInclusive<Tick>) -> bool {
        self.crimes
            .iter()
            .any(|crime| crime.killer == player && time.contains(&crime.tick))
            || self
                .crowd_kills
                .iter()
                .any(|kill| kill.suspects.contains(player) && time.contains(&kill.tick))
    }

    pub fn bodies(&self) -> &[FoundBody] {
        &self.bodies
    }

    pub fn locks(&self) -> &[SeenLock] {
        &self.locks
    }

    /// Those who were near enough to see this impostor, or its partner, kill.
    pub fn exposed_to(&self) -> PlayerSet {
        self.exposed_to
    }

    /// What the admin table last showed.
    pub fn head_count(&self) -> Option<&HeadCount> {
        self.head_count.as_ref()
    }

    /// Where a player was seen in this round. This player's own way is a trail too.
    pub fn trail(&self, player: PlayerId) -> &Trail {
        &self.trails[player.index()]
    }

    /// Whether a player who is seen now was also seen at the glance before.
    fn follows_on(&self, common: &CommonKnowledge, player: PlayerId) -> bool {
        self.trail(player).last().is_some_and(|last| {
            common.tick.0 - last.tick.0 <= common.rules.agents.glance_interval
                && self.is_undisturbed(last.tick, common.tick)
        })
    }

    /// Whether both ticks are after this round's last edit, so that distances between them can be trusted.
    pub fn is_undisturbed(&self, a: Tick, b: Tick) -> bool {
        self.disturbed.is_none_or(|edit| a.min(b) > edit)
    }

    /// Extends a player's trail, and says whether the player was in view at the glance before too.
    fn mark(&mut self, common: &CommonKnowledge, player: PlayerId, at: Point) -> bool {
        let unbroken = self.follows_on(common, player);
        self.trails[player.index()].extend(Mark {
            tick: common.tick,
            at,
            unbroken,
        });
        unbroken
    }

    /// Remembers a sighting of another player.
    pub fn note_sighting(
        &mut self,
        common: &CommonKnowledge,
        player: PlayerId,
        sighting: Sighting,
    ) -> Continuity {
        let before = self.trail(player).last();
        let unbroken = self.mark(common, player, sighting.at);
        let using = &mut self.using[player.index()];
        let used = *using;
        *using = match (sighting.doing, used) {
            (Doing::Using(console), Some(ongoing)) if ongoing.console == console && unbroken => {
                Some(ongoing)
            }
            (Doing::Using(console), _) => Some(ConsoleUse {
                console,
                since: sighting.tick,
            }),
            _ => None,
        };
        Continuity {
            unbroken,
            before,
            used,
        }
    }

    /// Remembers where this player, `me`, stood at a glance, and how far it could see.
    pub fn note_glance(
        &mut self,
        common: &CommonKnowledge,
        me: PlayerId,
        from: Point,
        radius: f64,
    ) {
        self.mark(common, me, from);
        self.min_radius = self.min_radius.min(radius);
        self.max_crew_radius = self.max_crew_radius.max(common.rules.vision.crew_radius);
        self.had_visual_tasks |= common.rules.tasks.visual;
    }

    pub fn note_body(&mut self, tick: Tick, victim: PlayerId, at: Point) {
        self.bodies.push(FoundBody {
            victim,
            at,
            first_seen: tick,
        });
    }

    /// Remembers a kill, and the body that it left.
    pub fn note_kill(&mut self, crime: Crime) {
        self.crimes.push(crime);
        self.note_body(crime.tick, crime.victim, crime.at);
    }

    /// Remembers a kill in a crowd, and the body that it left.
    pub fn note_crowd_kill(&mut self, kill: CrowdKill, at: Point) {
        self.crowd_kills.push(kill);
        self.note_body(kill.tick, kill.victim, at);
    }

    /// Remembers crewmates who may have seen this impostor's team kill.
    pub fn note_exposure(&mut self, onlookers: PlayerSet) {
        self.exposed_to = self.exposed_to | onlookers;
    }

    pub fn note_lock(&mut self, tick: Tick, room: AreaId) {
        self.locks.push(SeenLock { room, tick });
    }

    pub fn note_task_bar_moved(&mut self, tick: Tick) {
        self.bar_moved = Some(tick);
    }

    pub fn note_head_count(&mut self, tick: Tick, rooms: Vec<(AreaId, u32)>) {
        self.head_count = Some(HeadCount { tick, rooms });
    }

    pub fn note_edit(&mut self, tick: Tick) {
        self.disturbed = Some(tick);
    }

    /// Remembers who came to the meeting, and so is still alive.
    pub fn note_living(&mut self, living: PlayerSet) {
        self.living = living;
    }

    /// Those of `among` seen in the last `seconds` within `range` of `place`.
    pub fn seen_near(
        &self,
        now: Tick,
        among: PlayerSet,
        seconds: f64,
        place: Point,
        range: f64,
    ) -> PlayerSet {
        let near = |mark: Mark| now.since(mark.tick) <= seconds && mark.at.within(range, place);
        among
            .iter()
            .filter(|&player| self.trail(player).last().is_some_and(near))
            .collect()
    }
}

/// Whether someone at `eye` could hardly have missed what was at `place`, with no door closed.
pub(in crate::agent) fn in_plain_view(
    common: &CommonKnowledge,
    eye: Point,
    place: Point,
    radius: f64,
) -> bool {
    eye.within(radius * PLAIN_VIEW, place) && common.level.sight.sees(eye, place, &DoorSet::NONE)
}

/// Whether nobody can walk from one place to the other in `seconds`.
pub(in crate::agent) fn is_too_far(
    common: &CommonKnowledge,
    from: Point,
    to: Point,
    seconds: f64,
) -> bool {
    let reach = common.rules.game.walk_speed * seconds.abs() + DOOR_PUSH;
    common.level.walking_distance(from, to) > reach
        && common
            .level
            .router
            .path(from, to, &DoorSet::NONE)
            .is_ok_and(|path| path.length() > reach)
}
