//! A meeting: why it went as it did, its votes, and its transcript.

use egui::{RichText, Ui};

use super::meeting_card::{self, CardCache};
use super::{hidden, outside_agent, scores};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint, player_link};
use crate::app::widgets::{heading, hint, page};
use crate::game::{Moment, Truthfulness};
use crate::sim::{Ballot, Claim, Event, EventKind, PlayerId, Prompt, Subject, Tick};

#[derive(Default)]
pub struct MeetingPanel {
    /// An earlier meeting than the latest.
    chosen: Option<usize>,
    card: CardCache,
}

impl Panel for MeetingPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(mut moment) = moment_or_hint(ui, cx) else {
            return;
        };
        // A click on a line goes back in time, and must not take the card that it is on away.
        if let Some(origin) = cx
            .state
            .session
            .time()
            .jumped_from()
            .filter(|&origin| origin > moment.tick)
            && cx.state.knowledge(moment).knows_truth()
        {
            // At the bottom, so that no line moves from under the pointer.
            egui::Panel::bottom("jump")
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.weak(format!("As of {origin}, where the jump began."));
                        cx.send_if(
                            ui.small_button("Go back there").clicked(),
                            Command::JumpBack,
                        );
                    });
                });
            moment = moment.history.at(origin);
        }
        let knowledge = cx.state.knowledge(moment);
        let meetings: Vec<&[Event]> = moment
            .events()
            .chunk_by(|_, next| !next.kind.opens_meeting())
            .filter(|events| events[0].kind.opens_meeting())
            .collect();
        let Some(latest) = meetings.len().checked_sub(1) else {
            let text = match moment.game_state.ended {
                Some(_) => "This game had no meeting.",
                None => "There has been no meeting yet. Play on, or call one in Intervene.",
            };
            hint(ui, text);
            return;
        };
        self.chosen.take_if(|chosen| *chosen >= latest);
        let events = meetings[self.chosen.unwrap_or(latest)];
        ui.horizontal_wrapped(|ui| {
            for (index, meeting) in meetings.iter().enumerate() {
                let is_shown = self.chosen.unwrap_or(latest) == index;
                if ui
                    .selectable_label(is_shown, format!("Meeting at {}", meeting[0].tick))
                    .clicked()
                {
                    self.chosen = Some(index);
                }
            }
        });
        page(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            hidden::notice(
                ui,
                cx,
                "the others' reasons, their ballots before the count, and what is true",
            );
            if knowledge.knows_truth()
                && let Some(card) = self.card.get(&moment, events[0].tick)
            {
                meeting_card::show(ui, cx, &moment, card);
            } else {
                ui.label(knowledge.describe(&events[0]));
                known_votes(ui, cx, &moment, events);
            }
            heading(ui, "Transcript");
            for event in events {
                if let EventKind::Statement {
                    player,
                    claims,
                    speech,
                } = &event.kind
                {
                    statement(ui, cx, &moment.back_at(event.tick), *player, claims, speech);
                }
            }
        });
    }
}

/// The votes of a meeting that has no card yet, or whose card the viewer may not see.
fn known_votes(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, events: &[Event]) {
    let knowledge = cx.state.knowledge(*moment);
    let is_known_vote =
        |event: &&Event| matches!(event.kind, EventKind::Vote { .. }) && knowledge.knows_of(event);
    let votes: Vec<&Event> = events.iter().filter(is_known_vote).collect();
    if !votes.is_empty() {
        let verdict = events
            .iter()
            .find(|event| matches!(event.kind, EventKind::Verdict { .. }));
        heading(
            ui,
            &verdict.map_or("Votes".to_owned(), |verdict| knowledge.describe(verdict)),
        );
    }
    for event in votes {
        if let EventKind::Vote { player, target } = event.kind {
            vote(ui, cx, moment, event.tick, player, target);
        }
    }
}

fn vote(
    ui: &mut Ui,
    cx: &mut PanelContext,
    moment: &Moment,
    tick: Tick,
    voter: PlayerId,
    ballot: Ballot,
) {
    ui.horizontal_wrapped(|ui| {
        player_link(ui, cx, voter);
        ui.label(if ballot == Ballot::Skip {
            "skips"
        } else {
            "votes for"
        });
        if let Ballot::Eject(target) = ballot {
            player_link(ui, cx, target);
        }
        if cx.state.is_open_mind(voter)
            && let Some(decision) = moment
                .back_at(tick)
                .decisions(voter)
                .last()
                .filter(|decision| decision.prompt == Prompt::Vote && decision.tick == tick)
        {
            let words = outside_agent::reasoning(cx, &moment.back_at(tick), voter)
                .map_or_else(|| scores::verdict(moment, voter, decision), str::to_owned);
            let reason = ui.link(RichText::new(words).color(ui.visuals().weak_text_color()));
            let reason = reason.on_hover_ui(|ui| {
                ui.set_width(320.0);
                scores::show(ui, moment, voter, decision);
            });
            cx.send_if(
                reason.clicked(),
                Command::Sequence(vec![
                    Command::Select(voter),
                    Command::JumpTo { tick, place: None },
                ]),
            );
        }
    });
}

fn statement(
    ui: &mut Ui,
    cx: &mut PanelContext,
    then: &Moment,
    speaker: PlayerId,
    claims: &[Claim],
    speech: &str,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        player_link(ui, cx, speaker);
        if !speech.is_empty() {
            let label = ui.label(format!("“{speech}”"));
            if cx.state.is_open_mind(speaker) && then.outside_seats().contains(speaker) {
                label.on_hover_text(
                    outside_agent::reasoning(cx, then, speaker)
                        .unwrap_or("The agent gave no reasoning."),
                );
            }
        }
        let knows_truth = cx.state.knowledge(*then).knows_truth();
        for &claim in claims {
            let (mark, ink) = match knows_truth.then(|| then.truthfulness(speaker, claim)) {
                Some(Truthfulness::Lie) => (" (lie)", ui.visuals().error_fg_color),
                Some(Truthfulness::Mistake) => (" (mistake)", ui.visuals().warn_fg_color),
                _ => ("", ui.visuals().text_color()),
            };
            let link = ui.link(RichText::new(claim.describe(then.level) + mark).color(ink));
            let Subject { tick, at } = claim.about();
            if link.hovered() {
                cx.hovered.spot = at;
            }
            cx.send_if(link.clicked(), Command::JumpTo { tick, place: at });
        }
    });
}
