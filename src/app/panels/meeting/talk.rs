//! The plot of suspicion across a meeting's talk, with a mark where a statement moved a line.

use egui::Ui;
use egui_plot::{Line, PlotPoint, Points};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{heading, hint, player_color, step_corners, still_plot};
use crate::game::Moment;
use crate::sim::{Event, EventKind, PlayerId, Tick};

/// A statement that moves a line by less than this gets no mark on it.
const MIN_MOVE: f64 = 0.02;
/// How near the pointer must come to a mark, in points.
const POINTER_REACH: f32 = 12.0;

/// A statement, and what it did to the suspicion of one player.
struct Mark<'a> {
    statement: &'a Event,
    speaker: PlayerId,
    suspect: PlayerId,
    from: f64,
    to: f64,
}

/// Shows the plot for a meeting's `events`, unless nobody's suspicions are on record.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, events: &[Event]) {
    let began = events[0].tick;
    // The verdict may reveal a role, which is no part of the talk.
    let verdict = events
        .iter()
        .find(|event| matches!(event.kind, EventKind::Verdict { .. }));
    let end = verdict
        .map_or(moment.tick, |verdict| verdict.tick.plus(-1))
        .max(began);
    let game_state = moment.back_at(began).game_state;
    let present = game_state.living();
    let crew_suspicion = |suspect: PlayerId, tick: Tick| {
        let then = moment.back_at(tick);
        let judges = (present - game_state.impostors()).without(suspect);
        let total: f64 = judges
            .iter()
            .map(|judge| then.suspicion(judge).of(suspect))
            .sum();
        total / judges.len().max(1) as f64
    };
    if present
        .iter()
        .all(|suspect| crew_suspicion(suspect, end) == 0.0)
    {
        return;
    }

    let statements: Vec<(&Event, PlayerId)> = events
        .iter()
        .filter_map(|event| match event.kind {
            EventKind::Statement { player, .. } => Some((event, player)),
            _ => None,
        })
        .collect();
    let mut marks = Vec::new();
    let mut lines = Vec::new();
    for suspect in present.iter() {
        let mut levels = vec![(began, crew_suspicion(suspect, began))];
        for (index, &(statement, speaker)) in statements.iter().enumerate() {
            // A trace may report the new suspicions some frames after the words.
            let settled = statements
                .get(index + 1)
                .map_or(end, |(next, _)| next.tick.plus(-1));
            let from = levels[index].1;
            let to = crew_suspicion(suspect, settled.max(statement.tick));
            levels.push((statement.tick, to));
            if (to - from).abs() >= MIN_MOVE {
                marks.push(Mark {
                    statement,
                    speaker,
                    suspect,
                    from,
                    to,
                });
            }
        }
        let width = if cx.state.hovered.player == Some(suspect) {
            3.0
        } else {
            1.5
        };
        let line = Line::new(moment.name(suspect), step_corners(levels.into_iter(), end));
        lines.push(
            line.allow_band(false)
                .allow_hover(false)
                .width(width)
                .color(player_color(ui, moment.roster(), suspect)),
        );
    }

    heading(ui, "The crew's suspicion across the talk");
    let place = |mark: &Mark| PlotPoint::new(mark.statement.tick.seconds(), mark.to * 100.0);
    let dots: Vec<Points> = marks
        .iter()
        .map(|mark| {
            let PlotPoint { x, y } = place(mark);
            Points::new("", vec![[x, y]])
                .radius(3.5)
                .allow_hover(false)
                .color(player_color(ui, moment.roster(), mark.speaker))
        })
        .collect();
    let plot = still_plot("talk", 130.0)
        .include_y(0.0)
        .include_y(100.0)
        .show_x(false)
        .show_y(false)
        .x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .show(ui, |plot| {
            lines.into_iter().for_each(|line| plot.line(line));
            dots.into_iter().for_each(|dot| plot.points(dot));
        });
    hint(
        ui,
        "A dot, in its speaker's colour, is a statement that moved a line. Point at one to read it.",
    );

    let Some(pointer) = plot.response.hover_pos() else {
        return;
    };
    let distance = |mark: &Mark| {
        plot.transform
            .position_from_point(&place(mark))
            .distance(pointer)
    };
    let near = marks.iter().filter(|mark| distance(mark) < POINTER_REACH);
    let Some(mark) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
        return;
    };
    cx.hovered.player = Some(mark.suspect);
    cx.send_if(
        plot.response.clicked(),
        Command::JumpTo {
            tick: mark.statement.tick,
            place: None,
        },
    );
    plot.response.on_hover_text_at_pointer(format!(
        "{} went from {:.0}% to {:.0}% when {} said: {}",
        moment.name(mark.suspect),
        mark.from * 100.0,
        mark.to * 100.0,
        moment.name(mark.speaker),
        mark.statement.words(moment.level, moment.roster())
    ));
}
