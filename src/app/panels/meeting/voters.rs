//! A small chart for each voter: a bar for each suspect, against the score that wins its vote.

use egui::{Align2, Rect, Sense, Shape, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::agent::Choice;
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{heading, hint, player_color};
use crate::game::Moment;
use crate::paint::{color, theme};
use crate::sim::{Ballot, Event, EventKind, PlayerId, Prompt};

const MIN_WIDTH: f32 = 124.0;
const HEIGHT: f32 = 78.0;
/// The score at the top of a chart. Accusations can take one past 1.
const MAX_SCORE: f64 = 1.1;

/// One voter's view of the suspects when it voted.
struct VoterChart {
    voter: PlayerId,
    ballot: Ballot,
    bars: Vec<SuspectBar>,
    /// The score of skipping. Only our agents have one.
    threshold: Option<f64>,
}

struct SuspectBar {
    suspect: PlayerId,
    suspicion: f64,
    /// The suspicion with all else that counted, such as the others' accusations.
    score: f64,
}

impl VoterChart {
    /// `None` for a voter whose beliefs are not on record.
    fn new(then: &Moment, voter: PlayerId, ballot: Ballot) -> Option<Self> {
        let decision = then
            .decisions(voter)
            .last()
            .filter(|own| own.prompt == Prompt::Vote && own.tick == then.tick);
        if then.has_minds() && decision.is_none() {
            return None;
        }
        let score_of = |ballot| Some(f64::from(decision?.score_of(Choice::Ballot(ballot))?));
        let threshold = score_of(Ballot::Skip).filter(|_| !then.outside_seats().contains(voter));
        // A verdict on the same tick may have revealed a role.
        let before = then.back_at(then.tick.plus(-1));
        let bar = |suspect| {
            let suspicion = before.suspicion(voter).of(suspect);
            let score = threshold
                .and(score_of(Ballot::Eject(suspect)))
                .unwrap_or(suspicion);
            SuspectBar {
                suspect,
                suspicion,
                score,
            }
        };
        let bars: Vec<SuspectBar> = before
            .game_state
            .living()
            .without(voter)
            .iter()
            .map(bar)
            .collect();
        bars.iter().any(|bar| bar.score > 0.0).then_some(Self {
            voter,
            ballot,
            bars,
            threshold,
        })
    }

    fn show(&self, ui: &mut Ui, cx: &mut PanelContext, width: f32) {
        let roster = cx.state.roster();
        let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
        let title = match self.ballot {
            Ballot::Eject(target) => {
                format!("{}: {}", roster.name(self.voter), roster.name(target))
            }
            Ballot::Skip => format!("{}: skip", roster.name(self.voter)),
        };
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Button, true, format!("Chart of {title}"))
        });
        let visuals = ui.visuals();
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4.0, visuals.extreme_bg_color);
        if cx.state.options.selected == Some(self.voter) {
            painter.rect_stroke(
                rect,
                4.0,
                (1.0, visuals.hyperlink_color),
                StrokeKind::Inside,
            );
        }
        let ink = player_color(ui, roster, self.voter);
        let mut job = egui::text::LayoutJob::simple_singleline(title, theme::bold(11.0), ink);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width - 10.0);
        painter.galley(rect.min + vec2(5.0, 3.0), painter.layout_job(job), ink);

        let plot = Rect::from_min_max(rect.min + vec2(5.0, 19.0), rect.max - vec2(31.0, 5.0));
        let y =
            |score: f64| plot.bottom() - plot.height() * (score / MAX_SCORE).clamp(0.0, 1.0) as f32;
        let pitch = plot.width() / self.bars.len() as f32;
        let mut pointed_at = None;
        for (index, bar) in self.bars.iter().enumerate() {
            let left = plot.left() + pitch * index as f32;
            let across = left..=left + (pitch - 2.0).max(1.0);
            let up_to = |score| {
                Rect::from_x_y_ranges(
                    across.clone(),
                    y(score).min(plot.bottom() - 1.5)..=plot.bottom(),
                )
            };
            let fill = player_color(ui, roster, bar.suspect);
            painter.rect_filled(up_to(bar.score), 1.0, color::fade(fill, 0.45));
            painter.rect_filled(up_to(bar.score.min(bar.suspicion)), 1.0, fill);
            if response
                .hover_pos()
                .is_some_and(|pos| (left..left + pitch).contains(&pos.x))
            {
                pointed_at = Some(bar);
            }
        }
        if let Some(threshold) = self.threshold {
            let ink = visuals.strong_text_color();
            let line = [plot.left(), plot.right()].map(|x| pos2(x, y(threshold)));
            painter.extend(Shape::dashed_line(&line, (1.0, ink), 4.0, 2.0));
            let at = pos2(
                line[1].x + 2.0,
                line[1].y.clamp(plot.top() + 5.0, plot.bottom() - 3.0),
            );
            painter.text(
                at,
                Align2::LEFT_CENTER,
                format!("{:.0}%", threshold * 100.0),
                theme::regular(10.0),
                ink,
            );
        }
        cx.send_if(response.clicked(), Command::Select(self.voter));
        if let Some(bar) = pointed_at {
            cx.hovered.player = Some(bar.suspect);
            let (suspicion, score) = ((bar.suspicion * 100.0).round(), (bar.score * 100.0).round());
            let in_all = if score == suspicion {
                String::new()
            } else {
                format!(", which scores {score}% with all else that counts")
            };
            response.on_hover_text_at_pointer(format!(
                "{} suspects {} by {suspicion}%{in_all}",
                roster.name(self.voter),
                roster.name(bar.suspect)
            ));
        }
    }
}

/// Shows the charts of the voters among a meeting's `events` whose minds the viewer may see.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, events: &[Event]) {
    let chart = |event: &Event| match event.kind {
        EventKind::Vote { player, target } if cx.state.is_open_mind(player) => {
            VoterChart::new(&moment.back_at(event.tick), player, target)
        }
        _ => None,
    };
    let mut charts: Vec<VoterChart> = events.iter().filter_map(chart).collect();
    if charts.is_empty() {
        return;
    }
    charts.sort_by_key(|chart| chart.voter.index());
    heading(ui, "Whom each voter suspected");
    if moment.has_minds() {
        hint(
            ui,
            "The tallest bar gets the vote if it passes the voter's dashed line. A pale top is for the others' accusations.",
        );
    }
    let gap = 4.0;
    let columns = ((ui.available_width() + gap) / (MIN_WIDTH + gap))
        .floor()
        .max(1.0);
    let width = ((ui.available_width() + gap) / columns - gap).floor();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(gap, gap);
        for chart in &charts {
            chart.show(ui, cx, width);
        }
    });
}
