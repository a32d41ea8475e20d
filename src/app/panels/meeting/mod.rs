//! A meeting: why it went as it did, its votes, and its transcript.

mod card;
mod count;
mod talk;
mod voters;

use card::CardCache;
use egui::{RichText, Ui};

use super::{hidden, kill, outside_agent, scores};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext, moment_or_hint, player_link};
use crate::app::session::AppState;
use crate::app::widgets::{fold, hint, page};
use crate::game::explain::VoteCount;
use crate::game::{Moment, Truthfulness};
use crate::paint::{Pen, theme};
use crate::sim::{Ballot, Claim, Event, EventKind, PlayerId, Prompt, Subject, Tick, Vote};

/// The Meeting tab.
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
        kill::show_at_bottom(ui, cx);
        let knowledge = cx.state.knowledge(moment);
        let meetings: Vec<&[Event]> = moment
            .events()
            .chunk_by(|_, next| !next.kind.opens_meeting())
            .filter(|events| events[0].kind.opens_meeting())
            .collect();
        let Some(latest) = meetings.len().checked_sub(1) else {
            let text = match moment.game_state.ended {
                Some(_) => "This game had no meeting.",
                None if !moment.has_minds() => "Your game has reported no meeting so far.",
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
            let votes = known_votes(cx, &moment, events);
            show_result(ui, cx, &moment, events, &votes);
            let card = (knowledge.knows_truth() && moment.has_minds())
                .then(|| self.card.get(&moment, events[0].tick))
                .flatten();
            if let Some(card) = card {
                card::show_mistake(ui, cx, card);
            }
            voters::show(ui, cx, &moment, events);
            if knowledge.knows_truth() {
                talk::show(ui, cx, &moment, events);
            }
            if let Some(card) = card {
                card::show_details(ui, cx, &moment, card);
            } else if !moment.has_minds() {
                hint(
                    ui,
                    "Why each vote fell as it did can be told only of our own agents.",
                );
            } else if !votes.is_empty() {
                fold(ui, "Votes", false, |ui| {
                    for &(tick, Vote { voter, ballot }) in &votes {
                        if knowledge.knows_voter(voter, tick) {
                            vote(ui, cx, &moment, tick, voter, ballot);
                        }
                    }
                });
            }
            fold(ui, "Transcript", true, |ui| {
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
        });
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        kill::paint_lines(pen, state);
    }
}

/// The votes whose ballots the viewer knows, each with its tick. It may not know who cast them.
fn known_votes(cx: &PanelContext, moment: &Moment, events: &[Event]) -> Vec<(Tick, Vote)> {
    let knowledge = cx.state.knowledge(*moment);
    let is_counted = events
        .iter()
        .any(|event| matches!(event.kind, EventKind::Verdict { .. }));
    let known = events.iter().filter_map(|event| match event.kind {
        EventKind::Vote {
            player: voter,
            target: ballot,
        } if is_counted || knowledge.knows_of(event) => Some((event.tick, Vote { voter, ballot })),
        _ => None,
    });
    known.collect()
}

/// Shows the verdict with its count, or until then why the meeting was called, and who voted for whom.
fn show_result(
    ui: &mut Ui,
    cx: &mut PanelContext,
    moment: &Moment,
    events: &[Event],
    votes: &[(Tick, Vote)],
) {
    let knowledge = cx.state.knowledge(*moment);
    let count = VoteCount::new(votes.iter().map(|&(_, vote)| vote));
    let verdict = events
        .iter()
        .find(|event| matches!(event.kind, EventKind::Verdict { .. }));
    let event = verdict.unwrap_or(&events[0]);
    let mut words = knowledge.describe(event);
    // A trace need not report its votes.
    if verdict.is_some() && (moment.has_minds() || !votes.is_empty()) {
        words += &format!(": {count}");
    }
    let headline = RichText::new(words)
        .font(theme::bold(15.0))
        .color(ui.visuals().strong_text_color());
    cx.send_if(
        ui.link(headline).clicked(),
        Command::JumpTo {
            tick: event.tick,
            place: None,
        },
    );
    count::show(
        ui,
        cx,
        &moment.back_at(verdict.map_or(moment.tick, |verdict| verdict.tick)),
        &count,
    );
}

/// Shows one vote in the transcript.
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

/// Shows one speaker's turn in the transcript.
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
        let knows_truth = cx.state.knowledge(*then).knows_truth() && then.has_minds();
        for &claim in claims {
            let (mark, ink) = match knows_truth.then(|| then.truthfulness(speaker, claim)) {
                Some(Truthfulness::Lie) => (" (lie)", ui.visuals().error_fg_color),
                Some(Truthfulness::Mistake) => (" (mistake)", ui.visuals().warn_fg_color),
                _ => ("", ui.visuals().text_color()),
            };
            let link = ui
                .link(
                    RichText::new(claim.spoken(then.tick, then.level, then.roster()) + mark)
                        .color(ink),
                )
                .on_hover_text(claim.describe_with(then.level, then.roster()));
            let Subject { tick, at } = claim.about();
            if link.hovered() {
                cx.hovered.spot = at;
            }
            cx.send_if(link.clicked(), Command::JumpTo { tick, place: at });
        }
    });
}
