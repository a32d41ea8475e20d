//! Who suspects whom, now and over time.

use egui::{Align2, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use egui_plot::Line;

use super::evidence::EvidenceList;
use super::{hidden, outside_agent};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, command_switch, moment_or_hint, paint_badge};
use crate::app::widgets::{heading, hint, page, player_color, step_corners, still_plot};
use crate::game::Moment;
use crate::paint::{Heat, color, theme};
use crate::sim::{PlayerId, Tick};

/// The Suspicion tab.
#[derive(Default)]
pub struct SuspicionPanel {
    /// The column of the chosen cell. Its row is the shared selection.
    target: Option<PlayerId>,
    evidence: EvidenceList,
    scrolls_to_target: bool,
}

/// How much one player suspected another over time.
struct Curve {
    observer: PlayerId,
    target: PlayerId,
    /// The one of the two whose name and colour it has.
    named: PlayerId,
}

impl Panel for SuspicionPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else {
            return;
        };
        self.target
            .take_if(|target| !moment.game_state.everyone().contains(*target));
        page(ui, |ui| {
            hint(
                ui,
                "How much each row suspects each column, in percent. Click a cell for the evidence.",
            );
            self.matrix(ui, cx, &moment);
            hidden::notice(
                ui,
                cx,
                "what the others suspect, and which evidence is false",
            );
            if let Some(target) = self
                .target
                .filter(|_| cx.state.knowledge(moment).viewer().is_none())
            {
                if std::mem::take(&mut self.scrolls_to_target) {
                    ui.scroll_to_cursor(Some(egui::Align::TOP));
                }
                heading(
                    ui,
                    &format!("What the others thought of {}", moment.name(target)),
                );
                let observers = moment.game_state.everyone().without(target).iter();
                self.plot(
                    ui,
                    cx,
                    &moment,
                    observers.map(|observer| Curve {
                        observer,
                        target,
                        named: observer,
                    }),
                );
            }
            if let Some(observer) = cx.state.options.selected
                && cx.state.is_open_mind(observer)
            {
                let is_outside_agent = moment.outside_seats().contains(observer);
                if !moment.has_minds() {
                    hint(
                        ui,
                        "Each row is the `suspicions` that your game last reported, or 0. Only our agents list their evidence.",
                    );
                } else if is_outside_agent {
                    hint(
                        ui,
                        &format!(
                            "An outside agent plays {observer}, so its row is what it last reported, or 0."
                        ),
                    );
                    outside_agent::show(ui, cx, observer, moment.tick);
                } else if cx.state.knowledge(moment).is_known_impostor(observer) {
                    hint(
                        ui,
                        &format!(
                            "{observer} is an impostor, so its row is what it thinks the crew believes."
                        ),
                    );
                }
                if !is_outside_agent
                    && moment.has_minds()
                    && let Some(target) = self.target
                {
                    self.evidence.show(ui, cx, &moment, observer, target);
                }
                heading(
                    ui,
                    &format!("{}'s suspicion over time", moment.name(observer)),
                );
                let targets = moment.game_state.everyone().without(observer).iter();
                self.plot(
                    ui,
                    cx,
                    &moment,
                    targets.map(|target| Curve {
                        observer,
                        target,
                        named: target,
                    }),
                );
            }
            heading(ui, "On the floor");
            ui.horizontal_wrapped(|ui| {
                command_switch(
                    ui,
                    cx,
                    Command::Heat(Heat::Suspicion),
                    "Where the selected player saw those whom it now suspects",
                );
                command_switch(
                    ui,
                    cx,
                    Command::Heat(Heat::Traffic),
                    "Where the living have spent their time",
                );
                command_switch(
                    ui,
                    cx,
                    Command::Heat(Heat::Kills),
                    "Where players were killed",
                );
            });
        });
    }
}

impl SuspicionPanel {
    pub fn show_suspicion_of(&mut self, player: PlayerId) {
        self.target = Some(player);
        self.scrolls_to_target = true;
    }

