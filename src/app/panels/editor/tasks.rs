//! The map's tasks and their stages.

use egui::{CollapsingHeader, ScrollArea, Ui};
use egui_material_icons::icons::ICON_CLOSE;

use super::properties::{choice, number};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext};
use crate::app::widgets::{hint, icon_button, page, text_field, toggle};
use crate::map::{Console, ConsoleKind, Item, Map, Task, TaskKind, TaskStage};

#[derive(Default)]
pub struct Tasks;

impl Panel for Tasks {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let before = cx.state.session.map();
        let mut tasks = before.tasks.clone();
        let picked = cx
            .state
            .picked
            .iter()
            .filter(|item| matches!(item, Item::Console(_)))
            .map(|&item| before.id(item).to_owned());
        let new_stage = TaskStage { seconds: 5.0, consoles: picked.collect() };
        page(ui, |ui| {
            let mut index = 0;
            tasks.retain_mut(|task| {
                index += 1;
                let title = format!("{} ({:?}, stages {})", task.name, task.kind, task.stages.len());
                let section = CollapsingHeader::new(title)
                    .id_salt(index)
                    .show(ui, |ui| details(ui, cx, task, &before.consoles, &new_stage));
                section.body_returned.unwrap_or(true)
            });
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
                map: Map { tasks, ..Map::clone(before) }.into(),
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
        task.name = text_field(ui, "Task name", &task.name, 120.0).unwrap_or(task.name.clone());
        choice(
            ui,
            "Task kind",
            &mut task.kind,
            [TaskKind::Common, TaskKind::Long, TaskKind::Short].map(|kind| (kind, format!("{kind:?}"))),
        );
        toggle(ui, &mut task.visual, "Visual");
    });
    let (mut index, several) = (0, task.stages.len() > 1);
    task.stages.retain_mut(|stage| {
        index += 1;
        let line = ui.horizontal_wrapped(|ui| {
            number(ui, &format!("Seconds of stage {index}"), &mut stage.seconds, 0.0..=600.0, 0.1);
            ui.label("s at");
            let title = if let [only] = &stage.consoles[..] {
                only.clone()
            } else {
                format!("{} consoles", stage.consoles.len())
            };
            ui.menu_button(title, |ui| {
                ScrollArea::vertical().max_height(300.0).show(ui, |ui| checklist(ui, cx, stage, consoles))
            });
            !(several && icon_button(ui, ICON_CLOSE, &format!("Remove stage {index}")).clicked())
        });
        line.inner
    });
    let buttons = ui.horizontal(|ui| {
        task.stages.extend(ui.button("Add a stage").clicked().then(|| new_stage.clone()));
        !ui.button("Delete the task").clicked()
    });
    buttons.inner
}

fn checklist(ui: &mut Ui, cx: &mut PanelContext, stage: &mut TaskStage, consoles: &[Console]) {
    for console in consoles.iter().filter(|console| console.kind == ConsoleKind::Task) {
        let mut included = stage.consoles.contains(&console.id);
        let checkbox = ui.checkbox(&mut included, &console.id);
        if checkbox.hovered() {
            cx.hovered.spot = Some(console.at);
        }
        if checkbox.changed() {
            stage.consoles.retain(|id| *id != console.id && consoles.iter().any(|console| console.id == *id));
            stage.consoles.extend(included.then(|| console.id.clone()));
        }
    }
}
