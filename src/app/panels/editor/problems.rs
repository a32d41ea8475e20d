//! What is wrong with the map, as it is edited.

use std::sync::Arc;

use egui::{RichText, Ui};

use crate::app::command::Command;
use crate::app::panels::Panel;
use crate::app::state::{Cx, State};
use crate::app::widgets::{hint, page};
use crate::map::{Level, Problem, Severity, problems};
use crate::paint::{Pen, color};

/// The most that are listed.
const LISTED: usize = 200;

#[derive(Default)]
pub struct Problems {
    /// The level that they were found in.
    level: Option<Arc<Level>>,
    found: Vec<Problem>,
}

impl Panel for Problems {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let level = cx.state.session.level();
        let is_stale = self.level.as_ref().is_none_or(|old| !Arc::ptr_eq(old, level));
        // On a large map the search waits for the end of a drag.
        if is_stale && !(ui.input(|input| input.pointer.any_down()) && level.map.vertices() > 1_000) {
            (self.level, self.found) = (Some(level.clone()), problems(level));
            ui.ctx().request_repaint();
        }
        page(ui, |ui| {
            if self.found.is_empty() {
                hint(ui, "Nothing is wrong with this map.");
            }
            for problem in self.found.iter().take(LISTED) {
                let ink = if problem.severity == Severity::Warning {
                    ui.visuals().warn_fg_color
                } else {
                    ui.visuals().weak_text_color()
                };
                let text = RichText::new(&problem.message).color(ink);
                let Some(at) = problem.at else {
                    ui.label(text);
                    continue;
                };
                let link = ui.link(text);
                if link.hovered() {
                    (cx.hints.spot, cx.hints.item) = (Some(at), problem.item);
                }
                cx.send_if(
                    link.clicked(),
                    Command::Sequence(vec![
                        Command::Pick(problem.item.into_iter().collect()),
                        Command::LookAt(at),
                    ]),
                );
            }
            if self.found.len() > LISTED {
                hint(ui, &format!("And {} more.", self.found.len() - LISTED));
            }
        });
    }

    fn mark(&mut self, pen: &mut Pen, _: &State) {
        let warnings = self.found.iter().filter(|problem| problem.severity == Severity::Warning).take(LISTED);
        for at in warnings.filter_map(|problem| problem.at) {
            let at = pen.at(at) + egui::vec2(10.0, -10.0);
            pen.icon(at, egui_material_icons::icons::ICON_WARNING, 19.0, color::black(0.8));
            pen.icon(at, egui_material_icons::icons::ICON_WARNING, 15.0, color::WARNING);
        }
    }
}
