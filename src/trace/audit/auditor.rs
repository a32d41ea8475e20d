//! Judges each frame and event as it comes, and joins the faults into findings.

use std::collections::BTreeMap;

use super::facts::{Facts, Instant, Slack};
use super::finding::{Finding, FindingKind, Obstacle};
use super::movement::{Walkers, is_inside_wall};
use super::sight::Pair;
use crate::geom::{DoorSet, Segment};
use crate::sim::{EventKind, MAX_SEATS, PlayerId, PlayerSet, SabotageKind};
use crate::trace::builder::FrameTime;

/// Past this many, no new finding is begun.
const MAX_FINDINGS: usize = 20_000;

/// Seconds after a player's death by which frames are expected to show it as a ghost.
const DYING_SECONDS: f64 = 3.0;

/// Seconds that a game gets to receive a new map, build it, and move its players out of the new walls.
const NEW_MAP_SECONDS: f64 = 1.0;

/// What tells one stretch from another.
type Subject = (FindingKind, PlayerId, Option<PlayerId>);

/// What a game has reported that could not be judged.
#[derive(Default)]
struct Gaps {
    has_sightings: bool,
    lacks_radius: bool,
    lacks_kill_range: bool,
    lacks_ghost_state: bool,
    lacks_dimmed_radius: bool,
}

/// The audit of one game.
pub struct Auditor {
    slack: Slack,
    findings: Vec<Finding>,
    /// The index of each finding that may go on, which is one that held in the last frame.
    open: BTreeMap<Subject, usize>,
    last_frame: FrameTime,
    walkers: Walkers,
    /// These three are what events have told, and frames need not repeat.
    in_vents: PlayerSet,
    dying: PlayerSet,
    are_lights_out: bool,
    /// By seat, the time until which an event explains any move.
    excused_until: [f64; MAX_SEATS],
    /// By seat, the time of the last death that an event told of.
    died_at: [f64; MAX_SEATS],
    /// The time of the first frame on a new map. `None` until that frame has come.
    new_map_since: Option<f64>,
    /// Each waits for a frame at or after its time.
    kills: Vec<(FrameTime, Pair)>,
    gaps: Gaps,
}

impl Auditor {
    pub fn new(slack: Slack) -> Self {
        Self {
            slack,
            findings: Vec::new(),
            open: BTreeMap::new(),
            last_frame: FrameTime::default(),
            walkers: Walkers::default(),
            in_vents: PlayerSet::NONE,
            dying: PlayerSet::NONE,
            are_lights_out: false,
            excused_until: [f64::NEG_INFINITY; MAX_SEATS],
            died_at: [f64::NEG_INFINITY; MAX_SEATS],
            new_map_since: Some(f64::NEG_INFINITY),
            kills: Vec::new(),
            gaps: Gaps::default(),
        }
    }

