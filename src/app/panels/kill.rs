//! Who nearly saw the kill on the tick on screen. The Sight, Events and Meeting tabs all show this.

use egui::{RichText, ScrollArea, Ui, vec2};

use crate::app::panel::{PanelContext, player_link};
use crate::app::session::AppState;
use crate::game::explain::WatchedKill;
use crate::geom::Segment;
use crate::paint::{Pen, Viewpoint, color, probes, theme};

/// The lines of this many players are drawn in full. The others' are faint, unless pointed at.
const MAX_FULL_LINES: usize = 3;
/// The most of a panel's height that the list takes at its bottom.
const HEIGHT_SHARE: f32 = 0.55;

/// With less room than this, the list is left to the Sight tab.
const MIN_HEIGHT: f32 = 40.0;

/// The kill that the spectator is paused on, with its sentence.
fn on_screen(state: &AppState) -> Option<(String, WatchedKill)> {
    if state.session.time().is_playing() || state.options.viewpoint != Viewpoint::Spectator {
        return None;
    }
    let moment = state.moment()?;
    let mut events = moment
        .events()
        .iter()
        .rev()
        .take_while(|event| event.tick == moment.tick);
    events.find_map(|event| {
        let kill = WatchedKill::of(&moment, event)?;
        Some((moment.describe(&event.kind), kill))
    })
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    if let Some((sentence, kill)) = on_screen(cx.state) {
        list(ui, cx, &sentence, &kill);
        ui.separator();
    }
}

/// Shows the list at the bottom of a panel, where it moves no row from under the pointer.
pub fn show_at_bottom(ui: &mut Ui, cx: &mut PanelContext) {
    let Some((sentence, kill)) = on_screen(cx.state) else {
        return;
    };
    let height =
        (40.0 + 22.0 * kill.players.len() as f32).min(ui.available_height() * HEIGHT_SHARE);
    if height < MIN_HEIGHT {
        return;
    }
    egui::Panel::bottom("kill")
        .frame(egui::Frame::NONE)
        .exact_size(height)
        .show(ui, |ui| {
            ui.add_space(4.0);
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show(ui, |ui| list(ui, cx, &sentence, &kill));
        });
}

fn list(ui: &mut Ui, cx: &mut PanelContext, sentence: &str, kill: &WatchedKill) {
    ui.label(RichText::new(sentence).font(theme::bold(13.0)));
    for miss in &kill.players {
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            player_link(ui, cx, miss.player);
            ui.label(&miss.words);
        });
        if row.response.contains_pointer() {
            cx.hovered.player = Some(miss.player);
        }
    }
}

/// Draws each player's line to the kill: solid as far as it saw, and dotted from there on.
pub fn paint_lines(pen: &mut Pen, state: &AppState) {
    let Some((_, kill)) = on_screen(state) else {
        return;
    };
    for (rank, miss) in kill.players.iter().enumerate().rev() {
        let is_full =
            rank < MAX_FULL_LINES || miss.is_witness || state.hovered.player == Some(miss.player);
        let ink = color::player_on(state.roster(), miss.player, true);
        if !is_full {
            pen.dotted(&[miss.eye, kill.place], 1.0, color::fade(ink, 0.4));
            continue;
        }
        let clear = miss.eye.distance(miss.blocked_at.unwrap_or(kill.place));
        let reach = miss.eye + (kill.place - miss.eye).unit() * clear.min(miss.radius);
        pen.dotted(&[reach, kill.place], 1.6, ink);
        probes::ray(pen, Segment::new(miss.eye, reach), ink);
        if let Some(wall) = miss.blocked_at {
            probes::cross(pen, wall);
        }
    }
}
