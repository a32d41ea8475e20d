//! A list of everything on the map.

use egui::{TextEdit, Ui};

use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext};
use crate::app::widgets::{Row, Table, hint};
use crate::geom::Bounds;
use crate::map::Item;

#[derive(Default)]
pub struct Outline {
    search: String,
}

impl Panel for Outline {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (map, picked) = (cx.state.session.map(), &cx.state.picked);
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name("Search the outline");
        let search = self.search.to_lowercase();
        let matches = |&item: &Item| {
            search.split_whitespace().all(|word| map.describe(item).to_lowercase().contains(word))
        };
        let mut items: Vec<Item> = map.items().filter(matches).collect();
        items.sort_by_key(|item| !matches!(item, Item::Room(_)));
        if items.is_empty() {
            return hint(
                ui,
                if search.is_empty() {
                    "The map is empty. Choose the Room tool and drag on the canvas."
                } else {
                    "Nothing matches."
                },
            );
        }
        let touched =
            Table::new(&[("Kind", 62.0), ("Id", 0.0)], items.len(), (ui.available_height() - 20.0).max(19.0))
                .show(ui, |index| {
                    let item = items[index];
                    Row {
                        selected: picked.contains(&item),
                        ..[item.kind().to_owned(), map.id(item).to_owned()].into()
                    }
                });
        let Some((item, row)) = touched.map(|(index, row)| (items[index], row)) else { return };
        cx.hovered.item = Some(item);
        cx.send_if(row.double_clicked(), Command::LookAt(Bounds::of(map.points(item)).center()));
        if row.clicked() {
            let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
            let others = picked.iter().copied().filter(|&other| adds && other != item);
            cx.send(Command::Pick(
                others.chain((!adds || !picked.contains(&item)).then_some(item)).collect(),
            ));
        }
    }
}
