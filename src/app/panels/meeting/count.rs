//! The picture of who voted for whom.

use egui::{Grid, Sense, Ui, Vec2, WidgetInfo};

use crate::app::panel::{PanelContext, paint_badge, player_link};
use crate::game::Moment;
use crate::game::explain::VoteCount;
use crate::sim::{Ballot, PlayerId};

/// Shows a row for each ballot, with a badge for each of its voters. A voter whom the viewer may not know is grey.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, count: &VoteCount) {
    let knowledge = cx.state.knowledge(*moment);
    Grid::new("count").min_col_width(12.0).show(ui, |ui| {
        for &(ballot, voters) in &count.0 {
            match ballot {
                Ballot::Eject(player) => player_link(ui, cx, player),
                Ballot::Skip => _ = ui.strong("Skip"),
            }
            ui.strong(voters.len().to_string());
            let known: Vec<PlayerId> = voters
                .iter()
                .filter(|&voter| knowledge.knows_voter(voter, moment.tick))
                .collect();
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for &voter in &known {
                    badge(ui, cx, voter, ballot);
                }
                for _ in known.len()..voters.len() {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
                    ui.painter()
                        .circle_filled(rect.center(), 8.0, ui.visuals().weak_text_color());
                }
            });
            ui.end_row();
        }
    });
}

fn badge(ui: &mut Ui, cx: &mut PanelContext, voter: PlayerId, ballot: Ballot) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
    paint_badge(ui, cx, rect.center(), 8.0, voter);
    let name = cx.state.name(voter);
    let words = match ballot {
        Ballot::Eject(target) => format!("{name} votes for {}", cx.state.name(target)),
        Ballot::Skip => format!("{name} skips"),
    };
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &words));
    if response.on_hover_text(words).hovered() {
        cx.hovered.player = Some(voter);
    }
}
