//! Seeds in which a condition comes true.

use std::convert::Infallible;

use egui::Ui;
use serde::{Deserialize, Serialize};

use super::controls::{GameProgress, open_game, start_or_cancel};
use super::results::{Results, check_freshness};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::panels::condition;
use crate::app::session::Job;
use crate::app::widgets::{Table, heading, hint};
use crate::files::workspace::AttachmentKind;
use crate::game::{Condition, Occurrence, Setup};
use crate::sim::{PlayerId, Roster, Tick};
use crate::study::first_hit;

/// The Find page of the Experiments tab.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Find {
    condition: Condition,
    games: u64,
    #[serde(skip)]
    pub job: Option<Job<Search>>,
}

/// A search through seeds: its condition, its progress and its finds.
pub struct Search {
    base: Setup,
    condition: Condition,
    played: u64,
    wanted: u64,
    found: Vec<FoundGame>,
}

/// A game in which the condition came true.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FoundGame {
    seed: u64,
    /// When the condition first came true.
    tick: Tick,
    /// The player to look at.
    player: Option<PlayerId>,
}

impl GameProgress for Search {
    fn games_played(&self) -> u64 {
        self.played
    }

    fn games_wanted(&self) -> u64 {
        self.wanted
    }
}

impl Results for Search {
    const KIND: AttachmentKind = AttachmentKind::Search;
    /// The condition, the number of games played, and those that were found.
    type Stored = (Condition, u64, Vec<FoundGame>);

    fn base(&self) -> &Setup {
        &self.base
    }

    fn to_stored(&self) -> Self::Stored {
        (self.condition.clone(), self.played, self.found.clone())
    }

    fn from_stored(base: Setup, (condition, played, found): Self::Stored) -> Option<Self> {
        Some(Self {
            base,
            condition,
            played,
            wanted: played,
            found,
        })
    }
}

impl Default for Find {
    fn default() -> Self {
        Self {
            condition: Condition::InnocentEjected,
            games: 200,
            job: None,
        }
    }
}

impl Find {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        condition::edit(ui, cx.state, &mut self.condition);
        if start_or_cancel(ui, "Search", &mut self.games, "seeds", self.job.as_ref()) {
            self.job = Some(start(
                cx.state.session.setup(),
                self.condition.clone(),
                self.games,
            ));
        }
        match &self.job {
            Some(job) => show_results(ui, cx, &job.state()),
            None => hint(
                ui,
                "Plays seeds from 0 up and lists those in which this comes true. Click one to open it at that tick.",
            ),
        }
    }
}

fn start(base: Setup, condition: Condition, wanted: u64) -> Job<Search> {
    let search = Search {
        base: base.clone(),
        condition: condition.clone(),
        played: 0,
        wanted,
        found: Vec::new(),
    };
    Job::start(search, async move |worker| {
        let play = |seed| {
            first_hit(
                &Setup {
                    seed,
                    ..base.clone()
                },
                &condition,
            )
        };
        let Ok(()) = worker
            .pool()
            .run(wanted, play, |seed, hit| {
                let mut search = worker.state();
                search.played += 1;
                if let Some(Occurrence { tick, player }) = hit {
                    search.found.push(FoundGame { seed, tick, player });
                }
                Ok::<(), Infallible>(())
            })
            .await;
    })
}

fn show_results(ui: &mut Ui, cx: &mut PanelContext, search: &Search) {
    heading(
        ui,
        &format!(
            "{}: in {} of {} games",
            search.condition.describe(Roster::COLORS),
            search.found.len(),
            search.played
        ),
    );
    let may_open = check_freshness(ui, cx, &search.base, &[]).has_same_map;
    let columns = [("Match", 90.0), ("First at", 70.0), ("Player", 0.0)];
    let height = (ui.available_height() - 24.0).max(150.0);
    let pointed_at = Table::new(&columns, search.found.len(), height).show(ui, |index| {
        let FoundGame { seed, tick, player } = search.found[index];
        [
            format!("Seed {seed}"),
            tick.to_string(),
            player.map_or("", PlayerId::name).to_owned(),
        ]
        .into()
    });
    if let Some((index, row)) = pointed_at
        && may_open
        && row.clicked()
    {
        let FoundGame { seed, tick, player } = search.found[index];
        cx.send(open_game(
            &Setup {
                seed,
                ..search.base.clone()
            },
            tick,
        ));
        if let Some(player) = player {
            cx.send(Command::Select(player));
        }
    }
}
