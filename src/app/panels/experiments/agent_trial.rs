//! Plays the seated outside agents through many games, and lists their worst.

use anyhow::Context as _;
use egui::{RichText, Ui};

use super::controls::{GameProgress, start_or_cancel};
use super::results::check_map_is_current;
use crate::app::command::{Command, PlayedGame};
use crate::app::panel::PanelContext;
use crate::app::session::Job;
use crate::app::widgets::{Table, heading, hint};
use crate::game::{Seat, Setup};
use crate::paint::theme;
use crate::remote::AgentCommands;
use crate::sim::{Role, Tick};
use crate::study::{EvaluatedGame, Evaluation};

pub struct AgentTrial {
    games: u64,
    job: Option<Job<TrialResults>>,
}

struct TrialResults {
    base: Setup,
    agents: AgentCommands,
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

impl Default for AgentTrial {
    fn default() -> Self {
        Self { games: 1_000, job: None }
    }
}

impl AgentTrial {
    /// Stops and drops a trial whose agents are no longer the seated ones.
    pub fn keep_to(&mut self, agents: &AgentCommands) {
        self.job.take_if(|job| job.state().agents != *agents);
    }

    /// Shows nothing while no outside agent is seated.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let agents = cx.state.session.agent_commands();
        let Some(first) = agents.seats.first() else { return };
        heading(ui, "Over many games");
        if start_or_cancel(ui, "Play them", &mut self.games, "games", self.job.as_ref()) {
            let base = Setup { lineup: agents.lineup(), ..cx.state.session.setup() };
            self.job = Some(start(base, agents.clone(), first.seat, self.games));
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
        agents,
        seat,
        games_wanted,
        evaluation: Evaluation::default(),
        failure: None,
    };
    Job::start(results, async move |worker| {
        let play = |seed| {
            let game = EvaluatedGame::play(&Setup { seed, ..base.clone() }, seat, || !worker.is_stopped());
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
    let (Some(rate), Some(built_in), Some(gain)) =
        (evaluation.win_rate(), evaluation.built_in_win_rate(), evaluation.gain())
    else {
        return;
    };
    let side_wins = match results.seat {
        Seat::Player(player) => format!("{player}'s side wins"),
        Seat::Side(Role::Crew) => "The crew wins".to_owned(),
        Seat::Side(Role::Impostor) => "The impostors win".to_owned(),
    };
    let headline = format!("{side_wins} {} of {} games", rate.percent().text("%"), evaluation.games);
    ui.label(RichText::new(headline).font(theme::bold(16.0)));
    if let Some(share) = evaluation.built_in_turns.text() {
        ui.colored_label(ui.visuals().warn_fg_color, format!("In those games, {share}."));
    }
    ui.label(format!(
        "With built-in agents it is {:.1}%, so yours make {}.",
        built_in.percent().value,
        gain.points()
    ));
    if !evaluation.worst.is_empty() {
        list_worst_games(ui, cx, results);
    }
}

fn list_worst_games(ui: &mut Ui, cx: &mut PanelContext, results: &TrialResults) {
    heading(ui, "The worst games");
    hint(
        ui,
        "First the quickest losses on seeds that the built-in agents win. Click one to open it as it was played.",
    );
    let may_open = check_map_is_current(ui, cx.state, &results.base);
    let worst = &results.evaluation.worst;
    let columns =
        [("Game", 80.0), ("Played as", 80.0), ("Ending", 70.0), ("Length", 60.0), ("Built-in agents", 0.0)];
    let height = (ui.available_height() - 24.0).max(150.0);
    let pointed_at = Table::new(&columns, worst.len(), height).show(ui, |index| {
        let game = &worst[index];
        let cells = [
            format!("Seed {}", game.summary.seed),
            if game.role == Role::Crew { "crew" } else { "impostor" }.to_owned(),
            game.summary.cause.name().to_owned(),
            Tick(game.summary.ticks).to_string(),
            if game.built_in_won { "win" } else { "do not win" }.to_owned(),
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
