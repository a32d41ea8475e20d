//! One agent: what it is, what it wants and what it remembers.

use egui::Ui;

use super::{hidden, outside_agent, reported, scores};
use crate::agent::Temperament;
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, command_switch, player_link, selected_player};
use crate::app::widgets::{Row, Table, heading, hint, page};
use crate::game::Moment;
use crate::geom::Point;
use crate::paint::Overlay;
use crate::sim::{Activity, Life, PlayerId, Prompt, Role, Tick, VentPhase, WorkKind};

/// The Agent tab.
#[derive(Default)]
pub struct AgentPanel;

impl Panel for AgentPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some((moment, player)) = selected_player(ui, cx) else {
            return;
        };
        if !hidden::check_open_mind(ui, cx, player) {
            return;
        }
        page(ui, |ui| {
            summary(ui, cx, &moment, player);
            if !moment.has_minds() {
                reported::show(ui, cx, &moment, player);
                return sightings(ui, cx, &moment, player);
            }
            cooldowns(ui, cx, &moment, player);
            temperament(ui, cx, &moment, player);
            if moment.outside_seats().contains(player) {
                outside_agent::show(ui, cx, player, moment.tick);
            }
            if cx.state.options.keyboard_player == Some(player) {
                ui.weak("Played from the keyboard. Its agent watches, and can take over again.");
            } else if let Some(decision) = moment.decisions(player).last() {
                heading(
                    ui,
                    &format!(
                        "Chose at {}, as {}",
                        decision.tick,
                        occasion(decision.prompt)
                    ),
                );
                ui.label(scores::verdict(&moment, player, decision));
                scores::show(ui, &moment, player, decision);
            }
            tasks(ui, cx, &moment, player);
            sightings(ui, cx, &moment, player);
            past_decisions(ui, cx, &moment, player);
        });
    }
}

fn occasion(prompt: Prompt) -> &'static str {
    if let Prompt::Choose(occasion) = prompt {
        occasion.text()
    } else {
        "it was time to vote"
    }
}

fn summary(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    let game_state = moment.game_state;
    let role = cx.state.knowledge(*moment).role(player);
    let doing = match moment.status(player).activity {
        _ if game_state.meeting.is_some() => "at the meeting",
        _ if moment.report(player).is_hidden => "hidden",
        _ if !moment.has_minds() && !game_state.is_alive(player) => "a ghost",
        Activity::Idle => "standing",
        Activity::Walking => "on the move",
        Activity::Working {
            work: WorkKind::Task | WorkKind::VisualTask,
            ..
        } => "doing a task",
        Activity::Working {
            work: WorkKind::Pretence,
            ..
        } => "faking a task",
        Activity::Working {
            work: WorkKind::Repair,
            ..
        } => "repairing",
        Activity::Working {
            work: WorkKind::Cameras,
            ..
        } => "watching the cameras",
        Activity::Working {
            work: WorkKind::Admin,
            ..
        } => "counting heads",
        Activity::Venting {
            phase: VentPhase::Inside,
            ..
        } => "in a vent",
        Activity::Venting { .. } => "climbing through a vent",
    };
    ui.horizontal_wrapped(|ui| {
        player_link(ui, cx, player);
        match role {
            Some(Role::Impostor) => {
                ui.colored_label(ui.visuals().error_fg_color, "impostor");
            }
            Some(Role::Crew) => {
                ui.weak("crew");
            }
            None => {}
        }
        ui.label(format!(
            "{doing} in {}",
            moment.level.place_name(moment.place(player))
        ));
    });
}

/// How a player died, or how long until it can press the button, kill and sabotage.
fn cooldowns(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    let game_state = moment.game_state;
    let state = game_state.player(player);
    let role = cx.state.knowledge(*moment).role(player);
    let wait = |ready: Tick| {
        if ready > moment.tick {
            format!("in {:.1} s", ready.since(moment.tick))
        } else {
            "ready".to_owned()
        }
    };
    let mut facts = match state.life {
        Life::Alive if state.button_presses >= moment.rules.meeting.button_uses => {
            vec!["button used".to_owned()]
        }
        Life::Alive => vec![format!("button {}", wait(game_state.button_ready))],
        Life::Killed {
            tick,
            by: Some(killer),
        } => vec![format!("a ghost, killed by {killer} at {tick}")],
        Life::Killed { tick, by: None } => vec![format!("a ghost, struck down at {tick}")],
        Life::Ejected { tick } => vec![format!("a ghost, ejected at {tick}")],
    };
    if role == Some(Role::Impostor) {
        if state.life == Life::Alive {
            facts.push(format!("kill {}", wait(state.kill_ready)));
        }
        let sabotage = if game_state.sabotage.is_some() {
            "running".to_owned()
        } else {
            wait(game_state.sabotage_ready)
        };
        facts.push(format!("sabotage {sabotage}"));
    }
    hint(ui, &facts.join("  ·  "));
}

