//! What is wrong with the map, as it is edited.

use std::sync::Arc;

use egui::{Context, RichText, Ui};
use egui_material_icons::icons::ICON_WARNING;

use super::tool::edit_map;
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext};
use crate::app::session::{AppState, Job};
use crate::app::widgets::{hint, page};
use crate::map::{Cure, Level, Problem, Severity, problems};
use crate::paint::{Pen, color};

const MAX_LISTED: usize = 200;

/// A map with more vertices than this is searched on another thread.
const MAX_VERTICES_AT_ONCE: usize = 1_000;

/// The Problems tab, which checks the map in the background.
#[derive(Default)]
pub struct ProblemsPanel {
    /// The level that was last searched, or is being.
    level: Option<Arc<Level>>,
    search: Option<Job<Vec<Problem>>>,
    found: Vec<Problem>,
}

impl ProblemsPanel {
    fn keep_up_with(&mut self, ctx: &Context, level: &Arc<Level>) {
        if let Some(search) = self.search.take_if(|search| !search.is_running(ctx)) {
            self.found = std::mem::take(&mut search.state());
            ctx.request_repaint();
        }
        if self.search.is_some()
            || self
                .level
                .as_ref()
                .is_some_and(|old| Arc::ptr_eq(old, level))
        {
            return;
        }
        let level = self.level.insert(level.clone()).clone();
        if level.map.vertex_count() <= MAX_VERTICES_AT_ONCE {
            self.found = problems(&level);
        } else {
            self.search = Some(Job::start(Vec::new(), async move |worker| {
                *worker.state() = problems(&level)
            }));
        }
        ctx.request_repaint();
    }
}

impl Panel for ProblemsPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        self.keep_up_with(ui.ctx(), cx.state.session.level());
        // A cure names items by their places in the map that was searched.
        let is_current = self.search.is_none()
            && self
                .level
                .as_ref()
                .is_some_and(|level| Arc::ptr_eq(&level.map, cx.state.session.map()));
        page(ui, |ui| {
            if self.found.is_empty() {
                hint(
                    ui,
                    if self.search.is_some() {
                        "Searching…"
                    } else {
                        "Nothing is wrong with this map."
                    },
                );
            }
            for problem in self.found.iter().take(MAX_LISTED) {
                ui.horizontal_wrapped(|ui| {
                    show_problem(ui, cx, problem);
                    if let Some(cure) = problem.cure.as_ref().filter(|_| is_current) {
                        show_cure(ui, cx, cure);
                    }
                });
            }
            if self.found.len() > MAX_LISTED {
                hint(ui, &format!("And {} more.", self.found.len() - MAX_LISTED));
            }
        });
    }

    fn paint_overlay(&mut self, pen: &mut Pen, _: &AppState) {
        let warnings = self
            .found
            .iter()
            .filter(|problem| problem.severity == Severity::Warning)
            .take(MAX_LISTED);
        for at in warnings.filter_map(|problem| problem.at) {
            let at = pen.at(at) + egui::vec2(10.0, -10.0);
            pen.icon(at, ICON_WARNING, 19.0, color::black(0.8));
            pen.icon(at, ICON_WARNING, 15.0, color::WARNING);
        }
    }
}

fn show_problem(ui: &mut Ui, cx: &mut PanelContext, problem: &Problem) {
    let ink = if problem.severity == Severity::Warning {
        ui.visuals().warn_fg_color
    } else {
        ui.visuals().weak_text_color()
    };
    let text = RichText::new(&problem.message).color(ink);
    let Some(at) = problem.at else {
        ui.label(text);
        return;
    };
    let link = ui.link(text);
    if link.hovered() {
        cx.hovered.spot = Some(at);
        cx.hovered.item = problem.item;
    }
    cx.send_if(
        link.clicked(),
        Command::Sequence(vec![
            Command::Pick(problem.item.into_iter().collect()),
            Command::LookAt(at),
        ]),
    );
}

fn show_cure(ui: &mut Ui, cx: &mut PanelContext, cure: &Cure) {
    if !ui
        .add(
            egui::Button::new(cure.title())
                .small()
                .wrap_mode(egui::TextWrapMode::Extend),
        )
        .clicked()
    {
        return;
    }
    if *cure == Cure::MakePlayable {
        return cx.send(Command::MakePlayable);
    }
    cx.send(Command::Pick(Vec::new()));
    edit_map(cx, cure.title().to_lowercase(), |map| {
        cure.apply(map);
        None
    });
}
