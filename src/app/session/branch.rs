//! One of the games that are open: ours or someone else's, with what the user has added to it.

use crate::game::{Bookmark, BranchId, Fork, History, Input, Run};
use crate::sim::{Edit, EventKind, Tick};
use crate::trace::Trace;

/// Where a game's history comes from.
pub enum Source {
    /// Our simulation, which can be played on, edited and forked.
    Run(Box<Run>),
    /// Someone else's game, which can only be watched.
    Trace(Box<Trace>),
}

impl From<Run> for Source {
    fn from(run: Run) -> Self {
        Self::Run(run.into())
    }
}

impl From<Trace> for Source {
    fn from(trace: Trace) -> Self {
        Self::Trace(trace.into())
    }
}

/// A game with its name, its bookmarks and its origin.
pub struct Branch {
    pub id: BranchId,
    pub source: Source,
    /// Empty until the user gives it one.
    pub name: String,
    /// In order of tick.
    pub bookmarks: Vec<Bookmark>,
    pub fork: Option<Fork>,
    /// The user has named or bookmarked it, or opened it from a file, so it never has to make room.
    pub is_kept: bool,
    /// Its [`Self::length`] when it was saved. `None` if it never was, or has been renamed since.
    saved_length: Option<usize>,
}

impl Branch {
    pub fn new(id: BranchId, source: impl Into<Source>) -> Self {
        Self {
            id,
            source: source.into(),
            name: String::new(),
            bookmarks: Vec::new(),
            fork: None,
            is_kept: false,
            saved_length: None,
        }
    }

    pub fn history(&self) -> &History {
        match &self.source {
            Source::Run(run) => run.history(),
            Source::Trace(trace) => trace.history(),
        }
    }

    /// Its run, if it is one of our own games.
    pub fn run(&self) -> Option<&Run> {
        if let Source::Run(run) = &self.source {
            Some(run)
        } else {
            None
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        if let Source::Run(run) = &mut self.source {
            Some(run)
        } else {
            None
        }
    }

    /// Its trace, if it is someone else's game.
    pub fn trace(&self) -> Option<&Trace> {
        if let Source::Trace(trace) = &self.source {
            Some(trace)
        } else {
            None
        }
    }

    pub fn trace_mut(&mut self) -> Option<&mut Trace> {
        if let Source::Trace(trace) = &mut self.source {
            Some(trace)
        } else {
            None
        }
    }

    /// Whether it is a game that is sending its frames right now.
    pub fn is_attached(&self) -> bool {
        self.trace().is_some_and(Trace::is_live)
    }

    /// How much has come into it from outside: the inputs of a run, or the bytes of a trace.
    pub fn length(&self) -> usize {
        match &self.source {
            Source::Run(run) => run.log().len(),
            Source::Trace(trace) => trace.bytes(),
        }
    }

    /// Whether it holds what a seed cannot bring back: a person's play, outside answers, or a game's frames.
    pub fn is_played(&self) -> bool {
        match &self.source {
            Source::Run(run) => run.is_played_from_outside(),
            Source::Trace(trace) => trace.has_frames(),
        }
    }

    /// Whether the user has named, forked, played or watched it, and no file holds it as it is now.
    pub fn is_unsaved(&self) -> bool {
        let is_users = self.is_kept || self.fork.is_some() || self.is_played();
        is_users && self.saved_length != Some(self.length())
    }

    /// Notes that a file holds it as it is now.
    pub fn mark_saved(&mut self) {
        self.saved_length = Some(self.length());
    }

    pub(super) fn mark_unsaved(&mut self) {
        self.saved_length = None;
    }

    /// Ends the processes of its outside agents, which start again when they are needed.
    pub(super) fn stop_outside_minds(&mut self) {
        if let Some(run) = self.run_mut() {
            run.stop_outside_minds();
        }
    }

    /// Its name, or else what made it.
    pub fn title(&self) -> String {
        if !self.name.is_empty() {
            return self.name.clone();
        }
        let run = match &self.source {
            Source::Run(run) => run,
            Source::Trace(trace) if trace.is_live() => return format!("{}, live", trace.title()),
            Source::Trace(trace) => {
                return format!("{}, {}", trace.title(), trace.history().last());
            }
        };
        let history = run.history();
        let Some(Fork { tick, .. }) = self.fork else {
            let played = run
                .keyboard_player(Tick::NEVER)
                .map(|player| format!(", played as {player}"));
            return format!("Seed {}{}", history.seed, played.unwrap_or_default());
        };
        if let Some(rules) = rules_changed_at(run, tick) {
            return format!("{tick}: {rules}");
        }
        let mut events = history
            .at(tick)
            .events()
            .iter()
            .rev()
            .take_while(|event| event.tick == tick);
        let what = events.find_map(|event| {
            if let EventKind::Edit { what } = &event.kind {
                Some(&**what)
            } else {
                None
            }
        });
        let steered = run
            .keyboard_player(tick)
            .map(|player| format!("played on as {player}"));
        format!(
            "{tick}: {}",
            what.or(steered.as_deref()).unwrap_or("no change")
        )
    }
}

/// If the last edit at a tick was to the rules: how they then differ from those before it, in short.
fn rules_changed_at(run: &Run, tick: Tick) -> Option<String> {
    let Some((_, Input::Edit(Edit::Rules(after), _))) =
        run.log_until(tick).last().filter(|(at, _)| *at == tick)
    else {
        return None;
    };
    let before = if tick == Tick(0) {
        &run.setup().params
    } else {
        run.history().at(tick.plus(-1)).rules
    };
    let mut changed = after.differences_in_play(before);
    let first = changed.next()?;
    let more = match changed.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    Some(format!("{} = {}{more}", first.key, first.get(after)))
}
