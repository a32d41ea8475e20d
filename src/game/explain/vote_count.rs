//! The count of a vote: who voted for whom, and the result in a few words.

use std::cmp::Reverse;
use std::fmt;

use crate::sim::{Ballot, PlayerSet, Vote};

/// Each ballot that was cast with its voters, the one with the most first.
pub struct VoteCount(pub Vec<(Ballot, PlayerSet)>);

impl VoteCount {
    pub fn new(votes: impl IntoIterator<Item = Vote>) -> Self {
        let mut rows: Vec<(Ballot, PlayerSet)> = Vec::new();
        for Vote { voter, ballot } in votes {
            match rows.iter_mut().find(|(own, _)| *own == ballot) {
                Some((_, voters)) => *voters = voters.with(voter),
                None => rows.push((ballot, PlayerSet::only(voter))),
            }
        }
        // Equal rows go by seat, since the order of casting would unmask an anonymous vote.
        rows.sort_by_key(|&(ballot, voters)| {
            let seat = match ballot {
                Ballot::Eject(player) => player.index(),
                Ballot::Skip => usize::MAX,
            };
            (Reverse(voters.len()), seat)
        });
        Self(rows)
    }
}

/// Displays as "4 to 2", "a tie, 3 to 3" or "most skipped, 5 to 1".
impl fmt::Display for VoteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(&(leader, voters)) = self.0.first() else {
            return f.write_str("nobody voted");
        };
        let most = voters.len();
        let next = self.0.get(1).map_or(0, |(_, voters)| voters.len());
        match leader {
            _ if most == next => write!(f, "a tie, {most} to {next}"),
            Ballot::Skip if next == 0 => f.write_str("everyone skipped"),
            Ballot::Skip => write!(f, "most skipped, {most} to {next}"),
            Ballot::Eject(_) => write!(f, "{most} to {next}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::PlayerId;

    #[test]
    fn the_count_names_a_tie_and_a_skip() {
        let [red, blue] = [0, 1].map(|seat| Ballot::Eject(PlayerId(seat)));
        let skip = Ballot::Skip;
        for (ballots, words) in [
            (vec![], "nobody voted"),
            (vec![skip, skip], "everyone skipped"),
            (vec![red, skip, skip], "most skipped, 2 to 1"),
            (vec![red, blue, skip, blue, red], "a tie, 2 to 2"),
            (vec![skip, blue, blue, blue, red], "3 to 1"),
        ] {
            let votes = (0..).map(PlayerId).zip(ballots);
            let count = VoteCount::new(votes.map(|(voter, ballot)| Vote { voter, ballot }));
            assert_eq!(count.to_string(), words);
        }
    }
}
