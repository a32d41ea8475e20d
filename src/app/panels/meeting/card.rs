//! Why a meeting went as it did.

use egui::{Response, RichText, Ui};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::panels::{outside_agent, scores};
use crate::app::widgets::{fold, hint};
use crate::game::Moment;
use crate::game::explain::{ExplainedVote, HeldMeeting, Line, MeetingCard, Tone};

use crate::sim::{Event, Tick};

/// The last card that was worked out, with the events that led to it.
#[derive(Default)]
pub struct CardCache(Option<(Vec<Event>, MeetingCard)>);

impl CardCache {
    /// The card of the meeting that `began` at that tick. `None` until it has its verdict.
    pub fn get(&mut self, moment: &Moment, began: Tick) -> Option<&MeetingCard> {
        let meeting = HeldMeeting::all(moment)
            .into_iter()
            .find(|meeting| meeting.began() == began)?;
        let events = meeting.events_so_far();
        self.0.take_if(|(cached, _)| cached != events);
        Some(
            &self
                .0
                .get_or_insert_with(|| (events.to_vec(), meeting.card()))
                .1,
        )
    }
}

/// Says what misled the crew, if it voted for an innocent.
pub fn show_mistake(ui: &mut Ui, cx: &mut PanelContext, card: &MeetingCard) {
    if let Some(mistake) = &card.mistake {
        plain_link(ui, cx, &mistake.cause);
        plain_link(ui, cx, &mistake.without);
    }
}

/// Shows the deaths, the votes' evidence and the false statements, each in a section that folds.
pub fn show_details(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, card: &MeetingCard) {
    fold(ui, "Before the meeting", true, |ui| {
        for line in card
            .deaths
            .iter()
            .map(|death| &death.line)
            .chain([&card.opening])
        {
            link(
                ui,
                cx,
                line,
                RichText::new(format!("{}  {}", line.tick, line.text)),
            );
        }
        hint(ui, &format!("Present: {}", card.present));
    });
    fold(ui, "The evidence behind each vote", false, |ui| {
        for vote in &card.votes {
            show_vote(ui, cx, moment, vote);
        }
    });
    if !card.false_statements.is_empty() {
        fold(ui, "False statements", false, |ui| {
            for statement in &card.false_statements {
                plain_link(ui, cx, &statement.line);
            }
        });
    }
}

fn show_vote(ui: &mut Ui, cx: &mut PanelContext, moment: &Moment, vote: &ExplainedVote) {
    let then = moment.back_at(vote.line.tick);
    let response = link(ui, cx, &vote.line, RichText::new(&vote.line.text).strong());
    if let Some(decision) = then
        .decisions(vote.voter)
        .last()
        .filter(|decision| decision.tick == then.tick)
    {
        response.on_hover_ui(|ui| {
            ui.set_width(320.0);
            ui.label(scores::verdict(moment, vote.voter, decision));
            scores::show(ui, moment, vote.voter, decision);
        });
    }
    let reasoning = outside_agent::reasoning(cx, &then, vote.voter);
    if reasoning.is_none() && vote.evidence.is_empty() {
        return;
    }
    ui.indent(vote.voter.index(), |ui| {
        if let Some(reasoning) = reasoning {
            hint(ui, reasoning);
        }
        for item in &vote.evidence {
            plain_link(ui, cx, &item.line);
        }
    });
}

fn plain_link(ui: &mut Ui, cx: &mut PanelContext, line: &Line) {
    link(ui, cx, line, RichText::new(&line.text));
}

/// Goes to the line's tick and place when it is clicked.
fn link(ui: &mut Ui, cx: &mut PanelContext, line: &Line, text: RichText) -> Response {
    let ink = match line.tone {
        Tone::Plain => ui.visuals().text_color(),
        Tone::Doubtful => ui.visuals().warn_fg_color,
        Tone::Wrong => ui.visuals().error_fg_color,
    };
    let response = ui.link(text.color(ink));
    if response.hovered() {
        cx.hovered.spot = line.at;
        cx.hovered.player = line.player;
    }
    if response.clicked() {
        if let Some(player) = line.player {
            cx.send(Command::Select(player));
        }
        cx.send(Command::JumpTo {
            tick: line.tick,
            place: line.at,
        });
    }
    response
}
