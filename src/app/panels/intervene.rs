//! Changes to the running game. Each is logged as an edit at the tick on screen.

use egui::{Button, CursorIcon, ScrollArea, Ui};

use super::hidden;
use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, Panel, PanelContext, moment_or_hint, selected_player};
use crate::app::widgets::{hint, menu_button, page};
use crate::game::Moment;
use crate::sim::{Goal, Intervention, PlayerId, SabotageKind, Tick};

/// The Intervene tab.
#[derive(Default)]
pub struct IntervenePanel {
    /// The next click on the canvas moves the selected player.
    moving: bool,
    orders: Option<OrderMenu>,
}

/// The goals in the open menu, kept since finding them in the past replays part of the game.
struct OrderMenu {
    tick: Tick,
    player: PlayerId,
    goals: Vec<Goal>,
}

fn offer(
    ui: &mut Ui,
    cx: &mut PanelContext,
    label: &str,
    possible: bool,
    intervention: Intervention,
) {
    cx.send_if(
        ui.add_enabled(possible, Button::new(label)).clicked(),
        Command::Intervene(intervention),
    );
}

impl Panel for IntervenePanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else {
            return;
        };
        if !moment.has_minds() {
            return hint(
                ui,
                "This is a trace of your game, which Ghostlight only watches. Players can be moved, killed and ordered in our own games.",
            );
        }
        let game_state = moment.game_state;
        let level = moment.level;
        let in_play = game_state.meeting.is_none() && game_state.ended.is_none();
        page(ui, |ui| {
            let selected = selected_player(ui, cx);
            ui.add_enabled_ui(in_play, |ui| {
                if let Some((_, player)) = selected
                    && hidden::check_open_mind(ui, cx, player)
                {
                    ui.horizontal_wrapped(|ui| self.for_player(ui, cx, &moment, player));
                }
                ui.horizontal_wrapped(|ui| {
                    for kind in SabotageKind::ALL {
                        let possible =
                            game_state.sabotage.is_none() && !kind.panels(level).is_empty();
                        offer(
                            ui,
                            cx,
                            &format!("Sabotage {}", kind.name()),
                            possible,
                            Intervention::Sabotage(kind),
                        );
                    }
                    offer(
                        ui,
                        cx,
                        "Fix the sabotage",
                        game_state.sabotage.is_some(),
                        Intervention::Repair,
                    );
                    ui.add_enabled_ui(!level.play_area.locks.is_empty(), |ui| {
                        menu_button(ui, "Lock doors", |ui| {
                            for lock in &level.play_area.locks {
                                offer(
                                    ui,
                                    cx,
                                    level.area_name(lock.room),
                                    true,
                                    Intervention::Lock(lock.room),
                                );
                            }
                        });
                    });
                });
            });
            hint(
                ui,
                if !in_play {
                    "Interventions wait for a tick outside meetings and before the end."
                } else if self.moving {
                    "Click the canvas where the player should go."
                } else {
                    "Each is logged at the tick on screen, and the game goes on from there."
                },
            );
        });
    }

    fn handle_pointer(&mut self, pointer: &CanvasPointer, cx: &mut PanelContext) -> bool {
        if !self.moving {
            return false;
        }
        let Some(player) = cx.state.options.selected else {
            return false;
        };
        if pointer.response.hovered() {
            pointer.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
        let Some(to) = pointer.click() else {
            return false;
        };
        self.moving = false;
        cx.send(Command::Intervene(Intervention::Move(player, to)));
        true
    }
}

impl IntervenePanel {
    /// Shows the interventions that act on one player.
    fn for_player(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        moment: &Moment,
        player: PlayerId,
    ) {
        let alive = moment.game_state.is_alive(player);
        if ui
            .add(Button::new(format!("Move {player}")).selected(self.moving))
            .clicked()
        {
            self.moving = !self.moving;
        }
        offer(
            ui,
            cx,
            &format!("Kill {player}"),
            alive,
            Intervention::Kill(player),
        );
        offer(
            ui,
            cx,
            "Call a meeting",
            alive,
            Intervention::CallMeeting(player),
        );
        let menu = menu_button(ui, "Order a goal", |ui| {
            self.orders
                .take_if(|old| old.tick != moment.tick || old.player != player);
            let OrderMenu { goals, .. } = self.orders.get_or_insert_with(|| {
                let goals = cx
                    .state
                    .session
                    .run()
                    .map_or(Vec::new(), |run| run.orders(moment.tick, player));
                OrderMenu {
                    tick: moment.tick,
                    player,
                    goals,
                }
            });
            ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                for &goal in goals.iter() {
                    offer(
                        ui,
                        cx,
                        &goal.describe(moment.level, &moment.game_state.player(player).tasks),
                        true,
                        Intervention::Order(player, goal),
                    );
                }
            });
        });
        if menu.inner.is_none() {
            self.orders = None;
        }
        // The list would change under the pointer while the game plays.
        cx.send_if(menu.response.clicked(), Command::Seek(moment.tick));
    }
}
