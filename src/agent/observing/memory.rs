//! What a player remembers of the current round.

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
pub(in crate::agent) struct Trail(pub Vec<Mark>);

impl Trail {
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

#[derive(Clone, Default)]
pub(in crate::agent) struct Memory {
    pub round_began: Tick,
    /// The last edit in this round. Nothing before it says where anyone could be after it.
    pub disturbed: Option<Tick>,
    pub living: PlayerSet,
    /// By player; the own trail too.
    pub trails: [Trail; MAX_PLAYERS],
    /// The shortest that this player's sight has been in this round.
    pub least_radius: f64,
    /// These two outlast a change of the rules in this round, which must not make a true claim false.
    pub widest_crew_radius: f64,
    pub had_visual_tasks: bool,
    /// By player.
    pub using: [Option<ConsoleUse>; MAX_PLAYERS],
    pub bar_moved: Option<Tick>,
    pub crimes: Vec<Crime>,
    pub bodies: Vec<FoundBody>,
    pub locks: Vec<SeenLock>,
    pub head_count: Option<HeadCount>,
    /// Those who were near enough to see this impostor, or its partner, kill.
    pub exposed_to: PlayerSet,
}

impl Memory {
    pub fn begin_round(tick: Tick, living: PlayerSet) -> Self {
        Self {
            round_began: tick,
            living,
            least_radius: f64::MAX,
            ..Self::default()
        }
    }

    pub fn trail(&self, player: PlayerId) -> &Trail {
        &self.trails[player.index()]
    }

    /// Whether a player seen at `tick` was also seen at the glance before.
    pub fn follows_on(&self, common: &CommonKnowledge, player: PlayerId) -> bool {
        self.trail(player).last().is_some_and(|last| {
            common.tick.0 - last.tick.0 <= common.rules.agents.glance_interval
                && self.is_undisturbed(last.tick, common.tick)
        })
    }

    pub fn is_undisturbed(&self, a: Tick, b: Tick) -> bool {
        self.disturbed.is_none_or(|edit| a.min(b) > edit)
    }

    pub fn mark(&mut self, common: &CommonKnowledge, player: PlayerId, at: Point) {
        let unbroken = self.follows_on(common, player);
        self.trails[player.index()].extend(Mark {
            tick: common.tick,
            at,
            unbroken,
        });
    }

    pub fn note_use(&mut self, player: PlayerId, sighting: Sighting, unbroken: bool) {
        let using = &mut self.using[player.index()];
        *using = match (sighting.doing, *using) {
            (Doing::Using(console), Some(ongoing)) if ongoing.console == console && unbroken => {
                Some(ongoing)
            }
            (Doing::Using(console), _) => Some(ConsoleUse {
                console,
                since: sighting.tick,
            }),
            _ => None,
        };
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
