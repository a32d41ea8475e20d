//! The sentences that explanations are made of.

use serde::Serialize;

use crate::game::Moment;
use crate::geom::Point;
use crate::sim::{Event, PlayerId, Tick};

/// A sentence of an explanation, with the moment and the place that it is about.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    pub text: String,
    pub tick: Tick,
    pub at: Option<Point>,
    /// The player to look at.
    #[serde(skip)]
    pub player: Option<PlayerId>,
    #[serde(skip)]
    pub tone: Tone,
}

/// How a line is marked: as plain, doubtful or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Marks an honest mistake. Untrue, but nobody meant it to be.
    Doubtful,
    /// A lie, or an injustice.
    Wrong,
}

impl Line {
    pub(super) fn new(
        text: String,
        tick: Tick,
        at: Option<Point>,
        player: Option<PlayerId>,
    ) -> Self {
        Self {
            text,
            tick,
            at,
            player,
            tone: Tone::Plain,
        }
    }

    pub(super) fn of_event(moment: &Moment, Event { tick, kind }: &Event) -> Self {
        let text = moment.back_at(*tick).describe(kind);
        Self::new(text, *tick, kind.place(), kind.main_player())
    }
}

pub(super) fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}
