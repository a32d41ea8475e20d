//! One game of a trace, which takes in its lines one at a time.

use std::collections::VecDeque;
use std::hash::Hasher;
use std::sync::Arc;

use serde_json::Value as Json;

use super::audit::{Auditor, Facts, Finding, Slack};
use super::builder::{Builder, FrameTime};
use super::lines::Lines;
use super::message::{self, Hello, LineError, Message, Place, Received, VERSION};
use super::notes::{Note, Notes};
use super::tuning::{GameTunable, GameTuning, KnownRules};
use super::{Units, View, events, ground};
use crate::files;
use crate::game::History;
use crate::map::{Level, MapError};
use crate::sim::{Event, TICKS_PER_SECOND, Tick};

/// The most bytes of messages that one game may have. It bounds all that is kept of them.
const MAX_BYTES: usize = 1 << 30;
const MAX_MAPS: usize = 256;
const MAX_WAITING_EVENTS: usize = 10_000;
/// How many of the latest places are kept to check the units by, and the ticks between those of one player.
const SAMPLED_PLACES: usize = 256;
const SAMPLE_INTERVAL: u32 = 30;

/// What a game's `hello` says besides its state.
#[derive(Clone, Default)]
pub struct About {
    pub name: String,
    /// It takes `pause`, `resume` and `step`.
    pub steps: bool,
    pub takes_maps: bool,
    /// A hash of the map that it gave, by which the same game is known when it starts again.
    pub own_map: Option<u64>,
}

/// One game of someone else's: its history, what the audit found in it, and its lines.
pub struct Trace {
    view: View,
    about: Option<About>,
    builder: Builder,
    tuning: GameTuning,
    known_rules: KnownRules,
    auditor: Auditor,
    notes: Notes,
    refusal: Option<Note>,
    /// Events that are ahead of the frames, with the numbers of their lines.
    waiting_events: VecDeque<(usize, message::Event)>,
    /// Places as the game gave them, and the tick from which the next are due.
    sampled_places: VecDeque<Place>,
    next_sample: Tick,
    /// `None` for a game that will not be saved or read again.
    lines: Option<Lines>,
    /// Of the events since that was last asked for.
    earliest_new_event: Tick,
    first_line: usize,
    bytes: usize,
    maps: usize,
    is_finished: bool,
}

impl Trace {
    /// A game that has said nothing yet, and whose first line will have that number.
    pub fn new(view: View, first_line: usize) -> Result<Self, MapError> {
        let level = view.level.clone().map_or_else(ground::nothing, Ok)?;
        let tuning = GameTuning::default();
        let (rules, known_rules) = tuning.rules(&view.rules);
        let mut notes = Notes::default();
        notes.line = first_line - 1;
        Ok(Self {
            builder: Builder::new(level, rules, view.units.unwrap_or_default()),
            auditor: Auditor::new(slack_for(&view, &tuning)),
            view,
            about: None,
            tuning,
            known_rules,
            notes,
            refusal: None,
            waiting_events: VecDeque::new(),
            sampled_places: VecDeque::new(),
            next_sample: Tick(0),
            lines: Some(Lines::default()),
            first_line,
            earliest_new_event: Tick::NEVER,
            bytes: 0,
            maps: 0,
            is_finished: false,
        })
    }

    /// Keeps no copy of the lines, which saves time and memory where the game is only judged.
    pub fn without_lines(self) -> Self {
        Self {
            lines: None,
            ..self
        }
    }

    /// Starts to read the same lines in another way.
    pub fn read_again(&self, view: View) -> Result<Rereading, MapError> {
        Ok(Rereading {
            again: Self::new(view, self.first_line)?.without_lines().into(),
            pieces_read: 0,
        })
    }

    /// The tick of the earliest event that has come since the last call, or [`Tick::NEVER`].
    pub fn take_earliest_new_event(&mut self) -> Tick {
        std::mem::replace(&mut self.earliest_new_event, Tick::NEVER)
    }

