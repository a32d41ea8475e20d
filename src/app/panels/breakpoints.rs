//! What pauses the game.

use egui::{Button, Ui};
use egui_material_icons::icons::ICON_DELETE;

use super::{condition, hidden};
use crate::app::command::{Command, TimeTravel};
use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::session::Breakpoint;
use crate::app::widgets::{heading, hint, icon_button, page};
use crate::game::Condition;
use crate::sim::Tick;

/// The Breakpoints tab, with the condition that is being put together.
#[derive(Default)]
pub struct BreakpointsPanel {
    draft: Condition,
}

impl Panel for BreakpointsPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else {
            return;
        };
        if cx.state.knowledge(moment).viewer().is_some() {
            hidden::notice(
                ui,
                cx,
                "breakpoints, which do not pause the game in this view",
            );
            return;
        }
        let before = cx.state.session.breakpoints().all();
        let mut all = before.to_vec();
        page(ui, |ui| {
            condition::edit(ui, cx.state, &mut self.draft);
            let is_new = all.iter().all(|own| own.condition != self.draft);
            if ui
                .add_enabled(is_new, Button::new("Add breakpoint"))
                .clicked()
            {
                all.push(Breakpoint {
                    condition: self.draft.clone(),
                    enabled: true,
                });
            }
            heading(ui, "Pause on");
            if all.is_empty() {
                hint(
                    ui,
                    "Nothing yet. Choose a condition above and add it; playing then pauses on the tick where it comes true.",
                );
            }
            all.retain_mut(|breakpoint| {
                let words = breakpoint.condition.describe(moment.roster());
                let row = ui.horizontal_wrapped(|ui| {
                    let removed =
                        icon_button(ui, ICON_DELETE, &format!("Remove: {words}")).clicked();
                    ui.checkbox(&mut breakpoint.enabled, words);
                    ui.weak(format!(
                        "{}× so far",
                        breakpoint
                            .condition
                            .hits(moment.history, Tick(0), moment.tick)
                            .len()
                    ));
                    removed
                });
                !row.inner
            });
            let ready = all.iter().any(|own| own.enabled) && moment.game_state.ended.is_none();
            let button = ui
                .add_enabled(ready, Button::new("Run until").shortcut_text("U"))
                .accessible_name("Run until");
            cx.send_if(
                button
                    .on_hover_text("Play at full speed up to the next breakpoint")
                    .clicked(),
                Command::TimeTravel(TimeTravel::RunUntil),
            );
        });
        cx.send_if(
            all != *before,
            Command::TimeTravel(TimeTravel::SetBreakpoints(all)),
        );
    }
}
