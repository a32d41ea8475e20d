//! Seats outside agents, from commands that the user types.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Key, Ui};
use egui_material_icons::icons::ICON_DELETE;

use super::experiments::AgentTrial;
use super::hidden;
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint, player_link};
use crate::app::widgets::{
    NumberField, drop_down, free_text_field, heading, hint, icon_button, page, primary_button,
};
use crate::game::{AgentFailure, Moment, Seat};
use crate::host;
use crate::remote::AgentCommand;
use crate::sim::{PlayerId, Role, Tick};

/// The timeouts that can be set for an outside agent, in seconds, up to a day.
const TIMEOUT_RANGE: RangeInclusive<f64> = 0.01..=86_400.0;

/// The tab for seating outside agents.
#[derive(Default)]
pub struct SeatsPanel {
    seat: Option<Seat>,
    command: String,
    /// The agents' timeout in seconds, once the user has changed it.
    timeout: Option<f64>,
    pub trial: AgentTrial,
}

impl Panel for SeatsPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if !host::CAN.start_programs {
            let text = "A browser cannot start your programs, so outside agents need the desktop app. Their recordings open here.";
            return page(ui, |ui| hint(ui, text));
        }
        let Some(moment) = moment_or_hint(ui, cx) else {
            return;
        };
        page(ui, |ui| {
            hint(
                ui,
                "Let a program of yours play a seat. It reads questions and writes answers as JSON Lines; docs/agents-protocol.md describes them.",
            );
            self.show_form(ui, cx, &moment);
            list_commands(ui, cx);
            show_this_game(ui, cx, &moment);
            self.trial.show(ui, cx);
        });
    }
}

impl SeatsPanel {
    fn show_form(&mut self, ui: &mut Ui, cx: &mut PanelContext, moment: &Moment) {
        let seated = cx.state.session.agent_commands();
        let seat = self.seat.get_or_insert(Seat::Player(PlayerId(0)));
        let timeout = self.timeout.get_or_insert(seated.timeout.as_secs_f64());
        let mut is_entered = false;
        ui.horizontal(|ui| {
            let sides = [Role::Crew, Role::Impostor].map(Seat::Side);
            let players = moment.game_state.everyone().iter().map(Seat::Player);
            drop_down(
                ui,
                "Seat",
                seat,
                sides.into_iter().chain(players),
                Seat::to_string,
            );
            let field = free_text_field(
                ui,
                "Command",
                "python3 agent.py",
                &mut self.command,
                f32::INFINITY,
            );
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        let command = self.command.trim();
        ui.horizontal_wrapped(|ui| {
            ui.add(
                NumberField::new("Timeout", timeout, TIMEOUT_RANGE)
                    .label("Timeout")
                    .unit("s"),
            );
            is_entered |= ui
                .add_enabled(
                    !command.is_empty(),
                    primary_button(ui, "Seat it and restart"),
                )
                .clicked();
        });
        if is_entered && !command.is_empty() {
            let mut agent_commands = seated.clone();
            agent_commands.seats.retain(|own| own.seat != *seat);
            agent_commands.seats.push(AgentCommand {
                seat: *seat,
                command: command.to_owned(),
            });
            agent_commands.timeout =
                Duration::try_from_secs_f64(*timeout).unwrap_or(seated.timeout);
            cx.send(Command::SeatAgents(agent_commands));
        }
    }
}

fn list_commands(ui: &mut Ui, cx: &mut PanelContext) {
    let seated = cx.state.session.agent_commands();
    for (index, seating) in seated.seats.iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            let unseat = icon_button(ui, ICON_DELETE, &format!("Unseat {}", seating.seat));
            if unseat.on_hover_text("Restart without it").clicked() {
                let mut agent_commands = seated.clone();
                agent_commands.seats.remove(index);
                cx.send(Command::SeatAgents(agent_commands));
            }
            ui.label(format!("{}: {}", seating.seat, seating.command));
        });
    }
}

fn show_this_game(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment) {
    let Some(run) = cx.state.session.run() else {
        return;
    };
    if let Some(AgentFailure {
        player,
        tick,
        cause,
    }) = run.failure()
    {
        let first_line = cause.lines().next().unwrap_or_default();
        ui.colored_label(
            ui.visuals().error_fg_color,
            format!("{player}'s agent failed at {tick}: {first_line}"),
        );
        cx.send_if(
            ui.button("Try a fresh process").clicked(),
            Command::RetryAgents,
        );
    }
    // An agent can be seated by role, so whom it plays would give the roles away.
    if cx.state.knowledge(*moment).viewer().is_some() {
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
    heading(ui, "In the game on screen");
    for player in moment.outside_seats().iter() {
        let answers: Vec<_> = run
            .answers(moment.tick)
            .filter(|(_, own, _)| *own == player)
            .collect();
        let latencies: Vec<f64> = answers
            .iter()
            .filter_map(|(_, _, answer)| Some(answer.exchange.as_ref()?.seconds))
            .collect();
        let mut text = format!("answers: {}", answers.len());
        if !latencies.is_empty() {
            let mean = latencies.iter().sum::<f64>() / latencies.len() as f64;
            text += &format!(", in {:.1} ms on average", mean * 1e3);
        }
        ui.horizontal(|ui| {
            player_link(ui, cx, player);
            ui.weak(text);
        });
    }
}
