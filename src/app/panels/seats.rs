//! Seats outside agents, from commands that the user types.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Button, DragValue, Ui};
use egui_material_icons::icons::ICON_DELETE;

use super::hidden;
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint, player_link};
use crate::app::widgets::{drop_down, free_text_field, heading, hint, icon_button, page};
use crate::game::{AgentFailure, Seat};
use crate::host::IS_BROWSER;
use crate::remote::SeatCommand;
use crate::sim::{PlayerId, Role, Tick};

/// In seconds, up to a day.
const TIMEOUT_RANGE: RangeInclusive<f64> = 0.01..=86_400.0;

#[derive(Default)]
pub struct SeatsPanel {
    seat: Option<Seat>,
    command: String,
    /// In seconds, once the user has changed it.
    timeout: Option<f64>,
}

impl Panel for SeatsPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if IS_BROWSER {
            let text = "A browser cannot start your programs, so outside agents need the desktop app. Their recordings open here.";
            return page(ui, |ui| hint(ui, text));
        }
        let Some(moment) = moment_or_hint(ui, cx) else { return };
        let before = cx.state.session.agent_commands();
        let mut agent_commands = before.clone();
        page(ui, |ui| {
            hint(
                ui,
                "Let a program of yours play a seat. It reads questions and writes answers as JSON Lines; docs/agents-protocol.md describes them.",
            );
            let seat = self.seat.get_or_insert(Seat::Player(PlayerId(0)));
            let timeout = self.timeout.get_or_insert(before.timeout.as_secs_f64());
            ui.horizontal(|ui| {
                let seats = [Role::Crew, Role::Impostor]
                    .map(Seat::Side)
                    .into_iter()
                    .chain(moment.game_state.everyone().iter().map(Seat::Player));
                drop_down(ui, "Seat", seat, seats, Seat::to_string);
                free_text_field(ui, "Command", "python3 agent.py", &mut self.command, f32::INFINITY);
            });
            ui.horizontal_wrapped(|ui| {
                ui.add(DragValue::new(timeout).range(TIMEOUT_RANGE).prefix("timeout ").suffix(" s"))
                    .accessible_name("Timeout");
                if ui
                    .add_enabled(!self.command.trim().is_empty(), Button::new("Seat it and restart"))
                    .clicked()
                {
                    agent_commands.seats.retain(|own| own.seat != *seat);
                    agent_commands
                        .seats
                        .push(SeatCommand { seat: *seat, command: self.command.trim().to_owned() });
                    agent_commands.timeout =
                        Duration::try_from_secs_f64(*timeout).unwrap_or(agent_commands.timeout);
                    cx.send(Command::SeatAgents(agent_commands.clone()));
                }
            });
            for (index, seating) in before.seats.iter().enumerate() {
                ui.horizontal_wrapped(|ui| {
                    if icon_button(ui, ICON_DELETE, &format!("Unseat {}", seating.seat))
                        .on_hover_text("Restart without it")
                        .clicked()
                    {
                        agent_commands.seats.remove(index);
                        cx.send(Command::SeatAgents(agent_commands.clone()));
                    }
                    ui.label(format!("{}: {}", seating.seat, seating.command));
                });
            }
            let Some(run) = cx.state.session.run() else { return };
            if let Some(AgentFailure { player, tick, cause }) = run.failure() {
                let first_line = cause.lines().next().unwrap_or_default();
                ui.colored_label(
                    ui.visuals().error_fg_color,
                    format!("{player}'s agent failed at {tick}: {first_line}"),
                );
                cx.send_if(ui.button("Try a fresh process").clicked(), Command::RetryAgents);
            }
            // An agent can be seated by role, so whom it plays would give the roles away.
            if cx.state.knowledge(moment).viewer().is_some() {
                hidden::notice(ui, cx, "whom outside agents play");
                return;
            }
            for player in (moment.back_at(Tick(0)).outside_seats() - moment.outside_seats()).iter() {
                hint(
                    ui,
                    &format!("A built-in agent has taken over from {player}'s, until the next restart."),
                );
            }
            if moment.outside_seats().is_empty() {
                return;
            }
            heading(ui, "Played from outside at this tick");
            for player in moment.outside_seats().iter() {
                let answers = run
                    .answers(moment.tick)
                    .filter(|(_, own, _)| *own == player)
                    .filter_map(|(_, _, answer)| answer.exchange.as_ref());
                let mut count = 0;
                let mut seconds = 0.0;
                for exchange in answers {
                    count += 1;
                    seconds += exchange.seconds;
                }
                ui.horizontal(|ui| {
                    player_link(ui, cx, player);
                    ui.weak(format!(
                        "answers: {count}, in {:.1} ms on average",
                        seconds * 1e3 / f64::from(count.max(1))
                    ));
                });
            }
        });
    }
}
