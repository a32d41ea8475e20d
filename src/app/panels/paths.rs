//! The selected agent's route and the search behind it, and a probe between any two points.

use std::sync::Arc;

use egui::{Slider, Ui};

use super::hidden;
use crate::app::panel::{CanvasPointer, Panel, PanelContext, selected_player};
use crate::app::session::AppState;
use crate::app::widgets::{NumberField, Row, Table, heading, hint, page, toggle};
use crate::geom::{DoorSet, NoPath, Path, Point, Router, SearchTrace, Segment, TangledEdges};
use crate::map::{Level, PLAYER_RADIUS};
use crate::paint::{Pen, color, probes};

/// The inputs of a path search, which are the key of its cache.
#[derive(Clone, Copy, PartialEq)]
struct PathQuery {
    ends: Option<[Point; 2]>,
    radius: f64,
    closed: DoorSet,
    with_graph: bool,
}

/// Why a search has no result.
enum WhyNoPath {
    NoWay(NoPath),
    /// The floor could not be shrunk by the probe's radius.
    NoRouter(TangledEdges),
}

/// The result of a path search, with its steps and the graph that it ran on.
#[derive(Default)]
struct PathSearch {
    /// The path, or why there is none.
    path: Option<Result<Path, WhyNoPath>>,
    trace: SearchTrace,
    graph: Vec<Segment>,
}

/// The last path search, kept until the level or the query changes.
struct CachedSearch {
    level: Arc<Level>,
    query: PathQuery,
    result: PathSearch,
}

/// The Paths tab.
pub struct PathsPanel {
    probing: bool,
    /// The probe's start and goal, as far as they have been clicked.
    clicks: Vec<Point>,
    radius: f64,
    show_graph: bool,
    show_search: bool,
    /// The row that is pointed at; the canvas shows the search up to it.
    up_to: Option<usize>,
    last: Option<CachedSearch>,
}

impl Default for PathsPanel {
    fn default() -> Self {
        Self {
            probing: false,
            clicks: Vec::new(),
            radius: PLAYER_RADIUS,
            show_graph: false,
            show_search: true,
            up_to: None,
            last: None,
        }
    }
}

impl PathsPanel {
    fn query(&self, state: &AppState) -> PathQuery {
        let mut query = PathQuery {
            ends: None,
            radius: PLAYER_RADIUS,
            closed: state.closed_doors(),
            with_graph: self.show_graph,
        };
        let walker = state
            .moment()
            .zip(state.options.selected)
            .filter(|&(moment, player)| {
                state.is_open_mind(player) && moment.game_state.is_alive(player)
            });
        if self.probing {
            query.ends = self.clicks[..].try_into().ok();
            query.radius = self.radius;
        } else if let Some(route) = walker.and_then(|(moment, player)| moment.route(player)) {
            query.ends = Some([route.points[0], route.points[route.points.len() - 1]]);
            query.closed = route.avoiding;
        }
        query
    }

    /// The path that a trace gives the selected player.
    fn reported_path<'a>(&self, state: &'a AppState) -> Option<&'a [Point]> {
        let moment = state
            .moment()
            .filter(|moment| !moment.has_minds() && !self.probing)?;
        let player = state
            .options
            .selected
            .filter(|&player| state.is_open_mind(player))?;
        Some(&moment.route(player)?.points)
    }

    /// The path search to show, run again only when its inputs change.
    fn result(&mut self, state: &AppState) -> &PathSearch {
        let level = state.level();
        let query = self.query(state);
        self.last
            .take_if(|last| !Arc::ptr_eq(&last.level, level) || last.query != query);
        let search = |router: &Router| {
            let mut result = PathSearch::default();
            if let Some([from, to]) = query.ends {
                let (path, trace) = router.traced_path(from, to, &query.closed);
                result.path = Some(path.map_err(WhyNoPath::NoWay));
                result.trace = trace;
            }
            if query.with_graph {
                result.graph = router.graph(&query.closed).collect();
            }
            result
        };
        let last = self.last.get_or_insert_with(|| {
            let failed = |why: TangledEdges| PathSearch {
                path: Some(Err(WhyNoPath::NoRouter(why))),
                ..PathSearch::default()
            };
            let result = if query.radius == PLAYER_RADIUS {
                search(&level.router)
            } else {
                level
                    .router_for(query.radius)
                    .map_or_else(failed, |own| search(&own))
            };
            CachedSearch {
                level: level.clone(),
                query,
                result,
            }
        });
        &last.result
    }
}

