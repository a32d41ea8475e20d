//! A list of everything on the map.

use egui::Ui;

use super::tool::picked_after_click;
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext};
use crate::app::widgets::{Row, Table, free_text_field, hint};

use crate::map::Item;

/// The Outline tab, with its search text.
#[derive(Default)]
pub struct OutlinePanel {
    search: String,
}

impl Panel for OutlinePanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let map = cx.state.session.map();
        let picked = &cx.state.picked;
        free_text_field(
            ui,
            "Search the outline",
            "Search",
            &mut self.search,
            f32::INFINITY,
        );
        let search = self.search.to_lowercase();
        let place = |item: Item| match item {
            Item::Room(_) | Item::Corridor(_) => "",
            _ => cx
                .state
                .session
                .level()
                .place_name(map.bounds_of(&[item]).center()),
        };
        let matches = |&item: &Item| {
            search.is_empty() || {
                let text = [item.kind(), map.name(item), map.id(item), place(item)]
                    .join(" ")
                    .to_lowercase();
                search.split_whitespace().all(|word| text.contains(word))
            }
        };
        let mut items: Vec<Item> = map.items().filter(matches).collect();
        items.sort_by_key(|item| !matches!(item, Item::Room(_)));
        if items.is_empty() {
            let text = if search.is_empty() {
                "The map is empty. Choose the Room tool and drag on the canvas."
            } else {
                "Nothing matches."
            };
            hint(ui, text);
            return;
        }
        let height = (ui.available_height() - 20.0).max(19.0);
        let pointed_at = Table::new(
            &[
                ("Kind", 58.0),
                ("Name", (ui.available_width() - 58.0) * 0.55),
                ("In", 0.0),
            ],
            items.len(),
            height,
        )
        .show(ui, |index| {
            let item = items[index];
            Row {
                selected: picked.contains(&item),
                ..[
                    item.kind().to_owned(),
                    map.name(item).to_owned(),
                    place(item).to_owned(),
                ]
                .into()
            }
        });
        let Some((index, row)) = pointed_at else {
            return;
        };
        let item = items[index];
        cx.hovered.item = Some(item);
        cx.send_if(
            row.double_clicked(),
            Command::LookAt(map.bounds_of(&[item]).center()),
        );
        if row.clicked() {
            cx.send(Command::Pick(picked_after_click(
                picked,
                Some(item),
                ui.input(|input| input.modifiers),
            )));
        }
    }
}