    pub fn slack(&self) -> Slack {
        self.slack
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// A sentence for each thing that could not be judged.
    pub fn unjudged(&self, has_map: bool) -> Vec<&'static str> {
        let gaps = [
            (
                !has_map,
                "Walls and missed sightings are not judged: the game has no map.",
            ),
            (
                !self.gaps.has_sightings,
                "Sight is not judged: no player has `sees`.",
            ),
            (
                self.gaps.lacks_radius,
                "The reach of sight is not judged for a player with no `radius`, unless the tunables have vision.crew_radius or vision.impostor_radius.",
            ),
            (
                self.gaps.lacks_kill_range,
                "The range of kills is not judged: the tunables have no kill.range.",
            ),
            (
                self.gaps.lacks_ghost_state,
                "A player who died by an event is not judged until its `state` makes it a ghost, or it walks on as `alive`.",
            ),
            (
                self.gaps.lacks_dimmed_radius,
                "Missed sightings are not judged while only an event says that the lights are out: give `sabotage` or `radius` in frames.",
            ),
            (
                self.findings.len() >= MAX_FINDINGS,
                "Nothing is listed past the limit of 20,000 findings.",
            ),
        ];
        gaps.into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, words)| words)
            .collect()
    }

    /// Says that the map changes with the next frame.
    pub fn note_new_map(&mut self) {
        self.new_map_since = None;
    }

    /// Whether the game may still have been on its old map at a time.
    fn is_changing_maps(&self, time: f64) -> bool {
        self.new_map_since
            .is_some_and(|since| (since..since + NEW_MAP_SECONDS).contains(&time))
    }

    /// Judges the newest frame.
    pub fn judge_frame(&mut self, facts: &Facts) {
        let Some(&when) = facts.frames.last() else {
            return;
        };
        let now = facts.at_frame(when);
        self.new_map_since.get_or_insert(when.time);
        // Kills come first, since one may explain a killer's leap.
        self.judge_kills(facts, when.time);
        self.open
            .retain(|_, &mut index| self.findings[index].to == self.last_frame);
        let before = facts.at_frame(std::mem::replace(&mut self.last_frame, when));
        // Frames that show the lights out will also show them back on.
        self.are_lights_out &= !now.frame.game_state.is_sabotaged(SabotageKind::Lights);
        for player in facts.history.seats().iter() {
            if now.is_in_meeting() {
                self.in_vents = PlayerSet::NONE;
                self.walkers.allow_jump(player);
            }
            if !now.is_in_the_open(player) {
                // From here on the frames tell what became of it.
                self.in_vents = self.in_vents.without(player);
                self.dying = self.dying.without(player);
            }
            if !now.is_in_the_open(player)
                || (self.in_vents | self.dying).contains(player)
                || self.is_changing_maps(when.time)
            {
                self.walkers.lose_track_of(player);
                if self.dying.contains(player) {
                    self.follow_dying(player, when, &now, &before);
                }
                continue;
            }
            let mut frame = FrameJudge {
                auditor: self,
                facts,
                when,
                now,
            };
            if facts.has_map {
                frame.judge_movement(player);
            }
            if now.frame.report(player).has_sightings && !now.is_in_meeting() {
                frame.judge_sight(player);
            }
        }
    }

    /// Judges a dead player again from the next frame on, if its game has let it respawn.
    fn follow_dying(&mut self, player: PlayerId, when: FrameTime, now: &Instant, before: &Instant) {
        let seconds = when.time - self.died_at[player.index()];
        let walks_alive =
            now.frame.report(player).has_state && now.place(player) != before.place(player);
        if walks_alive && seconds > DYING_SECONDS {
            self.dying = self.dying.without(player);
        }
        self.gaps.lacks_ghost_state |=
            !walks_alive && seconds > DYING_SECONDS && !now.is_in_meeting();
    }

    /// Takes in an event, which may be a kill to judge, or explain why players jump.
    pub fn judge_event(&mut self, facts: &Facts, when: FrameTime, event: &EventKind) {
        let is_walk = |kind| kind == FindingKind::WalkThroughWall;
        let everyone = facts.history.seats();
        match *event {
            EventKind::Kill {
                killer,
                victim: target,
                ..
            } => {
                self.note_death(facts, when, target);
                if let Some(player) = killer {
                    self.kills.push((when, Pair { player, target }));
                    self.judge_kills(
                        facts,
                        facts
                            .frames
                            .last()
                            .map_or(f64::NEG_INFINITY, |last| last.time),
                    );
                }
            }
            EventKind::VentEnter { player, .. } => {
                self.in_vents = self.in_vents.with(player);
                self.excuse(PlayerSet::only(player), when.time, is_walk);
            }
            EventKind::VentExit { player, .. } => {
                self.in_vents = self.in_vents.without(player);
                self.excuse(PlayerSet::only(player), when.time, is_walk);
            }
            EventKind::Sabotage {
                system: SabotageKind::Lights,
                ..
            } => self.are_lights_out = true,
            EventKind::Repair {
                system: SabotageKind::Lights,
                ..
            } => self.are_lights_out = false,
            EventKind::Report { .. } | EventKind::Emergency { .. } => {
                self.excuse(everyone, when.time, |kind| {
                    kind.is_about_sight() || is_walk(kind)
                });
            }
            EventKind::Verdict { ejected, .. } => {
                ejected
                    .into_iter()
                    .for_each(|player| self.note_death(facts, when, player));
                self.excuse(everyone, when.time, is_walk);
            }
            EventKind::Start { .. } | EventKind::Edit { .. } => {
                self.excuse(everyone, when.time, is_walk)
            }
            _ => {}
        }
    }

    /// Stops judging a player who has died by an event, until a frame says what it is.
    fn note_death(&mut self, facts: &Facts, when: FrameTime, player: PlayerId) {
        // The frames since an old event have told the rest.
        if facts
            .frames
            .last()
            .is_none_or(|last| last.time - when.time <= self.slack.time)
        {
            self.dying = self.dying.with(player);
            self.died_at[player.index()] = when.time;
        }
    }

    /// Lets players jump around `time`. A frame may come before the event that explains it, so their findings
    /// of the `explained` kinds that began then are taken back.
    fn excuse(&mut self, players: PlayerSet, time: f64, explained: impl Fn(FindingKind) -> bool) {
        let slack = self.slack.time;
        for player in players.iter() {
            let until = &mut self.excused_until[player.index()];
            *until = until.max(time + slack);
        }
        self.take_back(time - slack, |finding| {
            explained(finding.kind)
                && players.contains(finding.player)
                && finding.from.time <= time + slack
        });
    }

    /// Removes the findings that began at or after `since`, and are wrong.
    fn take_back(&mut self, since: f64, is_wrong: impl Fn(&Finding) -> bool) {
        // All but kills are added as they begin, so only the end of the list is looked at.
        let is_kill = |finding: &Finding| {
            matches!(
                finding.kind,
                FindingKind::KillThroughWall | FindingKind::KillOutOfRange
            )
        };
        let older = self
            .findings
            .iter()
            .rposition(|finding| finding.from.time < since && !is_kill(finding));
        for index in (older.map_or(0, |older| older + 1)..self.findings.len()).rev() {
            if self.findings[index].from.time >= since && is_wrong(&self.findings[index]) {
                self.findings.remove(index);
                self.open.retain(|_, open| *open != index);
                self.open
                    .values_mut()
                    .filter(|open| **open > index)
                    .for_each(|open| *open -= 1);
            }
        }
    }

    /// Judges the kills up to `time`.
    pub fn judge_kills(&mut self, facts: &Facts, time: f64) {
        for (when, pair) in Vec::from_iter(self.kills.extract_if(.., |(when, _)| when.time <= time))
        {
            self.gaps.lacks_kill_range |= !facts.known.kill_range;
            let aim = pair.aim(facts, when.time);
            if aim.has_leapt {
                self.excuse(PlayerSet::only(pair.player), when.time, |kind| {
                    kind == FindingKind::WalkThroughWall
                });
            }
            let then = facts.at_time(aim.time);
            for kind in [FindingKind::KillThroughWall, FindingKind::KillOutOfRange] {
                if pair.are_both_there(&then)
                    && !self.is_changing_maps(when.time)
                    && facts
                        .within_slack_of(aim.time)
                        .all(|instant| pair.is_fault(kind, facts, &instant))
                {
                    self.add(|| about_pair(kind, pair, facts, when, &then));
                }
            }
        }
    }

    /// Adds a finding and gives its index, unless there are too many.
    fn add(&mut self, finding: impl FnOnce() -> Finding) -> Option<usize> {
        let index = Some(self.findings.len()).filter(|&index| index < MAX_FINDINGS)?;
        self.findings.push(finding());
        Some(index)
    }
}

