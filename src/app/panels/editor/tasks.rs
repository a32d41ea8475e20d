//! The map's tasks and their stages.

use egui::{CollapsingHeader, ScrollArea, Ui};
use egui_material_icons::icons::ICON_CLOSE;

use super::fields::{edit_choice, edit_number, edit_text};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext};
use crate::app::widgets::{free_text_field, hint, icon_button, menu_button, page, toggle};
use crate::map::{Console, ConsoleKind, Item, Map, Task, TaskKind, TaskStage};
use crate::paint::theme;

/// The Tasks tab of the map editor.
#[derive(Default)]
pub struct TasksPanel {
    search: String,
}

impl Panel for TasksPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let before = cx.state.session.map();
        let mut tasks = before.tasks.clone();
        let picked = cx
            .state
            .picked
            .iter()
            .filter(|item| matches!(item, Item::Console(_)))
            .map(|&item| before.id(item).to_owned());
        let new_stage = TaskStage {
            seconds: 5.0,
            consoles: picked.collect(),
        };
        page(ui, |ui| {
            free_text_field(
                ui,
                "Search the tasks",
                "Search",
                &mut self.search,
                f32::INFINITY,
            );
            let search = self.search.to_lowercase();
            let mut deleted = None;
            for (index, task) in tasks.iter_mut().enumerate() {
                let title = cx.state.session.level().describe_task(task);
                if !search
                    .split_whitespace()
                    .all(|word| title.to_lowercase().contains(word))
                {
                    continue;
                }
                let title = ui.painter().layout(
                    title,
                    theme::regular(13.0),
                    ui.visuals().text_color(),
                    ui.available_width() - 30.0,
                );
                CollapsingHeader::new(title).id_salt(index).show(ui, |ui| {
                    let stays = details(ui, cx, task, &before.consoles, &new_stage);
                    if !stays {
                        deleted = Some(index);
                    }
                });
            }
            if let Some(index) = deleted {
                tasks.remove(index);
            }
            if ui.button("New task").clicked() {
                tasks.push(Task {
                    name: "New task".to_owned(),
                    kind: TaskKind::Short,
                    visual: false,
                    stages: vec![new_stage.clone()],
                });
            }
            hint(
                ui,
                "A player is dealt one console of each stage. A new task or stage starts with the consoles that are picked.",
            );
        });
        if tasks != before.tasks {
            cx.send(Command::SetMap {
                map: Map {
                    tasks,
                    ..Map::clone(before)
                }
                .into(),
                label: "change the tasks".to_owned(),
            });
        }
    }
}

/// Says whether the task stays.
fn details(
    ui: &mut Ui,
    cx: &mut PanelContext,
    task: &mut Task,
    consoles: &[Console],
    new_stage: &TaskStage,
) -> bool {
    ui.horizontal_wrapped(|ui| {
        edit_text(ui, "Task name", &mut task.name, 120.0);
        edit_choice(
            ui,
            "Task kind",
            &mut task.kind,
            [TaskKind::Common, TaskKind::Long, TaskKind::Short]
                .map(|kind| (kind, format!("{kind:?}"))),
        );
        toggle(ui, &mut task.visual, "Visual");
    });
    let has_several_stages = task.stages.len() > 1;
    let mut removed = None;
    for (index, stage) in task.stages.iter_mut().enumerate() {
        let number = index + 1;
        ui.horizontal_wrapped(|ui| {
            edit_number(
                ui,
                &format!("Seconds of stage {number}"),
                &mut stage.seconds,
                0.0..=600.0,
                0.1,
            );
            ui.label("s at");
            let title = if let [only] = &stage.consoles[..] {
                consoles
                    .iter()
                    .find(|console| console.id == *only)
                    .map_or(only.as_str(), |console| {
                        cx.state.session.level().place_name(console.at)
                    })
                    .to_owned()
            } else {
                format!("{} consoles", stage.consoles.len())
            };
            menu_button(ui, title, |ui| {
                ScrollArea::vertical()
                    .max_height(300.0)
                    .show(ui, |ui| checklist(ui, cx, stage, consoles));
            });
            if has_several_stages
                && icon_button(ui, ICON_CLOSE, &format!("Remove stage {number}")).clicked()
            {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        task.stages.remove(index);
    }
    let buttons = ui.horizontal(|ui| {
        if ui.button("Add a stage").clicked() {
            task.stages.push(new_stage.clone());
        }
        !ui.button("Delete the task").clicked()
    });
    buttons.inner
}

fn checklist(ui: &mut Ui, cx: &mut PanelContext, stage: &mut TaskStage, consoles: &[Console]) {
    for console in consoles
        .iter()
        .filter(|console| console.kind == ConsoleKind::Task)
    {
        let mut included = stage.consoles.contains(&console.id);
        let checkbox = ui.checkbox(
            &mut included,
            format!(
                "{}: {}",
                cx.state.session.level().place_name(console.at),
                console.id
            ),
        );
        if checkbox.hovered() {
            cx.hovered.spot = Some(console.at);
        }
        if checkbox.changed() {
            // This also drops any ids of consoles that are gone.
            stage
                .consoles
                .retain(|id| *id != console.id && consoles.iter().any(|console| console.id == *id));
            if included {
                stage.consoles.push(console.id.clone());
            }
        }
    }
}