    /// Whether a line belongs to the next game. A `hello` before any frame only starts this one over.
    pub fn is_ended_by(&self, received: &Received) -> bool {
        received.is_hello() && self.has_frames()
    }

    /// Takes in the next line. One that cannot be read is noted and passed over.
    pub fn take(&mut self, Received { line, message }: Received) {
        debug_assert!(!self.is_finished);
        self.notes.line += 1;
        self.bytes = self.bytes.saturating_add(line.len() + 1);
        if self.bytes > MAX_BYTES {
            return self.pass_over(LineError::PastLimit("1 GiB of messages"));
        }
        if let Some(lines) = &mut self.lines {
            lines.push(line);
        }
        if self.refusal.is_some() && !matches!(message, Ok(Message::Hello(_))) {
            return;
        }
        if let Err(error) = message.and_then(|message| self.apply(message)) {
            self.pass_over(error);
        }
    }

    fn pass_over(&mut self, error: LineError) {
        if error.ends_game() {
            self.refusal.get_or_insert_with(|| Note {
                line: self.notes.line,
                text: error.to_string(),
            });
        } else {
            self.notes.add(format_args!("{error}; it is passed over"));
        }
    }

    fn apply(&mut self, message: Message) -> Result<(), LineError> {
        match message {
            Message::Blank => {}
            Message::Hello(hello) => self.begin(*hello)?,
            Message::Frame(frame) => self.add_frame(frame)?,
            Message::Event(event) if self.is_due(&event) => self.add_event(event)?,
            Message::Event(_) if self.waiting_events.len() == MAX_WAITING_EVENTS => {
                return Err(LineError::PastLimit("10,000 events ahead of its frames"));
            }
            Message::Event(event) => {
                self.builder.tick_at(event.time)?;
                let index = self
                    .waiting_events
                    .partition_point(|(_, other)| other.time <= event.time);
                self.waiting_events.insert(index, (self.notes.line, event));
            }
            Message::Set(values) => {
                self.tuning.set(values, &mut self.notes);
                let (rules, _) = self.tuning.rules(&self.view.rules);
                self.builder.rules = rules;
            }
            Message::Map(_) if self.view.level.is_some() => self.auditor.note_new_map(),
            Message::Map(_) if self.maps == MAX_MAPS => {
                return Err(LineError::TooManyMaps(MAX_MAPS));
            }
            Message::Map(map) => {
                self.maps += 1;
                self.builder.set_level(compile(&map)?);
                self.auditor.note_new_map();
            }
            Message::Unknown(kind) => self.notes.add_once(format!(
                "there is no message of the type `{kind:.60}`; it is passed over"
            )),
        }
        Ok(())
    }

    fn begin(&mut self, hello: Hello) -> Result<(), LineError> {
        if let Some(earlier) = self.refusal.take() {
            self.notes.add(format_args!(
                "the game before this `hello` is passed over, at {earlier}"
            ));
        }
        if let Some(version) = hello
            .version
            .filter(|&version| version != f64::from(VERSION))
        {
            return Err(LineError::OtherVersion(version));
        }
        let own_units = Units {
            scale: hello.scale.unwrap_or(1.0),
            y_up: hello.y_up,
        };
        let units = self.view.units.unwrap_or(own_units);
        if !Units::SCALES.contains(&units.scale) {
            return Err(LineError::BadHello(
                "`scale` must be from 0.000001 to 1,000,000".to_owned(),
            ));
        }
        let level = match (&self.view.level, &hello.map) {
            (Some(level), _) => Ok(level.clone()),
            (None, Some(map)) => compile(map),
            (None, None) => ground::nothing().map_err(|error| LineError::BadMap(error.to_string())),
        };
        let level = level.map_err(|error| LineError::BadHello(error.to_string()))?;
        self.notes.unknown_fields(&hello.unknown, "`hello`");
        self.tuning = GameTuning::new(hello.tunables, units.scale, &mut self.notes);
        let (rules, known_rules) = self.tuning.rules(&self.view.rules);
        self.known_rules = known_rules;
        self.builder = Builder::new(level, rules, units);
        self.waiting_events.clear();
        self.auditor = Auditor::new(slack_for(&self.view, &self.tuning));
        let name = hello.name.unwrap_or_default().chars().take(80).collect();
        self.about = Some(About {
            name,
            steps: hello.steps,
            takes_maps: hello.takes_maps,
            own_map: hello.map.as_ref().map(hash_of),
        });
        let seated = self.builder.update_players(hello.players, &mut self.notes);
        seated.map(drop)
    }