/// A finding about two players, as they stand at an instant.
fn about_pair(
    kind: FindingKind,
    pair: Pair,
    facts: &Facts,
    when: FrameTime,
    instant: &Instant,
) -> Finding {
    let (frame, level) = (&instant.frame, instant.frame.level);
    let line = Segment::new(instant.place(pair.player), instant.place(pair.target));
    let wall = || Obstacle::on(line, level, &level.sight, &frame.game_state.closed);
    let (obstacle, limit) = match kind {
        FindingKind::SightThroughWall => (wall(), None),
        FindingKind::KillThroughWall => (
            wall().or_else(|| Obstacle::on(line, level, &level.walk, &DoorSet::NONE)),
            None,
        ),
        FindingKind::SightPastRadius => (None, Some(*facts.radius_range(frame, pair.player).end())),
        FindingKind::KillOutOfRange => (None, Some(frame.rules.kill.range)),
        _ => (None, None),
    };
    Finding {
        kind,
        player: pair.player,
        target: Some(pair.target),
        from: when,
        to: when,
        line,
        obstacle,
        limit,
    }
}

/// The audit of one frame.
struct FrameJudge<'a, 'f> {
    auditor: &'a mut Auditor,
    facts: &'a Facts<'f>,
    when: FrameTime,
    now: Instant<'f>,
}

