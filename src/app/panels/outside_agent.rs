//! What an outside agent returned.

use egui::{CollapsingHeader, Label, RichText, Ui};

use crate::agent::Answer;
use crate::app::panel::PanelContext;
use crate::app::widgets::{heading, hint};
use crate::game::Moment;
use crate::sim::{PlayerId, Tick};

/// The last answer that a player's outside agent gave by `tick`.
pub fn answer<'a>(
    cx: &PanelContext<'a>,
    player: PlayerId,
    tick: Tick,
) -> Option<(Tick, &'a Answer)> {
    let (tick, _, answer) = cx
        .state
        .session
        .run()?
        .answers(tick)
        .rfind(|(_, own, _)| *own == player)?;
    Some((tick, answer))
}

pub fn show(ui: &mut Ui, cx: &PanelContext, player: PlayerId, tick: Tick) {
    let Some((tick, answer)) = answer(cx, player, tick) else {
        hint(
            ui,
            "An outside agent has this seat. Its answers show here once the game plays.",
        );
        return;
    };
    let latency = answer.exchange.as_ref().map_or(String::new(), |exchange| {
        format!(", in {:.1} ms", exchange.seconds * 1e3)
    });
    heading(
        ui,
        &format!("Answered {} at {tick}{latency}", answer.choice()),
    );
    if answer.reasoning.is_empty() {
        hint(ui, "It gave no reasoning.");
    } else {
        ui.label(&*answer.reasoning);
    }
    let Some(exchange) = &answer.exchange else {
        return;
    };
    for (title, line) in [
        ("Raw request", &exchange.request),
        ("Raw response", &exchange.response),
    ] {
        CollapsingHeader::new(title).show(ui, |ui| {
            if line.is_empty() {
                hint(
                    ui,
                    "It was not kept: a run keeps the first 8 MiB of exchanges.",
                );
                return;
            }
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(line.clone());
            }
            ui.add(Label::new(RichText::new(line).monospace().size(11.0)).wrap());
        });
    }
}

/// What an outside agent gave for its answer on that tick.
pub fn reasoning<'a>(cx: &PanelContext<'a>, then: &Moment, player: PlayerId) -> Option<&'a str> {
    let (_, answer) = answer(cx, player, then.tick).filter(|(tick, _)| *tick == then.tick)?;
    Some(&*answer.reasoning).filter(|reasoning| !reasoning.is_empty())
}
