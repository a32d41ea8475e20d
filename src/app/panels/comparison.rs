//! Two branches side by side: what differs, how each ends, and where they part.

use egui::{RichText, Ui};

use super::scores;
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::Branch;
use crate::app::widgets::{Table, heading, hint};
use crate::game::{BranchId, Divergence, History};
use crate::sim::{Event, EventKind, Tick};

/// How many edits are listed, of those that only one branch has.
const LISTED_EDITS: usize = 6;

/// A cache key: enough of a branch to tell that its history has changed.
#[derive(Clone, Copy, PartialEq)]
struct HistoryStamp {
    id: BranchId,
    last: Tick,
    events: usize,
}

impl HistoryStamp {
    fn of(branch: &Branch) -> Self {
        let history = branch.history();
        Self {
            id: branch.id,
            last: history.last(),
            events: history.events().len(),
        }
    }
}

/// Where two branches part, kept until either history changes.
struct CachedDivergence {
    branches: [HistoryStamp; 2],
    divergence: Option<Divergence>,
}

/// The view that compares two branches.
#[derive(Default)]
pub struct Comparison {
    cached: Option<CachedDivergence>,
}

pub fn outcome(branch: &Branch) -> String {
    let end = branch.history().at(Tick::NEVER);
    end.game_state
        .ended
        .map_or(format!("Played up to {}", end.tick), |cause| {
            format!("{}, at {}", cause.describe(), end.tick)
        })
}

/// Lists who was ejected, such as "Green (crew), Pink (impostor)".
fn ejections(history: &History) -> String {
    let impostors = history.at(Tick::NEVER).game_state.impostors();
    let ejected = history
        .events()
        .iter()
        .filter_map(|event| match event.kind {
            EventKind::Verdict { ejected, .. } => ejected,
            _ => None,
        });
    let names: Vec<String> = ejected
        .map(|player| {
            format!(
                "{player} ({})",
                if impostors.contains(player) {
                    "impostor"
                } else {
                    "crew"
                }
            )
        })
        .collect();
    if names.is_empty() {
        "nobody".to_owned()
    } else {
        names.join(", ")
    }
}

impl Comparison {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, own: &Branch, other: &Branch) {
        let histories = [own, other].map(|branch| branch.history());
        heading(
            ui,
            &format!(
                "Against “{}”, drawn as outlines",
                cx.state
                    .session
                    .branches()
                    .map(|all| all.title_of(other))
                    .unwrap_or_default()
            ),
        );
        for (name, branch) in [("This", own), ("Other", other)] {
            ui.label(format!(
                "{name}: {}. Ejected: {}.",
                outcome(branch),
                ejections(branch.history())
            ));
        }

        show_settings(ui, histories);
        show_edits(ui, histories);

        let branches = [own, other].map(HistoryStamp::of);
        self.cached.take_if(|cached| cached.branches != branches);
        let cached = self.cached.get_or_insert_with(|| CachedDivergence {
            branches,
            divergence: histories[0].first_divergence(histories[1]),
        });
        let decided_at = cached
            .divergence
            .map_or(Tick::NEVER, |divergence| divergence.tick);
        // What is said after the games have parted differs as a matter of course.
        if let Some(statements) = histories[0].first_other_statement(histories[1])
            && statements
                .iter()
                .all(|statement| statement.tick < decided_at)
        {
            show_statements(ui, cx, histories, statements);
        }
        match cached.divergence {
            Some(divergence) => show_decisions(ui, cx, histories, divergence),
            None => {
                let until = histories[0].last().min(histories[1].last());
                heading(ui, &format!("No goal or vote differs up to {until}"));
            }
        }
    }
}

fn show_settings(ui: &mut Ui, histories: [&History; 2]) {
    let [ours, theirs] = histories.map(|history| history.at(Tick::NEVER));
    let settings = ours.rules.differences_in_play(theirs.rules);
    let mut rows: Vec<[String; 3]> = settings
        .map(|tunable| {
            [
                tunable.key.to_owned(),
                tunable.get(ours.rules).to_string(),
                tunable.get(theirs.rules).to_string(),
            ]
        })
        .collect();
    if ours.history.seed != theirs.history.seed {
        rows.push([
            "seed".to_owned(),
            ours.history.seed.to_string(),
            theirs.history.seed.to_string(),
        ]);
    }
    if !rows.is_empty() {
        Table::new(
            &[("Setting", 170.0), ("This", 60.0), ("Other", 0.0)],
            rows.len(),
            150.0,
        )
        .show(ui, |index| rows[index].clone().into());
    }
}

fn show_edits(ui: &mut Ui, histories: [&History; 2]) {
    let [ours, theirs] = histories.map(|history| history.at(Tick::NEVER));
    for (name, end, rest) in [("this one", ours, theirs), ("the other", theirs, ours)] {
        let edits = end.events().iter().filter(|event| {
            matches!(event.kind, EventKind::Edit { .. }) && !rest.events().contains(event)
        });
        for event in edits.take(LISTED_EDITS) {
            hint(
                ui,
                &format!(
                    "Only in {name}, at {}: {}",
                    event.tick,
                    end.describe(&event.kind).trim_start_matches("Edit: ")
                ),
            );
        }
    }
}

fn show_statements(
    ui: &mut Ui,
    cx: &mut PanelContext,
    histories: [&History; 2],
    statements: [&Event; 2],
) {
    let tick = statements[0].tick;
    ui.add_space(5.0);
    let jump = ui
        .button(format!("First different statement: at {tick}"))
        .on_hover_text("Go there");
    cx.send_if(jump.clicked(), Command::JumpTo { tick, place: None });
    for ((statement, history), name) in statements.into_iter().zip(histories).zip(["This", "Other"])
    {
        let words = history.at(statement.tick).describe(&statement.kind);
        hint(ui, &format!("{name}. {words}"));
    }
}

/// Shows what was decided in each branch where the two part.
fn show_decisions(
    ui: &mut Ui,
    cx: &mut PanelContext,
    histories: [&History; 2],
    divergence: Divergence,
) {
    let Divergence { tick, player } = divergence;
    ui.add_space(5.0);
    let jump = ui
        .button(format!("First different decision: {player} at {tick}"))
        .on_hover_text("Go there");
    cx.send_if(
        jump.clicked(),
        Command::Sequence(vec![
            Command::Select(player),
            Command::JumpTo {
                tick,
                place: Some(histories[0].at(tick).place(player)),
            },
        ]),
    );
    let decisions: Vec<_> = histories
        .iter()
        .filter_map(|history| divergence.decision(history))
        .collect();
    ui.columns(2, |columns| {
        for ((ui, history), name) in columns.iter_mut().zip(histories).zip(["This", "Other"]) {
            let Some(decision) = divergence.decision(history) else {
                continue;
            };
            ui.label(RichText::new(format!("{name}, decided at {}", decision.tick)).weak());
            ui.push_id(name, |ui| {
                scores::show_among(ui, &history.at(tick), player, decision, &decisions)
            });
        }
    });
}