impl<'f> FrameJudge<'_, 'f> {
    /// Lengthens the subject's finding if it is a fault now, or begins one if it has been for all of the slack's time.
    fn judge(
        &mut self,
        subject: Subject,
        is_fault: impl Fn(&Instant<'f>) -> bool,
        finding: impl FnOnce() -> Finding,
    ) {
        if !is_fault(&self.now) {
            return;
        }
        let index = match self.auditor.open.get(&subject) {
            Some(&index) => Some(index),
            None if self
                .facts
                .within_slack_of(self.when.time)
                .skip(1)
                .all(|instant| is_fault(&instant)) =>
            {
                self.auditor.add(finding)
            }
            None => None,
        };
        if let Some(index) = index {
            self.auditor.findings[index].to = self.when;
            self.auditor.open.insert(subject, index);
        }
    }

    fn judge_movement(&mut self, player: PlayerId) {
        let (facts, when, now) = (self.facts, self.when, self.now);
        let finding = |kind, line, obstacle| Finding {
            kind,
            player,
            target: None,
            from: when,
            to: when,
            line,
            obstacle,
            limit: None,
        };
        let at = now.place(player);
        self.judge(
            (FindingKind::InsideWall, player, None),
            |instant| is_inside_wall(facts, instant, player),
            || {
                finding(
                    FindingKind::InsideWall,
                    Segment::new(at, at),
                    Obstacle::around(at, now.frame.level),
                )
            },
        );
        if when.time <= self.auditor.excused_until[player.index()] {
            self.auditor.walkers.lose_track_of(player);
        }
        if let Some(crossing) = self.auditor.walkers.step(facts, when, &now, player) {
            // Its time inside a thick wall is part of that one fault.
            let is_inside =
                |own: &Finding| own.kind == FindingKind::InsideWall && own.player == player;
            self.auditor.take_back(crossing.since.time, is_inside);
            let walk = finding(
                FindingKind::WalkThroughWall,
                crossing.step,
                crossing.obstacle,
            );
            self.auditor.add(|| walk);
        }
    }

    fn judge_sight(&mut self, player: PlayerId) {
        let (facts, when, now) = (self.facts, self.when, self.now);
        let radius = facts.radius_range(&now.frame, player);
        self.auditor.gaps.has_sightings = true;
        self.auditor.gaps.lacks_radius |= radius.end().is_infinite();
        // A game that has only just begun may not have looked yet.
        let has_had_time = when.time - facts.frames[0].time >= facts.slack.time;
        let is_dimmed_unseen = self.auditor.are_lights_out
            && now.frame.report(player).vision_radius.is_none()
            && !now.frame.game_state.is_sabotaged(SabotageKind::Lights);
        self.auditor.gaps.lacks_dimmed_radius |= is_dimmed_unseen;
        let unseeable = self.auditor.in_vents | self.auditor.dying;
        let (sees, eye) = (now.frame.status(player).sees, now.place(player));
        for target in now.frame.game_state.everyone().without(player).iter() {
            let is_exactly_in_sight = || {
                now.frame
                    .level
                    .sight
                    .sees(eye, now.place(target), &now.frame.game_state.closed)
            };
            // Nearly every report agrees with exact sight, which one line settles.
            let kinds: &[FindingKind] = match sees.contains(target) {
                true if !now.frame.game_state.is_alive(target) => &[FindingKind::GhostSeen],
                true if now.frame.is_hidden(target) => &[],
                true if is_exactly_in_sight() => &[FindingKind::SightPastRadius],
                true => &[FindingKind::SightThroughWall, FindingKind::SightPastRadius],
                false
                    if has_had_time
                        && now.place(target).within(*radius.start(), eye)
                        && !is_dimmed_unseen
                        && !unseeable.contains(target)
                        && is_exactly_in_sight() =>
                {
                    &[FindingKind::SightMissed]
                }
                false => &[],
            };
            let pair = Pair { player, target };
            for &kind in kinds {
                self.judge(
                    (kind, player, Some(target)),
                    |instant| pair.is_fault(kind, facts, instant),
                    || about_pair(kind, pair, facts, when, &now),
                );
            }
        }
    }
}