    fn add_frame(&mut self, frame: message::Frame) -> Result<(), LineError> {
        if self.about.is_none() && !self.has_frames() {
            self.notes.add_once(
                "no `hello` came before this frame, so the scale is taken to be 1".to_owned(),
            );
        }
        let tick = self.builder.tick_at(frame.time)?;
        if tick >= self.next_sample {
            self.next_sample = tick.plus(SAMPLE_INTERVAL.into());
            self.sampled_places
                .extend(frame.players.iter().filter_map(|player| player.at));
            self.sampled_places
                .drain(..self.sampled_places.len().saturating_sub(SAMPLED_PLACES));
        }
        // A meeting that was called since the last frame explains this one's moves, so it comes first.
        // Before the first frame there is no clock to put an event on.
        let time = frame.time;
        self.add_waiting_events(time);
        self.builder.add_frame(frame, &mut self.notes)?;
        self.add_waiting_events(time);
        let (auditor, facts) = self.auditor_and_facts();
        auditor.judge_frame(&facts);
        Ok(())
    }

    fn is_due(&self, event: &message::Event) -> bool {
        self.builder
            .frames
            .last()
            .is_some_and(|last| event.time <= last.time)
    }

    /// Adds the waiting events up to a time.
    fn add_waiting_events(&mut self, until: f64) {
        if !self.has_frames() {
            return;
        }
        while let Some((line, event)) = self
            .waiting_events
            .pop_front_if(|(_, event)| event.time <= until)
        {
            let line_now = std::mem::replace(&mut self.notes.line, line);
            if let Err(error) = self.add_event(event) {
                self.pass_over(error);
            }
            self.notes.line = line_now;
        }
    }

    fn add_event(&mut self, event: message::Event) -> Result<(), LineError> {
        let when = FrameTime {
            time: event.time,
            tick: self.builder.tick_at(event.time)?,
        };
        let kind = events::read(event, &mut self.builder, &mut self.notes)?;
        self.builder.add_event(Event {
            tick: when.tick,
            kind: kind.clone(),
        })?;
        self.earliest_new_event = self.earliest_new_event.min(when.tick);
        let (auditor, facts) = self.auditor_and_facts();
        auditor.judge_event(&facts, when, &kind);
        Ok(())
    }

    fn auditor_and_facts(&mut self) -> (&mut Auditor, Facts<'_>) {
        let Builder {
            history,
            frames,
            has_map,
            ..
        } = &self.builder;
        let facts = Facts {
            history,
            frames,
            has_map: *has_map,
            known: self.known_rules,
            slack: self.auditor.slack(),
        };
        (&mut self.auditor, facts)
    }

    /// Says that no more lines will come.
    pub fn finish(&mut self) {
        self.add_waiting_events(f64::INFINITY);
        let (auditor, facts) = self.auditor_and_facts();
        auditor.judge_kills(&facts, f64::INFINITY);
        self.builder.finish();
        self.is_finished = true;
    }

    /// Whether more lines may come.
    pub fn is_live(&self) -> bool {
        !self.is_finished
    }

    pub fn history(&self) -> &History {
        &self.builder.history
    }

    pub fn has_frames(&self) -> bool {
        !self.builder.frames.is_empty()
    }

    /// The last frame of each tick that has one.
    pub fn frames(&self) -> &[FrameTime] {
        &self.builder.frames
    }

    /// The tick of the first frame after `tick`, or with `is_forward` unset of the last one before it.
    pub fn frame_beside(&self, tick: Tick, is_forward: bool) -> Option<Tick> {
        let frames = self.frames();
        let index = match is_forward {
            true => frames.partition_point(|frame| frame.tick <= tick),
            false => frames
                .partition_point(|frame| frame.tick < tick)
                .checked_sub(1)?,
        };
        Some(frames.get(index)?.tick)
    }

