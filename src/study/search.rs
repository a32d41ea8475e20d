//! What to look for in one game of many.

use crate::game::{Condition, Hit, PlayError, Run, Setup};
use crate::geom::Point;
use crate::sim::{EventKind, PlayerId, Tick};

/// Ticks played between two looks, so that a game is not played far past its hit.
const STRIDE: i64 = 600;

/// The first time that the condition comes true.
pub fn first_hit(setup: &Setup, condition: &Condition) -> Option<Hit> {
    let mut run = Run::new(setup).ok()?;
    while !run.is_over() {
        let before = run.history().last();
        run.wait_for(before.plus(STRIDE)).ok()?;
        if let Some(&hit) = condition.hits(run.history(), before, Tick::NEVER).first() {
            return Some(hit);
        }
    }
    None
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KillSite {
    pub at: Point,
    /// By a crewmate.
    pub witnessed: bool,
    /// Seconds until this body was reported, if it was.
    pub found_after: Option<f64>,
}

struct SeenKill {
    victim: PlayerId,
    tick: Tick,
    site: KillSite,
}

/// Plays one game, and gives where each of its kills took place.
pub fn kill_sites(setup: &Setup) -> Result<Vec<KillSite>, PlayError> {
    let mut kills: Vec<SeenKill> = Vec::new();
    setup.play(|game, event| match event.kind {
        EventKind::Kill { victim, at, witnesses, .. } => {
            let witnessed = !(witnesses - game.world.game_state.impostors()).is_empty();
            kills.push(SeenKill {
                victim,
                tick: event.tick,
                site: KillSite { at, witnessed, found_after: None },
            });
        }
        EventKind::Report { victim, .. } => {
            for kill in kills.iter_mut().filter(|kill| kill.victim == victim) {
                kill.site.found_after = Some(event.tick.since(kill.tick));
            }
        }
        _ => {}
    })?;
    Ok(kills.into_iter().map(|kill| kill.site).collect())
}
