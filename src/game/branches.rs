//! The runs that a user has made on one map, and which of them are on screen.

use super::{Gesture, Input, Run};
use crate::sim::{Edit, EditError, EventKind, Tick};

/// Past this many, some are [`Branches::surplus`].
pub const MAX_BRANCHES: usize = 16;

/// Low enough that there is always a branch to spare.
const MAX_NAMED: usize = 12;

/// So many make room together, so that it does not have to be done at every fork.
const SURPLUS_AT_ONCE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BranchId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub tick: Tick,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{MAX_NAMED} branches are named or bookmarked, which is the limit; save one as a recording and delete it first"
)]
pub struct TooManyKept;

/// Where a branch began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    /// It may be gone.
    pub parent: BranchId,
    pub tick: Tick,
}

pub struct Branch {
    pub id: BranchId,
    pub run: Run,
    /// Empty until the user gives it one.
    pub name: String,
    /// In order of tick.
    pub bookmarks: Vec<Bookmark>,
    pub fork: Option<Fork>,
    /// The user has named or bookmarked it, or opened it from a file, so it never has to make room.
    pub is_kept: bool,
    /// The length of its log when it was saved as a recording. `None` if it never was, or has been renamed since.
    saved_inputs: Option<usize>,
}

impl Branch {
    pub fn new(id: BranchId, run: Run) -> Self {
        Self {
            id,
            run,
            name: String::new(),
            bookmarks: Vec::new(),
            fork: None,
            is_kept: false,
            saved_inputs: None,
        }
    }

    /// Whether the user has named, forked or played it, and no recording holds it as it is now.
    pub fn is_unsaved(&self) -> bool {
        let is_users = self.is_kept || self.fork.is_some() || self.run.is_played_from_outside();
        is_users && self.saved_inputs != Some(self.run.log().len())
    }

    /// Notes that a recording holds it as it is now.
    pub fn mark_saved(&mut self) {
        self.saved_inputs = Some(self.run.log().len());
    }

    /// Its name, or else what made it.
    pub fn title(&self) -> String {
        if !self.name.is_empty() {
            return self.name.clone();
        }
        let history = self.run.history();
        let Some(Fork { tick, .. }) = self.fork else {
            let played = self
                .run
                .keyboard_player(Tick::NEVER)
                .map(|player| format!(", played as {player}"));
            return format!("Seed {}{}", history.seed, played.unwrap_or_default());
        };
        if let Some(rules) = self.rules_changed_at(tick) {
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
        let steered = self
            .run
            .keyboard_player(tick)
            .map(|player| format!("played on as {player}"));
        format!(
            "{tick}: {}",
            what.or(steered.as_deref()).unwrap_or("no change")
        )
    }

    /// If the last edit at a tick was to the rules: how they then differ from those before it, in short.
    fn rules_changed_at(&self, tick: Tick) -> Option<String> {
        let Some((_, Input::Edit(Edit::Rules(after), _))) = self
            .run
            .log_until(tick)
            .last()
            .filter(|(at, _)| *at == tick)
        else {
            return None;
        };
        let before = if tick == Tick(0) {
            &self.run.setup().params
        } else {
            self.run.history().at(tick.plus(-1)).rules
        };
        let mut changed = after.differences_in_play(before);
        let first = changed.next()?;
        let more = match changed.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        Some(format!("{} = {}{more}", first.key, first.get(after)))
    }
}

/// Never empty.
pub struct Branches {
    /// Oldest first.
    all: Vec<Branch>,
    current: BranchId,
    compared: Option<BranchId>,
    made: u32,
}

impl Branches {
    pub fn new(run: Run) -> Self {
        let first = BranchId(0);
        Self {
            all: vec![Branch::new(first, run)],
            current: first,
            compared: None,
            made: 1,
        }
    }

    /// Branches that were stored, with the newest as the current one. `None` if there are none.
    pub fn restore(mut all: Vec<Branch>) -> Option<Self> {
        all.sort_by_key(|branch| branch.id);
        all.dedup_by_key(|branch| branch.id);
        let current = all.last()?.id;
        Some(Self {
            all,
            current,
            compared: None,
            made: current.0.checked_add(1)?,
        })
    }

    pub fn all(&self) -> &[Branch] {
        &self.all
    }

    fn position(&self, id: BranchId) -> Option<usize> {
        self.all.iter().position(|branch| branch.id == id)
    }

    pub fn get(&self, id: BranchId) -> Option<&Branch> {
        self.position(id).map(|index| &self.all[index])
    }

    pub fn get_mut(&mut self, id: BranchId) -> Option<&mut Branch> {
        self.all.iter_mut().find(|branch| branch.id == id)
    }

    pub fn current(&self) -> &Branch {
        self.get(self.current).unwrap_or(&self.all[0])
    }

