//! Plays the seated outside agents through many games, and lists their worst.

use std::path::Path;

use anyhow::Context as _;
use egui::{RichText, Ui};
use serde::{Deserialize, Serialize};

use super::controls::{GameProgress, start_or_cancel};
use super::results::{self, Results, check_freshness};
use crate::app::command::{Command, PlayedGame};
use crate::app::panel::PanelContext;
use crate::app::session::{Attachment, Job, Session};
use crate::app::widgets::{Table, heading, hint};
use crate::files::FileError;
use crate::files::recording::StoredLog;
use crate::files::workspace::AttachmentKind;
use crate::game::{Seat, Setup};
use crate::paint::theme;
use crate::remote::AgentCommands;
use crate::sim::{Role, Tick};
use crate::study::{EvaluatedGame, Evaluation};

/// The form and the job for evaluating outside agents over many games.
pub struct AgentTrial {
    games: u64,
    job: Option<Job<TrialResults>>,
}

/// The results of a trial of outside agents, with the setup that it played.
struct TrialResults {
    base: Setup,
    /// The commands that started the agents. `None` after a restart, since no file holds a command.
    agents: Option<AgentCommands>,
    /// The one whose side is scored.
    seat: Seat,
    games_wanted: u64,
    evaluation: Evaluation,
    /// What ended the trial early.
    failure: Option<String>,
}

impl GameProgress for TrialResults {
    fn games_played(&self) -> u64 {
        self.evaluation.games
    }

    fn games_wanted(&self) -> u64 {
        self.games_wanted
    }
}

/// The fields' names are those of the workspace's file.
#[derive(Serialize, Deserialize)]
struct StoredTrial {
    seat: String,
    evaluation: Evaluation,
    /// The input log of each of the worst games.
    logs: Vec<StoredLog>,
    failure: Option<String>,
}

impl Results for TrialResults {
    const KIND: AttachmentKind = AttachmentKind::Trial;
    type Stored = StoredTrial;

    fn base(&self) -> &Setup {
        &self.base
    }

    fn to_stored(&self) -> StoredTrial {
        StoredTrial {
            seat: self.seat.to_string(),
            evaluation: self.evaluation.clone(),
            logs: self
                .evaluation
                .worst
                .iter()
                .map(|game| StoredLog::store(&game.log, &self.base))
                .collect(),
            failure: self.failure.clone(),
        }
    }

    fn from_stored(base: Setup, stored: StoredTrial) -> Option<Self> {
        let StoredTrial {
            seat,
            mut evaluation,
            logs,
            failure,
        } = stored;
        for (game, log) in evaluation.worst.iter_mut().zip(logs) {
            game.log = log.load(&base).ok()?.into();
        }
        Some(Self {
            base,
            agents: None,
            seat: seat.parse().ok()?,
            games_wanted: evaluation.games,
            evaluation,
            failure,
        })
    }
}

impl Default for AgentTrial {
    fn default() -> Self {
        Self {
            games: 1_000,
            job: None,
        }
    }
}

impl AgentTrial {
    /// Stops a trial whose agents are no longer the seated ones. Its games so far stay.
    pub fn keep_to(&self, agents: &AgentCommands) {
        if let Some(job) = self
            .job
            .as_ref()
            .filter(|job| job.state().agents.as_ref() != Some(agents))
        {
            job.cancel();
        }
    }

    /// Starts the trial in the background. Does nothing while no outside agent is seated.
    pub fn start(&mut self, session: &Session) {
        let agents = session.agent_commands();
        if let Some(first) = agents.seats.first() {
            let base = Setup {
                lineup: agents.lineup(),
                ..session.setup()
            };
            self.job = Some(start(base, agents.clone(), first.seat, self.games));
        }
    }

    /// Keeps frames coming while it runs, so that its results are kept as soon as it ends.
    pub fn watch_job(&self, ctx: &egui::Context) {
        self.job.as_ref().map(|job| job.is_running(ctx));
    }

    pub fn attachment(&self) -> Option<Attachment> {
        let job = self
            .job
            .as_ref()
            .filter(|job| job.state().evaluation.games > 0);
        results::attachment(job, true)
    }

    pub fn restore(&mut self, path: &Path) -> Result<(), FileError> {
        self.job = results::restore(path)?;
        Ok(())
    }

