//! The part of the Agent tab for a player of someone else's game: its thoughts, and plots of its values.

use egui::{RichText, Ui};
use egui_plot::Line;

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{Table, heading, hint, player_color, still_plot};
use crate::game::{Moment, Series};
use crate::sim::{PlayerId, Tick};

/// A plot has at most this many columns, each with the least and the greatest value in it.
const MAX_COLUMNS: usize = 300;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    thoughts(ui, cx, moment, player);
    let values = &moment.history.players[player.index()].values;
    if values.is_empty() {
        heading(ui, "Values");
        hint(
            ui,
            "Give this player `values` in a frame, and each is plotted here.",
        );
    }
    for series in values {
        plot(ui, cx, moment, player, series);
    }
    hint(
        ui,
        "Scores, tasks and temperament are absent: only our own agents have them.",
    );
}

fn thoughts(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId) {
    heading(ui, "Thinks");
    let reports = moment.history.players[player.index()]
        .reports
        .until(moment.tick);
    let thoughts: Vec<(Tick, &str)> = reports
        .chunk_by(|a, b| a.1.thought == b.1.thought)
        .filter_map(|same| Some((same[0].0, same[0].1.thought.as_deref()?)))
        .rev()
        .collect();
    match &moment.report(player).thought {
        Some(thought) => _ = ui.label(RichText::new(&**thought).strong()),
        None => hint(
            ui,
            "Your game gives this player no `thought` at this moment.",
        ),
    }
    if thoughts.len() < 2 {
        return;
    }
    let table = Table::new(&[("Since", 56.0), ("Thought", 0.0)], thoughts.len(), 110.0);
    let pointed_at = table.show(ui, |index| {
        let (tick, thought) = thoughts[index];
        [tick.to_string(), thought.to_owned()].into()
    });
    if let Some((index, row)) = pointed_at {
        let tick = thoughts[index].0;
        cx.send_if(row.clicked(), Command::JumpTo { tick, place: None });
    }
}

/// One value up to the tick on screen. A click goes to that time.
fn plot(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, player: PlayerId, series: &Series) {
    let so_far = &series.changes[..series
        .changes
        .partition_point(|(tick, _)| *tick <= moment.tick)];
    let Some(&(_, value)) = so_far.last() else {
        return;
    };
    heading(ui, &format!("{}: {value}", series.name));
    let mut points = thinned(so_far);
    points.push([moment.tick.seconds(), value.into()]);
    points.dedup();
    let line = Line::new(&series.name, points)
        .allow_band(false)
        .color(player_color(ui, moment.roster(), player));
    let plot = still_plot("value", 80.0)
        .id(ui.make_persistent_id(&series.name))
        .include_x(0.0)
        .x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .show(ui, |plot| {
            plot.line(line);
            plot.pointer_coordinate()
        });
    if let Some(pointer) = plot.inner.filter(|_| plot.response.clicked()) {
        let tick = Tick(0).after(pointer.x).min(moment.tick);
        cx.send(Command::JumpTo { tick, place: None });
    }
}

/// The corners of a line in steps, in seconds, with no more than can be seen but with every spike.
fn thinned(changes: &[(Tick, f32)]) -> Vec<[f64; 2]> {
    let mut points: Vec<[f64; 2]> = Vec::new();
    for column in changes.chunks(changes.len().div_ceil(MAX_COLUMNS)) {
        let time = column[0].0.seconds();
        let values = column.iter().map(|&(_, value)| f64::from(value));
        let before = points.last().map(|[_, value]| *value);
        let extremes = [f64::min, f64::max].map(|pick| values.clone().reduce(pick));
        let corners = [before, extremes[0], extremes[1], values.clone().next_back()];
        points.extend(corners.into_iter().flatten().map(|value| [time, value]));
    }
    points
}
