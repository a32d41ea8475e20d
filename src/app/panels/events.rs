//! The log of all that happened. Events after the tick on screen are dimmed.

use egui::Ui;
use strum::VariantArray;

use super::{hidden, kill};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::session::AppState;
use crate::app::widgets::{Row, Table, drop_down, free_text_field, hint};
use crate::paint::Pen;
use crate::sim::{Event, EventKind, PlayerId};

/// A group of events that is listed or left out together.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum EventGroup {
    Kills,
    Meetings,
    Talk,
    Sabotage,
    Vents,
    Tasks,
    Edits,
}

impl EventGroup {
    /// The group of an event. The start, the end and a trace's own kinds have none, and are always listed.
    fn of(kind: &EventKind) -> Option<Self> {
        match kind {
            EventKind::Kill { .. } => Some(Self::Kills),
            EventKind::Report { .. } | EventKind::Emergency { .. } | EventKind::Verdict { .. } => {
                Some(Self::Meetings)
            }
            EventKind::Statement { .. } | EventKind::Vote { .. } => Some(Self::Talk),
            EventKind::Sabotage { .. } | EventKind::Repair { .. } | EventKind::Lock { .. } => {
                Some(Self::Sabotage)
            }
            EventKind::VentEnter { .. } | EventKind::VentExit { .. } => Some(Self::Vents),
            EventKind::Task { .. } => Some(Self::Tasks),
            EventKind::Edit { .. } => Some(Self::Edits),
            EventKind::Start { .. } | EventKind::End { .. } | EventKind::Other { .. } => None,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Kills => "Kills",
            Self::Meetings => "Meetings",
            Self::Talk => "Talk",
            Self::Sabotage => "Sabotage",
            Self::Vents => "Vents",
            Self::Tasks => "Tasks",
            Self::Edits => "Edits",
        }
    }
}

/// The Events tab, with its filters.
#[derive(Default)]
pub struct EventsPanel {
    search: String,
    /// How many of the listed events had happened in the last frame.
    past: usize,
    /// Whether each group of events is filtered out.
    left_out: [bool; EventGroup::VARIANTS.len()],
    player: Option<PlayerId>,
}

impl Panel for EventsPanel {
    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        kill::paint_lines(pen, state);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else {
            return;
        };
        ui.horizontal_wrapped(|ui| {
            free_text_field(ui, "Search events", "Search", &mut self.search, 130.0);
            let players = [None]
                .into_iter()
                .chain(moment.history.seats().iter().map(Some));
            drop_down(ui, "Events of", &mut self.player, players, |player| {
                player
                    .map_or("Anyone", |player| moment.name(player))
                    .to_owned()
            });
            for (group, left_out) in EventGroup::VARIANTS.iter().zip(&mut self.left_out) {
                let name = format!("List {}", group.title().to_lowercase());
                if ui
                    .selectable_label(!*left_out, group.title())
                    .accessible_name(name)
                    .clicked()
                {
                    *left_out = !*left_out;
                }
            }
        });
        hidden::notice(ui, cx, "what it did not notice, and what is still to come");

        kill::show_at_bottom(ui, cx);
        let knowledge = cx.state.knowledge(moment);
        let search = self.search.to_lowercase();
        let listed = moment.history.events().iter().filter(|event| {
            knowledge.knows_of(event)
                && EventGroup::of(&event.kind).is_none_or(|group| !self.left_out[group as usize])
                && (self.player.is_none() || knowledge.players_in(event).contains(&self.player))
                && search
                    .split_whitespace()
                    .all(|word| knowledge.describe(event).to_lowercase().contains(word))
        });
        let listed: Vec<&Event> = listed.collect();
        if listed.is_empty() {
            hint(
                ui,
                "No event matches. Clear the search, or switch more kinds on.",
            );
            return;
        }
        let visuals = ui.visuals().clone();
        let past = listed.partition_point(|event| event.tick <= moment.tick);
        let has_moved = std::mem::replace(&mut self.past, past) != past;
        // Rows stay put under the pointer.
        let follows = has_moved && !ui.rect_contains_pointer(ui.available_rect_before_wrap());
        let table = Table {
            scroll_to: follows.then_some(past),
            ..Table::new(
                &[("Time", 56.0), ("Event", 0.0)],
                listed.len(),
                (ui.available_height() - 20.0).max(19.0),
            )
        };
        let pointed_at = table.show(ui, |index| {
            let event = listed[index];
            let color = match EventGroup::of(&event.kind) {
                _ if event.tick > moment.tick => {
                    Some(visuals.weak_text_color().gamma_multiply(0.7))
                }
                Some(EventGroup::Kills) => Some(visuals.error_fg_color),
                Some(EventGroup::Meetings) | None => Some(visuals.hyperlink_color),
                Some(EventGroup::Sabotage | EventGroup::Edits) => Some(visuals.warn_fg_color),
                Some(EventGroup::Talk | EventGroup::Vents | EventGroup::Tasks) => None,
            };
            Row {
                color,
                ..[event.tick.to_string(), knowledge.describe(event)].into()
            }
        });
        if let Some((index, row)) = pointed_at {
            let event = listed[index];
            let [actor, object] = knowledge.players_in(event);
            cx.hovered.player = actor.or(object);
            cx.hovered.spot = event.kind.place();
            if row.clicked() {
                cx.send(Command::JumpTo {
                    tick: event.tick,
                    place: event.kind.place(),
                });
                if let Some(player) = actor.or(object) {
                    cx.send(Command::Select(player));
                }
            }
        }
    }
}
