//! The chart that leads a balance report: how the games ended, against the target.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::paint::{color, theme};
use crate::sim::{Cause, Winner};
use crate::study::balance::BalanceReport;

const BAR_HEIGHT: f32 = 28.0;
const LABEL_HEIGHT: f32 = 16.0;

/// Shows one bar of all games, with the crew's wins on the left and a mark where they should end.
pub fn show(ui: &mut Ui, report: &BalanceReport) {
    let baseline = &report.findings.baseline;
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), BAR_HEIGHT + 2.0 * LABEL_HEIGHT),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "How the games ended"));
    let bar = rect.shrink2(vec2(0.0, LABEL_HEIGHT));
    let x = |share: f64| bar.left() + bar.width() * share as f32;
    let painter = ui.painter();
    let mut start = 0.0;
    let mut pointed_at = None;
    for (winner, ink) in [
        (Winner::Crew, 0x2B8CC4),
        (Winner::None, 0x70757D),
        (Winner::Impostors, 0xC93B3B),
    ] {
        let causes = Cause::ALL
            .into_iter()
            .filter(|cause| cause.winner() == winner);
        for (shade, cause) in (0_u8..).zip(causes) {
            let share = baseline
                .share(baseline.endings[cause as usize])
                .map_or(0.0, |share| share.value);
            let part = Rect::from_x_y_ranges(x(start)..=x(start + share), bar.y_range());
            start += share;
            painter.rect_filled(
                part,
                0.0,
                color::darken(color::hex(ink), 0.22 * f32::from(shade)),
            );
            let percent = format!("{:.0}%", share * 100.0);
            if response.hover_pos().is_some_and(|pos| part.contains(pos)) {
                pointed_at = Some(format!("{percent}. {}", cause.describe()));
            }
            let named = format!("{} {percent}", format!("{cause:?}").to_lowercase());
            let texts = [named, percent]
                .map(|text| painter.layout_no_wrap(text, theme::regular(12.0), color::white(1.0)));
            if let Some(text) = texts
                .into_iter()
                .find(|text| text.size().x + 6.0 < part.width())
            {
                painter.galley(part.center() - text.size() / 2.0, text, color::white(1.0));
            }
        }
    }
    let font = theme::regular(11.0);
    let ink = ui.visuals().strong_text_color();
    painter.text(
        rect.left_top(),
        Align2::LEFT_TOP,
        "Crew wins",
        font.clone(),
        ink,
    );
    painter.text(
        rect.right_top(),
        Align2::RIGHT_TOP,
        "Impostors win",
        font.clone(),
        ink,
    );
    let target = x(report.findings.target);
    painter.vline(target, bar.bottom() - 6.0..=bar.bottom() + 4.0, (2.0, ink));
    let label = pos2(
        target.min(rect.right() - 20.0).max(rect.left() + 20.0),
        rect.bottom() + 2.0,
    );
    painter.text(label, Align2::CENTER_BOTTOM, "target", font, ink);
    if let Some(words) = pointed_at {
        response.on_hover_text_at_pointer(words);
    }
}
