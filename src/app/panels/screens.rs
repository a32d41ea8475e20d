//! The Security and Admin tabs.

use egui::{Rect, Sense, Ui, Vec2, vec2};

use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::widgets::hint;

const FEEDS_PER_PAGE: usize = 4;

/// The Security tab, which shows the cameras' feeds.
#[derive(Default)]
pub struct SecurityPanel {
    page: usize,
}

impl Panel for SecurityPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(scene) = moment_or_hint(ui, cx).and(cx.state.scene()) else {
            return;
        };
        let cameras = &scene.moment.level.map.cameras;
        if cameras.is_empty() {
            hint(ui, "This map has no cameras. Place one in the Map editor.");
            return;
        }
        let pages = cameras.len().div_ceil(FEEDS_PER_PAGE);
        self.page = self.page.min(pages - 1);
        if pages > 1 {
            ui.add(egui::Slider::new(&mut self.page, 0..=pages - 1).text("Page"));
        }
        let whole = ui.available_rect_before_wrap();
        let size =
            (whole.size() / if cameras.len() > 1 { 2.0 } else { 1.0 }).max(Vec2::splat(24.0));
        for (slot, (index, camera)) in (0_u8..).zip(
            cameras
                .iter()
                .enumerate()
                .skip(self.page * FEEDS_PER_PAGE)
                .take(FEEDS_PER_PAGE),
        ) {
            let rect = Rect::from_min_size(
                whole.min + vec2((slot % 2).into(), (slot / 2).into()) * size,
                size,
            )
            .shrink(1.5);
            ui.painter_at(rect)
                .extend(cx.renderer.paint_feed(ui.ctx(), &scene, index, rect));
            let feed = ui
                .interact(rect, ui.make_persistent_id(("feed", index)), Sense::CLICK)
                .accessible_name(format!("Camera {}", camera.id));
            if feed.hovered() {
                cx.hovered.spot = Some(camera.at);
            }
            cx.send_if(feed.clicked(), Command::LookAt(camera.at));
        }
    }
}

/// The Admin tab, which shows how many players are in each room.
#[derive(Default)]
pub struct AdminPanel;

impl Panel for AdminPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(scene) = moment_or_hint(ui, cx).and(cx.state.scene()) else {
            return;
        };
        hint(
            ui,
            "Heads and bodies in each room. Corridors are not counted.",
        );
        let (rect, _) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(40.0)), Sense::hover());
        ui.painter_at(rect)
            .extend(cx.renderer.paint_admin_table(ui.ctx(), &scene, rect));
    }
}
