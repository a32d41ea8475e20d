//! The selected agent's route and the search behind it, and a probe between any two points.

use std::sync::Arc;

use egui::{Slider, Ui};

use crate::app::panel::{CanvasPointer, Panel, PanelContext, selected_player};
use crate::app::session::AppState;
use crate::app::widgets::{Row, Table, heading, hint, page, toggle};
use crate::geom::{DoorSet, Path, Point, Router, SearchTrace, Segment};
use crate::map::{Level, PLAYER_RADIUS};
use crate::paint::{Pen, color, probes};

#[derive(Clone, Copy, PartialEq)]
struct Question {
    ends: Option<[Point; 2]>,
    radius: f64,
    closed: DoorSet,
    with_graph: bool,
}

#[derive(Default)]
struct Answer {
    /// The path, or why there is none.
    path: Option<Result<Path, String>>,
    trace: SearchTrace,
    graph: Vec<Segment>,
}

pub struct Paths {
    probing: bool,
    /// The probe's start and goal, as far as they have been clicked.
    clicks: Vec<Point>,
    radius: f64,
    show_graph: bool,
    show_search: bool,
    /// The row that is pointed at; the canvas shows the search up to it.
    up_to: Option<usize>,
    last: Option<(Arc<Level>, Question, Answer)>,
}

impl Default for Paths {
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

impl Paths {
    fn question(&self, state: &AppState) -> Question {
        let mut question = Question {
            ends: None,
            radius: PLAYER_RADIUS,
            closed: state.closed_doors(),
            with_graph: self.show_graph,
        };
        let walker = state
            .moment()
            .zip(state.options.selected)
            .filter(|(moment, player)| moment.game_state.is_alive(*player));
        if self.probing {
            (question.ends, question.radius) = (self.clicks[..].try_into().ok(), self.radius);
        } else if let Some(route) = walker.and_then(|(moment, player)| moment.route(player)) {
            (question.ends, question.closed) =
                (Some([route.points[0], route.points[route.points.len() - 1]]), route.avoiding);
        }
        question
    }

    fn answer(&mut self, state: &AppState) -> &Answer {
        let (level, question) = (state.level(), self.question(state));
        self.last.take_if(|(old, asked, _)| !Arc::ptr_eq(old, level) || *asked != question);
        let search = |router: &Router| {
            let found = question.ends.map(|[from, to]| router.traced_path(from, to, &question.closed));
            let (path, trace) = found
                .map(|(path, trace)| (path.map_err(|why| level.explain(why, question.radius)), trace))
                .unzip();
            Answer {
                path,
                trace: trace.unwrap_or_default(),
                graph: if question.with_graph {
                    router.graph(&question.closed).collect()
                } else {
                    Vec::new()
                },
            }
        };
        let (_, _, answer) = self.last.get_or_insert_with(|| {
            let failed = |why: crate::geom::TangledEdges| Answer {
                path: Some(Err(why.to_string())),
                ..Answer::default()
            };
            let answer = if question.radius == PLAYER_RADIUS {
                search(&level.router)
            } else {
                level.router_for(question.radius).map_or_else(failed, |own| search(&own))
            };
            (level.clone(), question, answer)
        });
        answer
    }
}

impl Panel for Paths {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let state = cx.state;
        ui.horizontal_wrapped(|ui| {
            toggle(ui, &mut self.probing, "Probe")
                .on_hover_text("Click two points on the canvas to find the way between them");
            toggle(ui, &mut self.show_search, "Search")
                .on_hover_text("Number the corners in the order that A* expanded them");
            toggle(ui, &mut self.show_graph, "Graph").on_hover_text("Draw every link between corners");
        });
        let waiting = if self.probing {
            ui.add(Slider::new(&mut self.radius, 0.0..=2.0).max_decimals(2).text("Radius"));
            if self.clicks.is_empty() { "Click the start on the canvas." } else { "Now click the goal." }
        } else {
            match selected_player(ui, cx) {
                Some((moment, player)) if moment.game_state.is_alive(player) => {
                    "This player is not walking anywhere. Play on, or switch Probe on."
                }
                Some(_) => "A ghost drifts straight to its goal, with no search.",
                None => "",
            }
        };
        let (avoided, mut up_to) = (self.question(state).closed.iter().count(), None);
        let Answer { path, trace, .. } = self.answer(state);
        page(ui, |ui| {
            match path {
                None => return hint(ui, waiting),
                Some(Err(reason)) => {
                    _ = ui.colored_label(ui.visuals().warn_fg_color, format!("No path: {reason}."))
                }
                Some(Ok(path)) => {
                    _ = ui.label(format!(
                        "{:.2} units long; bends {}; closed doors {avoided}",
                        path.length(),
                        path.points.len().saturating_sub(2)
                    ))
                }
            }
            heading(ui, &format!("{} corners expanded", trace.expansions.len()));
            let columns =
                [("Order", 44.0), ("Corner", 104.0), ("Cost", 54.0), ("Estimate", 62.0), ("Total", 0.0)];
            let touched = Table::new(&columns, trace.expansions.len(), ui.available_height() - 26.0).show(
                ui,
                |index| {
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
                },
            );
            up_to = touched.map(|(index, _)| index);
            cx.hovered.spot = cx.hovered.spot.or(up_to.map(|index| trace.expansions[index].at));
        });
        self.up_to = up_to;
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let shown = if self.show_search { self.up_to.map_or(usize::MAX, |index| index + 1) } else { 0 };
        let radius = self.question(state).radius;
        let Answer { path, trace, graph } = self.answer(state);
        pen.hairlines(graph.iter().copied(), color::white(0.13));
        path.iter().flatten().for_each(|path| probes::path(pen, path, radius));
        probes::search(pen, trace, shown);
        for &click in self.clicks.iter().filter(|_| self.probing) {
            pen.ring(click, radius, (1.0, color::white(1.0)));
            probes::handle(pen, click, color::WARNING);
        }
    }

    fn handle_pointer(&mut self, pointer: &CanvasPointer, _: &mut PanelContext) -> bool {
        let Some(click) = pointer.click().filter(|_| self.probing) else { return false };
        if self.clicks.len() == 2 {
            self.clicks.clear();
        }
        self.clicks.push(click);
        true
    }
}
