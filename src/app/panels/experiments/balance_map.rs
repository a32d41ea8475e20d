//! A balance report, drawn on the canvas.

use egui::{Shape, Ui, vec2};

use serde::{Deserialize, Serialize};

use crate::app::widgets::drop_down;
use crate::geom::Point;
use crate::paint::{Pen, SampledHeatMap, color, hud, theme};
use crate::study::balance::BalanceReport;

/// Which of a balance report's findings is drawn on the canvas.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum ReportLayer {
    Kills,
    #[default]
    UnseenKills,
    TimeUntilFound,
    Visits,
    Repairs,
    Nothing,
}

impl ReportLayer {
    const ALL: [Self; 6] = [
        Self::Kills,
        Self::UnseenKills,
        Self::TimeUntilFound,
        Self::Visits,
        Self::Repairs,
        Self::Nothing,
    ];

    fn title(self) -> &'static str {
        match self {
            Self::Kills => "All kills",
            Self::UnseenKills => "Unseen kills",
            Self::TimeUntilFound => "Time until found",
            Self::Visits => "Visits",
            Self::Repairs => "Walks to repairs",
            Self::Nothing => "Nothing",
        }
    }
}

/// The balance report's overlay: the chosen layer, and its cached heat map.
#[derive(Default, Serialize, Deserialize)]
pub struct BalanceMap {
    layer: ReportLayer,
    #[serde(skip)]
    heat: Option<KillHeat>,
}

/// A cached heat map of kills, for one layer and the first `games`.
struct KillHeat {
    games: u64,
    layer: ReportLayer,
    heat_map: SampledHeatMap,
}

impl BalanceMap {
    pub fn forget(&mut self) {
        self.heat = None;
    }

    /// Offers the layers, and keeps the chosen one up to date.
    pub fn show(&mut self, ui: &mut Ui, report: &BalanceReport, is_running: bool) {
        ui.label("On the map:");
        drop_down(
            ui,
            "Map layer",
            &mut self.layer,
            ReportLayer::ALL,
            |layer| layer.title().to_owned(),
        );
        let games = report.findings.baseline.tally.games;
        // Redrawn only for each tenth more games, so that a long run costs few frames.
        self.heat.take_if(|old| {
            old.layer != self.layer
                || games > old.games + if is_running { old.games / 10 } else { 0 }
        });
        if self.heat.is_none()
            && matches!(
                self.layer,
                ReportLayer::Kills | ReportLayer::UnseenKills | ReportLayer::TimeUntilFound
            )
        {
            self.heat = Some(KillHeat {
                games,
                layer: self.layer,
                heat_map: heat_map(report, self.layer),
            });
        }
    }

    pub fn paint_floor(&self, pen: &mut Pen) {
        if let Some(heat) = &self.heat {
            heat.heat_map.draw(pen);
        }
    }

    pub fn paint_overlay(&self, pen: &mut Pen, report: &BalanceReport) {
        match (self.layer, &self.heat) {
            (ReportLayer::Visits, _) => paint_visits(pen, report),
            (ReportLayer::Repairs, _) => paint_repairs(pen, report),
            (ReportLayer::TimeUntilFound, Some(heat)) => hud::heat_legend(
                pen,
                format!("Until found, 0 to {:.0} s", heat.heat_map.most),
            ),
            (layer, Some(_)) => hud::heat_legend(pen, format!("{}, least to most", layer.title())),
            (_, None) => {}
        }
    }
}

fn heat_map(report: &BalanceReport, layer: ReportLayer) -> SampledHeatMap {
    let shown = report
        .findings
        .baseline
        .kills
        .iter()
        .filter(|kill| match layer {
            ReportLayer::UnseenKills => !kill.witnessed,
            ReportLayer::TimeUntilFound => kill.found_after.is_some(),
            _ => true,
        });
    let places: Vec<Point> = shown.clone().map(|kill| kill.at).collect();
    let seconds: Vec<f64> = shown.filter_map(|kill| kill.found_after).collect();
    SampledHeatMap::new(
        &report.base.level,
        &places,
        (layer == ReportLayer::TimeUntilFound).then_some(&seconds),
    )
}

/// Says in what share of the games each room was entered, and outlines the places that hardly are.
fn paint_visits(pen: &mut Pen, report: &BalanceReport) {
    let level = &report.base.level;
    let baseline = &report.findings.baseline;
    for (&area, place) in &baseline.places {
        let floor = &level.floors[area.index()];
        let is_rare = baseline.is_rarely_visited(place);
        let middle = level
            .play_area
            .middle(area)
            .filter(|&at| (floor.is_room || is_rare) && pen.is_near(at, 0.0));
        let Some((middle, share)) = middle.zip(baseline.share(place.visits)) else {
            continue;
        };
        if is_rare {
            for ring in floor.region.outlines() {
                pen.outline(&ring, (2.5, color::WARNING));
            }
        }
        let ink = if is_rare {
            color::WARNING
        } else {
            color::white(1.0)
        };
        pen.tag(
            pen.at(middle),
            format!("{:.0}%", share.value * 100.0),
            theme::bold(13.0),
            ink,
        );
    }
}

fn paint_repairs(pen: &mut Pen, report: &BalanceReport) {
    let ink = |is_tight| {
        if is_tight {
            color::WARNING
        } else {
            color::GHOST_VISOR
        }
    };
    for walk in &report.findings.repairs {
        let points: Vec<_> = walk.path.iter().map(|&p| pen.at(p)).collect();
        pen.add(Shape::line(points.clone(), (4.5, color::black(0.7))));
        pen.add(Shape::line(points, (2.0, ink(walk.is_tight()))));
    }
    for walk in &report.findings.repairs {
        let Some(&panel) = walk.path.last() else {
            continue;
        };
        pen.dots([pen.at(panel)], 4.0, ink(walk.is_tight()));
        pen.tag(
            pen.at(panel) - vec2(0.0, 16.0),
            walk.label(),
            theme::bold(13.0),
            ink(walk.is_tight()),
        );
    }
}
