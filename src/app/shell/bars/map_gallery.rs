//! The bundled maps as pictures to pick from.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use egui::{Align2, Grid, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::files::{self, bundled};
use crate::map::Level;
use crate::paint::{PaintOptions, View, theme};

const SIZE: Vec2 = vec2(220.0, 150.0);
const TITLE_HEIGHT: f32 = 20.0;

static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let load = |file: &bundled::BundledFile| {
        files::load_map(Path::new(file.name))
            .expect("bundled maps are valid")
            .into()
    };
    bundled::MAPS.iter().map(load).collect()
});

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    Grid::new("maps").show(ui, |ui| {
        for (index, level) in LEVELS.iter().enumerate() {
            let title = bundled::MAPS[index].title;
            let (rect, response) = ui.allocate_exact_size(SIZE, Sense::click());
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, title));
            let frame = rect.with_max_y(rect.bottom() - TITLE_HEIGHT);
            let looks = cx.state.session.params();
            let view = View::fit(frame, level.bounds.grown(2.0));
            let renderer = cx
                .renderer
                .for_picture(("bundled map", index), level, looks);
            let picture =
                renderer.paint_level(ui.ctx(), level, looks, &PaintOptions::default(), view);
            ui.painter_at(frame).extend(picture.world);
            let visuals = ui.visuals();
            if response.hovered() || response.has_focus() {
                ui.painter().rect_stroke(
                    frame,
                    2.0,
                    (2.0, visuals.hyperlink_color),
                    StrokeKind::Inside,
                );
            }
            ui.painter().text(
                rect.center_bottom(),
                Align2::CENTER_BOTTOM,
                title,
                theme::regular(13.0),
                visuals.text_color(),
            );
            cx.send_if(response.clicked(), Command::BundledMap(index));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}
