//! How far each repair is, against its timer.

use serde::{Deserialize, Serialize};

use crate::game::Setup;
use crate::geom::{DoorSet, Point};
use crate::map::AreaId;
use crate::sim::SabotageKind;

/// A repair is tight if the longest walk and the work take more than this share of its timer.
const TIGHT: f64 = 0.8;

/// The longest walk to a sabotage's panels from the middle of any area, with every door open.
/// Where there are two panels, each has a player of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepairWalk {
    pub kind: SabotageKind,
    pub from: AreaId,
    /// The walk, which ends at the panel.
    pub path: Vec<Point>,
    /// The time for the walk and for the work at its end.
    pub seconds: f64,
    /// The seconds until the sabotage ends the game, or `None` if it cannot.
    pub timer: Option<f64>,
}

impl RepairWalk {
    /// The longest walk for each sabotage that the map has the equipment for.
    pub(super) fn all(setup: &Setup) -> Vec<Self> {
        SabotageKind::ALL
            .into_iter()
            .filter_map(|kind| Self::longest(setup, kind))
            .collect()
    }

    fn longest(Setup { level, params, .. }: &Setup, kind: SabotageKind) -> Option<Self> {
        let router = &level.router;
        let middles: Vec<_> = level
            .play_area
            .middles
            .iter()
            .filter_map(|middle| Some((middle, router.endpoint(middle.at)?)))
            .collect();
        let furthest_from = |panel| {
            let stand = level.play_area.console(panel)?.stand;
            let distances = router.distances(
                &router.endpoint(stand)?,
                middles.iter().map(|(_, endpoint)| endpoint),
                f64::INFINITY,
            );
            let ((middle, _), _) = middles
                .iter()
                .zip(distances)
                .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
            Some((
                middle.area,
                router.path(middle.at, stand, &DoorSet::NONE).ok()?,
            ))
        };
        let walks = kind.panels(level).into_iter().filter_map(furthest_from);
        let (from, path) = walks.max_by(|(_, a), (_, b)| a.length().total_cmp(&b.length()))?;
        let rules = &params.sabotage;
        let (work, timer) = match kind {
            // It stops the moment that both panels are held.
            SabotageKind::Reactor => (0.0, Some(rules.reactor_time)),
            SabotageKind::Oxygen => (rules.repair_time, Some(rules.oxygen_time)),
            SabotageKind::Lights | SabotageKind::Comms => (rules.repair_time, None),
        };
        Some(Self {
            kind,
            from,
            seconds: path.length() / params.game.walk_speed + work,
            path: path.points,
            timer,
        })
    }

    /// Whether the repair can take nearly all of its timer, or more.
    pub fn is_tight(&self) -> bool {
        self.timer.is_some_and(|timer| self.seconds > TIGHT * timer)
    }

    /// The walk in words: "reactor: 21 s of 30".
    pub fn label(&self) -> String {
        let timer = self
            .timer
            .map(|timer| format!(" of {timer:.0}"))
            .unwrap_or_default();
        format!("{}: {:.0} s{timer}", self.kind.name(), self.seconds)
    }
}
