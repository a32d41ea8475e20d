//! A meeting's transcript, its votes and the reason for each.

use egui::{RichText, Ui};

use super::{hidden, outside_agent, scores};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint, player_link};
use crate::app::widgets::{heading, hint, page};
use crate::game::{Moment, Truthfulness};
use crate::sim::{Ballot, Claim, Event, EventKind, PlayerId, Prompt, Subject, Tick};

#[derive(Default)]
pub struct Meeting {
    /// An earlier meeting than the latest.
    chosen: Option<usize>,
}

impl Panel for Meeting {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else { return };
        let knowledge = cx.state.knowledge(moment);
        let opens =
            |event: &Event| matches!(event.kind, EventKind::Report { .. } | EventKind::Emergency { .. });
        let meetings: Vec<&[Event]> =
            moment.events().chunk_by(|_, next| !opens(next)).filter(|events| opens(&events[0])).collect();
        let Some(latest) = meetings.len().checked_sub(1) else {
            hint(ui, "There has been no meeting yet. Play on, or call one in Intervene.");
            return;
        };
        self.chosen.take_if(|chosen| *chosen >= latest);
        let events = meetings[self.chosen.unwrap_or(latest)];
        ui.horizontal_wrapped(|ui| {
            for (index, meeting) in meetings.iter().enumerate() {
                let is_shown = self.chosen.unwrap_or(latest) == index;
                if ui.selectable_label(is_shown, format!("Meeting at {}", meeting[0].tick)).clicked() {
                    self.chosen = Some(index);
                }
            }
        });
        page(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            hidden::notice(ui, cx, "the others' reasons, their ballots before the count, and what is true");
            ui.label(knowledge.describe(&events[0]));
            let is_known_vote =
                |event: &&Event| matches!(event.kind, EventKind::Vote { .. }) && knowledge.knows_of(event);
            let votes: Vec<&Event> = events.iter().filter(is_known_vote).collect();
            if !votes.is_empty() {
                let verdict = events.iter().find(|event| matches!(event.kind, EventKind::Verdict { .. }));
                heading(ui, &verdict.map_or("Votes".to_owned(), |verdict| knowledge.describe(verdict)));
            }
            for event in votes {
                if let EventKind::Vote { player, target } = event.kind {
                    vote(ui, cx, &moment, event.tick, player, target);
                }
            }
            heading(ui, "Transcript");
            for event in events {
                if let EventKind::Statement { player, claims, speech } = &event.kind {
                    statement(ui, cx, &moment.back_at(event.tick), *player, claims, speech);
                }
            }
        });
    }
}

fn vote(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, tick: Tick, voter: PlayerId, ballot: Ballot) {
    ui.horizontal_wrapped(|ui| {
        player_link(ui, cx, voter);
        ui.label(if ballot == Ballot::Skip { "skips" } else { "votes for" });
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
            let words = reasoning(cx, &moment.back_at(tick), voter)
                .map_or_else(|| scores::verdict(moment, voter, decision), str::to_owned);
            let reason = ui.link(RichText::new(words).color(ui.visuals().weak_text_color()));
            let reason = reason.on_hover_ui(|ui| {
                ui.set_width(320.0);
                scores::show(ui, moment, voter, decision);
            });
            cx.send_if(
                reason.clicked(),
                Command::Sequence(vec![Command::Select(voter), Command::JumpTo { tick, place: None }]),
            );
        }
    });
}

/// What an outside agent gave for its answer on that tick.
fn reasoning<'a>(cx: &PanelContext<'a>, then: &Moment, player: PlayerId) -> Option<&'a str> {
    let (_, answer) = outside_agent::answer(cx, player, then.tick).filter(|(tick, _)| *tick == then.tick)?;
    Some(&*answer.reasoning).filter(|reasoning| !reasoning.is_empty())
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
                label.on_hover_text(reasoning(cx, then, speaker).unwrap_or("The agent gave no reasoning."));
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