    /// What its `hello` said, once that has come.
    pub fn about(&self) -> Option<&About> {
        self.about.as_ref()
    }

    /// The game's name, or a stand-in for it.
    pub fn title(&self) -> &str {
        let name = self.about().map(|about| about.name.trim());
        name.filter(|name| !name.is_empty()).unwrap_or("Your game")
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn units(&self) -> Units {
        self.builder.units
    }

    /// The map that the game is on by now. `None` on empty ground.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.builder.has_map.then_some(&self.builder.level)
    }

    pub fn tuning(&self) -> &GameTuning {
        &self.tuning
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The line from which the game was read no further, and why, if there is one.
    pub fn refusal(&self) -> Option<&Note> {
        self.refusal.as_ref()
    }

    /// What the audit has found, in the order in which it began.
    pub fn findings(&self) -> &[Finding] {
        self.auditor.findings()
    }

    pub fn slack(&self) -> Slack {
        self.auditor.slack()
    }

    /// A sentence for each thing that the audit could not judge, with what it would need.
    pub fn unjudged(&self) -> Vec<&'static str> {
        self.auditor.unjudged(self.builder.has_map)
    }

    /// Whether most players are off the floor, which says that the units are wrong.
    pub fn is_mostly_off_floor(&self) -> bool {
        let places = Vec::from_iter(self.sampled_places.iter().copied());
        self.level().is_some_and(|level| {
            !places.is_empty() && self.units().share_on_floor(&places, level) < 0.5
        })
    }

    /// Common units that would put the players on the floor.
    pub fn better_units(&self) -> Option<Units> {
        self.units().guess_from(
            &Vec::from_iter(self.sampled_places.iter().copied()),
            self.level()?,
        )
    }

    /// The bytes of its messages. It grows with every line.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn lines(&self) -> Lines {
        self.lines.clone().unwrap_or_default()
    }
}

/// A trace that is being read again, a little at a time, while it may still grow.
pub struct Rereading {
    again: Box<Trace>,
    pieces_read: usize,
}

impl Rereading {
    pub fn view(&self) -> &View {
        &self.again.view
    }

    /// Reads some more of `trace`'s lines. Once it has caught up, it takes that trace's place and says so.
    pub fn advance(&mut self, trace: &mut Trace) -> bool {
        let (text, is_last) = trace
            .lines
            .as_ref()
            .map_or((Vec::new(), true), |lines| lines.piece(self.pieces_read));
        self.pieces_read += 1;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            self.again.take(Received::new(&line[..line.len() - 1]));
        }
        if is_last {
            if trace.is_finished {
                self.again.finish();
            }
            self.again.lines = trace.lines.take();
            self.again.earliest_new_event = Tick::NEVER;
            std::mem::swap(trace, &mut self.again);
        }
        is_last
    }
}

fn hash_of(map: &Json) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(map.to_string().as_bytes());
    hasher.finish()
}

fn compile(map: &Json) -> Result<Arc<Level>, LineError> {
    if !map.is_object() {
        return Err(LineError::BadMap(
            "it must be the map itself, as a JSON object".to_owned(),
        ));
    }
    let level = files::map_from_json(&map.to_string());
    level
        .map(Arc::new)
        .map_err(|error| LineError::BadMap(error.to_string()))
}

/// The user's slack, or else the usual one, with enough time for a game that says how seldom it looks.
fn slack_for(view: &View, tuning: &GameTuning) -> Slack {
    let ticks = tuning
        .find("agents.glance_interval")
        .map_or(0.0, GameTunable::raw);
    let usual = Slack::default();
    let time = (ticks / TICKS_PER_SECOND).clamp(usual.time, *Slack::TIMES.end());
    Slack {
        time: view.slack_time.unwrap_or(time),
        distance: view.slack_distance.unwrap_or(usual.distance),
    }
}