    /// Shows nothing until an outside agent has been seated.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let is_any_seated = !cx.state.session.agent_commands().seats.is_empty();
        if !is_any_seated && self.attachment().is_none() {
            return;
        }
        heading(ui, "Over many games");
        if is_any_seated
            && start_or_cancel(ui, "Play them", &mut self.games, "games", self.job.as_ref())
        {
            cx.send(Command::RunTrial);
        }
        match &self.job {
            Some(job) => show_results(ui, cx, &job.state()),
            None => hint(
                ui,
                "Plays seeds from 0 up with your agents and without them, and lists your worst games.",
            ),
        }
    }
}

fn start(base: Setup, agents: AgentCommands, seat: Seat, games_wanted: u64) -> Job<TrialResults> {
    let results = TrialResults {
        base: base.clone(),
        agents: Some(agents),
        seat,
        games_wanted,
        evaluation: Evaluation::default(),
        failure: None,
    };
    Job::start(results, async move |worker| {
        let play = |seed| {
            let game = EvaluatedGame::play(
                &Setup {
                    seed,
                    ..base.clone()
                },
                seat,
                || !worker.is_stopped(),
            );
            game.with_context(|| format!("Seed {seed}"))
        };
        let take = |_, game: anyhow::Result<Option<EvaluatedGame>>| {
            if let Some(game) = game? {
                worker.state().evaluation.add(game);
            }
            anyhow::Ok(())
        };
        if let Err(error) = worker.pool().run(games_wanted, play, take).await {
            worker.state().failure = Some(format!("{error:#}"));
        }
    })
}

fn show_results(ui: &mut Ui, cx: &mut PanelContext, results: &TrialResults) {
    if let Some(failure) = &results.failure {
        ui.colored_label(ui.visuals().error_fg_color, failure);
    }
    let evaluation = &results.evaluation;
    let (Some(rate), Some(built_in), Some(gain)) = (
        evaluation.win_rate(),
        evaluation.built_in_win_rate(),
        evaluation.gain(),
    ) else {
        return;
    };
    if results.agents.as_ref() != Some(cx.state.session.agent_commands()) {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            "These games are those of the agents that were seated earlier.",
        );
    }
    let may_open = check_freshness(ui, cx, &results.base, &[]).has_same_map;
    let side_wins = match results.seat {
        Seat::Player(player) => format!("{player}'s side wins"),
        Seat::Side(Role::Crew) => "The crew wins".to_owned(),
        Seat::Side(Role::Impostor) => "The impostors win".to_owned(),
    };
    let headline = format!(
        "{side_wins} {} of {} games",
        rate.percent().text("%"),
        evaluation.games
    );
    ui.label(RichText::new(headline).font(theme::bold(16.0)));
    if let Some(share) = evaluation.built_in_turns.text() {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("In those games, {share}."),
        );
    }
    ui.label(format!(
        "With built-in agents it is {:.1}%, so yours make {}.",
        built_in.percent().value,
        gain.points()
    ));
    if !evaluation.worst.is_empty() {
        list_worst_games(ui, cx, results, may_open);
    }
}

fn list_worst_games(ui: &mut Ui, cx: &mut PanelContext, results: &TrialResults, may_open: bool) {
    heading(ui, "The worst games");
    hint(
        ui,
        "First the quickest losses on seeds that the built-in agents win. Click one to open it as it was played.",
    );
    let worst = &results.evaluation.worst;
    let columns = [
        ("Game", 80.0),
        ("Played as", 80.0),
        ("Ending", 70.0),
        ("Length", 60.0),
        ("Built-in agents", 0.0),
    ];
    let height = (ui.available_height() - 24.0).max(150.0);
    let pointed_at = Table::new(&columns, worst.len(), height).show(ui, |index| {
        let game = &worst[index];
        let cells = [
            format!("Seed {}", game.summary.seed),
            if game.role == Role::Crew {
                "crew"
            } else {
                "impostor"
            }
            .to_owned(),
            game.summary.cause.name().to_owned(),
            Tick(game.summary.ticks).to_string(),
            if game.built_in_won {
                "win"
            } else {
                "do not win"
            }
            .to_owned(),
        ];
        cells.into()
    });
    if let Some((index, row)) = pointed_at
        && may_open
        && row.clicked()
    {
        let game = &worst[index];
        let played = PlayedGame {
            params: results.base.params.clone(),
            seed: game.summary.seed,
            log: game.log.clone(),
        };
        cx.send(Command::OpenPlayedGame(played));
        cx.send(Command::Select(game.player));
    }
}
