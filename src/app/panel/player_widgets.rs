//! Controls that show or select a player of the game on screen.

use egui::{Align2, Pos2, RichText, Sense, Ui, Vec2, WidgetInfo};

use super::context::PanelContext;
use crate::app::command::Command;
use crate::app::widgets::{hint, player_color};
use crate::game::Moment;
use crate::paint::sprites::symbol;
use crate::paint::{color, theme};
use crate::sim::{PlayerId, PlayerSet};

/// Paints a disc in the player's colour, with the player's symbol if symbols are on.
pub fn paint_badge(ui: &Ui, cx: &PanelContext, centre: Pos2, radius: f32, player: PlayerId) {
    let suit = color::suit(cx.state.roster(), player);
    ui.painter()
        .circle(centre, radius, suit, (1.0, ui.visuals().weak_text_color()));
    if cx.state.options.symbols {
        let font = theme::icons(radius * 1.5);
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            symbol(player).codepoint,
            font,
            color::ink(suit),
        );
    }
}

/// A name that highlights its player on the canvas while pointed at, and selects them when clicked.
pub fn player_link(ui: &mut Ui, cx: &mut PanelContext, player: PlayerId) {
    let link = ui.link(
        RichText::new(cx.state.name(player))
            .font(theme::bold(13.0))
            .color(player_color(ui, cx.state.roster(), player)),
    );
    if link.hovered() {
        cx.hovered.player = Some(player);
    }
    cx.send_if(link.clicked(), Command::Select(player));
}

/// A row of players' badges. Gives the one that was clicked. `verb` starts each badge's accessible
/// name, as in "Select Red".
pub fn player_picker(
    ui: &mut Ui,
    cx: &mut PanelContext,
    verb: &str,
    players: PlayerSet,
    chosen: Option<PlayerId>,
) -> Option<PlayerId> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for player in players.iter() {
            let is_chosen = chosen == Some(player);
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(23.0), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(
                    egui::Role::Button,
                    true,
                    is_chosen,
                    format!("{verb} {}", cx.state.name(player)),
                )
            });
            paint_badge(ui, cx, rect.center(), 7.5, player);
            if is_chosen || response.hovered() || response.has_focus() {
                ui.painter().circle_stroke(
                    rect.center(),
                    10.5,
                    (1.5, ui.visuals().strong_text_color()),
                );
            }
            if response.hovered() {
                cx.hovered.player = Some(player);
            }
            if response.on_hover_text(cx.state.name(player)).clicked() {
                clicked = Some(player);
            }
        }
    });
    clicked
}

/// Gives the moment on screen, or shows why there is none.
pub fn moment_or_hint<'a>(ui: &mut Ui, cx: &PanelContext<'a>) -> Option<Moment<'a>> {
    if let Some(reason) = cx.state.session.why_waiting() {
        hint(
            ui,
            &format!(
                "This fills in once a game is running. For now {reason}: fix that in the Map editor."
            ),
        );
    }
    cx.state.moment()
}

/// Shows a picker for the player that all panels have selected, and gives that player if there is one.
pub fn selected_player<'a>(
    ui: &mut Ui,
    cx: &mut PanelContext<'a>,
) -> Option<(Moment<'a>, PlayerId)> {
    let moment = moment_or_hint(ui, cx)?;
    let selected = cx.state.options.selected;
    if let Some(player) = player_picker(ui, cx, "Select", moment.game_state.everyone(), selected) {
        cx.send(Command::Select(player));
    }
    if selected.is_none() {
        hint(
            ui,
            "Select a player here or on the canvas, or press 1 to 9.",
        );
    }
    let selected = selected?;
    if !moment.game_state.everyone().contains(selected) {
        hint(
            ui,
            &format!(
                "{} is not in the game at this moment.",
                moment.name(selected)
            ),
        );
        return None;
    }
    Some((moment, selected))
}
