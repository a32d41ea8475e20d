//! A balance report's cures, each with a button that applies it.

use egui::{Frame, RichText, Ui, vec2};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;
use crate::paint::{Pen, color, theme};
use crate::study::balance::{BalanceReport, Remedy};

/// Lists the cures. Each was measured alone, so they can be applied only while the report `is_current`.
pub fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    report: &BalanceReport,
    is_running: bool,
    is_current: bool,
) {
    let Some(advice) = &report.findings.advice else {
        return hint(
            ui,
            if is_running {
                "Further games try each lever, and then look for cures."
            } else {
                "It was cancelled before its end."
            },
        );
    };
    ui.label(advice.headline(report.findings.target));
    for suggestion in advice.suggestions() {
        let words = suggestion.remedy.words(&report.base);
        Frame::group(ui.style()).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                if is_current
                    && !suggestion.is_useless
                    && let Some(command) = command_for(&suggestion.remedy, cx)
                {
                    cx.send_if(
                        ui.button("Apply")
                            .accessible_name(format!("Apply {words}"))
                            .clicked(),
                        command,
                    );
                }
                ui.label(RichText::new(&words).strong());
            });
            hint(ui, &suggestion.outcome());
        });
    }
}

/// The one edit that applies a remedy. `None` if it would change nothing, or no longer fits the map.
fn command_for(remedy: &Remedy, cx: &PanelContext) -> Option<Command> {
    let session = &cx.state.session;
    let label = "apply the advice".to_owned();
    match remedy {
        Remedy::Rules(_) => {
            let params = remedy.applied(session.params());
            (params != *session.params()).then(|| Command::SetParams {
                params: params.into(),
                label,
            })
        }
        Remedy::Map(edit) => Some(Command::SetMap {
            map: edit.applied(session.map())?.into(),
            label,
        }),
    }
}

/// Marks the suggested change to the map, before it is applied.
pub fn paint_map_edit(pen: &mut Pen, report: &BalanceReport) {
    let level = &report.base.level;
    for suggestion in report
        .findings
        .advice
        .iter()
        .flat_map(|advice| advice.suggestions())
        .filter(|own| !own.is_useless)
    {
        let Remedy::Map(edit) = suggestion.remedy else {
            continue;
        };
        let places = edit.places(&level.map);
        let Some(&last) = places.last() else { continue };
        pen.dotted(&places, 3.0, color::WARNING);
        for &place in &places {
            pen.ring(place, 0.7, (2.5, color::WARNING));
        }
        let above = pen.at(last) - vec2(0.0, pen.points(0.7) + 14.0);
        pen.tag(above, edit.words(level), theme::bold(12.0), color::WARNING);
    }
}
