//! Executes the commands for the user's own game: listening for it, tuning it, and changing how it is read.

use anyhow::Context as _;
use egui::Context;

use super::feedback::Feedback;
use super::layouts::Layouts;
use super::workbench::Workbench;
use crate::app::command::GameCommand;
use crate::app::session::Connection;
use crate::files::Tab;
use crate::params::Values;
use crate::trace::OpenedGames;

/// Executes a command about the user's own game.
pub fn execute(
    ctx: &Context,
    command: GameCommand,
    workbench: &mut Workbench,
    layouts: &mut Layouts,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    let gesture = workbench.gesture();
    let session = &mut workbench.state.session;
    match command {
        GameCommand::Attach => {
            let is_listening = session.connection().is_some();
            show_tabs(workbench, layouts, feedback);
            workbench.dock.reveal(Tab::YourGame);
            if !is_listening && crate::host::CAN.listen {
                let port = workbench.state.session.listen_options().next_port();
                listen(ctx, port, workbench)?;
            }
        }
        GameCommand::ListenOn(port) => listen(ctx, port, workbench)?,
        GameCommand::StopListening => session.stop_listening(),
        GameCommand::GoLive => session.go_live(),
        GameCommand::AllowOrigin(origin) => {
            if let Some(connection) = session.connection_mut() {
                connection.allow(origin);
            }
        }
        GameCommand::SetValues { values, label } => {
            session.set_game_values(values, &label, gesture)
        }
        GameCommand::SendTuning => {
            let values = session.params().values();
            send_values(&values, workbench, feedback);
        }
        GameCommand::Units(units) => session.change_view(|view| view.units = units),
        GameCommand::Slack(slack) => session.change_view(|view| {
            (view.slack_time, view.slack_distance) = (Some(slack.time), Some(slack.distance))
        }),
        GameCommand::ShowOnMyMap => session.show_trace_on_own_map(),
        GameCommand::ShowOnItsMap => session.change_view(|view| view.level = None),
    }
    Ok(())
}

/// Starts to wait for a game. If the port cannot be opened, the connection that there was stays.
pub fn listen(ctx: &Context, port: u16, workbench: &mut Workbench) -> anyhow::Result<()> {
    let ctx = ctx.clone();
    let origins = workbench.state.session.listen_options().origins.clone();
    let connection = Connection::open(port, origins, move || ctx.request_repaint())
        .with_context(|| format!("Port {port} cannot be listened on"))?;
    workbench.state.session.set_connection(Some(connection));
    Ok(())
}

/// Shows the games of a trace, with what the audit found in front if it found anything.
pub fn open_trace(games: OpenedGames, workbench: &mut Workbench) {
    workbench.state.session.open_trace(games);
    workbench.canvas.camera = Default::default();
    workbench.state.refresh();
    reveal_findings(workbench);
}

/// Switches to the layout for a trace, unless the open one has its tab.
pub fn show_tabs(workbench: &mut Workbench, layouts: &mut Layouts, feedback: &mut Feedback) {
    if !workbench.dock.has(Tab::YourGame) {
        layouts.switch("attach", workbench, feedback);
    }
    reveal_findings(workbench);
}

fn reveal_findings(workbench: &mut Workbench) {
    let Some(trace) = workbench.state.session.trace() else {
        return;
    };
    // Wrong units or unread lines would explain the findings, and are told of in the other tab.
    let is_sound = trace.refusal().is_none() && !trace.is_mostly_off_floor();
    let tab = if is_sound && !trace.findings().is_empty() {
        Tab::Audit
    } else {
        Tab::YourGame
    };
    if workbench.dock.has(tab) {
        workbench.dock.reveal(tab);
    }
}

/// Sends the attached game those of `values`, which are in our units, that it lists.
pub fn send_values(values: &Values, workbench: &mut Workbench, feedback: &mut Feedback) {
    let gesture = workbench.gesture();
    let session = &mut workbench.state.session;
    let Some(tuning) = session.attached_trace().map(|trace| trace.tuning()) else {
        return feedback.error("No game is attached");
    };
    let values = tuning.translate(values);
    feedback.success(format!(
        "Sent {} of the game's {} tunables",
        values.len(),
        tuning.all().len()
    ));
    session.set_game_values(values, "the values sent to your game", gesture);
}
