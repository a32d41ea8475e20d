//! The controls that put a [`Condition`] together.

use egui::Ui;

use crate::app::session::AppState;
use crate::app::widgets::{NumberField, drop_down};
use crate::game::{Condition, EventCategory};
use crate::sim::{PlayerId, PlayerSet};

fn title(condition: &Condition) -> String {
    match condition {
        Condition::Event { kind, .. } => kind.title(),
        Condition::Sees { .. } => "One sees another",
        Condition::Suspicion { .. } => "A suspicion rises",
        Condition::InnocentEjected => "An innocent is ejected",
    }
    .to_owned()
}

/// Shows the controls that edit a condition.
pub fn edit(ui: &mut Ui, state: &AppState, condition: &mut Condition) {
    let players = PlayerSet::first(state.player_count()).iter();
    let anyone = || [None].into_iter().chain(players.clone().map(Some));
    let name = |player: &Option<PlayerId>, nobody: &str| {
        player
            .map_or(nobody, |player| state.name(player))
            .to_owned()
    };
    let others = [
        Condition::Sees {
            observer: PlayerId(0),
            other: PlayerId(1),
        },
        Condition::Suspicion {
            observer: None,
            target: None,
            threshold: 0.8,
        },
        Condition::InnocentEjected,
    ];
    let kinds = others
        .into_iter()
        .chain(EventCategory::ALL.map(|kind| Condition::Event {
            kind,
            player: None,
            room: None,
        }));
    drop_down(ui, "Condition", condition, kinds, title);
    ui.horizontal_wrapped(|ui| match condition {
        Condition::Event {
            kind: EventCategory::End,
            ..
        }
        | Condition::InnocentEjected => {}
        Condition::Event { player, room, .. } => {
            ui.weak("involving");
            drop_down(ui, "Involving", player, anyone(), |player| {
                name(player, "anyone")
            });
            ui.weak("in");
            let rooms = [None].into_iter().chain(
                state
                    .level()
                    .floors
                    .iter()
                    .map(|floor| Some(floor.name.clone())),
            );
            drop_down(ui, "In room", room, rooms, |room| {
                room.clone().unwrap_or("any room".to_owned())
            });
        }
        Condition::Sees { observer, other } => {
            drop_down(ui, "Observer", observer, players.clone(), |&player| {
                state.name(player).to_owned()
            });
            ui.weak("catches sight of");
            drop_down(
                ui,
                "Seen player",
                other,
                players.clone().filter(|player| player != observer),
                |&player| state.name(player).to_owned(),
            );
        }
        Condition::Suspicion {
            observer,
            target,
            threshold,
        } => {
            drop_down(ui, "Observer", observer, anyone(), |player| {
                name(player, "Any crewmate")
            });
            ui.weak("suspects");
            drop_down(ui, "Suspect", target, anyone(), |player| {
                name(player, "anyone")
            });
            let mut percent = *threshold * 100.0;
            let field = NumberField::new("Threshold", &mut percent, 1.0..=100.0)
                .decimals(0)
                .label("by")
                .unit("%");
            if ui.add(field).changed() {
                *threshold = percent / 100.0;
            }
        }
    });
}