    /// Shows the table of who suspects whom.
    fn matrix(&mut self, ui: &mut Ui, cx: &mut PanelContext, moment: &Moment) {
        let game_state = moment.game_state;
        let players = moment.game_state.players.len() as f32;
        let knowledge = cx.state.knowledge(*moment);
        let cell = vec2(
            (ui.available_width() / (players + 1.0))
                .clamp(17.0, 46.0)
                .floor(),
            20.0,
        );
        let (grid, _) = ui.allocate_exact_size(cell * (players + 1.0), Sense::hover());
        let at = |row: f32, column: f32| {
            Rect::from_min_size(grid.min + vec2(column, row) * cell, cell).shrink(1.0)
        };
        for player in game_state.everyone().iter() {
            let index = f32::from(player.0) + 1.0;
            let is_alive = knowledge.known_dead_since(player).is_none();
            for centre in [at(0.0, index).center(), at(index, 0.0).center()] {
                paint_badge(ui, cx, centre, 6.5, player);
                if knowledge.is_known_impostor(player) {
                    ui.painter()
                        .circle_stroke(centre, 9.0, (1.5, ui.visuals().error_fg_color));
                }
                if !is_alive {
                    ui.painter().line_segment(
                        [centre - Vec2::splat(7.0), centre + Vec2::splat(7.0)],
                        (2.0, ui.visuals().text_color()),
                    );
                }
            }
            if !knowledge.open_minds().contains(player) {
                continue;
            }
            for target in game_state.everyone().without(player).iter() {
                let rect = at(index, f32::from(target.0) + 1.0);
                let chance = moment.suspicion(player).of(target);
                let response = ui.interact(
                    rect,
                    ui.make_persistent_id((player, target)),
                    Sense::click(),
                );
                let words = || {
                    format!(
                        "{} suspects {}: {:.1}%",
                        moment.name(player),
                        moment.name(target),
                        chance * 100.0
                    )
                };
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, words()));
                let fill = color::heat(chance);
                let strength = if is_alive { 1.0 } else { 0.45 };
                ui.painter()
                    .rect_filled(rect, 2.0, color::fade(fill, strength));
                let ink = if is_alive {
                    color::ink(fill)
                } else {
                    ui.visuals().text_color()
                };
                ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    format!("{:.0}", chance * 100.0),
                    theme::regular((cell.x * 0.48).min(12.0)),
                    ink,
                );
                let is_chosen =
                    cx.state.options.selected == Some(player) && self.target == Some(target);
                if response.hovered() || is_chosen {
                    ui.painter().rect_stroke(
                        rect,
                        2.0,
                        (2.0, ui.visuals().strong_text_color()),
                        egui::StrokeKind::Middle,
                    );
                }
                if response.hovered() {
                    cx.hovered.player = Some(target);
                }
                if response
                    .on_hover_ui(|ui| {
                        ui.label(words());
                    })
                    .clicked()
                {
                    self.target = Some(target);
                    cx.send(Command::Select(player));
                }
            }
        }
    }

    /// Plots suspicion over time.
    fn plot(
        &self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        moment: &Moment,
        curves: impl Iterator<Item = Curve>,
    ) {
        let lines = curves.map(
            |Curve {
                 observer,
                 target,
                 named,
             }| {
                let changes = moment.suspicions(observer).iter();
                let steps = step_corners(
                    changes.map(|(tick, belief)| (*tick, belief.of(target))),
                    moment.tick,
                );
                let is_chosen =
                    cx.state.options.selected == Some(observer) && self.target == Some(target);
                let width = if is_chosen || cx.state.hovered.player == Some(named) {
                    3.0
                } else {
                    1.3
                };
                // As a band, each step would be drawn as a wedge.
                Line::new(moment.name(named), steps)
                    .allow_band(false)
                    .color(player_color(ui, moment.roster(), named))
                    .width(width)
            },
        );
        let lines: Vec<Line> = lines.collect();
        let plot = still_plot("suspicion", 130.0)
            .id(ui.next_auto_id())
            .include_y(0.0)
            .include_y(100.0)
            .include_x(10.0);
        let plot = plot
            .x_axis_formatter(|mark, _| format!("{} s", mark.value))
            .show(ui, |plot| {
                for line in lines {
                    plot.line(line);
                }
                plot.pointer_coordinate()
            });
        if plot.response.clicked()
            && let Some(pointer) = plot.inner
        {
            cx.send(Command::JumpTo {
                tick: Tick(0).after(pointer.x).min(moment.tick),
                place: None,
            });
        }
    }
}
