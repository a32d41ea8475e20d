//! A meeting's transcript, its votes and the reason for each.

use egui::{RichText, Ui};

use super::scores;
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint, player_link};
use crate::app::widgets::{heading, hint, page};
use crate::game::{Moment, Truthfulness};
use crate::sim::{Ballot, Claim, Event, EventKind, PlayerId, Prompt, Tick};

#[derive(Default)]
pub struct Meeting {
    /// An earlier meeting than the latest.
    chosen: Option<usize>,
}

impl Panel for Meeting {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else { return };
        let opens =
            |event: &Event| matches!(event.kind, EventKind::Report { .. } | EventKind::Emergency { .. });
        let meetings: Vec<&[Event]> =
            moment.events().chunk_by(|_, next| !opens(next)).filter(|events| opens(&events[0])).collect();
        let Some(latest) = meetings.len().checked_sub(1) else {
            return hint(ui, "There has been no meeting yet. Play on, or call one in Intervene.");
        };
        self.chosen.take_if(|chosen| *chosen >= latest);
        let events = meetings[self.chosen.unwrap_or(latest)];
        ui.horizontal_wrapped(|ui| {
            for (index, meeting) in meetings.iter().enumerate() {
                if ui
                    .selectable_label(
                        self.chosen.unwrap_or(latest) == index,
                        format!("Meeting at {}", meeting[0].tick),
                    )
                    .clicked()
                {
                    self.chosen = Some(index);
                }
            }
        });
        page(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.label(events[0].kind.describe(moment.level));
            let votes = events.iter().filter_map(|event| match event.kind {
                EventKind::Vote { player, target } => Some((event.tick, player, target)),
                _ => None,
            });
            if votes.clone().next().is_some() {
                let verdict = events.iter().find(|event| matches!(event.kind, EventKind::Verdict { .. }));
                heading(
                    ui,
                    &verdict.map_or("Votes".to_owned(), |verdict| verdict.kind.describe(moment.level)),
                );
                votes.for_each(|(tick, voter, ballot)| vote(ui, cx, &moment, tick, voter, ballot));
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
        if let Some(decision) =
            moment.back_at(tick).decisions(voter).last().filter(|decision| decision.prompt == Prompt::Vote)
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
    let (_, answer) = super::guest::answer(cx, player, then.tick).filter(|(tick, _)| *tick == then.tick)?;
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
            let reasoning = reasoning(cx, then, speaker).unwrap_or("The agent gave no reasoning.");
            ui.label(format!("“{speech}”")).on_hover_text(reasoning);
        }
        for &claim in claims {
            let (mark, ink) =
                match Some(then.truthfulness(speaker, claim)).filter(|_| cx.state.options.reveal_roles) {
                    Some(Truthfulness::Lie) => (" (lie)", ui.visuals().error_fg_color),
                    Some(Truthfulness::Mistake) => (" (mistake)", ui.visuals().warn_fg_color),
                    _ => ("", ui.visuals().text_color()),
                };
            let (link, (tick, at)) =
                (ui.link(RichText::new(claim.describe(then.level) + mark).color(ink)), claim.about());
            if link.hovered() {
                cx.hovered.spot = at;
            }
            cx.send_if(link.clicked(), Command::JumpTo { tick, place: at });
        }
    });
}
