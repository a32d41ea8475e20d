//! The Audit tab: where a trace disagrees with exact geometry.

use egui::text::LayoutJob;
use egui::{ScrollArea, Sense, Ui, WidgetInfo, vec2};
use strum::VariantArray;

use super::hidden;
use crate::app::command::{Command, GameCommand};
use crate::app::panel::{Panel, PanelContext, command_button, command_switch};
use crate::app::session::AppState;
use crate::app::widgets::{NumberField, heading, hint, player_color};
use crate::geom::{Segment, Sight};
use crate::paint::{Overlay, Pen, Viewpoint, color, probes, theme};
use crate::trace::{Finding, FindingKind, Slack, Trace};

/// A row has room for a sentence of two lines.
const ROW_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct AuditPanel {
    /// The one kind that is listed, if not all are.
    only: Option<FindingKind>,
    /// The finding that was clicked, as it was then.
    chosen: Option<Finding>,
}

impl Panel for AuditPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(trace) = cx.state.session.trace() else {
            hint(
                ui,
                "The audit finds sight, steps and kills through walls in your own game. Attach it, or open its trace.",
            );
            return command_button(
                ui,
                cx,
                Command::Game(GameCommand::Attach),
                "Waits for your game on this computer only",
            );
        };
        if cx.state.options.viewpoint != Viewpoint::Spectator {
            return hidden::notice(ui, cx, "what the audit found");
        }
        let findings = trace.findings();
        heading(
            ui,
            &match findings.len() {
                _ if cx.state.session.is_rereading() => "Auditing again…".to_owned(),
                0 => "Nothing disagrees with exact geometry".to_owned(),
                1 => "1 finding".to_owned(),
                count => format!("{count} findings"),
            },
        );
        slack(ui, cx, trace);
        for gap in trace.unjudged() {
            hint(ui, gap);
        }
        self.kinds(ui, findings);
        let listed: Vec<&Finding> = findings
            .iter()
            .filter(|finding| self.only.is_none_or(|kind| kind == finding.kind))
            .collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            listed.len(),
            |ui, rows| {
                for index in rows {
                    self.row(ui, cx, trace, listed[index]);
                }
            },
        );
    }

    /// Draws the chosen finding while the cursor is within it.
    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let Some((trace, moment)) = state.session.trace().zip(state.moment()) else {
            return;
        };
        let is_on_screen = |finding: &&Finding| {
            self.is_chosen(finding) && (finding.from.tick..=finding.to.tick).contains(&moment.tick)
        };
        let Some(finding) = trace
            .findings()
            .iter()
            .find(is_on_screen)
            .filter(|_| state.options.viewpoint == Viewpoint::Spectator)
        else {
            return;
        };
        let (sight, closed) = (&moment.level.sight, &moment.game_state.closed);
        let mut line = finding.line;
        let mut hit = finding.obstacle.as_ref().map(|obstacle| obstacle.at);
        if let Some(target) = finding.target.filter(|_| finding.kind.is_about_sight()) {
            line = Segment::new(moment.place(finding.player), moment.place(target));
            if let Ok(vision) = sight.vision(line.a, moment.vision_radius(finding.player), closed) {
                probes::exact_vision(pen, &vision);
            }
            if let (Some(hit), Ok(Sight::Blocked(now))) =
                (&mut hit, sight.sight(line.a, line.b, closed))
            {
                *hit = now.at;
            }
        } else if let Some(range) = finding.limit {
            probes::dashed_circle(pen, line.a, range, color::white(0.9));
        }
        if let Some(obstacle) = &finding.obstacle {
            pen.line(obstacle.edge.a, obstacle.edge.b, (7.0, color::black(0.6)));
            pen.line(obstacle.edge.a, obstacle.edge.b, (4.0, color::WARNING));
        }
        probes::ray(
            pen,
            line,
            if finding.kind == FindingKind::SightMissed {
                probes::MISSED
            } else {
                probes::WRONGLY_LIT
            },
        );
        if let Some(hit) = hit {
            probes::spot(pen, hit);
        }
    }
}

