//! The runs that a user has made on one map, and which of them are on screen.

use super::{Gesture, Run};
use crate::sim::{Edit, EditError, EventKind, Tick};

/// Past this many, the oldest branch that is neither kept nor on screen is dropped.
const MOST_BRANCHES: usize = 16;

/// Low enough that there is always a branch to drop.
const MOST_KEPT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BranchId(u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub tick: Tick,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{MOST_KEPT} branches are named or bookmarked, which is the limit; save one as a recording and delete it first"
)]
pub struct TooManyKept;

/// Where a branch began.
#[derive(Clone, Copy)]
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
    /// The user has named or bookmarked it, so only the user drops it.
    pub is_kept: bool,
    /// It is kept, and has changed since it was last in a recording.
    pub is_unsaved: bool,
    /// It was left for a branch with another map while its own was in no file.
    pub has_unsaved_map: bool,
}

impl Branch {
    /// Its name, or else what made it.
    pub fn title(&self) -> String {
        if !self.name.is_empty() {
            return self.name.clone();
        }
        let history = self.run.history();
        let Some(Fork { tick, .. }) = self.fork else { return format!("Seed {}", history.seed) };
        let mut events = history.at(tick).events().iter().rev().take_while(|event| event.tick == tick);
        let what = events
            .find_map(|event| if let EventKind::Edit { what } = &event.kind { Some(&**what) } else { None });
        let steered = self.run.keyboard_player(tick).map(|player| format!("played on as {player}"));
        format!("{tick}: {}", what.or(steered.as_deref()).unwrap_or("no change"))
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
        let mut branches = Self { all: Vec::new(), current: BranchId(0), compared: None, made: 0 };
        branches.add(run, None, Vec::new());
        branches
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

    /// Makes it the current one. Gives the title of a branch that had to make room.
    fn add(&mut self, run: Run, fork: Option<Fork>, bookmarks: Vec<Bookmark>) -> Option<String> {
        let spare = self.all.iter().enumerate().filter(|(_, branch)| {
            !branch.is_kept && branch.id != self.current && Some(branch.id) != self.compared
        });
        let oldest = spare.min_by_key(|(_, branch)| branch.has_unsaved_map).map(|(index, _)| index);
        let oldest = oldest.filter(|_| self.all.len() >= MOST_BRANCHES);
        let dropped = oldest.map(|index| self.all.remove(index).title());
        self.current = BranchId(self.made);
        self.made += 1;
        self.all.push(Branch {
            id: self.current,
            run,
            name: String::new(),
            bookmarks,
            fork,
            is_kept: false,
            is_unsaved: false,
            has_unsaved_map: false,
        });
        dropped
    }

    /// Adds a run that comes from a file, and makes it the current one.
    pub fn add_recorded(&mut self, run: Run) {
        self.add(run, None, Vec::new());
    }

    /// Starts a new game. The current one goes only if its seed would bring it back.
    pub fn restart(&mut self, run: Run) -> Option<String> {
        let is_parent =
            self.all.iter().any(|branch| branch.fork.is_some_and(|fork| fork.parent == self.current));
        let old = self.current_mut();
        old.run.rest();
        if !(old.is_kept || old.run.is_edited() || is_parent) {
            self.all.retain(|branch| branch.id != self.current);
        }
        self.add(run, None, Vec::new())
    }

    /// Edits the current branch; in its past, a new fork of it. Gives the title of a branch that had to make room.
    pub fn edit(
        &mut self,
        tick: Tick,
        edit: Edit,
        gesture: Option<Gesture>,
    ) -> Result<Option<String>, EditError> {
        let branch = self.current_mut();
        let Some(original) = branch.run.edit(tick, edit, gesture)? else {
            branch.is_unsaved = branch.is_kept;
            return Ok(None);
        };
        let fork = std::mem::replace(&mut branch.run, original);
        let parent = branch.id;
        let bookmarks = branch.bookmarks.iter().filter(|bookmark| bookmark.tick <= tick).cloned().collect();
        // A comparison that is open follows, so that it shows this one change.
        self.compared = self.compared.and(Some(parent));
        Ok(self.add(fork, Some(Fork { parent, tick }), bookmarks))
    }

    /// Switching to the compared branch swaps the two.
    pub fn switch(&mut self, id: BranchId) {
        if id != self.current && self.get(id).is_some() {
            self.current_mut().run.rest();
            let old = std::mem::replace(&mut self.current, id);
            self.compared = self.compared.map(|compared| if compared == id { old } else { compared });
        }
    }

    pub fn compare(&mut self, id: Option<BranchId>) {
        self.compared = id.filter(|&id| id != self.current);
    }

    /// Lets `change` name or bookmark a branch, which is kept from then on.
    pub fn keep(&mut self, id: BranchId, change: impl FnOnce(&mut Branch)) -> Result<(), TooManyKept> {
        if self.all.iter().filter(|branch| branch.is_kept && branch.id != id).count() >= MOST_KEPT {
            return Err(TooManyKept);
        }
        if let Some(branch) = self.get_mut(id) {
            change(branch);
            branch.bookmarks.sort_by_key(|bookmark| bookmark.tick);
            branch.is_kept = !(branch.name.is_empty() && branch.bookmarks.is_empty());
            branch.is_unsaved = branch.is_kept;
        }
        Ok(())
    }

    /// The last branch stays. If the current one goes, its parent or else the newest takes its place.
    pub fn delete(&mut self, id: BranchId) {
        let Some(index) = self.position(id).filter(|_| self.all.len() > 1) else { return };
        let parent = self.all.remove(index).fork.and_then(|fork| self.get(fork.parent));
        if id == self.current {
            self.current = parent.unwrap_or(&self.all[self.all.len() - 1]).id;
        }
        self.compare(self.compared.filter(|&compared| compared != id));
    }
}
