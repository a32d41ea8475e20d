//! The log of all that happened. Events after the tick on screen are dimmed.

use egui::{TextEdit, Ui};

use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::widgets::{Row, Table, drop_down, hint};
use crate::sim::{Event, EventKind, PlayerId};

const TOPICS: [&str; 7] = ["Kills", "Meetings", "Talk", "Sabotage", "Vents", "Tasks", "Edits"];

/// `None` for the start and the end, which are always listed.
fn topic(kind: &EventKind) -> Option<usize> {
    use EventKind::*;
    Some(match kind {
        Kill { .. } => 0,
        Report { .. } | Emergency { .. } | Verdict { .. } => 1,
        Statement { .. } | Vote { .. } => 2,
        Sabotage { .. } | Repair { .. } | Lock { .. } => 3,
        VentEnter { .. } | VentExit { .. } => 4,
        Task { .. } => 5,
        Edit { .. } => 6,
        Start { .. } | End { .. } => return None,
    })
}

#[derive(Default)]
pub struct Events {
    search: String,
    /// How many of the listed events had happened in the last frame.
    past: usize,
    hidden: [bool; TOPICS.len()],
    player: Option<PlayerId>,
}

impl Panel for Events {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else { return };
        ui.horizontal_wrapped(|ui| {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(130.0))
                .accessible_name("Search events");
            let players = [None].into_iter().chain(moment.game_state.everyone().iter().map(Some));
            drop_down(ui, "Events of", &mut self.player, players, |player| {
                player.map_or("Anyone", PlayerId::name).to_owned()
            });
            for (name, hidden) in TOPICS.iter().zip(&mut self.hidden) {
                *hidden ^= ui
                    .selectable_label(!*hidden, *name)
                    .accessible_name(format!("List {}", name.to_lowercase()))
                    .clicked();
            }
        });

        let words = |event: &Event| match event.kind {
            EventKind::Start { .. } if !cx.state.options.reveal_roles => "The game starts".to_owned(),
            _ => event.kind.describe(moment.history.at(event.tick).level),
        };
        let search = self.search.to_lowercase();
        let listed = moment.history.events().iter().filter(|event| {
            topic(&event.kind).is_none_or(|topic| !self.hidden[topic])
                && (self.player.is_none() || event.kind.players().contains(&self.player))
                && search.split_whitespace().all(|word| words(event).to_lowercase().contains(word))
        });
        let listed: Vec<&Event> = listed.collect();
        if listed.is_empty() {
            return hint(ui, "No event matches. Clear the search, or switch more kinds on.");
        }
        let visuals = ui.visuals().clone();
        let past = listed.partition_point(|event| event.tick <= moment.tick);
        let has_moved = std::mem::replace(&mut self.past, past) != past;
        let table = Table {
            // Rows stay put under the pointer.
            scroll_to: Some(past)
                .filter(|_| has_moved && !ui.rect_contains_pointer(ui.available_rect_before_wrap())),
            ..Table::new(
                &[("Time", 56.0), ("Event", 0.0)],
                listed.len(),
                (ui.available_height() - 20.0).max(19.0),
            )
        };
        let touched = table.show(ui, |index| {
            let event = listed[index];
            let color = match topic(&event.kind) {
                _ if event.tick > moment.tick => Some(visuals.weak_text_color().gamma_multiply(0.7)),
                Some(0) => Some(visuals.error_fg_color),
                Some(1) | None => Some(visuals.hyperlink_color),
                Some(3 | 6) => Some(visuals.warn_fg_color),
                Some(_) => None,
            };
            Row { color, ..[event.tick.to_string(), words(event)].into() }
        });
        if let Some((event, row)) = touched.map(|(index, row)| (listed[index], row)) {
            let [actor, object] = event.kind.players();
            (cx.hovered.player, cx.hovered.spot) = (actor.or(object), event.kind.place());
            if row.clicked() {
                cx.send(Command::JumpTo { tick: event.tick, place: event.kind.place() });
                if let Some(player) = actor.or(object) {
                    cx.send(Command::Select(player));
                }
            }
        }
    }
}