    pub fn current_mut(&mut self) -> &mut Branch {
        let index = self.position(self.current).unwrap_or(0);
        &mut self.all[index]
    }

    pub fn compared(&self) -> Option<&Branch> {
        self.get(self.compared?)
    }

    pub fn compared_mut(&mut self) -> Option<&mut Branch> {
        self.get_mut(self.compared?)
    }

    /// Adds a branch, and makes it the current one.
    pub fn add(&mut self, run: Run) -> &mut Branch {
        self.current = BranchId(self.made);
        self.made = self.made.saturating_add(1);
        debug_assert!(
            self.all.is_sorted_by_key(|branch| branch.id),
            "the oldest branch comes first"
        );
        self.all.push(Branch::new(self.current, run));
        self.current_mut()
    }

    /// The branches that have to make room, if there are too many: the oldest that are neither kept nor on
    /// screen, and of those the played ones last. They stay until they are deleted.
    pub fn surplus(&self) -> Vec<BranchId> {
        if self.all.len() <= MAX_BRANCHES {
            return Vec::new();
        }
        let in_use = [
            Some(self.current),
            self.compared,
            self.current().fork.map(|fork| fork.parent),
        ];
        let mut spare: Vec<&Branch> = self
            .all
            .iter()
            .filter(|branch| !branch.is_kept && !in_use.contains(&Some(branch.id)))
            .collect();
        spare.sort_by_key(|branch| branch.run.is_played_from_outside());
        spare
            .iter()
            .take(SURPLUS_AT_ONCE)
            .map(|branch| branch.id)
            .collect()
    }

    /// Whether another branch was forked from it.
    pub fn is_parent(&self, id: BranchId) -> bool {
        self.all
            .iter()
            .any(|branch| branch.fork.is_some_and(|fork| fork.parent == id))
    }

    /// Starts a new game, which is compared with none. The current one goes only if nothing was done in it.
    pub fn restart(&mut self, run: Run) {
        let is_parent = self.is_parent(self.current);
        let old = self.current_mut();
        old.run.stop_outside_minds();
        if !old.is_kept && old.run.is_untouched() && !is_parent {
            self.all.retain(|branch| branch.id != self.current);
        }
        self.compared = None;
        self.add(run);
    }

    /// Edits the current branch; in its past, a new fork of it.
    pub fn edit(
        &mut self,
        tick: Tick,
        edit: Edit,
        gesture: Option<Gesture>,
    ) -> Result<(), EditError> {
        let branch = self.current_mut();
        let Some(original) = branch.run.edit(tick, edit, gesture)? else {
            return Ok(());
        };
        let run = std::mem::replace(&mut branch.run, original);
        let parent = branch.id;
        let bookmarks = branch
            .bookmarks
            .iter()
            .filter(|bookmark| bookmark.tick <= tick)
            .cloned()
            .collect();
        // A comparison that is open follows, so that it shows this one change.
        self.compared = self.compared.and(Some(parent));
        let fork = self.add(run);
        fork.fork = Some(Fork { parent, tick });
        fork.bookmarks = bookmarks;
        Ok(())
    }

    /// Switching to the compared branch swaps the two.
    pub fn switch(&mut self, id: BranchId) {
        if id != self.current && self.get(id).is_some() {
            self.current_mut().run.stop_outside_minds();
            let old = std::mem::replace(&mut self.current, id);
            self.compared = self
                .compared
                .map(|compared| if compared == id { old } else { compared });
        }
    }

    pub fn compare(&mut self, id: Option<BranchId>) {
        self.compared = id.filter(|&id| id != self.current && self.get(id).is_some());
    }

    /// Lets `change` name or bookmark a branch, which is kept from then on.
    pub fn keep(
        &mut self,
        id: BranchId,
        change: impl FnOnce(&mut Branch),
    ) -> Result<(), TooManyKept> {
        if self
            .all
            .iter()
            .filter(|branch| branch.is_kept && branch.id != id)
            .count()
            >= MAX_NAMED
        {
            return Err(TooManyKept);
        }
        if let Some(branch) = self.get_mut(id) {
            change(branch);
            branch.bookmarks.sort_by_key(|bookmark| bookmark.tick);
            branch.is_kept = !(branch.name.is_empty() && branch.bookmarks.is_empty());
            branch.saved_inputs = None;
        }
        Ok(())
    }

    /// The last branch stays. If the current one goes, its parent or else the newest takes its place.
    pub fn delete(&mut self, id: BranchId) {
        let Some(index) = self.position(id).filter(|_| self.all.len() > 1) else {
            return;
        };
        let parent = self
            .all
            .remove(index)
            .fork
            .and_then(|fork| self.get(fork.parent));
        if id == self.current {
            self.current = parent.unwrap_or(&self.all[self.all.len() - 1]).id;
        }
        self.compare(self.compared.filter(|&compared| compared != id));
    }
}
