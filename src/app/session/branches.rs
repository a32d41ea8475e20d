//! The games that are open, and which of them are on screen.

use super::branch::{Branch, Source};
use crate::game::{BranchId, Fork, Gesture, Run};
use crate::sim::{Edit, EditError, Tick};

/// The usual limit on open branches. Past it, some are [`Branches::surplus`].
pub const MAX_BRANCHES: usize = 16;

/// The most named branches, which is low enough that there is always one to spare.
const MAX_NAMED: usize = 12;

/// How many branches are dropped together to make room, so that it does not have to be done at
/// every fork.
const SURPLUS_AT_ONCE: usize = 6;

/// The error that there is no room for another branch, since too many are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{MAX_NAMED} branches are named or bookmarked, which is the limit; save one as a recording and delete it first"
)]
pub struct TooManyKept;

/// The open branches, with the one on screen and the one that it is compared with. Never empty.
pub struct Branches {
    /// The branches, oldest first.
    all: Vec<Branch>,
    current: BranchId,
    compared: Option<BranchId>,
    made: u32,
}

impl Branches {
    pub fn new(source: impl Into<Source>) -> Self {
        let first = BranchId(0);
        Self {
            all: vec![Branch::new(first, source)],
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

    /// A branch's title, with a number if older branches have the same.
    pub fn title_of(&self, branch: &Branch) -> String {
        let title = branch.title();
        let older = self.all.iter().filter(|other| other.id < branch.id);
        match older.filter(|other| other.title() == title).count() {
            0 => title,
            same => format!("{title} ({})", same + 1),
        }
    }

    /// Adds a branch, and makes it the current one.
    pub fn add(&mut self, source: impl Into<Source>) -> &mut Branch {
        self.current = BranchId(self.made);
        self.made = self.made.saturating_add(1);
        debug_assert!(
            self.all.is_sorted_by_key(|branch| branch.id),
            "the oldest branch comes first"
        );
        self.all.push(Branch::new(self.current, source));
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
            .filter(|branch| {
                !branch.is_kept && !branch.is_attached() && !in_use.contains(&Some(branch.id))
            })
            .collect();
        spare.sort_by_key(|branch| branch.is_played());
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
    pub fn restart(&mut self, source: impl Into<Source>) {
        let is_parent = self.is_parent(self.current);
        let old = self.current_mut();
        old.stop_outside_minds();
        if !old.is_kept && old.run().is_some_and(Run::is_untouched) && !is_parent {
            self.all.retain(|branch| branch.id != self.current);
        }
        self.compared = None;
        self.add(source);
    }

    /// Edits the current branch; in its past, a new fork of it.
    pub fn edit(
        &mut self,
        tick: Tick,
        edit: Edit,
        gesture: Option<Gesture>,
    ) -> Result<(), EditError> {
        let branch = self.current_mut();
        let own_run = branch.run_mut().ok_or(EditError::NotSimulated)?;
        let Some(original) = own_run.edit(tick, edit, gesture)? else {
            return Ok(());
        };
        let run = std::mem::replace(own_run, original);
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

    /// Makes a branch the current one. Switching to the compared branch swaps the two.
    pub fn switch(&mut self, id: BranchId) {
        if id != self.current && self.get(id).is_some() {
            self.current_mut().stop_outside_minds();
            let old = std::mem::replace(&mut self.current, id);
            self.compare(
                self.compared
                    .map(|compared| if compared == id { old } else { compared }),
            );
        }
    }

    /// Compares the current branch with another, if both are our own games, or with `None` stops.
    pub fn compare(&mut self, id: Option<BranchId>) {
        let is_run = |id| self.get(id).and_then(Branch::run).is_some();
        self.compared = id.filter(|&id| id != self.current && is_run(id) && is_run(self.current));
    }

    /// The branch of the game that is sending its frames right now.
    pub fn attached(&self) -> Option<&Branch> {
        self.all.iter().find(|branch| branch.is_attached())
    }

    /// Keeps only the traces, which belong to no map of the user's. `None` if there are none.
    pub fn into_traces(mut self) -> Option<Self> {
        self.all.retain(|branch| branch.trace().is_some());
        self.current = self.get(self.current).or(self.all.last())?.id;
        self.compared = None;
        Some(self)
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
            branch.mark_unsaved();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::{radius, run_to};

    #[test]
    fn however_many_forks_and_restarts_there_are_sixteen_branches_stay_and_the_named_among_them() {
        let mut branches = Branches::new(run_to(1, 100));
        for round in 0..60 {
            if round % 2 == 0 {
                branches.restart(run_to(round, 100));
            } else {
                branches.edit(Tick(50), radius(8.0), None).unwrap();
            }
            if round % 3 == 0 {
                let named = branches.keep(branches.current().id, |branch| {
                    branch.name = format!("round {round}")
                });
                assert_eq!(named.is_ok(), round < 36);
            }
            for surplus in branches.surplus() {
                branches.delete(surplus);
            }
            assert!(branches.all().len() <= 16);
        }
        let names: Vec<String> = branches
            .all()
            .iter()
            .filter(|branch| branch.is_kept)
            .map(Branch::title)
            .collect();
        assert_eq!(
            names,
            (0..36)
                .step_by(3)
                .map(|round| format!("round {round}"))
                .collect::<Vec<_>>()
        );
    }
}
