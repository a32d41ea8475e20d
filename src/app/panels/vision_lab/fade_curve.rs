//! The curve along which sight fades, with a dot to drag at each of its two corners.

use egui::{CursorIcon, Rect, Sense, Ui, Vec2, WidgetInfo};
use egui_plot::{Line, PlotPoint, PlotPoints};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::still_plot;
use crate::paint::probes::brightness;
use crate::params::Params;

const DOT_RADIUS: f32 = 5.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let documents = cx.state.session.documents();
    let curve = |params: &Params| -> PlotPoints<'static> {
        (0..=210)
            .map(|step| f64::from(step) / 200.0)
            .map(|x| [x, brightness(&params.vision, x)])
            .collect()
    };
    let (accent, faint) = (ui.visuals().hyperlink_color, ui.visuals().weak_text_color());
    let plot = still_plot("fade", 100.0)
        .include_y(-0.08)
        .include_y(1.08)
        .show_x(false)
        .show_y(false)
        .show(ui, |plot| {
            plot.line(Line::new("baseline", curve(documents.baseline())).color(faint));
            plot.line(
                Line::new("brightness", curve(documents.params()))
                    .color(accent)
                    .fill(0.0),
            );
        });

    // Draws a dot, and gives where it is dragged to, in hundredths.
    let dot = |name: &str, [x, y]: [f64; 2]| {
        let at = plot.transform.position_from_point(&PlotPoint::new(x, y));
        ui.painter().circle(
            at,
            DOT_RADIUS,
            accent,
            (1.0, ui.visuals().strong_text_color()),
        );
        let response = ui.interact(
            Rect::from_center_size(at, Vec2::splat(3.0 * DOT_RADIUS)),
            ui.make_persistent_id(name),
            Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
        let response = response.on_hover_cursor(CursorIcon::Move);
        let to = plot.transform.value_from_position(
            response
                .interact_pointer_pos()
                .filter(|_| response.dragged())?,
        );
        Some([to.x, to.y].map(|share| (share.clamp(0.0, 1.0) * 100.0).round() / 100.0))
    };
    let mut params = documents.params().clone();
    let vision = &mut params.vision;
    if let Some([x, _]) = dot("Start of the fade", [vision.fade_start, 1.0]) {
        vision.fade_start = x;
        vision.fade_knee = vision.fade_knee.max(x);
    }
    if let Some([x, y]) = dot("Bend of the fade", [vision.fade_knee, vision.knee_alpha]) {
        (vision.fade_knee, vision.knee_alpha) = (x, y);
        vision.fade_start = vision.fade_start.min(x);
    }
    if params != *documents.params() {
        cx.send(Command::SetParams {
            params: params.into(),
            label: "the fade".to_owned(),
        });
    }
}