fn temperament(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    let Some(temperament) = moment
        .reasoning(player)
        .map(|reasoning| reasoning.temperament)
    else {
        return;
    };
    let role = cx.state.knowledge(*moment).role(player);
    let is_built_in = !moment.outside_seats().contains(player)
        && cx.state.options.keyboard_player != Some(player);
    if let Some(style) = temperament
        .style
        .filter(|_| is_built_in && role == Some(Role::Impostor))
    {
        hint(ui, &format!("Plays as {}.", style.describe()));
    }
    if moment.outside_seats().contains(player) {
        return;
    }
    let Temperament {
        boldness,
        diligence,
        loyalty,
        curiosity,
        ..
    } = temperament;
    let words = temperament.describe(moment.game_state.player(player).role);
    ui.add(egui::Label::new(egui::RichText::new(words).weak()).wrap()).on_hover_text(format!(
        "Bold {boldness:+.2}, diligent {diligence:+.2}, loyal {loyalty:+.2}, curious {curiosity:+.2}, where 0 is the average"
    ));
}

fn tasks(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    heading(ui, "Tasks");
    let tasks = &moment.game_state.player(player).tasks;
    let place = |index: usize| {
        Some(
            moment
                .level
                .map
                .consoles
                .get(tasks[index].next_stage()?.console.index())?
                .at,
        )
    };
    let weak = ui.visuals().weak_text_color();
    let pointed_at = Table::new(
        &[("Task", 150.0), ("Stages", 50.0), ("Next", 0.0)],
        tasks.len(),
        320.0,
    )
    .show(ui, |index| {
        let task = &tasks[index];
        let next = place(index).map_or("done", |at| moment.level.place_name(at));
        let cells = [
            task.name.to_string(),
            format!("{}/{}", task.stages_done, task.stages.len()),
            next.to_owned(),
        ];
        Row {
            color: task.is_done().then_some(weak),
            ..cells.into()
        }
    });
    if let Some((index, row)) = pointed_at
        && let Some(at) = place(index)
    {
        cx.hovered.spot = Some(at);
        cx.send_if(row.clicked(), Command::LookAt(at));
    }
}

/// The time and place at which another player was last seen.
#[derive(Clone, Copy)]
struct LastSeen {
    other: PlayerId,
    tick: Tick,
    at: Point,
}

fn sightings(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    heading(ui, "Where it last saw the others");
    command_switch(
        ui,
        cx,
        Command::Overlay(Overlay::Memory),
        "Draw these places on the canvas, joined to where each player really is",
    );
    let knowledge = cx.state.knowledge(*moment);
    let mut seen = Vec::new();
    for other in moment.game_state.everyone().without(player).iter() {
        if let Some((tick, at)) = moment.last_seen(player, other) {
            seen.push(LastSeen { other, tick, at });
        }
    }
    let columns = [
        ("Player", 60.0),
        ("Ago", 56.0),
        ("Seen in", 110.0),
        ("Now in", 0.0),
    ];
    let pointed_at = Table::new(&columns, seen.len(), 320.0).show(ui, |index| {
        let LastSeen { other, tick, at } = seen[index];
        let ago = if moment.status(player).sees.contains(other) {
            "in view".to_owned()
        } else {
            format!("{:.0} s", moment.tick.since(tick))
        };
        let now_in = if knowledge.sees_player(other) {
            moment.level.place_name(moment.place(other))
        } else {
            "unknown"
        };
        [
            moment.name(other).to_owned(),
            ago,
            moment.level.place_name(at).to_owned(),
            now_in.to_owned(),
        ]
        .into()
    });
    if let Some((index, row)) = pointed_at {
        let LastSeen { other, tick, at } = seen[index];
        cx.hovered.player = Some(other);
        cx.hovered.spot = Some(at);
        cx.send_if(
            row.clicked(),
            Command::JumpTo {
                tick,
                place: Some(at),
            },
        );
    }
    if knowledge.living_viewer().is_some() {
        hidden::notice(ui, cx, "where those out of sight are now");
    }
}

fn past_decisions(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    heading(ui, "Past decisions");
    let decisions = moment.decisions(player);
    let newest = |index: usize| &decisions[decisions.len() - 1 - index];
    let pointed_at = Table::new(
        &[("Time", 50.0), ("Choice", 160.0), ("Occasion", 0.0)],
        decisions.len(),
        190.0,
    )
    .show(ui, |index| {
        let decision = newest(index);
        [
            decision.tick.to_string(),
            scores::winner(moment, player, decision),
            occasion(decision.prompt).to_owned(),
        ]
        .into()
    });
    if let Some((index, row)) = pointed_at {
        let tick = newest(index).tick;
        let at = moment.back_at(tick).place(player);
        cx.hovered.spot = Some(at);
        cx.send_if(
            row.clicked(),
            Command::JumpTo {
                tick,
                place: Some(at),
            },
        );
    }
}