impl AuditPanel {
    /// A finding that is still growing stays the same one.
    fn is_chosen(&self, finding: &Finding) -> bool {
        let key = |own: &Finding| (own.kind, own.player, own.target, own.from.tick);
        self.chosen
            .as_ref()
            .is_some_and(|chosen| key(chosen) == key(finding))
    }

    /// A count for each kind that was found, which lists that kind alone when clicked.
    fn kinds(&mut self, ui: &mut Ui, findings: &[Finding]) {
        let count = |kind| {
            findings
                .iter()
                .filter(|finding| finding.kind == kind)
                .count()
        };
        self.only.take_if(|&mut kind| count(kind) == 0);
        ui.horizontal_wrapped(|ui| {
            for (kind, count) in FindingKind::VARIANTS
                .iter()
                .map(|&kind| (kind, count(kind)))
                .filter(|&(_, count)| count > 0)
            {
                let is_listed_alone = self.only == Some(kind);
                let button =
                    egui::Button::selectable(is_listed_alone, format!("{} {count}", kind.title()))
                        .frame_when_inactive(true);
                if ui
                    .add(button)
                    .on_hover_text("List this kind alone")
                    .clicked()
                {
                    self.only = Some(kind).filter(|_| !is_listed_alone);
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut PanelContext, trace: &Trace, finding: &Finding) {
        let sentence = finding.describe(trace.history());
        let (rect, row) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        row.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &sentence));
        let visuals = ui.visuals();
        let fill = match (self.is_chosen(finding), row.hovered()) {
            (true, _) => color::fade(visuals.selection.bg_fill, 0.6),
            (false, true) => visuals.widgets.hovered.bg_fill,
            (false, false) => visuals.faint_bg_color,
        };
        let rect = rect.shrink2(vec2(0.0, 1.0));
        ui.painter().rect_filled(rect, 3.0, fill);
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + 3.0),
            1.0,
            player_color(ui, &trace.history().roster, finding.player),
        );
        let mut job = LayoutJob::simple(
            sentence.clone(),
            theme::regular(12.0),
            visuals.text_color(),
            rect.width() - 14.0,
        );
        job.wrap.max_rows = 2;
        let galley = ui.painter().layout_job(job);
        let row = if galley.elided {
            row.on_hover_text(&sentence)
        } else {
            row
        };
        ui.painter().galley(
            rect.left_center() + vec2(9.0, -galley.size().y / 2.0),
            galley,
            visuals.text_color(),
        );
        if row.clicked() {
            self.chosen = Some(finding.clone());
            cx.send(Command::JumpTo {
                tick: finding.from.tick,
                place: Some(finding.line.middle()),
            });
            cx.send(Command::Select(finding.player));
        }
    }
}

/// The fields for the slack, and the switch for the overlay.
fn slack(ui: &mut Ui, cx: &mut PanelContext, trace: &Trace) {
    let view = cx.state.session.view().unwrap_or(trace.view());
    let before = Slack {
        time: view.slack_time.unwrap_or(trace.slack().time),
        distance: view.slack_distance.unwrap_or(trace.slack().distance),
    };
    let mut slack = before;
    ui.horizontal_wrapped(|ui| {
        ui.label("Slack");
        ui.add(
            NumberField::new("Slack in time", &mut slack.time, Slack::TIMES)
                .speed(0.01)
                .decimals(2)
                .unit("s"),
        )
        .on_hover_text("How late your game may report what it sees");
        ui.add(
            NumberField::new("Slack in distance", &mut slack.distance, Slack::DISTANCES)
                .speed(0.01)
                .decimals(2)
                .unit("units"),
        )
        .on_hover_text("How far from a player's centre your game may look");
        command_switch(
            ui,
            cx,
            Command::Overlay(Overlay::Sightings),
            "Draws whom the game says each player sees, against exact sight",
        );
    });
    cx.send_if(slack != before, Command::Game(GameCommand::Slack(slack)));
}
