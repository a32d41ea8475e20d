//! A whole game in a few lines.

use super::{HeldMeeting, Line, Tone};
use crate::game::Moment;
use crate::sim::{EventKind, Role};

const MAX_LINES: usize = 6;

/// What is told first when not all fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    Ejection,
    FirstOrLastKill,
    Kill,
    NoEjection,
}

/// The kills and verdicts that mattered most, in order.
pub fn story(moment: &Moment) -> Vec<Line> {
    let mut lines: Vec<(Importance, Line)> = Vec::new();
    let kills: Vec<_> = moment
        .events()
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Kill { .. }))
        .collect();
    for (index, kill) in kills.iter().enumerate() {
        let is_outer = index == 0 || index + 1 == kills.len();
        let importance = if is_outer {
            Importance::FirstOrLastKill
        } else {
            Importance::Kill
        };
        lines.push((importance, Line::of_event(moment, kill)));
    }
    for meeting in HeldMeeting::all(moment) {
        let mut line = Line::of_event(moment, meeting.verdict);
        let Some(ejected) = meeting.ejected() else {
            lines.push((Importance::NoEjection, line));
            continue;
        };
        if meeting.role_of(ejected) == Role::Crew {
            line.tone = Tone::Wrong;
            if let Some(mistake) = meeting.mistake() {
                line.text += &format!(": {} misled the crew", mistake.gist);
            }
        }
        lines.push((Importance::Ejection, line));
    }
    lines.sort_by_key(|(importance, _)| *importance);
    lines.truncate(MAX_LINES);
    lines.sort_by_key(|(_, line)| line.tick);
    lines.into_iter().map(|(_, line)| line).collect()
}