impl Panel for PathsPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let state = cx.state;
        ui.horizontal_wrapped(|ui| {
            toggle(ui, &mut self.probing, "Probe")
                .on_hover_text("Click two points on the canvas to find the way between them");
            toggle(ui, &mut self.show_search, "Search")
                .on_hover_text("Number the corners in the order that A* expanded them");
            toggle(ui, &mut self.show_graph, "Graph")
                .on_hover_text("Draw every link between corners");
        });
        let waiting = if self.probing {
            ui.horizontal(|ui| {
                let slider = Slider::new(&mut self.radius, 0.0..=2.0)
                    .max_decimals(2)
                    .show_value(false);
                ui.add(slider).accessible_name("Radius");
                let field = NumberField::new("Radius value", &mut self.radius, 0.0..=2.0);
                ui.add(field.speed(0.01).decimals(2).label("Radius"));
            });
            if self.clicks.is_empty() {
                "Click the start on the canvas."
            } else {
                "Now click the goal."
            }
        } else {
            match selected_player(ui, cx) {
                Some((_, player)) if !hidden::check_open_mind(ui, cx, player) => "",
                Some((moment, _)) if !moment.has_minds() => {
                    "Your game gives this player no `path` now. Probe finds any."
                }
                Some((moment, player)) if moment.game_state.is_alive(player) => {
                    "This player is not walking anywhere. Play on, or switch Probe on."
                }
                Some(_) => "A ghost drifts straight to its goal, with no search.",
                None => "",
            }
        };
        if let Some(length) = self.reported_path(state).map(|points| {
            points
                .windows(2)
                .map(|leg| leg[0].distance(leg[1]))
                .sum::<f64>()
        }) {
            ui.label(format!("Your game's path, in dots, is {length:.2} units long. The shortest between its ends:"));
        }
        let avoided = self.query(state).closed.iter().count();
        let radius = self.query(state).radius;
        let mut up_to = None;
        let PathSearch { path, trace, .. } = self.result(state);
        page(ui, |ui| {
            match path {
                None => return hint(ui, waiting),
                Some(Err(why)) => {
                    let reason = match why {
                        WhyNoPath::NoWay(reason) => state.level().explain(*reason, radius),
                        WhyNoPath::NoRouter(tangle) => tangle.to_string(),
                    };
                    ui.colored_label(ui.visuals().warn_fg_color, format!("No path: {reason}."));
                }
                Some(Ok(path)) => {
                    ui.label(format!(
                        "{:.2} units long; bends {}; closed doors {avoided}",
                        path.length(),
                        path.points.len().saturating_sub(2)
                    ));
                }
            }
            heading(ui, &format!("{} corners expanded", trace.expansions.len()));
            let columns = [
                ("Order", 44.0),
                ("Corner", 104.0),
                ("Cost", 54.0),
                ("Estimate", 62.0),
                ("Total", 0.0),
            ];
            let pointed_at = Table::new(
                &columns,
                trace.expansions.len(),
                ui.available_height() - 26.0,
            )
            .show(ui, |index| {
                let step = trace.expansions[index];
                let [cost, estimate, total] = [step.cost, step.estimate, step.cost + step.estimate]
                    .map(|value| format!("{value:.2}"));
                Row::from([
                    (index + 1).to_string(),
                    format!("{:.2}, {:.2}", step.at.x, step.at.y),
                    cost,
                    estimate,
                    total,
                ])
            });
            up_to = pointed_at.map(|(index, _)| index);
            cx.hovered.spot = cx
                .hovered
                .spot
                .or(up_to.map(|index| trace.expansions[index].at));
        });
        self.up_to = up_to;
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let shown = if self.show_search {
            self.up_to.map_or(usize::MAX, |index| index + 1)
        } else {
            0
        };
        let radius = self.query(state).radius;
        let PathSearch { path, trace, graph } = self.result(state);
        pen.hairlines(graph.iter().copied(), color::white(0.13));
        if let Some(Ok(path)) = path {
            probes::path(pen, path, radius);
        }
        probes::search(pen, trace, shown);
        if let Some(points) = self.reported_path(state) {
            pen.dotted(points, 2.5, color::WARNING);
        }
        if !self.probing {
            return;
        }
        for &click in &self.clicks {
            pen.ring(click, radius, (1.0, color::white(1.0)));
            probes::handle(pen, click, color::WARNING);
        }
    }

    fn handle_pointer(&mut self, pointer: &CanvasPointer, _: &mut PanelContext) -> bool {
        if !self.probing {
            return false;
        }
        let Some(click) = pointer.click() else {
            return false;
        };
        if self.clicks.len() == 2 {
            self.clicks.clear();
        }
        self.clicks.push(click);
        true
    }
}
