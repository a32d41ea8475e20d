//! What a crewmate and an impostor see from the eye, side by side, and above them the baseline's views.

use egui::{Align2, Rect, Sense, Ui, vec2};

use crate::app::panel::PanelContext;
use crate::geom::Point;
use crate::paint::stage::{self, SightStage};
use crate::params::Tunable;
use crate::sim::Role;

const GAP: f32 = 3.0;

/// The share of the tuned radius at which the other player stands.
const EDGE_OF_SIGHT: f64 = 0.88;

/// A view shows at most this many times its own radius, so that one in the dark is still large enough to judge.
const MAX_REACH: f64 = 2.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, eye: Point, is_dark: bool) {
    let state = cx.state;
    let level = state.level();
    let documents = state.session.documents();
    let sides = state.sides(Tunable::shapes_vision);
    // The height is the same for one row and for two, so that no slider moves under the pointer.
    let height = (ui.available_height() * 0.46)
        .min(ui.available_width() * 0.8)
        .max(60.0);
    let (whole, _) =
        ui.allocate_exact_size(vec2(ui.available_width().max(20.0), height), Sense::hover());
    let pitch = (whole.size() + vec2(GAP, GAP)) / vec2(2.0, sides.len() as f32);
    let widest = |role: Role| {
        let radius = |params| SightStage::radius(params, role, is_dark);
        radius(documents.params()).max(radius(documents.baseline()))
    };
    for (column, (role, name)) in [(Role::Crew, "Crew"), (Role::Impostor, "Impostor")]
        .into_iter()
        .enumerate()
    {
        let reach = widest(Role::Crew)
            .max(widest(Role::Impostor))
            .min(MAX_REACH * widest(role))
            * 1.05;
        let tuned = SightStage::radius(documents.params(), role, is_dark);
        let other = SightStage::place_in_view(level, eye, EDGE_OF_SIGHT * tuned);
        for (row, side) in sides.iter().enumerate() {
            let corner = whole.min + pitch * vec2(column as f32, row as f32);
            let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
            let stage = SightStage {
                level,
                params: side.params,
                eye,
                role,
                is_dark,
                other,
            };
            let painter = ui.painter_at(rect);
            painter.extend(stage.paint(ui.ctx(), cx.renderer, (side.title(), column), rect, reach));
            let radius = SightStage::radius(side.params, role, is_dark);
            let words = format!("{name}, {} units", (radius * 100.0).round() / 100.0);
            stage::caption(
                &painter,
                rect.left_bottom() + vec2(4.0, -4.0),
                Align2::LEFT_BOTTOM,
                &words,
            );
            if side.is_titled && column == 0 {
                stage::caption(
                    &painter,
                    rect.min + vec2(4.0, 4.0),
                    Align2::LEFT_TOP,
                    side.title(),
                );
            }
        }
    }
}
